"""The hand picker's window: the collection, the opponent and rules, and the hand found."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtWidgets import QDialog, QListWidgetItem, QProgressBar, QTabWidget, QWidget

from model.language import _
from model.triad.advice import describe_odds, how_often
from model.triad.collection import Giver, HandChoice
from model.triad.rules import FFXIV
from model.triad.state import BLUE, NO_HAND, RED
from view.controls import widgets
from view.controls.panels import WrappingList, show_text
from view.controls.widgets import Button, Label, Line, column, row
from view.text.triad import describe_choice
from view.triad.collection import CollectionList
from view.triad.hand_editor import HandEditor, HandStrip
from view.triad.table_editor import TableEditor

_DETAIL_LINES = 3


class MissingList(QWidget):
    """Who gives the cards that are not owned yet, those likeliest to give one first."""

    chosen = Signal(str)  # an opponent's name

    def __init__(self) -> None:
        super().__init__()
        self.list, self.note = WrappingList(), Label(role="muted", wrap=True)
        self.list.setAccessibleName(_("Who gives the missing cards"))
        for signal in (self.list.itemClicked, self.list.itemActivated):
            signal.connect(lambda item: self.chosen.emit(item.data(Qt.ItemDataRole.UserRole)))
        layout = column(self.note, self.list, spacing=6)
        layout.setContentsMargins(0, 6, 0, 0)
        self.setLayout(layout)

    def show_progress(self, share: float) -> None:
        self.note.setText(_("Playing your cards against each: {share:.0%}").format(share=share))

    def show_givers(self, givers: Sequence[Giver]) -> None:
        is_rated = any(giver.odds for giver in givers)
        note = (
            _("The likeliest to give a new card first.") if is_rated else _("Tick five cards to rank these.")
        )
        self.note.setText(note if givers else _("You have every card that opponents give."))
        self.list.clear()
        bold = self.font()
        bold.setBold(True)
        for one, cards, odds in sorted(givers, key=lambda giver: giver.promise, reverse=True):
            heading = QListWidgetItem(f"{one.name}  ·  {one.place}", self.list)
            heading.setFont(bold)
            lines = [" · ".join(card.name for card in cards)]
            lines += [_("In a quick trial: {often}").format(often=how_often(odds))] if odds else []
            for item in (heading, QListWidgetItem("\n".join(lines), self.list)):
                item.setData(Qt.ItemDataRole.UserRole, one.name)


class PickerWindow(QDialog):
    activated = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Hand Picker – Plyground"))
        self.collection = CollectionList()
        self.missing, self.tabs = MissingList(), QTabWidget()
        self.tabs.addTab(self.collection, _("Your cards"))
        self.tabs.addTab(self.missing, _("Missing"))
        self.load_cards = Button(_("Load Cards…"))
        self.rules = TableEditor(for_unknown=True)
        self.opponent = HandEditor(_("Their hand"), RED, _("Leave out the cards that you do not know."))
        self.current = HandEditor(_("Your hand now"), BLUE, _("Optional: only a better hand replaces it."))
        self.found = HandStrip(_("Best hand found"), BLUE)
        self.rating, self.detail = Line(role="heading"), Label(role="muted", wrap=True)
        # A wrapping label does not raise the window's least height, and would crush the rules above it.
        self.detail.ensurePolished()
        self.detail.setFixedHeight(_DETAIL_LINES * self.detail.fontMetrics().lineSpacing() + 2)
        self.detail.setAlignment(Qt.AlignmentFlag.AlignTop)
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
        layout = row(widgets.Card("", self.tabs, self.load_cards), right, margin=12, spacing=10)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.show_choice(None, running=False)
        self.resize(1040, 590)
        self.missing.chosen.connect(self.rules.show_opponent)
        self.rules.edition_changed.connect(self._offer_missing)
        self._offer_missing()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.activated.emit()

    def _offer_missing(self) -> None:
        self.tabs.setTabVisible(self.tabs.indexOf(self.missing), self.rules.edition.value == FFXIV)

    def show_choice(self, choice: HandChoice | None, running: bool) -> None:
        best = choice and choice.best
        self.found.show_cards(best.cards if best else NO_HAND)
        rating = describe_odds(best.odds) if best else _("Best hand")
        self.rating.setText(rating[0].upper() + rating[1:])  # German nouns keep their capitals
        self.show_detail(describe_choice(choice) if choice else _("Tick the cards that you own, then start."))
        self.progress.setValue(round(1000 * choice.progress) if choice else 0)
        self.start.relabel(_("Stop") if running else _("Find a Hand"))
        self.take.setEnabled(bool(best))

    def show_detail(self, text: str, is_problem: bool = False) -> None:
        show_text(self.detail, text, "bad" if is_problem else "muted")
