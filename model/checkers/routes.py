"""The holes that moves pass through: in an expected line, in a feared reply, and in a whole game."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from model.checkers.movement import objection, route
from model.checkers.notation import parse_hole
from model.checkers.state import Move, State
from model.checkers.turns import after_move
from model.errors import IllegalMoveError
from model.language import _
from model.record import Record


def line_routes(state: State, texts: Sequence[str]) -> list[tuple[tuple[int, ...], int]]:
    """Each move's holes and colour, as far as the line makes sense: a bot's is only as good as the bot."""
    routes = []
    with suppress(IllegalMoveError):
        for text in texts:
            move = parse_hole(text.partition("-")[0]), parse_hole(text.rpartition("-")[2])
            colour = state.colour_at(move[0])
            if colour is None or move[0] == move[1] or state.colour_at(move[1]) is not None:
                break
            routes.append((route_out_of_turn(state, colour, move), colour))
            state = after_move(state._replace(turn=colour), move)
    return routes


def route_out_of_turn(state: State, colour: int, move: Move) -> tuple[int, ...]:
    """Its two ends alone, if the move needs others to have been made first."""
    state = state._replace(turn=colour)
    return move if objection(state, move) else route(state, move)


def longest_hop(record: Record[State, Move], titles: Mapping[str, str]) -> str:
    """A sentence about the first of the longest chains; empty if nobody hopped twice in a move."""
    moves = [(node.parent.state, node.move, node.mover) for node in record.current.path() if node.parent]
    chains = [(len(route(before, move)) - 1, seat) for before, move, seat in moves if move and seat]
    hops, seat = max(chains, key=lambda chain: chain[0], default=(0, ""))
    return _("Longest hop: {name}, {hops} in a row.").format(name=titles[seat], hops=hops) if hops > 1 else ""
