from functools import cache
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.blocks import GAME
from model.blocks.state import (
    LONGEST_SIDE,
    Cut,
    State,
    after_cut,
    explanation,
    grundy,
    lengths,
    nim_sum,
    winning_cuts,
)
from model.errors import IllegalMoveError, InputError
from model.files.document import parse_document
from model.files.saved_game import read_record


def read(text):
    return read_record(parse_document("game: blocks\n" + text)).state


@cache
def winners_by_minimax(size):
    return [cut for cut in GAME.moves(State(size)) if not winners_by_minimax(after_cut(size, cut))]


def test_grundy_values_agree_with_exhaustive_minimax_up_to_20():
    for size in product(range(1, 21), repeat=3):
        assert winning_cuts(size) == winners_by_minimax(size), size
        assert bool(nim_sum(size)) == bool(winners_by_minimax(size)), size


def test_the_first_grundy_values():
    assert [grundy(side) for side in range(1, 12)] == [0, 1, 0, 2, 1, 3, 0, 4, 2, 5, 1]


@given(st.tuples(*[st.integers(1, LONGEST_SIDE)] * 3))
def test_huge_blocks_have_a_legal_winning_cut_exactly_when_they_are_won(size):
    cuts = winning_cuts(size)
    assert bool(cuts) == bool(nim_sum(size))
    assert all(cut.length in lengths(size[cut.axis]) and not nim_sum(after_cut(size, cut)) for cut in cuts)


def test_the_explanation_gives_the_sum_and_the_cuts():
    assert "4 xor 4 xor 4 = 4" in explanation((8, 8, 8))
    assert explanation((8, 8, 8)).startswith("Winning cuts: x7, y7, z7.")
    assert "loses" in explanation((6, 5, 4))


def test_cuts_come_in_natural_order():
    assert list(map(str, GAME.moves(State((5, 2, 1))))) == ["x3", "x4", "y1"]


def test_whoever_faces_the_last_cube_loses():
    end = GAME.apply(State((2, 1, 1)), Cut(0, 1))
    assert GAME.outcome(end).winners == ("blue",)
    assert (GAME.evaluation.score(end, "blue"), GAME.evaluation.score(end, "red")) == (1, -1)


@pytest.mark.parametrize("text", ["size: [6, 5, 4]", "SIZE: 6x5x4", "size: 6 × 5 × 4", "size: ['6', 5.0, 4]"])
def test_sizes_as_people_type_them(text):
    assert read(text) == State((6, 5, 4))


@pytest.mark.parametrize("side", ["0", "-3", "2.5", "1000000001", "big", "true"])
def test_a_bad_side_is_refused_with_its_place(side):
    with pytest.raises(InputError, match=r"line 2, size\[2\]: Give a whole number from 1 to 1000000000"):
        read(f"size: [4, {side}, 4]")


@pytest.mark.parametrize("text", ["size: [4, 4]", "size: [1, 2, 3, 4]", "size: 7", "size: 1,500x2", ""])
def test_a_block_needs_three_sides(text):
    with pytest.raises(InputError, match="three sides"):
        read(text)


def test_too_many_cuts_are_not_listed_but_can_be_played():
    state = State((LONGEST_SIDE, 2, 1))
    with pytest.raises(InputError, match="500,000,001 cuts, and at most 10,000"):
        GAME.moves(state)
    assert GAME.apply(state, GAME.parse_move(state, "X 500,000,000")).size == (500_000_000, 2, 1)
    assert "x500000000…x999999999, y1" in GAME.diagram(state)


@pytest.mark.parametrize(
    ("text", "reason"),
    [("x2", "x3…x5"), ("x6", "x3…x5"), ("z1", "is 1 already"), ("w3", "not a cut"), ("x3.5", "not a cut")],
)
def test_an_illegal_cut_says_why(text, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        GAME.parse_move(State((6, 5, 1)), text)
