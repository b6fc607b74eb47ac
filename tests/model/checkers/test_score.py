import pytest
from hypothesis import given

from model.checkers import GAME
from model.checkers.board import HOLE_NAMED
from model.checkers.score import SHAPED, TERMS, Score
from model.errors import InputError
from model.files.document import parse_document
from model.files.saved_game import parse_record
from tests.ai.checkers.tables import scattered

EVERY_TERM = Score("all", dict.fromkeys(TERMS, 0.3), {60: -2.5})


def score_of(text):
    return GAME.read_score("mine", parse_document(text))


@given(scattered())
def test_the_parts_add_up_to_the_score(state):
    for seat in state.table.seats:
        assert sum(EVERY_TERM.parts(state, seat).values()) == pytest.approx(EVERY_TERM.score(state, seat))


@given(scattered())
def test_the_first_three_terms_make_shaped(state):
    typed = score_of("terms: {distance: 1, stragglers: 0.03, outside-goal: 1}")
    assert typed.score(state, state.table.seats[0]) == SHAPED.score(state, state.table.seats[0])


def test_a_ladder_is_the_most_cost_that_one_move_could_save():
    state = parse_record(
        "game: checkers\nplayers: 3\nmoves: [d1-e6]"
    ).state  # b1 can now reach f6 in two hops
    score = score_of("terms: {steps: 1, own-ladder: 0.5, rivals-ladders: 0.25}")
    parts = score.parts(state, "north")
    assert (parts["Own ladder"], parts["Rivals' ladders"]) == (0.5 * 4, -0.25 * (2 + 2))


def test_a_painted_hole_is_turned_for_each_colour():
    score = score_of("holes: {a1: 2}")
    assert [
        score.costs(corner, 10)[HOLE_NAMED[tip]] for corner, tip in ((0, "a1"), (3, "q1"), (3, "a1"))
    ] == [2, 2, 0]


def test_no_weight_outweighs_a_win():
    north = ["q1", "p1", "p2", "o1", "o2", "o3", "n1", "n2", "n3", "m8"]
    state = parse_record(
        f"game: checkers\nmarbles: {{north: {north}, south: [i1, i2, i3, i4, i5, i6, i7, i8, i9, h1]}}"
    ).state
    backwards = score_of("terms: {distance: -100, stragglers: -100}")
    best = max(GAME.moves(state), key=lambda move: backwards.score(GAME.apply(state, move), "north"))
    assert GAME.apply(state, best).finished == (0,)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("terms: {distanse: 1}", "distance"),
        ("terms: {distance: far}", "Give a number"),
        ("terms: {distance: 1}\nholes: {z9: 1}", "z9"),
        ("terms:", "Give the terms"),
    ],
)
def test_a_faulty_score_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        score_of(text)
