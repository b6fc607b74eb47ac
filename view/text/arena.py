"""Standings as rows: in words for the window and the terminal, in numbers for CSV and JSON."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from model.arena.folder import PLAYERS_CHANGED
from model.arena.standings import Estimate, Meeting, Result, Standing, Standings, Verdict
from model.arena.tournament import Tournament
from model.files.writing import Cell
from model.language import ENGLISH, _, ngettext, pgettext, speaking
from model.player import Player, algorithm
from model.plugins.evaluation import FileEvaluation
from model.record import AnyRecord
from model.wording import full_count
from view.text.analysis import limits_title, player_title, search_title

Name = Callable[[Player], str]

STANDINGS_HEADINGS = (
    _("Player"),
    _("Games"),
    _("Wins"),
    _("Draws"),
    _("Win share"),
    _("Mean place"),
    _("Elo"),
    _("Depth"),
    _("A move"),
    _("Slowest"),
    pgettext("moves that overran", "Late"),
)
INTERVAL_NOTE = _("Brackets hold 95% intervals. Elo is measured from the mean of these players.")
CROSS_NOTE = _("How often the row finished ahead of the column, a tie counting half (ahead–level–behind).")
_MOST_BRIEF_WARNINGS = 4
_COUNTS = ("games", "wins", "draws", "forfeits")
_ESTIMATES = ("win_share", "mean_place", "elo")


def namer(tournament: Tournament, usual: Name = player_title) -> Name:
    """A student's bot goes by the student's name and id."""

    def name(player: Player) -> str:
        student = tournament.student_of(player)
        return f"{student.name} {student.id}".strip() if student else usual(player)

    return name


def standing_words(row: Standing, name: Name) -> tuple[str, ...]:
    """The cells under STANDINGS_HEADINGS."""
    return (
        name(row.entrant),
        full_count(row.games),
        full_count(row.wins),
        full_count(row.draws),
        estimate_words(row.win_share, ".1%"),
        estimate_words(row.mean_place, ".2f"),
        estimate_words(row.elo, "+z.0f"),
        f"{row.totals.mean_depth:.1f}" if row.totals.depth else "–",
        _milliseconds(row.totals.mean_seconds),
        _milliseconds(row.totals.slowest) if row.totals.slowest else "–",
        full_count(row.totals.late) if row.seconds and row.totals.slowest else "–",
    )


def aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for label, *cells in rows:
        figures = (cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=True))
        yield "  ".join((label.ljust(widths[0]), *figures)).rstrip()


def _milliseconds(seconds: float) -> str:
    return _("{time:,.1f} ms").format(time=1000 * seconds)


def estimate_words(estimate: Estimate, style: str) -> str:
    value, low, high = (format(number, style) for number in estimate)
    return _("{value} ({low} to {high})").format(value=value, low=low, high=high)


def meeting_words(meeting: Meeting) -> str:
    return "" if meeting.score is None else f"{meeting.score:.0%} ({'–'.join(map(str, meeting))})"


def verdict_words(tournament: Tournament, standings: Standings, name: Name) -> str:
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


def search_words(tournament: Tournament, row: Standing) -> str:
    if not (search := tournament.search_of(row.entrant)):
        return ", ".join(player_title(algorithm(name)) for name in sorted(row.totals.algorithms))
    if tournament.student_of(row.entrant):
        search = replace(search, evaluation=FileEvaluation(_("the student's"), search.game))
    return ", ".join([search_title(search), *[_("ties by the seed")] * search.ties_by_seed])


def searches_words(tournament: Tournament, standings: Standings, name: Name) -> list[str]:
    """What each player really ran. Students' evaluations all get the same search, which is said once."""
    words = {}
    for row in standings.rows:
        if said := search_words(tournament, row):
            is_student = tournament.student_of(row.entrant)
            words[_("Each evaluation and score file") if is_student else name(row.entrant)] = said
    return [f"{who}: {said}." for who, said in words.items()]


def warnings(tournament: Tournament, standings: Standings, name: Name) -> list[str]:
    """A sentence for each doubt, and for each player that has forfeited or overrun its time."""
    forfeited = _("{player} forfeited {games:,} of its games.")
    late = _("{player} took longer than its {seconds:g} s over {late:,} of {moves:,} moves.")
    return [
        *[PLAYERS_CHANGED] * tournament.players_have_changed,
        *_doubts(tournament, standings),
        *(forfeited.format(player=name(r.entrant), games=r.forfeits) for r in standings.rows if r.forfeits),
        *(
            late.format(player=name(r.entrant), seconds=r.seconds, late=r.totals.late, moves=r.totals.moves)
            for r in standings.rows
            if r.totals.late
        ),
    ]


def brief_warnings(tournament: Tournament, standings: Standings, name: Name) -> list[str]:
    """As many as fit under a table."""
    sentences = warnings(tournament, standings, name)
    if (more := len(sentences) - _MOST_BRIEF_WARNINGS) > 0:
        sentences[-more:] = [_("And {count} more.").format(count=more)]
    return sentences


def standings_data(tournament: Tournament, standings: Standings) -> dict[str, Any]:
    """Times come only with a time limit, so that a repeatable tournament gives the very same data."""
    labels = [str(row.entrant) for row in standings.rows]
    data: dict[str, Any] = {
        "games": standings.games,
        "standings": [_row_data(tournament, row, standings) for row in standings.rows],
        "cross_table": {
            label: {other: one._asdict() for other, one in zip(labels, row, strict=True) if any(one)}
            for label, row in zip(labels, standings.cross, strict=True)
        },
    }
    if doubts := _doubts(tournament, standings):
        data["doubts"] = doubts
    if test := standings.test:
        data["sprt"] = {key: round(v, 4) if isinstance(v, float) else v for key, v in vars(test).items()}
    return data


def standings_csv(tournament: Tournament, standings: Standings) -> list[list[Cell]]:
    rows = [
        _row_data(tournament, row, standings)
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
        with speaking(ENGLISH):
            cells.append(forfeit_words(tournament, result))
        yield cells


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


def winner_words(tournament: Tournament, number: int, seats: Iterable[str], name: Name) -> str:
    seating, winner = tournament.seating(number), _("{player} as {seat}")
    winners = [
        winner.format(player=name(seating[seat]), seat=tournament.game.seat_title(seat)) for seat in seats
    ]
    return _("Won by {winners}").format(winners=", ".join(winners)) if winners else _("Drawn")


def forfeit_words(tournament: Tournament, result: Result, name: Name = str) -> str:
    seating, sentence = tournament.seating(result.number), _("{player} forfeits as {seat}. {reason}")
    return " ".join(
        sentence.format(player=name(seating[seat]), seat=tournament.game.seat_title(seat), reason=reason)
        for seat, reason in result.forfeits.items()
    )


def ending_words(tournament: Tournament, result: Result, record: AnyRecord, name: Name) -> str:
    """Why a game ended as it did."""
    game, state, seats = record.game, record.state, tournament.seats
    outcome, forfeits = game.outcome(state), forfeit_words(tournament, result, name)
    if outcome.over:
        mover = game.seat_title(record.last_move.mover or seats[0])
        why = outcome.reason or (
            _("It was played out, and ended with {seat}'s move {move}.")
            if outcome.winners
            else _("It was played out, and nobody had won after {seat}'s move {move}.")
        ).format(seat=mover, move=record.last_move.text)
    else:
        why = "" if forfeits else _("Play stopped once first place was decided.")
    figures = [
        f"{game.seat_title(seat)}: {made[1]}." for seat in seats if (made := game.progress(state, seat))
    ]
    return " ".join(filter(None, (forfeits, why, *figures)))


def _doubts(tournament: Tournament, standings: Standings) -> list[str]:
    return [
        *standings.doubts,
        *(f"{one.name}: {one.doubt}" for one in tournament.students.values() if one.doubt),
    ]


def _row_data(tournament: Tournament, row: Standing, standings: Standings) -> dict[str, Any]:
    data: dict[str, Any] = {"player": str(row.entrant)}
    if tournament.students:
        student = tournament.student_of(row.entrant)
        data |= {"name": student.name if student else "", "id": student.id if student else ""}
    data |= {key: getattr(row, key) for key in _COUNTS}
    for key in _ESTIMATES:
        for suffix, number in zip(("", "_low", "_high"), getattr(row, key), strict=True):
            data[key + suffix] = round(number, 4) + 0.0  # never minus zero
    data["mean_depth"] = round(row.totals.mean_depth, 2) if row.totals.depth else None
    if any(one.seconds for one in standings.rows):
        data["mean_seconds"] = round(row.totals.mean_seconds, 6)
        data["worst_seconds"], data["late_moves"] = round(row.totals.slowest, 6), row.totals.late
    return data
