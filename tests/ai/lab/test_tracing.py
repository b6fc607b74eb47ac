from dataclasses import replace
from itertools import permutations, product
from math import isnan
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ai.lab.comparing import compare, fewest_nodes
from ai.lab.tracing import run_experiment, trace_search, with_comfortable_depth
from ai.runtime.control import Control
from model.analysis import Bound, Limits
from model.blocks import GAME as BLOCKS
from model.blocks.state import State as Block
from model.errors import InputError
from model.games import GAME_NAMES, game_named
from model.lab.comparison import MINIMAX
from model.lab.trace import ROOT, Act, Kind
from model.player import experiment_of, parse_player
from model.search import USUAL_SWITCHES, Experiment, Switches
from model.tree import GAME as TREE
from model.tree.making import random_tree, reordered
from model.tree.state import State
from model.tree.text import parse_tree
from tests.ai.positions import midgame, trees, triad
from view.text.labels import score_parts
from view.text.lessons import LESSONS
from view.text.narration import (
    Narrator,
    caveat,
    is_cut_next,
    is_question,
    pseudocode,
    result_text,
    value_text,
)

TEXTBOOK = Experiment(TREE, parse_tree("[[3,12,8],[2,4,6],[14,5,2]]"))
switches = st.builds(Switches, *[st.booleans()] * 4)
algorithms = st.sampled_from(list(USUAL_SWITCHES))
small_experiments = st.builds(
    lambda position, *settings: Experiment(*position, *settings),
    trees.map(lambda tree: (TREE, parse_tree(str(tree))))
    | st.tuples(st.integers(2, 5), st.integers(1, 3), st.integers(1, 3)).map(lambda s: (BLOCKS, Block(s))),
    algorithms,
    switches,
    st.none() | st.integers(1, 4),
)
OTHER_GAMES = [
    Experiment(*midgame("players: 6", moves=3), algorithm, USUAL_SWITCHES[algorithm], depth)
    for algorithm, depth in (("maxn", 2), ("brs", 3), ("opps", 5), ("paranoid", 2))
] + [
    Experiment(*triad(rules), "alphabeta", Switches(True, True, True, True), 3) for rules in ("same", "chaos")
]


def traced(experiment, **options):
    return trace_search(experiment, Control(), **options).trace


def narrator(trace):
    return Narrator(trace, {seat: trace.experiment.game.seat_title(seat) for seat in trace.seats})


def check_trace(experiment):
    trace, game = traced(experiment), experiment.game
    assert replace(trace.analysis, seconds=0) == replace(run_experiment(experiment, Control()), seconds=0)
    visited = [node for node in range(len(trace.parent)) if not trace.was_skipped(node)]
    leaves = [node for node in visited if trace.kind[node] == Kind.LEAF]
    assert trace.totals.nodes == trace.analysis.nodes == len(visited)
    assert trace.totals[2:] == (len(leaves), trace.acts.count(Act.PRUNE), trace.kind.count(Kind.RECALLED))
    assert trace.counts(trace.last_step - 1) == trace.totals
    assert trace.value[ROOT] == trace.analysis.value
    assert all(
        game.evaluation.score(trace.state_of(node), trace.searcher) == trace.value[node] for node in leaves
    )
    for step in range(trace.last_step + 1):
        sentence = narrator(trace).step(step)
        assert sentence.endswith(".")
        assert "nan" not in sentence
        lines, current = pseudocode(trace, step)
        assert ("cut the rest" in lines[current]) == (trace.acts[step] == Act.PRUNE)


@given(small_experiments)
def test_tracing_changes_nothing_and_counts_what_the_search_counts(experiment):
    check_trace(experiment)


@pytest.mark.parametrize("experiment", OTHER_GAMES, ids=lambda e: f"{e.game.name}-{e.algorithm}")
def test_the_same_holds_with_six_seats_and_with_chance(experiment):
    check_trace(experiment)


@given(small_experiments.filter(lambda experiment: experiment.algorithm != "maxn"))
def test_every_value_and_bound_on_show_is_true(experiment):
    trace, game = traced(experiment), experiment.game

    def truth(state, depth):
        values = [truth(game.apply(state, move), depth - 1) for move in game.moves(state) if depth]
        best = max if game.to_move(state) == trace.searcher else min
        return best(values or [game.evaluation.score(state, trace.searcher)])

    for node in range(min(len(trace.parent), 60)):
        if not isnan(shown := trace.value[node]):
            true = truth(trace.state_of(node), (experiment.depth or 99) - len(trace.path(node)) + 1)
            assert true == shown or (true - shown) * trace.bound[node] > 0


def test_the_textbook_trace():
    trace = traced(TEXTBOOK)
    assert [(trace.value[n], trace.bound[n]) for n in trace.children(ROOT)] == [
        (3, 0),
        (2, Bound.AT_MOST),
        (2, 0),
    ]
    assert [trace.value[n] for n in range(13) if trace.kind[n] == Kind.PRUNED] == [4, 6]
    assert [trace.move_text(node) for node in trace.best_line()] == ["", "1", "1"]
    questions = [step for step in range(trace.last_step + 1) if is_question(trace, step)]
    assert [is_cut_next(trace, step) for step in questions] == [False, False, True, False, False]
    assert narrator(trace).step(questions[2]) == "2 is the best yet for Min, so β falls to 2."
    assert (
        narrator(trace).step(questions[2] + 1)
        == "α ≥ β: Max is sure of 3 elsewhere, so 2 moves here are cut."
    )


def test_past_the_limit_recording_stops_and_the_search_goes_on():
    experiment = Experiment(BLOCKS, Block((4, 4, 3)), "alphabeta", Switches(True, symmetry=True))
    whole, short = traced(experiment), traced(experiment, most_nodes=50)
    assert sum(not short.was_skipped(node) for node in range(len(short.parent))) == 50
    assert (short.analysis.value, short.totals.nodes) == (whole.analysis.value, whole.totals.nodes)
    assert "Recording stopped" in caveat(short)
    assert not caveat(whole)


def test_a_stopped_search_leaves_its_trace_so_far():
    control = Control(lambda _nodes: control.stop())
    trace = trace_search(Experiment(BLOCKS, Block((9, 9, 9)), "minimax", Switches()), control).trace
    assert trace.totals.nodes == trace.analysis.nodes == 4096
    assert (trace.is_stopped, trace.is_complete) == (True, False)


def test_a_game_with_no_end_in_sight_is_given_a_depth():
    game = game_named("checkers")
    racing = Experiment(game, game.opening(Random()), "opps", USUAL_SWITCHES["opps"])
    assert with_comfortable_depth(racing, Control()).depth > 3


@pytest.mark.parametrize("name", GAME_NAMES)
def test_every_games_opening_gets_a_depth_that_is_quick(name):
    game = game_named(name)
    experiment = with_comfortable_depth(Experiment(game, game.opening(Random(1))), Control())
    assert 1 < run_experiment(experiment, Control()).nodes <= 25_000


def test_the_lessons_figures_are_true():
    minimax, pruning, ordering, transpositions, six = (lesson.experiment() for lesson in LESSONS)
    ordered = replace(ordering, switches=Switches(True, True))
    results = [run_experiment(one, Control()) for one in (minimax, pruning, ordering, ordered)]
    assert [(found.value, found.nodes) for found in results] == [(3, 13), (3, 11), (13, 22), (13, 15)]
    assert traced(transpositions).totals[:2] == (39_718, 80)
    with_table = traced(replace(transpositions, switches=Switches(table=True)))
    assert with_table.kind.count(Kind.INNER) == 79  # the last cube is a leaf
    assert (
        run_experiment(replace(six, algorithm="brs"), Control()).value > run_experiment(six, Control()).value
    )


@pytest.mark.parametrize(("width", "depth"), [(2, 5), (3, 4), (4, 3)])
def test_the_best_case_of_a_uniform_tree_is_knuth_and_moores(width, depth):
    tree = random_tree(width, depth, 2, Random(depth))
    formula = sum(width ** (ply // 2) + width ** ((ply + 1) // 2) - 1 for ply in range(depth + 1))
    assert fewest_nodes(Experiment(TREE, State.at_root(tree)), Control()) == formula
    assert run_experiment(Experiment(TREE, reordered(State.at_root(tree), True)), Control()).nodes == formula


def test_the_best_case_of_an_uneven_tree_is_the_best_of_every_ordering():
    def orderings(tree):
        if not isinstance(tree, list):
            return [tree]
        return [list(one) for order in permutations(tree) for one in product(*map(orderings, order))]

    tree = [[[1, 5, 2], 4], [3, [9, [0, 7]]], 2]
    counts = {
        run_experiment(Experiment(TREE, parse_tree(str(one))), Control()).nodes for one in orderings(tree)
    }
    assert fewest_nodes(Experiment(TREE, parse_tree(str(tree))), Control()) == min(counts) < max(counts)


def test_a_comparison_runs_to_the_end_of_the_game():
    comparison = compare(TEXTBOOK, Control())
    assert [[found.nodes for found in results] for results in comparison.results.values()][:3] == [
        [4, 13],
        [4, 11],
        [4, 9],
    ]
    assert comparison.best_case == (4, 9)
    assert comparison.rows()[2][:5] == ["Minimax", 2, "1", 3, 13]


def test_a_comparison_ends_under_chance_and_leaves_out_what_does_not_fit():
    chaos = compare(Experiment(*triad("chaos")), Control())
    assert chaos.depth <= 5
    assert chaos.best_case[-1] <= chaos.results[MINIMAX][-1].nodes
    three = compare(Experiment(TREE, parse_tree("[[(1,2,3), (4,5,6)], (0,0,0)]")), Control())
    assert {variant.algorithm for variant in three.results} == {"minimax", "alphabeta", "maxn", "opps"}


def test_a_stopped_comparison_keeps_what_it_has():
    control = Control(lambda so_far: so_far.depth == 2 and control.stop())
    assert compare(Experiment(BLOCKS, Block((9, 9, 9))), control).depth == 2


def test_a_finished_game_is_refused():
    with pytest.raises(InputError, match="over"):
        traced(Experiment(BLOCKS, Block((1, 1, 1))))


def test_a_game_too_long_to_search_to_its_end_asks_for_a_depth():
    class Endless(type(BLOCKS)):
        def apply(self, state, move):
            return state

    with pytest.raises(InputError, match="Choose a depth"):
        traced(Experiment(Endless(), Block((2, 1, 1))))


def sentences(text, **options):
    trace = traced(Experiment(TREE, parse_tree(text), **options))
    return trace, [narrator(trace).step(step) for step in range(trace.last_step + 1)]


def test_every_node_of_a_written_tree_is_a_position_of_its_own():
    assert traced(TEXTBOOK).totals[:2] == (11, 11)


def test_with_min_at_the_root_the_values_and_the_window_are_still_maxs():
    trace, told = sentences("tree: [[3, 5], [9, 1]]\nlevels: [min, max]")
    assert result_text(trace, trace.last_step) == "Move 1, value 5 (proven)"
    assert [value_text(trace, node) for node in trace.children(ROOT)] == ["5", "≥9"]
    assert told[0].endswith("Min chooses and wants the lowest value.")
    assert "5 is the best yet for Min, so β falls to 5." in told
    assert trace.step(trace.acts.index(Act.PRUNE))[2:4] == (9, 5)


def test_chance_is_narrated_with_its_odds_and_nodes_by_their_names():
    trace, told = sentences("tree: {A: {B: [8, 0], C: [1, 2]}}\nlevels: [max, chance]\nodds: [0.75, 0.25]")
    assert trace.is_whole
    assert "8 × 0.75 is added, and the sum so far is 6." in told
    assert told[1] == "Max tries the move B, and then chance acts."
    assert result_text(trace, trace.last_step) == "Move 1 (B), expected value 6"


def test_a_strict_search_goes_on_at_a_tie_and_says_so():
    trace, told = sentences("[[3, 4], [3, 1, 9]]", strict=True)
    assert trace.totals.leaves == 4
    assert "α = β is no cut under the strict rule, so Min goes on to 2." in told
    assert any(sentence.startswith("α > β: Max is sure of 3") for sentence in told)


def test_a_leaf_of_a_narrow_search_shows_parts_that_add_up_to_its_value():
    game, state = midgame("players: 6", moves=3)
    trace = traced(
        experiment_of(game, state, parse_player(game, "brs:width=3:ahead=2:evaluation=shaped"), Limits())
    )
    assert len(list(trace.children(ROOT))) == 3
    leaf = trace.best_line()[-1]
    rows = score_parts(trace, leaf, dict.fromkeys(trace.seats, "Ann"))
    *parts, total = (float(value.replace("−", "-")) for _title, value in rows)
    assert [title for title, _value in rows[:2]] == ["Distance", "Stragglers"]
    assert total == pytest.approx(trace.value[leaf], abs=0.01)
    assert sum(parts) == pytest.approx(total, abs=1)  # each is rounded
