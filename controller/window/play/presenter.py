"""Ties the table to its page: intents go in, and values to draw come out."""

from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from PySide6.QtCore import QObject, QTimer

from ai.runtime.bots import ForfeitError
from controller.window.play.speaker import Speaker
from controller.window.play.thinking import ThinkingPresenter
from controller.window.play.turns import Turns, TurnTimer
from controller.window.tools import Tool, Workspace, tools_of
from model.language import _
from model.people.results import fairer_start
from model.record import AnyRecord, Record
from view import sounds
from view.board import Board
from view.controls.widgets import announce
from view.game_view import styles_of, view_of
from view.paint.theme import look
from view.places import sentences
from view.play.page import PlayPage
from view.text.people import Scores
from view.text.pictures import picture_of
from view.text.status import GameStatus

_SHOWING = "showing"
_BEAT_MS = 260  # after each move, so that the eye can follow


class PlayPresenter(QObject):
    def __init__(self, workspace: Workspace, turns: Turns, page: PlayPage, speaker: Speaker) -> None:
        super().__init__(page)
        self._workspace, self._turns, self._page, self._speaker = workspace, turns, page, speaker
        self._thinking = ThinkingPresenter(workspace, turns, page, lambda: self.board)
        self.timer = TurnTimer(turns)
        self._boards: dict[str, Board] = {}
        self._records: dict[Board, object] = {}  # what each board showed last
        self._shown_board: Board | None = None
        self._shown_tools: list[Tool] = []
        self._just_moved = self._just_placed = False
        self._celebrated: str | None = None
        self._beat = QTimer(self, singleShot=True)
        self._beat.timeout.connect(self._move_seen)
        turns.changed.connect(self._show_position)
        turns.placed.connect(self._note_place)
        turns.status_changed.connect(self._show_status)
        turns.failed.connect(self._show_failure)
        workspace.people.scored.connect(self._show_scoreboard)
        self.timer.ticked.connect(page.show_time_left)
        self.timer.nearly_out.connect(lambda: speaker.play(sounds.HURRY))
        self.timer.ran_out.connect(self._show_time_out)
        page.confetti.motion.finished.connect(self._show_status)
        page.results_button.clicked.connect(self._show_results)
        page.results.visibility_changed.connect(self._offer_results)
        page.results.fairer.clicked.connect(self._play_fairer)
        page.undo.triggered.connect(turns.undo)
        page.redo.triggered.connect(lambda: turns.look_at(turns.session.redo_target()))
        page.moves.node_chosen.connect(turns.look_at)
        page.pause.triggered.connect(lambda: turns.set_paused(not self._is_paused))
        page.step.triggered.connect(turns.step)
        page.end_here.triggered.connect(turns.end_here)

    @property
    def board(self) -> Board:
        game = self._turns.record.game
        if game.name not in self._boards:
            board = self._boards[game.name] = view_of(game).board()
            board.move_chosen.connect(self._play)
            board.start_chosen.connect(lambda state: self._workspace.play(Record(game, state)))
            board.objected.connect(self._show_objection)
            board.prompted.connect(self._page.show_detail)
            board.overlay_changed.connect(self._thinking.refresh_values)
            board.motion.finished.connect(self._landed)
            board.motion.finished.connect(self._thinking.show_next)
        return self._boards[game.name]

    @property
    def _is_paused(self) -> bool:
        return self._turns.paused or (self._turns.computers_turn and self._turns.record.is_looking_back)

    def forget_board(self, game: str) -> None:
        """Its rules have changed."""
        self._boards.pop(game, None)

    def _status(self) -> GameStatus:
        turns, titles = self._turns, view_of(self._turns.record.game).titles(self._turns.record)
        return GameStatus(turns.record, titles, turns.mover, turns.thinking, self._is_paused)

    def _play(self, move: Any) -> None:
        if self.board.gives_help:
            self._turns.note_help()
        self._turns.play(move)

    def _note_place(self) -> None:
        self._just_placed = True
        self._workspace.people.keep(self._turns.record)

    def _show_position(self, by_move: bool) -> None:
        record, page, board = self._turns.record, self._page, self.board
        view = view_of(record.game)
        self._turns.hold(_SHOWING)
        if record is not self._records.get(board):
            self._records[board], self._just_placed = record, False
            board.begin_game()
        if board is not self._shown_board:
            if self._shown_board:
                self._shown_board.motion.stop()
            self._shown_board = board
            page.show_board(board, view.aspect)
        scene = view.scene(record, viewers=self._turns.viewers)
        self._thinking.forget(by_move)
        board.show_scene(replace(scene, interactive=self._turns.persons_turn), animate=by_move)
        page.moves.show_record(record, scene.styles)
        page.results.hide()
        page.confetti.stop()
        self._thinking.refresh_values()
        self._beat.stop()
        self._just_moved = by_move
        status = self._status()
        last_move = status.last_move() if by_move else ""
        announce(board, sentences(last_move, board.news(), status.banner().headline))
        if by_move:
            self._speaker.play(sounds.knocks(board.hops, board.motion.seconds))
        if not board.motion.running:
            self._landed()

    def _landed(self) -> None:
        self._celebrated = self._status().to_celebrate() if self._just_placed else None
        self._just_placed, confetti, board = False, self._page.confetti, self.board
        if seat := self._celebrated:
            reach = 0.36 * min(board.width(), board.height())
            confetti.burst(board.finish_line(seat), reach, styles_of(self._turns.record)[seat])
            self._speaker.play(sounds.WIN)
            self._show_status()
        lingers = confetti.motion.seconds * (1 if self._turns.mover else 0.5)
        self._beat.start(round(_BEAT_MS * look.tempo + 1000 * lingers))

    def _move_seen(self) -> None:
        turns = self._turns
        if turns.mover is None:
            self._show_results()
        elif turns.persons_turn and self._just_moved and turns.record.last_move.mover != turns.mover:
            self._speaker.play(sounds.TURN)
        turns.release(_SHOWING)

    def _show_results(self) -> None:
        record, status, results = self._turns.record, self._status(), self._page.results
        results.show_results(status, styles_of(record), view_of(record.game).highlight(record, status.titles))
        self._page.confetti.raise_()
        self._workspace.people.score(record)

    def _show_scoreboard(self, record: AnyRecord, scores: Scores) -> None:
        if record is self._turns.record:
            self._page.results.show_scores(scores, fairer_start(record) is not None)

    def _offer_results(self) -> None:
        """Once they have been seen and put away."""
        is_settled = self._turns.mover is None and not (self._beat.isActive() or self.board.motion.running)
        self._page.results_button.setVisible(is_settled and self._page.results.isHidden())

    def _show_status(self) -> None:
        turns, page, status, styles = self._turns, self._page, self._status(), styles_of(self._turns.record)
        prompt = _("Playing on a phone.") if turns.mover in turns.elsewhere else self._instructions()
        record, is_here = turns.record, turns.can_play_here and turns.mover not in turns.elsewhere
        seat, headline, detail = status.banner(prompt, is_here)
        if page.confetti.motion.running and turns.mover:
            seat, headline, detail = self._celebrated, status.places_taken(False), status.finish_reasons()
        detail = self._thinking.hint_in_words or detail  # they stay as long as the hint's arrow does
        is_routine = detail == prompt or (detail == status.last_move() and not status.places_taken())
        sofa_detail = status.who_is_next() if is_routine else detail
        page.show_banner(styles[seat] if seat else None, headline, detail, sofa_detail)
        page.show_seats(status.seats(), styles)
        self._suit_the_company(status)
        page.show_paused(self._is_paused)
        page.undo.setEnabled(turns.can_resume or turns.session.undo_target() is not None)
        page.redo.setEnabled(turns.session.redo_target() is not None)
        has_computers = len(record.people) < len(record.seats)
        page.pause.setEnabled(turns.mover is not None and (has_computers or self.timer.seconds > 0))
        page.step.setEnabled(turns.computers_turn and turns.can_play_here)
        page.resign.setEnabled(turns.would_resign is not None)
        page.end_here.setEnabled(turns.live.mover is not None and record.has_moves)
        page.end_button.setVisible(status.only_computers_left() and not record.is_looking_back)
        self._offer_results()
        self._thinking.enable_actions()

    def _instructions(self) -> str:
        """How to move, and how to win."""
        record = self._turns.record
        return f"{self.board.prompt}\n{picture_of(record.game).aim(record.state)}".strip()

    def _suit_the_company(self, status: GameStatus) -> None:
        """People who play each other are not studying, and a game that waits for them needs no pause."""
        record, several = self._turns.record, status.has_several_people()
        only_watching = not record.people or status.only_computers_left()
        self._page.offer_pace(only_watching or self._is_paused or self.timer.seconds > 0)
        self._page.thinking.set_company(several)
        tools = [t for t in tools_of(record.game) if t.has_button and not (several and t.is_page)]
        if tools != self._shown_tools:
            self._shown_tools = tools
            self._page.show_tools({t.title: partial(self._workspace.show_tool, t.name) for t in tools})

    def _show_objection(self, reason: str) -> None:
        if reason:
            self._page.show_detail(reason, is_objection=True)
        else:
            self._show_status()

    def _show_time_out(self, seat: str) -> None:
        words = _("Time is up, so a move was made for {name}.")
        self._workspace.notify(words.format(name=styles_of(self._turns.record)[seat].title))

    def _show_failure(self, seat: str, error: Exception) -> None:
        message = _("{name} cannot move, so the game is paused. {cause} Click the seat to change its player.")
        if isinstance(error, ForfeitError):
            message = _("{name} forfeits. {cause} To play on, click the seat and give it to another player.")
        name = styles_of(self._turns.record)[seat].title
        self._workspace.notify(message.format(name=name, cause=error), error=True)

    def _play_fairer(self) -> None:
        record = self._turns.record
        if (start := fairer_start(record)) is not None:
            table = Record(record.game, start, record.sitting)
            table.is_upgraded = record.is_upgraded
            self._turns.begin(table.rematch(Random()))
