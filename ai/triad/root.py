"""A position put to a level, and what kind of answer it admits."""

from collections.abc import Sequence
from random import Random

from model.triad import GAME
from model.triad.advice import Assessment
from model.triad.hidden import guess
from model.triad.state import Play, State
from model.triad.turns import playable


class Root:
    def __init__(self, state: State, depth: int, rng: Random) -> None:
        self._asked = state
        self.state = _with_a_known_card(state, rng)
        self.rng = rng
        empty = state.empty_cells
        self.depth = min(depth, len(empty))
        self.reaches_end = self.depth == len(empty)
        held = playable(self.state).items()
        self.plays = [Play(slot, cell, card) for slot, card in held if card.known for cell in empty]
        self._by_whim = rng.sample(self.plays, len(self.plays))
        self.has_unknown = not set(_slots_in_reach(state, self.depth)).isdisjoint(state.unknown_slots)
        # The last pick is made with two cells empty.
        picks_ahead = self.depth > 1 and len(empty) > 2
        self.has_picks = "chaos" in state.table.rules and (picks_ahead or len(playable(state)) > 1)
        self.is_certain = not (self.has_unknown or self.has_picks)

    def text(self, play: Play) -> str:
        return GAME.format_move(self._asked, play)

    def by_move(self, values: Sequence[float]) -> dict[str, float]:
        return dict(zip(map(self.text, self.plays), values, strict=True))

    def best_plays(self, merits: Sequence[float]) -> list[Play]:
        best = max(merits)
        return [play for play, merit in zip(self.plays, merits, strict=True) if merit == best]

    def any_of(self, plays: Sequence[Play]) -> Play:
        """A random choice, which is the same however often it is asked for."""
        return min(plays, key=self._by_whim.index)

    def greedy_advice(self) -> Assessment:
        """What there is to say before any search."""
        state = self.state
        values = self.by_move([state.margin(state.turn) + 2 * GAME.gain(state, play) for play in self.plays])
        move = self.text(self.any_of(self.best_plays(list(values.values()))))
        return Assessment(move, values[move], line=(move,), depth=1, values=values)


def _with_a_known_card(state: State, rng: Random) -> State:
    """A mover whose playable cards are all unknown is advised on one that it might hold."""
    held = playable(state)
    if any(card.known for card in held.values()):
        return state
    slot, hands = min(held), list(state.hands)
    hands[slot] = guess(state, rng).hands[slot]
    return state._replace(hands=tuple(hands))


def _slots_in_reach(state: State, depth: int) -> list[int]:
    """The slots whose cards can be played within `depth` moves."""
    own, other = list(state.held(state.turn)), list(state.held(1 - state.turn))
    if "order" in state.table.rules:
        return own[: (depth + 1) // 2] + other[: depth // 2]
    return (own if depth > 2 else list(playable(state))) + (other if depth > 1 else [])
