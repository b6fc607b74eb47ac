"""The widgets that each game supplies, and a still picture that serves them all."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, Protocol, TypeVar

from PySide6.QtCore import QElapsedTimer, QEvent, QObject, QPointF, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from model.analysis import Analysis
from model.files.field import Field
from model.game import AnyGame
from model.language import _
from model.seats import Seat
from view.paint.drawing import smooth_painter
from view.paint.theme import look
from view.places import Place, PlaceReader
from view.scene import Advice, Scene, ScenePainter

_FRAME_MS = 10  # under a display's 16 ms, so that a late tick still makes its frame


class Motion(QObject):
    """Runs `progress` from 0 to 1. With reduced motion it never runs, and `progress` stays 1."""

    advanced = Signal()
    finished = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.progress = 1.0
        self.seconds = 0.0  # how long it takes in all, while it runs
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer, interval=_FRAME_MS)
        self._timer.timeout.connect(self._tick)

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def start(self, seconds: float) -> None:
        self.stop()
        self.seconds = 0.0 if look.reduced_motion else seconds * look.tempo
        if self.seconds > 0:
            self.progress = 0.0
            self._clock.start()
            self._timer.start()

    def stop(self) -> None:
        """Jump to the end, without a signal."""
        self._timer.stop()
        self.progress, self.seconds = 1.0, 0.0

    def _tick(self) -> None:
        self.progress = min(1.0, self._clock.elapsed() / 1000 / self.seconds)
        if self.progress == 1.0:
            self.stop()
        self.advanced.emit()
        if not self.running:
            self.finished.emit()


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

    scene: Scene[Any, Any]  # shown before the board is first painted
    advice: Advice | None = None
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
        self._reader = PlaceReader(self, self.places, self.summary)
        self.move_chosen.connect(self._reader.rest)

    def show_scene(self, scene: Scene[Any, Any], animate: bool = False) -> None:
        """Replace the scene, ending any animation. `animate` plays the last of `scene.recent`."""
        raise NotImplementedError

    def show_advice(self, advice: Advice | None) -> None:
        """Draw a hint or an expected line. The table clears it whenever the position changes."""
        self.advice = advice
        self.update()

    def show_values(self, advice: Advice | None) -> None:
        """Draw the value of every move, for boards that set `wants_values`."""

    def show_thinking(self, analysis: Analysis | None) -> None:
        """Draw the moves that a search of this scene is weighing, and the reply that it fears."""

    def places(self) -> Sequence[Place]:
        """What a screen reader can read and press, in reading order."""
        return ()

    def summary(self) -> str:
        """The whole position, to be read aloud."""
        return ""

    def news(self) -> str:
        """What the eye takes in after a move, and the move's own words leave out."""
        return ""

    def finish_line(self, seat: str) -> QPointF:
        """The pixel around which to celebrate that seat's place."""
        return QPointF(self.rect().center())

    def begin_game(self) -> None:
        """The next scene belongs to another game."""


class AimedBoard(Board, Generic[T]):
    """The pointer or the keys aim at something, and a click or Enter plays it."""

    def __init__(self, game: AnyGame) -> None:
        super().__init__()
        self.aimed: T | None = None
        self._is_over = game.is_over
        self.motion.advanced.connect(self.update)

    def _under(self, point: QPointF) -> T | None:
        raise NotImplementedError

    def _play(self, aimed: T) -> None:
        raise NotImplementedError

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._aim(self._under(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._aim(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._choose(self._under(event.position()))

    def _aim(self, aimed: T | None) -> None:
        if aimed != self.aimed and (aimed is None or self.scene.interactive):
            self.aimed = aimed
            self.setCursor(Qt.CursorShape.ArrowCursor if aimed is None else Qt.CursorShape.PointingHandCursor)
            self.update()

    def _choose(self, aimed: T | None) -> None:
        self._aim(aimed)
        if self.scene.interactive and aimed is not None:
            self._play(aimed)
        elif not (self.scene.interactive and self.motion.running):
            self._refuse(self.prompt)

    def _refuse(self, reason: str) -> None:
        if not self.scene.interactive:
            reason = _("The game is over.") if self._is_over(self.scene.state) else _("It is not your turn.")
        self.objected.emit(reason)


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
            with smooth_painter(self) as painter:
                view.paint(painter, QRectF(self.rect()), scene, advice)
