"""A game as played: its start, its seats, and a tree of moves with a place in it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from itertools import groupby
from random import Random
from typing import Any, Generic

from model import limits
from model.errors import IllegalMoveError
from model.game import Game, M, Outcome, S
from model.language import _
from model.position import implied_event
from model.seats import Seat

History = Sequence[tuple[str, Any]]  # the moves that led to a state, each with its seat


class Apart(StrEnum):
    """Why a game counts apart from those that give a rating."""

    UNDO = "undo"
    HINT = "hint"
    SEATS = "seats"  # one changed hands
    SET_UP = "set-up"  # it was not begun by New Game or Rematch
    HANDICAP = "handicap"
    UNFINISHED = "unfinished"  # it was ended before any place was won


@dataclass(eq=False, repr=False)
class Node(Generic[S, M]):
    """A state and the step that led to it. The first child continues the main line."""

    state: S
    parent: "Node[S, M] | None" = None
    move: M | None = None
    text: str = ""
    mover: str | None = None  # None at the start and for a chance event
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


class Record(Generic[S, M]):
    """Nothing played is ever dropped: a new move after an undo leaves the old line as a variation."""

    def __init__(self, game: Game[S, M], start: S, seats: Mapping[str, Seat] | None = None) -> None:
        self.game = game
        self.root: Node[S, M] = Node(start)
        self.current = self.root
        self.seats = {seat: (seats or {}).get(seat, Seat()) for seat in game.seats(start)}
        self.id = ""  # the window gives one, so that people's results can point to the game
        self.date: datetime | None = None  # of its last move in the window
        self.apart: set[Apart] = set()
        self.resignations: dict[str, Node[S, M]] = {}  # by seat, in order, where it resigned
        self.ended_at: Node[S, M] | None = None  # where the players stopped, though the rules go on
        self._size = 0

    @property
    def state(self) -> S:
        return self.current.state

    @property
    def last_move(self) -> Node[S, M]:
        """Where a seat last moved on the way here, chance aside; the root if none has."""
        node = self.current
        while node.parent and not node.mover:
            node = node.parent
        return node

    @property
    def history(self) -> History:
        return tuple((node.mover, node.move) for node in self.current.path() if node.mover)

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

    def resign(self, seat: str) -> None:
        """Its team resigns with it. Play ends unless a person and an opponent are left."""
        self._drop_later_endings()
        self.resignations |= dict.fromkeys(self.game.allies(self.state, seat), self.current)
        rest = self.still_playing()
        if len(self._sides(rest)) < 2 or not set(rest) & set(self.people):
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

    def main_line(self) -> list[Node[S, M]]:
        return list(self.root.onward())[1:]

    def play(self, move: M) -> Node[S, M]:
        """Make a legal move or chance event, which becomes the main line."""
        self._drop_later_endings()
        self.current = self.extend(self.current, move)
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
        """Let chance act. What it did here before, it does again: undo is no way to a better deal."""
        while self.game.is_chance(self.state):
            if self.current.children:
                self.current = self.current.children[0]
            else:
                self.play(self.game.draw(self.state, rng))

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
        """Move to any node, and make the line through it the main line."""
        for step in node.path():
            _promote(step)
        self.current = node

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
