"""How one game of a tournament ended."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from model.arena.tournament import Tournament
from model.files.field import Field
from model.game import Outcome
from model.language import _

_HUGE = 10**18
_KEYS = ("game", "players", "places", "forfeits", "effort", "record_at")


class SearchTotals(NamedTuple):
    """Totals over the moves that a player chose."""

    moves: int = 0
    seconds: float = 0.0
    depth: int = 0
    nodes: int = 0

    def plus(self, other: "SearchTotals") -> "SearchTotals":
        return SearchTotals._make(ours + theirs for ours, theirs in zip(self, other, strict=True))


@dataclass(frozen=True)
class Result:
    number: int
    places: tuple[tuple[str, ...], ...]  # best first; without seats that forfeited or were left playing
    forfeits: Mapping[str, str] = field(default_factory=dict)  # by seat, the reason
    totals: Mapping[str, SearchTotals] = field(default_factory=dict)  # by seat
    record_at: int = 0  # where its moves lie in the folder's file of games

    def winners(self, seats: tuple[str, ...]) -> tuple[str, ...]:
        return Outcome(self.places, over=sum(map(len, self.places)) == len(seats)).winners

    def unplaced(self, seats: tuple[str, ...]) -> tuple[str, ...]:
        """The seats still playing when the game was cut short. Their order is unknown."""
        settled = {seat for group in (*self.places, self.forfeits) for seat in group}
        return tuple(seat for seat in seats if seat not in settled)

    def ranks(self, seats: tuple[str, ...]) -> dict[str, float]:
        """Each seat's place from 1. Seats that are level share the mean of their places."""
        ranks: dict[str, float] = {}
        for group in (*self.places, self.unplaced(seats), tuple(self.forfeits)):
            ranks |= dict.fromkeys(group, len(ranks) + (len(group) + 1) / 2)
        return ranks


def write_result(tournament: Tournament, result: Result) -> dict[str, Any]:
    return {
        "game": result.number + 1,
        "players": {seat: str(entrant) for seat, entrant in tournament.seating(result.number).items()},
        "places": result.places,
        **({"forfeits": result.forfeits} if result.forfeits else {}),
        "effort": {seat: one._replace(seconds=round(one.seconds, 6)) for seat, one in result.totals.items()},
        "record_at": result.record_at,
    }


def read_result(tournament: Tournament, line: Field) -> Result:
    fields, seats = line.mapping(_KEYS), tournament.seats
    result = Result(
        fields["game"].integer(1, tournament.games) - 1,
        tuple(tuple(seat.word(seats) for seat in group.items()) for group in fields["places"].items()),
        {seat: reason.text() for seat, reason in fields["forfeits"].chosen(seats).items()},
        {seat: _read_totals(totals) for seat, totals in fields["effort"].chosen(seats).items()},
        fields["record_at"].integer(0, _HUGE),
    )
    named = [seat for group in (*result.places, result.forfeits) for seat in group]
    if not named or not all(result.places) or len(set(named)) < len(named):
        raise fields["places"].error(_("A place is empty, or a seat has two places."))
    players = {seat: player.text() for seat, player in fields["players"].chosen(seats).items()}
    if players != {seat: str(entrant) for seat, entrant in tournament.seating(result.number).items()}:
        raise fields["players"].error(_("These are not the players of this game in this tournament."))
    return result


def _read_totals(field: Field) -> SearchTotals:
    if len(field.items()) != len(SearchTotals._fields):
        raise field.error(_("Give the moves, seconds, depth and nodes."))
    moves, seconds, depth, nodes = field.items()
    return SearchTotals(
        moves.integer(0, _HUGE), seconds.number(0, _HUGE), depth.integer(0, _HUGE), nodes.integer(0, _HUGE)
    )
