"""The list of earlier games: a picture, the result, the players and the date of each."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QPoint, QSize, Qt, Signal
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
        return (
            self.title,
            self.players,
            " · ".join(filter(None, (self.game, date_text(self.date) if self.date else ""))),
        )


class _Rows(QAbstractListModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.numbers: list[int] = []  # of the games shown
        self.cards: dict[int, GameCard] = {}

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008 - Qt's signature
        return 0 if parent.isValid() else len(self.numbers)

    def card(self, index: Index) -> GameCard | None:
        return self.cards.get(self.numbers[index.row()])

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.AccessibleTextRole and (card := self.card(index)):
            return ". ".join(card.lines)
        return None


class _CardPainter(QStyledItemDelegate):
    card_wanted = Signal()

    def __init__(self, rows: _Rows) -> None:
        super().__init__(rows)
        self._rows = rows

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(300, look.pixels(100))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        card, area, theme = self._rows.card(index), option.rect.adjusted(2, 2, -2, -2), look.theme
        with saved(painter):
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            if option.state & QStyle.StateFlag.State_Selected:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(theme.accent_wash))
                painter.drawRoundedRect(area, 8, 8)
            if card is None:
                self.card_wanted.emit()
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
        self._rows = _Rows(self)
        self.kind = Choice(
            _("Game"), [(_("All games"), ""), *((title, name) for name, title in titles.items())]
        )
        self.count = Label(role="muted")
        self.view = QListView()
        self.view.setAccessibleName(_("Earlier games"))
        self.view.setUniformItemSizes(True)
        self.view.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.view.setModel(self._rows)
        self.view.setItemDelegate(card_painter := _CardPainter(self._rows))
        card_painter.card_wanted.connect(self.card_wanted)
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
        cards = self._rows.cards
        if len(cards) >= _CARDS_KEPT:
            del cards[next(iter(cards))]
        cards[number] = card
        self.view.viewport().update()

    def first_unread(self) -> int | None:
        """Of the games in sight."""
        top = max(0, self.view.indexAt(QPoint(5, 0)).row())
        in_sight = self._rows.numbers[top : top + self.view.height() // look.pixels(100) + 2]
        return next((number for number in in_sight if number not in self._rows.cards), None)

    def current(self) -> int | None:
        index = self.view.currentIndex()
        return self._rows.numbers[index.row()] if index.isValid() else None

    def _filter(self) -> None:
        rows = self._rows
        rows.beginResetModel()
        rows.numbers = [number for number, game in enumerate(self._games) if self.kind.value in ("", game)]
        rows.endResetModel()
        self.view.setCurrentIndex(rows.index(0))
        count = len(rows.numbers)
        words = ngettext("{count:,} game", "{count:,} games", count)
        self.count.setText(
            words.format(count=count) if count else _("A game that you replace will wait here.")
        )
