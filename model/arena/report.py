"""Standings as rows: in words for the window and the terminal, in numbers for CSV and JSON."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from model.arena.result import Result
from model.arena.standings import Estimate, Meeting, Standing, Standings, Verdict
from model.arena.tournament import Tournament
from model.files.csv_writing import Cell
from model.language import _
from model.player import Player

STANDINGS_HEADINGS = (
    _("Player"),
    _("Games"),
    _("Wins"),
    _("Draws"),
    _("Win share"),
    _("Mean place"),
    _("Elo"),
    _("A move"),
)
INTERVAL_NOTE = _("Brackets hold 95% intervals. Elo is measured from the mean of these players.")
CROSS_NOTE = _("How often the row finished ahead of the column, a tie counting half (ahead–level–behind).")
_COUNTS = ("games", "wins", "draws", "forfeits")
_ESTIMATES = ("win_share", "mean_place", "elo")


def standing_words(row: Standing) -> tuple[str, ...]:
    """The cells under STANDINGS_HEADINGS."""
    milliseconds = 1000 * row.totals.seconds / max(1, row.totals.moves)
    return (
        str(row.entrant),
        f"{row.games:,}",
        f"{row.wins:,}",
        f"{row.draws:,}",
        estimate_words(row.win_share, ".1%"),
        estimate_words(row.mean_place, ".2f"),
        estimate_words(row.elo, "+z.0f"),
        _("{time:,.1f} ms").format(time=milliseconds),
    )


def estimate_words(estimate: Estimate, style: str) -> str:
    value, low, high = (format(number, style) for number in estimate)
    return _("{value} ({low} to {high})").format(value=value, low=low, high=high)


def meeting_words(meeting: Meeting) -> str:
    return "" if meeting.score is None else f"{meeting.score:.0%} ({'–'.join(map(str, meeting))})"


def verdict_words(tournament: Tournament, standings: Standings, name: Callable[[Player], str]) -> str:
    """The sequential test as a sentence, if there is one."""
    if not (test := standings.test):
        return ""
    sentence = {
        Verdict.STRONGER: _("Yes: {first} is stronger than {second}, settled after {games:,} games."),
        Verdict.NOT_STRONGER: _(
            "No: {first} is not {margin} Elo stronger than {second}, settled after {games:,} games."
        ),
        Verdict.OPEN: _(
            "Is {first} stronger than {second}? Not settled: the evidence is {evidence:+z.2f}, "
            "and must pass ±{bound:.2f}."
        ),
    }[test.verdict]
    first, second = map(name, tournament.entrants)
    return sentence.format(first=first, second=second, games=standings.games, **vars(test))


def forfeit_counts(standings: Standings, name: Callable[[Player], str]) -> list[str]:
    sentence = _("{player} forfeited {games:,} of its games.")
    return [sentence.format(player=name(r.entrant), games=r.forfeits) for r in standings.rows if r.forfeits]


def standings_data(standings: Standings) -> dict[str, Any]:
    """Times are left out, so that a repeatable tournament gives the very same data."""
    labels = [str(row.entrant) for row in standings.rows]
    data: dict[str, Any] = {
        "games": standings.games,
        "standings": [_row_data(row) for row in standings.rows],
        "cross_table": {
            label: {other: one._asdict() for other, one in zip(labels, row, strict=True) if any(one)}
            for label, row in zip(labels, standings.cross, strict=True)
        },
    }
    if test := standings.test:
        data["sprt"] = {key: round(v, 4) if isinstance(v, float) else v for key, v in vars(test).items()}
    return data


def standings_csv(standings: Standings) -> list[list[Cell]]:
    rows = [
        _row_data(row)
        | {
            f"score against {other.entrant!s}": None if one.score is None else round(one.score, 4)
            for other, one in zip(standings.rows, meetings, strict=True)
        }
        for row, meetings in zip(standings.rows, standings.cross, strict=True)
    ]
    return [list(rows[0]), *(list(row.values()) for row in rows)] if rows else []


def games_csv(tournament: Tournament, results: Iterable[Result]) -> Iterator[list[Cell]]:
    seats = tournament.seats
    yield [
        "game",
        "opening",
        *(f"{seat} {what}" for seat in seats for what in ("player", "place")),
        "forfeits",
    ]
    for result in results:
        seating, ranks = tournament.seating(result.number), result.ranks(seats)
        cells: list[Cell] = [result.number + 1, result.number // tournament.games_per_opening + 1]
        for seat in seats:
            cells += str(seating[seat]), int(ranks[seat]) if ranks[seat].is_integer() else ranks[seat]
        yield [*cells, forfeit_words(tournament, result)]


def forfeit_words(tournament: Tournament, result: Result) -> str:
    seating, sentence = tournament.seating(result.number), _("{player} forfeits as {seat}. {reason}")
    return " ".join(
        sentence.format(player=str(seating[seat]), seat=tournament.game.seat_title(seat), reason=reason)
        for seat, reason in result.forfeits.items()
    )


def _row_data(row: Standing) -> dict[str, Any]:
    data = {"player": str(row.entrant), **{key: getattr(row, key) for key in _COUNTS}}
    for key in _ESTIMATES:
        for suffix, number in zip(("", "_low", "_high"), getattr(row, key), strict=True):
            data[key + suffix] = round(number, 4) + 0.0  # never minus zero
    return data
