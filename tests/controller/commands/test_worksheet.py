import json

import pytest


def searched(tree, alpha=-99, beta=999, maximising=True):
    """The value and the leaves visited, by an alpha-beta that shares nothing with the program's."""
    if not isinstance(tree, list):
        return tree, 1
    values, visited = [], 0
    for child in tree:
        value, leaves = searched(child, alpha, beta, not maximising)
        values, visited = [*values, value], visited + leaves
        alpha, beta = (max(alpha, value), beta) if maximising else (alpha, min(beta, value))
        if alpha >= beta:
            break
    return (max if maximising else min)(values), visited


@pytest.mark.parametrize(("pruned", "allowed"), [("0", {0}), ("4-6", {4, 5, 6}), ("16-27", {16})])
def test_a_worksheet_has_different_trees_with_the_pruning_asked_for(run, tmp_path, pruned, allowed):
    command = "worksheet", tmp_path / "exam.pdf", "--count", "3", "--seed", "7", "--pruned", pruned, "--json"
    questions = json.loads(run(*command).out)["questions"]
    assert len({str(question["tree"]) for question in questions}) == 3
    for question in questions:
        assert searched(question["tree"]) == (question["value"], 27 - question["pruned"])
        assert question["pruned"] in allowed
    for name in ("exam.pdf", "exam-key.pdf"):
        assert (tmp_path / name).read_bytes().count(b"/Type /Page\n") == 3
    assert json.loads(run(*command).out)["questions"] == questions


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--pruned", "17-20"], "at most 16 of this tree's 27"),
        (["--pruned", "9-4"], "--pruned"),
        (["--pruned", "many"], "such as 4-9"),
        (["--depth", "6"], "729 leaves"),
        (["--count", "0"], "--count"),
    ],
)
def test_an_impossible_worksheet_is_refused(run, tmp_path, arguments, message):
    assert message in run("worksheet", tmp_path / "exam.pdf", *arguments).refusal
    assert not list(tmp_path.glob("*.pdf"))


@pytest.mark.parametrize("files", [["exam-key.pdf"], ["exam.pdf", "exam-key.pdf"]])
def test_a_key_of_the_teachers_own_is_not_written_over(run, tmp_path, files):
    for name in files:
        (tmp_path / name).write_text("mine")
    assert "exam-key.pdf: This is here already" in run("worksheet", "exam.pdf").refusal
    assert [path.read_text() for path in tmp_path.glob("*.pdf")] == ["mine"] * len(files)
