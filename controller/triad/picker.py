"""The hand picker: runs the search for its window, and hands the result to the companion."""

from collections import Counter

from PySide6.QtCore import QTimer

from ai.runtime.control import Control
from controller.triad.card_lists import ask_for_cards
from controller.triad.match_input import MatchInput
from controller.triad.questions import certain_cards
from controller.triad.remembered import keep_entered, recall_entered
from controller.window.background.jobs import Job
from controller.window.tools import Screen, Workspace
from model.errors import InputError
from model.language import _
from model.triad import GAME
from model.triad.cards import UNKNOWN
from model.triad.collection import HandChoice, HandRequest
from model.triad.profile import keep_profile, recall_profile
from model.triad.state import NO_HAND, RED, Table
from view.controls.widgets import announce
from view.triad.picker_window import PickerWindow

_PAUSE_BEFORE_KEEPING_MS = 400


class Picker(Screen):
    widget: PickerWindow

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._settings = workspace.settings
        self.choice: HandChoice | None = None
        self._request: HandRequest | None = None  # waiting for the solver, or being searched
        self._job: Job | None = None
        self._edition = ""
        window = self.widget = PickerWindow(workspace.window)
        self._keeping = QTimer(self, singleShot=True, interval=_PAUSE_BEFORE_KEEPING_MS)
        self._keeping.timeout.connect(self._keep_collection)
        window.collection.changed.connect(self._keeping.start)
        window.start.clicked.connect(self._start_or_stop)
        window.take.clicked.connect(self._take)
        window.load_cards.clicked.connect(
            lambda: ask_for_cards(workspace, window, self._edition, self._loaded)
        )
        window.rules.edition_changed.connect(self._change_edition)
        window.rules.opponent_changed.connect(self._show_opponent)
        window.rules.region_saved.connect(
            lambda name, rules: keep_profile(
                self._settings, recall_profile(self._settings).with_region(name, rules)
            )
        )
        window.finished.connect(self.close)
        workspace.searcher.became_ready.connect(self._launch)

    def enter(self) -> None:
        self.workspace.searcher.prepare(GAME)
        window = self.widget
        if not window.isVisible():
            match, own_hand, _farming = recall_entered(self._settings)
            self._show_profile()
            window.rules.show_table(match.table)
            window.rules.use_kept_pools()
            window.current.show_hand(own_hand)
            if match.table.opponent and match.table.opponent.cards:
                self._show_opponent()
            else:
                window.opponent.show_hand(match.brought(RED) if match.round == 1 else NO_HAND)
        window.show()
        window.raise_()
        window.activateWindow()

    def close(self) -> None:
        self._stop()
        self._keep_collection()

    def _keep_collection(self) -> None:
        self._keeping.stop()
        if self._edition:
            collection = self.widget.collection.collection
            keep_profile(
                self._settings, recall_profile(self._settings).changed(self._edition, collection=collection)
            )

    def _show_profile(self) -> None:
        self._keep_collection()
        window, profile = self.widget, recall_profile(self._settings)
        self._edition = window.rules.edition.value
        library, box = profile.library(self._edition), profile.editions[self._edition]
        window.rules.use_profile(profile)
        window.collection.show_collection(library, box.collection)
        window.current.use(library, box.own_hands)
        window.opponent.use(library, box.opposing_hands)

    def _show_opponent(self) -> None:
        rules = self.widget.rules
        self.widget.opponent.show_hand(
            certain_cards(Table(rules=rules.rules(), opponent=rules.opponent.value))
        )

    def _change_edition(self) -> None:
        if self._job:
            self._job.cancel()
        self._ended(None)
        self._show_profile()

    def _loaded(self, text: str, is_problem: bool) -> None:
        if not is_problem:
            self._show_profile()
        self.widget.show_detail(text, is_problem)

    def _start_or_stop(self) -> None:
        if self._request:
            self._stop()
            return
        self._keep_collection()
        try:
            self._request = self._read_request()
        except InputError as error:
            self.widget.show_detail(str(error), is_problem=True)
            return
        self.choice = None
        self.widget.show_choice(None, running=True)
        self.widget.show_detail(_("The solver is being prepared…"))
        self._launch()

    def _read_request(self) -> HandRequest:
        window = self.widget
        current = () if window.current.hand == NO_HAND else window.current.hand
        if UNKNOWN in current:
            raise InputError(_("Give all five cards of your hand, or clear it."))
        owned = window.collection.collection
        collection = (*owned, *(Counter(current) - Counter(owned)).elements())
        return HandRequest(
            window.rules.table(), collection, window.opponent.hand, current, window.rules.library.levels
        )

    def _launch(self) -> None:
        if (request := self._request) and not self._job and self.workspace.searcher.is_ready(GAME):
            self.widget.show_detail(_("Rating the first hand…"))
            self._job = self.workspace.jobs.start(
                lambda control: _pick(request, control),
                self._ended,
                self._progressed,
                lambda _error: self._ended(None),
            )

    def _stop(self) -> None:
        if self._job:
            self._job.stop()
        elif self._request:
            self._ended(None)

    def _progressed(self, choice: HandChoice) -> None:
        self.choice = choice
        self.widget.show_choice(choice, running=True)

    def _ended(self, choice: HandChoice | None) -> None:
        self.choice, self._request, self._job = choice, None, None
        self.widget.show_choice(choice, running=False)
        announce(self.widget, self.widget.rating.text())

    def _take(self) -> None:
        if not (self.choice and self.choice.best):
            return
        hand = self.choice.best.cards
        self.widget.current.show_hand(hand)
        keep_profile(self._settings, recall_profile(self._settings).with_hand(self._edition, hand, own=True))
        match_input = MatchInput(before := recall_entered(self._settings))
        if match_input.match.table.edition == self._edition:
            match_input.take_hand(hand)
            keep_entered(self._settings, match_input.entered, before)
            self.widget.show_detail(_("This is now your hand in the companion. New Game offers it too."))
        else:
            self.widget.show_detail(_("The companion will take this hand when it turns to this game."))


def _pick(request: HandRequest, control: Control) -> HandChoice:
    from ai.triad.hand_picker import pick_hand  # it loads the kernels, which must not delay the window

    return pick_hand(request, control)
