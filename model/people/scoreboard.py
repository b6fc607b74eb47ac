"""What results add up to: a person's games, tonight's standings, and head-to-head records."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from itertools import combinations
from typing import NamedTuple

from model.people.results import Rating, Result, SeatResult
from model.player import LEVELS, PERSON
from model.record import Apart

EVENING = timedelta(hours=12)


class Played(NamedTuple):
    """One of a person's games."""

    game: str
    date: datetime
    place: int
    sides: int
    is_shared: bool  # the place, with another side
    is_draw: bool
    beaten: tuple[str, ...]  # the other players, if it was won outright
    apart: frozenset[Apart]
    rating: Rating | None  # after it, if it was rated

    @property
    def is_win(self) -> bool:
        return self.place == 1 and not self.is_draw


class RatingChange(NamedTuple):
    before: Rating
    after: Rating


class Duel(NamedTuple):
    """How often one finished ahead of the other, and behind."""

    name: str
    rival: str
    ahead: int
    behind: int
    is_level: bool = False  # the rival


class Scoreboard(NamedTuple):
    ratings: dict[str, RatingChange]  # by identity
    games: int  # tonight
    wins: dict[str, int]  # tonight, by name, the most first. The computers' name is empty
    duels: list[Duel]  # of all time, between this game's people; for someone alone, against its levels


def played_in(result: Result, person: str, rating: Rating | None) -> Played:
    own = next(seat for seat in _best_first(result) if seat.person == person)
    places = list({seat.side: seat.place for seat in result.seats}.values())
    return Played(
        result.game,
        result.date,
        own.place,
        len(places),
        is_shared=places.count(own.place) > 1,
        is_draw=max(places) == 1,
        beaten=tuple(result.beaten_by(own)),
        apart=result.apart | own.apart,
        rating=rating,
    )


def scoreboard_after(
    result: Result, history: Sequence[Result], names: Mapping[str, str], ratings: dict[str, RatingChange]
) -> Scoreboard:
    """`history` has every game of its people, this one too. All count but those that were ended early."""
    games = [game for game in history if game.game == result.game and Apart.UNFINISHED not in game.apart]
    tonight = [game for game in games if timedelta() <= result.date - game.date < EVENING]
    wins: Counter[str] = Counter()
    for game in reversed(tonight):
        wins.update(dict.fromkeys(_people(game), 0))
        if any(seat.place > 1 for seat in game.seats):
            wins.update(
                {s.person for s in game.seats if s.place == 1 and (s.person or s.player != PERSON.name)}
            )
    people = _people(result)
    neighbours_first = sorted(
        combinations(people, 2), key=lambda two: people.index(two[1]) - people.index(two[0])
    )
    duels = [
        Duel(names[one], names[other], *_duel(games, one, "person", other)) for one, other in neighbours_first
    ]
    if len(people) == 1:
        levels = dict.fromkeys(seat.player for seat in _best_first(result) if seat.player in LEVELS)
        duels = [
            Duel(names[people[0]], level, *_duel(games, people[0], "player", level), True) for level in levels
        ]
    standings = {names.get(person, ""): count for person, count in wins.most_common()}
    return Scoreboard(ratings, len(tonight), standings, [duel for duel in duels if duel.ahead or duel.behind])


def _best_first(result: Result) -> list[SeatResult]:
    return sorted(result.seats, key=lambda seat: seat.place)


def _people(result: Result) -> list[str]:
    return list(dict.fromkeys(seat.person for seat in _best_first(result) if seat.person))


def _duel(games: Sequence[Result], person: str, kind: str, rival: str) -> tuple[int, int]:
    """`kind` says whether the rival is a seat's `person` or its `player`."""
    leads = []
    for game in games:
        own = [seat.place for seat in game.seats if seat.person == person]
        theirs = [seat.place for seat in game.seats if getattr(seat, kind) == rival]
        if own and theirs:
            leads.append(min(theirs) - min(own))
    return sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads)
