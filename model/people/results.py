"""Whose a result is, and the ratings that follow from results."""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence
from datetime import datetime
from itertools import groupby
from operator import attrgetter, eq, lt
from statistics import fmean
from typing import NamedTuple

from model.player import LEVELS, PERSON, Player, level
from model.record import Act, AnyRecord, Apart
from model.seats import Seat

_HELP = {Act.HINT: Apart.HINT, Act.UNDO: Apart.UNDO}


class SeatResult(NamedTuple):
    person: str  # a name; empty for a computer, and for a person who gave none
    player: str
    place: int
    side: int  # shared by a team
    identity: str = ""
    apart: frozenset[Apart] = frozenset()  # for this seat alone


class Result(NamedTuple):
    id: str
    game: str
    date: datetime
    apart: frozenset[Apart]  # for every seat
    final: bool  # otherwise play may go on for the later places, and a newer result take its place
    seats: tuple[SeatResult, ...]

    def beaten_by(self, winner: SeatResult) -> list[str]:
        """The players that it finished ahead of, if it had first place to itself."""
        others = [seat for seat in self.seats if seat.side != winner.side]
        return [seat.player for seat in others] if all(seat.place > winner.place for seat in others) else []


def result_of(record: AnyRecord) -> Result | None:
    """None until a place is won. Seats still playing are ranked as they stand."""
    record = record.live
    if not (record.outcome.places or record.resigned):
        return None
    places = {seat: place for place, group in enumerate(record.standings(), 1) for seat in group}
    seats = tuple(_result_at(record, seat, places[seat]) for seat in record.seats)
    apart = set(record.apart)
    conceded = record.resigned and (len(record.standings()) == 2 or not record.people)
    if record.is_over and not record.game.outcome(record.state).places and not conceded:
        apart.add(Apart.UNFINISHED)
    date = record.date or datetime.now().astimezone()
    return Result(record.id, record.game.name, date, frozenset(apart), record.is_final, seats)


def named_people(record: AnyRecord) -> list[Seat]:
    return [seat for seat in record.everyone if seat.player.is_person and seat.name]


def counts_for_a_rating(record: AnyRecord) -> bool:
    return bool(named_people(record)) and not record.apart


def fairer_start(record: AnyRecord) -> Hashable | None:
    """Once it is won, its start with the people's head starts set for a closer game, if they would differ."""
    game, record = record.game, record.live
    if not game.outcome(record.state).places:
        return None
    first_win = next((n for n in record.current.path() if game.outcome(n.state).places), record.current)
    people = [name for name, seat in record.seats.items() if seat.player.is_person]
    start: Hashable = game.evened(record.root.state, first_win.state, people)
    return start if start != record.root.state else None


def _result_at(record: AnyRecord, seat: str, place: int) -> SeatResult:
    """A place belongs to whoever chose most of the seat's moves."""
    game, holder = record.game, record.seats[seat]
    path = [record.root, *record.current.path()]
    if (resigned_at := record.resignations.get(seat)) in path:
        path = path[: path.index(resigned_at) + 1]
    choosers = Counter(record.chooser(node) for node in reversed(path) if node.mover == seat)
    chooser = max(choosers, key=choosers.__getitem__, default=holder.chooser)
    who = next((each for each in record.everyone if each.chooser == chooser), None)
    apart = {_HELP[entry.act] for entry in record.log if entry.act in _HELP and entry.who.chooser == chooser}
    if len(choosers) > 1 or any(entry.act is Act.SAW and entry.seat == seat for entry in record.log):
        apart.add(Apart.SEATS)
    began = {name: (game.progress(record.root.state, name) or (0.0,))[0] for name in record.seats}
    if began[seat] > min(began.values()) and Apart.SET_UP not in record.apart:
        apart.add(Apart.HANDICAP)
    side = list(record.seats).index(game.allies(record.state, seat)[0])
    if who and who.player.is_person:
        return SeatResult(who.name, str(who.player), place, side, who.person, frozenset(apart))
    return SeatResult("", chooser, place, side, "", frozenset(apart))


_POINTS_A_MU = 40


class Rating(NamedTuple):
    mu: float = 25.0
    sigma: float = 25.0 / 3

    @property
    def points(self) -> int:
        return round(self.mu * _POINTS_A_MU)


# The levels never move, so that ratings mean the same in every home. `easy` has a newcomer's points, and each
# gap gives the odds of that level's six-seat match against the one below (docs/figures.md).
_LEVELS = {
    name: Rating(points / _POINTS_A_MU, 1.0)
    for name, points in zip(LEVELS, (370, 1000, 1430, 1920, 2370), strict=True)
}


def rated(seats: Sequence[SeatResult], before: Mapping[str, Rating]) -> dict[str, Rating]:
    """The ratings, after a game, of the named people who took no help and met someone of known strength.

    Left out is a side with an algorithm, a bot, a hurried level or a seat that changed hands, and so is a
    person's second side. A side that took help counts only for those who beat it all the same.
    """
    sides: list[list[SeatResult]] = []
    met: set[str] = set()
    for _side, members in groupby(sorted(seats, key=attrgetter("place", "side")), attrgetter("side")):
        side = list(members)
        if all(_is_known(seat) and seat.person not in met for seat in side):
            sides.append(side)
            met |= {seat.person for seat in side if seat.person}
    after: dict[str, Rating] = {}
    for side in sides:
        rivals = [s for s in sides if s is not side and (s[0].place > side[0].place or not _was_helped(s))]
        if rivals and not _was_helped(side) and any(seat.person for seat in side):
            after |= _rated_side(side, rivals, before)
    return after


def _is_known(seat: SeatResult) -> bool:
    return seat.player in (PERSON.name, *_LEVELS) and Apart.SEATS not in seat.apart


def _was_helped(side: list[SeatResult]) -> bool:
    return any(seat.apart for seat in side)


def _rated_side(
    side: list[SeatResult], rivals: list[list[SeatResult]], before: Mapping[str, Rating]
) -> dict[str, Rating]:
    """A tie counts as the mean of coming first and last among the tied, so a shared place keeps its worth."""
    from openskill.models import PlackettLuce  # slow to import, and needed only when a game ends

    model, place = PlackettLuce(), side[0].place
    ahead, tied = (sum(compare(rival[0].place, place) for rival in rivals) for compare in (lt, eq))
    outcomes = []
    for index in {ahead, ahead + tied}:
        teams = [
            [model.rating(*(_LEVELS.get(seat.player) or before.get(seat.person, Rating()))) for seat in team]
            for team in (*rivals[:index], side, *rivals[index:])
        ]
        outcomes.append(model.rate(teams)[index])
    return {
        seat.person: Rating(fmean(each.mu for each in new), fmean(each.sigma for each in new))
        for seat, *new in zip(side, *outcomes, strict=True)
        if seat.person
    }


def suggested_level(rating: Rating, beaten: Collection[str] = ()) -> Player:
    """The level that makes the most even game, and above any that was `beaten` in a game just won."""
    above = max((LEVELS.index(name) + 1 for name in beaten if name in LEVELS), default=0)
    return level(min(LEVELS[above:] or LEVELS[-1:], key=lambda name: abs(_LEVELS[name].mu - rating.mu)))


def level_points() -> dict[Player, int]:
    return {level(name): rating.points for name, rating in _LEVELS.items()}
