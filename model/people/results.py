"""What is kept of a game once a place in it has been won."""

import unicodedata
from datetime import datetime
from typing import NamedTuple

from model.language import _
from model.record import AnyRecord, Apart

_REASONS = {
    Apart.UNDO: _("undo"),
    Apart.HINT: _("hints"),
    Apart.SEATS: _("a seat changed hands"),
    Apart.SET_UP: _("opened or set up"),
    Apart.HANDICAP: _("a head start"),
    Apart.UNFINISHED: _("ended early"),
}


class SeatResult(NamedTuple):
    person: str  # empty for a computer, and for a person who gave no name
    player: str
    place: int
    side: int  # shared by a team


class Result(NamedTuple):
    id: str
    game: str
    date: datetime
    apart: frozenset[Apart]
    final: bool  # otherwise play may go on for the later places, and a newer result take its place
    seats: tuple[SeatResult, ...]


def result_of(record: AnyRecord) -> Result | None:
    """None until a place is won. Seats still playing are ranked as they stand."""
    if not (record.outcome.places or record.resigned):
        return None
    game, state, names = record.game, record.state, list(record.seats)
    places = {seat: place for place, group in enumerate(record.standings(), 1) for seat in group}
    seats = tuple(
        SeatResult(
            seat.name if seat.player.is_person else "",
            str(seat.player),
            places[name],
            names.index(game.allies(state, name)[0]),
        )
        for name, seat in record.seats.items()
    )
    apart = reasons_apart(record)
    final = record.is_over and Apart.UNFINISHED not in apart
    return Result(record.id, game.name, record.date or datetime.now().astimezone(), apart, final, seats)


def reasons_apart(record: AnyRecord) -> frozenset[Apart]:
    game, reasons = record.game, set(record.apart)
    began_level = len({game.progress(record.root.state, seat) for seat in record.seats}) == 1
    if not began_level and Apart.SET_UP not in reasons:
        reasons.add(Apart.HANDICAP)
    conceded = len(record.standings()) == 2 or not record.people
    if record.is_over and not game.outcome(record.state).places and not (record.resigned and conceded):
        reasons.add(Apart.UNFINISHED)
    return frozenset(reasons)


def apart_title(reasons: frozenset[Apart]) -> str:
    return ", ".join(title for reason, title in _REASONS.items() if reason in reasons)


def named_people(record: AnyRecord) -> list[str]:
    return [seat.name for seat in record.seats.values() if seat.player.is_person and seat.name]


def person_key(name: str) -> str:
    """`Ann`, `ann` and `ANN ` are one person."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
