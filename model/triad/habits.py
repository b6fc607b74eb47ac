"""How an opponent is expected to play: a belief over styles, which their moves bear out or not."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import exp
from typing import NamedTuple

from model.language import _, ngettext
from model.triad.state import Play, State

RANDOM, PERFECT = "random", "perfect"
KINDS_OF_PLAY = (RANDOM, "1", "2", "3", "4", PERFECT)  # a number is minimax to so many plies


class Style(NamedTuple):
    kind: str
    slips: int = 0  # the percentage of moves made at random

    @property
    def name(self) -> str:
        return f"{self.kind}, {self.slips}% slips" if self.slips else self.kind

    @property
    def mixture(self) -> list[float]:
        """The share of its moves that each kind of play makes."""
        slips = self.slips / 100
        return [slips * (kind == RANDOM) + (1 - slips) * (kind == self.kind) for kind in KINDS_OF_PLAY]


# FF8's opponents look one to four plies ahead. Slips stand for all else: other scores, and hands unseen.
_KINDS_AT_FIRST = {"1": 0.3, "2": 0.3, "3": 0.18, "4": 0.16, PERFECT: 0.01}
_SLIPS_AT_FIRST = {1: 0.3, 10: 0.3, 25: 0.25, 50: 0.15}
STYLES = {Style(RANDOM): 0.05} | {
    Style(kind, slips): share * part
    for kind, share in _KINDS_AT_FIRST.items()
    for slips, part in _SLIPS_AT_FIRST.items()
}
LEAST_EVIDENCE = -15.0  # so that a style can come back after mistyped matches
_DRAW_AS_TIE_BREAK, _DRAW_BESIDE_A_LOSS = 1e-6, 0.25

Evidence = Mapping[Style, float]  # the logarithm of how well each style foretold the moves, the best being 0
Moves = tuple[tuple[State, Play], ...]  # the opponent's in this round, each with the position before it


@dataclass(frozen=True)
class Expectation:
    title: str  # whom the chances are against, for a sentence
    belief: Mapping[Style, float]
    moves: Moves = ()
    draw_worth: float = _DRAW_AS_TIE_BREAK  # as a share of a win


def expecting(kind: str) -> Expectation:
    if kind in (RANDOM, PERFECT):
        return Expectation(_("random moves") if kind == RANDOM else _("best play"), {Style(kind): 1})
    words = ngettext("a search of {count} ply", "a search of {count} plies", int(kind))
    return Expectation(words.format(count=kind), {Style(kind): 1})


def expecting_from(evidence: Evidence, moves: Moves = ()) -> Expectation:
    """For a real match, where a loss may cost a card: a little more chance of a win is not worth any risk."""
    title = _("the way this opponent plays") if evidence else _("a typical opponent")
    belief = {style: share * exp(evidence.get(style, 0)) for style, share in STYLES.items()}
    return Expectation(title, belief, moves, _DRAW_BESIDE_A_LOSS)


def combined(one: Evidence, other: Evidence) -> Evidence:
    if not other:
        return one
    sums = {style: one.get(style, 0) + other.get(style, 0) for style in STYLES}
    best = max(sums.values())
    return {style: round(max(LEAST_EVIDENCE, total - best), 2) for style, total in sums.items()}
