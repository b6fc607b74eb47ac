"""A tournament under way or played: progress, standings, the chart, the games and a board."""

from collections import defaultdict
from dataclasses import replace
from math import ceil, floor, log10
from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QShowEvent
from PySide6.QtWidgets import QMenu, QProgressBar, QTabWidget, QWidget

from model.analysis import LIMIT_KEYS, Limits
from model.arena.standings import GameIndex, Standing, Standings, Verdict
from model.arena.tournament import MOST_ENTRANTS, Tournament
from model.language import _, ngettext
from model.player import Player
from model.wording import short_count
from view.board import Picture
from view.controls.chart import Axis, Chart, Series
from view.controls.panels import Grid
from view.controls.widgets import (
    Button,
    Card,
    Choice,
    Label,
    Line,
    SeatMarble,
    clear_layout,
    column,
    grid,
    row,
)
from view.game_view import Scene, view_of
from view.paint.drawing import faded
from view.paint.marbles import SeatStyle
from view.paint.theme import look
from view.text import arena as report
from view.text.analysis import player_title

EFFORTS = {
    "player": _("Player"),
    "depth": _("Depth in plies"),
    "seconds": _("Time a move"),
    "nodes": _("Positions a move"),
}
_ELO_AXIS = Axis(_("Elo, with 95% interval"))
_LEAST = {"depth": 0.0, "seconds": 1e-6, "nodes": 1.0}


def telling_effort(tournament: Tournament) -> str:
    """The limit in which the players differ, if there is one."""
    for limit in LIMIT_KEYS:
        if len({getattr(entrant.limits, limit) for entrant in tournament.entrants} - {None}) > 1:
            return "depth" if limit == "ahead" else limit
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
    for standing in standings.rows:
        spent = (
            tournament.entrants.index(standing.entrant)
            if effort == "player"
            else _spent(tournament, standing, effort)
        )
        entries[standing.entrant.limited(Limits())].append((spent, standing))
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


def _spent(tournament: Tournament, row: Standing, effort: str) -> float:
    """As measured; but a depth as it was set, since the end of a game cuts searches short."""
    if effort == "depth" and (search := tournament.search_of(row.entrant)) and search.depth:
        return search.depth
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


_LEAST_DETAILS_HEIGHT = 260
_MOST_ROWS_SHOWN = 8


class _StandingsGrid(Grid):
    def sizeHint(self) -> QSize:
        return QSize(600, min(self.maximumHeight(), self.height_of(_MOST_ROWS_SHOWN)))

    def minimumSizeHint(self) -> QSize:
        return QSize(200, self.height_of(1))


class ArenaResults(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.index: GameIndex
        self.shown = Standings()
        self._sitters: list[SeatStyle] = []
        self.headline, self.detail = Line(role="title"), Line(role="muted")
        self.toggle = Button(_("Stop"), icon_name="stop")
        self.export = Button(_("Export"), icon_name="export")
        self.export.setMenu(QMenu(self.export))
        self.earlier = Button(_("Earlier"))
        self.new = Button(_("New Tournament"), None, "primary")
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName(_("Games played"))
        self.standings, self.cross = _StandingsGrid(_("Standings")), Grid(_("Cross-table"))
        self.cross.cells.tint = self._meeting_tint
        self.games = Grid(_("Games"), centred=False)
        self.verdict = Label(role="heading", wrap=True)
        self.warnings = Label(role="bad", wrap=True)
        self.replay_forfeits = Button(_("Replay Forfeits"))
        self.chart = Chart(_("Strength against effort"))
        self.effort = Choice(_("Chart strength against"), [(title, key) for key, title in EFFORTS.items()])
        self.tabs = QTabWidget()
        self.picture, self.picture_caption = Picture(), Line(role="caption")
        self.replay = Button(_("Replay on the Table"), icon_name="play")
        self._legend = grid(6, 2)
        self._lay_out()
        self.effort.currentIndexChanged.connect(self._show_chart)
        self.tabs.currentChanged.connect(self._show_chart)

    @property
    def tournament(self) -> Tournament:
        return self.index.tournament

    def show_tournament(self, index: GameIndex) -> None:
        self.index, self.shown = index, Standings()
        self.progress.setMaximum(self.tournament.games)
        self.effort.value = telling_effort(self.tournament)
        self.show_standings(Standings())
        self.picture.clear()
        self.picture_caption.clear()
        self._show_sitters([])
        self.replay.setEnabled(False)

    def show_standings(self, standings: Standings) -> None:
        self.shown, name = standings, report.namer(self.tournament)
        self._show_tables()
        self.verdict.setText(report.verdict_words(self.tournament, standings, name))
        self.warnings.setText(" ".join(report.brief_warnings(self.tournament, standings, name)))
        for label in (self.verdict, self.warnings):
            label.setVisible(bool(label.text()))
        self.export.setEnabled(bool(standings.games))
        self._show_chart()

    def show_status(self, running: bool) -> None:
        tournament, standings = self.tournament, self.shown
        settled = standings.test is not None and standings.test.verdict != Verdict.OPEN
        finished = settled or standings.games == tournament.games
        if running:
            headline = _("Playing: {done:,} of {games:,} games")
        elif finished:
            headline = ngettext("Finished: {done:,} game", "Finished: {done:,} games", standings.games)
        else:
            headline = _("Stopped at {done:,} of {games:,} games")
        self.progress.setValue(standings.games)
        self.headline.setText(headline.format(done=standings.games, games=tournament.games))
        self.detail.setText(report.terms_words(tournament))
        if running and not self._sitters:  # no game has been shown yet
            self.detail.setText(_("Getting the players ready. The first time, compiling them takes a while."))
        self.toggle.relabel(*((_("Stop"), "stop") if running else (_("Resume"), "play")))
        self.toggle.setVisible(running or not finished)
        self.replay_forfeits.setVisible(not running and any(row.forfeits for row in standings.rows))
        self.progress.setVisible(running or not finished)

    def show_board(self, number: int, scene: Scene[Any, Any], live: bool) -> None:
        caption = _("Game {number:,}, live") if live else _("Game {number:,}, as it ended")
        self.picture_caption.setText(caption.format(number=number + 1))
        self.picture.show_scene(view_of(self.tournament.game), replace(scene, viewer=None))
        seating = self.tournament.seating(number).items()
        name = report.namer(self.tournament)
        self._show_sitters([SeatStyle(name(one), scene.styles[seat].colour_name) for seat, one in seating])
        self.replay.setEnabled(not live)

    def refresh_chart(self) -> None:
        show_strength(self.chart, self.tournament, self.shown, self.effort.value)

    def showEvent(self, event: QShowEvent) -> None:
        self._show_chart()

    def _show_tables(self) -> None:
        tournament, standings, name = self.tournament, self.shown, report.namer(self.tournament)
        rows = [
            (*report.standing_words(row, name), report.search_words(tournament, row))
            for row in standings.rows
        ]
        headings = (*report.STANDINGS_HEADINGS, *[_("Search")] * any(row[-1] for row in rows))
        self.standings.show_rows(headings, len(rows), rows.__getitem__)
        self.standings.setMaximumHeight(self.standings.height_of(len(tournament.entrants)))
        self.standings.updateGeometry()
        titles = [name(row.entrant) for row in standings.rows]
        meetings = [
            (title, *map(report.meeting_words, row))
            for title, row in zip(titles, standings.cross, strict=True)
        ]
        self.cross.show_rows(("", *titles), len(meetings), meetings.__getitem__)
        headings = (_("Game"), _("Players, in turn order"), _("Result"))
        self.games.show_rows(headings, standings.games, self._game_words)

    def _meeting_tint(self, row: int, column: int) -> QColor | None:
        score = self.shown.cross[row][column - 1].score if column else None
        if score is None:
            return None
        return faded(look.theme.good if score > 0.5 else look.theme.bad, 0.5 * abs(score - 0.5))

    def _game_words(self, number: int) -> tuple[str, str, str]:
        tournament, name = self.tournament, report.namer(self.tournament)
        if forfeited := self.index.forfeited.get(number):
            result = report.forfeit_words(tournament, forfeited, name)
        else:
            result = report.winner_words(tournament, number, self.index.winners(number), name)
        return str(number + 1), " · ".join(map(name, tournament.seating(number).values())), result

    def _show_chart(self) -> None:
        self.effort.setVisible(self.tabs.currentWidget() is self.chart)
        if self.chart.isVisible():
            self.refresh_chart()

    def _show_sitters(self, sitters: list[SeatStyle]) -> None:
        if sitters == self._sitters:
            return
        self._sitters = sitters
        clear_layout(self._legend)
        for place, style in enumerate(sitters):
            entry = row(SeatMarble(style), Line(style.title), spacing=6)
            self._legend.addLayout(entry, *divmod(place, 2 if len(sitters) > 3 else 1))

    def _lay_out(self) -> None:
        buttons = (self.toggle, self.replay_forfeits, self.export, self.earlier, self.new)
        heading = row(column(self.headline, self.detail, spacing=0), *buttons)
        heading.setStretch(0, 1)
        cross = QWidget()
        cross.setLayout(column(self.cross, Line(report.CROSS_NOTE, "muted")))
        self.tabs.addTab(self.chart, _("Strength"))
        self.tabs.addTab(cross, _("Cross-table"))
        self.tabs.addTab(self.games, _("Games"))
        self.tabs.setCornerWidget(self.effort)
        details = Card("", self.tabs)
        details.body.setContentsMargins(12, 6, 12, 8)
        board = Card("", self.picture_caption, self.picture, self._legend, self.replay)
        board.body.setStretch(1, 1)
        lower = row(details, board, spacing=10)
        lower.setStretch(0, 2)
        lower.setStretch(1, 1)
        standings = Card("", self.verdict, self.standings, self.warnings, Line(report.INTERVAL_NOTE, "muted"))
        standings.body.setContentsMargins(12, 6, 12, 8)
        layout = column(heading, self.progress, standings, lower, margin=14, spacing=10)
        layout.setStretch(3, 1)
        details.setMinimumHeight(_LEAST_DETAILS_HEIGHT)
        self.setLayout(layout)
