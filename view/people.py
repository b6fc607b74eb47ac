"""The people who have played here: ratings, records and progress."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QListWidget, QStackedWidget, QWidget

from model.language import _
from model.people.results import level_points
from model.people.scoreboard import Played
from view.controls.chart import Axis, Chart, Series
from view.controls.panels import Grid
from view.controls.widgets import Button, Card, Choice, Label, Line, date_text, row
from view.paint.theme import look
from view.text.analysis import player_title
from view.text.people import Progress, counting_in_words, place_in_words

_MOST_POINTS = 300


class PeoplePanel(QStackedWidget):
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
        self.table = Grid(_("Games"), centred=False)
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

    def _show_progress(self) -> None:
        progress = Progress([played for played in self._played if played.game == self.game.value])
        self.rating.setText(progress.rating_title())
        self.tally.setText(f"{progress.tally()} {progress.suggestion()}")
        headings = _("Date"), _("Place"), _("Rating after it")
        self.table.show_rows(headings, len(progress.games), lambda row: _words(progress.games[-1 - row]))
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


def _words(played: Played) -> tuple[str, str, str]:
    return date_text(played.date), place_in_words(played), counting_in_words(played)
