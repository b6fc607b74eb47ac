"""The result of one game of a tournament, and the standings that the results add up to."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from model.arena.tournament import Tournament
from model.files.field import Field
from model.game import Outcome
from model.language import _
from model.player import Player

_HUGE = 10**18
_KEYS = ("game", "players", "places", "forfeits", "effort", "clock", "ran", "record_at", "record_hash")


class SearchTotals(NamedTuple):
    """Totals over the moves that a player chose."""

    moves: int = 0
    seconds: float = 0.0
    depth: int = 0
    nodes: int = 0
    slowest: float = 0.0  # in seconds; 0 if it was not measured
    late: int = 0  # moves over the time limit
    algorithms: frozenset[str] = frozenset()  # those that a level chose by itself

    @property
    def mean_seconds(self) -> float:
        return self.seconds / max(1, self.moves)

    @property
    def mean_depth(self) -> float:
        return self.depth / max(1, self.moves)

    @staticmethod
    def of(parts: Sequence["SearchTotals"]) -> "SearchTotals":
        moves, seconds, depth, nodes, slowest, late, algorithms = zip(*parts, strict=True)
        return SearchTotals(
            sum(moves),
            sum(seconds),
            sum(depth),
            sum(nodes),
            max(slowest),
            sum(late),
            frozenset().union(*algorithms),
        )


@dataclass(frozen=True)
class Result:
    number: int
    places: tuple[tuple[str, ...], ...]  # best first; without seats that forfeited or were left playing
    forfeits: Mapping[str, str] = field(default_factory=dict)  # by seat, the reason
    totals: Mapping[str, SearchTotals] = field(default_factory=dict)  # by seat
    record_at: int = 0  # where its moves were written in the folder's file of games
    record_hash: str = ""  # of that line; results of format 1 have none

    def winners(self, seats: tuple[str, ...]) -> tuple[str, ...]:
        return Outcome(self.places, over=sum(map(len, self.places)) == len(seats)).winners

    def moves_chosen(self, seat: str) -> int:
        """By its own player, and not at random or by a stand-in."""
        return self.totals.get(seat, SearchTotals()).moves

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
    totals = result.totals.items()
    ran = {seat: sorted(one.algorithms) for seat, one in totals if one.algorithms}
    return {
        "game": result.number + 1,
        "players": {seat: str(entrant) for seat, entrant in tournament.seating(result.number).items()},
        "places": result.places,
        **({"forfeits": result.forfeits} if result.forfeits else {}),
        "effort": {seat: (one.moves, round(one.seconds, 6), one.depth, one.nodes) for seat, one in totals},
        "clock": {seat: (round(one.slowest, 6), one.late) for seat, one in totals},
        **({"ran": ran} if ran else {}),
        "record_at": result.record_at,
        **({"record_hash": result.record_hash} if result.record_hash else {}),
    }


def read_result(tournament: Tournament, line: Field) -> Result:
    fields, seats = line.mapping(_KEYS), tournament.seats
    efforts, clocks, ran = (
        fields["effort"].chosen(seats),
        fields["clock"].mapping(seats),
        fields["ran"].mapping(seats),
    )
    result = Result(
        fields["game"].integer(1, tournament.games) - 1,
        tuple(tuple(seat.word(seats) for seat in group.items()) for group in fields["places"].items()),
        {seat: reason.text() for seat, reason in fields["forfeits"].chosen(seats).items()},
        {seat: _read_totals(effort, clocks[seat], ran[seat]) for seat, effort in efforts.items()},
        fields["record_at"].integer(0, _HUGE),
        fields["record_hash"].text() if fields["record_hash"] else "",
    )
    named = [seat for group in (*result.places, result.forfeits) for seat in group]
    if not named or not all(result.places) or len(set(named)) < len(named):
        raise fields["places"].error(_("A place is empty, or a seat has two places."))
    players = {seat: player.text() for seat, player in fields["players"].chosen(seats).items()}
    if players != {seat: str(entrant) for seat, entrant in tournament.seating(result.number).items()}:
        raise fields["players"].error(_("These are not the players of this game in this tournament."))
    return result


def _read_totals(effort: Field, clock: Field, ran: Field) -> SearchTotals:
    if len(effort.items()) != 4:
        raise effort.error(_("Give the moves, seconds, depth and nodes."))
    moves, seconds, depth, nodes = effort.items()
    totals = SearchTotals(
        moves.integer(0, _HUGE),
        seconds.number(0, _HUGE),
        depth.integer(0, _HUGE),
        nodes.integer(0, _HUGE),
        algorithms=frozenset(name.text() for name in ran.items()),
    )
    if not clock:
        return totals
    if len(clock.items()) != 2:
        raise clock.error(_("Give the seconds of the slowest move, and the number of late moves."))
    slowest, late = clock.items()
    return totals._replace(slowest=slowest.number(0, _HUGE), late=late.integer(0, _HUGE))


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Standing:
    entrant: Player
    games: int
    wins: int  # the games in which one of its seats took first place, shared or not
    draws: int
    forfeits: int
    win_share: Estimate
    mean_place: Estimate
    elo: Estimate  # against the mean of the field
    totals: SearchTotals
    seconds: float | None = None  # its time limit for a move


class Meeting(NamedTuple):
    """How often a seat of one player came before, level with and after a seat of another."""

    ahead: int = 0
    level: int = 0
    behind: int = 0

    @property
    def score(self) -> float | None:
        return (self.ahead + self.level / 2) / sum(self) if any(self) else None


class Verdict(StrEnum):
    OPEN = "open"
    STRONGER = "stronger"
    NOT_STRONGER = "not-stronger"


@dataclass(frozen=True)
class SequentialTest:
    """Is the first entrant stronger than the second? It is settled when the evidence passes a bound."""

    margin: int
    evidence: float  # the log-likelihood ratio of "stronger by the margin" to "equal"
    bound: float
    verdict: Verdict


@dataclass(frozen=True)
class Standings:
    games: int = 0
    rows: tuple[Standing, ...] = ()  # strongest first; an entrant has one once it has played
    cross: tuple[tuple[Meeting, ...], ...] = ()  # row against column, both in the order of `rows`
    test: SequentialTest | None = None
    doubts: tuple[str, ...] = ()  # sentences, about evaluations that seem to be wrongly written


class LiveGame(NamedTuple):
    """A game under way."""

    number: int
    state: Hashable


class GameIndex:
    """Who won each game, in a byte a game. One thread may add while another reads those already counted."""

    def __init__(self, folder: Path, tournament: Tournament) -> None:
        self.folder, self.tournament = folder, tournament
        self.forfeited: dict[int, Result] = {}
        self._winners = bytearray(tournament.games)  # a bit for each seat

    def add(self, result: Result) -> None:
        seats = self.tournament.seats
        self._winners[result.number] = sum(1 << seats.index(seat) for seat in result.winners(seats))
        if result.forfeits:
            self.forfeited[result.number] = Result(result.number, (), result.forfeits)
        else:
            self.forfeited.pop(result.number, None)

    def winners(self, number: int) -> list[str]:
        return [seat for bit, seat in enumerate(self.tournament.seats) if (self._winners[number] >> bit) & 1]
