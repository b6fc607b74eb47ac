"""Shows searches as they go, in the panel and on the board: a computer's, and a hint's."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Protocol, cast

from PySide6.QtCore import QObject, QTimer

from controller.window.background.jobs import Job
from controller.window.background.searcher import OnAnalysis
from controller.window.play.turns import Turns
from controller.window.tools import Workspace
from model.analysis import Analysis, Limits
from model.coach.coach import Mark
from model.language import _
from model.player import STRONGEST
from model.record import AnyNode
from model.session import Turn, view_for
from view.board import Board
from view.game_view import view_of
from view.paint.theme import look
from view.play.page import PlayPage
from view.review.marks import AnnotationLayer, Annotations
from view.scene import Advice
from view.text.analysis import player_title
from view.text.status import explain_hint, in_hindsight, thought_of, without_spoilers

_WEIGHING = "weighing"
_DEPTHS_SHOWN = 4
_SEARCHES_KEPT = 60
_DEPTH_MS, _CHOICE_MS = 450, 1000  # a search outruns the eye, so its arrows stay this long


class _Lab(Protocol):
    explain: Callable[..., None]


class PlayedSearch(NamedTuple):
    turn: Turn
    analysis: Analysis


class ThinkingPresenter(QObject):
    def __init__(
        self, workspace: Workspace, turns: Turns, page: PlayPage, board: Callable[[], Board]
    ) -> None:
        super().__init__(page)
        self._hinting, self._valuing = Job(), Job()
        self._workspace, self._turns, self._page, self._board = workspace, turns, page, board
        self._panel = panel = page.thinking
        self._hint: Analysis | None = None
        self.hint_in_words = ""
        self.marks: AnnotationLayer | None = None  # what the hint's reason speaks of
        self._latest: tuple[str, Analysis] | None = None  # of the position on the board, with its caption
        self._waiting: deque[tuple[str, Analysis]] = deque(maxlen=_DEPTHS_SHOWN)
        self._searches: dict[AnyNode, PlayedSearch] = {}  # by the move that each chose, the latest last
        self._answered: PlayedSearch | None = None  # whose move is about to be made
        self._dwell = QTimer(self, singleShot=True)
        self._dwell.timeout.connect(self.show_next)
        turns.thought.connect(self._computer_thought)
        workspace.searcher.became_ready.connect(self.refresh_values)
        page.hint.triggered.connect(self._ask_hint)
        panel.move_now.triggered.connect(self._hurry)
        panel.why.triggered.connect(self._explain)
        panel.show_line.toggled.connect(self._draw)
        panel.on_board.toggled.connect(self._draw)

    def forget(self, by_move: bool) -> None:
        """The position is about to change."""
        self._hinting.cancel()
        self._valuing.cancel()
        self._hint = self._latest = None
        self.hint_in_words = ""
        self._point_at(())
        self._waiting.clear()
        self._dwell.stop()
        self._turns.release(_WEIGHING)
        self._board().show_advice(None)
        node, search, self._answered = self._turns.record.last_move, self._answered, None
        if not by_move:
            self._show_played_search(self._explainable())
        elif search:
            self._searches = dict([*self._searches.items(), (node, search)][-_SEARCHES_KEPT:])
            is_secret = self._turns.session.has_secrets(self._turns.elsewhere & {search.turn.seat})
            self._show_played_search(None if is_secret else search)
        else:  # a person has moved, so the panel is out of date
            self._searches.pop(node, None)
            self._panel.show_thought(None)

    def enable_actions(self) -> None:
        turns = self._turns
        hidden = turns.computers_turn and turns.viewers and turns.session.has_secrets([turns.mover or ""])
        is_seen = not hidden and turns.mover not in turns.elsewhere
        self._page.hint.setEnabled(
            turns.persons_turn or (turns.computers_turn and turns.is_resting and is_seen)
        )
        self._panel.move_now.setEnabled(turns.thinking or self._hinting.active)
        self._panel.why.setEnabled(self._explainable() is not None)

    def refresh_values(self) -> None:
        board, turns = self._board(), self._turns
        self._valuing.cancel()
        board.show_values(None)
        # A computer's values could give away what the rules hide from the person watching.
        if board.wants_values and turns.viewers in ((), (turns.mover,)):
            self._valuing = self._advise(Limits(all_moves=True), self._show_values, self._show_values)
            if turns.persons_turn:
                turns.note_help()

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

    def _show_played_search(self, search: PlayedSearch | None) -> None:
        record, thought = self._turns.record, None
        if search:
            turn, titles = search.turn, self._titles()
            caption = _("{name}'s last move · {player}").format(
                name=titles[turn.seat], player=player_title(turn.player.bare)
            )
            analysis = in_hindsight(without_spoilers(search.analysis, record))
            thought = thought_of(record.game, turn.view, titles, caption, analysis)
        self._panel.show_thought(thought)

    def _computer_thought(self, seat: str, analysis: Analysis) -> None:
        turn = self._turns.session.turn
        if turn and self._turns.answer:
            self._answered = PlayedSearch(turn, analysis)
        if not turn or self._turns.session.has_secrets(self._turns.elsewhere & {seat}):
            return
        caption = f"{self._titles()[turn.seat]} · {player_title(turn.player.bare)}"
        analysis = without_spoilers(analysis, self._turns.record)
        if not self._draws_arrows:
            self._show(caption, analysis)
            return
        if self._waiting and self._waiting[-1][1].depth == analysis.depth:
            self._waiting.pop()
        self._waiting.append((caption, analysis))
        self._turns.hold(_WEIGHING)
        self.show_next()

    def _show(self, caption: str, analysis: Analysis) -> None:
        self._latest = caption, analysis
        self._draw()

    def _draw(self) -> None:
        board, record, as_line = self._board(), self._turns.record, self._panel.show_line.isChecked()
        is_weighing = self._draws_arrows and not (self._hint and as_line)
        caption, latest = self._latest or ("", None)
        if latest:
            spoken = latest if is_weighing else replace(latest, feared=None)
            thought = thought_of(record.game, record.state, self._titles(), caption, spoken)
            self._panel.show_thought(thought, is_hint=self._hint is not None)
        board.show_thinking(latest if is_weighing else None)
        advised = self._hint or (latest if as_line and not is_weighing else None)
        board.show_advice(Advice(advised, is_hint=not as_line) if advised else None)

    def _hurry(self) -> None:
        self._waiting.clear()
        self._turns.move_now()
        self._hinting.stop()

    def _advise(self, limits: Limits, on_done: OnAnalysis, on_progress: OnAnalysis) -> Job:
        """Always at full strength, and never with a look at what the rules hide from the mover."""
        if (turn := self._turns.session.turn) is None:
            return Job()
        record, search = self._turns.record, self._workspace.searcher.search
        return search(record.game, turn.view, STRONGEST, limits, on_done, on_progress, history=record.history)

    def _show_values(self, analysis: Analysis) -> None:
        self._board().show_values(Advice(analysis))

    def _ask_hint(self) -> None:
        self._hint = None
        self._turns.note_help()
        if not self._hinting.active:
            self._hinting = self._advise(Limits(), self._show_hint, partial(self._show, _("Hint")))
        self.enable_actions()
        self._page.show_detail(_("Looking for the best move…"))

    def _show_hint(self, analysis: Analysis) -> None:
        game, state = self._turns.record.game, self._turns.record.state
        self._hint = analysis
        self._show(_("Hint"), analysis)
        self.enable_actions()
        remark = explain_hint(game, game.view(state, game.to_move(state)), analysis, self._titles())
        self.hint_in_words = remark.text
        self._point_at(remark.marks)
        self._page.show_detail(self.hint_in_words)

    def _point_at(self, marks: tuple[Mark, ...]) -> None:
        """The layer exists only while it has marks, so that it costs a flight no frames."""
        if self.marks:
            self.marks.hide()
            self.marks.deleteLater()
        self.marks, record, board = None, self._turns.record, self._board()
        if marks:
            self.marks = AnnotationLayer(board, record.game)
            scene = view_of(record.game).scene(record, viewers=self._turns.viewers)
            self.marks.show_annotations(scene, Annotations(marks))
            self.marks.setGeometry(board.rect())
            self.marks.show()

    def _explainable(self) -> PlayedSearch | None:
        """Not a bot's search, which is its own secret, nor one that saw cards which are hidden here."""
        turns, record = self._turns, self._turns.record
        last_round = [node for node in record.current.path() if node.mover][-len(record.seats) :]
        search = next((self._searches[node] for node in reversed(last_round) if node in self._searches), None)
        if search is None or search.turn.player.is_bot:
            return None
        seen = search.turn.view
        return search if view_for(record.game, seen, turns.viewers) == seen else None

    def _explain(self) -> None:
        if search := self._explainable():
            record, lab = self._turns.record, cast(_Lab, self._workspace.screen_of("lab"))
            lab.explain(record.game, search.turn.view, record.seats, search.turn.player, search.analysis)
            self._workspace.show_tool("lab")
