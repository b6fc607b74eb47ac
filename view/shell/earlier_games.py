"""The list of earlier games: a picture, the result, the players and the date of each."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QColor, QFont, QImage, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from model.language import _, ngettext
from view.controls.widgets import Choice, Label, column, date_text, row
from view.paint.drawing import saved
from view.paint.theme import look

Index = QModelIndex | QPersistentModelIndex

_CARDS_KEPT = 200


class GameCard(NamedTuple):
    title: str
    players: str
    game: str = ""
    date: datetime | None = None
    picture: QImage | None = None

    @property
    def lines(self) -> tuple[str, str, str]:
        return self.title, self.players, f"{self.game} · {date_text(self.date)}" if self.date else self.game


class _CardPainter(QStyledItemDelegate):
    def __init__(self, parent: QWidget, card_at: Callable[[int], GameCard | None]) -> None:
        super().__init__(parent)
        self._card_at = card_at

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(300, look.pixels(100))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        card, area, theme = self._card_at(index.row()), option.rect.adjusted(2, 2, -2, -2), look.theme
        with saved(painter):
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            if option.state & QStyle.StateFlag.State_Selected:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(theme.accent_wash))
                painter.drawRoundedRect(area, 8, 8)
            if card is None:
                return
            if card.picture:
                painter.drawImage(area.adjusted(4, 2, area.height() - area.width(), -2), card.picture)
            step = round(option.fontMetrics.height() * 1.25)
            at = QPoint(
                area.left() + area.height() + 14, area.center().y() - step + option.fontMetrics.ascent() // 2
            )
            for number, line in enumerate(card.lines):
                font = QFont(option.font)
                font.setWeight(QFont.Weight.Normal if number else QFont.Weight.DemiBold)
                painter.setFont(font)
                painter.setPen(QColor(theme.muted if number == 2 else theme.text))
                text = painter.fontMetrics().elidedText(
                    line, Qt.TextElideMode.ElideRight, area.right() - at.x()
                )
                painter.drawText(at + QPoint(0, step * number), text)


class EarlierGamesList(QWidget):
    """Games are known by their number in the list given to `show_games`."""

    card_wanted = Signal()
    chosen = Signal()

    def __init__(self, titles: Mapping[str, str]) -> None:
        super().__init__()
        self._games: Sequence[str] = ()
        self._numbers: list[int] = []  # of the games shown
        self._cards: dict[int, GameCard] = {}
        self._rows = QStringListModel(self)  # for screen readers
        self.kind = Choice(
            _("Game"), [(_("All games"), ""), *((title, name) for name, title in titles.items())]
        )
        self.count = Label(role="muted")
        self.view = QListView()
        self.view.setAccessibleName(_("Earlier games"))
        self.view.setUniformItemSizes(True)
        self.view.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.view.setModel(self._rows)
        self.view.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.view.setItemDelegate(_CardPainter(self, self._card_at))
        self.view.doubleClicked.connect(self.chosen)
        self.kind.currentIndexChanged.connect(self._filter)
        self.setLayout(column(row(self.kind, None, self.count), self.view))
        self.setFocusProxy(self.view)

    def sizeHint(self) -> QSize:
        return QSize(look.pixels(680), look.pixels(460))

    @property
    def picture_pixels(self) -> int:
        return round(look.pixels(92) * self.devicePixelRatioF())

    def show_games(self, games: Sequence[str]) -> None:
        """The name of each one's game."""
        self._games = games
        self._filter()

    def show_card(self, number: int, card: GameCard) -> None:
        if len(self._cards) >= _CARDS_KEPT:
            del self._cards[next(iter(self._cards))]
        self._cards[number] = card
        if number in self._numbers:
            self._rows.setData(self._rows.index(self._numbers.index(number)), ". ".join(card.lines))
        self.view.viewport().update()

    def first_unread(self) -> int | None:
        """Of the games in sight."""
        top = max(0, self.view.indexAt(QPoint(5, 0)).row())
        in_sight = self._numbers[top : top + self.view.height() // look.pixels(100) + 2]
        return next((number for number in in_sight if number not in self._cards), None)

    def current(self) -> int | None:
        index = self.view.currentIndex()
        return self._numbers[index.row()] if index.isValid() else None

    def _card_at(self, row: int) -> GameCard | None:
        if self._numbers[row] not in self._cards:
            self.card_wanted.emit()
        return self._cards.get(self._numbers[row])

    def _filter(self) -> None:
        self._numbers = [number for number, game in enumerate(self._games) if self.kind.value in ("", game)]
        self._cards, count = {}, len(self._numbers)
        self._rows.setStringList([""] * count)
        self.view.setCurrentIndex(self._rows.index(0))
        words = ngettext("{count:,} game", "{count:,} games", count)
        self.count.setText(
            words.format(count=count) if count else _("A game that you replace will wait here.")
        )
