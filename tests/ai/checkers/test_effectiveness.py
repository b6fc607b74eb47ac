from dataclasses import replace
from random import Random

import pytest
from hypothesis import assume, given

from ai.checkers.core.geometry import CELL
from ai.checkers.effectiveness import match_of, measure, replay
from ai.checkers.minimax.root import tie_break
from ai.checkers.request import SearchRequest
from ai.checkers.tuning import tune
from ai.players import analyse
from ai.runtime.control import Control
from model.analysis import Limits
from model.arena.standings import Estimate
from model.checkers import GAME
from model.checkers.effectiveness import HEADLINE, PLAINEST, POINT_GAMES, Measured, Study, minimax
from model.checkers.score import DISTANCE, LADDERS, SHAPED
from model.player import GREEDY, parse_player
from tests.ai.checkers.tables import scattered
from view.text.effectiveness import findings, is_settled


@pytest.mark.parametrize(
    "text",
    [
        "opps:ahead=2:evaluation=learned",
        "brs:ahead=3:evaluation=distance",
        "maxn:ahead=2:evaluation=shaped",
        "paranoid:ahead=1:evaluation=ladders",
    ],
)
def test_a_compiled_game_is_the_one_that_the_seated_players_would_play(text):
    player, state = parse_player(GAME, text), GAME.opening(Random())
    [game] = match_of(player, GREEDY).play(1, [4], Control())
    for ply, move in enumerate(game.moves):
        assert move in GAME.moves(state)
        if ply >= 6 and state.turn == 4:
            assert analyse(GAME, state, player).move == GAME.format_move(state, move)
        elif ply >= 6:
            merit = GAME.gain if any(GAME.gain(state, m) > 0 for m in GAME.moves(state)) else GAME.tie_break
            assert merit(state, move) == max(merit(state, other) for other in GAME.moves(state))
        state = GAME.apply(state, move)
    assert state.finished
    assert game.won == (GAME.outcome(state).winners == ("southwest",))


@given(scattered())
def test_the_compiled_tie_break_orders_moves_as_the_models_does(state):
    assume(not state.over)
    request = SearchRequest(state, Limits(), Control())
    search, moves = request.new_search(None), GAME.moves(state)
    compiled = sorted(moves, key=lambda m: tie_break(search, request.corner, (CELL[m[0]] << 8) | CELL[m[1]]))
    assert compiled == sorted(moves, key=lambda move: GAME.tie_break(state, move))


def test_looking_ahead_beats_chance_by_far_and_one_flat_move_does_not():
    flat = minimax(DISTANCE, 1)
    results = measure([(HEADLINE, 12), (flat, 36), (HEADLINE, 36)], GREEDY, 1, 2, Control())
    assert [result.games for result in results.values()] == [36, 36]
    assert results[HEADLINE].wins >= 22
    assert results[flat].wins <= 10


def test_the_games_that_are_watched_are_those_that_were_counted():
    player = minimax(LADDERS, 1)
    games = [replay(player, GREEDY, 5, number, Control()) for number in range(6)]
    wins = sum(seat in record.outcome.winners for record, seat in games)
    assert 0 < wins == measure([(player, 6)], GREEDY, 5, 2, Control())[player].wins < 6
    assert len({seat for _record, seat in games}) == 6


def test_a_stop_keeps_the_games_that_had_ended():
    control = Control(lambda _so_far: control.stop())
    results = measure(Study.of_scores(GREEDY).endless_plan(), GREEDY, 1, 2, control)
    assert results
    assert all(r.share.low <= r.wins / r.games <= r.share.high for r in results.values())


def test_tuning_gains_on_games_that_had_no_part_in_it():
    steps = []
    tuned = tune(PLAINEST, 1, GREEDY, 1, 2, Control(steps.append), generations=4)
    assert (len(steps), steps[-1], tuned.terms["distance"]) == (4, tuned, 1)
    before, after = measure(
        [(minimax(s, 1), 240) for s in (PLAINEST, tuned)], GREEDY, 1, 2, Control()
    ).values()
    assert after.share.low > before.share.high


def measured(share, games, reach):
    return Measured(games, round(share * games), Estimate(share, share - reach, share + reach), 1000)


def test_the_sentence_is_about_its_own_point_and_is_bold_only_when_that_is_narrow():
    study, shallow = Study.of_scores(GREEDY), minimax(SHAPED, 1)
    assert min(study.plan().values()) == POINT_GAMES >= 200
    results = dict.fromkeys(study.plan(), measured(0.97, 400, 0.02)) | {HEADLINE: measured(0.8, 400, 0.04)}
    study = replace(study, results=results)
    assert "first in 80% of 400 games" in findings(study)[0]
    assert "no clear gain" in findings(study)[1]
    assert is_settled(study)
    study = replace(study, results={HEADLINE: measured(0.8, 40, 0.12), shallow: measured(0.25, 200, 0.06)})
    assert "between 68% and 92%" in findings(study)[0]
    assert "makes the difference" in findings(study)[1]
    assert not is_settled(study)
