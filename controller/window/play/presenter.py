"""Ties the table to its page: intents go in, and values to draw come out."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QTimer

from controller.window.play.adviser import Adviser
from controller.window.play.turns import Turns
from controller.window.tools import Workspace, tools_of
from model.analysis import Analysis
from model.language import _
from model.status import GameStatus
from model.wording import player_title
from view.board import Board
from view.controls.widgets import announce
from view.game_view import view_of
from view.paint.marbles import SeatStyle
from view.paint.theme import look
from view.play.page import PlayPage
from view.scene import Advice

_SHOWING = "showing"
_BEAT_MS = 260  # after each move, so that the eye can follow


class PlayPresenter(QObject):
    def __init__(self, workspace: Workspace, turns: Turns, page: PlayPage) -> None:
        super().__init__(page)
        self._workspace, self._turns, self._page = workspace, turns, page
        self._adviser = Adviser(workspace.searcher, turns)
        self._boards: dict[str, Board] = {}
        self._records: dict[Board, object] = {}  # what each board showed last
        self._shown_board: Board | None = None
        self._beat = QTimer(self, singleShot=True)
        self._beat.timeout.connect(self._move_seen)
        turns.changed.connect(self._show_position)
        turns.status_changed.connect(self._show_status)
        turns.thought.connect(self._show_thought)
        turns.failed.connect(self._show_failure)
        turns.forfeited.connect(self._show_forfeit)
        self._adviser.hint_progressed.connect(self._show_hint_so_far)
        self._adviser.hint_found.connect(self._show_hint)
        self._adviser.values_found.connect(lambda analysis: self.board.show_values(Advice(analysis)))
        workspace.searcher.became_ready.connect(self._refresh_values)
        page.undo.triggered.connect(lambda: turns.go_to(turns.session.undo_target()))
        page.redo.triggered.connect(lambda: turns.go_to(turns.session.redo_target()))
        page.moves.node_chosen.connect(turns.go_to)
        page.hint.triggered.connect(self._ask_hint)
        page.pause.triggered.connect(lambda: turns.set_paused(not turns.paused))
        page.step.triggered.connect(turns.step)
        page.move_now.triggered.connect(turns.move_now)
        page.move_now.triggered.connect(self._adviser.finish_hint)
        page.show_line.toggled.connect(lambda: self.board.show_advice(None))

    @property
    def board(self) -> Board:
        game = self._turns.record.game
        if game.name not in self._boards:
            board = self._boards[game.name] = view_of(game).board()
            board.move_chosen.connect(self._turns.play)
            board.objected.connect(self._show_objection)
            board.prompted.connect(self._page.show_detail)
            board.overlay_changed.connect(self._refresh_values)
            board.motion.finished.connect(self._start_beat)
        return self._boards[game.name]

    def _styles(self) -> dict[str, SeatStyle]:
        record = self._turns.record
        return view_of(record.game).styles(record.state, record.seats)

    def _status(self) -> GameStatus:
        turns, titles = self._turns, {seat: style.title for seat, style in self._styles().items()}
        return GameStatus(turns.record, titles, turns.mover, turns.thinking, turns.paused)

    def _show_position(self, by_move: bool) -> None:
        record, page, board = self._turns.record, self._page, self.board
        self._adviser.cancel()
        if record is not self._records.get(board):
            self._records[board] = record
            board.begin_game()
        if board is not self._shown_board:
            self._shown_board, show = board, self._workspace.show_tool
            page.show_board(board, [(tool.title, partial(show, tool.name)) for tool in tools_of(record.game)])
        if not by_move:
            page.thinking.show_search("", None)
        scene = view_of(record.game).scene(record, viewers=self._turns.viewers)
        board.show_advice(None)
        board.show_scene(replace(scene, interactive=self._turns.persons_turn), animate=by_move)
        page.moves.show_record(record, scene.styles)
        page.results.hide()
        self._refresh_values()
        self._turns.hold(_SHOWING)
        self._beat.stop()
        if not board.motion.running:
            self._start_beat()
        if by_move:
            status = self._status()
            announce(board, f"{status.last_move()} {status.banner().headline}")

    def _start_beat(self) -> None:
        self._beat.start(round(_BEAT_MS * look.tempo))

    def _move_seen(self) -> None:
        if self._turns.mover is None:
            self._page.results.show_results(self._status(), self._styles())
        self._turns.release(_SHOWING)

    def _show_status(self) -> None:
        turns, page, status = self._turns, self._page, self._status()
        styles, (seat, headline, detail) = self._styles(), status.banner(self.board.prompt)
        page.show_banner(styles[seat] if seat else None, headline, detail)
        page.seats.show_seats(status.seats(), styles)
        page.show_paused(turns.paused)
        page.undo.setEnabled(turns.session.undo_target() is not None)
        page.redo.setEnabled(turns.session.redo_target() is not None)
        page.hint.setEnabled(turns.persons_turn or (turns.computers_turn and turns.paused))
        page.pause.setEnabled(
            turns.mover is not None and not all(s.player.is_person for s in turns.record.seats.values())
        )
        page.step.setEnabled(turns.computers_turn)
        page.move_now.setEnabled(turns.thinking or self._adviser.hinting)

    def _show_objection(self, reason: str) -> None:
        if reason:
            self._page.show_detail(reason, is_objection=True)
        else:
            self._show_status()

    def _show_failure(self, seat: str, cause: str) -> None:
        name = self._styles()[seat].title
        message = _("{name} cannot move, so the game is paused. {cause} Click the seat to change its player.")
        self._workspace.notify(message.format(name=name, cause=cause), error=True)

    def _show_forfeit(self, seat: str, reason: str) -> None:
        message = _("{name} forfeits. {reason} To play on, click the seat and give it to another player.")
        name = self._styles()[seat].title
        self._workspace.notify(message.format(name=name, reason=reason), error=True)

    def _show_thought(self, seat: str, analysis: Analysis) -> None:
        player = player_title(self._turns.record.seats[seat].player)
        self._show_search(f"{self._styles()[seat].title} · {player}", analysis)

    def _show_search(self, caption: str, analysis: Analysis) -> None:
        self._page.thinking.show_search(caption, analysis)
        if self._page.show_line.isChecked():
            self.board.show_advice(Advice(analysis, is_hint=False))

    def _ask_hint(self) -> None:
        self._adviser.ask_hint()
        self._show_status()
        self._page.show_detail(_("Looking for the best move…"))

    def _show_hint_so_far(self, analysis: Analysis) -> None:
        self._show_search(_("Hint"), analysis)

    def _show_hint(self, analysis: Analysis) -> None:
        game, state = self._turns.record.game, self._turns.record.state
        self._page.thinking.show_search(_("Hint"), analysis)
        self.board.show_advice(Advice(analysis, is_hint=not self._page.show_line.isChecked()))
        self._show_status()
        seen = game.view(state, game.to_move(state))
        text = _("Hint: {move}.").format(move=game.describe_move(seen, game.parse_move(seen, analysis.move)))
        self._page.show_detail(text)
        announce(self.board, text)

    def _refresh_values(self) -> None:
        self._adviser.cancel_values()
        self.board.show_values(None)
        # A computer's values could give away what the rules hide from the person watching.
        if self.board.wants_values and self._turns.viewers in ((), (self._turns.mover,)):
            self._adviser.ask_values()
