from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from ai.lab.tracing import trace_search
from ai.runtime.control import Control
from model.lab.trace import ROOT
from view.text.lessons import LESSONS


def outline_of(lesson):
    return trace_search(LESSONS[lesson].experiment(), Control())


def test_a_parent_stands_over_the_middle_of_its_children():
    outline = outline_of(0)
    assert [outline.place(node) for node in (ROOT, 1, 2, 5, 12)] == [
        (4.5, 0),
        (1.5, 1),
        (0.5, 2),
        (4.5, 1),
        (8.5, 2),
    ]


def test_a_fold_takes_one_column_and_a_snapshot_ignores_it():
    outline = outline_of(0)
    before = outline.snapshot()
    outline.toggle(1)
    assert (outline.columns[ROOT], outline.place(5), before.columns[ROOT]) == (7, (2.5, 1), 9)
    outline.reveal(2)
    assert not outline.folded


def test_folding_around_the_best_line_leaves_it_open():
    outline = outline_of(0)
    outline.fold_around(outline.trace.best_line())
    assert outline.folded == {5, 9}


@given(st.lists(st.integers(0, 21)))
def test_unfolding_restores_the_layout(folds):
    outline, fresh = outline_of(2), outline_of(2)
    for node in folds:
        outline.toggle(node)
    outline.unfold_all()
    assert (outline.columns, outline.centre, outline.height) == (fresh.columns, fresh.centre, fresh.height)


def test_a_root_move_that_was_cut_early_keeps_room_to_show():
    outline = outline_of(4)
    moves = list(outline.trace.children(ROOT))
    places = [outline.place(move)[0] for move in moves]
    assert min(outline.columns[move] for move in moves) < 20
    assert min(right - left for left, right in pairwise(places)) > 20
    assert outline.place(ROOT)[0] == (places[0] + places[-1]) / 2
