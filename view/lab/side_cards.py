"""Beside the tree: the lesson, the pseudocode and the selected node."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from model.lab.lessons import Lesson
from model.lab.trace import NONE, ROOT, Trace
from model.language import _
from model.wording import number
from view.board import Picture
from view.controls.widgets import Button, Card, Label, Line, column, row, set_role, tooltip
from view.game_view import Scene, Step, view_of
from view.paint.marbles import SeatStyle
from view.paint.theme import look


class LessonCard(Card):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Lesson"))
        self.title, self._text = Label(role="heading", wrap=True), Label(wrap=True)
        self.onward = Button(_("Next lesson"), role="flat", icon_name="next", icon_only=True)
        top = row(
            self.title, self.onward, Button(_("Close"), self.hide, "flat", "close", icon_only=True), spacing=0
        )
        top.setStretch(0, 1)
        self.body.addLayout(column(top, self._text, spacing=2))

    def show_lesson(self, lesson: Lesson | None) -> None:
        self.setVisible(lesson is not None)
        if lesson:
            self.title.setText(lesson.title)
            self._text.setText(lesson.text)


class Pseudocode(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Pseudocode"))
        self.lines: Sequence[str] = ()
        self.current = 0

    def show_lines(self, lines: Sequence[str], current: int) -> None:
        self.lines, self.current = lines, current
        self.setAccessibleDescription(lines[current].strip())
        self.setFixedHeight(len(lines) * self._line_height())
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(240, len(self.lines) * self._line_height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, text in enumerate(self.lines):
                box = QRectF(0, index * self._line_height(), self.width(), self._line_height())
                font = self._font()
                font.setBold(index == self.current)
                if font.bold():
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(QColor(look.theme.accent_wash))
                    painter.drawRoundedRect(box, 5, 5)
                painter.setFont(font)
                painter.setPen(QColor(look.theme.text if font.bold() else look.theme.muted))
                painter.drawText(box.adjusted(4, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, text)

    def _font(self) -> QFont:
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPixelSize(max(12, min(17, self.window().width() // 112)))
        return font

    def _line_height(self) -> int:
        return QFontMetrics(self._font()).height() + 3


class _ModestPicture(Picture):
    """It takes the room that is left, but never makes the cards scroll to get more than this."""

    def sizeHint(self) -> QSize:
        return QSize(170, 170)


class NodeCard(Card):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("The selected position"))
        self.title, self.verdict = Line(role="caption"), Label(wrap=True)
        self.viewer: str | None = None  # the seat that the board faces, as on the table
        self.picture = _ModestPicture()
        self.parts: list[tuple[Label, Label]] = []
        self._part_rows = column(spacing=0)
        self.play_on = Button(_("Play On from Here"), icon_name="play")
        layout = column(self.title, self.picture, self.verdict, self._part_rows, self.play_on, spacing=5)
        layout.setStretch(1, 1)
        self.body.addLayout(layout)

    def show_node(self, trace: Trace, node: int, styles: Mapping[str, SeatStyle], verdict: str) -> None:
        game, state = trace.experiment.game, trace.state_of(node)
        moves = " → ".join(map(trace.move_text, trace.path(node)[1:]))
        self.title.setText(_("After {moves}").format(moves=moves) if moves else _("The root"))
        self.title.setToolTip(tooltip(self.title.text()))
        self.picture.show_scene(
            view_of(game), Scene(state, styles, _last_move(trace, node), viewer=self.viewer)
        )
        self.verdict.setText(verdict)
        self.verdict.setVisible(bool(verdict))
        total = _("Score for {seat} without searching").format(seat=styles[trace.searcher].title)
        self._show_parts(
            {
                **trace.experiment.scoring.parts(state, trace.searcher),
                total: trace.experiment.scoring.score(state, trace.searcher),
            }
        )
        self.play_on.setEnabled(not game.is_over(state))

    def _show_parts(self, parts: Mapping[str, float]) -> None:
        """The last is the total. Rows are reused, since new ones would flicker while the trace plays."""
        while len(self.parts) < len(parts):
            self.parts.append((Line(), Label()))
            line = row(*self.parts[-1])
            line.setStretch(0, 1)
            self._part_rows.addLayout(line)
        texts = [(title, number(value)) for title, value in parts.items()]
        for index, labels in enumerate(self.parts):
            for label, text in zip(labels, texts[index] if index < len(texts) else ("", ""), strict=True):
                label.setText(text)
                label.setToolTip(tooltip(text))
                label.setVisible(bool(text))
                set_role(label, "muted" if index < len(texts) - 1 else "")


def _last_move(trace: Trace, node: int) -> tuple[Step[Any, Any], ...]:
    if node == ROOT or trace.mover[node] == NONE:
        return ()
    before, move = trace.turned(trace.state_of(trace.parent[node]), trace.mover[node]), trace.move_of(node)
    return (Step(before, move, trace.seats[trace.mover[node]], trace.experiment.game.apply(before, move)),)
