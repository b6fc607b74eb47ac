"""Ties the table to its page: intents go in, and values to draw come out."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QTimer

from controller.window.adviser import Adviser
from controller.window.table import Table
from controller.window.tools import Workspace, tools_of
from model.analysis import Analysis
from model.language import _
from view.board import Board
from view.game_view import Advice, view_of
from view.play.page import PlayPage
from view.play.status import TableStatus
from view.theme import look
from view.widgets import announce
from view.wording import seat_player_title

_SHOWING = "showing"
_BEAT_MS = 260  # after each move, so that the eye can follow


class Play(QObject):
    def __init__(self, workspace: Workspace, table: Table, page: PlayPage) -> None:
        super().__init__(page)
        self._workspace, self._table, self._page = workspace, table, page
        self._adviser = Adviser(workspace.searcher, table)
        self._boards: dict[str, Board] = {}
        self._records: dict[Board, object] = {}  # what each board showed last
        self._shown_board: Board | None = None
        self._beat = QTimer(self, singleShot=True)
        self._beat.timeout.connect(self._move_seen)
        table.changed.connect(self._show_position)
        table.status_changed.connect(self._show_status)
        table.thought.connect(self._show_thought)
        table.failed.connect(self._show_failure)
        table.forfeited.connect(self._show_forfeit)
        self._adviser.hint_progressed.connect(self._show_hint_so_far)
        self._adviser.hint_found.connect(self._show_hint)
        self._adviser.values_found.connect(lambda analysis: self.board.show_values(Advice(analysis)))
        workspace.searcher.became_ready.connect(self._refresh_values)
        page.undo.triggered.connect(lambda: table.go_to(table.record.undo_target()))
        page.redo.triggered.connect(lambda: table.go_to(table.record.redo_target()))
        page.moves.node_chosen.connect(table.go_to)
        page.hint.triggered.connect(self._ask_hint)
        page.pause.triggered.connect(lambda: table.set_paused(not table.paused))
        page.step.triggered.connect(table.step)
        page.move_now.triggered.connect(table.move_now)
        page.move_now.triggered.connect(self._adviser.finish_hint)
        page.show_line.toggled.connect(lambda: self.board.show_advice(None))

    @property
    def board(self) -> Board:
        game = self._table.record.game
        if game.name not in self._boards:
            board = self._boards[game.name] = view_of(game).board()
            board.move_chosen.connect(self._table.play)
            board.objected.connect(self._show_objection)
            board.overlay_changed.connect(self._refresh_values)
            board.motion.finished.connect(self._start_beat)
        return self._boards[game.name]

    def _status(self) -> TableStatus:
        table, record = self._table, self._table.record
        styles = view_of(record.game).styles(record.state, record.seats)
        return TableStatus(record, styles, table.mover, table.thinking, table.paused)

    def _show_position(self, by_move: bool) -> None:
        record, page, board = self._table.record, self._page, self.board
        self._adviser.cancel()
        if record is not self._records.get(board):
            self._records[board] = record
            board.begin_game()
        if board is not self._shown_board:
            self._shown_board, show = board, self._workspace.show_tool
            page.show_board(board, [(tool.title, partial(show, tool.name)) for tool in tools_of(record.game)])
        if not by_move:
            page.thinking.show_search("", None)
        scene = view_of(record.game).scene(record, seen_by=self._table.eyes)
        board.show_advice(None)
        board.show_scene(replace(scene, interactive=self._table.persons_turn), animate=by_move)
        page.moves.show_record(record, scene.styles)
        page.results.hide()
        self._refresh_values()
        self._table.hold(_SHOWING)
        self._beat.stop()
        if not board.motion.running:
            self._start_beat()
        if by_move:
            status = self._status()
            announce(board, f"{status.last_move()} {status.banner('')[1]}")

    def _start_beat(self) -> None:
        self._beat.start(round(_BEAT_MS * look.tempo))

    def _move_seen(self) -> None:
        record = self._table.record
        if self._table.mover is None:
            players = {name: seat_player_title(seat) for name, seat in record.seats.items()}
            self._page.results.show_outcome(record.game.outcome(record.state), self._status().styles, players)
        self._table.release(_SHOWING)

    def _show_status(self) -> None:
        table, page, status = self._table, self._page, self._status()
        page.show_banner(*status.banner(self.board.prompt))
        page.seats.show_seats(status.seats())
        page.show_paused(table.paused)
        page.undo.setEnabled(table.record.undo_target() is not None)
        page.redo.setEnabled(table.record.redo_target() is not None)
        page.hint.setEnabled(table.persons_turn or (table.computers_turn and table.paused))
        page.pause.setEnabled(
            table.mover is not None and not all(s.is_human for s in table.record.seats.values())
        )
        page.step.setEnabled(table.computers_turn)
        page.move_now.setEnabled(table.thinking or self._adviser.hinting)

    def _show_objection(self, reason: str) -> None:
        if reason:
            self._page.show_detail(reason, is_objection=True)
        else:
            self._show_status()

    def _show_failure(self, seat: str, cause: str) -> None:
        name = self._status().styles[seat].title
        message = _("{name} cannot move, so the game is paused. {cause} Click the seat to change its player.")
        self._workspace.notify(message.format(name=name, cause=cause), error=True)

    def _show_forfeit(self, seat: str, reason: str) -> None:
        message = _("{name} forfeits. {reason} To play on, click the seat and give it to another player.")
        name = self._status().styles[seat].title
        self._workspace.notify(message.format(name=name, reason=reason), error=True)

    def _show_thought(self, seat: str, analysis: Analysis) -> None:
        player = seat_player_title(self._table.record.seats[seat])
        self._show_search(f"{self._status().styles[seat].title} · {player}", analysis)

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
        game, state = self._table.record.game, self._table.record.state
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
        if self.board.wants_values and self._table.eyes in (None, self._table.mover):
            self._adviser.ask_values()
