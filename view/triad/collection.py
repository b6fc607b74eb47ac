"""The user's cards: ticked in a list, pasted, or shown as a file was read."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QPlainTextEdit, QSpinBox, QWidget

from model.errors import InputError
from model.language import _, ngettext
from model.triad.cards import Card
from model.triad.library import Library
from model.triad.notation import card_summary, describe_card
from model.triad.opponents import givers_of_missing
from model.triad.rules import FF8
from model.triad.state import HAND
from view.controls.dialogs import FormDialog
from view.controls.widgets import Button, Label, Line, column, row, set_role, tooltip


class CardPreview(QWidget):
    def __init__(self, advice: str) -> None:
        super().__init__()
        self.count, self.list = Label(wrap=True), QListWidget()
        self.list.setUniformItemSizes(True)
        self.list.setAccessibleName(_("The cards as read"))
        self.setLayout(column(self.count, self.list, Label(advice, "muted", wrap=True), spacing=6))

    def show_cards(self, cards: Sequence[Card], problem: str = "") -> None:
        words = ngettext("{count} card", "{count:,} cards", len(cards)).format(count=len(cards))
        self.count.setText(problem or words)
        set_role(self.count, "bad" if problem else "caption")
        self.list.clear()
        self.list.addItems(list(map(card_summary, cards)))


class PasteForm(QWidget):
    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library
        self.text = QPlainTextEdit(
            placeholderText=_("Names or numbers, between commas or on lines: 1-20, 37, Ifrit")
        )
        self.text.setAccessibleName(_("Cards that you own"))
        self.text.setTabChangesFocus(True)
        self.preview = CardPreview(
            _("Check the names: a number is a place in this list, and the game's may differ.")
        )
        self.setLayout(column(self.text, self.preview))
        self.text.textChanged.connect(self._preview)
        self._preview()

    def cards(self) -> tuple[Card, ...]:
        return self._library.parse_owned(self.text.toPlainText())

    def _preview(self) -> None:
        try:
            self.preview.show_cards(self.cards())
        except InputError as error:
            self.preview.show_cards((), str(error))


class MissingList(QListWidget):
    """Who gives the cards that are not owned yet."""

    chosen = Signal(str)  # an opponent's name

    def __init__(self) -> None:
        super().__init__()
        self.setWordWrap(True)
        self.setAccessibleName(_("Who gives the missing cards"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # lines are wrapped beside it
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        for signal in (self.itemClicked, self.itemActivated):
            signal.connect(lambda item: self.chosen.emit(item.data(Qt.ItemDataRole.UserRole)))

    def show_missing(self, owned: Sequence[Card]) -> None:
        self.clear()
        bold = self.font()
        bold.setBold(True)
        for one, cards in givers_of_missing(owned):
            heading = QListWidgetItem(f"{one.name}  ·  {one.place}", self)
            heading.setFont(bold)
            for item in (heading, QListWidgetItem(" · ".join(card.name for card in cards), self)):
                item.setData(Qt.ItemDataRole.UserRole, one.name)


class CollectionList(QWidget):
    """Every known card, ticked if the user owns it."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._cards: list[Card] = []
        self._copies: Counter[Card] = Counter()
        self.search = QLineEdit(clearButtonEnabled=True)
        self.search.setAccessibleName(_("Find a card"))
        self.search.setToolTip(tooltip(_("Enter ticks the best match.")))
        self.list = QListWidget()
        self.list.setAccessibleName(_("Your collection"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.copies = QSpinBox(minimum=0, maximum=HAND, prefix="× ")
        self.copies.setEnabled(False)
        self.copies.setAccessibleName(_("Copies of the highlighted card"))
        self.copies.setToolTip(tooltip(self.copies.accessibleName()))
        self.all, self.none = (
            Button(_("All"), lambda: self._tick(self._shown())),
            Button(_("None"), lambda: self._own(dict.fromkeys(self._shown(), 0))),
        )
        self.paste, self.count = Button(_("Paste…"), self._ask_paste), Line(role="muted")
        counted = row(self.count, self.copies)
        counted.setStretch(0, 1)
        layout = column(self.search, self.list, counted, row(self.all, self.none, self.paste), spacing=6)
        layout.setContentsMargins(0, 6, 0, 0)
        self.setLayout(layout)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._tick_best_match)
        self.list.itemChanged.connect(self._ticked)
        self.list.currentRowChanged.connect(self._show_copies)
        self.copies.valueChanged.connect(self._set_copies)

    @property
    def collection(self) -> tuple[Card, ...]:
        return tuple(card for card in self._cards for _copy in range(self._copies[card]))

    def show_collection(self, library: Library, collection: Sequence[Card]) -> None:
        self._library, self._copies, self._cards = library, Counter(collection), []
        is_ff8 = library.edition == FF8
        self.search.setPlaceholderText(
            _("Name, ranks or ‘level 5’") if is_ff8 else _("Name, ranks or ‘stars 3’")
        )
        self.copies.setVisible(is_ff8)  # an FFXIV deck holds no card twice
        self.list.clear()
        self._own(dict.fromkeys((*library.cards, *collection), 0) | self._copies)
        self._filter()

    def _own(self, copies: Mapping[Card, int]) -> None:
        places = {card: place for place, card in enumerate(self._cards)}
        with QSignalBlocker(self.list):
            for card, count in copies.items():
                if card not in places:
                    places[card] = len(self._cards)
                    self._cards.append(card)
                    self.list.addItem(QListWidgetItem())
                item, self._copies[card] = self.list.item(places[card]), count
                item.setCheckState(Qt.CheckState.Checked if count else Qt.CheckState.Unchecked)
                item.setText(
                    " · ".join(filter(None, (f"{count} ×" if count > 1 else "", card.name, card.digits)))
                )
                item.setToolTip(
                    tooltip(", ".join(filter(None, (describe_card(card), self._library.grade(card)))))
                )
        ticked = sum(map(bool, self._copies.values()))
        self.count.setText(_("{count:,} of {total:,} ticked").format(count=ticked, total=len(self._cards)))
        self.count.setMinimumWidth(self.count.fontMetrics().horizontalAdvance(self.count.text()) + 2)
        self._show_copies()
        self.changed.emit()

    def _set_copies(self, count: int) -> None:
        if self.list.currentRow() >= 0:
            self._own({self._cards[self.list.currentRow()]: count})

    def _tick(self, cards: Iterable[Card]) -> None:
        self._own({card: max(1, self._copies[card]) for card in cards})

    def _ask_paste(self) -> None:
        form = PasteForm(self._library)
        FormDialog(
            self, _("Cards that you own"), form, _("Tick These"), lambda: self._tick(form.cards())
        ).open()
        form.text.setFocus()

    def _ticked(self, item: QListWidgetItem) -> None:
        place, ticked = self.list.row(item), item.checkState() == Qt.CheckState.Checked
        if ticked != bool(self._copies[self._cards[place]]):
            self._own({self._cards[place]: int(ticked)})

    def _show_copies(self) -> None:
        place = self.list.currentRow()
        self.copies.setEnabled(0 <= place < len(self._cards))
        if self.copies.isEnabled():
            self.copies.setValue(self._copies[self._cards[place]])

    def _filter(self) -> None:
        text = self.search.text().strip().casefold()
        found = set(self._library.matches(text))
        for place, card in enumerate(self._cards):
            shown = not text or card in found or text in (self._library.grade(card).casefold(), card.kind)
            self.list.item(place).setHidden(not shown)

    def _shown(self) -> list[Card]:
        return [card for place, card in enumerate(self._cards) if not self.list.item(place).isHidden()]

    def _tick_best_match(self) -> None:
        if card := next((card for card in self._library.matches(self.search.text()) if card.known), None):
            self._tick([card])
            self.search.clear()
            self.list.setCurrentRow(self._cards.index(card))
