"""Getting the compiled searches ready, so that no later search waits for the compiler."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from random import Random

from ai.engine import engine_of
from ai.runtime.child import Child, ChildError
from ai.runtime.control import Control
from model.analysis import Limits
from model.game import AnyGame
from model.player import STRONGEST, Kind, Player, spelt_out
from model.record import Record


def load_player(game: AnyGame, player: Player) -> None:
    if engine_of(game).plays(spelt_out(game, player) if player.kind is Kind.ALGORITHM else player):
        engine_of(game).load()


def load_games(games: Sequence[AnyGame]) -> None:
    """Load each game's kernels. What must be compiled first is compiled side by side."""
    cold = [game for game in games if not load_if_cached(game)]
    with ThreadPoolExecutor() as waiters, ExitStack() as children:
        compiling = {}
        for game in cold[1:]:  # the first is this process's share
            children.callback((child := Child()).close)
            compiling[game] = waiters.submit(child.call, load_engine, game, control=Control())
        for game in sorted(games, key=compiling.__contains__):
            if game in compiling:
                with suppress(ChildError):  # then it is compiled here, where any fault shows
                    compiling[game].result()
            engine_of(game).load()
            _rehearse(game)


def load_if_cached(game: AnyGame) -> bool:
    """Load the game's kernels as far as that needs no compiling. Returns whether they are all loaded."""
    from ai.runtime.kernel_cache import NotCachedError, may_compile

    before = may_compile.set(False)
    try:
        with suppress(NotCachedError):
            engine_of(game).load()
    finally:
        may_compile.reset(before)
    return engine_of(game).is_ready


def _rehearse(game: AnyGame) -> None:
    """A first search also imports modules and reads tables, which no timed one should wait for."""
    record = Record(game, game.opening(Random(0)))
    record.settle_chance(Random(0))
    engine_of(game).analyse(record.state, STRONGEST, Limits(seconds=0.005), Control())


def load_engine(game: AnyGame, control: Control) -> None:
    """In the form that a child process calls."""
    if not control.stopped:
        engine_of(game).load()
