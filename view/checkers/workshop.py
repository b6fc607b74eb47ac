"""The Score Workshop: a slider for each term, the board as that score sees it, and a running match."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import floor, log10

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QProgressBar,
    QScrollArea,
    QSlider,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from model.checkers.effectiveness import CHANCE, FARTHEST_AHEAD, Measured, Try
from model.checkers.score import TERMS, Score, Term
from model.checkers.state import State
from model.language import _
from model.limits import NAME_LENGTH
from model.wording import number
from view.checkers.workshop_board import HeatMap
from view.controls.widgets import (
    Button,
    Card,
    Choice,
    Label,
    Line,
    TwoLines,
    column,
    keep_room,
    no_mnemonic,
    row,
    set_role,
    tooltip,
)
from view.paint.drawing import faded, round_pen, saved
from view.paint.theme import look
from view.text.effectiveness import ahead_title, opponent_title, outwards, rating, weights_title

FAVOURITES = 3
_BRUSHES = ((_("Cheaper"), -0.5), (_("Dearer"), 0.5), (_("Rub Out"), 0.0))
_METER_HEIGHT = 14


class _Slider(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # the wheel scrolls the list of terms, and must not change one on the way


class TermSlider(QWidget):
    moved = Signal(float)

    def __init__(self, term: Term) -> None:
        super().__init__()
        self._term, self._unit = term, 10.0 ** floor(log10(term.usual_limit / 100))
        self.slider, self._weight = _Slider(Qt.Orientation.Horizontal), Label()
        self.slider.setAccessibleName(term.title)
        self.slider.setAccessibleDescription(term.sentence)
        self.slider.setMinimumHeight(16)
        self.slider.valueChanged.connect(lambda value: self.moved.emit(round(value * self._unit, 6)))
        title, sentence = Label(term.title), Label(term.sentence, "note", wrap=True)
        title.setFixedWidth(look.pixels(118))
        title.setWordWrap(True)
        self._weight.setFixedWidth(look.pixels(44))
        self._weight.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.setLayout(column(row(title, self.slider, self._weight, spacing=4), sentence, spacing=1))

    def show_weight(self, weight: float) -> None:
        """A file's weight may lie beyond either end, and then the slider grows."""
        self._weight.setText(number(weight))
        if not self.slider.isSliderDown():
            self.slider.blockSignals(True)
            value, usual = round(weight / self._unit), round(self._term.usual_limit / self._unit)
            self.slider.setRange(min(0, value), max(usual, value))
            self.slider.setValue(value)
            self.slider.blockSignals(False)


class WorkshopPage(QWidget):
    weight_moved = Signal(str, float)
    hole_painted = Signal(int, float)  # what to add to its cost; 0 rubs it out
    try_chosen = Signal(object)

    def __init__(self, state: State, score: Score) -> None:
        super().__init__()
        self.sliders = {name: TermSlider(term) for name, term in TERMS.items()}
        for name, slider in self.sliders.items():
            slider.moved.connect(partial(self.weight_moved.emit, name))
        self.start_from, self.tune, self.starts = Button(_("Start From")), Button(_("Tune")), QMenu(self)
        self.start_from.setMenu(self.starts)
        self.tuning = QProgressBar()
        self.tuning.setAccessibleName(_("Tuning"))
        keep_room(self.tuning)

        self.board, self.position = HeatMap(state, score), Choice(_("Position"))
        self._brushes = QButtonGroup(self)
        for index, (text, _cost) in enumerate(_BRUSHES):
            self._brushes.addButton(brush := Button(text, role="flat"), index)
            brush.setCheckable(True)
        self._brushes.button(0).setChecked(True)
        self.board.hole_painted.connect(
            lambda hole: self.hole_painted.emit(hole, _BRUSHES[self._brushes.checkedId()][1])
        )
        self.favourites = [Line() for _place in range(FAVOURITES)]

        aheads = [(ahead_title(ahead), ahead) for ahead in range(1, FARTHEST_AHEAD + 1)]
        self.ahead, self.opponent = Choice(_("How far it looks"), aheads), Choice(_("Opponent"))
        self.share, self.detail, self._meter = Line(), TwoLines(role="muted"), _Meter()
        self.share.setFixedHeight(look.pixels(32))
        self.tries, self._listed = QListWidget(), _Tries(self)
        self.tries.setAccessibleName(_("Earlier tries"))
        self.tries.setItemDelegate(self._listed)
        self.tries.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.tries.currentRowChanged.connect(lambda index: self.try_chosen.emit(self._listed.rows[index][0]))

        self.name = QLineEdit(maxLength=NAME_LENGTH, placeholderText=_("A name for your score"))
        self.name.setAccessibleName(_("Name of the score"))
        self.save, self.play = Button(_("Save")), Button(_("Play Against It"))
        self.export = Button(_("Export…"), icon_name="export")
        self.answer, self.back = (
            Button(_("See It on the Chart")),
            Button(_("Back to the Game"), role="primary"),
        )
        for choice in (self.opponent, self.position):
            choice.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            choice.setMinimumContentsLength(8)
        self._lay_out()

    def offer_starts(self, starts: Sequence[tuple[str, Callable[[], object]]]) -> None:
        self.starts.clear()
        for title, start in starts:
            self.starts.addAction(no_mnemonic(title)).triggered.connect(lambda _checked, start=start: start())

    def show_weights(self, score: Score) -> None:
        for name, slider in self.sliders.items():
            slider.show_weight(score.terms.get(name, 0))

    def show_favourites(self, sentences: Sequence[str]) -> None:
        for line, sentence in zip(self.favourites, (*sentences, *[""] * FAVOURITES), strict=False):
            line.setText(sentence)
            line.setToolTip(tooltip(sentence))

    def show_tuning(self, done: int | None, total: int) -> None:
        """`done` is None while nothing is being tuned."""
        self.tune.relabel(*((_("Tune"), "play") if done is None else (_("Stop"), "stop")))
        self.tuning.setVisible(done is not None)
        self.tuning.setMaximum(total)
        self.tuning.setValue(done or 0)

    def show_match(self, result: Measured | None, waiting: str = "") -> None:
        self.share.setText(_("First in {share:.0%}").format(share=result.share.value) if result else "")
        set_role(self.share, "title" if result and result.is_narrow else "muted")
        if result:
            words = _("{games:,} games; between {low:.0%} and {high:.0%}.\nThe dashed line is chance.")
            waiting = words.format(games=result.games, **outwards(result.share))
        self.detail.setText(waiting)
        self._meter.result = result
        self._meter.update()

    def show_tries(self, tries: Mapping[Try, Measured], current: Try) -> None:
        """The latest first, each named for what it changed."""
        order, self._listed.rows = list(tries), list(tries.items())[::-1]
        self.tries.blockSignals(True)
        while self.tries.count() < len(order):
            self.tries.insertItem(0, QListWidgetItem())
        while self.tries.count() > len(order):
            self.tries.takeItem(0)
        for index, (one, before) in enumerate(zip(order, (None, *order), strict=False)):
            item = self.tries.item(len(order) - 1 - index)
            item.setText(f"{tries[one].share.value:.0%}   {_change(one, before)}")
            whole = (weights_title(one.score), _match_title(one), rating(tries[one]))
            item.setToolTip(tooltip("; ".join(filter(None, whole))))
        self.tries.setCurrentRow(len(order) - 1 - order.index(current) if current in tries else -1)
        self.tries.blockSignals(False)
        self.tries.viewport().update()

    def _lay_out(self) -> None:
        terms, scroll = QWidget(), QScrollArea(widgetResizable=True)
        set_role(terms, "clear")
        terms.setLayout(column(*(part for one in self.sliders.values() for part in (one, None)), spacing=4))
        scroll.setWidget(terms)
        scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        brushes = row(Label(_("Paint"), "caption"), *self._brushes.buttons(), None, self.position, spacing=4)
        liked = Label(_("The moves that it likes best here, and why"), "caption")
        match = Card(
            _("A match: one seat against five"),
            self.ahead,
            self.opponent,
            self.share,
            self._meter,
            self.detail,
            Label(_("Your tries: click one to go back"), "caption"),
            self.tries,
        )
        naming = Card("", row(self.name, self.save), row(self.play, self.export))
        body = row(
            Card(_("What it cares about"), scroll, self.tuning, row(self.start_from, self.tune)),
            Card("", brushes, self.board, liked, *self.favourites),
            column(match, naming),
        )
        for index, stretch in enumerate((30, 43, 25)):
            body.setStretch(index, stretch)
        top = row(Label(_("Score Workshop"), "title"), None, self.answer, self.back)
        self.setLayout(column(top, body, margin=14))


def _match_title(one: Try) -> str:
    words = _("{ahead}, against {opponent}")
    return words.format(ahead=ahead_title(one.ahead), opponent=opponent_title(one.opponent))


def _change(one: Try, before: Try | None) -> str:
    is_same_match = not before or one[1:] == before[1:]
    parts = weights_title(one.score, before and before.score), "" if is_same_match else _match_title(one)
    return "; ".join(filter(None, parts)) or _("No terms")


def _paint_meter(painter: QPainter, box: QRectF, result: Measured | None) -> None:
    """From no first places to all of them: the share, its interval, and the line of chance."""

    def at(share: float) -> QPointF:
        return QPointF(box.left() + share * box.width(), box.center().y())

    with saved(painter):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(round_pen(look.theme.border, 2))
        painter.drawLine(at(0), at(1))
        painter.setPen(round_pen(look.theme.muted, 1.2, Qt.PenStyle.DashLine))
        painter.drawLine(QPointF(at(CHANCE).x(), box.top()), QPointF(at(CHANCE).x(), box.bottom()))
        if result:
            low, high, thick = at(result.share.low), at(result.share.high), box.height() / 2
            span = QRectF(low - QPointF(0, thick / 2), high + QPointF(0, thick / 2))
            painter.fillRect(span, faded(look.theme.accent, 0.4))
            painter.setPen(round_pen(QColor(look.theme.accent), 3))
            middle, half = at(result.share.value), QPointF(0, 0.7 * thick)
            painter.drawLine(middle - half, middle + half)


class _Meter(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.result: Measured | None = None
        self.setFixedHeight(2 * _METER_HEIGHT)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            _paint_meter(painter, QRectF(self.rect()).adjusted(6, 0, -6, 0), self.result)


class _Tries(QStyledItemDelegate):
    """Each row has its meter below its text, so that the list is a chart of the tries too."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.rows: list[tuple[Try, Measured]] = []

    def initStyleOption(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().initStyleOption(option, index)
        option.displayAlignment = Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(0, super().sizeHint(option, index).height() + _METER_HEIGHT)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().paint(painter, option, index)
        box = QRectF(option.rect).adjusted(6, option.rect.height() - _METER_HEIGHT - 2, -6, -2)
        _paint_meter(painter, box, self.rows[index.row()][1])
