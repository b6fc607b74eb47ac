"""Parts that the tools' pages share: a table of text, a list of sentences, a scrolling column and tabs."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QColor, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QButtonGroup,
    QHeaderView,
    QLabel,
    QLayout,
    QListWidget,
    QScrollArea,
    QTableView,
    QWidget,
)

from view.controls.widgets import set_role, tooltip

Index = QModelIndex | QPersistentModelIndex

_ROOT = QModelIndex()
_ROWS_MEASURED = 40
_NARROWEST_ELIDED = 150  # pixels; with less, the table scrolls sideways
_NO_HANDLE = "::handle { background: transparent; }"


class _Cells(QAbstractTableModel):
    """Rows of text, made only when they come into sight."""

    def __init__(self, parent: QTableView, centred: bool) -> None:
        super().__init__(parent)
        self.headings: Sequence[str] = ()
        self.count = 0
        self.words: Callable[[int], Sequence[str]] = lambda _row: ()
        self.tint: Callable[[int, int], QColor | None] = lambda _row, _column: None
        self._centred = centred

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self.count

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole:
            return self.headings[section]
        return self._alignment(section) if role == Qt.ItemDataRole.TextAlignmentRole else None

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            return self.words(index.row())[index.column()]
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(self.words(index.row())[index.column()])
        if role == Qt.ItemDataRole.BackgroundRole:
            return self.tint(index.row(), index.column())
        return self._alignment(index.column()) if role == Qt.ItemDataRole.TextAlignmentRole else None

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        across = Qt.AlignmentFlag.AlignHCenter if column and self._centred else Qt.AlignmentFlag.AlignLeft
        return across | Qt.AlignmentFlag.AlignVCenter


class Grid(QTableView):
    def __init__(self, name: str, centred: bool = True) -> None:
        super().__init__()
        self.cells = _Cells(self, centred)
        self.setModel(self.cells)
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 11)
        self.horizontalHeader().setStyleSheet("::section { padding: 5px 1px; }")  # as in the cells
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setResizeContentsPrecision(_ROWS_MEASURED)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def show_rows(self, headings: Sequence[str], count: int, words: Callable[[int], Sequence[str]]) -> None:
        """Rows that are only added or changed keep the selection and the scroll."""
        cells = self.cells
        if tuple(headings) != tuple(cells.headings) or count < cells.count:
            cells.beginResetModel()
            cells.headings, cells.count, cells.words = headings, count, words
            cells.endResetModel()
        elif count > cells.count:
            cells.beginInsertRows(_ROOT, cells.count, count - 1)
            cells.count, cells.words = count, words
            cells.endInsertRows()
        cells.words = words
        self.viewport().update()
        self._share_width()

    def height_of(self, rows: int) -> int:
        frame = self.horizontalHeader().sizeHint().height() + self.horizontalScrollBar().sizeHint().height()
        return frame + rows * self.verticalHeader().defaultSectionSize() + 2

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _share_width(self) -> None:
        """Each column gets what its text needs, and an equal share of the rest. The last gives way first."""
        if not self.isVisible():
            return
        cells, measure = self.cells, self.fontMetrics().horizontalAdvance
        rows = [cells.words(row) for row in range(min(cells.count, _ROWS_MEASURED))]
        needs = [
            self.horizontalHeader().sectionSizeHint(column) + 10 for column in range(len(cells.headings))
        ]
        for row in rows:
            needs = [max(need, measure(text) + 16) for need, text in zip(needs, row, strict=False)]
        if needs and (left := self.viewport().width() - sum(needs[:-1])) >= _NARROWEST_ELIDED:
            needs[-1] = min(needs[-1], left)
        spare = max(0, self.viewport().width() - sum(needs)) // max(1, len(needs))
        for column, need in enumerate(needs):
            self.setColumnWidth(column, need + spare)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._share_width()


class WrappingList(QListWidget):
    """Qt wraps a row as if it had neither side padding nor a scroll bar, and then elides what overflows."""

    def __init__(self) -> None:
        super().__init__()
        self.setWordWrap(True)
        self.setStyleSheet("::item { padding-left: 0; padding-right: 0; }")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        bar = self.verticalScrollBar()
        bar.rangeChanged.connect(lambda _least, most: bar.setStyleSheet("" if most else _NO_HANDLE))
        bar.setStyleSheet(_NO_HANDLE)


class Scrolling(QScrollArea):
    """As tall as its content where there is room, as there is not in a tall font on a small screen."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__(widgetResizable=True)
        self._content = QWidget()
        set_role(self._content, "clear")
        layout.setContentsMargins(0, 0, 0, 0)
        self._content.setLayout(layout)
        self.setWidget(self._content)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.viewport().setAutoFillBackground(False)

    def sizeHint(self) -> QSize:
        return self._content.sizeHint() + QSize(4, 4)


def one_of(parent: QWidget, buttons: Iterable[QAbstractButton]) -> QButtonGroup:
    """One button is down at a time, at first the first. Their ids count from 0."""
    group = QButtonGroup(parent)
    for number, button in enumerate(buttons):
        button.setCheckable(True)
        button.setChecked(number == 0)
        group.addButton(button, number)
    return group


def show_text(label: QLabel, text: str, role: str = "") -> None:
    """For a label of a fixed size, whose tooltip has whatever does not fit."""
    label.setText(text)
    label.setToolTip(tooltip(text))
    set_role(label, role)
