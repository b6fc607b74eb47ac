"""The companion: ties the match input to its window, the solver and the settings."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QByteArray, QObject, Signal

from ai.runtime.control import Control, threads_for
from controller.triad import answers, prompts, questions
from controller.triad.card_lists import ask_for_cards, keep_entered, recall_entered
from controller.triad.match_input import MatchInput, Mode
from controller.triad.questions import Question
from controller.window.background.jobs import Job
from controller.window.tools import Screen, Workspace
from model.analysis import Limits
from model.errors import InputError
from model.files.field import Field
from model.language import _
from model.player import STRONGEST
from model.triad import GAME
from model.triad.advice import Assessment, best_play, for_the_other_side
from model.triad.captures import playable
from model.triad.cards import UNKNOWN, Card
from model.triad.habits import Evidence, Expectation, Moves
from model.triad.match import Match, format_elements
from model.triad.notation import format_move
from model.triad.profile import keep_profile, recall_profile
from model.triad.rules import FF8
from model.triad.state import BLUE, RED, SEATS, Move, Play, State
from view.controls.dialogs import FormDialog
from view.game_view import view_of
from view.scene import Advice, Scene, Step
from view.text.triad import doubts
from view.triad.companion_window import CompanionWindow, can_keep_on_top
from view.triad.table_editor import TableEditor

_ON_TOP, _GEOMETRY, _VALUES = "triad_companion_on_top", "triad_companion_geometry", "triad_companion_values"


SECONDS, LONG_SECONDS = 0.8, 10.0


def advice_for(
    state: State, expected: Expectation | None, control: Control, seconds: float = SECONDS
) -> Assessment:
    """From the user's side. A proof is never cut short. The search is brief, so it takes every core."""
    from ai.triad.levels import advise  # it loads the kernels, which must not delay the window

    is_proof = not (expected or state.unknown_slots or "chaos" in state.table.rules)
    limits = Limits(None if is_proof else seconds, threads=threads_for(Limits()), seed=0, all_moves=True)
    found = advise(state, STRONGEST.name, limits, control, expected)
    return found if state.turn == BLUE else for_the_other_side(found)


def _lesson(end: State, moves: Moves, control: Control) -> Evidence:
    from ai.triad.forecast import lesson

    return lesson(end, moves, control)


class Adviser(QObject):
    """Advice is given once for a position, and then it stays."""

    advised = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.searcher)
        self.analysis: Assessment | None = None
        self._workspace = workspace
        self._asked: tuple[State | None, Expectation | None] = None, None
        self._job = Job()

    def consider(
        self, state: State | None, expected: Expectation | None = None, seconds: float = SECONDS
    ) -> None:
        """No stand-in advises while the solver is prepared: its move would change."""
        # A lesson that comes late does not unsettle the advice.
        if state == self._asked[0] and seconds == SECONDS:
            return
        self._job.cancel()
        self._asked, self.analysis = (None, None), None
        if state and self._workspace.searcher.is_ready(GAME):
            self._asked, search = (state, expected), partial(advice_for, state, expected, seconds=seconds)
            self._job = self._workspace.jobs.start(search, self._take)

    def think_longer(self) -> None:
        self.consider(*self._asked, LONG_SECONDS)

    def _take(self, analysis: Assessment) -> None:
        self.analysis = analysis
        self.advised.emit()


class Companion(Screen):
    widget: CompanionWindow

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._settings = settings = workspace.settings
        self._profile = recall_profile(settings)
        self._stored = recall_entered(settings)
        self.match_input = MatchInput(self._stored)
        self.adviser = Adviser(workspace)
        self._advised: Play | None = None  # the move on the screen
        self._shown: Match | None = None
        self._asked: object = None
        self.widget = CompanionWindow()
        self.widget.restoreGeometry(QByteArray.fromHex(settings.get(_GEOMETRY, Field.text, "").encode()))
        self.widget.keep_on_top(settings.get(_ON_TOP, Field.flag, False))
        self.widget.commands["values"].setChecked(settings.get(_VALUES, Field.flag, False))
        self._connect()

    def enter(self) -> None:
        self.workspace.searcher.prepare(GAME)
        self._follow_picker()
        if not self.widget.isVisible():
            self.match_input.ask_what_is_open()
        self._refresh()
        self.widget.show_on_screen()
        if self._settings.problem and not self.workspace.window.isVisible():
            self.widget.show_notice(self._settings.problem, True)

    def stands_alone(self) -> bool:
        return self.widget.isVisible() and self.widget.commands["on_top"].isChecked()

    def close(self) -> None:
        self.widget.close()
        self.widget.deleteLater()

    def _connect(self) -> None:
        window, match_input = self.widget, self.match_input
        commands: dict[str, Callable[[], object]] = {
            "next_match": self._next_match,
            "rematch": partial(self._next_match, same_cards=True),
            "opponent": match_input.ask_opponent,
            "own_hand": partial(match_input.ask_hand, BLUE),
            "opposing_hand": partial(match_input.ask_hand, RED),
            "first": match_input.switch_first,
            "fix_card": match_input.fix_card,
            "won": self._mark_won,
            "fix_move": match_input.fix_move,
            "arrange": match_input.arrange,
            "elements": match_input.ask_elements,
            "undo": match_input.undo,
            "redo": match_input.redo,
            "cancel": match_input.cancel,
            "confirm": self._confirm,
            "longer": self.adviser.think_longer,
            "values": lambda: self._settings.put(_VALUES, window.commands["values"].isChecked()),
            "rules": self._ask_rules,
            "picker": partial(self.workspace.show_tool, "triad-picker"),
            "load_cards": lambda: ask_for_cards(
                self.workspace, window, match_input.match.table.edition, self._loaded
            ),
            "on_top": self._toggle_on_top,
        }
        window.commanded.connect(lambda command: self._do(commands[command]))
        window.typed.connect(lambda key: self._do(partial(match_input.press_key, key)))
        window.mat.card_pressed.connect(lambda slot: self._do(partial(match_input.press_card, slot)))
        window.mat.cell_pressed.connect(lambda cell: self._do(partial(match_input.press_cell, cell)))
        window.moves.pressed.connect(lambda slot: self._do(partial(match_input.fix_move, slot)))
        window.entry.suggest = lambda text: answers.suggestions(match_input, self._profile, text)
        window.entry.entered.connect(lambda: self._do(self._answer))
        window.entry.went_back.connect(lambda: self._do(match_input.ask_previous))
        window.entry.cancelled.connect(lambda: self._do(match_input.cancel))
        window.entry.dropped.connect(lambda: self._do(self._forget))
        window.activated.connect(self._follow_picker)
        window.closed.connect(self._rest)
        self.adviser.advised.connect(self._show_advice)
        self.workspace.searcher.became_ready.connect(self._solver_is_ready)

    def _do(self, action: Callable[[], object]) -> None:
        self.match_input.remark = ""
        try:
            action()
        except InputError as error:
            self.widget.show_notice(str(error), True)
        else:
            self._refresh()

    # Commands

    def _answer(self) -> None:
        match_input, entry = self.match_input, self.widget.entry
        if match_input.asks[:1] == [Question.CARD_WON]:
            library = self._profile.library(match_input.match.table.edition)
            self._own(entry.value() or library.parse_several(entry.text()))
        elif match_input.asks:
            if match_input.asks[0] is Question.OPPONENT:
                self._remember_hands_and_pool()
            answers.answer(match_input, self._profile, entry.text(), entry.value())

    def _mark_won(self) -> None:
        self._profile = recall_profile(self._settings)
        prizes = answers.prizes(self.match_input, self._profile)
        if len(prizes) == 1 and questions.listed_at(self.match_input.match.table):
            self._own(prizes)
        else:
            self.match_input.ask_card_won()

    def _own(self, cards: Sequence[Card]) -> None:
        """FF8 counts copies, and FFXIV does not."""
        edition, profile = self.match_input.match.table.edition, recall_profile(self._settings)
        won = [card for card in cards if card.known]
        owned = (*profile.editions[edition].collection, *won)
        self._profile = profile.changed(
            edition, collection=owned if edition == FF8 else tuple(dict.fromkeys(owned))
        )
        keep_profile(self._settings, self._profile)
        self.match_input.cancel()
        if won:
            words = _("Added to your collection: {cards}. P shows it.")
            self.match_input.remark = words.format(cards=", ".join(card.title for card in won))

    def _forget(self) -> None:
        if self.match_input.asks[:1] == [Question.OPPONENT] and (opponent := self.widget.entry.value()):
            self.match_input.forget(*opponent)

    def _next_match(self, *, same_cards: bool = False) -> None:
        self._remember_hands_and_pool()
        self.match_input.next_match(same_cards=same_cards)

    def _remember_hands_and_pool(self) -> None:
        """The hands are offered again whenever one is typed, and all come back with their edition."""
        match_input, table = self.match_input, self.match_input.match.table
        profile = recall_profile(self._settings)
        profile = profile if table.opponent else profile.changed(table.edition, pool=table.pool)
        for hand, own in ((match_input.own_hand, True), (match_input.opposing_hand, False)):
            if UNKNOWN not in hand:
                profile = profile.with_hand(table.edition, hand, own=own)
        keep_profile(self._settings, profile)
        self._profile = profile

    def _confirm(self) -> None:
        match_input, state = self.match_input, self.match_input.match.state
        if match_input.mode is Mode.ARRANGE:
            match_input.finish_arranging()
        elif all(state.board):
            match_input.carry_over()
        elif state.turn == BLUE and match_input.mode is Mode.PLAY:
            if "chaos" in state.table.rules and match_input.chosen is None and len(playable(state)) > 1:
                raise InputError(_("Press the letter of the card that Chaos picked."))
            if not self._advised:
                raise InputError(_("There was no advice yet, so no move was recorded."))
            match_input.place(self._advised.slot, self._advised.cell)

    def _ask_rules(self) -> None:
        editor = TableEditor(for_unknown=True)
        editor.use_memory(self._settings)
        editor.show_table(self.match_input.match.table)
        editor.use_kept_pools()

        def apply() -> None:
            table = editor.table()
            self._remember_hands_and_pool()
            own_hand = answers.own_hand_at(table, self.match_input, self._profile)
            self._do(partial(self.match_input.set_table, table, own_hand))

        FormDialog(self.widget, _("Rules"), editor, _("Use These Rules"), apply).open()
        editor.edition.setFocus()

    def _toggle_on_top(self) -> None:
        if not can_keep_on_top():
            self.widget.keep_on_top(False)
            raise InputError(
                _("On Wayland the desktop decides this: right-click the title bar and choose Always on Top.")
            )
        on_top = not self._settings.get(_ON_TOP, Field.flag, False)
        self._settings.put(_ON_TOP, on_top)
        self.widget.keep_on_top(on_top)

    def _loaded(self, text: str, is_problem: bool) -> None:
        self._profile = recall_profile(self._settings)
        self._refresh()
        self.widget.show_notice(text, is_problem)

    def _follow_picker(self) -> None:
        """The hand picker leaves its hand, its table and the collection in the settings."""
        self._profile = recall_profile(self._settings)
        match, own_hand, _farming = recall_entered(self._settings)
        table, before = match.table, self._stored.match.table
        if (own_hand, table.rules, table.opponent) != (self._stored.own_hand, before.rules, before.opponent):
            self._do(partial(self.match_input.take_hand, own_hand, table))

    def _solver_is_ready(self, game: str) -> None:
        if game == GAME.name and self.widget.isVisible():
            self._search()

    def _rest(self) -> None:
        self.adviser.consider(None)
        self._settings.put(_GEOMETRY, bytes(self.widget.saveGeometry().toHex().data()).decode())

    # Showing

    def _refresh(self) -> None:
        match_input, window = self.match_input, self.widget
        if match_input.match != self._shown:
            self._show_match(match_input.match)
        window.mat.mark(chosen=(*match_input.slots_asked, match_input.chosen)[0])
        fixed = match_input.chosen if match_input.mode is Mode.FIX_MOVE else None
        window.moves.show_moves(match_input.match, fixed)
        self._show_entry()
        window.show_prompt(prompts.prompt(match_input))
        if match_input.remark:
            window.show_notice(match_input.remark, False)
        self._search()
        self._keep()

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
        match_input = self.match_input
        asked = (match_input.asks[0], match_input.entered) if match_input.asks else None
        if asked != self._asked:
            is_elements = match_input.asks[:1] == [Question.ELEMENTS]
            self.widget.entry.begin(format_elements(match_input.match.elements) if is_elements else "")
        self.widget.show_typing(bool(asked))
        self._asked = asked

    def _search(self) -> None:
        match_input, state = self.match_input, self.match_input.position
        hand = playable(state).values()
        if (
            hand
            and all(card.known for card in hand)
            and match_input.mode is Mode.PLAY
            and not match_input.asks
        ):
            is_mine = state.turn == BLUE and UNKNOWN not in state.held(BLUE).values()
            self.adviser.consider(state, match_input.expectation if is_mine else None)
        else:
            self.adviser.consider(None)
        if self.workspace.searcher.is_ready(GAME) and match_input.wants_lesson():
            match = match_input.match
            self.workspace.jobs.start(
                partial(_lesson, state, match.their_moves), partial(self._learnt, match)
            )
        self._show_advice()

    def _learnt(self, match: Match, lesson: Evidence) -> None:
        self.match_input.learn(match, lesson)
        self._keep()

    def _keep(self) -> None:
        keep_entered(self._settings, self.match_input.entered, self._stored)
        self._stored = self.match_input.entered

    def _show_advice(self) -> None:
        match_input, window, analysis = self.match_input, self.widget, self.adviser.analysis
        match, state = match_input.match, match_input.match.state
        play = best_play(state, analysis, match_input.chosen) if analysis and state.turn == BLUE else None
        if play and not self._advised:
            window.show_prompt(prompts.prompt(match_input))
        self._advised = play
        window.mat.show_values(
            Advice(analysis) if analysis and window.commands["values"].isChecked() else None
        )
        window.mat.show_advice(
            Advice(replace(analysis, move=format_move(state, play))) if analysis and play else None
        )
        edition = match.table.edition
        note = prompts.grounds(match_input, analysis, self.workspace.searcher.is_ready(GAME))
        role = "good" if analysis and analysis.proven and analysis.sure != -1 else "muted"
        if doubt := next(doubts(match, self._profile.library(edition)), ""):
            note, role = _("{doubt} T fixes a card.").format(doubt=doubt), "bad"
        elif missing := prompts.missing_facts(match_input):
            note, role = missing, "muted"
        elif not analysis and (all(state.board) or not any(state.board)):
            note = note or prompts.standing(match_input, self._profile.editions[edition].collection)
        window.show_advice(prompts.headline(match_input, analysis), note, role)
