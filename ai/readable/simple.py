"""The two players that look no further than their own move."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from heapq import nlargest
from random import Random
from time import perf_counter
from typing import Any

from ai.readable.root import check_chances, choice_after_chance
from ai.runtime.control import Control
from model.analysis import Analysis, Limits
from model.game import AnyGame
from model.player import EPSILON_CHOICES, Player


def play_random(
    game: AnyGame, state: Hashable, player: Player, limits: Limits, _control: Control
) -> Analysis:
    """Any legal move."""
    return _pick(game, state, player, limits, lambda _state, moves, _rng: moves)


def play_greedy(
    game: AnyGame, state: Hashable, player: Player, limits: Limits, _control: Control
) -> Analysis:
    """The move that gains most at once."""

    def most_gainful(state: Hashable, moves: Sequence[Any], rng: Random) -> Sequence[Any]:
        if player.epsilon and rng.random() < player.epsilon:
            shuffled = rng.sample(moves, len(moves))
            return nlargest(EPSILON_CHOICES, shuffled, key=partial(game.gain, state))
        gains = [game.gain(state, move) for move in moves]
        most = max(gains)
        if most > 0:
            return [move for move, gain in zip(moves, gains, strict=True) if gain == most]
        ties = [game.tie_break(state, move) for move in moves]  # or it would go back and forth
        best = max(ties)
        return [move for move, tie in zip(moves, ties, strict=True) if tie == best]

    return _pick(game, state, player, limits, most_gainful)


def _pick(
    game: AnyGame,
    state: Hashable,
    player: Player,
    limits: Limits,
    shortlist: Callable[[Hashable, Sequence[Any], Random], Sequence[Any]],
) -> Analysis:
    """One of the shortlisted moves, by the seed. A move's value is the score that it leaves."""
    started, rng = perf_counter(), Random(limits.seed)
    check_chances(game, state)
    state = choice_after_chance(game, game.guess(state, rng), rng)
    seat, moves = game.to_move(state), game.moves(state)
    chosen = rng.choice(shortlist(state, moves, rng))
    values = {
        game.format_move(state, move): (player.evaluation or game.evaluation).score(
            game.apply(state, move), seat
        )
        for move in (moves if limits.all_moves else [chosen])
    }
    text = game.format_move(state, chosen)
    return Analysis(
        text,
        values[text],
        line=(text,),
        depth=1,
        nodes=1 + len(values),
        seconds=perf_counter() - started,
        values=values if limits.all_moves else {},
    )
