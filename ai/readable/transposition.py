"""The transposition table: what is known of positions that the search has met before."""

from collections.abc import Hashable

from ai.readable.nodes import Found, Node
from model.game import AnyGame
from model.searched import Bound

_MOST_ENTRIES = 300_000


class TranspositionTable:
    """An entry serves only at the depth it was made for, so the table never changes a value.

    Values are kept as the mover sees them (`sign` is -1 where an opponent moves): in a game such as
    block cutting, both seats can meet the same position.
    """

    def __init__(self, game: AnyGame, symmetry: bool) -> None:
        self._game = game
        self._name = game.canonical if symmetry else game.identity
        self._entries: dict[Hashable, tuple[Hashable, int, Found, Bound]] = {}

    def store(self, node: Node, depth: float, sign: int, found: Found, bound: Bound) -> None:
        if len(self._entries) < _MOST_ENTRIES:
            self._entries[self._key(node, depth)] = (node.state, sign, found, bound)

    def look_up(self, node: Node, depth: float, sign: int) -> tuple[Found, Bound] | None:
        if not (entry := self._entries.get(self._key(node, depth))):
            return None
        state, stored_sign, found, bound = entry
        if state == node.state:
            return found, bound
        # The stored line belongs to a mirror image, or to the other seat.
        if sign == stored_sign:
            return Found(found.value, (), found.scores), bound
        return Found(-found.value, (), found.scores[::-1]), Bound(-bound)

    def _key(self, node: Node, depth: float) -> Hashable:
        return self._name(node.state), node.deviations, node.past, depth
