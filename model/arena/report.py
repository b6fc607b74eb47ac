"""Standings as rows: in words for the window and the terminal, in numbers for CSV and JSON."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from model.arena.result import Result
from model.arena.standings import Estimate, Meeting, Standing, Standings, Verdict
from model.arena.tournament import Tournament
from model.files.csv_writing import Cell
from model.language import _, ngettext
from model.player import Player
from model.wording import limits_title

STANDINGS_HEADINGS = (
    _("Player"),
    _("Games"),
    _("Wins"),
    _("Draws"),
    _("Win share"),
    _("Mean place"),
    _("Elo"),
    _("A move"),
    _("Slowest"),
    _("Late"),
)
INTERVAL_NOTE = _("Brackets hold 95% intervals. Elo is measured from the mean of these players.")
CROSS_NOTE = _("How often the row finished ahead of the column, a tie counting half (ahead–level–behind).")
PLAYERS_CHANGED = _(
    "The built-in players have changed since this tournament was begun, so its earlier games may not compare "
    "with games played now. To measure today's players alone, start a new one."
)
_MOST_BRIEF_WARNINGS = 4
_COUNTS = ("games", "wins", "draws", "forfeits")
_ESTIMATES = ("win_share", "mean_place", "elo")


def standing_words(row: Standing) -> tuple[str, ...]:
    """The cells under STANDINGS_HEADINGS."""
    return (
        str(row.entrant),
        f"{row.games:,}",
        f"{row.wins:,}",
        f"{row.draws:,}",
        estimate_words(row.win_share, ".1%"),
        estimate_words(row.mean_place, ".2f"),
        estimate_words(row.elo, "+z.0f"),
        _milliseconds(row.totals.mean_seconds),
        _milliseconds(row.totals.slowest) if row.totals.slowest else "–",
        f"{row.totals.late:,}" if row.seconds and row.totals.slowest else "–",
    )


def _milliseconds(seconds: float) -> str:
    return _("{time:,.1f} ms").format(time=1000 * seconds)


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


def warnings(standings: Standings, name: Callable[[Player], str]) -> list[str]:
    """A sentence for each player that has forfeited, and for each that has overrun its time."""
    forfeited = _("{player} forfeited {games:,} of its games.")
    late = _("{player} took longer than its {seconds:g} s over {late:,} of {moves:,} moves.")
    return [
        *(forfeited.format(player=name(r.entrant), games=r.forfeits) for r in standings.rows if r.forfeits),
        *(
            late.format(player=name(r.entrant), seconds=r.seconds, late=r.totals.late, moves=r.totals.moves)
            for r in standings.rows
            if r.totals.late
        ),
    ]


def brief_warnings(tournament: Tournament, standings: Standings, name: Callable[[Player], str]) -> list[str]:
    """As many as fit under a table, and whether the players have changed."""
    sentences = warnings(standings, name)
    if (more := len(sentences) - _MOST_BRIEF_WARNINGS) > 0:
        sentences[-more:] = [_("And {count} more.").format(count=more)]
    return [PLAYERS_CHANGED] * tournament.players_have_changed + sentences


def standings_data(standings: Standings) -> dict[str, Any]:
    """Times come only with a time limit, so that a repeatable tournament gives the very same data."""
    labels = [str(row.entrant) for row in standings.rows]
    data: dict[str, Any] = {
        "games": standings.games,
        "standings": [_row_data(row, standings) for row in standings.rows],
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
        _row_data(row, standings)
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


def terms_words(tournament: Tournament, games: int | None = None) -> str:
    seats = len(tournament.seats)
    terms = (
        tournament.game.title,
        games is not None and ngettext("{count:,} game", "{count:,} games", games).format(count=games),
        ngettext("{count} seat", "{count} seats", seats).format(count=seats),
        limits_title(tournament.limits),
        _("seed {seed}").format(seed=tournament.seed),
    )
    return " · ".join(term for term in terms if term)


def winner_words(
    tournament: Tournament, number: int, seats: Iterable[str], name: Callable[[Player], str]
) -> str:
    seating, winner = tournament.seating(number), _("{player} as {seat}")
    winners = [
        winner.format(player=name(seating[seat]), seat=tournament.game.seat_title(seat)) for seat in seats
    ]
    return _("Won by {winners}").format(winners=", ".join(winners)) if winners else _("Drawn")


def forfeit_words(tournament: Tournament, result: Result, name: Callable[[Player], str] = str) -> str:
    seating, sentence = tournament.seating(result.number), _("{player} forfeits as {seat}. {reason}")
    return " ".join(
        sentence.format(player=name(seating[seat]), seat=tournament.game.seat_title(seat), reason=reason)
        for seat, reason in result.forfeits.items()
    )


def _row_data(row: Standing, standings: Standings) -> dict[str, Any]:
    data = {"player": str(row.entrant), **{key: getattr(row, key) for key in _COUNTS}}
    for key in _ESTIMATES:
        for suffix, number in zip(("", "_low", "_high"), getattr(row, key), strict=True):
            data[key + suffix] = round(number, 4) + 0.0  # never minus zero
    if any(one.seconds for one in standings.rows):
        data["mean_seconds"] = round(row.totals.mean_seconds, 6)
        data["worst_seconds"], data["late_moves"] = round(row.totals.slowest, 6), row.totals.late
    return data
