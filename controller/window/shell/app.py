"""One window, wired together. It is the `Workspace` that tools see."""

import logging
import re
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from pkgutil import resolve_name
from random import Random

from PySide6.QtCore import QObject
from PySide6.QtGui import QCloseEvent

from controller.plugins import Plugins
from controller.settings import Settings, data_folder
from controller.window.background.jobs import Jobs, Writes
from controller.window.background.searcher import Searcher
from controller.window.games.files import Files
from controller.window.games.keeper import ResultKeeper
from controller.window.games.open_games import OpenGames
from controller.window.play.presenter import PlayPresenter
from controller.window.play.speaker import Speaker
from controller.window.shell.dialogs import Dialogs
from controller.window.shell.menus import Menus
from controller.window.shell.preferences import Preferences
from controller.window.tools import COMMON_TOOLS, Screen, tools_of
from model.files.field import Field
from model.game import AnyGame
from model.games import game_named
from model.language import _
from model.record import AnyRecord, Record
from model.wording import listed
from view.puzzles import TutorialOffer
from view.shell.main_window import PLAY, MainWindow


def log_path() -> Path:
    return data_folder() / "plyground.log"


def start_log() -> None:
    handlers: list[logging.Handler] = [logging.StreamHandler()]
    with suppress(OSError):  # a read-only folder must not keep the window from opening
        log_path().parent.mkdir(parents=True, exist_ok=True)
        handlers.append(RotatingFileHandler(log_path(), maxBytes=500_000, backupCount=1, encoding="utf-8"))
    logging.basicConfig(handlers=handlers, format="%(asctime)s %(levelname)s %(name)s: %(message)s")


def summary_of(error: BaseException) -> str:
    """The error's kind and last line, without the colour codes that Numba adds."""
    lines = re.sub(r"\x1b\[[\d;]*m", "", str(error)).strip().splitlines()
    return ": ".join([type(error).__name__, *(line[:200] for line in lines[-1:])])


def catch_errors(report: Callable[[BaseException], object]) -> None:
    """Qt only prints an exception in a slot. `report` must be safe to call from any thread."""
    sys.excepthook = lambda _kind, error, _traceback: report(error)
    threading.excepthook = lambda arguments: arguments.exc_value and report(arguments.exc_value)


_CLOSING_SECONDS = 0.1  # searches stop at once; only loading the kernels cannot be interrupted
_log = logging.getLogger(__name__)


class App(QObject):
    def __init__(
        self, record: AnyRecord | None = None, file: Path | None = None, plugins: Plugins | None = None
    ) -> None:
        super().__init__()
        self.plugins = plugins or Plugins(Settings())
        self.settings, games = self.plugins.settings, self.plugins.games
        pages = {tool.name: tool.title for tool in COMMON_TOOLS if tool.is_page and tool.has_tab}
        self.tools = {t.name: t for t in (*COMMON_TOOLS, *(t for game in games for t in tools_of(game)))}
        self.screens: dict[str, Screen] = {}
        self.page = PLAY
        self._closed = self._warned_of_loss = self._handling_error = False
        self.window = MainWindow({game.name: game.title for game in games}, pages)
        is_first_launch = record is None and not self.settings.path.exists()
        self.jobs = Jobs(self)
        self.writes = Writes(self.jobs)
        self.people = ResultKeeper(self.jobs, self.writes)
        self.searcher = Searcher(self.jobs, self.settings)
        self.preferences = Preferences(self.window, self.settings)
        self.open_games = OpenGames(
            self.jobs, self.writes, self.searcher, self.settings, games, self._first_game()
        )
        self.turns = self.open_games.turns
        self.speaker = Speaker(self.jobs, self.preferences.sounds)
        self.presenter = PlayPresenter(self, self.turns, self.window.play, self.speaker)
        self.files = Files(self, self.open_games)
        self.dialogs = Dialogs(self, self.open_games)
        self._menus = Menus(self.window, self.files, self.dialogs, self.preferences, self.tools.values())
        self._connect()
        self.open_games.begin(record, file)
        self.presenter.timer.allow(self.preferences.turn_seconds)
        if is_first_launch:
            offer = TutorialOffer(self.presenter.board, lambda: self.show_tool("tutorial"))
            for signal in (self.presenter.board.move_chosen, self.window.sofa.toggled):
                signal.connect(offer.hide)
        if file:
            self.files.remember(file)
        if self.settings.get("phones", Field.flag, False):  # guests were seated when the window last closed
            self.screen_of("phones")
        if problems := " ".join((self.settings.problem, *self.plugins.problems)).strip():
            self.notify(problems, error=True)

    @property
    def record(self) -> AnyRecord:
        return self.turns.record

    @property
    def viewer(self) -> str | None:
        return self.presenter.board.facing or self.record.first_person

    def play(self, record: AnyRecord, paused: bool = False) -> None:
        self.open_games.open(record, paused=paused)

    def notify(self, text: str, error: bool = False) -> None:
        self.window.notice.show_message(text, error)

    def show_game(self, name: str) -> None:
        if name == self.record.game.name:
            self.show_tool(PLAY)
        else:
            self.open_games.switch_to(game_named(name, self.plugins.games))

    def mark_game(self, game: AnyGame) -> None:
        self.window.game_tabs[game.name].setChecked(True)
        self._menus.show_tools_of(game)

    def show_tool(self, name: str) -> None:
        if name == PLAY:
            self._leave_page(PLAY)
            self.window.show_page(PLAY, self.window.play)
            return
        if self.tools[name].is_page and self.turns.live.has_secrets(self.turns.elsewhere):
            self.show_tool(PLAY)
            words = _("{page} would show cards that are on phones. It opens once they are played.")
            self.notify(words.format(page=self.tools[name].title))
            return
        screen = self.screen_of(name)
        if name == "lab" or (name == "review" and self.record.has_moves):
            self._note_help(self.tools[name].title)
        if self.tools[name].is_page:
            self._leave_page(name)
        screen.enter()
        if self.page == name:
            self.window.show_page(name, screen.widget)

    def screen_of(self, name: str) -> Screen:
        if name not in self.screens:
            self.screens[name] = resolve_name(self.tools[name].screen)(self)
        return self.screens[name]

    def report_crash(self, error: BaseException) -> None:
        """For an error that nothing expected: log it, save the game, and say so."""
        _log.error("Unexpected error", exc_info=error)
        if self._closed or self._handling_error:
            return
        self._handling_error = True
        try:
            message = _("Something went wrong ({error}). Your game is saved, and the details are in {log}.")
            self.notify(message.format(error=summary_of(error), log=log_path()), error=True)
            self.open_games.autosave()
        finally:
            self._handling_error = False

    def quit(self) -> None:
        """Close every window."""
        if self.window.close():
            self.shut_down()

    def shut_down(self) -> None:
        """Store what must be kept and end all work. Safe to call twice."""
        if self._closed:
            return
        for screen in self.screens.values():
            screen.close()
        self.turns.set_watched(False)
        self.preferences.remember_layout()
        self._closed = True
        self.writes.close()
        self.jobs.close(_CLOSING_SECONDS)
        self.searcher.bots.close()
        self.open_games.autosaves.close()

    def _open_fresh_games(self) -> None:
        """A plug-in that was just added or edited."""
        for game in self.plugins.fresh_games:
            self.window.offer_game(game.name, game.title)
            self.presenter.forget_board(game.name)
            self.play(Record(game, game.opening(Random())))

    def _first_game(self) -> AnyGame:
        """The plug-in that the command line gave, or else the game played last, if that is still here."""
        games, given = self.plugins.games, self.plugins.given_games
        name = given[0].name if given else self.settings.get("game", Field.text, "")
        return next((game for game in games if game.name == name), games[0])

    def _connect(self) -> None:
        window, page = self.window, self.window.play
        self.settings.on_change = self._save_settings
        self.plugins.on_change.append(self._open_fresh_games)
        self.settings.on_problem = self.jobs.refused.emit
        self.people.renamed.connect(self.open_games.rename_person)
        self.turns.on_rename = self.people.mend
        self.preferences.turn_seconds_chosen.connect(self.presenter.timer.allow)
        self.jobs.refused.connect(self._show_error)
        self.jobs.crashed.connect(self.report_crash)
        self.open_games.switched.connect(self._show_table)
        self.open_games.renamed.connect(self._show_title)
        self.turns.changed.connect(self._retire_notice)
        window.game_chosen.connect(self.show_game)
        window.page_chosen.connect(self.show_tool)
        window.file_dropped.connect(self.files.open)
        window.quit_wanted.connect(self.quit)
        window.closing.connect(self._close)
        window.new_game.triggered.connect(self.dialogs.new_game)
        window.how_to_play.triggered.connect(self.dialogs.how_to_play)
        page.seats.seat_clicked.connect(self.dialogs.change_seat)
        page.resign.triggered.connect(self.dialogs.resign)
        page.rematch.triggered.connect(self.turns.rematch)
        page.results.new_game.clicked.connect(self.dialogs.new_game)
        page.results.review.clicked.connect(lambda: self.show_tool("review"))
        page.results.rematch.clicked.connect(self.turns.rematch)

    def _note_help(self, page: str) -> None:
        """It shows the best move in the table's position."""
        entries = len(self.record.log)
        self.turns.note_help()
        if names := [entry.who.name for entry in self.record.log[entries:] if entry.who.name]:
            words = _("{page} shows good moves, so this game gives {name} no rating.")
            if not self.record.apart:
                self.notify(words.format(page=page, name=listed(list(dict.fromkeys(names)))))

    def _save_settings(self) -> None:
        self.writes.write(
            self.settings.path, self.settings.save, _("The settings could not be saved. {cause}")
        )

    def _show_error(self, text: str) -> None:
        self.notify(text, error=True)

    def _retire_notice(self, by_move: bool) -> None:
        mover = self.record.last_move.mover
        if by_move and mover and self.record.seats[mover].player.is_person:
            self.window.notice.retire()

    def _show_table(self) -> None:
        self._show_title()
        self._menus.show_board_actions(self.presenter.board.actions())
        self.show_tool(PLAY)
        self.presenter.board.setFocus()

    def _show_title(self) -> None:
        game = self.record.game
        self.window.show_game(game.name, game.title, self.open_games.current.file)
        self._menus.show_tools_of(game)

    def _leave_page(self, new_page: str) -> None:
        old_page, self.page = self.page, new_page
        if old_page not in (PLAY, new_page):
            self.screens[old_page].leave()
            self._show_title()
        self.turns.set_watched(new_page == PLAY)
        self._menus.enable_table_actions(new_page == PLAY)

    def _close(self, event: QCloseEvent) -> None:
        if self.open_games.has_unsaved and not self._warned_of_loss and not self._closed:
            event.ignore()
            self.writes.retry()
            self.jobs.with_files(lambda: None, lambda _nothing: self._close_if_saved())
        elif not self._closed and any(s.stands_alone() for s in self.screens.values()):
            self.turns.set_watched(False)  # the program ends with its last window
        else:
            self.shut_down()

    def _close_if_saved(self) -> None:
        if self.open_games.has_unsaved:
            self._warned_of_loss = True
            self._show_error(_("A game could not be saved. Use Save As, or close again to leave without it."))
        else:
            self.quit()
