"""What a tournament has shown so far. Every interval is a 95% interval."""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from model.arena.result import SearchTotals
from model.player import Player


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


class LiveGame(NamedTuple):
    """A game under way."""

    number: int
    state: Hashable
