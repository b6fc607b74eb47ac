import pytest

from model.checkers import GAME
from model.checkers.board import CORNER_HOLES, HOLE_NAMED, HOLES, NAMES, NEIGHBOURS, holes_in, turned
from model.checkers.movement import route
from model.checkers.state import FINISH_RULES, teams_for
from model.errors import InputError
from model.files.field import Field
from model.files.saved_game import read_record
from model.record import Record
from view.text.status import GameStatus

START = "a1 b1 b2 c1 c2 c3 d1 d2 d3 d4"
GOAL = "n1 n2 n3 n4 o1 o2 o3 p1 p2 q1"
BYSTANDERS = "i1 i2 i3 i4 i5 i6 i7 i8 i9 h1"
NEARLY_THERE = GOAL.replace("n1", "m5")
SHORTEST_CROSSING = (
    "d1-e6 b1-f6 c1-g5 g5-h4 c3-i3 a1-g5 d2-j4 j4-k5 d4-l6 b2-j4 d3-d2 e6-m6 m6-n2 c2-o2 d2-e6 e6-m6 n2-n3 "
    "h4-p2 f6-n4 g5-h4 h4-n2 k5-q1 i3-o3 j4-k5 k5-o1 l6-p1 m6-n1"
)


def position(moves="", marbles=None, **keys):
    if marbles:
        keys["marbles"] = {seat: holes.split() for seat, holes in marbles.items()}
    return read_record(Field.of({"game": "checkers", "moves": moves.split(), **keys})).state


def ends_from(state, hole):
    return {NAMES[end] for start, end in GAME.moves(state) if NAMES[start] == hole}


def perft(state, depth):
    moves = GAME.moves(state)
    return len(moves) if depth == 1 else sum(perft(GAME.apply(state, move), depth - 1) for move in moves)


def test_the_star():
    assert len(HOLES) == 121
    assert sum(map(len, NEIGHBOURS)) == 2 * 312
    assert all(turned(hole, 3) == 120 - hole for hole in HOLES)
    assert list(holes_in(CORNER_HOLES[10][1])) == [19, 20, 21, 22, 32, 33, 34, 44, 45, 55]
    assert list(holes_in(CORNER_HOLES[15][4] - CORNER_HOLES[10][4])) == [56, 66, 77, 89, 102]


@pytest.mark.parametrize(("players", "count"), [(2, 4760), (3, 2744), (4, 2786), (6, 2828)])
def test_move_counts_from_the_opening(players, count):
    assert perft(position(players=players), 3) == count


def test_a_lone_colour_crosses_in_27():
    assert not position(SHORTEST_CROSSING.rpartition(" ")[0], players=1).over
    assert GAME.outcome(position(SHORTEST_CROSSING, players=1)).winners == ("north",)


def test_a_chain_has_a_route_and_may_be_typed_in_full():
    state = position("d1-e6 n1-m5 b1-f6 m5-l5 c1-g5 l5-k4 g5-h4 k4-j4", players=2)
    move = GAME.parse_move(state, "C3-e7-g5-i3")
    assert [NAMES[hole] for hole in route(state, move)] == ["c3", "e7", "g5", "i3"]
    assert GAME.describe_move(state, move) == "c3 to i3 in 3 hops"
    with pytest.raises(InputError, match="not a chain"):
        GAME.parse_move(state, "c3-h9-i3")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("d1", "from-to"),
        ("d1-z9", "not a hole"),
        ("e5-e6", "no marble on e5"),
        ("n1-m5", "another player's"),
        ("a1-e5", "nowhere to go"),
        ("d1-d1", "somewhere other"),
        ("d1-d2", "already a marble"),
        ("d1-i5", "No step or chain"),
    ],
)
def test_an_illegal_move_says_why(text, reason):
    with pytest.raises(InputError, match=reason):
        position(text, players=2)


@pytest.mark.parametrize(
    ("corners", "may_rest", "may_pass"),
    [("open", True, True), ("no-rest", False, True), ("closed", False, False)],
)
def test_foreign_corners(corners, may_rest, may_pass):
    marbles = {"north": "e6 e5 f4 a1 b1 b2 c1 c2 c3 d4", "south": GOAL}
    ends = ends_from(position(marbles=marbles, rules={"corners": corners}), "e6")
    assert ("e4" in ends, "g4" in ends) == (may_rest, may_pass)


def test_the_goal_lock_keeps_a_marble_in():
    marbles = {"north": NEARLY_THERE, "south": BYSTANDERS}
    assert "m6" in ends_from(position(marbles=marbles), "n2")
    locked = position(marbles=marbles, rules={"goal_lock": True})
    assert ends_from(locked, "n2") == {"n1"}
    with pytest.raises(InputError, match="goal lock"):
        GAME.parse_move(locked, "n2-m6")


def test_a_long_hop_needs_as_much_room_behind_as_before():
    rules, north = {"hops": "long"}, START.replace("d1", "i1")
    assert "i7" in ends_from(
        position(marbles={"north": north, "south": GOAL.replace("n1", "i4")}, rules=rules), "i1"
    )
    crowded = GOAL.replace("n1", "i4").replace("n2", "i6")
    assert "i7" not in ends_from(position(marbles={"north": north, "south": crowded}, rules=rules), "i1")


@pytest.mark.parametrize(
    ("outside", "finishes"),
    [("g3", ["full-goal"]), ("k5", ["full-goal"]), ("l3", ["full-goal"]), ("l4", ["near-goal", "full-goal"])],
)
def test_a_blocked_hole_is_forgiven_only_as_far_as_the_rule_says(outside, finishes):
    marbles = {"north": NEARLY_THERE.replace("q1", outside), "south": BYSTANDERS.replace("h1", "q1")}
    assert [
        rule for rule in FINISH_RULES if position("m5-n1", marbles, rules={"finish": rule}).finished
    ] == finishes


@pytest.mark.parametrize(("marbles", "rows"), [(10, {"l": (4, 9), "m": (4, 10)}), (15, {"k": (3, 9)})])
def test_near_the_goal_is_within_two_steps_of_it(marbles, rows):
    near = {
        NAMES[hole]
        for hole in holes_in(position(players=2, rules={"marbles": marbles}).table.finishing_holes[0])
    }
    for row, (first, last) in rows.items():
        assert {name for name in near if name[0] == row} == {
            f"{row}{place}" for place in range(first, last + 1)
        }
    assert min(near)[0] == min(rows)


@pytest.mark.parametrize(
    ("version", "finish"), [(1, "full-goal"), (2, "full-goal"), (3, "near-goal"), (None, "near-goal")]
)
def test_a_file_that_names_no_finish_means_the_default_of_its_day(version, finish):
    assert position(version=version).table.rules.finish == finish
    assert position(version=version, rules={"hops": "long"}).table.rules[2:4] == ("long", finish)
    assert position(version=version, rules={"Finish": "all-marbles"}).table.rules.finish == "all-marbles"


def test_a_sealed_hole_counts_as_filled_and_an_open_one_does_not():
    north = "n1 n2 n3 n4 o2 l4 l5 l6 l7 l8"
    assert position(marbles={"north": north, "south": "p1 p2 o1 o3 i1 i2 i3 i4 i5 i6"}).finished == (0,)
    unsealed = {"north": north.replace("l8", "o3"), "south": "p1 p2 o1 i7 i1 i2 i3 i4 i5 i6"}
    assert position(marbles=unsealed).finished == ()


def test_a_wall_outside_the_goal_seals_it_too():
    marbles = {
        "north": "q1 p1 p2 o1 o2 g1 g2 g3 g4 g5",
        "southeast": "m5 m6 m7 m8 m9 l4 l5 l6 l7 l8",
        "southwest": BYSTANDERS,
    }
    rules, walled = {"finish": "full-goal"}, marbles | {"southwest": BYSTANDERS.replace("h1", "l9")}
    assert position(marbles=marbles, rules=rules).finished == ()
    assert position(marbles=walled, rules=rules).finished == (0,)


def test_another_colours_move_can_finish_a_colour():
    marbles = {"north": NEARLY_THERE.replace("m5", "l9"), "south": BYSTANDERS.replace("h1", "m5")}
    assert GAME.outcome(position("m5-n1", marbles, to_move="south")).winners == ("north",)
    record = Record(GAME, position(marbles=marbles, to_move="south"))
    record.play_text("m5-n1")
    status = GameStatus(record, {"north": "Ann {0}", "south": "Ben"}, None)
    assert "Ann {0} finishes with 1 marble outside, as others held" in status.banner().detail
    assert status.seats()["north"].status == "1st place, 1 hole blocked"


def three_colours(**rules):
    others = {"southeast": BYSTANDERS, "southwest": "g1 g2 g3 g4 g5 g6 g7 g8 g9 g10"}
    return position("m5-n1", {"north": NEARLY_THERE, **others}, rules=rules)


def test_play_goes_on_for_places_and_skips_the_finished():
    state = three_colours()
    assert (GAME.outcome(state).winners, state.over) == (("north",), False)
    for expected in ("southeast", "southwest", "southeast"):
        assert GAME.to_move(state) == expected
        state = GAME.apply(state, GAME.moves(state)[0])


def test_without_playing_on_the_first_arrival_ends_the_game():
    outcome = GAME.outcome(three_colours(play_on=False))
    assert (outcome.over, outcome.winners) == (True, ("north",))
    assert all(map(outcome.place_of, ("southeast", "southwest")))


def test_a_team_is_placed_when_all_its_colours_are_in():
    marbles = {
        "north": NEARLY_THERE,
        "northeast": "g1 g2 g3 g4 g5 g6 g7 g8 g9 g10",
        "south": START.replace("d1", "e5"),
        "southwest": BYSTANDERS,
    }
    teams = [["north", "south"], ["northeast", "southwest"]]
    assert GAME.outcome(position("m5-n1", marbles, teams=teams)).winners == ()
    outcome = GAME.outcome(position("m5-n1 g1-f1 e5-d1", marbles, teams=teams))
    assert outcome.places == (("north", "south"), ("northeast", "southwest"))
    assert outcome.over


def test_team_layouts():
    assert teams_for("pairs", (0, 1, 2, 3, 4, 5)) == ((0, 3), (1, 4), (2, 5))
    assert teams_for("alternate", (0, 1, 2, 3, 4, 5)) == ((0, 2, 4), (1, 3, 5))
    assert teams_for("pairs", (0, 1, 2, 3)) == ()


def test_a_blocked_colour_passes():
    marbles = {
        "north": START,
        "southeast": "e5 e6 e7 e8 e9 f4 f5 f6 f7 f8",
        "southwest": "g9 i1 i2 i3 i4 i5 i6 i7 i8 i9",
    }
    state = position(marbles=marbles, to_move="southwest")
    move = HOLE_NAMED["g9"], HOLE_NAMED["f9"]
    assert GAME.to_move(GAME.apply(state, move)) == "southeast"
    assert "North cannot move and passes" in GAME.describe_move(state, move)


def test_thirty_rounds_without_a_new_best_end_the_game():
    there, back = "d1-e5 n4-m9 ", "e5-d1 m9-n4 "
    moves = (there + (back + there) * 15).split()
    assert not position(" ".join(moves[:-1]), players=2).over
    outcome = GAME.outcome(position(" ".join(moves), players=2))
    assert (outcome.over, outcome.winners) == (True, ())
    assert "30 rounds" in outcome.reason


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"players": 7}, "from 1 to 6"),
        ({"players": 6, "rules": {"marbles": 15}}, "overlap"),
        ({"players": 2, "to_move": "northeast"}, "to_move"),
        ({"players": 2, "teams": [["north", "south"]]}, "one team"),
        ({"players": 4, "teams": [["north", "south"], ["south", "northeast"]]}, "named twice"),
        ({"players": 2, "finished": ["north"]}, "not brought enough marbles"),
        ({"players": 2, "marbles": {"north": START}}, "not both"),
        ({"marbles": {"north": "a1 b1"}}, "has 2 marbles"),
        ({"marbles": {"north": START, "south": GOAL.replace("q1", "a1")}}, "Two marbles stand on a1"),
        ({"rules": {"hop": "long"}}, "Did you mean 'hops'"),
    ],
)
def test_an_impossible_position_is_refused(keys, cause):
    with pytest.raises(InputError, match=cause):
        position(**keys)
