"""Ratings by Weng and Lin's Plackett-Luce model, which takes any number of places, ties and teams."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from model.people.results import SeatResult
from model.player import LEVELS, PERSON, Player, level

_POINTS_A_MU = 40


class Rating(NamedTuple):
    mu: float = 25.0
    sigma: float = 25.0 / 3

    @property
    def points(self) -> int:
        return round(self.mu * _POINTS_A_MU)


# The levels never move, so that ratings mean the same in every home: 600 points, then 400 more for each.
_LEVELS = {name: Rating(15.0 + 10 * index, 1.0) for index, name in enumerate(LEVELS)}


def rated(seats: Sequence[SeatResult], before: Mapping[str, Rating]) -> dict[str, Rating]:
    """The named people's ratings after a game; none if they met nobody of known strength.

    A side with an algorithm, a bot or a hurried level is left out. So is a person's second side.
    """
    from openskill.models import PlackettLuce  # slow to import, and needed only when a game ends

    sides: list[list[SeatResult]] = []
    met: set[str] = set()
    for _side, members in groupby(sorted(seats, key=attrgetter("place", "side")), attrgetter("side")):
        side = list(members)
        if all(seat.player in (PERSON.name, *_LEVELS) and seat.person not in met for seat in side):
            sides.append(side)
            met |= {seat.person for seat in side if seat.person}
    if len(sides) < 2:
        return {}
    model = PlackettLuce()
    teams = [
        [model.rating(*(_LEVELS.get(seat.player) or before.get(seat.person, Rating()))) for seat in side]
        for side in sides
    ]
    after = model.rate(teams, ranks=[side[0].place for side in sides])
    return {
        seat.person: Rating(new.mu, new.sigma)
        for side, team in zip(sides, after, strict=True)
        for seat, new in zip(side, team, strict=True)
        if seat.person
    }


def suggested_level(rating: Rating) -> Player:
    """The level that makes the most even game."""
    return level(min(_LEVELS, key=lambda name: abs(_LEVELS[name].mu - rating.mu)))


def level_points() -> dict[Player, int]:
    return {level(name): rating.points for name, rating in _LEVELS.items()}
