"""The routes of moves on the board: those that were played, and the one that a person is clicking out."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from model.checkers.board import NAMES, holes_in
from model.checkers.movement import destinations, hops_from, objection, objection_to_marble, route
from model.checkers.notation import parse_hole
from model.checkers.state import Move, State
from model.checkers.turns import after_move
from model.errors import IllegalMoveError
from model.language import _
from model.record import Record


def line_routes(state: State, texts: Sequence[str]) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each move's holes and colour, as far as the line makes sense: a bot's is only as good as the bot."""
    with suppress(IllegalMoveError):
        for text in texts:
            move = parse_hole(text.partition("-")[0]), parse_hole(text.rpartition("-")[2])
            colour = state.colour_at(move[0])
            if colour is None or move[0] == move[1] or state.colour_at(move[1]) is not None:
                break
            yield route_out_of_turn(state, colour, move), colour
            state = after_move(state._replace(turn=colour), move)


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


def movable(state: State) -> list[int]:
    return [hole for hole in holes_in(state.marbles[state.turn]) if not objection_to_marble(state, hole)]


@dataclass(frozen=True)
class Chain:
    state: State
    holes: tuple[int, ...]  # where the marble was picked up, then each landing so far

    @property
    def has_hopped(self) -> bool:
        return len(self.holes) > 1

    @cached_property
    def routes(self) -> dict[int, tuple[int, ...]]:
        """For each hole that may be chosen next, the way there from where the marble now is."""
        start, here = self.holes[0], self.holes[-1]
        onward: dict[int, tuple[int, ...]] = {here: (here,)}
        reached = [here]
        for hole in reached:
            for landing in hops_from(self.state, start, hole):
                if landing not in onward and landing not in self.holes:
                    onward[landing] = (*onward[hole], landing)
                    reached.append(landing)
        if not self.has_hopped:
            onward |= {end: route(self.state, (start, end)) for end in self._ends}
        ends = {hole: way for hole, way in onward.items() if hole in self._ends}
        # A hole where no move may end can still be a landing on the way to one.
        return {way[1]: way[:2] for way in ends.values() if len(way) > 1} | ends

    def choose(self, hole: int) -> "Chain | Move":
        """The chain after a click on `hole`, or the whole move. Raises IllegalMoveError with the reason."""
        start, here = self.holes[0], self.holes[-1]
        if hole in self.holes[:-1]:
            return Chain(self.state, self.holes[: self.holes.index(hole) + 1])
        if hole in hops_from(self.state, start, here):
            longer = Chain(self.state, (*self.holes, hole))
            if longer.routes.keys() - {hole}:
                return longer
        if reason := objection(self.state, (start, hole)):
            raise IllegalMoveError(reason)
        if hole not in self.routes:
            message = _("No hops lead on from {here} to {hole}. Press Esc to put the marble back.")
            raise IllegalMoveError(message.format(here=NAMES[here], hole=NAMES[hole]))
        return start, hole

    def prompt(self) -> str:
        if not self.has_hopped:
            return ""
        if self.holes[-1] in self._ends:
            return _("Hop on, or click the marble again (or press Enter) to stay there.")
        return _("Hop on: a move may not end here.")

    @cached_property
    def _ends(self) -> list[int]:
        return destinations(self.state, self.state.turn, self.holes[0])
