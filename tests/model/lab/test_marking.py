import pytest

from ai.lab.tracing import trace_search
from ai.runtime.control import Control
from model.lab.worksheet import Question
from model.search import Experiment
from model.tree import GAME
from model.tree.text import parse_tree
from view.text.marking import Answer, AnswerSheet

# Nodes in the order of a walk: 0 is the root, 1 and 8 are Min's, and 2, 5, 9 and 12 are Max's.
TREE = "[[[5, 6], [7, 4]], [[3, 1], [6, 9]]]"
CUT = Answer(is_cut=True)
RIGHT = {
    0: Answer("6"),
    1: Answer("6"),
    2: Answer("6"),
    5: Answer("≥7"),
    7: CUT,
    8: Answer("<=3"),
    9: Answer("3"),
}


def traced(text):
    return trace_search(Experiment(GAME, parse_tree(text)), Control()).trace


def marked(answers, text=TREE):
    sheet = AnswerSheet(traced(text))
    sheet.answers = answers
    return sheet.mark({"max": "Max", "min": "Min"})


@pytest.mark.parametrize(
    "rest",
    [
        {12: CUT},
        {13: CUT, 14: CUT},
        {12: CUT, 8: Answer("3", "6", "3")},
        {12: CUT, 8: Answer("3", "6", "inf")},  # as in books that cut before they lower beta
    ],
)
def test_right_answers_in_each_way_of_writing_them(rest):
    assert marked(RIGHT | rest).summary == "All 8 are right."


@pytest.mark.parametrize(
    ("change", "node", "words"),
    [
        (
            {1: Answer("7"), 0: Answer("7")},
            1,
            "this is not 7. Min takes the lowest that it searched (6, 7): 6.",
        ),
        ({2: Answer()}, 2, "this has no value yet. Max takes the highest"),
        ({12: Answer("9")}, 12, "never searched. α ≥ β: Max is sure of 6 elsewhere"),
        ({11: CUT}, 11, "Above it α is 6 and β is +∞, and a cut needs α ≥ β."),
        ({3: CUT}, 3, "first child always is"),
        ({9: Answer("3", "3")}, 9, "α ends at 6 here, not 3."),
    ],
)
def test_the_first_slip_is_explained(change, node, words):
    slip = marked(RIGHT | {12: CUT} | change).first_slip
    assert slip.node == node
    assert words in slip.sentence


def test_an_average_may_be_a_fraction_or_rounded():
    text = "tree: [[1, 0, 1]]\nlevels: [max, chance]"
    assert not marked({0: Answer("2/3"), 1: Answer("0.67")}, text).first_slip
    assert "0.333 × 1 + " in marked({0: Answer("2/3"), 1: Answer("0.5")}, text).first_slip.sentence


def test_the_key_lists_alpha_and_beta_as_they_change():
    question = Question(traced(TREE))
    assert question.windows(2) == ("α −∞, 5, 6", "β +∞")
    assert question.windows(8) == ("α 6", "β +∞, 3")
    assert question.pruned == 3
