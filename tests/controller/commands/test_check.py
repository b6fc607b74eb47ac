import re
import shlex
from random import Random

import pytest

from ai.lab import homework
from ai.lab.homework import Counterexample, Rule, check_search, right_answer
from ai.lab.tracing import trace_search
from ai.runtime.control import Control
from model.lab.trace import ROOT, Kind

TEXTBOOK = """from math import inf

def search(node, alpha=-inf, beta=inf):
    if not node.children:
        return node.value
    if node.is_max:
        best = -inf
        for child in node.children:
            best = max(best, search(child, alpha, beta))
            alpha = max(alpha, best)
            if alpha >= beta:
                break
        return best
    best = inf
    for child in node.children:
        best = min(best, search(child, alpha, beta))
        beta = min(beta, best)
        if beta <= alpha:
            break
    return best
"""
STRICT = TEXTBOOK.replace(">=", ">").replace("<=", "<")
NO_CUTS = TEXTBOOK.replace("break", "pass")
ROOT_LOOP = """
inner = search
def search(node, alpha=None, beta=None):
    if alpha is not None:
        return inner(node, alpha, beta)
    best = -inf
    for child in node.children:
        best = max(best, inner(child, best, inf))
    print("value", best)
    return best
"""


def fail_hard(source):
    return source.replace("best = -inf", "best = alpha").replace("best = inf", "best = beta")


@pytest.fixture
def file(tmp_path):
    def write(source):
        (tmp_path / "search.py").write_text(source)
        return tmp_path / "search.py"

    return write


@pytest.mark.parametrize(
    ("source", "algorithm", "words"),
    [
        (TEXTBOOK, "alphabeta", "α ≥ β"),
        (TEXTBOOK + ROOT_LOOP, "alphabeta", "α ≥ β"),
        (fail_hard(TEXTBOOK), "alphabeta", "α ≥ β"),
        (STRICT, "alphabeta", "α > β"),
        (fail_hard(STRICT), "alphabeta", "α > β"),
        (NO_CUTS.replace("in node.children", "in node.children[::-1]"), "minimax", "are right"),
    ],
    ids=["textbook", "a loop at the root", "fail-hard", "strict", "strict and fail-hard", "minimax"],
)
def test_every_right_search_passes(file, capfd, source, algorithm, words):
    verdict = check_search(file(source), algorithm, 0, Control())
    assert not verdict.counterexamples
    assert words in verdict.sentence
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("old", "new", "nodes", "words"),
    [
        ("break", "pass", 5, "reads leaf 3 from the left, which is cut"),
        ("best = -inf", "best = 0", 2, "returns 0, and the value is −1"),
        ("best = inf", "best = 10**9", 3, r"returns 1,?000,?000,?000|the value is \+?∞"),
        (
            "return node.value",
            "return node.value // 1 if abs(node.value) < inf else node.value",
            2,
            "the value is",
        ),
        ("min(best, search(child, alpha, beta))", "min(best, search(child, -inf, beta))", 7, "which is cut"),
        ("beta <= alpha", "beta >= alpha", 4, "never reads leaf 2"),
        ("return node.value", "return node.score", 2, "line 5: AttributeError"),
        ("\n    return best", "\n    return best, child", 3, "line 9: TypeError"),
        ("        return best", "        return best, child", 2, "the value alone"),
    ],
)
def test_a_wrong_search_is_shown_its_smallest_tree(file, old, new, nodes, words):
    [example] = check_search(file(TEXTBOOK.replace(old, new)), "alphabeta", 0, Control()).counterexamples
    assert example.experiment.state.root.size == nodes
    assert re.search(words, example.sentence)


def test_a_rule_for_ties_must_be_kept(file):
    verdict = check_search(file(TEXTBOOK.replace(">=", ">")), "alphabeta", 0, Control())
    assert "some ties and not on others" in verdict.sentence
    late, early = verdict.counterexamples
    assert "which is cut" in late.sentence
    assert "never reads" in early.sentence


@pytest.mark.parametrize("rule", [Rule(), Rule(strict=True), Rule(prunes=False)])
def test_the_checks_own_search_is_the_labs(rule):
    for tree in list(homework._trees(Random(1)))[-60:]:
        right = right_answer(tree, rule)
        trace = trace_search(Counterexample(tree, rule, right).experiment, Control()).trace
        leaves = [node for node, kind in enumerate(trace.kind) if kind == Kind.LEAF]
        places = [tuple(trace.move_of(step) for step in trace.path(node)[1:]) for node in leaves]
        assert (trace.value[ROOT], tuple(places)) == (right.value, right.leaves)


def test_the_command_offers_the_step_where_the_two_part(run, file):
    assert run("check", file(TEXTBOOK)).status == 0
    assert run("check", file(TEXTBOOK), "--as", "minimax").status == 1
    result = run("check", file(NO_CUTS))
    [command] = [line for line in result.out.splitlines() if "plyground lab" in line]
    assert "is cut" in run(*(word for word in shlex.split(command)[1:] if word != "step.png")).out
    assert "Define search(node)" in run("check", file("def alphabeta(node): pass")).refusal


def test_a_loop_is_ended_and_its_line_named(run, file):
    result = run("check", file("def search(node):\n    while True: pass\n"), "--patience", "0.2")
    assert result.status == 1
    assert "search.py, line 2: It had not finished after 0.2 s" in result.out
