"""The user's cards: ticked in a list, pasted, or shown as a file was read."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QPlainTextEdit, QSpinBox, QWidget

from model.errors import InputError
from model.language import _, ngettext
from model.triad.cards import Card
from model.triad.library import Library
from model.triad.owned import read_owned
from model.triad.rules import FF8
from model.triad.state import HAND
from view.controls.dialogs import FormDialog
from view.controls.widgets import Button, Label, Line, column, row, set_role, tooltip
from view.paint.theme import look
from view.text.triad import card_summary, describe_card

_MOST_PROBLEMS_SHOWN = 3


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
            _("A count may follow a name, as in Tonberry ×4.")
            if library.edition == FF8
            else _("Numbers are the game's own. FFTriadBuddy's settings can be pasted too.")
        )
        self.passed_over = Label(role="bad", wrap=True)
        self.setLayout(column(self.text, self.passed_over, self.preview))
        self.setMinimumWidth(look.pixels(440))
        self.text.textChanged.connect(self._preview)
        self._preview()

    def copies(self) -> Mapping[Card, int]:
        owned = read_owned(self.text.toPlainText(), self._library)
        if owned.problems and not owned.copies:
            raise InputError(owned.problems[0])
        return owned.copies

    def _preview(self) -> None:
        try:
            copies, problems = read_owned(self.text.toPlainText(), self._library)
        except InputError as error:
            self.passed_over.hide()
            self.preview.show_cards((), str(error))
            return
        self.preview.show_cards(list(copies))
        for place, count in enumerate(copies.values()):
            if count > 1 and self._library.edition == FF8:
                item = self.preview.list.item(place)
                item.setText(f"{count} × {item.text()}")
        words = ngettext("{count} entry is passed over:", "{count} entries are passed over:", len(problems))
        self.passed_over.setText(
            "\n".join((words.format(count=len(problems)), *problems[:_MOST_PROBLEMS_SHOWN]))
        )
        self.passed_over.setVisible(bool(problems))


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
        self._own(dict.fromkeys((*library.numbers, *library.cards, *collection), 0) | self._copies)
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
                number = "" if self._library.edition == FF8 else self._library.numbers.get(card, "")
                words = f"{count} ×" if count > 1 else "", number.removeprefix("No. "), card.name, card.digits
                item.setText(" · ".join(filter(None, words)))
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

    def _take(self, copies: Mapping[Card, int]) -> None:
        most = HAND if self._library.edition == FF8 else 1
        self._own({card: max(min(count, most), self._copies[card]) for card, count in copies.items()})

    def _ask_paste(self) -> None:
        form = PasteForm(self._library)
        FormDialog(
            self, _("Cards that you own"), form, _("Tick These"), lambda: self._take(form.copies())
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
