"""The contract between the window and its tools, and the register of those that serve every game."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from controller.plugins import Plugins
from controller.settings import Settings
from controller.window.background.jobs import Jobs
from controller.window.background.searcher import Searcher
from controller.window.games.keeper import ResultKeeper
from controller.window.play.turns import Turns
from model.errors import InputError
from model.files.writing import write_file
from model.game import AnyGame
from model.games import offered, registration_of
from model.language import _
from model.record import AnyRecord
from view.controls.chart import Chart


class Workspace(Protocol):
    """What a tool may ask of the window."""

    jobs: Jobs
    searcher: Searcher
    settings: Settings
    plugins: Plugins
    people: ResultKeeper
    turns: Turns  # the table's turn loop, for a tool that seats people

    @property
    def window(self) -> QWidget: ...

    @property
    def record(self) -> AnyRecord:
        """The game on the table. Read it; change it only through `play`."""

    @property
    def viewer(self) -> str | None:
        """The seat that the table's board faces now, for `Scene.viewer`."""

    def play(self, record: AnyRecord, paused: bool = False) -> None:
        """Show `record` on the table at its current place. Another game there goes to Earlier Games."""

    def show_tool(self, name: str) -> None: ...

    def show_game(self, name: str) -> None: ...

    def mark_game(self, game: AnyGame) -> None:
        """Light this game's tab in place of the table's, until the page is left."""

    def screen_of(self, name: str) -> "Screen":
        """A tool's screen, made if need be, and not shown."""

    def notify(self, text: str, error: bool = False) -> None:
        """Show a message over the window. An error stays until it is dismissed, or play goes on."""


class Screen(QObject):
    """A tool's controller, made on first use from the workspace alone, and kept until the window closes."""

    widget: QWidget

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window)
        self.workspace = workspace

    def enter(self) -> None:
        """The user asked for the tool. A page is shown afterwards; any other tool shows its own widget."""

    def leave(self) -> None:
        """The user left this page."""

    def stands_alone(self) -> bool:
        """Whether its own window should stay when the main one is closed."""
        return False

    def close(self) -> None:
        """The window is closing: store what must be kept. Its jobs are cancelled afterwards."""


@dataclass(frozen=True)
class Tool:
    name: str
    title: str
    screen: str  # "module:class", imported on first use so that the window opens fast
    keys: str = ""
    is_page: bool = True  # it takes the table's place in the window; otherwise it is a window or dialog
    has_tab: bool = True  # of a page, in the top bar
    has_button: bool = True  # of a game's own tool, above the board


COMMON_TOOLS: tuple[Tool, ...] = (
    Tool("review", _("Review"), "controller.review:ReviewScreen", "Ctrl+R"),
    Tool("puzzles", _("Puzzles"), "controller.puzzles:PuzzlesScreen", "Ctrl+U"),
    Tool("lab", _("Search Lab"), "controller.lab.screen:LabScreen", "F2"),
    Tool(
        "tutorial", _("Learn Chinese Checkers"), "controller.checkers.tutorial:TutorialScreen", has_tab=False
    ),
    Tool("arena", _("Arena"), "controller.arena:ArenaScreen", "Ctrl+Shift+A", has_tab=False),
    Tool("people", _("People…"), "controller.people:PeopleScreen", "F6", is_page=False),
    Tool(
        "phones", _("Invite Phones…"), "controller.phones.screen:PhonesScreen", "Ctrl+Shift+P", is_page=False
    ),
    Tool("bots", _("Bots…"), "controller.window.shell.plugins_screen:BotsScreen", is_page=False),
    Tool("plugins", _("Plug-ins…"), "controller.window.shell.plugins_screen:PluginsScreen", is_page=False),
)


def tools_of(game: AnyGame) -> tuple[Tool, ...]:
    """A game's own tools."""
    return tuple(offered(registration_of(game).tools) or ())


def export(workspace: Workspace, write: Callable[[Path], None], path: Path) -> None:
    workspace.jobs.with_files(partial(write, path), lambda _nothing: say_saved(workspace, path))


def export_chart(workspace: Workspace, chart: Chart, path: Path) -> None:
    """A chart is a widget, so it is drawn on this thread."""
    try:
        picture = chart.picture_for(path)
    except InputError as error:
        workspace.notify(str(error), error=True)
    else:
        export(workspace, partial(write_file, content=picture), path)


def say_saved(workspace: Workspace, path: Path) -> None:
    workspace.notify(_("Saved {path}").format(path=path))
