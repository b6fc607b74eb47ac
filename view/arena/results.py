"""A tournament under way or played: progress, standings, the chart, the games and a board."""

from dataclasses import replace
from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu, QProgressBar, QTabWidget, QWidget

from model.arena import report
from model.arena.game_index import GameIndex
from model.arena.standings import Standings, Verdict
from model.arena.tournament import Tournament
from model.language import _, ngettext
from model.wording import player_title
from view.arena.grids import CrossGrid, GamesGrid, StandingsGrid
from view.arena.strength import EFFORTS, show_strength, telling_effort
from view.board import Picture
from view.controls.chart import Chart
from view.controls.widgets import Button, Card, Choice, Label, Line, clear_layout, column, grid, row
from view.game_view import Scene, view_of
from view.paint.marbles import marble_icon

_LEAST_DETAILS_HEIGHT = 260


class ArenaResults(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.index: GameIndex
        self.shown = Standings()
        self._sitters: list[tuple[str, str]] = []
        self.headline, self.detail = Line(role="title"), Line(role="muted")
        self.toggle = Button(_("Stop"), icon_name="stop")
        self.export = Button(_("Export"), icon_name="export")
        self.export.setMenu(QMenu(self.export))
        self.earlier = Button(_("Earlier"))
        self.new = Button(_("New Tournament"), None, "primary")
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName(_("Games played"))
        self.standings, self.cross, self.games = StandingsGrid(), CrossGrid(), GamesGrid()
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
        self.shown = standings
        self.standings.show_standings(standings, len(self.tournament.entrants))
        self.cross.show_standings(standings)
        self.games.show_games(self.index, standings.games)
        self.verdict.setText(report.verdict_words(self.tournament, standings, player_title))
        self.warnings.setText(" ".join(report.brief_warnings(self.tournament, standings, player_title)))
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
        self._show_sitters([(scene.styles[seat].colour_name, player_title(one)) for seat, one in seating])
        self.replay.setEnabled(not live)

    def refresh_chart(self) -> None:
        show_strength(self.chart, self.tournament, self.shown, self.effort.value)

    def showEvent(self, event: QShowEvent) -> None:
        self._show_chart()

    def _show_chart(self) -> None:
        self.effort.setVisible(self.tabs.currentWidget() is self.chart)
        if self.chart.isVisible():
            self.refresh_chart()

    def _show_sitters(self, sitters: list[tuple[str, str]]) -> None:
        if sitters == self._sitters:
            return
        self._sitters = sitters
        clear_layout(self._legend)
        for place, (colour, title) in enumerate(sitters):
            marble = Label()
            marble.setPixmap(marble_icon(colour).pixmap(16, 16))
            entry = row(marble, Line(title), spacing=6)
            entry.setStretch(1, 1)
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
