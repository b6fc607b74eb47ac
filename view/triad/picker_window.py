"""The hand picker's window: the collection, the opponent and rules, and the hand found."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QDialog,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QProgressBar,
    QSpinBox,
    QWidget,
)

from model.language import _
from model.triad.advice import describe_odds
from model.triad.cards import Card
from model.triad.collection import HandChoice, describe_choice
from model.triad.library import Library
from model.triad.notation import describe_card
from model.triad.profile import Profile
from model.triad.state import BLUE, HAND, NO_HAND, RED
from view.controls import widgets
from view.controls.widgets import Button, Label, Line, column, row, set_role
from view.triad.hand_editor import HandEditor, HandStrip
from view.triad.table_editor import TableEditor


class CollectionList(QWidget):
    """Every known card, ticked if the user owns it."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._cards: list[Card] = []
        self._copies: Counter[Card] = Counter()
        self.search = QLineEdit(placeholderText=_("Name, ranks or ‘level 5’"), clearButtonEnabled=True)
        self.search.setAccessibleName(_("Find a card"))
        self.search.setToolTip(widgets.tooltip(_("Enter ticks the best match. In FFXIV, try ‘stars 3’.")))
        self.list = QListWidget()
        self.list.setAccessibleName(_("Your collection"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.copies = QSpinBox(minimum=0, maximum=HAND, prefix="× ")
        self.copies.setEnabled(False)
        self.copies.setAccessibleName(_("Copies of the highlighted card"))
        self.copies.setToolTip(widgets.tooltip(self.copies.accessibleName()))
        self.all, self.none = (
            Button(_("All"), lambda: self._tick_shown(1)),
            Button(_("None"), lambda: self._tick_shown(0)),
        )
        self.setLayout(column(self.search, self.list, row(self.all, self.none, None, self.copies), spacing=6))
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._tick_best_match)
        self.list.itemChanged.connect(self._ticked)
        self.list.currentRowChanged.connect(self._show_copies)
        self.copies.valueChanged.connect(lambda count: self._own(self.list.currentRow(), count))

    @property
    def collection(self) -> tuple[Card, ...]:
        return tuple(card for card in self._cards for _copy in range(self._copies[card]))

    def show_collection(self, library: Library, collection: Sequence[Card]) -> None:
        self._library, self._copies, self._cards = library, Counter(collection), []
        self.list.clear()
        for card in dict.fromkeys((*library.cards, *collection)):
            self._add(card)
        self._filter()

    def _add(self, card: Card) -> None:
        self._cards.append(card)
        self.list.addItem(QListWidgetItem())
        self._own(len(self._cards) - 1, self._copies[card])

    def _own(self, place: int, count: int) -> None:
        if place < 0:
            return
        card, item = self._cards[place], self.list.item(place)
        self._copies[card] = count
        item.setCheckState(Qt.CheckState.Checked if count else Qt.CheckState.Unchecked)
        item.setText(" · ".join(filter(None, (f"{count} ×" if count > 1 else "", card.name, card.digits))))
        item.setToolTip(
            widgets.tooltip(", ".join(filter(None, (describe_card(card), self._library.grade(card)))))
        )
        self._show_copies()
        self.changed.emit()

    def _ticked(self, item: QListWidgetItem) -> None:
        place, ticked = self.list.row(item), item.checkState() == Qt.CheckState.Checked
        if ticked != bool(self._copies[self._cards[place]]):
            self._own(place, int(ticked))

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

    def _tick_shown(self, count: int) -> None:
        for place, card in enumerate(self._cards):
            if not self.list.item(place).isHidden() and bool(self._copies[card]) != bool(count):
                self._own(place, count)

    def _tick_best_match(self) -> None:
        if card := next((card for card in self._library.matches(self.search.text()) if card.known), None):
            if card not in self._cards:
                self._add(card)
            self.search.clear()
            self.list.setCurrentRow(self._cards.index(card))
            self._own(self._cards.index(card), max(1, self._copies[card]))


class PickerWindow(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Hand Picker – Plyground"))
        self.collection = CollectionList()
        self.load_cards = Button(_("Load Cards…"))
        self.rules = TableEditor(Profile(), _("Their unknown cards come from"))
        self.opponent = HandEditor(_("Their hand"), RED, _("Leave out the cards that you do not know."))
        self.current = HandEditor(_("Your hand now"), BLUE, _("Optional: only a better hand replaces it."))
        self.found = HandStrip(_("Best hand found"), BLUE)
        self.rating, self.detail = Line(role="heading"), Label(role="muted", wrap=True)
        self.progress = QProgressBar(maximum=1000)
        self.progress.setAccessibleName(_("Progress"))
        self.start, self.take = Button(_("Find a Hand"), role="primary"), Button(_("Use This Hand"))
        hands = row(
            *(widgets.Card(editor.strip.accessibleName(), editor) for editor in (self.current, self.opponent))
        )
        verdict = column(self.rating, self.detail, self.progress, row(self.start, self.take, None), spacing=4)
        result = widgets.Card("", row(self.found, verdict, spacing=12))
        right = column(hands, self.rules, result, spacing=10)
        right.setStretch(1, 1)
        layout = row(
            widgets.Card(_("Your collection"), self.collection, self.load_cards), right, margin=12, spacing=10
        )
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.show_choice(None, running=False)
        self.resize(1010, 570)

    def show_choice(self, choice: HandChoice | None, running: bool) -> None:
        best = choice and choice.best
        self.found.show_cards(best.cards if best else NO_HAND)
        self.rating.setText(describe_odds(best.odds).capitalize() if best else _("Best hand"))
        self.show_detail(describe_choice(choice) if choice else _("Tick the cards that you own, then start."))
        self.progress.setValue(round(1000 * choice.progress) if choice else 0)
        self.start.relabel(_("Stop") if running else _("Find a Hand"))
        self.take.setEnabled(bool(best))

    def show_detail(self, text: str, is_problem: bool = False) -> None:
        self.detail.setText(text)
        set_role(self.detail, "bad" if is_problem else "muted")
