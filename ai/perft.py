"""Counting move sequences, the usual check of a move generator."""

from ai.engine import engine_of
from ai.runtime.control import Control
from model.errors import InputError
from model.game import Game, M, S
from model.language import _


def perft(game: Game[S, M], state: S, depth: int, control: Control) -> int:
    """The sequences of exactly `depth` moves. A chance event branches, but is not counted as a move."""
    engine = engine_of(game)
    counted = engine.perft(state, depth) if engine and depth else None
    return _count(game, state, depth, control) if counted is None else int(counted)


def _count(game: Game[S, M], state: S, depth: int, control: Control) -> int:
    if depth == 0 or control.stopped:
        return 1
    if game.is_chance(state):
        if not (events := game.chances(state)):
            raise InputError(_("Chance can act in too many ways within this depth. Count less deep."))
        return sum(_count(game, game.apply(state, event), depth, control) for event, _chance in events)
    moves = game.moves(state)
    if depth == 1:
        return len(moves)
    return sum(_count(game, game.apply(state, move), depth - 1, control) for move in moves)
