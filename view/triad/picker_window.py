"""The hand picker's window: the collection, the opponent and rules, and the hand found."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QProgressBar, QTabWidget, QWidget

from model.language import _
from model.triad.advice import describe_odds
from model.triad.collection import HandChoice, describe_choice
from model.triad.profile import Profile
from model.triad.rules import FFXIV
from model.triad.state import BLUE, NO_HAND, RED
from view.controls import widgets
from view.controls.widgets import Button, Label, Line, column, row, set_role, tooltip
from view.triad.collection import CollectionList, MissingList
from view.triad.hand_editor import HandEditor, HandStrip
from view.triad.table_editor import TableEditor

_DETAIL_LINES = 3


class PickerWindow(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Hand Picker – Plyground"))
        self.collection = CollectionList()
        self.missing, self.tabs = MissingList(), QTabWidget()
        self.tabs.addTab(self.collection, _("Your cards"))
        self.tabs.addTab(self.missing, _("Missing"))
        self.load_cards = Button(_("Load Cards…"))
        self.rules = TableEditor(Profile(), _("Their unknown cards come from"))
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
        self.tabs.currentChanged.connect(lambda: self.missing.show_missing(self.collection.collection))
        self.missing.chosen.connect(self.rules.show_opponent)
        self.rules.edition_changed.connect(self._offer_missing)
        self._offer_missing()

    def _offer_missing(self) -> None:
        self.tabs.setTabVisible(self.tabs.indexOf(self.missing), self.rules.edition.value == FFXIV)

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
        self.detail.setToolTip(tooltip(text))
        set_role(self.detail, "bad" if is_problem else "muted")
