"""The Arena's page: it starts, stops, resumes and reopens tournaments, which run while other pages show."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QMenu, QStackedWidget

from ai.arena.runner import Runner, read_standings
from ai.runtime.bots import BotCommands
from ai.runtime.threads import usable_cores
from controller.arena.exports import ExportMenu
from controller.arena.tournament_folders import earlier_tournaments, new_folder
from controller.window.background.jobs import Job
from controller.window.tools import Screen, Workspace
from model.arena.folder import load_record, load_tournament
from model.arena.game_index import GameIndex
from model.arena.standings import LiveGame, Standings
from model.arena.tournament import Tournament
from model.errors import InputError
from model.files.field import Field
from model.files.saved_game import read_record, write_record
from model.games import game_named
from model.language import _
from model.player import bot
from model.record import AnyRecord
from view.arena.results import ArenaResults
from view.arena.setup import ArenaSetup
from view.controls.dialogs import choose_folder
from view.controls.widgets import no_mnemonic
from view.game_view import Scene, view_of

_LAST_FOLDER = "arena_folder"


class ArenaScreen(Screen):
    widget: QStackedWidget

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.setup, self.results = ArenaSetup(usable_cores()), ArenaResults()
        self.widget = QStackedWidget()
        self.widget.addWidget(self.setup)
        self.widget.addWidget(self.results)
        self.folder = Path()
        self.standings = Standings()
        self._index: GameIndex | None = None
        self._job: Job | None = None  # playing the tournament, or reading it
        self._preview: Job | None = None
        self._playing = False
        self._chosen: AnyRecord | None = None  # a finished game, shown in place of the live one
        self._earlier: list[tuple[str, Path]] = []
        self._connect()
        if last := workspace.settings.get(_LAST_FOLDER, lambda field: Path(field.text(4096)), None):
            self.open(last, quietly=True)

    @property
    def running(self) -> bool:
        return self._playing and self._job is not None and self._job.active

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
        self.results.games.game_selected.connect(self._choose_game)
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
        for job in filter(None, (self._job, self._preview)):
            job.cancel()
        self.folder, self._index, self.standings = folder, GameIndex(folder, tournament), Standings()
        self._playing, self._chosen = False, None
        self.results.show_tournament(self._index)
        self.results.show_status(running=False)
        self.results.toggle.setFocus()
        self.setup.back.show()
        self.workspace.settings.put(_LAST_FOLDER, str(folder))
        return self._index

    def _toggle(self) -> None:
        if self._job and self.running:
            self._job.stop()
        else:
            self._play()

    def _replay_forfeits(self) -> None:
        self.standings = Standings()  # they will count fewer games for a while
        self._play(replay_forfeits=True)

    def _play(self, replay_forfeits: bool = False) -> None:
        assert self._index
        if self._job:
            self._job.cancel()
        runner = partial(
            Runner,
            self._index.tournament,
            self.folder,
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
        if self.standings.games and not self._chosen:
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

        self._load_game(number, show)

    def _load_game(self, number: int, on_done: Callable[[AnyRecord], Any]) -> None:
        assert self._index
        if self._preview:
            self._preview.cancel()
        load = partial(load_record, self.folder, self._index.tournament, number)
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
