"""What the solver says of a position, how sure it is, and that in words."""

from dataclasses import dataclass
from enum import Enum

from model.analysis import Analysis, Odds
from model.language import _, ngettext
from model.triad.state import CELL_TITLES, Play


class Basis(Enum):
    PROVEN = "proven"  # searched to the end, with nothing left to chance
    EXACT = "exact"  # under Chaos: every pick counted
    ESTIMATE = "estimate"  # from samples of the unknown cards or the picks
    SHALLOW = "shallow"  # stopped short of the end


@dataclass(frozen=True)
class Assessment(Analysis):
    basis: Basis = Basis.SHALLOW
    samples: int = 0
    traps: tuple[int, int] = (0, 0)  # the opponent's replies that are mistakes, and all its replies


def percentages(odds: Odds) -> tuple[int, int, int]:
    """Whole numbers that add up to 100, and never round a possible result to 0."""
    shares = [max(1, round(100 * chance)) if chance > 0 else 0 for chance in odds]
    shares[shares.index(max(shares))] += 100 - sum(shares)
    return shares[0], shares[1], shares[2]


def describe_odds(odds: Odds) -> str:
    win, draw, loss = percentages(odds)
    return _("win {win}%, draw {draw}%, loss {loss}%").format(win=win, draw=draw, loss=loss)


def verdict(advice: Assessment, move: str) -> str:
    """What a move leads to."""
    if move in advice.odds:
        return describe_odds(advice.odds[move])
    margin = round(advice.values.get(move, advice.value))
    if advice.basis is not Basis.PROVEN:
        return _("{margin:+} so far").format(margin=margin)
    if margin == 0:
        return _("at least a draw")
    words = _("wins, {own}–{other} or better") if margin > 0 else _("loses {own}–{other} to best play")
    return words.format(own=5 + margin // 2, other=5 - margin // 2)


def headline(advice: Assessment, play: Play) -> str:
    """As in "Ifrit, bottom left: at least a draw"."""
    words = _("{card}, {cell}: {verdict}")
    return words.format(
        card=play.card.title, cell=CELL_TITLES[play.cell], verdict=verdict(advice, advice.move)
    )


def grounds(advice: Assessment) -> str:
    """How far the advice can be trusted."""
    if advice.basis is Basis.PROVEN:
        mistakes, replies = advice.traps
        words = _("Proven. {mistakes} of {replies} replies are mistakes.") if mistakes else _("Proven.")
        return words.format(mistakes=mistakes, replies=replies)
    if advice.basis is Basis.EXACT:
        return _("Exact chances, with best play on both sides.")
    if advice.basis is Basis.ESTIMATE:
        words = ngettext(
            "An estimate, from {count:,} deal.", "An estimate, from {count:,} deals.", advice.samples
        )
        return words.format(count=advice.samples)
    words = ngettext("An estimate, {depth} move deep.", "An estimate, {depth} moves deep.", advice.depth)
    return words.format(depth=advice.depth)
