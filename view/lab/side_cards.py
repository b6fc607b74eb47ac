"""Beside the tree: the lesson, the pseudocode and the selected node."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetrics, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from model.analysis import Analysis
from model.coach.coach import Mark
from model.lab.comparison import Comparison, best_case_title
from model.lab.trace import NONE, ROOT, Trace
from model.language import _
from model.wording import full_count, short_count
from view.board import Picture
from view.controls.chart import Axis, Chart, Series
from view.controls.panels import Grid, show_text
from view.controls.widgets import Button, Card, Label, Line, announce, clear_layout, column, row
from view.game_view import GameView, view_of
from view.paint.drawing import smooth_painter
from view.paint.marbles import SeatStyle
from view.paint.theme import look
from view.review.marks import AnnotationLayer, Annotations
from view.scene import Advice, Scene, Step
from view.text.labels import Rows, line_from, node_title
from view.text.lessons import Lesson


class LessonCard(Card):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Lesson"))
        self.title, self.text = Label(role="heading", wrap=True), Label(wrap=True)
        self.onward = Button(_("Next lesson"), role="flat", icon_name="next", icon_only=True)
        top = row(
            self.title, self.onward, Button(_("Close"), self.hide, "flat", "close", icon_only=True), spacing=0
        )
        top.setStretch(0, 1)
        self.body.addLayout(column(top, self.text, spacing=2))

    def show_lesson(self, lesson: Lesson | None) -> None:
        self.setVisible(lesson is not None)
        if lesson:
            self.title.setText(lesson.title)
            self.text.setText(lesson.text)


class WhyCard(Card):
    """Above the tree of a search that played a move."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Why this move?"))
        self.sentence, self.method = Label(role="heading", wrap=True), Label(role="muted", wrap=True)
        self.grounds = Label(wrap=True)
        self.leave = Button(_("Try Other Searches"))
        line = row(self.method, self.leave)
        line.setStretch(0, 1)
        self.body.addLayout(column(self.sentence, self.grounds, line, spacing=2))

    def show_reason(self, reason: str, merit: str, method: str) -> None:
        """Where the reason tells of the move's `merit` on the board, the search's figures step back."""
        opening, merit, grounds = reason.partition(merit) if merit else (reason, "", "")
        self.sentence.setText(opening + merit)
        self.grounds.setText(grounds.strip())
        self.grounds.setVisible(bool(grounds))
        self.method.setText(method)
        self.show()
        announce(self, reason)


class Pseudocode(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Pseudocode"))
        self.lines: Sequence[str] = ()
        self.current: int | None = None
        self._scale = 1.0

    def show_lines(self, lines: Sequence[str], current: int | None) -> None:
        self.lines, self.current = lines, current
        self.setAccessibleDescription("" if current is None else lines[current].strip())
        self._fit()

    def magnify(self, scale: float) -> None:
        self._scale = scale
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        self.setFixedHeight(len(self.lines) * self._line_height())
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            font, height = self._font(), self._line_height()
            for index, text in enumerate(self.lines):
                box = QRectF(0, index * height, self.width(), height)
                font.setBold(index == self.current)
                if font.bold():
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(QColor(look.theme.accent_wash))
                    painter.drawRoundedRect(box, 5, 5)
                painter.setFont(font)
                painter.setPen(QColor(look.theme.text if font.bold() else look.theme.muted))
                painter.drawText(box.adjusted(4, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, text)

    def _font(self) -> QFont:
        """The largest in which every line fits."""
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setBold(True)
        longest = max(self.lines, key=len, default="")
        for size in range(round(15 * self._scale), 7, -1):
            font.setPixelSize(size)
            if QFontMetrics(font).horizontalAdvance(longest) + 8 <= self.width():
                break
        return font

    def _line_height(self) -> int:
        return QFontMetrics(self._font()).height() + 3


class _Board(Picture):
    """As wide as the card, if the window is tall enough to show it whole below the pseudocode."""

    aspect = 1.0
    share = 0.41  # of the window's height, at most
    marked: AnnotationLayer | None = None

    def show_position(
        self, view: GameView[Any, Any], scene: Scene[Any, Any], advice: Advice | None, marks: tuple[Mark, ...]
    ) -> None:
        """Only a game's own board can carry the coach's marks, so one stands in for the picture."""
        clear_layout(layout := self.layout() or QVBoxLayout(self))
        self.aspect, self.marked = view.aspect, None
        self.show_scene(view, scene, advice)
        if marks:
            self.clear()
            layout.setContentsMargins(0, 0, 0, 0)
            layout.addWidget(board := view.board())
            board.setEnabled(False)
            board.show_scene(scene)
            board.show_advice(advice)
            self.marked = AnnotationLayer(board, view.game)
            self.marked.show_annotations(scene, Annotations(marks))
        self.fit()

    def fit(self) -> None:
        self.setFixedHeight(round(min(self.width() / self.aspect, self.share * self.window().height())))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()


class NodeCard(Card):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("The selected position"))
        self.title, self.verdict = Line(role="caption"), Label(wrap=True)
        self.viewer: str | None = None  # the seat that the board faces, as on the table
        self.root_marks: tuple[Mark, ...] = ()  # what the reason for a played move speaks of
        self.picture = _Board()
        self.parts: list[tuple[Label, Label]] = []
        self._part_rows = column(spacing=0)
        self.play_on = Button(_("Play On from Here"), icon_name="play")
        layout = column(self.title, self.picture, self.verdict, self._part_rows, self.play_on, spacing=5)
        self.body.addLayout(layout)

    def show_node(
        self, trace: Trace, node: int, step: int, styles: Mapping[str, SeatStyle], verdict: str
    ) -> None:
        """The board, with the move that led to it and arrows for those expected next."""
        view, state = view_of(trace.experiment.game), trace.state_of(node)
        show_text(self.title, node_title(trace, node), "caption")
        line = line_from(trace, node, step)
        advice = Advice(Analysis(line[0], 0.0, line=line), is_hint=False) if line else None
        scene = Scene(state, styles, _last_move(trace, node), viewer=self.viewer, coordinates=True)
        self.picture.show_position(view, scene, advice, self.root_marks if node == ROOT else ())
        self.verdict.setText(verdict)
        self.verdict.setVisible(bool(verdict))
        self.play_on.setEnabled(not view.game.is_over(state))

    def show_rows(self, texts: Rows, stressed: int = -1) -> None:
        """Rows are reused, since new ones would flicker while the trace plays."""
        while len(self.parts) < len(texts):
            self.parts.append((Line(), Label()))
            line = row(*self.parts[-1])
            line.setStretch(0, 1)
            self._part_rows.addLayout(line)
        for index, labels in enumerate(self.parts):
            for label, text in zip(labels, texts[index] if index < len(texts) else ("", ""), strict=True):
                show_text(label, text, "" if texts and index == stressed % len(texts) else "muted")
                label.setVisible(bool(text))


def _last_move(trace: Trace, node: int) -> tuple[Step[Any, Any], ...]:
    if node == ROOT or trace.mover[node] == NONE:
        return ()
    before, move = trace.turned(trace.state_of(trace.parent[node]), trace.mover[node]), trace.move_of(node)
    return (Step(before, move, trace.seats[trace.mover[node]], trace.experiment.game.apply(before, move)),)


_SHIFT = 0.009  # of the width of the chart


class ComparisonPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.table, self.chart = Grid(_("The algorithms compared")), Chart(_("Nodes against depth"))
        self.setLayout(column(self.table, self.chart))

    def show_comparison(self, comparison: Comparison) -> None:
        rows = []
        for variant, (*_shallower, found) in comparison.results.items():
            value, time = comparison.value_text(found), _("{time:,.1f} ms").format(time=1000 * found.seconds)
            rows.append((variant.title, str(found.depth), found.move, value, full_count(found.nodes), time))
        headings = _("Algorithm"), _("Depth"), _("Move"), _("Value"), _("Nodes"), _("Time")
        self.table.show_rows(headings, len(rows), rows.__getitem__)
        self.table.setFixedHeight(self.table.height_of(len(rows)))
        self._show_chart(comparison)

    def _show_chart(self, comparison: Comparison) -> None:
        """Each line is moved a little to the side, so that equal counts do not hide each other."""
        shift, middle = _SHIFT * comparison.depth, (len(comparison.results) - 1) / 2
        series = [
            Series(variant.title, [(one.depth + shift * (place - middle), one.nodes) for one in results])
            for place, (variant, results) in enumerate(comparison.results.items())
        ]
        series.append(Series(best_case_title(), list(enumerate(comparison.best_case, 1)), is_guide=True))
        depths = range(1, comparison.depth + 1, 1 + comparison.depth // 20)
        most = max((nodes for one in series for _depth, nodes in one.points), default=1)
        counts = [digit * 10**power for power in range(10) for digit in ((1, 2, 5) if most < 2000 else (1,))]
        self.chart.show_series(
            series,
            Axis(_("Depth"), ticks={depth: str(depth) for depth in depths}),
            Axis(_("Nodes"), log=True, ticks={count: short_count(count) for count in counts}),
        )
