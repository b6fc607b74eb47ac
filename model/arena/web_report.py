"""A tournament as one web page that needs no other file: standings, a chart, and games to step through."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from html import escape
from importlib.resources import files
from itertools import zip_longest
from math import ceil, floor
from pathlib import Path
from string import Template
from typing import Any

from model.arena import report
from model.arena.folder import counted_results
from model.arena.games_file import GamesFile
from model.arena.result import Result
from model.arena.standings import Standings
from model.arena.submissions import LeftOut
from model.arena.tournament import Tournament
from model.errors import InputError
from model.files.writing import write_file
from model.language import _
from model.player import Player
from model.record import AnyRecord
from model.wording import number, player_title

MOST_REPLAYS = 1000
_ROW, _NAMES, _PLOT, _MARGIN = 22, 230, 720, 28  # of the chart, in pixels
_LONGEST_CHART_NAME = 28

Name = Callable[[Player], str]


def write_web_report(
    path: Path,
    folder: Path,
    tournament: Tournament,
    standings: Standings,
    titles: Mapping[Player, str] | None = None,
    left_out: Sequence[LeftOut] = (),
) -> None:
    """`titles` are the names to show in place of the usual ones."""

    def name(player: Player) -> str:
        return (titles or {}).get(player) or player_title(player)

    moves = GamesFile(folder, tournament)
    results = counted_results(folder, tournament, min(standings.games, MOST_REPLAYS))
    data = {
        "players": [name(row.entrant) for row in standings.rows],
        "games": [_game_data(tournament, standings, result, moves, name) for result in results],
    }
    notes = [report.PLAYERS_CHANGED] * tournament.players_have_changed + report.warnings(standings, name)
    words = {
        "title": _("A tournament of {game}").format(game=tournament.game.title),
        "terms": report.terms_words(tournament, standings.games),
        "verdict": report.verdict_words(tournament, standings, name),
        "standings_title": _("Standings"),
        "interval_note": report.INTERVAL_NOTE,
        "chart_title": _("Strength"),
        "chart_note": _("Elo, with its 95% interval. Where two bars overlap much, the order may be chance."),
        "replays_title": _("Replays"),
        "replays_note": _("Only the first {count:,} games are here.").format(count=MOST_REPLAYS)
        * (standings.games > MOST_REPLAYS),
        "left_out_link": _("Left out: {count}").format(count=len(left_out)) if left_out else "",
        "everyone": _("Every player"),
        "player": _("Player"),
        "game": _("Game"),
        "move": _("Move"),
        "back": _("Back"),
        "play": _("Play"),
        "forward": _("Forward"),
    }
    rows = [
        (f"{n}", escape(name(row.entrant)), *map(_figure, report.standing_words(row)[1:]))
        for n, row in enumerate(standings.rows, 1)
    ]
    page = Template(files("model.arena").joinpath("web_report.html").read_text("utf-8")).substitute(
        {key: escape(text) for key, text in words.items()},
        standings=_table(("", *report.STANDINGS_HEADINGS), rows),
        notes="".join(f"<li>{escape(note)}</li>" for note in notes),
        chart=_chart(standings, name),
        left_out=_left_out(left_out),
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),  # no name can end the script
    )
    write_file(path, page)


def _figure(words: str) -> str:
    """Its interval recedes, so that the values can be read down a column."""
    return re.sub(r"\(.*\)", r"<small>\g<0></small>", escape(words))


def _table(headings: Sequence[str], html_rows: Iterable[Iterable[str]]) -> str:
    def row(tag: str, cells: Iterable[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in cells) + "</tr>\n"

    return f"<table>{row('th', map(escape, headings))}{''.join(row('td', one) for one in html_rows)}</table>"


def _left_out(left_out: Sequence[LeftOut]) -> str:
    rows = [(escape(one.file), str(one.line or ""), escape(one.cause)) for one in left_out]
    table = _table((_("File"), _("Line"), _("Cause")), rows)
    return f'<section id="left-out"><h2>{escape(_("Left out"))}</h2>{table}</section>' if rows else ""


def _chart(standings: Standings, name: Name) -> str:
    bounds = [0.0, *(bound for row in standings.rows for bound in row.elo)]
    step = next(
        step for step in (10, 20, 50, 100, 200, 500, 1000, 5000) if max(bounds) - min(bounds) <= 10 * step
    )
    least, most = step * floor(min(bounds) / step), step * max(1, ceil(max(bounds) / step))
    bottom = _MARGIN + _ROW * len(standings.rows)

    def x(elo: float) -> str:
        return f"{_NAMES + _PLOT * (elo - least) / (most - least):.1f}"

    parts = []
    for elo in range(least, most + 1, step):
        parts.append(f'<path class="{"grid" if elo else "zero"}" d="M{x(elo)} {_MARGIN - 6}V{bottom}"/>')
        parts += [f'<text class="tick" x="{x(elo)}" y="{y}">{number(elo)}</text>' for y in (14, bottom + 16)]
    for place, row in enumerate(standings.rows):
        y, title = _MARGIN + _ROW * (place + 0.5), name(row.entrant)
        short = title if len(title) <= _LONGEST_CHART_NAME else title[: _LONGEST_CHART_NAME - 1] + "…"
        parts.append(
            f"<g><title>{escape(title)}: {report.estimate_words(row.elo, '+z.0f')}</title>"
            f'<text class="name" x="{_NAMES - 14}" y="{y + 4}">{escape(short)}</text>'
            f'<path class="interval" d="M{x(row.elo.low)} {y}H{x(row.elo.high)}"/>'
            f'<circle cx="{x(row.elo.value)}" cy="{y}" r="5"/></g>'
        )
    size = f"{_NAMES + _PLOT + _MARGIN} {bottom + _MARGIN}"
    return f'<svg viewBox="0 0 {size}" role="img" aria-labelledby="chart-title">{"".join(parts)}</svg>'


def _game_data(
    tournament: Tournament, standings: Standings, result: Result, moves: GamesFile, name: Name
) -> dict[str, Any]:
    seating, rows = tournament.seating(result.number), [row.entrant for row in standings.rows]
    forfeit = report.forfeit_words(tournament, result, name)
    try:
        steps = list(_steps(moves.load(result), {seat: name(player) for seat, player in seating.items()}))
    except InputError:
        steps = [[_("The moves of this game are missing."), 0]]
    return {
        "title": f"{result.number + 1}. " + " · ".join(map(name, dict.fromkeys(seating.values()))),
        "players": [rows.index(player) for player in seating.values()],
        "seats": " · ".join(
            f"{tournament.game.seat_title(seat)}: {name(one)}" for seat, one in seating.items()
        ),
        "result": forfeit
        or report.winner_words(tournament, result.number, result.winners(tournament.seats), name),
        "steps": steps,
    }


def _steps(record: AnyRecord, names: Mapping[str, str]) -> Iterator[list[Any]]:
    """For each position: its move, its number of lines, and each change as (line, column, length, text)."""
    before: list[str] = []
    for node in record.root.onward():
        lines = record.game.diagram(node.state).splitlines()
        pairs = zip_longest(before[: len(lines)], lines, fillvalue="")
        changes = [(row, *_change(old, new)) for row, (old, new) in enumerate(pairs) if old != new]
        yield [f"{names[node.mover]}: {node.text}" if node.mover else node.text, len(lines), *changes]
        before = lines


def _change(old: str, new: str) -> tuple[int, int, str]:
    start = _shared(old, new)
    kept = _shared(old[start:][::-1], new[start:][::-1])
    return start, len(old) - start - kept, new[start : len(new) - kept]


def _shared(first: str, second: str) -> int:
    """How many characters they begin with alike."""
    pairs = enumerate(zip(first, second, strict=False))
    return next((place for place, (one, other) in pairs if one != other), min(len(first), len(second)))
