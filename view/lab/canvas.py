"""The tree on screen: drag to pan, wheel to zoom, click to select, double-click to fold."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPaintEvent,
    QResizeEvent,
    QSinglePointEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from model.lab.trace import NONE, ROOT, Outline
from model.language import _
from view.lab.camera import Camera, is_too_wide, line_layout, whole_layout
from view.lab.glyphs import LEGEND_HEIGHT
from view.lab.painting import GUTTER, TreePicture
from view.paint.drawing import smooth_painter
from view.paint.marbles import SeatStyle
from view.paint.theme import look
from view.text.labels import Labels

_READABLE_COLUMN = 46.0
_UNREADABLE_COLUMN = 20.0
_DRAG = 4  # pixels, before a click becomes one
_NOTCH = 120  # of a wheel
_PROJECTED_LINES = 1.7
_ZOOM_A_NOTCH = 1.45


class TreeCanvas(QWidget):
    node_chosen = Signal(int)
    layout_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("The search tree"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(300, 160)
        self.outline: Outline | None = None
        self.along_line = False  # only one line is unfolded, and each of its rows has the whole width
        self.sheet: Labels | None = None  # a student's answers, shown in place of the search
        self._scale, self._is_projected = 1.0, False
        self.camera = Camera(self._area())
        self.selected = ROOT
        self._styles: Mapping[str, SeatStyle] = {}
        self._step = 0
        self._message = ""
        self._stale: TreePicture | None = None
        self._grip: QPointF | None = None
        self._dragged = False
        self._wheeled = 0

    def show_outline(self, outline: Outline, styles: Mapping[str, SeatStyle]) -> None:
        self.outline, self._styles, self._step, self.selected = outline, styles, 0, ROOT
        self._stale = None
        self.follow_line(is_too_wide(outline))

    def follow_line(self, on: bool) -> None:
        self.along_line = on
        if self.outline and on:
            self.outline.unfold_all()
        self.fit()
        self.layout_changed.emit()

    def magnify(self, scale: float, is_projected: bool) -> None:
        """Text and lines grow by `scale`. On a projector the lines are heavier still, and the legend goes."""
        if (scale, is_projected) != (self._scale, self._is_projected):
            self._scale, self._is_projected = scale, is_projected
            self.fit()

    def show_message(self, text: str) -> None:
        """With no text, the last tree stays, faint, until the next one comes."""
        self._stale = None if text else self.picture() if self.outline else self._stale
        self.outline, self._message = None, text
        self.setAccessibleDescription(text)
        self.update()

    def show_step(self, step: int, close_up: bool) -> None:
        """`close_up` zooms in on the step's node if it is too small to read."""
        if self.outline:
            self._step = step
            if close_up and not self.along_line and self.camera.column < _UNREADABLE_COLUMN:
                self.camera.zoom(_READABLE_COLUMN / self.camera.column, self._area().center())
            self.select(self.outline.trace.step_nodes[step])

    def select(self, node: int) -> None:
        if self.outline:
            self.selected = node
            self.outline.reveal(node)
            self.camera.follow(self.outline, self._area())
            self.camera.bring_into_view(self.outline, node)
            self.update()

    def picture(self) -> TreePicture:
        assert self.outline
        labels = self.sheet or Labels(self.outline.trace, self._step)
        if self.along_line:
            layout = line_layout(self.outline, self._area(), labels, self.selected)
        else:
            layout = whole_layout(self.outline, self.camera, labels, self.selected)
        weight = _PROJECTED_LINES if self._is_projected else 1.0
        return TreePicture(self.outline, self._styles, layout, labels, self.selected, weight)

    def fit(self) -> None:
        if self.outline:
            self.camera = Camera.fitting(self.outline, self._area())
            self.update()

    def zoom(self, notches: float, about: QPointF | None = None) -> None:
        """By default, about the selected node if that is in sight."""
        if self.outline and not self.along_line:
            spots = (QPointF(s.x, s.y) for s in self.picture().visible if s.node == self.selected)
            about = about or next(filter(self._area().contains, spots), self._area().center())
            self.camera.zoom(_ZOOM_A_NOTCH**notches, about)
            self.update()

    def fold_selected(self) -> None:
        self._refold(lambda outline: outline.toggle(self.selected))

    def fold_around_selected(self) -> None:
        """Leave open only the way to the selected node; for the root, the best line."""

        def fold(outline: Outline) -> None:
            trace = outline.trace
            done = self.selected == ROOT and self._step == trace.last_step
            outline.fold_around(trace.best_line() if done else trace.path(self.selected))

        self._refold(fold)
        self.fit()

    def unfold_all(self) -> None:
        self._refold(Outline.unfold_all)

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            painter.scale(self._scale, self._scale)
            if self._stale:
                painter.setOpacity(0.3)
                self._stale.paint(painter)
            if not self.outline:
                painter.setPen(QColor(look.theme.muted))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self._area().adjusted(0, 0, -GUTTER, 0), flags, self._message)
                return
            picture, area = self.picture(), self._area()
            if not (self._is_projected or self.sheet):
                picture.paint_legend(painter, QRectF(0, area.bottom(), area.right(), LEGEND_HEIGHT))
            painter.setClipRect(area.adjusted(-GUTTER, 0, 0, 0))
            picture.paint(painter)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.outline:
            self.camera.follow(self.outline, self._area())

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta()
        if self.along_line:
            self._wheeled += turn.y()
            if abs(self._wheeled) >= _NOTCH:
                self._walk(up=self._wheeled > 0)
                self._wheeled = 0
        elif abs(turn.x()) > abs(turn.y()):
            self._pan(QPointF(turn.x(), 0))
        else:
            self.zoom(turn.y() / _NOTCH, self._place(event))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip, self._dragged = self._place(event), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (
            self._grip is not None
            and not self.along_line
            and (self._dragged or (self._place(event) - self._grip).manhattanLength() > _DRAG)
        ):
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
            self._pan(self._place(event) - self._grip)
            self._grip, self._dragged = self._place(event), True

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.unsetCursor()
        if self._grip is not None and not self._dragged:
            self._choose_at(self._place(event))
        self._grip = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not (self.along_line or self.sheet) and self._choose_at(self._place(event)):
            self.fold_selected()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, shifted = Qt.Key(event.key()), bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        commands: dict[Qt.Key, Callable[[], None]] = {
            Qt.Key.Key_Up: lambda: self._walk(up=True),
            Qt.Key.Key_Down: lambda: self._walk(up=False),
            **dict.fromkeys((Qt.Key.Key_Return, Qt.Key.Key_Enter), self.fold_selected),
            **dict.fromkeys((Qt.Key.Key_Plus, Qt.Key.Key_Equal), lambda: self.zoom(1)),
            Qt.Key.Key_Minus: lambda: self.zoom(-1),
            Qt.Key.Key_0: self.fit,
            Qt.Key.Key_L: lambda: self.follow_line(not (self.along_line or self.sheet)),
        }
        has_no_steps = self.sheet or (self.outline and self.outline.trace.is_summary)
        if (shifted or has_no_steps) and key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._sidestep(-1 if key == Qt.Key.Key_Left else 1)
        elif key in commands:
            commands[key]()
        else:
            super().keyPressEvent(event)

    def _area(self) -> QRectF:
        return QRectF(QPointF(), self.size().toSizeF() / self._scale).adjusted(
            GUTTER, 0, 0, 0 if self._is_projected else -LEGEND_HEIGHT
        )

    def _place(self, event: QSinglePointEvent) -> QPointF:
        return event.position() / self._scale

    def _pan(self, by: QPointF) -> None:
        self.camera.pan(by)
        self.update()

    def _refold(self, change: Callable[[Outline], None]) -> None:
        """The selected node stays where it is on screen, as far as the edges allow."""
        if self.outline and not self.along_line:
            before = self.camera.point(*self.outline.place(self.selected))
            change(self.outline)
            self.camera.follow(self.outline, self._area())
            self._pan(before - self.camera.point(*self.outline.place(self.selected)))

    def _choose_at(self, point: QPointF) -> bool:
        node = self.picture().node_at(point) if self.outline else NONE
        if node != NONE:
            self.selected = node
            self.node_chosen.emit(node)
            self.update()
        return node != NONE

    def _shown_children(self, node: int) -> list[int]:
        assert self.outline
        return list(
            filter(Labels(self.outline.trace, self._step).is_drawn, self.outline.trace.children(node))
        )

    def _walk(self, up: bool) -> None:
        if self.outline:
            trace = self.outline.trace
            expected = trace.best_line(self.selected, self._step)[1:] if self.along_line else []
            nodes = trace.path(self.selected)[-2:] if up else expected or self._shown_children(self.selected)
            self._choose(nodes[0] if nodes else self.selected)

    def _sidestep(self, by: int) -> None:
        if self.outline and self.selected != ROOT:
            siblings = self._shown_children(self.outline.trace.parent[self.selected])
            self._choose(siblings[(siblings.index(self.selected) + by) % len(siblings)])

    def _choose(self, node: int) -> None:
        self.select(node)
        self.node_chosen.emit(node)
