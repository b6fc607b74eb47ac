"""No algorithm goes back and forth in front of its goal."""

from itertools import combinations

import pytest

from ai.players import analyse
from model.analysis import Limits
from model.checkers import GAME
from model.player import TREE_SEARCHES
from tests.ai.checkers.tables import placed

GOAL = "q1 p1 p2 o1 o2 o3 n1 n2 n3 n4"
PLAYERS = ["greedy", *(f"{name}:depth={depth}" for name in TREE_SEARCHES for depth in (1, 2))]


def moves_to_finish(state, player, most):
    for count in range(1, most + 1):
        state = GAME.apply(state, GAME.parse_move(state, analyse(GAME, state, player, Limits(seed=3)).move))
        if state.finished:
            return count
        state = state._replace(turn=0)
    return None


@pytest.mark.parametrize("player", PLAYERS)
@pytest.mark.parametrize("gap", ["n1", "n4"])
def test_the_last_marble_goes_straight_to_a_gap_at_the_side(player, gap):
    state = placed(GOAL.replace(gap, "m7"), "a1 b1 b2 c1 c2 c3 d1 d2 i5 i6")
    assert moves_to_finish(state, player, 2) == 2


@pytest.mark.parametrize("player", ["greedy", "alphabeta:depth=1", "opps:depth=1:evaluation=shaped"])
def test_any_two_gaps_are_filled(player):
    for first, second in combinations(GOAL.split(), 2):
        assert moves_to_finish(placed(GOAL.replace(first, "m7").replace(second, "l3")), player, 14), (
            first,
            second,
        )


@pytest.mark.parametrize("player", ["greedy", "alphabeta:depth=1"])
@pytest.mark.parametrize("gap", ["m5", "m9"])
def test_the_wider_goal_of_fifteen_marbles_is_filled(player, gap):
    assert moves_to_finish(placed(f"{GOAL} m5 m6 m7 m8 m9".replace(gap, "l6"), marbles=15), player, 4)
