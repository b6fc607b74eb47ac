import subprocess
import sys
from dataclasses import replace
from itertools import pairwise

import pytest

from ai.checkers.bench import positions
from ai.checkers.levels import LEVELS
from ai.players import analyse
from ai.runtime.control import Control
from model.analysis import Limits
from model.checkers import GAME
from model.checkers.board import HOLE_NAMED
from model.checkers.finishing import all_sealed
from model.player import LEVELS as LEVEL_NAMES
from tests.ai.checkers.tables import opening, placed, play_out


def test_importing_the_engine_does_not_import_numba():
    code = "import sys, ai.checkers; sys.exit('numba' in sys.modules or 'numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_levels_are_the_five_that_seats_offer():
    assert tuple(LEVELS) == LEVEL_NAMES


@pytest.mark.parametrize(("seats", "nodes"), [(1, 13_457_763), (2, 18_740), (3, 1_272_297), (6, 6_629_127)])
def test_node_signature(seats, nodes):
    """Any change to a search or to the weights moves these. Change them with a match to show for it."""
    results = [analyse(GAME, state, "master", Limits(depth=5, seed=1)) for state in positions(seats)]
    assert sum(result.nodes for result in results) == nodes


@pytest.mark.parametrize("seats", [1, 2, 6])
@pytest.mark.parametrize("player", ["beginner", "master", "lookahead"])
def test_a_seed_and_a_node_limit_repeat(seats, player):
    state, limits = positions(seats)[1], Limits(nodes=50_000, seed=7)
    first, second = (replace(analyse(GAME, state, player, limits), seconds=0) for _ in range(2))
    assert first == second


@pytest.mark.parametrize("seats", [1, 2, 6])
@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("reports", [0, 3])
def test_a_stopped_search_returns_a_legal_move(seats, threads, reports):
    state, seen = positions(seats)[1], []

    def report(analysis):
        seen.append(analysis)
        if len(seen) == reports:
            control.stop()

    control = Control(report)
    if reports == 0:
        control.stop()
    analysis = analyse(GAME, state, "master", Limits(seconds=3600, threads=threads), control)
    assert GAME.parse_move(state, analysis.move) in GAME.moves(state)
    assert len(seen) <= reports + 1


@pytest.mark.parametrize("seats", [2, 6])
def test_threads_share_the_node_limit(seats):
    analysis = analyse(GAME, positions(seats)[1], "master", Limits(nodes=300_000, threads=3, seed=1))
    assert 100_000 < analysis.nodes <= 300_000


@pytest.mark.parametrize("seats", [1, 2, 6])
def test_with_all_moves_the_best_value_is_the_move(seats):
    analysis = analyse(GAME, positions(seats)[2], "master", Limits(depth=2, all_moves=True, seed=1))
    assert analysis.value == analysis.values[analysis.move] == max(analysis.values.values())


@pytest.mark.parametrize("player", [*LEVELS, "lookahead"])
def test_every_player_takes_a_win(player):
    state = placed("q1 p1 p2 o1 o2 o3 n1 n2 n3 m8", "a1 b1 b2 c1 c2 c3 d1 d2 d3 k5")
    analysis = analyse(GAME, state, player, Limits(seed=1))
    assert (analysis.move, analysis.proven) == ("m8-n4", True)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    "start",
    [
        opening(2),
        opening(6),
        opening(3, marbles=15),
        opening(2, marbles=15, hops="long"),
        opening(4, teams=((0, 2), (1, 3)), corners="no-rest", goal_lock=True),
        opening(2, corners="closed", finish="all-marbles"),
    ],
    ids=["two", "six", "fifteen", "long-hops", "teams", "all-marbles"],
)
def test_each_level_plays_to_a_finish(level, start):
    last = play_out(start, [level])[-1]
    assert last.finished
    assert not GAME.outcome(last).reason


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("parked", ["q1", "p1 p2 o1 o3", "n1 n2 n3 n4"])
def test_each_level_finishes_against_parked_marbles(level, parked):
    holes = {HOLE_NAMED[name] for name in parked.split()}

    def parker(state):
        return max(GAME.moves(state), key=lambda move: (move[0] not in holes, GAME.gain(state, move)))

    states = play_out(opening(2), [level, parker])
    assert not GAME.outcome(states[-1]).reason


@pytest.mark.parametrize("level", LEVELS)
def test_each_level_finishes_against_a_marble_that_steps_to_and_fro_in_its_goal(level):
    state = placed("l5 l6 m6 n3 n4 o1 o2 o3 p2 q1", "a1 b1 b2 c1 c2 c3 d2 d3 k5 n1")

    def shuffler(state):
        pair = {HOLE_NAMED["n1"], HOLE_NAMED["n2"]}
        return max(GAME.moves(state), key=lambda move: (set(move) == pair, move[0] not in pair))

    assert play_out(state, [level, shuffler], nodes=400_000)[-1].finished[:1] == (0,)


def test_no_marble_is_walled_in_when_the_goal_must_hold_only_ones_own():
    north, south = "p1 p2 o1 o2 n1 n2 n3 m7 m8 m6", "q1 a1 b1 b2 c1 c2 c3 d1 d2 i5"
    for finish, walled in (("full-goal", True), ("all-marbles", False)):
        states = play_out(placed(north, south, finish=finish), ["master", dawdle], nodes=5000)
        assert any(all_sealed(1 << HOLE_NAMED["q1"], state.marbles[0]) for state in states) == walled


def dawdle(state):
    return next(move for move in GAME.moves(state) if move[0] != HOLE_NAMED["q1"])


def test_alone_the_master_crosses_in_28_moves_at_most():
    assert len(play_out(opening(1), ["master"], nodes=100_000)) - 1 <= 28


def test_lookahead_weighs_three_of_its_own_moves():
    def best_gain(state, depth):
        moves = GAME.moves(state) if depth else ()
        return max(
            (depth * GAME.gain(state, m) + best_gain(GAME.apply(state, m), depth - 1) for m in moves),
            default=0,
        )

    analysis = analyse(GAME, opening(1), "lookahead", Limits(seed=1))
    assert analysis.value == pytest.approx(best_gain(opening(1), 3), abs=0.02)


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(LEVEL_NAMES)))
def test_each_level_beats_the_one_below(weaker, stronger):
    def wins(seed):
        players = [stronger, weaker] if seed % 2 else [weaker, stronger]
        start = play_out(opening(2), ["beginner"], seed=seed)[4]
        return players[play_out(start, players, nodes=200_000, seed=seed)[-1].finished[0]] == stronger

    assert sum(map(wins, range(6))) >= 5


@pytest.mark.parametrize("player", ["greedy", "lookahead:depth=2"])
def test_epsilon_is_the_share_of_moves_picked_among_the_best_four(player):
    state = positions(6)[2]

    def moves(epsilon):
        return [analyse(GAME, state, f"{player}:epsilon={epsilon}", Limits(seed=n)).move for n in range(200)]

    best, erratic = set(moves(0)), moves(0.3)
    assert len(set(erratic)) in (4, 5)  # two moves tie for fourth
    assert sum(move not in best for move in erratic) == pytest.approx(60 * (4 - len(best)) / 4, abs=15)
