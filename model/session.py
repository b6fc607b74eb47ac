"""The one turn loop. A front tells it what a seat chose, and asks it what a viewer may see.

The window, the terminal and the Arena are fronts. Each has its own way to wait for a choice, so the session
starts no thread and asks no player.
"""

from collections.abc import Collection, Hashable, Iterable
from dataclasses import replace
from functools import reduce
from random import Random
from typing import NamedTuple

from model.game import Game, M, S
from model.player import GREEDY, MATCH_ME, Player
from model.record import AnyNode, AnyRecord
from model.seats import Seat

STAND_IN = GREEDY  # moves for a seat that has forfeited or resigned, so that the others can finish


class Turn(NamedTuple):
    seat: str
    player: Player
    view: Hashable  # the state as its player may know it


class Session:
    """Chance acts as soon as it is due, unless the session follows a game that is played elsewhere.

    Nothing is hidden in such a game, and a typed move tells what chance did, wherever it can.
    """

    def __init__(self, record: AnyRecord, rng: Random | None = None, *, follows: bool = False) -> None:
        self.record, self.game = record, record.game
        self.forfeits: dict[str, str] = {}  # by seat, the reason
        self._rng = rng or Random()
        self._follows = follows
        self._settle_chance()

    # Whose turn it is

    @property
    def mover(self) -> str | None:
        """None once the game is over, by its rules or because all but one side have forfeited."""
        state, rest = self.record.state, self.still_playing if self.forfeits else None
        conceded = rest is not None and (not rest or self._is_one_side(rest))
        return None if conceded or self.record.is_over else self.game.to_move(state)

    @property
    def turn(self) -> Turn | None:
        if (seat := self.mover) is None:
            return None
        player = (
            STAND_IN if seat in (*self.forfeits, *self.record.resigned) else self.record.seats[seat].player
        )
        player = replace(player, rivals=self.people) if player.bare == MATCH_ME else player
        return Turn(seat, player, view_for(self.game, self.record.state, () if self._follows else (seat,)))

    @property
    def people(self) -> tuple[str, ...]:
        seats, resigned = self.record.seats, self.record.resigned
        return tuple(name for name, seat in seats.items() if seat.player.is_person and name not in resigned)

    # What may be seen

    def viewers(self, present: Collection[str], elsewhere: Collection[str] = ()) -> tuple[str, ...]:
        """The seats for which a screen must hide things, given the seats of the people who sit at it.

        That is the one of them to move, or else the last who did. A screen at which nobody sits shows
        only what every seat may see, unless no person plays at all, and no computer stands in for one who
        sits `elsewhere`. A finished game hides nothing.
        """
        if self.mover is None or not (self.people or elsewhere):
            return ()
        movers = (node.mover for node in reversed(self.record.current.path()))
        latest = next((seat for seat in (self.mover, *movers, *self.people) if seat in present), None)
        return (latest,) if latest else tuple(self.record.seats)

    def has_secrets(self, seats: Collection[str]) -> bool:
        """Whether any of these seats may know what another may not, in a game that is not played out."""
        *_earlier, last = self.record.current.onward()
        if last is self.record.ended_at or self.game.is_over(last.state):
            return False
        state = self.record.state
        public = view_for(self.game, state, self.record.seats)
        return any(self.game.view(state, seat) != public for seat in seats)

    # What a front may do

    def play(self, text: str) -> AnyNode:
        """Check and make the mover's move, or raise IllegalMoveError."""
        node = self.record.play_step(text)
        self._settle_chance()
        return node

    def let_chance_act(self) -> None:
        self.record.settle_chance(self._rng)

    def go_to(self, node: AnyNode) -> None:
        self.record.go_to(node)
        self._settle_chance()

    def undo_target(self) -> AnyNode | None:
        """The last turn of a person; among computers alone, the last turn."""
        turns = [step.parent for step in self.record.current.path() if step.mover and step.parent]
        target = self._first_stop(reversed(turns))
        while (
            self._follows
            and target
            and target.parent
            and not target.mover
            and self.game.chances(target.parent.state)
        ):
            target = target.parent  # the typed move told what chance did, so that goes back too
        return target

    def redo_target(self) -> AnyNode | None:
        """The next turn of a person on the main line, or else its end; among computers, the next turn."""
        ahead = list(self.record.current.onward())[1:]
        turns = (node for node in ahead if not self.game.is_chance(node.state))
        return self._first_stop(turns) or (ahead[-1] if ahead else None)

    def change_seat(self, name: str, seat: Seat) -> None:
        self.record.seats[name] = seat
        self.forfeits.pop(name, None)

    def forfeit(self, seat: str, reason: str) -> None:
        """The seat gives up its place, and so does its team."""
        self.forfeits |= dict.fromkeys(self.game.allies(self.record.state, seat), reason)

    # The result

    @property
    def places(self) -> tuple[tuple[str, ...], ...]:
        """Best first, without the seats that have forfeited. The last side left playing has the next."""
        rest = self.still_playing
        return (*self._places_won(), *([rest] if rest and self._is_one_side(rest) else []))

    @property
    def still_playing(self) -> tuple[str, ...]:
        settled = {seat for group in (*self._places_won(), self.forfeits) for seat in group}
        return tuple(seat for seat in self.record.seats if seat not in settled)

    @property
    def has_winner(self) -> bool:
        return bool(self._places_won())

    def _places_won(self) -> list[tuple[str, ...]]:
        groups = self.game.outcome(self.record.state).places
        return [kept for group in groups if (kept := tuple(s for s in group if s not in self.forfeits))]

    def _is_one_side(self, seats: tuple[str, ...]) -> bool:
        return set(seats) <= set(self.game.allies(self.record.state, seats[0]))

    def _first_stop(self, turns: Iterable[AnyNode]) -> AnyNode | None:
        people = self.people
        return next((node for node in turns if not people or self.game.to_move(node.state) in people), None)

    def _settle_chance(self) -> None:
        state = self.record.state
        if self.game.is_chance(state) and not (self._follows and self.game.chances(state)):
            self.let_chance_act()


def view_for(game: Game[S, M], state: S, viewers: Iterable[str]) -> S:
    """The state without whatever the rules hide from any of these seats."""
    return reduce(game.view, viewers, state)
