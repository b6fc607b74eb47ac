import subprocess
import sys
from dataclasses import replace
from itertools import pairwise

import pytest

from ai.checkers.bench import positions
from ai.players import analyse
from ai.runtime.control import Control
from model.analysis import Limits
from model.checkers import GAME
from model.checkers.board import HOLE_NAMED
from model.checkers.ladders import gain_of_retreat, steps_gained
from model.checkers.turns import all_sealed
from model.files.saved_game import parse_record
from model.player import LEVELS
from tests.ai.checkers.tables import opening, placed, play_out


def test_importing_the_engine_does_not_import_numba():
    code = "import sys, ai.checkers; sys.exit('numba' in sys.modules or 'numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("seats", [1, 2, 3, 6])
@pytest.mark.parametrize("level", LEVELS[:-1])
def test_a_level_below_master_is_the_minimax_search_that_it_names(level, seats):
    for seed, state in enumerate(positions(seats)):
        by_name, spelt = (analyse(GAME, state, one, Limits(seed=seed)) for one in (level, GAME.levels[level]))
        assert replace(by_name, seconds=0) == replace(spelt, seconds=0)
        assert by_name.search.is_tree_search
        assert by_name.depth == by_name.search.depth == (1 if level in LEVELS[:2] else seats + 1)


def test_the_beginner_slips_on_its_share_of_turns_and_always_forwards():
    state = positions(6)[2]
    played = [analyse(GAME, state, "beginner", Limits(seed=seed)) for seed in range(200)]
    assert all(GAME.gain(state, GAME.parse_move(state, one.move)) > 0 for one in played)
    assert sum("slipped" in one.note for one in played) == pytest.approx(200 * played[0].search.slips, abs=25)


@pytest.mark.parametrize(
    "table",
    [
        "players: 6\nteams: [[north, south], [northeast, southwest]]\nhead_start: {north: 15, southwest: 4}",
        "players: 6\nhead_start: {north: 21}",
        "players: 2\nhead_start: {north: 12}",
        "players: 3\nrules: {marbles: 15}\nhead_start: {north: 18}",
    ],
)
def test_with_a_head_start_the_master_goes_forwards_or_shows_what_a_retreat_gains(table):
    state, gained = parse_record(f"game: checkers\n{table}").state, 0
    for ply in range(8 * len(state.marbles)):
        player = "easy" if state.turn else "master"
        move = GAME.parse_move(state, analyse(GAME, state, player, Limits(nodes=30_000, seed=ply)).move)
        assert steps_gained(state, move) >= 0 or gain_of_retreat(state, move)
        gained += 0 if state.turn else steps_gained(state, move)
        state = GAME.apply(state, move)
    assert gained >= 2 * 8


@pytest.mark.parametrize(("seats", "nodes"), [(1, 245_395), (2, 16_024), (3, 102_005), (6, 417_302)])
def test_node_signature(seats, nodes):
    """Any change to a search or to the weights moves these. Change them with a match to show for it."""
    results = [analyse(GAME, state, "master", Limits(ahead=3, seed=1)) for state in positions(seats)]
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
@pytest.mark.parametrize(
    "player", [*LEVELS, "match-me", "lookahead", "opps", "paranoid:depth=3", "maxn:ahead=2"]
)
def test_asking_for_every_value_leaves_the_move_and_its_value(seats, player):
    state, limits = positions(seats)[2], Limits(nodes=20_000, seed=1)
    plain, valued = (
        analyse(GAME, state, player, replace(limits, all_moves=every)) for every in (False, True)
    )
    assert (valued.move, valued.value, valued.proven) == (plain.move, plain.value, plain.proven)
    assert len(valued.values) == len(GAME.moves(state))
    assert valued.values[valued.move] == valued.value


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
        """Its other marbles leave in time: with six of them in the goal, the rules allow no finish."""

        def merit(move):
            leaves = move[0] > 110 and GAME.gain(state, move) > 0
            return move[0] not in holes, leaves and move[0], GAME.gain(state, move)

        return max(GAME.moves(state), key=merit)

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


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(LEVELS)))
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
