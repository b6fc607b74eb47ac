"""Starts each search where it belongs, and gets the kernels compiled out of sight."""

import gc
import os
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from ai.child import Child
from ai.control import Control
from ai.engine import engine_of
from ai.loading import load_engine
from ai.players import analyse
from controller.settings import Settings
from controller.window.jobs import Job, Jobs
from controller.window.table_bots import TableBots
from model.analysis import Analysis, Limits
from model.game import AnyGame
from model.lab.terms import USUAL_SWITCHES
from model.language import _
from model.limits import SEARCH_SECONDS
from model.seats import ALGORITHMS, BOT_PREFIX
from view.wording import player_title

OnAnalysis = Callable[[Analysis], object]

_MOST_THREADS = 8


class Searcher(QObject):
    became_ready = Signal(str)  # a game's name

    def __init__(self, jobs: Jobs, settings: Settings) -> None:
        super().__init__(jobs)
        self.bots = TableBots(settings)
        self._jobs = jobs
        self._preparing: set[str] = set()

    def is_ready(self, game: AnyGame) -> bool:
        """Whether the game's kernels are loaded here, so that calling its engine waits for nothing."""
        return engine_of(game).is_ready

    def prepare(self, game: AnyGame) -> None:
        if not self.is_ready(game) and game.name not in self._preparing:
            self._preparing.add(game.name)
            self._jobs.start(
                lambda control: _compile_then_load(game, control),
                lambda _nothing: self.became_ready.emit(game.name),
            )

    def search(
        self,
        game: AnyGame,
        state: Any,
        player: str,
        limits: Limits,
        on_done: OnAnalysis,
        on_progress: OnAnalysis | None = None,
        on_error: Callable[[Exception], object] | None = None,
    ) -> Job:
        """Ask a player. Until the kernels are ready a readable search stands in, and its `note` says so."""
        if player.startswith(BOT_PREFIX):
            ask, unwanted = self.bots.question(game, state, player, limits), Control()
            job = self._jobs.start(lambda _control: ask(unwanted), on_done, None, on_error)
            job.discard = unwanted  # a bot cannot be hurried, only dismissed
            return job
        if player in ALGORITHMS:
            if player in USUAL_SWITCHES and limits.depth and not limits.seconds:
                # With a clock, a tree search deepens in steps, which can be watched and cut short.
                limits = replace(limits, seconds=SEARCH_SECONDS)
            return self._jobs.start_in_child(
                analyse, (game, state, player, limits), on_done, on_progress, on_error
            )
        if self.is_ready(game):
            if limits.depth is None and limits.nodes is None:
                limits = replace(limits, threads=limits.threads or _spare_cores())
            return self._jobs.start(
                lambda control: analyse(game, state, player, limits, control), on_done, on_progress, on_error
            )
        self.prepare(game)
        algorithm, modest = engine_of(game).stand_in(player)
        note = _("{algorithm} stands in while the fast search is being prepared.")

        def noted(listener: OnAnalysis | None) -> OnAnalysis:
            text = note.format(algorithm=player_title(algorithm))
            return lambda analysis: listener and listener(replace(analysis, note=text))

        modest = replace(modest, all_moves=limits.all_moves)
        return self.search(game, state, algorithm, modest, noted(on_done), noted(on_progress), on_error)


def _spare_cores() -> int:
    """All but one, which is the window's."""
    return max(1, min(_MOST_THREADS, (os.cpu_count() or 1) - 1))


def _compile_then_load(game: AnyGame, control: Control) -> None:
    """Compiling holds the GIL for seconds, so a child fills the cache, and this process only reads it."""
    child = Child()
    try:
        with control.on_stop(child.kill):
            child.call(load_engine, game, control=control)
    finally:
        child.close()
    load_engine(game, control)
    gc.freeze()  # or each full collection would walk all of Numba, and drop frames
