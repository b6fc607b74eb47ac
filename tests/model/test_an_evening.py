"""Whatever people do at a table, in whatever order, its record stays true. It runs on the driver alone."""

from contextlib import suppress
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from model.driver import Driver, Event, OnFailure
from model.errors import InputError
from model.files.document import parse_document
from model.files.field import Field
from model.files.saved_game import read_record, write_record
from model.guests import GuestList, Seating, read_guest_list, write_guest_list
from model.people.results import result_of
from model.player import PERSON, level
from model.record import Apart
from model.seats import Seat, new_id
from model.session import view_for

TABLES = (
    # Each colour is a move or two from home, so places are won while the others play on.
    """{game: checkers, seats: {north: {name: Host}, southwest: easy}, marbles: {
        north: [q1, p1, p2, o1, o2, o3, n1, n2, n4, l7],
        southeast: [e1, e2, e3, f1, f2, f3, g1, g2, h1, e5],
        southwest: [e13, e12, e11, f12, f11, f10, g11, g10, h10, e8]}}""",
    """{game: triad, edition: ffxiv, rules: [chaos], seats: {red: master},
        blue: [1112, 2223, 3334, 4445, 5556], red: [6661, 7772, 8883, 9994, 1235]}""",
    "{game: triad, blue: [1112, 2223, 3334, 4445, 5556], red: [6661, 7772, 8883, 9994, 1235]}",
    "{game: tictactoe}",
)
NAMES = st.sampled_from(["Ann", "Ben", "Cy", "Host"])
ANY = st.integers(0, 11)
COMPUTER = "a computer"


def pick(things, index):
    things = list(things)
    return things[index % len(things)] if things else None


class Evening(RuleBasedStateMachine):
    """Beside the driver it keeps its own notes of who did what, and holds the record to them."""

    @initialize(table=st.sampled_from(TABLES))
    def set_the_table(self, table):
        record = read_record(parse_document(table))
        record.id = new_id()
        self.games = {}  # by id, the record
        self.makers = {}  # by game, who made each move on the way to its head
        self.won = {}  # by game and seat, the place and whose it is
        self.finals = {}
        self.hands_seen = {}  # by game and person
        self.sit_down(record, GuestList())

    def sit_down(self, record, guests):
        self.driver = Driver(record, OnFailure.PAUSE, rng=Random(1))
        self.seating = Seating(self.driver, guests)
        self.driver.listeners.append(lambda event: event is Event.PACED or self.seating.follow())

    @property
    def record(self):
        return self.driver.record

    @property
    def tokens(self):
        return self.seating.guests.seated(self.record)

    def line(self):
        return [node for node in self.record.head.path() if node.mover]

    def act(self, people, action, maker=None):
        """Something that these people do, in which `maker` may make a move."""
        record, before = self.record, self.line()
        makers = self.makers.setdefault(record.id, {})
        with suppress(InputError):
            action()
        after = self.line()
        if self.record is record:
            undone = {makers[self.key(node)] for node in before if node not in after}
            assert undone <= {COMPUTER, *people}, "another person's move was taken back"
        else:
            makers = self.makers[self.record.id] = dict(makers)
        if maker and after:
            makers[self.key(after[-1])] = maker

    @staticmethod
    def key(node):
        return tuple(step.text for step in node.path())

    def at_screen(self):
        return {self.record.seats[seat].person for seat in self.driver.present}

    @staticmethod
    def move_for(session, index):
        game, view = session.game, session.turn.view
        best_first = sorted(game.moves(view), key=lambda move: -game.gain(view, move))
        return game.format_move(view, pick(best_first[:2], index // 9))

    # What people and computers do

    @rule(index=ANY, count=st.integers(1, 4))
    def play(self, index, count):
        driver = self.driver
        for _move in range(count):
            live = driver.live
            if driver.persons_turn:
                text, person = self.move_for(driver.session, index), self.record.seats[driver.mover].person
                self.act(self.at_screen(), lambda text=text: driver.play_person(text), person)
            elif live.mover in self.tokens and live.mover in live.record.people:
                text, person = self.move_for(live, index), self.record.seats[live.mover].person
                self.act({person}, lambda text=text: driver.play_elsewhere(text), person)
            elif driver.computers_turn:
                self.act(self.at_screen(), lambda: driver.set_paused(False))
                if driver.computers_turn:
                    self.act((), lambda: driver.make(self.move_for(driver.session, index)), COMPUTER)

    @rule(name=NAMES, index=ANY)
    def join(self, name, index):
        seat, invitation = pick(self.record.seats, index), self.seating.guests.invitation
        self.act((), lambda: self.seating.join(invitation, seat, name))

    @precondition(lambda self: self.tokens)
    @rule(index=ANY, wanted=st.booleans())
    def leave_or_return(self, index, wanted):
        self.act((), lambda: self.seating.stand_in(pick(self.tokens, index), wanted))

    @precondition(lambda self: self.tokens)
    @rule(index=ANY)
    def be_removed(self, index):
        self.act((), lambda: self.seating.remove(pick(self.tokens.values(), index)))

    @precondition(lambda self: self.tokens)
    @rule(index=ANY, name=NAMES)
    def mend_a_name(self, index, name):
        self.act((), lambda: self.seating.rename(pick(self.tokens.values(), index), name))

    @precondition(lambda self: self.tokens)
    @rule(index=ANY, seat=ANY)
    def mend_a_seat(self, index, seat):
        token = pick(self.tokens.values(), index)
        self.act((), lambda: self.seating.reseat(token, pick(self.record.seats, seat)))

    @precondition(lambda self: self.tokens)
    @rule(index=ANY)
    def take_back(self, index):
        seat = pick(self.tokens, index)
        self.act({self.record.sitting[seat].person}, lambda: self.driver.take_back(seat))

    @rule(index=ANY)
    def offer(self, index):
        if (seat := pick(self.record.seats, index)) not in self.tokens:
            self.act((), lambda: self.seating.offer(seat))

    @rule(
        index=ANY, name=st.sampled_from(["", "Host", "Gran"]), player=st.sampled_from([PERSON, level("hard")])
    )
    def change_a_seat_at_the_screen(self, index, name, player):
        if (seat := pick(self.record.seats, index)) not in self.driver.elsewhere:
            self.act(
                (), lambda: self.driver.change_seat(seat, Seat(player, name if player.is_person else ""))
            )

    @rule()
    def undo(self):
        self.act(self.at_screen(), self.driver.undo)

    @rule(index=ANY)
    def look_back(self, index):
        head = self.record.head
        self.driver.look_at(pick([self.record.root, *self.record.main_line()], index))
        assert self.record.head is head

    @rule(resigns=st.booleans())
    def stop_early(self, resigns):
        live = self.driver.live
        if live.mover and not resigns:
            self.act((), self.driver.end_here)
        elif live.mover in self.driver.present:
            self.act((), lambda: self.driver.resign(live.mover))

    @precondition(lambda self: self.driver.live.mover is None)
    @rule()
    def rematch(self):
        names = {seat: each.name for seat, each in self.record.sitting.items()}
        tokens = self.tokens
        self.driver.rematch()
        assert ({seat: each.name for seat, each in self.record.seats.items()}, self.tokens) == (names, tokens)

    @rule()
    def restart(self):
        before = self.snapshot()
        record = read_record(Field.of(write_record(self.record)))
        self.sit_down(record, read_guest_list(Field.of(write_guest_list(self.seating.guests))))
        assert self.snapshot() == before, "a restart changed something"

    def snapshot(self):
        driver, record, result = self.driver, self.record, result_of(self.record)
        return (
            write_record(record),
            [record.chooser(node) for node in self.line()],
            result and result._replace(date=None),
            (driver.live.turn, driver.viewers, driver.persons_turn, driver.elsewhere),
            (self.tokens, self.seating.free_seats()),
        )

    # What must hold

    @invariant()
    def a_place_stays_with_whoever_won_it(self):
        self.games[self.record.id] = self.record
        for game_id, record in self.games.items():
            live, result = record.live, result_of(record)
            by_rules = live.game.outcome(live.state)
            now = {
                seat: (own.place, own.identity, own.player)
                for seat, own in zip(live.seats, result.seats if result else (), strict=False)
                if by_rules.place_of(seat) and seat not in live.resigned
            }
            assert self.won.get(game_id, {}).items() <= now.items()
            self.won[game_id] = now
            if game_id in self.finals or (result and result.final):
                unnamed = [seat._replace(person="") for seat in result.seats]
                assert self.finals.setdefault(game_id, unnamed) == unnamed, "a finished game was rewritten"

    @invariant()
    def nobody_is_credited_with_moves_that_they_did_not_make(self):
        result, makers = result_of(self.record), self.makers.get(self.record.id, {})
        for seat, own in zip(self.record.seats, result.seats if result else (), strict=False):
            made = {makers[self.key(node)] for node in self.line() if node.mover == seat}
            if made and seat not in self.record.live.resigned:
                assert (own.identity or COMPUTER) in made
                assert len(made) == 1 or Apart.SEATS in own.apart

    @invariant()
    def no_viewer_learns_a_hidden_card_while_the_game_can_go_on(self):
        record, driver = self.record, self.driver
        if record.game.name != "triad" or record.is_played_out:
            return
        shown = view_for(record.game, record.state, driver.viewers)
        hands = {
            seat for side, seat in enumerate(record.seats) if any(c.known for c in shown.held(side).values())
        }
        assert hands <= driver.present or not any(seat.person for seat in record.everyone)
        for name, seat in record.sitting.items():
            seen = self.hands_seen.setdefault((record.id, seat.person), set())
            is_new_to_a_guest = name in self.tokens and name not in seen and record.id in self.hands_seen
            assert not (is_new_to_a_guest and seen), "a guest came by a second hand"
            seen.add(name)
        self.hands_seen[record.id] = True
        for seat in self.seating.free_seats():
            assert record.sitting[seat].person, "a computer's hand is there for the asking"


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=120, stateful_step_count=40)


def test_chance_draws_the_same_after_an_undo():
    driver = Driver(read_record(parse_document(TABLES[1])), OnFailure.PAUSE)
    game, picks = driver.record.game, set()
    for move in game.moves(turn := driver.record.state):
        driver.make(game.format_move(turn, move))
        picks.add(driver.record.state.pick)
        driver.undo()
    assert len(picks) == 1
