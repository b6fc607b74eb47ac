"""The companion: ties the match input to its window, the solver and the settings."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QByteArray

from ai.runtime.threads import threads_for
from controller.triad import prompts
from controller.triad.card_lists import ask_for_cards
from controller.triad.match_input import ELEMENTS, MatchInput, Mode
from controller.triad.remembered import keep_match, recall_match
from controller.window.background.jobs import Job
from controller.window.tools import Screen, Workspace
from model.analysis import Analysis, Limits
from model.errors import InputError
from model.files.field import Field
from model.language import _
from model.player import STRONGEST
from model.triad import GAME
from model.triad.advice import best_play, for_the_other_side
from model.triad.cards import UNKNOWN
from model.triad.match import Match, format_elements
from model.triad.notation import format_move
from model.triad.profile import keep_profile, recall_profile
from model.triad.state import BLUE, HAND, NO_HAND, RED, SEATS, Move, State
from model.triad.turns import playable
from view.controls.dialogs import FormDialog
from view.controls.widgets import announce
from view.game_view import view_of
from view.scene import Advice, Scene, Step
from view.triad.companion_window import CompanionWindow
from view.triad.table_editor import TableEditor

_ON_TOP, _GEOMETRY = "triad_companion_on_top", "triad_companion_geometry"
_ESTIMATING = Limits(seconds=15, all_moves=True)
_SOLVING = Limits(threads=threads_for(Limits()), all_moves=True)  # over so soon that it may take every core


class Companion(Screen):
    widget: CompanionWindow

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._settings = workspace.settings
        self.match_input = MatchInput(*recall_match(self._settings))
        self.analysis: Analysis | None = None  # from the user's side, whoever is to move
        self._job: Job | None = None
        self._searched: State | None = None
        self._shown: Match | None = None
        self._stored = self.match_input.match, self.match_input.own_hand
        self._asked: object = None
        self.widget = CompanionWindow()
        self.widget.restoreGeometry(
            QByteArray.fromHex(self._settings.get(_GEOMETRY, Field.text, "").encode())
        )
        self.widget.keep_on_top(self._settings.get(_ON_TOP, Field.flag, False))
        self._connect()

    def enter(self) -> None:
        self.workspace.searcher.prepare(GAME)
        self._follow_picker()
        if self.match_input.match.cards == NO_HAND * 2:
            self.match_input.next_match()
        self._refresh()
        self.widget.showNormal()
        self.widget.raise_()
        self.widget.activateWindow()

    def stands_alone(self) -> bool:
        return self.widget.isVisible() and self.widget.buttons["on_top"].isChecked()

    def close(self) -> None:
        self.widget.close()
        self.widget.deleteLater()

    def _connect(self) -> None:
        window, match_input = self.widget, self.match_input
        commands: dict[str, Callable[[], object]] = {
            "next_match": self._next_match,
            "rematch": partial(self._next_match, same_opponent=True),
            "own_hand": partial(match_input.ask_hand, BLUE),
            "opposing_hand": partial(match_input.ask_hand, RED),
            "first": match_input.switch_first,
            "retype": match_input.retype,
            "arrange": match_input.arrange,
            "elements": match_input.ask_elements,
            "undo": match_input.undo,
            "cancel": match_input.cancel,
            "confirm": self._confirm,
            "rules": self._ask_rules,
            "picker": partial(self.workspace.show_tool, "triad-picker"),
            "load_cards": lambda: ask_for_cards(
                self.workspace, window, match_input.match.table.edition, window.show_prompt
            ),
            "on_top": self._toggle_on_top,
        }
        window.commanded.connect(lambda command: self._do(commands[command]))
        window.typed.connect(lambda key: self._do(partial(match_input.press_key, key)))
        window.mat.card_pressed.connect(lambda slot: self._do(partial(match_input.press_card, slot)))
        window.mat.cell_pressed.connect(lambda cell: self._do(partial(match_input.press_cell, cell)))
        window.entry.entered.connect(lambda: self._do(self._answer))
        window.entry.went_back.connect(lambda: self._do(match_input.ask_previous))
        window.entry.cancelled.connect(lambda: self._do(match_input.cancel))
        window.activated.connect(self._follow_picker)
        window.closed.connect(self._rest)
        self.workspace.searcher.became_ready.connect(self._search_again)

    def _do(self, action: Callable[[], object]) -> None:
        try:
            action()
        except InputError as error:
            self.widget.show_prompt(str(error), True)
        else:
            self._refresh()

    # Commands

    def _answer(self) -> None:
        match_input, entry = self.match_input, self.widget.entry
        if not match_input.asks:
            return
        if match_input.asks[0] == ELEMENTS:
            match_input.answer_elements(entry.text())
        elif hand := entry.hand():
            match_input.answer_hand(hand)
        else:
            match_input.answer_card(entry.card() if entry.text().strip() else None)

    def _next_match(self, *, same_opponent: bool = False) -> None:
        """The hands of the match that ends are offered again whenever a hand is typed."""
        match_input, profile = self.match_input, recall_profile(self._settings)
        for hand, own in ((match_input.own_hand, True), (match_input.opposing_hand, False)):
            if UNKNOWN not in hand:
                profile = profile.with_hand(match_input.match.table.edition, hand, own=own)
        keep_profile(self._settings, profile)
        match_input.next_match(same_opponent=same_opponent)

    def _confirm(self) -> None:
        match_input, state = self.match_input, self.match_input.match.state
        if match_input.mode is Mode.ARRANGE:
            match_input.finish_arranging()
        elif all(state.board):
            match_input.carry_over()
        elif state.turn == BLUE and match_input.mode is Mode.PLAY:
            if "chaos" in state.table.rules and match_input.chosen is None and len(playable(state)) > 1:
                raise InputError(_("Press the letter of the card that Chaos picked."))
            if self.analysis and (play := best_play(state, self.analysis, match_input.chosen)):
                match_input.place(play.slot, play.cell)

    def _ask_rules(self) -> None:
        editor = TableEditor(recall_profile(self._settings), _("Unknown cards come from"))
        editor.show_table(self.match_input.match.table)
        editor.region_saved.connect(lambda: keep_profile(self._settings, editor.profile))

        def apply() -> None:
            table = editor.table()
            if table.edition != self.match_input.match.table.edition:
                self._next_match()
            self._do(
                partial(
                    self.match_input.set_table,
                    table,
                    (*editor.profile.editions[table.edition].own_hands, NO_HAND)[0],
                )
            )

        FormDialog(self.widget, _("Rules"), editor, _("Use These Rules"), apply).open()
        editor.edition.setFocus()

    def _toggle_on_top(self) -> None:
        on_top = not self._settings.get(_ON_TOP, Field.flag, False)
        self._settings.put(_ON_TOP, on_top)
        self.widget.keep_on_top(on_top)

    def _follow_picker(self) -> None:
        """The hand picker leaves its hand in the settings."""
        match, own_hand = recall_match(self._settings)
        if own_hand != self._stored[1] and match.table.edition == self.match_input.match.table.edition:
            self._do(partial(self.match_input.take_hand, own_hand))

    def _rest(self) -> None:
        self._stop_search()
        self._settings.put(_GEOMETRY, bytes(self.widget.saveGeometry().toHex().data()).decode())

    # Showing

    def _refresh(self) -> None:
        match_input, mat = self.match_input, self.widget.mat
        if match_input.match != self._shown:
            self._show_match(match_input.match)
        mat.mark(
            chosen=match_input.asks[0]
            if match_input.asks and match_input.asks[0] != ELEMENTS
            else match_input.chosen
        )
        self._show_entry()
        self.widget.show_prompt(prompts.prompt(match_input))
        self._search()
        self._show_advice()
        self._store()

    def _show_match(self, match: Match) -> None:
        states, shown = match.states, self._shown
        steps: list[Step[State, Move]] = [
            Step(before, play, SEATS[before.turn], after)
            for before, play, after in zip(states, match.plays, states[1:], strict=False)
        ]
        scene = Scene(match.state, view_of(GAME).styles(match.state), tuple(steps[-1:]), interactive=True)
        self.widget.mat.show_scene(
            scene, animate=bool(shown and match.moves and match.moves[:-1] == shown.moves)
        )
        self._shown = match

    def _show_entry(self) -> None:
        match_input, entry = self.match_input, self.widget.entry
        self.widget.show_typing(bool(match_input.asks))
        asked = (match_input.asks[0], match_input.match) if match_input.asks else None
        if asked and asked != self._asked:
            slot, profile, edition = (
                match_input.asks[0],
                recall_profile(self._settings),
                match_input.match.table.edition,
            )
            box, whole_hand = profile.editions[edition], slot % HAND == 0 and len(match_input.asks) >= HAND
            entry.library = None if slot == ELEMENTS else profile.library(edition)
            entry.hands = (box.own_hands if slot < HAND else box.opposing_hands) if whole_hand else ()
            entry.setPlaceholderText(
                _("No elements") if slot == ELEMENTS else _("Part of a name, or four ranks")
            )
            entry.setText(format_elements(match_input.match.elements) if slot == ELEMENTS else "")
            entry.selectAll()
            entry.refresh()
        self._asked = asked

    def _show_advice(self) -> None:
        state, analysis, mat = self.match_input.match.state, self.analysis, self.widget.mat
        play = (
            best_play(state, analysis, self.match_input.chosen) if analysis and state.turn == BLUE else None
        )
        mat.show_values(Advice(analysis) if analysis else None)
        mat.show_advice(
            Advice(replace(analysis, move=format_move(state, play))) if analysis and play else None
        )
        self.widget.show_advice(
            prompts.headline(self.match_input, analysis),
            prompts.grounds(self.match_input, analysis, self.workspace.searcher.is_ready(GAME)),
            "good" if analysis and analysis.proven else "muted",
        )

    def _store(self) -> None:
        match_input, match = self.match_input, self.match_input.match
        if (match, match_input.own_hand) != self._stored:
            self._stored = match, match_input.own_hand
            keep_match(self._settings, match, match_input.own_hand)

    # Searching

    def _search(self) -> None:
        match_input, state = self.match_input, self.match_input.match.state
        hand = playable(state).values()
        wanted = (
            hand
            and all(card.known for card in hand)
            and match_input.mode is not Mode.ARRANGE
            and not match_input.asks
        )
        if not wanted or state != self._searched:
            self._stop_search()
        # No stand-in advises here: a move that changes a second later would not be trusted.
        if wanted and self._searched is None and self.workspace.searcher.is_ready(GAME):
            self._searched = state
            limits = _ESTIMATING if state.unknown_slots else _SOLVING
            self._job = self.workspace.searcher.search(
                GAME, state, STRONGEST, limits, self._searched_out, self._found
            )

    def _search_again(self, game: str) -> None:
        if game == GAME.name and self.widget.isVisible():
            self._stop_search()
            self._refresh()

    def _stop_search(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = self._searched = self.analysis = None

    def _found(self, analysis: Analysis) -> None:
        """A first shallow look is passed over: better is a moment away."""
        if analysis.proven or analysis.odds or not (self._job and self._job.active):
            self.analysis = (
                analysis if self.match_input.match.state.turn == BLUE else for_the_other_side(analysis)
            )
            self._show_advice()

    def _searched_out(self, analysis: Analysis) -> None:
        self._found(analysis)
        announce(self.widget, f"{self.widget.headline.text()}. {self.widget.grounds.text()}")
