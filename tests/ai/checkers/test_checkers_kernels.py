"""The kernels against the model. test_checkers_bounds.py runs these again with bounds checked."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from ai.checkers import ENGINE
from ai.checkers.alphabeta import search_pvs
from ai.checkers.core.board import has_finished
from ai.checkers.core.packing import pack_board, pack_rules, unpack_move
from ai.checkers.evaluation.network import FINISHED, load_network, ranked_moves
from ai.checkers.evaluation.opponent_model import STYLES, OpponentModel
from ai.checkers.evaluation.stored import MOVE
from ai.checkers.mcts.nodes import PASS, new_history
from ai.checkers.mcts.search import Tree
from ai.checkers.request import RankedRequest
from ai.players import analyse
from ai.runtime.control import Control
from model.analysis import Limits
from model.checkers import GAME, turns
from model.checkers.board import STEPS_TO_GO, holes_in, mask_of, turned
from model.checkers.turns import set_up
from model.evaluation import Evaluation
from model.player import LEVELS, algorithm
from tests.ai.checkers.tables import opening, placed, play_out, scattered


def plain_value(name, state, colour):
    """The network's value for a colour that has just moved, worked out afresh in NumPy."""
    table = state.table
    network, corner = load_network(f"{name}-{table.rules.marbles}"), table.corners[colour]
    features = [
        (owner - corner) % 6 * 121 + turned(hole, -corner)
        for owner, own in zip(table.corners, state.marbles, strict=True)
        for hole in holes_in(own)
    ]
    hidden = np.clip(network["biases"] + network["inputs"][features].sum(axis=0, dtype=np.int64), 0, 2047)
    bypass = network["offset"] + network["direct"][features].sum()
    return int((hidden**2 // 256) @ network["outputs"] // 2**14 + bypass)


@settings(max_examples=80)
@given(scattered())
def test_moves_finishes_and_values_are_the_models(state):
    assume(not state.over)
    request = RankedRequest(state, Limits(), Control())
    ranked = {
        unpack_move(move): value for move, value in ranked_moves(request.search, request.corner).items()
    }
    assert sorted(ranked) == sorted(GAME.moves(state))
    for move, value in ranked.items():
        after = GAME.apply(state, move)
        assert value == (
            FINISHED if state.turn in after.finished else plain_value(request.network, after, state.turn)
        )


@pytest.mark.parametrize("finish", ["near-goal", "full-goal"])
@pytest.mark.parametrize("marbles", [10, 15])
def test_sealed_goals_are_the_models(marbles, finish):
    table, random, by_sealing = opening(2, marbles=marbles, finish=finish).table, Random(1), 0
    rules = pack_rules(table)
    for _ in range(600):
        sealers = random.choice(
            [(115, 117, 118, 119), (111, 113, 114, 115, 116, 117, 118), (102, 103, 112, 115)]
        )
        foreign = list({*(hole for hole in sealers if random.random() < 0.9), random.randrange(111, 121)})
        own = [hole for hole in holes_in(table.goals[0]) if hole not in foreign and random.random() < 0.8]
        waiting = [
            hole for hole in range(110, 75, -1) if hole not in (*own, *foreign) and STEPS_TO_GO[0][hole] < 7
        ]
        waiting.sort(key=lambda hole: STEPS_TO_GO[0][hole] + 1.2 * random.random())
        both = (mask_of([*own, *waiting][:marbles]), mask_of([*foreign, *range(40, 55)][:marbles]))
        state = set_up(table, both)
        finished = turns.has_finished(state, 0)
        assert has_finished(pack_board(state), rules, 0) == finished
        by_sealing += finished and bool(table.goals[0] & ~state.occupied)
    assert by_sealing


@pytest.mark.parametrize(
    ("seats", "depth", "count"), [(2, 5, 3_188_520), (3, 5, 1_618_400), (4, 5, 958_384), (6, 6, 8_236_954)]
)
def test_perft_from_the_opening(seats, depth, count):
    assert ENGINE.perft(opening(seats), depth) == count


@given(scattered())
def test_perft_agrees_with_the_model_or_declines(state):
    count = sum(len(GAME.moves(GAME.apply(state, move))) for move in GAME.moves(state))
    assert ENGINE.perft(state, 2) in (count, None)


def test_perft_leaves_a_finish_to_the_model():
    assert ENGINE.perft(placed("q1 p1 p2 o1 o2 o3 n1 n2 n3 m7"), 3) is None


@settings(max_examples=30)
@given(scattered(), st.sampled_from(STYLES))
def test_every_move_in_a_tree_is_legal_and_every_walk_is_counted(state, style):
    assume(not state.over and len(state.marbles) > 2)
    request = RankedRequest(state, Limits(), Control())
    OpponentModel().write_into(request.search, request.corner)
    request.search["styles"][np.arange(6) != request.corner] = style
    tree = Tree(request, request.search, new_history(), list(request.estimates))
    tree.grow(40, seed=1)
    assert tree.candidates["visits"].sum() == 40

    def check(parent, state):
        children = tree.nodes[parent["first"] :][: parent["width"]]
        assert parent["visits"] == 0 or children["visits"].sum() <= parent["visits"]
        legal = set(GAME.moves(state))
        for child in children[children["move"] != PASS]:
            assert unpack_move(int(child["move"])) in legal
            after = GAME.apply(state, unpack_move(child["move"])) if child["width"] else state
            if after.turn == (state.turn + 1) % len(state.marbles) and not after.finished:
                check(child, after)

    check(tree.nodes[0], state)


class ByNetwork(Evaluation):
    def parts(self, state, seat):
        value = plain_value("two-lead", state, 1 - state.turn) / MOVE
        return {"network": -value if seat == GAME.to_move(state) else value}


@pytest.mark.parametrize(("ply", "depth"), [(0, 4), (24, 3), (9, 2), (41, 2)])
def test_without_lossy_pruning_the_two_seat_search_has_alphabetas_value(ply, depth):
    state = play_out(opening(2), ["easy"])[ply]
    readable = analyse(
        GAME, state, replace(algorithm("alphabeta"), evaluation=ByNetwork()), Limits(depth=depth)
    )
    compiled = search_pvs(RankedRequest(state, Limits(depth=depth), Control()), exact=True)
    assert (compiled.depth, compiled.value) == (depth, round(readable.value, 2))


@settings(max_examples=25)
@given(scattered())
@pytest.mark.parametrize("all_moves", [False, True])
def test_every_player_gives_a_legal_line_within_its_nodes(all_moves, state):
    assume(not state.over)
    for player in (*LEVELS, "lookahead"):
        analysis = analyse(GAME, state, player, Limits(nodes=20_000, seed=1, all_moves=all_moves))
        assert analysis.nodes <= 20_000
        assert analysis.line[0] == analysis.move
        assert len(analysis.values) == (len(GAME.moves(state)) if all_moves else 0)
        ahead = state
        for move in analysis.line:
            ahead = GAME.apply(ahead, GAME.parse_move(ahead, move))
