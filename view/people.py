"""The people who have played here: ratings, records and progress."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QListWidget, QStackedWidget, QTableView, QWidget

from model.language import _
from model.people.results import level_points
from model.people.scoreboard import Played
from view.controls.chart import Axis, Chart, Series
from view.controls.widgets import Button, Card, Choice, Label, Line, date_text, row
from view.paint.theme import look
from view.text.analysis import player_title
from view.text.people import Progress, counting_in_words, place_in_words

Index = QModelIndex | QPersistentModelIndex

_MOST_POINTS = 300
_COLUMNS = (
    (_("Date"), lambda played: date_text(played.date)),
    (_("Place"), place_in_words),
    (_("Rating after it"), counting_in_words),
)


class _Games(QAbstractTableModel):
    games: Sequence[Played] = ()

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008 - Qt's signature
        return len(self.games)

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(_COLUMNS)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        words: Any = _COLUMNS[index.column()][1]
        return words(self.games[-1 - index.row()]) if role == Qt.ItemDataRole.DisplayRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        is_title = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return _COLUMNS[section][0] if is_title else None


class PeoplePanel(QStackedWidget):
    person_chosen = Signal(str)

    def __init__(self, titles: Mapping[str, str]) -> None:
        super().__init__()
        self._played: Sequence[Played] = ()
        self.people = QListWidget()
        self.people.setAccessibleName(_("People"))
        self.people.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.rename, self.merge, self.delete = Button(_("Rename…")), Button(_("Merge…")), Button(_("Delete…"))
        self.game = Choice(_("Game"), ((title, name) for name, title in titles.items()))
        self.rating, self.tally = Line(role="heading"), Label(wrap=True)
        self.chart = Chart(_("Rating"))
        words = _(
            "A rating comes from a game against the levels or other people, with no hint, undo or head start."
        )
        self._unrated = Label(words, "muted", wrap=True)
        self._games = _Games(self)
        self.table = QTableView(showGrid=False)
        self.table.setTabKeyNavigation(False)
        self.table.setAccessibleName(_("Games"))
        self.table.setModel(self._games)
        self.table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.table.verticalHeader().hide()
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.table.horizontalHeader().setStyleSheet("::section { padding-left: 1px; }")  # as in the cells
        self.people.currentRowChanged.connect(self._choose)
        self.game.currentIndexChanged.connect(self._show_progress)
        self._lay_out()
        for until_read in (self.chart, self._unrated):
            until_read.hide()
        self.setFocusProxy(self.people)

    def sizeHint(self) -> QSize:
        return QSize(look.pixels(860), look.pixels(500))

    @property
    def person(self) -> str:
        return self.people.currentItem().text() if self.people.currentRow() >= 0 else ""

    def show_people(self, names: Sequence[str], chosen: str) -> None:
        chosen = chosen or self.person
        self.people.clear()
        self.people.addItems(names)
        self.people.setCurrentRow(names.index(chosen) if chosen in names else 0)
        self.merge.setEnabled(len(names) > 1)
        self.setCurrentIndex(1 if names else 0)

    def show_games(self, games: Sequence[Played]) -> None:
        """Of the chosen person, at every game."""
        self._played = games
        self._show_progress()

    def _choose(self) -> None:
        if self.person:
            self.person_chosen.emit(self.person)

    def _show_progress(self) -> None:
        progress = Progress([played for played in self._played if played.game == self.game.value])
        self.rating.setText(progress.rating_title())
        self.tally.setText(f"{progress.tally()} {progress.suggestion()}")
        self._games.beginResetModel()
        self._games.games = progress.games
        self._games.endResetModel()
        self.chart.setVisible(bool(progress.ratings))
        self._unrated.setVisible(not progress.ratings)
        points = progress.curve(_MOST_POINTS)
        count = max(1, len(progress.ratings))
        levels: dict[float, str] = {
            rating: f"{player_title(level)} {rating}" for level, rating in level_points().items()
        }
        near = [rating for rating in levels if any(abs(rating - y) <= 400 for _x, y in points)]
        guides = [Series("", [(0, rating), (count, rating)], is_guide=True) for rating in near]
        games: dict[float, str] = {x: str(x) for x in range(0, count + 1, -(-count // 10))}
        self.chart.show_series(
            [*guides, Series("", points, "teal")], Axis(_("Rated games"), ticks=games), Axis(ticks=levels)
        )

    def _lay_out(self) -> None:
        words = _("Nobody yet. Click a seat and type a name, and that person's games are kept here.")
        nobody = Label(words, "muted", wrap=True)
        nobody.setAlignment(Qt.AlignmentFlag.AlignCenter)
        names = Card("", self.people, self.rename, self.merge, self.delete)
        names.setFixedWidth(look.pixels(190))
        heading = row(self.rating, self.game)
        heading.setStretch(0, 1)
        details = Card("", heading, self.tally, self._unrated, self.chart, self.table)
        details.body.setStretch(3, 3)
        details.body.setStretch(4, 2)
        both = QWidget()
        both.setLayout(row(names, details, spacing=12))
        self.addWidget(nobody)
        self.addWidget(both)
