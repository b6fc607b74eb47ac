"""The hand picker: runs the search for its window, and hands the result to the companion."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QTimer

from ai.runtime.control import Control
from controller.triad.card_lists import ask_for_cards, keep_entered, recall_entered
from controller.triad.match_input import MatchInput
from controller.triad.questions import certain_cards, table_against
from controller.window.background.jobs import Job
from controller.window.tools import Screen, Workspace
from model.analysis import Odds
from model.errors import InputError
from model.language import _
from model.triad import GAME
from model.triad.cards import UNKNOWN
from model.triad.collection import HandChoice, HandRequest, givers_of_missing
from model.triad.farming import Farming
from model.triad.habits import expecting_from
from model.triad.profile import keep_profile, recall_profile
from model.triad.rules import FFXIV
from model.triad.state import NO_HAND, RED, State, Table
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
        self._job = Job()
        self._ranking = Job()
        self._farming, self._table = Farming(), Table()  # the table of the last search
        self._edition = ""
        window = self.widget = PickerWindow(workspace.window)
        self._keeping = QTimer(self, interval=_PAUSE_BEFORE_KEEPING_MS)  # runs while a change is not kept
        self._keeping.timeout.connect(self._keep_collection)
        window.collection.changed.connect(self._keeping.start)
        window.start.clicked.connect(self._start_or_stop)
        window.take.clicked.connect(self._take)
        window.load_cards.clicked.connect(
            lambda: ask_for_cards(workspace, window, self._edition, self._loaded)
        )
        window.rules.edition_changed.connect(self._change_edition)
        window.rules.opponent_changed.connect(self._show_opponent)
        window.tabs.currentChanged.connect(self._rank_missing)
        window.activated.connect(self._follow_companion)
        window.finished.connect(self.close)
        workspace.searcher.became_ready.connect(self._launch)
        workspace.searcher.became_ready.connect(self._rank_missing)

    def enter(self) -> None:
        self.workspace.searcher.prepare(GAME)
        window = self.widget
        if not window.isVisible():
            match, own_hand, self._farming = recall_entered(self._settings)
            self._show_profile()
            window.rules.show_table(match.table)
            window.rules.use_kept_pools()
            if match.table.opponent and match.table.opponent.cards:
                self._show_opponent()
            else:
                window.opponent.show_hand(match.brought(RED) if match.round == 1 else NO_HAND)
            window.current.show_hand(own_hand)
            self._rank_missing()
        window.show()
        window.raise_()
        window.activateWindow()

    def close(self) -> None:
        self._stop()
        self._keep_collection()
        self._ranking.cancel()

    def _follow_companion(self) -> None:
        """Cards may have been won there meanwhile, and matches played."""
        self._keep_collection()
        self._farming, profile = recall_entered(self._settings).farming, recall_profile(self._settings)
        if self._edition and Counter(profile.editions[self._edition].collection) != Counter(
            self.widget.collection.collection
        ):
            self._show_profile()
            self._rank_missing()

    def _rank_missing(self) -> None:
        window, farming = self.widget, self._farming
        self._ranking.cancel()
        if window.tabs.currentWidget() is not window.missing:
            return
        owned, stars = window.collection.collection, window.rules.library.levels
        givers, requests = givers_of_missing(owned), {}
        with suppress(InputError):  # too few cards for a deck, so there is nothing to rate
            for name in (giver.opponent.name for giver in givers):
                table, tally = table_against(Table(FFXIV), name, farming), farming.tally(FFXIV, name)
                expected = expecting_from(tally.evidence)
                requests[name] = HandRequest(
                    table, owned, certain_cards(table), tally.deck, stars, expected=expected
                )

        def ranked(odds: Mapping[str, Odds]) -> None:
            window.missing.show_givers(
                [giver._replace(odds=odds.get(giver.opponent.name)) for giver in givers]
            )

        ranked({})
        if requests and self.workspace.searcher.is_ready(GAME):
            self._ranking = self.workspace.jobs.start(
                partial(_rate, requests), ranked, window.missing.show_progress
            )

    def _keep_collection(self) -> None:
        if self._keeping.isActive():
            self._keeping.stop()
            collection = self.widget.collection.collection
            keep_profile(
                self._settings, recall_profile(self._settings).changed(self._edition, collection=collection)
            )

    def _show_profile(self) -> None:
        self._keep_collection()
        window = self.widget
        window.rules.use_memory(self._settings)
        self._edition = window.rules.edition.value
        library, box = window.rules.library, window.rules.profile.editions[self._edition]
        window.collection.show_collection(library, box.collection)
        self._keeping.stop()
        window.current.use(library, box.own_hands)
        window.opponent.use(library, box.opposing_hands)

    def _show_opponent(self) -> None:
        window = self.widget
        table = Table(self._edition, window.rules.rules(), opponent=window.rules.opponent.value)
        window.opponent.show_hand(certain_cards(table))
        if deck := self._farming.against(table).deck:
            window.current.show_hand(deck)

    def _change_edition(self) -> None:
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
        self._table, theirs = window.rules.table(), window.opponent.hand
        tally = self._farming.against(self._table)
        table = tally.with_pool(State(self._table, NO_HAND + theirs), theirs).table
        stars, expected = window.rules.library.levels, expecting_from(tally.evidence)
        return HandRequest(table, collection, theirs, current, stars, expected=expected)

    def _launch(self) -> None:
        if (request := self._request) and not self._job.active and self.workspace.searcher.is_ready(GAME):
            self.widget.show_detail(_("Rating the first hand…"))
            self._job = self.workspace.jobs.start(
                partial(_pick, request),
                self._ended,
                self._progressed,
                lambda _error: self._ended(None),
            )

    def _stop(self) -> None:
        if self._job.active:
            self._job.stop()
        elif self._request:
            self._ended(None)

    def _progressed(self, choice: HandChoice) -> None:
        self.choice = choice
        self.widget.show_choice(choice, running=True)

    def _ended(self, choice: HandChoice | None) -> None:
        self.choice, self._request = choice, None
        self.widget.show_choice(choice, running=False)
        announce(self.widget, self.widget.rating.text())

    def _take(self) -> None:
        if not (self.choice and self.choice.best):
            return
        hand = self.choice.best.cards
        self.widget.current.show_hand(hand)
        keep_profile(self._settings, recall_profile(self._settings).with_hand(self._edition, hand, own=True))
        match_input = MatchInput(before := recall_entered(self._settings))
        match_input.take_hand(hand, self._table)
        keep_entered(self._settings, match_input.entered, before)
        self._farming = match_input.entered.farming
        self.widget.show_detail(_("This is now your hand in the companion. New Game offers it too."))


def _pick(request: HandRequest, control: Control) -> HandChoice:
    from ai.triad.hand_picker import pick_hand  # it loads the kernels, which must not delay the window

    return pick_hand(request, control)


def _rate(requests: Mapping[str, HandRequest], control: Control) -> dict[str, Odds]:
    from ai.triad.hand_picker import rate_opponents

    return rate_opponents(requests, control)
