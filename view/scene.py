"""The values that a board or a picture draws."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, Protocol

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from model.analysis import Analysis
from model.game import M, S
from view.paint.marbles import SeatStyle


@dataclass(frozen=True)
class Step(Generic[S, M]):
    before: S
    move: M
    mover: str
    after: S  # before any chance event that followed


@dataclass(frozen=True)
class Scene(Generic[S, M]):
    """All that a board shows. Its states hold only what the viewer may see."""

    state: S
    styles: Mapping[str, SeatStyle]
    recent: tuple[Step[S, M], ...] = ()  # the last round of moves, the latest last
    interactive: bool = False  # whether the person at the screen may move
    viewer: str | None = None  # the seat that the board should face
    subject: str | None = None  # the seat whose goal is lit, if not the one to move
    coordinates: bool = False  # whether a picture names its rows
    shows_destinations: bool = True  # of the piece in hand; a puzzle may keep them to itself


@dataclass(frozen=True)
class Advice:
    """A search of the scene's state, to draw on the board."""

    analysis: Analysis
    is_hint: bool = True  # stress the best move; otherwise show the expected line


@dataclass(frozen=True)
class HelpPage:
    title: str
    text: str
    scene: Scene[Any, Any]
    advice: Advice | None = None


class ScenePainter(Protocol):
    def paint(
        self, painter: QPainter, area: QRectF, scene: Scene[Any, Any], advice: Advice | None = None
    ) -> None: ...
