"""What the solver says of a position, how sure it is, and that in words."""

from dataclasses import dataclass, replace
from enum import Enum
from math import inf

from model.analysis import Analysis, Odds
from model.language import _, capitalised, ngettext
from model.triad.captures import playable
from model.triad.notation import format_move
from model.triad.state import HAND, Play, State

_LEAST_DEALS_FOR_ODDS, _LEAST_PLAY_OUTS = 4, 40


class Basis(Enum):
    PROVEN = "proven"  # searched to the end, with nothing left to chance
    EXACT = "exact"  # under Chaos: every pick counted
    SECURED = "secured"  # few hands are possible, and one strategy reaches these results against them all
    ESTIMATE = "estimate"  # from samples of the unknown cards or the picks
    FORECAST = "forecast"  # nothing is proven, and the odds are against an opponent who errs
    SHALLOW = "shallow"  # stopped short of the end


@dataclass(frozen=True)
class Assessment(Analysis):
    basis: Basis = Basis.SHALLOW
    samples: int = 0
    traps: tuple[int, int] = (0, 0)  # the opponent's replies that are mistakes, and all its replies
    settled: bool = False  # the search may go on, but this move and what it leads to will stand
    against: str = ""  # whom `chances` are against, unless it is best play
    sure: int | None = None  # with those: the result that the move makes sure of, as 1, 0 or -1


def rated_plays(state: State, analysis: Analysis) -> dict[Play, str]:
    """The plays of known cards that the analysis speaks of, each with its text."""
    plays = (Play(slot, cell, card) for slot, card in playable(state).items() for cell in state.empty_cells)
    texts = {play: format_move(state, play) for play in plays if play.card.known}
    return {play: text for play, text in texts.items() if text in analysis.values or text == analysis.move}


def best_play(state: State, analysis: Analysis, slot: int | None = None) -> Play | None:
    """The advised play; or, given a slot, the best that its card can do."""
    rated = {play: text for play, text in rated_plays(state, analysis).items() if slot in (None, play.slot)}

    def merit(play: Play) -> tuple[bool, float, float]:
        odds = analysis.odds.get(rated[play], Odds(0, 0, 0))
        return rated[play] == analysis.move, odds.win - odds.loss, analysis.values.get(rated[play], 0)

    return max(rated, key=merit, default=None)


def for_the_other_side(analysis: Assessment) -> Assessment:
    values = {move: -value for move, value in analysis.values.items()}
    odds = {move: Odds(loss, draw, win) for move, (win, draw, loss) in analysis.odds.items()}
    return replace(analysis, value=-analysis.value, values=values, odds=odds)


def percentages(odds: Odds) -> tuple[int, int, int]:
    """Whole numbers that add up to 100, and never round a possible result to 0."""
    shares = [max(1, round(100 * chance)) if chance > 0 else 0 for chance in odds]
    shares[shares.index(max(shares))] += 100 - sum(shares)
    return shares[0], shares[1], shares[2]


def describe_odds(odds: Odds) -> str:
    parts = zip((_("win {}%"), _("draw {}%"), _("loss {}%")), percentages(odds), strict=True)
    return ", ".join(words.format(percent) for words, percent in parts if percent)


def deals_sampled(analysis: Analysis) -> float:
    """Infinite, unless the odds are an estimate."""
    return analysis.samples if isinstance(analysis, Assessment) and analysis.basis is Basis.ESTIMATE else inf


def verdict(analysis: Analysis, move: str) -> str:
    """What a move leads to."""
    if isinstance(analysis, Assessment) and analysis.against and analysis.chances and move == analysis.move:
        if analysis.sure in (None, -1):
            return how_often(analysis.chances)
        if not analysis.proven:
            return _("a sure win") if analysis.sure else _("at least a draw")
    if odds := analysis.odds.get(move):
        # On a busy computer the time may end after a deal or two, and "win 100%" would mislead.
        if deals_sampled(analysis) < _LEAST_DEALS_FOR_ODDS:
            return (_("perhaps a win"), _("perhaps a draw"), _("perhaps a loss"))[odds.index(max(odds))]
        return describe_odds(odds)
    margin = round(analysis.values.get(move, analysis.value))
    if not analysis.proven:
        return _("{margin:+} so far").format(margin=margin)
    if margin == 0:
        return _("at least a draw")
    words = _("a win, {own}–{other} or better") if margin > 0 else _("a loss, {own}–{other} at worst")
    return words.format(own=HAND + margin // 2, other=HAND - margin // 2)


def how_often(odds: Odds) -> str:
    """The chance of a win, no more exactly than it is known."""
    tenths = round(10 * odds.win)
    if tenths in (0, 10):
        return (
            _("nearly always wins") if tenths else _("seldom wins") if odds.win else _("no win is in sight")
        )
    return ngettext("wins {count} time in 10", "wins {count} times in 10", tenths).format(count=tenths)


def grounds(found: Assessment) -> str:
    """How far the assessment can be trusted."""
    if found.against and found.chances:
        if found.sure == 1:
            return _("Proven.")
        if found.sure == 0:
            words = _("Proven. {Wins} against {whom}.")
        elif found.sure:
            words = _("Best play would beat it. Against {whom}: {odds}.")
        else:
            words = _("Against {whom}: {odds}.")
        often, odds = capitalised(how_often(found.chances)), describe_odds(found.chances)
        words += " " + _("A rough figure.") if 0 < found.samples < _LEAST_PLAY_OUTS else ""
        return words.format(Wins=often, whom=found.against, odds=odds)
    if found.basis is Basis.PROVEN:
        mistakes, replies = found.traps
        words = _("Proven. Mistakes open to the opponent: {mistakes} of {replies} replies.")
        return words.format(mistakes=mistakes, replies=replies) if mistakes else _("Proven.")
    if found.basis is Basis.EXACT:
        return _("Exact chances, with best play on both sides.")
    if found.basis is Basis.SECURED:
        words = ngettext(
            "This much is sure against their one possible hand.",
            "Counted over their {count} possible hands, against best play.",
            found.samples,
        )
        return words.format(count=found.samples)
    if found.basis is Basis.ESTIMATE:
        words = ngettext(
            "An estimate, from {count} deal.", "An estimate, from {count:,} deals.", found.samples
        )
        return words.format(count=found.samples)
    words = ngettext("An estimate, {depth} move deep.", "An estimate, {depth} moves deep.", found.depth)
    return words.format(depth=found.depth)
