"""Moving hop by hop, seating people, and head starts."""

from random import Random

import pytest

from model.checkers import GAME
from model.checkers.board import HOLE_NAMED, NAMES, mask_of
from model.checkers.seating import new_game, reseated
from model.checkers.state import LONGEST_HEAD_START, Rules, Table
from model.checkers.turns import set_up, steps_left
from model.errors import IllegalMoveError
from model.files.field import Field
from model.player import level
from model.record import Record
from model.seats import Seat
from view.checkers.routes import Chain, longest_hop, movable

NORTH, SOUTH = "a1 b1 b2 c1 c2 c3 d1 d4 g5 i6", "q1 p1 p2 o1 o2 n1 n2 n4 m7 k6"
LADDER = set_up(
    Table((0, 3)), tuple(mask_of(HOLE_NAMED[name] for name in names.split()) for names in (NORTH, SOUTH)), 1
)
EASY = Seat(level("easy"))


def clicked(first, *others):
    found = Chain(LADDER, (HOLE_NAMED[first],))
    for name in others:
        found = found.choose(HOLE_NAMED[name])
    return (
        [NAMES[hole] for hole in found.holes] if isinstance(found, Chain) else GAME.format_move(LADDER, found)
    )


@pytest.mark.parametrize(
    ("clicks", "expected"),
    [
        ("p1 n3", ["p1", "n3"]),
        ("p1 n3 n3", "p1-n3"),
        ("p1 h7", "p1-h7"),
        ("p1 n3 h7", "p1-h7"),
        ("p1 n3 p1", ["p1"]),
        ("k6 j5", "k6-j5"),
    ],
)
def test_clicks_make_a_chain_or_a_move(clicks, expected):
    assert clicked(*clicks.split()) == expected


def test_a_step_cannot_follow_a_hop():
    with pytest.raises(IllegalMoveError, match="No hops lead on from"):
        clicked("n1", "n3", "m5")


@pytest.mark.parametrize("rules", [Rules(), Rules(corners="no-rest", hops="long", goal_lock=True)])
def test_hop_by_hop_makes_every_legal_move_and_no_other(rules):
    state, rng = set_up(Table((0, 1, 2, 3, 4, 5), rules)), Random(2)
    for _move in range(70):
        made = set()
        for start in movable(state):
            for way in Chain(state, (start,)).routes.values():
                found = Chain(state, (start,))
                for hole in (*way[1:], way[-1]):
                    if isinstance(found, Chain) and (hole != found.holes[-1] or "stay" in found.prompt()):
                        found = found.choose(hole)
                made |= set() if isinstance(found, Chain) or found == (start, start) else {found}
        assert made == set(GAME.moves(state))
        state = GAME.apply(state, max(made, key=lambda move: GAME.gain(state, move) + rng.uniform(0, 2)))


def test_the_longest_hop_is_named():
    record = Record(GAME, LADDER)
    assert longest_hop(record, {}) == ""
    record.play_text("p1-h7")
    assert longest_hop(record, {"south": "Blue"}) == "Longest hop: Blue, 4 in a row."


@pytest.mark.parametrize("count", range(3, 7))
def test_no_count_of_colours_ejects_a_person(count):
    seats = {0: EASY, 1: Seat(name="A"), 2: Seat(name="B"), 3: Seat(name="C"), 4: EASY, 5: EASY}
    after = reseated(seats, count, EASY)
    assert len(after) == count
    assert sorted(seat.name for _origin, seat in after.values() if seat.player.is_person) == ["A", "B", "C"]
    assert sorted(seat.name for _origin, seat in reseated(seats, 2, EASY).values()) == ["A", "B"]


@pytest.mark.parametrize(("corners", "marbles"), [((0, 3), 15), ((0, 1, 2, 3, 4, 5), 10)])
def test_a_head_start_is_worth_a_step_or_two_a_move_and_is_read_back(corners, marbles):
    for moves in (2, LONGEST_HEAD_START):
        state = new_game(dict.fromkeys(corners, 0) | {3: moves}, Rules(marbles), "none", 0)
        assert moves <= steps_left(state, 0) - steps_left(state, corners.index(3)) <= 2 * moves
        assert GAME.read_position(Field.of(GAME.write_position(state)).mapping(GAME.position_keys)) == state
