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
from model.lab.experiment import with_defaults
from model.player import STRONGEST, Player
from model.record import Record


def load_player(game: AnyGame, player: Player) -> None:
    if engine_of(game).plays(with_defaults(game, player, Limits())):
        engine_of(game).load()


def load_games(games: Sequence[AnyGame]) -> None:
    """Load each game's kernels. What must be compiled first is compiled side by side."""
    from ai.runtime.kernel_cache import is_cached

    cold = [game for game in games if not all(map(is_cached, engine_of(game).kernels))]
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


def _rehearse(game: AnyGame) -> None:
    """A first search also imports modules and reads tables, which no timed one should wait for."""
    record = Record(game, game.opening(Random(0)))
    record.settle_chance(Random(0))
    engine_of(game).analyse(record.state, STRONGEST, Limits(seconds=0.005), Control())


def load_engine(game: AnyGame, control: Control) -> None:
    """In the form that a child process calls."""
    if not control.stopped:
        engine_of(game).load()
