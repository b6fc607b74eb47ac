"""The log of a game: a tree of moves with who chose each, and every change of seat and every help taken.

Results, ratings and what may be undone or seen are worked out from it, and never from who sits where now.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from itertools import groupby
from random import Random
from typing import Any, Generic, NamedTuple, Self

from model import limits
from model.errors import IllegalMoveError
from model.files.upgrades import under_present_defaults
from model.game import Game, M, Outcome, S
from model.games import implied_event
from model.language import _
from model.seats import Seat, new_id

History = Sequence[tuple[str, Any]]  # the moves that led to a state, each with its seat


class Apart(StrEnum):
    """Why a game, or one seat in it, counts apart from those that give a rating."""

    UNDO = "undo"
    HINT = "hint"
    SEATS = "seats"  # one changed hands
    SET_UP = "set-up"  # it was not begun by New Game or Rematch
    HANDICAP = "handicap"
    UNFINISHED = "unfinished"  # it was ended before any place was won


class Act(StrEnum):
    LEFT = "left"  # the seat changed hands
    SAW = "saw"  # a person who knew its hidden cards left it to a computer
    HINT = "hint"
    UNDO = "undo"


class Entry(NamedTuple):
    """Something other than a move that happened at a seat."""

    act: Act
    seat: str
    step: int  # how many had been played
    who: Seat


@dataclass(eq=False, repr=False)
class Node(Generic[S, M]):
    """A state and the step that led to it. The first child continues the main line."""

    state: S
    parent: "Node[S, M] | None" = None
    move: M | None = None
    text: str = ""
    mover: str | None = None  # None at the start and for a chance event
    by: str = ""  # who chose the move, unless that is whoever has the seat: see `Record.chooser`
    children: "list[Node[S, M]]" = field(default_factory=list)

    def path(self) -> "list[Node[S, M]]":
        """The steps from the start to here, the start left out."""
        steps, node = [], self
        while node.parent:
            steps.append(node)
            node = node.parent
        return steps[::-1]

    def onward(self) -> "Iterator[Node[S, M]]":
        """This node, and the line that continues from it."""
        node = self
        yield node
        while node.children:
            node = node.children[0]
            yield node

    def subtree(self) -> "list[Node[S, M]]":
        """This node, and every line that continues from it."""
        nodes = [self]
        for node in nodes:
            nodes += node.children
        return nodes


class Record(Generic[S, M]):
    """Nothing played is ever dropped: a new move after an undo leaves the old line as a variation."""

    def __init__(self, game: Game[S, M], start: S, seats: Mapping[str, Seat] | None = None) -> None:
        self.game = game
        self.root: Node[S, M] = Node(start)
        self.current = self.root  # where the screen is looking
        self.seats = {seat: (seats or {}).get(seat, Seat()) for seat in game.seats(start)}
        self.waiting: dict[str, Seat] = {}  # who has come to a seat whose place was won, for the next game
        self.id = ""  # the window gives one, so that people's results can point to the game
        self.date: datetime | None = None  # of its last move in the window
        self.log: list[Entry] = []
        self.apart: set[Apart] = set()  # for every seat
        self.is_upgraded = False  # it was stored under an earlier release's default rules
        self.resignations: dict[str, Node[S, M]] = {}  # by seat, in order, where it resigned
        self.ended_at: Node[S, M] | None = None  # where the players stopped, though the rules go on
        self._head: Node[S, M] | None = None
        self._history: tuple[Node[S, M], tuple[tuple[str, Any], ...]] = self.root, ()
        self._size = 0

    @property
    def state(self) -> S:
        return self.current.state

    @property
    def head(self) -> Node[S, M]:
        """Where the game itself stands."""
        return self._head or self.current

    @property
    def is_looking_back(self) -> bool:
        return self.current is not self.head

    @property
    def live(self) -> Self:
        """The record at its head, to be read only."""
        if not self.is_looking_back:
            return self
        live = copy(self)
        live.current = self.head
        return live

    @property
    def sitting(self) -> dict[str, Seat]:
        """Who is at the table now, and so in the next game."""
        return self.seats | self.waiting

    @property
    def everyone(self) -> list[Seat]:
        """All who have had a seat, those who have one now first."""
        return [*self.waiting.values(), *self.seats.values(), *(entry.who for entry in reversed(self.log))]

    def chooser(self, node: Node[S, M]) -> str:
        """Who chose a seat's move, as a `Seat.chooser`."""
        return node.by or self.seats[node.mover or ""].chooser

    @property
    def last_move(self) -> Node[S, M]:
        """Where a seat last moved on the way here, chance aside; the root if none has."""
        node = self.current
        while node.parent and not node.mover:
            node = node.parent
        return node

    @property
    def history(self) -> History:
        node, (known, history) = self.current, self._history
        if node is not known:  # a computer is given it at every move, so the last one is carried on
            history, steps = (history, [node]) if node.parent is known else ((), node.path())
            self._history = node, history + tuple((step.mover, step.move) for step in steps if step.mover)
        return self._history[1]

    @property
    def has_moves(self) -> bool:
        return any(node.mover for node in self.root.onward())

    @property
    def first_person(self) -> str | None:
        """The seat of the person whose turn came first."""
        names = list(self.seats)
        first = names.index(self.game.to_move(self.root.state))
        return next(
            (name for name in names[first:] + names[:first] if self.seats[name].player.is_person), None
        )

    @property
    def resigned(self) -> tuple[str, ...]:
        """The seats that have resigned on the way here, in order."""
        if not self.resignations:
            return ()
        passed = {self.root, *self.current.path()}
        return tuple(seat for seat, node in self.resignations.items() if node in passed)

    @property
    def people(self) -> tuple[str, ...]:
        """The seats for which a person still chooses the moves."""
        resigned = self.resigned
        return tuple(
            name for name, seat in self.seats.items() if seat.player.is_person and name not in resigned
        )

    @property
    def is_over(self) -> bool:
        return self.current is self.ended_at or self.game.is_over(self.state)

    @property
    def is_played_out(self) -> bool:
        """Whether the rules have ended it. Until then it might go on, and so it keeps its secrets."""
        *_earlier, last = self.head.onward()
        return self.game.is_over(last.state)

    @property
    def is_final(self) -> bool:
        """Whether it is over with a place won or given up. Nothing changes it then."""
        return self.is_over and bool(self.resigned or self.game.outcome(self.state).places)

    @property
    def outcome(self) -> Outcome:
        """The rules' outcome, but with those who resigned last, and all ranked if play was ended here."""
        by_rules, resigned = self.game.outcome(self.state), self.resigned
        if not resigned and self.current is not self.ended_at:
            return by_rules
        if not self.is_over:
            return Outcome(_without(by_rules.places, resigned))
        places = self.standings()
        ranked_here = len(places) - len(_without(by_rules.places, resigned)) - len(self._sides(resigned))
        reason = _("Play ended here, so the progress made decides.") if ranked_here > 1 else ""
        return Outcome(places, True, by_rules.reason or reason)

    def standings(self) -> tuple[tuple[str, ...], ...]:
        """Every seat's place if play ended now: those won, then the rest by progress, then who resigned."""
        resigned = self.resigned
        won = _without(self.game.outcome(self.state).places, resigned)
        settled = {seat for group in (*won, resigned) for seat in group}

        def progress(side: tuple[str, ...]) -> float:
            return sum((self.game.progress(self.state, seat) or (0.0,))[0] for seat in side) / len(side)

        rest = sorted(self._sides(s for s in self.seats if s not in settled), key=progress, reverse=True)
        ranked = (sum(tied, ()) for _progress, tied in groupby(rest, progress))
        return (*won, *ranked, *reversed(self._sides(resigned)))

    def still_playing(self) -> tuple[str, ...]:
        outcome, resigned = self.outcome, self.resigned
        return tuple(seat for seat in self.seats if not outcome.place_of(seat) and seat not in resigned)

    @property
    def is_conceded(self) -> bool:
        """Whether no two sides are left to play for a place."""
        return len(self._sides(self.still_playing())) < 2

    def resign(self, seat: str) -> None:
        """Its team resigns with it. Play ends once no opponents are left, or the last person has gone."""
        self._drop_later_endings()
        was_person = seat in self.people
        self.resignations |= dict.fromkeys(self.game.allies(self.state, seat), self.current)
        if self.is_conceded or (was_person and not set(self.still_playing()) & set(self.people)):
            self.end_here()

    def end_here(self) -> None:
        self._drop_later_endings()
        self.ended_at = self.current

    @property
    def can_resume(self) -> bool:
        """Whether play was ended, or a seat resigned, at this very place."""
        return self.current in (self.ended_at, *self.resignations.values())

    def resume(self) -> None:
        self.ended_at = None
        self.resignations = {s: node for s, node in self.resignations.items() if node is not self.current}
        for name, seat in list(self.waiting.items()):
            self.change_seat(name, seat)

    def change_seat(self, name: str, seat: Seat, saw_cards: bool = False) -> None:
        """A seat whose place is settled stays with whoever had it then, and the newcomer waits."""
        old = self.seats[name]
        self.waiting.pop(name, None)
        if name not in self.live.still_playing():
            self.waiting |= {name: seat} if seat != old else {}
            return
        if seat.chooser != old.chooser:
            self.note(
                Act.SAW if saw_cards and old.player.is_person and not seat.player.is_person else Act.LEFT,
                [name],
            )
            for node in self.root.subtree():
                if node.mover == name:
                    node.by = self.chooser(node)
        self.seats[name] = seat

    def rename(self, person: str, name: str) -> None:
        def renamed(seat: Seat) -> Seat:
            return replace(seat, name=name) if seat.person == person else seat

        for seats in (self.seats, self.waiting):
            seats |= {key: renamed(seat) for key, seat in seats.items()}
        self.log = [entry._replace(who=renamed(entry.who)) for entry in self.log]

    def note(self, act: Act, seats: Iterable[str]) -> None:
        """Log it, once a step, for those of the seats that are still playing for a place."""
        step, playing = len(self.head.path()), self.live.still_playing()
        entries = (Entry(act, seat, step, self.seats[seat]) for seat in sorted(seats) if seat in playing)
        self.log += [entry for entry in entries if entry not in self.log[-len(self.seats) :]]

    @property
    def next_start(self) -> S:
        """Its start, under the rules of the next game at this table."""
        return under_present_defaults(self.game, self.root.state) if self.is_upgraded else self.root.state

    def rematch(self, rng: Random) -> "Record[S, M]":
        """The next game at this table."""
        record = Record(self.game, self.game.rematch(self.next_start, rng), self.sitting)
        record.id = new_id()
        return record

    def copy_to_here(self) -> "Record[S, M]":
        """Another game, with the moves up to here and no ending. It counts apart."""
        record = Record(self.game, self.root.state, self.seats)
        record.id, record.apart, record.log = new_id(), {Apart.SET_UP}, list(self.log)
        for node in self.current.path():
            assert node.move is not None
            record.play(node.move).by = self.chooser(node) if node.mover else ""
        record.waiting = dict(self.waiting)
        return record

    def main_line(self) -> list[Node[S, M]]:
        return list(self.root.onward())[1:]

    def play(self, move: M) -> Node[S, M]:
        """Make a legal move or chance event, which becomes the main line."""
        self._drop_later_endings()
        self.current, self._head = self.extend(self.current, move), None
        _promote(self.current)
        return self.current

    def play_text(self, text: str) -> Node[S, M]:
        """Check and make a typed move, and first any chance event that it implies."""
        while self.game.is_chance(self.state):
            self.play(implied_event(self.game, self.state, text))
        return self.play(self.game.parse_move(self.state, text))

    def play_step(self, text: str) -> Node[S, M]:
        """Like `play_text`, but while chance is to act the text may also name its event."""
        if self.game.is_chance(self.state):
            with suppress(IllegalMoveError):
                return self.play(self.game.parse_move(self.state, text))
        return self.play_text(text)

    def settle_chance(self, rng: Random) -> None:
        """Let chance act. What it did at this step in any line, it does again: undo buys no better draw."""
        while self.game.is_chance(self.state):
            node = self.current
            self.current = node.children[0] if node.children else self.extend(node, self._draw(rng))

    def extend(self, node: Node[S, M], move: M) -> Node[S, M]:
        """The child of `node` by a legal move, added last if it is new. The current place stays."""
        if known := next((child for child in node.children if child.move == move), None):
            return known
        if self._size >= limits.MOVES:
            raise IllegalMoveError(too_many_moves())
        game, state = self.game, node.state
        mover = None if game.is_chance(state) else game.to_move(state)
        node.children.append(Node(game.apply(state, move), node, move, game.format_move(state, move), mover))
        self._size += 1
        return node.children[-1]

    def go_to(self, node: Node[S, M]) -> None:
        """Take the game to any node, and make the line through it the main line."""
        for step in node.path():
            _promote(step)
        self.current, self._head = node, None

    def look_at(self, node: Node[S, M]) -> None:
        """Like `go_to`, but the game stays where it is."""
        head = self.head
        self.go_to(node)
        self._head = head if head is not node else None

    def _draw(self, rng: Random) -> M:
        step = len(self.current.path())
        level = [self.root] if self._size > step else []  # or else there is no other line
        for _step in range(step + 1):
            level = [child for node in level for child in node.children]
        for text in (node.text for node in level if not node.mover):
            with suppress(IllegalMoveError):
                return self.game.parse_move(self.state, text)
        return self.game.draw(self.state, rng)

    def _drop_later_endings(self) -> None:
        self.ended_at = None
        self.resignations = {seat: self.resignations[seat] for seat in self.resigned}

    def _sides(self, seats: Iterable[str]) -> list[tuple[str, ...]]:
        return list(dict.fromkeys(self.game.allies(self.state, seat) for seat in seats))


def too_many_moves() -> str:
    return _("A game holds at most {limit:,} moves.").format(limit=limits.MOVES)


def _without(groups: Iterable[tuple[str, ...]], seats: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
    return tuple(kept for group in groups if (kept := tuple(seat for seat in group if seat not in seats)))


def _promote(node: Node[S, M]) -> None:
    if node.parent and node.parent.children[0] is not node:
        node.parent.children.remove(node)
        node.parent.children.insert(0, node)


AnyRecord = Record[Any, Any]
AnyNode = Node[Any, Any]
