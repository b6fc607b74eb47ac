"""What is worth remembering of a game."""

from collections.abc import Mapping

from model.checkers.movement import route
from model.checkers.state import Move, State
from model.language import _
from model.record import Record


def longest_hop(record: Record[State, Move], titles: Mapping[str, str]) -> str:
    """A sentence about the first of the longest chains; empty if nobody hopped twice in a move."""
    moves = [(node.parent.state, node.move, node.mover) for node in record.current.path() if node.parent]
    chains = [(len(route(before, move)) - 1, seat) for before, move, seat in moves if move and seat]
    hops, seat = max(chains, key=lambda chain: chain[0], default=(0, ""))
    return _("Longest hop: {name}, {hops} in a row.").format(name=titles[seat], hops=hops) if hops > 1 else ""
