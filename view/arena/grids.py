"""The Arena's three tables: standings, the cross-table and the games."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QColor, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from model.arena.standings import GameIndex, Standings
from model.arena.tournament import Tournament
from model.language import _
from view.controls.widgets import tooltip
from view.paint.drawing import faded
from view.paint.theme import look
from view.text import arena as report

Index = QModelIndex | QPersistentModelIndex

_ROOT = QModelIndex()
_MOST_ROWS_SHOWN = 8
_ROWS_MEASURED = 40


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

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _share_width(self) -> None:
        """Each column gets what its text needs, and an equal share of the rest."""
        if not self.isVisible():
            return
        cells, measure = self.cells, self.fontMetrics().horizontalAdvance
        rows = [cells.words(row) for row in range(min(cells.count, _ROWS_MEASURED))]
        needs = [
            max(
                [
                    self.horizontalHeader().sectionSizeHint(column),
                    *(measure(row[column]) + 16 for row in rows),
                ]
            )
            for column in range(len(cells.headings))
        ]
        spare = max(0, self.viewport().width() - sum(needs)) // max(1, len(needs))
        for column, need in enumerate(needs):
            self.setColumnWidth(column, need + spare)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._share_width()


class StandingsGrid(Grid):
    def __init__(self) -> None:
        super().__init__(_("Standings"))

    def show_standings(self, tournament: Tournament, standings: Standings) -> None:
        name = report.namer(tournament)
        rows = [
            (*report.standing_words(row, name), report.search_words(tournament, row.entrant))
            for row in standings.rows
        ]
        headings = (*report.STANDINGS_HEADINGS, *[_("Search")] * any(row[-1] for row in rows))
        self.show_rows(headings, len(rows), rows.__getitem__)
        self.setMaximumHeight(self._height_of(len(tournament.entrants)))
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(600, min(self.maximumHeight(), self._height_of(_MOST_ROWS_SHOWN)))

    def minimumSizeHint(self) -> QSize:
        return QSize(200, self._height_of(1))

    def _height_of(self, rows: int) -> int:
        return (
            self.horizontalHeader().sizeHint().height()
            + rows * self.verticalHeader().defaultSectionSize()
            + self.horizontalScrollBar().sizeHint().height()
            + 2
        )


class CrossGrid(Grid):
    def __init__(self) -> None:
        super().__init__(_("Cross-table"))

    def show_standings(self, tournament: Tournament, standings: Standings) -> None:
        titles = [report.namer(tournament)(row.entrant) for row in standings.rows]
        rows = [
            (title, *map(report.meeting_words, row))
            for title, row in zip(titles, standings.cross, strict=True)
        ]

        def tint(row: int, column: int) -> QColor | None:
            score = standings.cross[row][column - 1].score if column else None
            if score is None:
                return None
            return faded(look.theme.good if score > 0.5 else look.theme.bad, 0.5 * abs(score - 0.5))

        self.cells.tint = tint
        self.show_rows(("", *titles), len(rows), rows.__getitem__)


class GamesGrid(Grid):
    game_selected = Signal(int)

    def __init__(self) -> None:
        super().__init__(_("Games"), centred=False)
        self.selectionModel().currentRowChanged.connect(self._tell_selection)

    def show_games(self, index: GameIndex, count: int) -> None:
        headings = (_("Game"), _("Players, in turn order"), _("Result"))
        self.show_rows(headings, count, lambda number: _game_words(index, number))

    def _tell_selection(self, current: QModelIndex) -> None:
        if current.isValid():
            self.game_selected.emit(current.row())


def _game_words(index: GameIndex, number: int) -> tuple[str, str, str]:
    tournament, seating = index.tournament, index.tournament.seating(number)
    name, forfeited = report.namer(tournament), index.forfeited.get(number)
    result = report.winner_words(tournament, number, index.winners(number), name)
    return (
        f"{number + 1:,}",
        " · ".join(map(name, seating.values())),
        report.forfeit_words(tournament, forfeited, name) if forfeited else result,
    )
