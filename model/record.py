"""A game as played: its start, its seats, and a tree of moves with a place in it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic

from model import limits
from model.errors import IllegalMoveError
from model.game import Game, M, S
from model.language import _
from model.position import implied_event
from model.seats import Seat

History = Sequence[tuple[str, Any]]  # the moves that led to a state, each with its seat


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

    def main_line(self) -> list[Node[S, M]]:
        return list(self.root.onward())[1:]

    def play(self, move: M) -> Node[S, M]:
        """Make a legal move or chance event, which becomes the main line."""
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


def too_many_moves() -> str:
    return _("A game holds at most {limit:,} moves.").format(limit=limits.MOVES)


def _promote(node: Node[S, M]) -> None:
    if node.parent and node.parent.children[0] is not node:
        node.parent.children.remove(node)
        node.parent.children.insert(0, node)


AnyRecord = Record[Any, Any]
AnyNode = Node[Any, Any]
