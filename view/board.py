"""The widgets that each game supplies, and a still picture that serves them all."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol, TypeVar

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from model.analysis import Analysis
from model.files.field import Field
from model.seats import Seat
from view.paint.motion import Motion
from view.scene import Advice, Scene, ScenePainter

T = TypeVar("T")


class Board(QWidget):
    """Shows a scene and lets a person choose a move.

    Actions added with `addAction` appear as buttons above the board (with the icon that their
    `icon_name` property names, or else their text) and in the View menu; with the property
    `menu_only`, there alone. In a review or a puzzle, only those with `gives_no_help` work.
    """

    move_chosen = Signal(object)  # a legal move
    start_chosen = Signal(object)  # a state, from which to begin another game
    objected = Signal(str)  # why a click or key did nothing
    prompted = Signal(str)  # what to do next, in the middle of a move
    overlay_changed = Signal()  # `wants_values` has changed

    prompt = ""  # a sentence that tells the person how to move
    wants_values = False  # while true, the table sends `show_values` an analysis of every move
    draws_thinking = False  # whether `show_thinking` does anything
    hops = 1  # in the move that it animated last

    @property
    def facing(self) -> str | None:
        """The seat at the bottom, if the board can be turned."""
        return None

    @property
    def gives_help(self) -> bool:
        """Whether it shows which moves are good."""
        return self.wants_values

    def __init__(self) -> None:
        super().__init__()
        self.motion = Motion(self)  # the table holds the next move back while it runs
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(240, 240)
        self.setMouseTracking(True)

    def show_scene(self, scene: Scene[Any, Any], animate: bool = False) -> None:
        """Replace the scene, ending any animation. `animate` plays the last of `scene.recent`."""
        raise NotImplementedError

    def show_advice(self, advice: Advice | None) -> None:
        """Draw a hint or an expected line. The table clears it whenever the position changes."""
        raise NotImplementedError

    def show_values(self, advice: Advice | None) -> None:
        """Draw the value of every move, for boards that set `wants_values`."""

    def show_thinking(self, analysis: Analysis | None) -> None:
        """Draw the moves that a search of this scene is weighing, and the reply that it fears."""

    def finish_line(self, seat: str) -> QPointF:
        """The pixel around which to celebrate that seat's place."""
        return QPointF(self.rect().center())

    def begin_game(self) -> None:
        """The next scene belongs to another game."""


class Memory(Protocol):
    """The settings, as far as a form needs them."""

    def get(self, key: str, read: Callable[[Field], T], default: T) -> T: ...

    def put(self, key: str, data: Any) -> None: ...


class SetupForm(QWidget):
    def use_memory(self, memory: Memory) -> None:
        """Called first, for a form that keeps more than the last table, such as presets."""

    def use_jobs(self, jobs: Any) -> None:
        """Called first too, with the window's `Jobs`, for a form that has slow work to do."""

    def show_table(self, start: Any, seats: Mapping[str, Seat]) -> None:
        """Fill the form from the last game's start and seats."""
        raise NotImplementedError

    def table(self) -> tuple[Any, dict[str, Seat]]:
        """The start and the seats, or InputError with what to change."""
        raise NotImplementedError


class Picture(QWidget):
    """Any game's position, to look at only."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[ScenePainter, Scene[Any, Any], Advice | None] | None = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(120, 120)

    def sizeHint(self) -> QSize:
        return QSize(320, 320)

    def show_scene(self, view: ScenePainter, scene: Scene[Any, Any], advice: Advice | None = None) -> None:
        self._shown = view, scene, advice
        self.update()

    def clear(self) -> None:
        self._shown = None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown:
            view, scene, advice = self._shown
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                view.paint(painter, QRectF(self.rect()), scene, advice)
