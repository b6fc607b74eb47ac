import pytest

from ai.checkers.bench import positions
from ai.checkers.mcts import search
from ai.checkers.mcts.nodes import expected_residual, new_history, note_residual
from ai.players import analyse, search_once
from ai.runtime.control import Control
from model.analysis import Limits
from model.checkers import GAME
from model.checkers.board import HOLE_NAMED, mask_of, turned
from model.checkers.state import USUAL_CORNERS, Rules, Table
from model.checkers.turns import set_up
from model.player import STRONGEST

NEARLY_IN = "q1 p1 p2 o1 o2 o3 n1 n2 n3"


def holes(names, corner=0):
    return mask_of(turned(HOLE_NAMED[name], corner) for name in names.split())


def last_to_move(marbles, teams=()):
    return set_up(Table(USUAL_CORNERS[len(marbles)], Rules(), teams), marbles, len(marbles) - 1)


def north_can_finish(state):
    return any(0 in GAME.apply(state, move).finished for move in GAME.moves(state))


def after_the_masters_move(state):
    move = analyse(GAME, state, "master", Limits(nodes=100_000, seed=1)).move
    return GAME.apply(state, GAME.parse_move(state, move))


def test_of_its_last_two_steps_the_master_first_takes_the_one_that_breaks_a_winning_chain():
    """North would finish by f9-h9-j8-l8-n3, whose first hop is over g9."""
    north = holes("q1 p1 p2 o1 o2 o3 n1 n2 n4 f9")
    southeast = holes("q1 p1 p2 o1 o2 o3 n1", 2) | holes("i8 k8 m8")
    state = last_to_move((north, southeast, holes("e11 e12 e13 f10 f11 f12 g11 h10 e9 g9")))
    assert north_can_finish(state._replace(turn=0))
    assert not north_can_finish(after_the_masters_move(state))


@pytest.mark.parametrize(("teams", "helps"), [(((0, 3), (1, 2)), True), (((0, 1), (2, 3)), False)])
def test_the_master_builds_a_bridge_for_a_partner_and_not_for_a_rival(teams, helps):
    """North would finish by j5-l7-n4, with a marble on k6."""
    marbles = (
        holes(f"{NEARLY_IN} j5"),
        holes(f"{NEARLY_IN} j3", 1),
        holes(NEARLY_IN, 3) | holes("m8"),
        holes(NEARLY_IN, 4) | holes("l6"),
    )
    assert north_can_finish(after_the_masters_move(last_to_move(marbles, teams))) == helps


def test_a_full_tree_starts_again_and_searches_on(monkeypatch):
    monkeypatch.setattr(search, "MOST_NODES", 500)
    limits = Limits(nodes=200_000, seed=1, all_moves=True)
    analysis = search_once(GAME, positions(6)[1], STRONGEST, limits, Control())
    assert analysis.nodes > 199_000


def test_a_plain_move_does_not_use_up_the_limit():
    used = [analyse(GAME, state, "master", Limits(nodes=300_000, seed=1)).nodes for state in positions(6)]
    assert min(used) < 150_000


@pytest.mark.parametrize(
    ("limits", "plies"), [(Limits(ahead=1), 1), (Limits(ahead=3), 13), (Limits(depth=7), 7)]
)
def test_its_depth_is_in_plies(limits, plies):
    assert analyse(GAME, positions(6)[1], "master", limits).depth == plies


def test_a_plans_residual_is_believed_as_its_visits_grow():
    history, believed = new_history(), []
    for _ in range(72):
        note_residual(history, 5, 2.0)
        believed.append(expected_residual(history, 5))
    assert (believed[7], believed[71]) == pytest.approx((1.0, 1.8))
    assert expected_residual(history, 6) == 0
