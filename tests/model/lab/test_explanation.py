import pytest

from ai.lab.tracing import trace_search
from ai.players import analyse
from ai.runtime.control import Control
from model.analysis import Analysis, Bound, Limits, SearchedMove
from model.lab.trace import ROOT
from model.player import level, parse_player
from model.tree import GAME as TREE
from model.tree.text import parse_tree
from tests.ai.positions import midgame
from view.text.explanation import Played, summary_trace
from view.text.labels import Labels
from view.text.narration import Narrator

STATE = parse_tree("[[3, 12, 8], [2, 4, 6]]")
TITLES = {"max": "Ann", "min": "Ben"}


def explained(*moves):
    played = Played.of(TREE, STATE, level("master"), Analysis("1", 3, depth=6, nodes=900, tree=moves))
    trace = summary_trace(played.experiment, played.analysis)
    return played.reason(trace, TITLES), Labels(trace, trace.last_step)


def test_an_alpha_beta_tree_shows_its_bounds_and_cuts_and_counts_the_rest():
    replies = SearchedMove("min", 1, 12, nodes=300), SearchedMove("min", 0, 3, nodes=400)
    refuted = SearchedMove("max", 1, 2, Bound.AT_MOST, 100, children=(SearchedMove("min", 0, 2),), cut=2)
    reason, labels = explained(SearchedMove("max", 0, 3, nodes=701, children=replies), refuted)
    assert reason == (
        "Ann played 1. Searched to depth 6, it scores best: 3. "
        "Every other move that it tried was shown to be no better. It expects Ben to answer 1."
    )
    assert [labels.label(node).text for node in range(7)] == ["3", "3", "12", "3", "≤2", "2", "×2"]
    assert (labels.line, labels.effort(3)) == ([0, 1, 3], "+399")
    assert labels.trace.state_of(6) == STATE.child(1)


def test_a_monte_carlo_tree_goes_by_visits_and_not_by_values():
    reason, labels = explained(
        SearchedMove("max", 1, 9, visits=25, scores={"max": 9}),
        SearchedMove("max", 0, 3, visits=75, scores={"max": 3}),
    )
    assert (
        reason
        == "Ann played 1. It kept doing well in the search, and got 75% of 100 visits. Next came 2, with 25%."
    )
    assert (labels.label(1).scores, labels.effort(1)) == (("3", ""), "75 visits")


def test_a_deliberate_slip_is_not_called_the_best_move():
    reason, _labels = explained(SearchedMove("max", 0, 3), SearchedMove("max", 1, 5))
    assert reason == "Ann played 1. This search puts it at 3. 2 gets 5."


@pytest.mark.parametrize("name", ["opps:depth=2:width=4", "brs:depth=3", "maxn:depth=2:width=2"])
def test_a_kept_tree_and_the_search_run_again_agree(name):
    game, state = midgame("players: 6", moves=7)
    player = parse_player(game, name)
    played = Played.of(game, state, player, analyse(game, state, player, Limits()))
    experiment = played.experiment
    kept, again = summary_trace(experiment, played.analysis), trace_search(experiment, Control()).trace
    assert kept.move_text(kept.best[ROOT]) == again.move_text(again.best[ROOT]) == played.analysis.move
    assert kept.value[ROOT] == pytest.approx(again.value[ROOT])
    assert kept.state_of(kept.best_line()[2]) == again.state_of(again.best_line()[2])


@pytest.mark.parametrize(("name", "nodes"), [("easy", 3), ("master", 7)])
def test_a_level_that_is_a_readable_search_is_run_again(name, nodes):
    played = Played.of(TREE, STATE, level(name), analyse(TREE, STATE, name))
    assert "run again" in played.method()
    assert trace_search(played.experiment, Control()).trace.totals.nodes == played.analysis.nodes == nodes


def test_a_search_that_was_cut_short_claims_no_reason():
    player = parse_player(TREE, "minimax:nodes=2")
    played = Played.of(TREE, STATE, player, analyse(TREE, STATE, player))
    assert "cut short" in played.reason(trace_search(played.experiment, Control()).trace, TITLES)


def test_a_move_that_the_search_never_came_to_has_no_count():
    _reason, labels = explained(
        SearchedMove("max", 0, 3, nodes=9, visits=9), SearchedMove("max", 1, 2, nodes=0)
    )
    assert (labels.effort(1), labels.effort(2)) == ("9 visits", "")
    assert Narrator(labels.trace, TITLES).node(2, 0) == "The search never came here. Its first estimate is 2."
