"""The Puzzles page: has each puzzle made in a child process, and keeps the tally."""

from collections.abc import Hashable
from datetime import date
from pathlib import Path
from secrets import token_hex

from ai.puzzles.kinds import Order, all_kinds, daily_order, make_puzzle
from ai.puzzles.mistakes import from_mistakes
from controller.puzzles.solving import Solving
from controller.window.background.jobs import Job
from controller.window.games.autosaves import AutosaveStore
from controller.window.tools import Screen, Workspace
from model.analysis import Limits
from model.errors import InputError
from model.language import _
from model.player import STRONGEST
from model.puzzles.puzzle import Puzzle, Result
from model.puzzles.tally import Tally, read_tally, write_tally
from view.game_view import view_of
from view.puzzles.pages import PuzzlesPage

DAILY, MISTAKES = "daily", "mistakes"
_TALLY_KEY = "puzzles"
_GAMES_SEARCHED = 20


class PuzzlesScreen(Screen):
    widget: PuzzlesPage

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._kinds = {
            DAILY: (_("Today's Puzzle"), _("The same for everyone, all day.")),
            **{name: (kind.title, kind.summary) for name, kind in all_kinds().items()},
            MISTAKES: (_("Your Own Mistakes"), _("From your latest games.")),
        }
        self.widget = page = PuzzlesPage(self._kinds)
        self.solving = Solving(page.stage)
        self._kind, self._day = DAILY, date.today()
        self._job: Job | None = None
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
        if not self.solving.attempt or (self._kind == DAILY and self._day != date.today()):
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
        if self._job:
            self._job.cancel()
