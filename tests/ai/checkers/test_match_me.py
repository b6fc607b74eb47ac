from dataclasses import replace

from ai.checkers.bench import positions
from ai.players import analyse
from model.analysis import Limits
from model.checkers import GAME
from model.checkers.turns import set_up
from model.lab.explanation import Played, summary_trace
from model.player import MATCH_ME

LIMITS = Limits(seed=1)


def after_rounds(*rounds):
    """Each colour is so many moves into a game: 0, 6, 12 or 18."""
    game = positions(len(rounds))
    return set_up(game[0].table, tuple(game[count // 6].marbles[own] for own, count in enumerate(rounds)), 0)


def progress_after(state, player):
    move = GAME.parse_move(state, analyse(GAME, state, player, LIMITS).move)
    return GAME.progress(GAME.apply(state, move), GAME.to_move(state))[0]


def test_behind_it_plays_as_hard():
    state = after_rounds(6, 18)
    found = analyse(GAME, state, MATCH_ME, LIMITS)
    assert (found.move, found.note) == (analyse(GAME, state, "hard", LIMITS).move, "")


def test_ahead_it_still_goes_forward_and_the_lab_says_why_it_held_back():
    state = after_rounds(12, 0)
    seat = GAME.to_move(state)
    assert GAME.progress(state, seat)[0] < progress_after(state, MATCH_ME) < progress_after(state, "hard")
    played = Played.of(GAME, state, MATCH_ME, analyse(GAME, state, MATCH_ME, LIMITS))
    titles = dict.fromkeys(GAME.seats(state), "Ann")
    reason = played.reason(summary_trace(played.experiment, played.analysis), titles)
    assert reason == f"Ann played {played.analysis.move} to keep the game close."


def test_it_keeps_pace_with_the_people_and_not_with_other_computers():
    state = after_rounds(12, 18, 0)
    _own, computer, person = GAME.seats(state)
    for rival, holds_back in ((person, True), (computer, False)):
        found = analyse(GAME, state, replace(MATCH_ME, rivals=(rival,)), LIMITS)
        assert (found.move != analyse(GAME, state, "hard", LIMITS).move) == holds_back
