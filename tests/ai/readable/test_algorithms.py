from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ai.players import analyse
from ai.readable import search_tree
from ai.runtime.control import Control
from model.analysis import Limits
from model.blocks import GAME as BLOCKS
from model.blocks.state import State as Block
from model.blocks.state import nim_sum
from model.errors import InputError
from model.games import possible_moves
from model.search import USUAL_SWITCHES, Experiment, Switches
from model.tree import GAME as TREE
from model.tree.text import parse_tree
from tests.ai.positions import midgame, position, trees, triad

SEARCHES = list(USUAL_SWITCHES)
EVERY_SWITCH = [Switches(*flags) for flags in product((False, True), repeat=4)]


def plain_value(tree, maximising=True):
    if not isinstance(tree, list):
        return tree
    return (max if maximising else min)(plain_value(child, not maximising) for child in tree)


def values_by_switch(algorithm, game, state, depth=None):
    return {
        search_tree(Experiment(game, state, algorithm, on, depth), Limits(), Control()).value
        for on in EVERY_SWITCH
    }


@pytest.mark.parametrize(
    ("player", "nodes"), [("minimax", 13), ("alphabeta", 11), ("paranoid", 11), ("maxn", 13)]
)
def test_the_textbook_tree(player, nodes):
    found = analyse(TREE, parse_tree("[[3,12,8],[2,4,6],[14,5,2]]"), player)
    assert (found.line, found.value, found.nodes, found.proven) == (("1", "1"), 3, nodes, True)


def test_alpha_equal_to_beta_cuts():
    assert analyse(TREE, parse_tree("[[3], [3, 9]]"), "alphabeta").nodes == 5


def test_minimax_visits_39718_nodes_of_a_5x4x4_block():
    found = analyse(BLOCKS, Block((5, 4, 4)), "minimax")
    assert (found.nodes, found.value, found.proven) == (39_718, 1, True)


@given(trees, st.sampled_from(SEARCHES))
def test_with_any_switches_a_tree_has_minimaxs_value(tree, algorithm):
    assert values_by_switch(algorithm, TREE, parse_tree(str(tree))) == {plain_value(tree)}


@given(trees, st.sampled_from(SEARCHES))
def test_all_moves_are_valued_exactly(tree, algorithm):
    found = analyse(TREE, parse_tree(str(tree)), algorithm, Limits(all_moves=True))
    assert found.values == {str(number): plain_value(child, False) for number, child in enumerate(tree, 1)}
    assert found.values[found.move] == found.value


@given(
    st.tuples(st.integers(2, 5), st.integers(1, 3), st.integers(1, 3)), st.sampled_from(["alphabeta", "maxn"])
)
def test_with_any_switches_a_block_has_its_true_value(size, algorithm):
    assert values_by_switch(algorithm, BLOCKS, Block(size)) == {1 if nim_sum(size) else -1}


@pytest.mark.parametrize("depth", [1, 2, 3, 4, 5])
def test_switches_keep_the_value_at_a_horizon(depth):
    assert len(values_by_switch("alphabeta", BLOCKS, Block((4, 3, 2)), depth)) == 1


@pytest.mark.parametrize(
    ("algorithm", "table", "depth"),
    [
        ("alphabeta", "players: 2", 2),
        ("paranoid", "players: 4\nteams: [[north, northeast], [south, southwest]]", 2),
        ("brs", "players: 3", 2),
        ("opps", "players: 3", 4),
    ],
)
def test_switches_keep_the_value_in_checkers(algorithm, table, depth):
    assert len(values_by_switch(algorithm, *midgame(table, moves=4), depth)) == 1


@pytest.mark.parametrize("rules", ["same, plus", "chaos"])
def test_switches_keep_the_value_in_triad(rules):
    assert len({round(value, 9) for value in values_by_switch("alphabeta", *triad(rules))}) == 1


def test_a_team_mate_helps():
    game, state = position("game: checkers\nplayers: 4\nteams: [[north, northeast], [south, southwest]]")
    one, two = (analyse(game, state, "minimax", Limits(depth=depth)).value for depth in (1, 2))
    assert two > one


def test_maxn_trusts_self_interest_and_paranoid_does_not():
    state = parse_tree("[[(9, 5, 0), (0, 4, 0)], [(3, 1, 1)]]")
    assert [analyse(TREE, state, player).move for player in ("maxn", "paranoid", "minimax")] == [
        "1",
        "2",
        "2",
    ]


def test_best_reply_sees_its_second_move_at_depth_three():
    game, state = position("game: checkers")
    brs, paranoid = (analyse(game, state, player, Limits(depth=3)) for player in ("brs", "paranoid"))
    assert brs.value > paranoid.value + 2


def test_best_reply_says_why_it_does_not_fit():
    with pytest.raises(InputError, match="out of turn"):
        analyse(TREE, parse_tree("[(1, 2, 3)]"), "brs")


def test_a_search_that_left_moves_out_proves_nothing():
    state = parse_tree("[[(1,9,0), (1,8,0), (1,7,0), (0,0,0)]]")
    assert [(f.value, f.proven) for f in (analyse(TREE, state, p) for p in ("opps", "paranoid"))] == [
        (1, False),
        (0, True),
    ]


@pytest.mark.parametrize("player", ["random", "greedy", *SEARCHES])
@pytest.mark.parametrize("players", [1, 2, 3, 6])
def test_a_node_limit_is_kept_and_the_line_is_legal(player, players):
    game, state = midgame(f"players: {players}")
    limits = Limits(nodes=400, seed=5)
    found = analyse(game, state, player, limits)
    assert found.nodes <= 400
    assert found.line == analyse(game, state, player, limits).line
    for text in found.line:
        state = game.apply(state, game.parse_move(state, text))


@pytest.mark.parametrize("player", SEARCHES)
@pytest.mark.parametrize("limits", [Limits(), Limits(depth=9), Limits(nodes=1)])
def test_a_stopped_search_still_moves(player, limits):
    (game, state), control = midgame("players: 6"), Control()
    control.stop()
    found = analyse(game, state, player, limits, control)
    assert found.move in possible_moves(game, state)
    assert (found.nodes, found.proven) == (1, False)


def test_each_depth_is_reported_and_a_stop_keeps_the_last():
    reports = []
    control = Control(lambda found: (reports.append(found), found.depth == 2 and control.stop()))
    found = analyse(*midgame("players: 2"), "alphabeta", Limits(seconds=600), control)
    assert [report.depth for report in reports] == [1, 2]
    assert (found.depth, found.line, found.nodes) == (2, reports[1].line, reports[1].nodes)


def test_greedy_breaks_ties_by_the_seed():
    game, state = position("game: checkers")
    moves = {analyse(game, state, "greedy", Limits(seed=seed)).move for seed in range(20)}
    assert len(moves) > 1
    assert len({game.gain(state, game.parse_move(state, move)) for move in moves}) == 1


@pytest.mark.parametrize("player", ["alphabeta", "maxn"])
def test_alone_on_the_board_a_search_does_not_dither(player):
    game, state = position("game: checkers\nplayers: 1")
    for _ in range(60):
        if not game.is_over(state):
            move = analyse(game, state, player, Limits(depth=2)).move
            state = game.apply(state, game.parse_move(state, move))
    assert state.finished


def test_among_equal_estimates_the_early_gain_wins():
    assert analyse(TREE, parse_tree("[[[1, 1]], [[1, 1], 9]]"), "alphabeta", Limits(depth=2)).move == "2"


@pytest.mark.parametrize("player", SEARCHES)
def test_a_triad_ending_is_solved(player):
    found = analyse(*triad(), player, Limits(nodes=100_000))
    assert (found.proven, found.value) == (True, analyse(*triad(), "minimax", Limits(depth=9)).value)


def test_a_root_at_chance_is_the_average_of_its_events():
    game, state = triad("chaos")
    limits = Limits(depth=9)
    after = [p * analyse(game, game.apply(state, e), "minimax", limits).value for e, p in game.chances(state)]
    found = analyse(game, state, "alphabeta", limits)
    assert found.value == pytest.approx(sum(after))
    assert found.move in possible_moves(game, state)
    assert not found.proven


@pytest.mark.parametrize("player", ["random", "greedy", *SEARCHES])
@pytest.mark.parametrize("rules", ["same", "chaos"])
def test_unknown_cards_are_guessed_and_nothing_is_proven(player, rules):
    game, state = triad(rules, last="unknown")
    state = game.apply(state, game.draw(state, Random(0))) if game.is_chance(state) else state
    state = game.guess(state, Random(0))
    state = game.apply(state, game.moves(state)[0])
    found = analyse(game, game.view(state, "blue"), player, Limits(depth=9, seed=1))
    assert found.move in possible_moves(game, state)
    assert not found.proven


def test_a_block_with_too_many_cuts_is_refused_clearly():
    with pytest.raises(InputError, match="master"):
        analyse(BLOCKS, Block((10**9, 1, 1)), "alphabeta")
