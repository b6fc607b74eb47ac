"""What went wrong on real evenings, each on the driver alone."""

import pytest

from model.driver import Driver, OnFailure
from model.errors import InputError
from model.guests import GuestList, Seating
from model.people.results import result_of
from model.player import GREEDY, level
from model.record import Apart, Record
from model.seats import Seat, identified
from model.session import view_for
from tests.driving import record_of
from tests.phoning import CLOSED_TRIAD

# North finishes with m7-n3.
NEARLY_HOME = """{game: checkers, seats: {southeast: easy, southwest: easy}, marbles: {
    north: [q1, p1, p2, o1, o2, o3, n1, n2, n4, m7],
    southeast: [j10, k10, k11, l10, l11, l12, m10, m11, m12, m13],
    southwest: [j1, k1, k2, l1, l2, l3, m1, m2, m3, m4]}}"""


class Table:
    def __init__(self, text, **guests):
        self.driver = Driver(record_of(text), OnFailure.PAUSE)
        self.seating = Seating(self.driver, GuestList())
        self.driver.listeners.append(lambda _event: self.seating.follow())
        self.tokens = {name: self.join(name, seat) for name, seat in guests.items()}

    def join(self, name, seat):
        return self.seating.join(self.seating.guests.invitation, seat, name)

    def play(self, moves):
        for move in moves.split():
            self.driver.play_elsewhere(move)

    @property
    def result(self):
        return [
            (seat.person or seat.player, seat.place, *seat.apart)
            for seat in result_of(self.driver.record).seats
        ]

    @property
    def names(self):
        return [seat.name for seat in self.driver.record.seats.values()]


@pytest.mark.parametrize("goes", ["leaves", "is removed"])
def test_a_win_stays_with_a_guest_who_goes(goes):
    table = Table(NEARLY_HOME, Ann="north")
    table.play("m7-n3")
    won = table.result
    table.seating.stand_in("north") if goes == "leaves" else table.seating.remove(table.tokens["Ann"])
    assert (table.result, won[0][:2]) == (won, ("Ann", 1))


def test_a_latecomer_at_a_finished_seat_waits_for_the_next_game():
    table = Table(NEARLY_HOME.replace("{southeast", "{north: hard, southeast"))
    table.play("m7-n3")
    table.join("Cy", "north")
    assert (table.result[0][:2], table.names[0]) == (("hard", 1), "")
    table.driver.rematch()
    assert table.names[0] == "Cy"


def test_nobody_takes_back_the_moves_of_a_guest_who_has_left():
    table = Table("game: tictactoe", Ann="x", Ben="o")
    table.play("1 2 3")
    table.seating.stand_in("x")
    assert not table.driver.take_back("o")
    table.play("4 5")
    assert (table.driver.take_back("o"), table.driver.take_back("o")) == (True, False)


def test_looking_back_leaves_the_game_where_it_is():
    table = Table("game: tictactoe", Ann="o")
    driver, record = table.driver, table.driver.record
    table.play("1 2 3")
    driver.look_at(record.root)
    assert (driver.persons_turn, driver.live.mover) == (False, "o")
    table.play("5")
    assert [node.text for node in record.current.path()] == ["1", "2", "3", "5"]


def test_a_mended_name_holds_in_the_rematch_which_waits_for_every_guest():
    table = Table("game: tictactoe", Ann="x", Bne="o")
    first = table.driver.record
    table.play("1 4 2 5 3")
    table.seating.rename(table.tokens["Bne"], "Ben")
    table.seating.ask_rematch(table.tokens["Ann"])
    assert (table.driver.record, table.result) == (first, [("Ann", 1), ("Ben", 2)])
    table.seating.ask_rematch(table.tokens["Bne"])
    assert (table.driver.record.has_moves, table.driver.record.seats) == (False, first.seats)


def test_a_mended_seat_goes_back_to_its_computer():
    table = Table("{game: checkers, players: 3, seats: {north: hard, southeast: easy}}", Ann="north")
    table.seating.reseat(table.tokens["Ann"], "southeast")
    assert [seat.name or seat.player.name for seat in table.driver.record.seats.values()] == [
        "hard",
        "Ann",
        "human",
    ]


def test_a_computers_hand_is_not_there_for_the_asking_and_a_look_at_it_costs_the_rating():
    table = Table(CLOSED_TRIAD + "seats: {red: master}", Ann="blue")
    with pytest.raises(InputError, match="taken"):
        table.join("Ann again", "red")
    table.seating.offer("red")
    table.join("Ann again", "red")
    table.seating.stand_in("red")
    assert table.driver.record.seats["red"].player == level("master")
    table.driver.resign("blue")
    assert table.result == [("Ann", 2), ("master", 1, Apart.SEATS)]


def test_ending_early_shows_no_hidden_card():
    driver = Table(CLOSED_TRIAD + "seats: {red: master}\nmoves: [A1]").driver
    driver.end_here()
    assert len(view_for(driver.record.game, driver.record.state, driver.viewers).unknown_slots) == 5


def test_a_level_for_which_another_search_stood_in_is_no_rated_opponent():
    table = Table("{game: tictactoe, seats: {o: master}}", Ann="x")
    for move, by in zip("14253", (None, GREEDY, None, None, None), strict=True):
        table.driver.make(move, by)
    assert table.result == [("Ann", 1), ("master", 2, Apart.SEATS)]


def test_the_hosts_seat_and_name_are_theirs_until_they_offer_them():
    table = Table("{game: tictactoe, seats: {x: {name: Gran}}}")
    gran = table.driver.record.seats["x"]
    for name, seat, words in (("Ann", "x", "taken"), ("gran", "o", "already at the table")):
        with pytest.raises(InputError, match=words):
            table.join(name, seat)
    table.seating.offer("x")
    table.join("Gran", "x")
    assert table.driver.record.seats["x"] == gran


def test_guests_follow_their_names_to_other_corners_and_keep_them_when_their_links_go():
    table = Table("game: checkers", Ann="northeast", Ben="north")
    driver, smaller = table.driver, record_of("{game: checkers, players: 2}")
    seats = identified({"north": Seat(name="Gran"), "south": Seat(name="Ann")}, driver.record.everyone)
    driver.sit(Record(smaller.game, smaller.state, seats))
    assert table.seating.guests.seated(driver.record) == {"south": table.tokens["Ann"]}
    table.seating.revoke_links()
    assert (table.seating.free_seats(), table.names) == (["south"], ["Gran", "Ann"])
