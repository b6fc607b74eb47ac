from dataclasses import replace
from random import Random

import pytest

from ai.checkers.bench import positions
from ai.players import analyse
from model.analysis import Limits
from model.checkers import GAME
from model.checkers.ladders import steps_gained
from model.checkers.turns import set_up
from model.files.saved_game import parse_record
from model.player import MATCH_ME
from model.record import Record
from view.text.explanation import Played, summary_trace

LIMITS = Limits(seed=1)


def after_rounds(*rounds):
    """Each colour is so many moves into a game: 0, 6, 12 or 18."""
    game = positions(len(rounds))
    return set_up(game[0].table, tuple(game[count // 6].marbles[own] for own, count in enumerate(rounds)), 0)


def test_behind_it_plays_as_hard():
    state = parse_record("game: checkers\nplayers: 2\nhead_start: {south: 24}").state
    found = analyse(GAME, state, MATCH_ME, LIMITS)
    assert (found.move, found.note) == (analyse(GAME, state, "hard", LIMITS).move, "")


def test_ahead_it_never_retreats_and_the_lab_says_why_it_held_back():
    state = after_rounds(12, 0)
    played = Played.of(GAME, state, MATCH_ME, analyse(GAME, state, MATCH_ME, LIMITS))
    assert steps_gained(state, GAME.parse_move(state, played.analysis.move)) >= 0
    reason = played.reason(
        summary_trace(played.experiment, played.analysis), dict.fromkeys(GAME.seats(state), "Ann")
    )
    assert reason == f"Ann played {played.analysis.move} to keep the game close."


def test_it_keeps_pace_with_the_people_and_not_with_other_computers():
    state = after_rounds(6, 18, 0)
    _own, computer, person = GAME.seats(state)
    for rival, holds_back in ((person, True), (computer, False)):
        found = analyse(GAME, state, replace(MATCH_ME, rivals=(rival,)), LIMITS)
        assert (found.move != analyse(GAME, state, "hard", LIMITS).move) == holds_back


@pytest.mark.parametrize("level", ["beginner", "medium"])
def test_it_wins_some_games_and_loses_some(level):
    def wins(seed):
        record, rng = Record(GAME, GAME.opening_for(2, Random())), Random(seed)
        while not record.state.over:
            player, limits = (MATCH_ME, level)[record.state.turn], Limits(seed=rng.getrandbits(30))
            record.play_text(analyse(GAME, record.state, player, limits, history=record.history).move)
        return record.state.finished == (0,)

    assert 4 <= sum(map(wins, range(20))) <= 16
