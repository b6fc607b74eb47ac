"""The Arena's page: a tournament is set up, run and watched here."""

import uuid
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QStackedWidget

from ai.arena.runner import Runner, read_standings
from ai.runtime.bots import BotCommands
from ai.runtime.control import Control, usable_cores
from controller.settings import data_folder
from controller.window.background.jobs import Job
from controller.window.tools import Screen, Workspace, export, export_chart, say_saved
from model.arena.folder import START, TERMS, counted_results, load_record, load_tournament, restore_start
from model.arena.standings import GameIndex, LiveGame, Standings
from model.arena.terms import command_line
from model.arena.tournament import Tournament
from model.errors import InputError
from model.files.field import Field
from model.files.saved_game import read_record, write_record
from model.files.writing import write_csv
from model.game import AnyGame
from model.games import Games, game_named
from model.language import _
from model.player import bot
from model.record import AnyRecord
from view.arena.results import ArenaResults
from view.arena.setup import ArenaSetup
from view.controls.dialogs import choose_folder, choose_target, picture_kinds
from view.controls.widgets import no_mnemonic
from view.game_view import Scene, view_of
from view.text import arena as report
from view.text.analysis import player_title
from view.text.arena_report import write_report

_LAST_FOLDER = "arena_folder"
_MOST_LISTED = 15
_LONGEST_TITLE = 90


class ArenaScreen(Screen):
    widget: QStackedWidget

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.setup, self.results = ArenaSetup(usable_cores()), ArenaResults()
        self.widget = QStackedWidget()
        self.widget.addWidget(self.setup)
        self.widget.addWidget(self.results)
        self.standings = Standings()
        self._index: GameIndex | None = None
        self._job = Job()  # playing the tournament, or reading it
        self._preview = Job()
        self._playing = False
        self._chosen: AnyRecord | None = None  # a finished game, shown in place of the live one
        self._earlier: list[tuple[str, Path]] = []
        self._connect()
        if last := workspace.settings.get(_LAST_FOLDER, lambda field: Path(field.text(4096)), None):
            self.open(last, quietly=True)

    @property
    def running(self) -> bool:
        return self._playing and self._job.active

    def enter(self) -> None:
        record = self.workspace.record
        self._offer_players()
        self.setup.back.setVisible(self._index is not None)
        if not self.running and (not self._index or self._index.tournament.game != record.game):
            self.widget.setCurrentWidget(self.setup)
        self._list_earlier()

    def open(self, folder: Path, quietly: bool = False) -> None:
        """Show the tournament in a folder, as far as it has come."""

        def loaded(tournament: Tournament) -> None:
            if quietly and self._index:
                return
            index = self._adopt(folder, tournament)
            self._job = self.workspace.jobs.start(
                partial(read_standings, folder, tournament, index.add), self._ended
            )
            if not quietly or tournament.game == self.workspace.record.game:
                self.widget.setCurrentWidget(self.results)

        on_error = (lambda _error: None) if quietly else None
        self.workspace.jobs.with_files(
            partial(load_tournament, folder, self.workspace.plugins.games), loaded, on_error
        )

    def _offer_players(self) -> None:
        record, bots = self.workspace.record, self.workspace.settings.bots
        game = game_named(record.game.name, self.workspace.plugins.games)  # with the user's evaluations
        self.setup.show_game(game, record.state, list(map(bot, bots)))

    def _connect(self) -> None:
        self.setup.begin.clicked.connect(self._begin)
        self.setup.back.clicked.connect(lambda: self.widget.setCurrentWidget(self.results))
        self.results.new.clicked.connect(lambda: self.widget.setCurrentWidget(self.setup))
        self.results.toggle.clicked.connect(self._toggle)
        self.results.replay_forfeits.clicked.connect(self._replay_forfeits)
        self.results.games.selectionModel().currentRowChanged.connect(
            lambda cell: self._choose_game(cell.row())
        )
        self.results.games.activated.connect(lambda cell: self._load_game(cell.row(), self._replay))
        self.results.tabs.currentChanged.connect(self._follow_live_game)
        self.results.replay.clicked.connect(lambda: self._replay(self._chosen))
        self._exports = ExportMenu(self.workspace, self.results)
        menu = QMenu(self.widget)
        menu.aboutToShow.connect(partial(self._fill_earlier, menu))
        for button in (self.setup.earlier, self.results.earlier):
            button.setMenu(menu)

    def _begin(self) -> None:
        try:
            tournament = self.setup.tournament()
        except InputError as error:
            self.setup.show_problem(str(error))
            return
        self.setup.show_problem("")
        self._adopt(new_folder(tournament.game), tournament)
        self.widget.setCurrentWidget(self.results)
        self._play()

    def _adopt(self, folder: Path, tournament: Tournament) -> GameIndex:
        self._job.cancel()
        self._preview.cancel()
        self._index, self.standings = GameIndex(folder, tournament), Standings()
        self._playing, self._chosen = False, None
        self.results.show_tournament(self._index)
        self.results.show_status(running=False)
        self.results.toggle.setFocus()
        self.setup.back.show()
        self.workspace.settings.put(_LAST_FOLDER, str(folder))
        return self._index

    def _toggle(self) -> None:
        if self.running:
            self._job.stop()
        else:
            self._play()

    def _replay_forfeits(self) -> None:
        self.standings = Standings()  # they will count fewer games for a while
        self._play(replay_forfeits=True)

    def _play(self, replay_forfeits: bool = False) -> None:
        assert self._index
        self._job.cancel()
        runner = partial(
            Runner,
            self._index.tournament,
            self._index.folder,
            BotCommands(self.workspace.settings.bots),
            workers=self.setup.workers.value(),
            replay_forfeits=replay_forfeits,
            watched=True,
            on_result=self._index.add,
        )
        self._playing, self._chosen = True, None
        self._job = self.workspace.jobs.start(
            lambda control: runner(notify=control.report).run(control),
            self._ended,
            self._progressed,
            self._failed,
        )
        self.results.show_status(running=True)

    def _progressed(self, news: Standings | LiveGame | str) -> None:
        if isinstance(news, str):
            self.standings = Standings()  # games may have been set aside
            self.workspace.notify(news)
        elif isinstance(news, Standings):
            self._show(news)
        elif not self._chosen:
            styles = view_of(self.results.tournament.game).styles(news.state)
            self.results.show_board(news.number, Scene(news.state, styles), live=True)
            self.results.show_status(self.running)

    def _show(self, standings: Standings) -> None:
        # A resume that is stopped early has not read them all.
        if standings.games and standings.games >= self.standings.games:
            self.standings = standings
            self.results.show_standings(standings)
        self.results.show_status(self.running)

    def _ended(self, standings: Standings) -> None:
        self._show(standings)
        if not self._chosen:
            self._choose_game(self.standings.games - 1)
        self._list_earlier()

    def _failed(self, error: Exception) -> None:
        self.results.show_status(running=False)
        if not isinstance(error, InputError):
            return  # the window reports it
        if self.results.shown.games:
            self.workspace.notify(str(error), error=True)
        else:
            self.widget.setCurrentWidget(self.setup)
            self.setup.show_problem(str(error))

    def _follow_live_game(self) -> None:
        if self.running:
            self._chosen = None

    def _choose_game(self, number: int) -> None:
        def show(record: AnyRecord) -> None:
            self._chosen = record
            self.results.show_board(number, view_of(record.game).scene(record), live=False)

        if number >= 0:
            self._load_game(number, show)

    def _load_game(self, number: int, on_done: Callable[[AnyRecord], Any]) -> None:
        assert self._index
        self._preview.cancel()
        load = partial(load_record, self._index.folder, self._index.tournament, number)
        self._preview = self.workspace.jobs.with_files(load, on_done)

    def _replay(self, record: AnyRecord | None) -> None:
        """The table gets a copy, which it may change."""
        assert record
        copy = read_record(Field.of(write_record(record)), [record.game])
        copy.go_to(copy.root)
        self.workspace.play(copy, paused=True)
        self.workspace.notify(_("Step through the game with Redo or the list of moves, or open Review."))

    def _list_earlier(self) -> None:
        self.workspace.jobs.with_files(
            partial(earlier_tournaments, self.workspace.plugins.games), partial(setattr, self, "_earlier")
        )

    def _fill_earlier(self, menu: QMenu) -> None:
        menu.clear()
        for title, folder in self._earlier:
            menu.addAction(no_mnemonic(title), partial(self.open, folder))
        menu.addSeparator()
        ask = partial(choose_folder, self.widget, _("Open a tournament's folder"), self.open)
        menu.addAction(_("From a Folder…"), ask)


class ExportMenu:
    """Exports whichever tournament the results show."""

    def __init__(self, workspace: Workspace, results: ArenaResults) -> None:
        self._workspace, self._results = workspace, results
        menu, spreadsheet = results.export.menu(), [_("Spreadsheet (*.csv)")]
        for title, kinds, suggested, start in (
            (_("Standings as CSV…"), spreadsheet, "standings.csv", self._export_standings),
            (_("Every Game as CSV…"), spreadsheet, "games.csv", self._export_games),
            (_("Chart as a Picture…"), picture_kinds(), "strength.png", self._export_chart),
            (_("Report as a Web Page…"), [_("Web page (*.html)")], "report.html", self._export_report),
        ):
            menu.addAction(title, partial(choose_target, results, title, kinds, suggested, start))
        menu.addSeparator()
        menu.addAction(_("Copy the Command That Repeats It"), self._copy_command)

    def _export_standings(self, path: Path) -> None:
        rows = report.standings_csv(self._results.tournament, self._results.shown)
        export(self._workspace, partial(write_csv, rows=rows), path)

    def _export_games(self, path: Path) -> None:
        index = self._results.index
        results = counted_results(index.folder, index.tournament, self._results.shown.games)
        export(self._workspace, partial(write_csv, rows=report.games_csv(index.tournament, results)), path)

    def _export_chart(self, path: Path) -> None:
        self._results.refresh_chart()
        export_chart(self._workspace, self._results.chart, path)

    def _export_report(self, path: Path) -> None:
        """Replaying every game holds the GIL for seconds, so a child does it."""
        index = self._results.index
        self._workspace.notify(_("Writing the report…"))
        self._workspace.jobs.start_in_child(
            _write_report,
            (path, index.folder, index.tournament, self._results.shown),
            lambda _nothing: say_saved(self._workspace, path),
        )

    def _copy_command(self) -> None:
        index = self._results.index
        command = command_line(index.tournament, str(index.folder / START), "tournament")
        self._workspace.jobs.with_files(
            partial(restore_start, index.folder, index.tournament), lambda _none: None
        )
        QGuiApplication.clipboard().setText(command)
        self._workspace.notify(_("Copied: {command}").format(command=command))


def _write_report(
    path: Path, folder: Path, tournament: Tournament, standings: Standings, _control: Control
) -> None:
    write_report(path, folder, tournament, standings)


def new_folder(game: AnyGame) -> Path:
    return _tournaments_folder() / f"{datetime.now():%Y-%m-%d-%H%M%S}-{game.name}-{uuid.uuid4().hex[:4]}"


def earlier_tournaments(games: Games = ()) -> list[tuple[str, Path]]:
    """The title and folder of each, the latest first."""
    found = []
    for terms in sorted(_tournaments_folder().glob(f"*/{TERMS}"), reverse=True)[:_MOST_LISTED]:
        with suppress(InputError, OSError):
            tournament, begun = (
                load_tournament(terms.parent, games),
                datetime.fromtimestamp(terms.stat().st_mtime),
            )
            players = " · ".join(map(player_title, tournament.entrants))
            title = f"{begun:%Y-%m-%d %H:%M}  {tournament.game.title}: {players}"
            found.append(
                (title if len(title) <= _LONGEST_TITLE else title[:_LONGEST_TITLE] + "…", terms.parent)
            )
    return found


def _tournaments_folder() -> Path:
    return data_folder() / "tournaments"
