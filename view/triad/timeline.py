"""The order in which a move is shown: the card flies in, then each cause turns its cards."""

from dataclasses import dataclass

from model.triad.captures import ORDINARY, Flip, flips
from model.triad.state import Play, State

_FLIGHT, _FLIP, _CAUSED_FLIP, _REDEAL = 0.3, 0.36, 0.55, 1.6


@dataclass(frozen=True)
class Timeline:
    flight: float  # in seconds, as are the times below
    flips: tuple[tuple[Flip, float, float], ...]  # each with its start and its length
    end: float

    def flown(self, seconds: float) -> float:
        share = min(1.0, seconds / self.flight) if self.flight else 1.0
        return 1 - (1 - share) ** 3

    def turned(self, seconds: float) -> dict[Flip, float]:
        """How far each card has turned, from 0 to 1."""
        return {flip: min(1.0, max(0.0, (seconds - start) / length)) for flip, start, length in self.flips}


def timeline(before: State, play: Play, *, flies: bool = True, redeal_follows: bool = False) -> Timeline:
    flight = end = _FLIGHT if flies else 0.0
    waves = {play.cell: 0}
    stages: dict[tuple[str, int], tuple[float, float]] = {}
    timed = []
    for flip in flips(before, play.card, play.cell):
        waves[flip.cell] = waves[flip.source] + 1
        stage = flip.cause, waves[flip.cell]
        if stage not in stages:
            stages[stage] = end, _FLIP if flip.cause == ORDINARY else _CAUSED_FLIP
            end += stages[stage][1]
        timed.append((flip, *stages[stage]))
    return Timeline(flight, tuple(timed), end + _REDEAL * redeal_follows)
