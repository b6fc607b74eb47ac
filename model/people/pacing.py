"""How the level `match-me` keeps a race close."""

from collections.abc import Collection
from random import Random

from model.game import Game, M, S


def paced(game: Game[S, M], state: S, best: M, rivals: Collection[str], rng: Random) -> M:
    """`best`, unless that would put it ahead of the leading rival: then the forward move that does so least.

    With no rivals named, every opponent is one. Once they have all finished it plays its best.
    """
    seat = game.to_move(state)

    def progress(at: S, whose: str) -> float:
        return (game.progress(at, whose) or (0.0,))[0]

    outcome, allies = game.outcome(state), game.allies(state, seat)
    racing = [r for r in rivals or game.seats(state) if r not in allies and not outcome.place_of(r)]
    pace = max((progress(state, rival) for rival in racing), default=1.0)
    if progress(game.apply(state, best), seat) <= pace:
        return best
    reached = {move: progress(game.apply(state, move), seat) for move in game.moves(state)}
    forward = [move for move, share in reached.items() if share > progress(state, seat)]
    rng.shuffle(forward)
    return min(forward, key=lambda move: abs(reached[move] - pace), default=best)
