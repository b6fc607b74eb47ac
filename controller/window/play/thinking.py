"""Shows searches as they go, in the panel and on the board: a computer's, and a hint's."""

from collections import deque
from collections.abc import Callable
from typing import Protocol, cast

from PySide6.QtCore import QObject, QTimer

from controller.window.play.adviser import Adviser
from controller.window.play.turns import PlayedSearch, Turns
from controller.window.tools import Workspace
from model.analysis import Analysis
from model.coach.coach import explain_hint
from model.language import _
from model.session import Turn, view_for
from model.status import thought_of, without_spoilers
from model.wording import player_title
from view.board import Board
from view.game_view import view_of
from view.paint.theme import look
from view.play.page import PlayPage
from view.scene import Advice

_WEIGHING = "weighing"
_DEPTHS_SHOWN = 4
_DEPTH_MS, _CHOICE_MS = 450, 1000  # a search outruns the eye, so its arrows stay this long


class _Lab(Protocol):
    explain: Callable[..., None]


class ThinkingPresenter(QObject):
    def __init__(
        self, workspace: Workspace, turns: Turns, page: PlayPage, board: Callable[[], Board]
    ) -> None:
        super().__init__(page)
        self.adviser = Adviser(workspace.searcher, turns)
        self._workspace, self._turns, self._page, self._board = workspace, turns, page, board
        self._panel = panel = page.thinking
        self._hint: Analysis | None = None
        self.hint_in_words = ""
        self._latest: Analysis | None = None  # of the position on the board
        self._waiting: deque[tuple[str, Analysis]] = deque(maxlen=_DEPTHS_SHOWN)
        self._dwell = QTimer(self, singleShot=True)
        self._dwell.timeout.connect(self.show_next)
        turns.thought.connect(self._computer_thought)
        self.adviser.hint_progressed.connect(lambda analysis: self._show(_("Hint"), analysis))
        self.adviser.hint_found.connect(self._show_hint)
        self.adviser.values_found.connect(lambda analysis: board().show_values(Advice(analysis)))
        workspace.searcher.became_ready.connect(self.refresh_values)
        page.hint.triggered.connect(self._ask_hint)
        panel.move_now.triggered.connect(self._hurry)
        panel.why.triggered.connect(self._explain)
        panel.show_line.toggled.connect(self._draw)
        panel.on_board.toggled.connect(self._draw)

    def forget(self, by_move: bool) -> None:
        """The position is about to change."""
        self.adviser.cancel()
        self._hint = self._latest = None
        self.hint_in_words = ""
        self._waiting.clear()
        self._dwell.stop()
        self._turns.release(_WEIGHING)
        self._board().show_advice(None)
        if not by_move:
            self._show_played_search()

    def enable_actions(self) -> None:
        turns = self._turns
        self._page.hint.setEnabled(
            turns.persons_turn
            or (turns.computers_turn and turns.paused and turns.mover not in turns.elsewhere)
        )
        self._panel.move_now.setEnabled(turns.thinking or self.adviser.hinting)
        self._panel.why.setEnabled(self._explainable() is not None)

    def refresh_values(self) -> None:
        board, turns = self._board(), self._turns
        self.adviser.cancel_values()
        board.show_values(None)
        # A computer's values could give away what the rules hide from the person watching.
        if board.wants_values and turns.viewers in ((), (turns.mover,)):
            self.adviser.ask_values()

    def show_next(self) -> None:
        """The next depth, once the last has been seen and no marble is in the air."""
        if self._dwell.isActive() or self._board().motion.running:
            return
        if not self._waiting:
            self._turns.release(_WEIGHING)
            return
        self._show(*self._waiting.popleft())
        is_choice = not (self._waiting or self._turns.thinking)
        self._dwell.start(round((_CHOICE_MS if is_choice else _DEPTH_MS) * look.tempo))

    @property
    def _draws_arrows(self) -> bool:
        return self._panel.on_board.isChecked() and self._board().draws_thinking

    def _titles(self) -> dict[str, str]:
        return view_of(self._turns.record.game).titles(self._turns.record)

    def _caption(self, turn: Turn) -> str:
        return f"{self._titles()[turn.seat]} · {player_title(turn.player.bare)}"

    def _show_played_search(self) -> None:
        """The one that Why This Move? would open from here."""
        record, thought = self._turns.record, None
        if search := self._explainable():
            caption, analysis = self._caption(search.turn), without_spoilers(search.analysis, record)
            thought = thought_of(record.game, search.turn.view, self._titles(), caption, analysis)
        self._panel.show_thought(thought)

    def _computer_thought(self, seat: str, analysis: Analysis) -> None:
        turn = self._turns.session.turn
        if not turn or self._turns.session.has_secrets(self._turns.elsewhere & {seat}):
            return
        caption, analysis = self._caption(turn), without_spoilers(analysis, self._turns.record)
        if not self._draws_arrows:
            self._show(caption, analysis)
            return
        if self._waiting and self._waiting[-1][1].depth == analysis.depth:
            self._waiting.pop()
        self._waiting.append((caption, analysis))
        self._turns.hold(_WEIGHING)
        self.show_next()

    def _show(self, caption: str, analysis: Analysis) -> None:
        record, self._latest = self._turns.record, analysis
        self._panel.show_thought(thought_of(record.game, record.state, self._titles(), caption, analysis))
        self._draw()

    def _draw(self) -> None:
        board, latest, as_line = self._board(), self._latest, self._panel.show_line.isChecked()
        is_weighing = self._draws_arrows and not (self._hint and as_line)
        board.show_thinking(latest if is_weighing else None)
        if self._hint:
            board.show_advice(Advice(self._hint, is_hint=not as_line))
        else:
            board.show_advice(
                Advice(latest, is_hint=False) if latest and as_line and not is_weighing else None
            )

    def _hurry(self) -> None:
        self._waiting.clear()
        self._turns.move_now()
        self.adviser.finish_hint()

    def _ask_hint(self) -> None:
        self._hint = None
        if self._turns.persons_turn:
            self._turns.note_help()
        self.adviser.ask_hint()
        self.enable_actions()
        self._page.show_detail(_("Looking for the best move…"))

    def _show_hint(self, analysis: Analysis) -> None:
        game, state = self._turns.record.game, self._turns.record.state
        self._hint = analysis
        self._show(_("Hint"), analysis)
        self.enable_actions()
        self.hint_in_words = explain_hint(
            game, game.view(state, game.to_move(state)), analysis, self._titles()
        )
        self._page.show_detail(self.hint_in_words)

    def _explainable(self) -> PlayedSearch | None:
        """Not a bot's search, which is its own secret, nor one that saw cards which are hidden here."""
        turns, search = self._turns, self._turns.last_search()
        if search is None or search.turn.player.is_bot:
            return None
        seen = search.turn.view
        return search if view_for(turns.record.game, seen, turns.viewers) == seen else None

    def _explain(self) -> None:
        if search := self._explainable():
            record, lab = self._turns.record, cast(_Lab, self._workspace.screen_of("lab"))
            lab.explain(record.game, search.turn.view, record.seats, search.turn.player, search.analysis)
            self._workspace.show_tool("lab")
