"""What a record allows: whose turn it is, who may see what, and what may be undone. It changes nothing."""

from collections.abc import Collection, Hashable, Iterable
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from model.errors import InputError
from model.game import Game, M, S
from model.language import _
from model.player import MATCH_ME, Player, level
from model.record import AnyNode, AnyRecord
from model.seats import is_person

STAND_IN = level("medium")  # plays for whoever has left, resigned or failed


class Turn(NamedTuple):
    seat: str
    player: Player
    view: Hashable  # the state as its player may know it


class Session:
    """A table that `follows` a game played elsewhere hides nothing, and its moves tell what chance did."""

    def __init__(self, record: AnyRecord, follows: bool = False) -> None:
        self.record, self.game, self._follows = record, record.game, follows

    @property
    def mover(self) -> str | None:
        return None if self.record.is_over else self.game.to_move(self.record.state)

    @property
    def turn(self) -> Turn | None:
        if (seat := self.mover) is None:
            return None
        record = self.record
        player = STAND_IN if seat in record.resigned else record.seats[seat].player
        player = replace(player, rivals=record.people) if player.bare == MATCH_ME else player
        return Turn(seat, player, view_for(self.game, record.state, () if self._follows else (seat,)))

    def viewers(self, present: Collection[str]) -> tuple[str, ...]:
        """The seats for which a screen must hide things, given the seats of the people who sit at it.

        That is the one of them to move, or else the last who did. A screen at which nobody sits shows only
        what every seat may see. Nothing is hidden once it is played out, or if no person has sat in it.
        """
        record = self.record
        if record.is_played_out or not any(seat.person or seat.player.is_person for seat in record.everyone):
            return ()
        movers = (node.mover for node in reversed(record.current.path()))
        latest = next((seat for seat in (self.mover, *movers, *record.people) if seat in present), None)
        return (latest,) if latest else tuple(record.seats)

    def has_secrets(self, seats: Collection[str]) -> bool:
        """Whether any of these seats may know what another may not, in a game that is not played out."""
        state = self.record.state
        public = view_for(self.game, state, self.record.seats)
        return any(self.game.view(state, seat) != public for seat in seats) and not self.record.is_played_out

    def check_hands(self, seat: str, guest: str) -> None:
        """Refuse a seat with hidden cards to a guest who has had another in this game."""
        record = self.record
        had = [*record.sitting.items(), *record.seats.items(), *((e.seat, e.who) for e in record.log)]
        seats = {name for name, who in had if who.person == guest}
        if seats and seat not in seats and self.has_secrets([seat]):
            raise InputError(_("Someone who has seen one hand cannot take another in the same game."))

    def undoers(self, target: AnyNode, seats: Collection[str]) -> set[str] | None:
        """Which of these seats would have a move of their own undone, if the game went to `target`.

        None if it may not: that would touch another person's move, a place, a resignation or an ending.
        """
        record, own = self.record, {self.record.seats[seat].chooser for seat in seats}
        steps = set(record.current.path()) ^ set(target.path())
        people = {by for node in steps if node.mover and is_person(by := record.chooser(node))}
        is_settled = record.is_over or not steps.isdisjoint(record.resignations.values())
        if is_settled or people - own or self.game.outcome(target.state) != self.game.outcome(record.state):
            return None
        return {seat for seat in seats if record.seats[seat].chooser in people}

    def take_back_target(self, seat: str) -> AnyNode | None:
        """The last turn that the seat's person took, if the game may go back to it."""
        record, own = self.record, self.record.seats[seat].chooser
        steps = reversed(record.current.path() if seat in record.people else ())
        target = next((node.parent for node in steps if node.mover and record.chooser(node) == own), None)
        return target if target and self.undoers(target, [seat]) else None

    def undo_target(self) -> AnyNode | None:
        """Where the screen looks back to: the last turn of a person, or among computers the last turn."""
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
        """The next such turn on the main line, or its end; from there, back to where the game stands."""
        record = self.record
        ahead = list(record.current.onward())[1:]
        ahead = ahead[: ahead.index(record.head) + 1] if record.head in ahead else ahead
        turns = (node for node in ahead if not self.game.is_chance(node.state))
        last = ahead[-1] if ahead else record.head if record.is_looking_back else None
        return self._first_stop(turns) or last

    def _first_stop(self, turns: Iterable[AnyNode]) -> AnyNode | None:
        people = self.record.people
        return next((node for node in turns if not people or self.game.to_move(node.state) in people), None)


def view_for(game: Game[S, M], state: S, viewers: Iterable[str]) -> S:
    """The state without whatever the rules hide from any of these seats."""
    return reduce(game.view, viewers, state)
