from random import Random

import pytest
from hypothesis import assume, given

from ai.checkers.core.geometry import CELL
from ai.checkers.effectiveness import measure_effectiveness, play_games
from ai.checkers.multiplayer.ties import tie_break
from ai.checkers.request import SearchRequest
from ai.players import analyse
from ai.runtime.control import Control
from model.analysis import Limits
from model.arena.standings import Estimate
from model.checkers import GAME
from model.checkers.effectiveness import TRIALS, Effectiveness, Measured, Trial
from tests.ai.checkers.tables import scattered


@pytest.mark.parametrize(
    "trial",
    [
        Trial("opps", "learned", 2),
        Trial("brs", "distance", 3),
        Trial("maxn", "shaped", 2),
        Trial("paranoid", "distance", 1),
    ],
)
def test_a_compiled_game_is_the_one_that_the_seated_players_would_play(trial):
    [game], state, nodes = play_games(trial, 1, range(4, 5), Control()), GAME.opening(Random()), []
    for ply, move in enumerate(game.moves):
        assert move in GAME.moves(state)
        if ply >= 6 and state.turn == 4:
            found = analyse(GAME, state, trial.player)
            assert found.move == GAME.format_move(state, move)
            nodes.append(found.nodes)
        elif ply >= 6:
            merit = GAME.gain if any(GAME.gain(state, m) > 0 for m in GAME.moves(state)) else GAME.tie_break
            assert merit(state, move) == merit(
                state, GAME.parse_move(state, analyse(GAME, state, "greedy").move)
            )
        state = GAME.apply(state, move)
    assert state.finished
    assert game.won == (GAME.outcome(state).winners == ("southwest",))
    assert game.positions == pytest.approx(sum(nodes) / len(nodes))


@given(scattered())
def test_the_compiled_tie_break_orders_moves_as_the_models_does(state):
    assume(not state.over)
    request = SearchRequest(state, Limits(), Control())
    search, moves = request.new_search(None), GAME.moves(state)
    compiled = sorted(moves, key=lambda m: tie_break(search, request.corner, (CELL[m[0]] << 8) | CELL[m[1]]))
    assert compiled == sorted(moves, key=lambda move: GAME.tie_break(state, move))


def test_looking_ahead_beats_chance_by_far_and_one_flat_move_does_not():
    def wins(trial):
        return sum(game.won for game in play_games(trial, 1, range(36), Control()))

    assert wins(Trial("opps", "shaped", 3)) >= 22
    assert wins(Trial("brs", "learned", 3)) >= 22
    assert wins(Trial("paranoid", "distance", 1)) <= 10


def test_a_stop_keeps_the_games_that_had_ended():
    control = Control(lambda _so_far: control.stop())
    found = measure_effectiveness(3600, 1, 2, control)
    assert found.games == sum(row["games"] for row in found.rows()) > 0
    assert all(
        row["win_share_low"] <= row["wins"] / row["games"] <= row["win_share_high"] for row in found.rows()
    )


def measured(wins, games, reach):
    return Measured(games, wins, Estimate(wins / games, wins / games - reach, wins / games + reach), 1000)


def test_the_findings_claim_only_what_the_intervals_show():
    shallow, deep, lucky = TRIALS[0], Trial("opps", "distance", 3), Trial("brs", "shaped", 4)
    assert Effectiveness({deep: measured(1, 3, 0.3)}).findings()[0].startswith("No search is clearly ahead")
    results = {shallow: measured(60, 100, 0.15), deep: measured(80, 100, 0.1), lucky: measured(3, 3, 0.6)}
    headline, cause = Effectiveness(results).findings()
    assert "OPPS came first in 80 of 100 games" in headline
    assert "not clear yet" in cause
    assert "came first in 20%" in Effectiveness(results | {shallow: measured(20, 100, 0.1)}).findings()[1]
