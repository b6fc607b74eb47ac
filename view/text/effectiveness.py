"""What measured games show, in sentences: for the answer's page, the Score Workshop and their commands."""

from collections.abc import Mapping
from math import ceil, floor
from typing import Any

from model.arena.standings import Estimate
from model.checkers.effectiveness import (
    AHEADS,
    CHANCE,
    HEADLINE,
    SEATS,
    TEXTBOOK,
    Measured,
    Study,
    ahead_of,
    minimax,
)
from model.checkers.score import SHAPED, TERMS, Score
from model.language import _, mid_sentence, ngettext
from model.player import Kind, Player, algorithm
from model.search import plies_to
from model.wording import full_count, number, short_count, signed
from view.text.analysis import player_title

_SCORE_NOTES = {
    "distance": _("counts steps"),
    "shaped": _("keeps its marbles together"),
    "ladders": _("minds long hops too"),
    "learned": _("a neural network"),
}
ALGORITHM_NOTES = {
    "paranoid": _("Expects all five rivals to gang up on it."),
    "maxn": _("Expects each rival to do what is best for itself."),
    "brs": _("Lets only the most harmful rival reply, while the other four pass."),
    "opps": _("Lets one rival harm it, while the others play their likeliest move."),
    TEXTBOOK: _("Tries every move of every seat, and skips only what cannot matter."),
}


def study_title(study: Study) -> str:
    return _("Which kind of minimax?") if study.compares_algorithms else _("How effective is minimax?")


def line_title(study: Study, name: str) -> str:
    if study.compares_algorithms:
        return _("The textbook's") if name == TEXTBOOK else player_title(algorithm(name))
    score = study.lines[name][0].evaluation
    assert score
    return f"{score.title}: {_SCORE_NOTES[name]}" if name in _SCORE_NOTES else score.title


def findings(study: Study) -> tuple[str, str]:
    """Two sentences, about points that were chosen before any game was played."""
    deep, shallow = study.measured(HEADLINE), study.measured(minimax(SHAPED, 1))
    if not (deep and shallow):
        return _("Too few games have been played to say."), ""
    words = _(
        "Looking {ahead} moves ahead, minimax came first in {share:.0%} of {games:,} games, "
        "where chance gives {chance:.0%}."
    )
    if not deep.is_narrow:
        words = ngettext(
            "Too early to say: looking {ahead} moves ahead, minimax wins between {low:.0%} and {high:.0%}, "
            "going by {games:,} game.",
            "Too early to say: looking {ahead} moves ahead, minimax wins between {low:.0%} and {high:.0%}, "
            "going by {games:,} games.",
            deep.games,
        )
    headline = words.format(
        ahead=AHEADS[-1], share=deep.share.value, games=deep.games, chance=CHANCE, **outwards(deep.share)
    )
    return headline, _full_width(study) if study.compares_algorithms else _cause(shallow, deep)


def is_settled(study: Study) -> bool:
    """Whether the first of the findings may be said in bold."""
    return bool((deep := study.measured(HEADLINE)) and deep.is_narrow)


def _cause(shallow: Measured, deep: Measured) -> str:
    if shallow.share.high < deep.share.low:
        words = _("Looking ahead makes the difference: one move ahead, the same score won {share:.0%}.")
    else:
        words = _("One move ahead, the same score won {share:.0%}, so looking further shows no clear gain.")
    return words.format(share=shallow.share.value)


def _full_width(study: Study) -> str:
    one_ply, narrow = study.measured(study.lines[TEXTBOOK][0]), study.measured(minimax(SHAPED, 2))
    if not (one_ply and narrow):
        return ""
    words = _(
        "It tries only the likeliest moves, and so reaches its own second move in {few} positions. "
        "With {moves} moves a turn and {plies} turns to go through, the textbook's tree has {moves} to the "
        "power of {plies}: about {many} positions."
    )
    moves, plies = round(one_ply.positions - 1), plies_to(2, SEATS)
    many = float(f"{moves**plies:.1g}")
    return words.format(
        few=short_count(narrow.positions), moves=moves, plies=plies, many=full_count(round(many))
    )


def method(study: Study) -> str:
    games = sum(result.games for result in study.results.values())
    words = ngettext(
        "One seat against five that play {opponent}, in {games:,} game of Chinese Checkers played just now. "
        "Bars are 95% intervals.",
        "One seat against five that play {opponent}, in {games:,} games of Chinese Checkers played just now. "
        "Bars are 95% intervals.",
        games,
    )
    master = (
        _("Master, which is stronger than Hard, thinks too long to be played here.") if study.levels else ""
    )
    return f"{words.format(opponent=player_title(study.opponent), games=games)} {master}".rstrip()


def rows(study: Study) -> list[dict[str, Any]]:
    """The figures behind the chart. A level that shares a point's games has a row of its own too."""
    return [
        {"player": str(player), "depth": ahead_of(player), **figures(result)}
        for player in study.players
        if (result := study.measured(player))
    ]


def figures(result: Measured) -> dict[str, Any]:
    return {
        "games": result.games,
        "wins": result.wins,
        "win_share_low": round(result.share.low, 4),
        "win_share_high": round(result.share.high, 4),
        "positions": round(result.positions),
    }


def outwards(share: Estimate) -> dict[str, float]:
    """An interval's ends in whole points, so that rounding never narrows it."""
    return {"low": floor(round(100 * share.low, 6)) / 100, "high": ceil(round(100 * share.high, 6)) / 100}


def rating(result: Measured) -> str:
    words = ngettext(
        "first in {wins:,} of {games:,} game: {value:.0%} ({low:.0%} to {high:.0%})",
        "first in {wins:,} of {games:,} games: {value:.0%} ({low:.0%} to {high:.0%})",
        result.games,
    )
    return words.format(
        wins=result.wins, games=result.games, value=result.share.value, **outwards(result.share)
    )


def ahead_title(ahead: int) -> str:
    return ngettext("{count} move ahead", "{count} moves ahead", ahead).format(count=ahead)


def opponent_title(player: Player) -> str:
    if player.kind is Kind.ALGORITHM and player.evaluation:
        return _("the score {name}").format(name=player.evaluation.title)
    return player_title(player)


def weights_title(score: Score, before: Score | None = None) -> str:
    """Its weights; or those in which it differs from the score `before`."""
    terms, holes = (before.terms, before.holes) if before else ({}, {})
    parts = [
        f"{term.title} {number(score.terms.get(name, 0))}"
        for name, term in TERMS.items()
        if score.terms.get(name, 0) != terms.get(name, 0)
    ]
    if score.holes != holes:
        painted = ngettext("{count} painted hole", "{count} painted holes", len(score.holes))
        parts.append(painted.format(count=len(score.holes)))
    return ", ".join(parts)


def move_reasons(place: int, parts: Mapping[str, float]) -> str:
    """A favourite move's worth, and its parts from the largest down."""
    rounded = {title: round(part, 1) for title, part in sorted(parts.items(), key=lambda item: -abs(item[1]))}
    reasons = ", ".join(f"{mid_sentence(title)}\xa0{signed(part)}" for title, part in rounded.items() if part)
    words = _("{place}.  Worth {worth}: {reasons}") if reasons else _("{place}.  Worth {worth}")
    return words.format(place=place, worth=signed(round(sum(parts.values()), 1)), reasons=reasons)
