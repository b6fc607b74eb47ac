"""Beside the tree: the lesson, the pseudocode and the selected node."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from model.lab.lessons import Lesson
from model.lab.narration import number
from model.lab.trace import NONE, ROOT, Trace
from model.language import _
from view.board import Picture
from view.game_view import Scene, Step, view_of
from view.marbles import SeatStyle
from view.theme import look
from view.widgets import Button, Card, Label, Line, clear_layout, column, row, tooltip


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


class NodeCard(Card):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("The selected position"))
        self.title, self.verdict = Line(role="caption"), Label(wrap=True)
        self.picture = Picture()
        self.parts = column(spacing=0)
        self.play_on = Button(_("Play On from Here"), icon_name="play")
        self.body.addLayout(
            column(self.title, self.picture, self.verdict, self.parts, self.play_on, spacing=5)
        )
        self.body.itemAt(0).layout().setStretch(1, 1)  # type: ignore[union-attr]

    def show_node(self, trace: Trace, node: int, styles: Mapping[str, SeatStyle], verdict: str) -> None:
        game, state = trace.experiment.game, trace.state_of(node)
        moves = " → ".join(map(trace.move_text, trace.path(node)[1:]))
        self.title.setText(_("After {moves}").format(moves=moves) if moves else _("The root"))
        self.title.setToolTip(tooltip(self.title.text()))
        self.picture.show_scene(view_of(game), Scene(state, styles, _last_move(trace, node), viewer=None))
        self.verdict.setText(verdict)
        self.verdict.setVisible(bool(verdict))
        total = _("Score for {seat}, as it stands").format(seat=styles[trace.searcher].title)
        clear_layout(self.parts)
        for title, value in game.score_parts(state, trace.searcher).items():
            self._add_part(title, value, "muted")
        self._add_part(total, game.score(state, trace.searcher), "")
        self.play_on.setEnabled(not game.is_over(state))

    def _add_part(self, title: str, value: float, role: str) -> None:
        name = Line(title, role)
        name.setToolTip(tooltip(title))
        line = row(name, Label(number(value), role))
        line.setStretch(0, 1)
        self.parts.addLayout(line)


def _last_move(trace: Trace, node: int) -> tuple[Step[Any, Any], ...]:
    if node == ROOT or trace.mover[node] == NONE:
        return ()
    before, move = trace.turned(trace.state_of(trace.parent[node]), trace.mover[node]), trace.move_of(node)
    return (Step(before, move, trace.seats[trace.mover[node]], trace.experiment.game.apply(before, move)),)
