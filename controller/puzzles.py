"""The puzzles' page, and solving one move by move."""

from collections.abc import Callable, Hashable
from datetime import date
from pathlib import Path
from secrets import token_hex

from PySide6.QtCore import QObject, QTimer, Signal

from ai.puzzles import Order, all_kinds, daily_order, from_mistakes, kinds_of, make_puzzle
from controller.window.background.jobs import Job
from controller.window.games.autosaves import AutosaveStore
from controller.window.tools import Screen, Workspace
from model.analysis import Limits
from model.errors import InputError
from model.language import _
from model.player import STRONGEST
from model.puzzles import Attempt, Feedback, Puzzle, Result, Tally, read_tally, write_tally
from view.game_view import view_of
from view.paint.theme import look
from view.puzzles import PuzzlesPage, PuzzleStage

_WRONG_MS, _REPLY_MS = 1100, 500  # how long a move stays before it is taken back, or answered


class Solving(QObject):
    changed = Signal()
    ended = Signal(object)  # the Result

    def __init__(self, stage: PuzzleStage, always_hints: bool = False) -> None:
        super().__init__(stage)
        self.attempt: Attempt | None = None
        self.awaits_move = False
        self._stage, self._always_hints = stage, always_hints
        self._next: tuple[int, Callable[[Attempt], None]] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._go_on)
        stage.move_chosen.connect(self._play)
        stage.settled.connect(self._wait)

    @property
    def has_ended(self) -> bool:
        return self.attempt is not None and not self.awaits_move and not self._next

    def begin(self, puzzle: Puzzle) -> None:
        self.attempt = Attempt(puzzle)
        self._stage.begin_game(puzzle.game)
        self._stage.say(puzzle.task, puzzle.detail)
        self._await_move(self.attempt)

    def drop(self) -> None:
        """Leave the position to look at, until the next puzzle."""
        if self.attempt:
            self._stage.show_attempt(self.attempt, interactive=False)
        self.attempt, self.awaits_move, self._next = None, False, None
        self.changed.emit()

    def undo(self) -> None:
        if attempt := self.attempt:
            attempt.take_back()
            self._stage.say(
                attempt.puzzle.task, attempt.score() if attempt.puzzle.par else attempt.puzzle.detail
            )
            self._await_move(attempt)

    def show_hint(self, move: str) -> None:
        if self.attempt and self.awaits_move:
            self._stage.show_attempt(self.attempt, interactive=True, hint=move)

    def _play(self, move: Hashable) -> None:
        if not (attempt := self.attempt) or not self.awaits_move:
            return
        feedback = attempt.play(move)
        if feedback.result is Result.ALLOWED:
            self._stage.say(attempt.puzzle.task, feedback.text)
            self._await_move(attempt, animate=True)
        else:
            self._show_feedback(attempt, feedback)

    def _show_feedback(self, attempt: Attempt, feedback: Feedback) -> None:
        self.awaits_move = False
        self._next = {Result.WRONG: (_WRONG_MS, self._take_back), Result.RIGHT: (_REPLY_MS, self._reply)}.get(
            feedback.result
        )
        self._stage.show_feedback(feedback, attempt.puzzle.task if self._next else "")
        self._stage.show_attempt(attempt, interactive=False, feedback=feedback, animate=True)
        self.changed.emit()
        if not self._next:
            self.ended.emit(feedback.result)
        elif not self._stage.board.motion.running:
            self._wait()

    def _wait(self) -> None:
        if self._next:
            self._timer.start(round(self._next[0] * look.tempo))

    def _go_on(self) -> None:
        if self._next and self.attempt:
            self._next[1](self.attempt)

    def _take_back(self, attempt: Attempt) -> None:
        attempt.take_back()
        self._await_move(attempt)

    def _reply(self, attempt: Attempt) -> None:
        self._await_move(attempt, animate=attempt.play_reply())

    def _await_move(self, attempt: Attempt, animate: bool = False) -> None:
        self._timer.stop()
        self.awaits_move, self._next = True, None
        hint = attempt.answer if self._always_hints else None
        self._stage.show_attempt(attempt, interactive=True, hint=hint, animate=animate)
        self._stage.board.setFocus()
        self.changed.emit()


DAILY, MISTAKES = "daily", "mistakes"
_TALLY_KEY = "puzzles"
_GAMES_SEARCHED = 20


class PuzzlesScreen(Screen):
    widget: PuzzlesPage

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._kinds = {
            DAILY: (_("Today's Puzzle"), _("The same for everyone, all day.")),
            MISTAKES: (_("Your Own Mistakes"), _("From your latest games.")),
            **{name: (kind.title, kind.summary) for name, kind in all_kinds().items()},
        }
        captions = {
            next(iter(own)): game.title for game in workspace.plugins.games if (own := kinds_of(game.name))
        }
        self.widget = page = PuzzlesPage(self._kinds, captions)
        self.solving = Solving(page.stage)
        self._kind, self._day = DAILY, date.today()
        self._table_game = ""  # when the page was last opened
        self._job = Job()
        self._used: set[Hashable] = set()  # the mistakes that have been set already
        self._counts = False  # solving it would add to the tally: it had no hint, and is not solved already
        page.kind_chosen.connect(self._order)
        page.difficulties.idClicked.connect(lambda: self._order(self._kind))
        page.next.clicked.connect(self._next)
        page.restart.clicked.connect(self._restart)
        page.undo.triggered.connect(self.solving.undo)
        page.hint.triggered.connect(self._hint)
        page.learn.clicked.connect(lambda: workspace.show_tool("tutorial"))
        self.solving.changed.connect(self._show_buttons)
        self.solving.ended.connect(self._ended)

    def enter(self) -> None:
        game, earlier = self.workspace.record.game.name, self._table_game
        self._table_game = game
        if game != earlier and (own := kinds_of(game)):
            self._order(DAILY if daily_order(date.today()).kind in own else next(iter(own)))
        elif not self.solving.attempt or (self._kind == DAILY and self._day != date.today()):
            self._order(self._kind)
        else:
            self.workspace.mark_game(self.solving.attempt.puzzle.game)

    def leave(self) -> None:
        self._cancel()

    def _order(self, kind: str) -> None:
        self._kind, self._day = kind, date.today()
        page, jobs = self.widget, self.workspace.jobs
        self._cancel()
        self.solving.drop()
        page.show_kind(kind, has_difficulty=kind not in (DAILY, MISTAKES))
        page.stage.show_headline(self._title())
        page.stage.set_waiting(True)
        self._show_tally()
        if kind == MISTAKES:
            page.stage.say(_("Looking through your games…"))
            self._job = jobs.with_files(
                lambda: AutosaveStore().latest(_GAMES_SEARCHED), self._search_games, self._failed
            )
        else:
            page.stage.say(_("Making a puzzle…"))
            order = daily_order(self._day) if kind == DAILY else Order(kind, page.difficulty, token_hex(8))
            self._job = jobs.start_in_child(make_puzzle, (order,), self._begin, None, self._failed)

    def _title(self) -> str:
        if self._kind != DAILY:
            return self._kinds[self._kind][0]
        return _("Today's Puzzle: {kind}").format(kind=self._kinds[daily_order(self._day).kind][0])

    def _search_games(self, games: list[Path]) -> None:
        arguments = games, frozenset(self._used), token_hex(8)
        self._job = self.workspace.jobs.start_in_child(
            from_mistakes, arguments, self._begin, None, self._failed
        )

    def _begin(self, puzzle: Puzzle | None) -> None:
        if puzzle:
            self._used.add(puzzle.start)
            self._counts = True
            self.workspace.mark_game(puzzle.game)
            style = view_of(puzzle.game).styles(puzzle.start, puzzle.seats)[puzzle.game.to_move(puzzle.start)]
            self.widget.stage.show_headline(self._title(), style)
            self.solving.begin(puzzle)

    def _failed(self, error: Exception) -> None:
        self._cancel()
        self.widget.stage.clear_board()
        self.widget.stage.say(str(error) if isinstance(error, InputError) else _("No puzzle could be made."))

    def _next(self) -> None:
        """After the day's puzzle come more of its kind."""
        self._order(daily_order(self._day).kind if self._kind == DAILY else self._kind)

    def _restart(self) -> None:
        if self.solving.attempt:
            self.solving.begin(self.solving.attempt.puzzle)

    def _hint(self) -> None:
        if not (attempt := self.solving.attempt):
            return
        self._counts = False
        self._cancel()
        if attempt.answer:
            self.solving.show_hint(attempt.answer)
        else:
            self._job = self.workspace.searcher.search(
                attempt.puzzle.game,
                attempt.record.state,
                STRONGEST,
                Limits(),
                lambda found: self.solving.show_hint(found.move),
            )

    def _ended(self, result: Result) -> None:
        self.widget.next.setFocus()
        if result is Result.SOLVED and self._counts:
            self._counts, tally = False, self._tally()
            tally = tally.with_daily(self._day) if self._kind == DAILY else tally.with_solved(self._kind)
            self.workspace.settings.put(_TALLY_KEY, write_tally(tally))
            self._show_tally()

    def _tally(self) -> Tally:
        return self.workspace.settings.get(_TALLY_KEY, read_tally, Tally())

    def _show_tally(self) -> None:
        tally = self._tally()
        for kind, button in self.widget.kinds.items():
            button.tally.setText(
                tally.describe_daily(date.today()) if kind == DAILY else tally.describe(kind)
            )

    def _show_buttons(self) -> None:
        """The position has changed, so a hint that is still being looked for is of no use."""
        self._cancel()
        solving = self.solving
        has_moved = solving.attempt is not None and solving.attempt.moves_played > 0
        self.widget.show_progress(has_moved, solving.awaits_move, solving.has_ended)

    def _cancel(self) -> None:
        self.widget.stage.set_waiting(False)
        self._job.cancel()
