"""The state of a game in words: the banner, each seat's standing, and the results."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from model.language import _
from model.record import AnyRecord
from model.wording import place_title, player_title


class Banner(NamedTuple):
    seat: str | None  # whose marble it shows
    headline: str
    detail: str


class SeatStatus(NamedTuple):
    player: str
    status: str
    progress: float | None
    to_move: bool


class Placing(NamedTuple):
    seat: str
    place: int
    player: str


@dataclass(frozen=True)
class GameStatus:
    record: AnyRecord
    titles: Mapping[str, str]  # by seat
    mover: str | None
    thinking: bool = False
    paused: bool = False

    def banner(self, prompt: str = "") -> Banner:
        if self.mover is None:
            outcome = self.record.game.outcome(self.record.state)
            return Banner(
                next(iter(outcome.winners), None), self.verdict(), outcome.reason or self.last_move()
            )
        name = self.titles[self.mover]
        if self.record.seats[self.mover].player.is_person:
            return Banner(
                self.mover, _("Your turn, {name}").format(name=name), self._places_taken() or prompt
            )
        if self.paused and not self.thinking:
            return Banner(
                self.mover, _("Paused"), _("{name} is next. Press Play On or Step.").format(name=name)
            )
        return Banner(self.mover, _("{name} to move").format(name=name), self.last_move())

    def verdict(self) -> str:
        """Of a finished game."""
        outcome = self.record.game.outcome(self.record.state)
        names = list(dict.fromkeys(self.titles[seat] for seat in outcome.winners))
        if len(self.titles) == 1:
            return _("The game is over") if outcome.reason else _("{name} has crossed").format(name=names[0])
        if not names:
            return _("It is a draw")
        return (_("{name} wins") if len(names) == 1 else _("{name} win")).format(name=listed(names))

    def last_move(self) -> str:
        """Who moved what, and any place won by it."""
        node = self.record.last_move
        if not (node.mover and node.parent):
            return ""
        words = self.record.game.describe_move(node.parent.state, node.move)
        moved = _("{name}: {move}.").format(name=self.titles[node.mover], move=words)
        return f"{moved} {self._places_taken()}".strip()

    def seats(self) -> dict[str, SeatStatus]:
        game, state = self.record.game, self.record.state
        outcome, statuses = game.outcome(state), {}
        for name, seat in self.record.seats.items():
            share, words = game.progress(state, name) or (None, "")
            if place := outcome.place_of(name):
                words = _("{place} place").format(place=place_title(place))
            elif name == self.mover and self.thinking:
                words = _("thinking…")
            player = player_title(seat.player)
            if partners := [self.titles[ally] for ally in game.allies(state, name) if ally != name]:
                player = _("{player}, with {partners}").format(player=player, partners=listed(partners))
            statuses[name] = SeatStatus(player, words, share, name == self.mover)
        return statuses

    def placings(self) -> list[Placing]:
        places = self.record.game.outcome(self.record.state).places
        return [
            Placing(seat, place, player_title(self.record.seats[seat].player))
            for place, group in enumerate(places, 1)
            for seat in group
        ]

    def _places_taken(self) -> str:
        node, game = self.record.last_move, self.record.game
        if not node.parent:
            return ""
        earlier, now = game.outcome(node.parent.state), game.outcome(node.state)
        return " ".join(
            _("{name} takes {place} place.").format(name=title, place=place_title(place))
            for seat, title in self.titles.items()
            if (place := now.place_of(seat)) and not earlier.place_of(seat) and not now.over
        )


def listed(names: Sequence[str]) -> str:
    if len(names) == 1:
        return names[0]
    return _("{names} and {last}").format(names=", ".join(names[:-1]), last=names[-1])
