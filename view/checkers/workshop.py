"""The Score Workshop: a slider for each term, the board as that score sees it, and a running match."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import floor, log10

from PySide6.QtCore import QPointF, QRectF, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QProgressBar,
    QSlider,
    QWidget,
)

from model.checkers.effectiveness import CHANCE, FARTHEST_AHEAD, Measured, Try
from model.checkers.score import TERMS, Score, Term
from model.checkers.state import State
from model.language import _, ngettext
from model.limits import NAME_LENGTH
from model.wording import number
from view.checkers.workshop_board import HeatMap
from view.controls.panels import Scrolling, one_of, show_text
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
from view.paint.drawing import faded, round_pen, smooth_painter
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
        self._brush_buttons = [Button(text, role="flat") for text, _cost in _BRUSHES]
        self._brushes = one_of(self, self._brush_buttons)
        self.board.hole_painted.connect(
            lambda hole: self.hole_painted.emit(hole, _BRUSHES[self._brushes.checkedId()][1])
        )
        self.favourites = [TwoLines() for _place in range(FAVOURITES)]

        aheads = [(ahead_title(ahead), ahead) for ahead in range(1, FARTHEST_AHEAD + 1)]
        self.ahead, self.opponent = Choice(_("How far it looks"), aheads), Choice(_("Opponent"))
        self.share, self.detail, self._meter = Line(), TwoLines(role="muted"), _Meter(2 * _METER_HEIGHT)
        self.share.setFixedHeight(look.pixels(32))
        self.tries = QListWidget()
        self._meters: list[_Meter] = []  # below each try's text, so that the list is a chart of them too
        self.tries.setAccessibleName(_("Earlier tries"))
        self.tries.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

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
            self.starts.addAction(no_mnemonic(title), start)

    def show_weights(self, score: Score) -> None:
        for name, slider in self.sliders.items():
            slider.show_weight(score.terms.get(name, 0))

    def show_favourites(self, sentences: Sequence[str]) -> None:
        for line, sentence in zip(self.favourites, (*sentences, *[""] * FAVOURITES), strict=False):
            show_text(line, sentence, "note")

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
            words = ngettext(
                "{games:,} game; between {low:.0%} and {high:.0%}.\nThe dashed line is chance.",
                "{games:,} games; between {low:.0%} and {high:.0%}.\nThe dashed line is chance.",
                result.games,
            )
            waiting = words.format(games=result.games, **outwards(result.share))
        self.detail.setText(waiting)
        self._meter.show_result(result)

    def show_tries(self, tries: Mapping[Try, Measured]) -> None:
        """The latest first, each named for what it changed."""
        with QSignalBlocker(self.tries):
            for place, ((one, result), before) in enumerate(zip(tries.items(), (None, *tries), strict=False)):
                if place == len(self._meters):
                    self._add_try()
                if result != self._meters[place].result:
                    item = self.tries.item(self.tries.count() - 1 - place)
                    item.setText(f"{result.share.value:.0%}   {_change(one, before)}")
                    line = self.fontMetrics().size(0, item.text()).height()  # Chinese is taller
                    item.setSizeHint(QSize(0, line + _METER_HEIGHT + 8))
                    whole = (weights_title(one.score), _match_title(one), rating(result))
                    item.setToolTip(tooltip("; ".join(filter(None, whole))))
                    self._meters[place].show_result(result)

    def mark_try(self, row: int) -> None:
        with QSignalBlocker(self.tries):
            self.tries.setCurrentRow(row)

    def _add_try(self) -> None:
        item = QListWidgetItem()
        item.setTextAlignment(Qt.AlignmentFlag.AlignTop)
        self.tries.insertItem(0, item)
        self._meters.append(_Meter(_METER_HEIGHT))
        self.tries.setItemWidget(item, self._meters[-1])

    def _lay_out(self) -> None:
        scroll = Scrolling(
            column(*(part for one in self.sliders.values() for part in (one, None)), spacing=4)
        )
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        brushes = row(Label(_("Paint"), "caption"), *self._brush_buttons, None, self.position, spacing=4)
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


class _Meter(QWidget):
    """From no first places to all of them: the share, its interval, and the line of chance."""

    def __init__(self, height: int) -> None:
        super().__init__()
        self._height = height  # of the meter, at the foot of the widget
        self.result: Measured | None = None
        self.setMinimumHeight(height)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def show_result(self, result: Measured | None) -> None:
        self.result = result
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(6, self.height() - self._height, self.width() - 12, self._height)

        def at(share: float, down: float = 0) -> QPointF:
            return box.center() + QPointF((share - 0.5) * box.width(), down * box.height())

        with smooth_painter(self) as painter:
            painter.setPen(round_pen(look.theme.border, 2))
            painter.drawLine(at(0), at(1))
            painter.setPen(round_pen(look.theme.muted, 1.2, Qt.PenStyle.DashLine))
            painter.drawLine(at(CHANCE, -0.5), at(CHANCE, 0.5))
            if share := self.result and self.result.share:
                painter.fillRect(
                    QRectF(at(share.low, -0.25), at(share.high, 0.25)), faded(look.theme.accent, 0.4)
                )
                painter.setPen(round_pen(look.theme.accent, 3))
                painter.drawLine(at(share.value, -0.35), at(share.value, 0.35))
