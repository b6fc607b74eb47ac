"""The chart of strength against the effort that bought it."""

from collections import defaultdict
from math import ceil, floor, log10

from model.analysis import Limits
from model.arena.standings import Standing, Standings
from model.arena.tournament import MOST_ENTRANTS, Tournament
from model.language import _
from model.player import Player
from model.wording import player_title, short_count
from view.controls.chart import Axis, Chart, Series

EFFORTS = {
    "player": _("Player"),
    "depth": _("Depth"),
    "seconds": _("Time a move"),
    "nodes": _("Positions a move"),
}
_ELO_AXIS = Axis(_("Elo, with 95% interval"))
_LEAST = {"depth": 0.0, "seconds": 1e-6, "nodes": 1.0}


def telling_effort(tournament: Tournament) -> str:
    """The limit in which the players differ, if there is one."""
    for effort in _LEAST:
        if len({getattr(entrant.limits, effort) for entrant in tournament.entrants} - {None}) > 1:
            return effort
    return "player"


def show_strength(chart: Chart, tournament: Tournament, standings: Standings, effort: str) -> None:
    """One line for each player, through its entries at different limits."""
    if effort == "player" and len(tournament.entrants) > MOST_ENTRANTS:  # too many to name along an axis
        elos = [row.elo for row in standings.rows]
        ranked = [(float(rank), elo.value) for rank, elo in enumerate(elos, 1)]
        field = Series("", ranked, intervals=[(elo.low, elo.high) for elo in elos])
        chart.show_series([field], Axis(_("Place in the standings")), _ELO_AXIS)
        return
    entries: dict[Player, list[tuple[float, Standing]]] = defaultdict(list)
    for row in standings.rows:
        spent = tournament.entrants.index(row.entrant) if effort == "player" else _spent(row, effort)
        entries[row.entrant.limited(Limits())].append((spent, row))
    series = []
    for player in dict.fromkeys(entrant.limited(Limits()) for entrant in tournament.entrants):
        ordered = sorted(entries[player], key=lambda entry: entry[0])
        points = [(spent, row.elo.value) for spent, row in ordered]
        intervals = [(row.elo.low, row.elo.high) for _spent, row in ordered]
        name = "" if effort == "player" or len(tournament.entrants) > MOST_ENTRANTS else player_title(player)
        series.append(Series(name, points, intervals=intervals))
    xs = [x for one in series for x, _y in one.points]
    if effort == "player":
        x = Axis(ticks={place: player_title(one) for place, one in enumerate(tournament.entrants)})
    else:
        x = Axis(EFFORTS[effort], log=effort != "depth", ticks=_ticks(effort, min(xs), max(xs)) if xs else {})
    chart.show_series(series, x, _ELO_AXIS)


def _spent(row: Standing, effort: str) -> float:
    """As measured; but a depth as it was set, since the end of a game cuts searches short."""
    if effort == "depth" and row.entrant.limits.depth:
        return row.entrant.limits.depth
    total: float = getattr(row.totals, effort)
    return max(_LEAST[effort], total / max(1, row.totals.moves))


def _ticks(effort: str, least: float, most: float) -> dict[float, str]:
    if effort == "depth":
        return {
            depth: str(depth) for depth in range(floor(least), ceil(most) + 1, 1 + int(most - least) // 12)
        }
    steps = (1,) if most > 300 * least else (1, 2, 5) if most > 4 * least else (1, 1.5, 2, 3, 4, 5, 7)
    marks = [
        step * 10.0**power for power in range(floor(log10(least)), ceil(log10(most)) + 1) for step in steps
    ]
    if effort == "nodes":
        return {mark: short_count(mark) for mark in marks if mark == int(mark)}
    return {
        mark: (_("{time:g} ms").format(time=1000 * mark) if mark < 1 else _("{time:g} s").format(time=mark))
        for mark in marks
    }
