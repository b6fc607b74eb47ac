"""The compiled minimax family against the readable one, which is its oracle."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from ai.checkers.bench import positions
from ai.checkers.core.geometry import CELL
from ai.checkers.minimax.layouts import GAIN_HEIGHTS
from ai.players import analyse, search_once
from ai.readable import run_algorithm
from ai.runtime.control import Control
from model.analysis import Limits
from model.checkers import GAME
from model.checkers.board import LINE_TO_GO
from model.checkers.score import TERMS, Score
from model.checkers.state import TEAM_LAYOUTS, teams_for
from model.checkers.turns import set_up, settle
from model.player import TREE_SEARCHES, parse_player
from tests.ai.checkers.tables import opening, play_out, scattered

EVALUATIONS = ("distance", "shaped", "ladders", "every-term", "learned", "blended")

EVERY_TERM = Score("every-term", dict.fromkeys(TERMS, 0.3) | {"stragglers": 0.02}, {60: -2.5, 3: 1})


def assert_alike(state, text, all_moves=False):
    player = parse_player(GAME.with_scores([EVERY_TERM]), f"{text}:ties=gain")
    limits = player.limits_within(Limits(all_moves=all_moves))
    compiled, readable = (
        search_once(GAME, state, player, limits, Control()),
        run_algorithm(GAME, state, player, limits, Control()),
    )
    assert compiled.tree
    assert not readable.tree
    assert compiled.value == pytest.approx(readable.value, abs=1e-9)
    assert compiled.values == pytest.approx(readable.values, abs=1e-9)
    assert (compiled.nodes, compiled.proven) == (readable.nodes, readable.proven)
    assert sum(move.nodes for move in compiled.tree) == compiled.nodes - 1
    assert all_moves or (compiled.line, compiled.feared) == (readable.line, readable.feared)


@pytest.mark.parametrize("corner", range(6))
def test_whole_heights_order_and_tie_every_pair_of_moves_as_gains_do(corner):
    heights, lengths = GAIN_HEIGHTS[corner, CELL], LINE_TO_GO[corner]
    compiled = np.unique(np.subtract.outer(heights, heights), return_inverse=True)[1]
    readable = np.unique(np.subtract.outer(lengths, lengths).round(9), return_inverse=True)[1]
    assert (compiled == readable).all()


@pytest.mark.parametrize("seats", [1, 2, 3, 6])
@pytest.mark.parametrize("name", TREE_SEARCHES)
def test_given_a_depth_alone_it_is_the_textbook_search(name, seats):
    assert_alike(positions(seats)[0], f"{name}:depth=3")


@pytest.mark.parametrize(("name", "evaluation"), [*product(["paranoid", "maxn", "brs", "opps"], EVALUATIONS)])
def test_the_tuned_searches_agree_in_a_six_seat_game(name, evaluation):
    narrow = ":width=2" * (evaluation in ("ladders", "every-term"))  # the readable search is slow with these
    assert_alike(positions(6)[2], f"{name}:ahead=2:evaluation={evaluation}{narrow}")


@pytest.mark.parametrize(
    "text", ["opps:ahead=3:width=3:strict=true", "brs:ahead=3:width=4:evaluation=learned"]
)
def test_they_agree_over_three_rounds(text):
    assert_alike(positions(6)[2], text)


@settings(max_examples=80)
@given(scattered(), st.sampled_from(TREE_SEARCHES), st.sampled_from(EVALUATIONS), st.data())
def test_they_agree_at_any_table_under_any_rules(state, name, evaluation, data):
    table = state.table
    teams = teams_for(data.draw(st.sampled_from(TEAM_LAYOUTS)), table.corners)
    table = replace(table, teams=teams, rules=table.rules._replace(play_on=data.draw(st.booleans())))
    quiet = data.draw(st.sampled_from([0, 30 * len(table.corners) - 2]))
    state = settle(set_up(table, state.marbles, state.turn)._replace(quiet=quiet))
    assume(not state.over)
    options = data.draw(
        st.sampled_from(["depth=1:width=all", "ahead=2:width=2", "ahead=2:width=3", "depth=3:width=2"])
    )
    assert_alike(state, f"{name}:evaluation={evaluation}:{options}", options.endswith("all"))


@pytest.mark.parametrize("teams", [(), ((0, 2), (1, 3))])
@pytest.mark.parametrize("name", ["paranoid", "maxn", "brs", "opps"])
def test_they_agree_while_colours_finish(name, teams):
    states = play_out(opening(4, teams), ["medium"])
    first = next(ply for ply, state in enumerate(states) if state.finished)
    for state in (*states[first - 4 : first + 1], *states[-3:-1]):
        assert_alike(state, f"{name}:ahead=2:width=3")


@pytest.mark.parametrize(
    ("text", "nodes"),
    [("paranoid:depth=4", 7929), ("maxn:depth=3", 3042), ("brs:depth=3", 799), ("opps:depth=7", 713)],
)
def test_the_textbook_node_counts_at_the_opening(text, nodes):
    assert analyse(GAME, opening(6), text).nodes == nodes
