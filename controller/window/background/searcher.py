"""Starts each search where it belongs, and gets the kernels compiled out of sight."""

import gc
import threading
from collections.abc import Callable, Hashable
from contextlib import closing
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from ai.engine import engine_of
from ai.players import analyse
from ai.readable import run_algorithm
from ai.runtime.bots import BotCommands, Bots
from ai.runtime.child import Child
from ai.runtime.control import Control, threads_for
from ai.runtime.loading import load_engine, load_if_cached
from controller.settings import Settings
from controller.window.background.jobs import Job, Jobs
from model.analysis import Analysis, Limits
from model.game import AnyGame
from model.language import _
from model.limits import SEARCH_SECONDS
from model.player import TREE_SEARCHES, Kind, Player, spelt_out
from model.record import History
from view.text.analysis import player_title

OnAnalysis = Callable[[Analysis], object]


class Searcher(QObject):
    became_ready = Signal(str)  # a game's name

    def __init__(self, jobs: Jobs, settings: Settings) -> None:
        super().__init__(jobs)
        self.bots = _RunningBots(settings)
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

    def stand_in(self, game: AnyGame, player: Player) -> Player | None:
        """Whoever would search in this player's place just now, while the kernels are not ready."""
        engine = engine_of(game)
        if self.is_ready(game) or player.kind is not Kind.LEVEL or not engine.plays(player):
            return None
        return None if player.name in game.levels else engine.stand_in(player)  # that one is the same search

    def search(
        self,
        game: AnyGame,
        state: Any,
        player: Player,
        limits: Limits,
        on_done: OnAnalysis,
        on_progress: OnAnalysis | None = None,
        on_error: Callable[[Exception], object] | None = None,
        history: History = (),
    ) -> Job:
        """Ask a player. Until the kernels are ready a readable search stands in, and its `note` says so."""
        limits = player.limits_within(limits)
        player = player.limited(Limits())
        player = spelt_out(game, player, limits) if player.kind is Kind.ALGORITHM else player
        if player.is_bot:
            ask, unwanted = self.bots.request(game, state, player, limits), Control()
            job = self._jobs.start(lambda _control: ask(unwanted), on_done, None, on_error)
            job.discard = unwanted  # a bot cannot be hurried, only dismissed
            return job
        if player.name in TREE_SEARCHES and (limits.depth or limits.ahead) and not limits.seconds:
            # With a clock, a tree search deepens in steps, which can be watched and cut short.
            limits = replace(limits, seconds=SEARCH_SECONDS)
        if not engine_of(game).plays(player):
            return self._jobs.start_in_child(
                analyse, (game, state, player, limits), on_done, on_progress, on_error
            )
        if self.is_ready(game):
            limits = replace(limits, threads=threads_for(limits, spare_cores=1))  # one for the frames
            return self._jobs.start(
                lambda control: analyse(game, state, player, limits, control, history),
                on_done,
                on_progress,
                on_error,
            )
        self.prepare(game)
        stand_in = engine_of(game).stand_in(player)
        note = _("{algorithm}, in plain Python, stands in while the fast search is being prepared.")

        def noted(listener: OnAnalysis | None) -> OnAnalysis:
            text = note.format(algorithm=player_title(stand_in.bare))
            return lambda analysis: (
                listener
                and listener(analysis if player.name in game.levels else replace(analysis, note=text))
            )

        modest = limits if stand_in == player else stand_in.limits_within(Limits(all_moves=limits.all_moves))
        return self._jobs.start_in_child(
            run_algorithm, (game, state, stand_in, modest), noted(on_done), noted(on_progress), on_error
        )


def _compile_then_load(game: AnyGame, control: Control) -> None:
    """Compiling holds the GIL for seconds, so a child fills the cache, and this process only reads it."""
    if not load_if_cached(game):
        with closing(Child()) as child, control.on_stop(child.kill):
            child.call(load_engine, game, control=control)
        load_engine(game, control)
    gc.freeze()  # or each full collection would walk all of Numba, and drop frames


class _RunningBots:
    """Keeps the bots running from move to move, and starts them afresh when their commands change."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._bots = Bots(BotCommands())
        self._lock = threading.Lock()  # a cancelled request may still be winding up

    def request(
        self, game: AnyGame, state: Hashable, player: Player, limits: Limits
    ) -> Callable[[Control], Analysis]:
        """Work for another thread."""
        commands = BotCommands(self._settings.bots)

        def ask(control: Control) -> Analysis:
            commands.check([player])
            with self._lock:
                if commands != self._bots.commands:
                    self._bots.close()
                    self._bots = Bots(commands)
                return self._bots.analyse(game, state, player, limits, control)

        return ask

    def close(self) -> None:
        """Call it once every request has been cancelled."""
        with self._lock:
            self._bots.close()
