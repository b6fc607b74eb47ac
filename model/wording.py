"""Players, limits and numbers in words."""

from collections.abc import Iterable
from math import isclose, isinf

from model.analysis import Limits
from model.language import _
from model.player import Player

_PLAYERS = {
    "human": _("Person"),
    "beginner": _("Beginner"),
    "easy": _("Easy"),
    "medium": _("Medium"),
    "hard": _("Hard"),
    "master": _("Master"),
    "match-me": _("Match Me"),
    "random": _("Random"),
    "greedy": _("Greedy"),
    "minimax": _("Minimax"),
    "alphabeta": _("Alpha-beta"),
    "maxn": _("Max^n"),
    "paranoid": _("Paranoid"),
    "brs": _("Best-Reply"),
    "opps": _("OPPS"),
    "mcts": _("Monte Carlo"),
}
_DESCRIPTIONS = {
    "human": _("Someone at this screen"),
    "beginner": _("For a first game, or a small child"),
    "easy": _("Sees what is obvious"),
    "medium": _("Plans a little way ahead"),
    "hard": _("Seldom slips"),
    "master": _("The strongest there is here"),
    "match-me": _("Keeps pace with the leading person"),
    "random": _("Any legal move"),
    "greedy": _("The best move now, with no look ahead"),
    "lookahead": _("Its best two moves in a row"),
    "minimax": _("Tries everything, and expects the worst"),
    "alphabeta": _("Minimax that skips what cannot matter"),
    "maxn": _("Expects each seat to help itself"),
    "paranoid": _("Expects all the others to gang up"),
    "brs": _("Only the most harmful opponent replies"),
    "opps": _("One opponent harms it, and the rest play on"),
    "mcts": _("Samples games, more where they go well"),
}
_USUAL_DIGITS, _WRITTEN_DIGITS, _ALL_DIGITS = 3, 5, 15
_ROUNDING_ERROR = 1e-12  # what is left of a sum that should be zero
_PLACES = (_("1st"), _("2nd"), _("3rd"), _("4th"), _("5th"), _("6th"))


def player_title(player: Player) -> str:
    usual = _("Bot {name}").format(name=player.name) if player.is_bot else _PLAYERS.get(player.name)
    options = (
        limits_title(player.limits),
        player.evaluation and player.evaluation.title.lower(),
        player.width and _("width {width}").format(width=player.width),
        player.strict and _("strict"),
        player.epsilon and _("{share:g}% at random").format(share=100 * player.epsilon),
    )
    return ", ".join([usual or player.name.capitalize(), *(option for option in options if option)])


def player_description(player: Player) -> str:
    return _("Your own program") if player.is_bot else _DESCRIPTIONS.get(player.name, "")


def limits_title(limits: Limits) -> str:
    parts = (
        limits.depth and _("depth {depth}").format(depth=limits.depth),
        limits.seconds and _("{seconds:g} s").format(seconds=limits.seconds),
        limits.nodes and _("{count} nodes").format(count=short_count(limits.nodes)),
    )
    return ", ".join(part for part in parts if part)


def place_title(place: int) -> str:
    return _PLACES[place - 1]


def short_count(count: float) -> str:
    for size, words in ((1e9, _("{count} G")), (1e6, _("{count} M")), (1e3, _("{count} k"))):
        if count >= size * 0.9995:
            return words.format(count=f"{count / size:.3g}")
    return f"{count:.0f}"


def number(value: float, among: Iterable[float] = (), exact: bool = False) -> str:
    """A search's value, in as few digits as tell it from zero and from the values that it is shown `among`.

    A value that is `exact`, or short enough for someone to have written it, keeps all its digits.
    """
    if isinf(value):
        return "+∞" if value > 0 else "−∞"
    if exact or float(f"{value:.{_WRITTEN_DIGITS}g}") == value:
        return _in_digits(value, _ALL_DIGITS)
    if abs(value) < _ROUNDING_ERROR:
        return "0"
    near = [other for other in among if 0 < abs(other - value) < abs(value) / 10]
    for digits in range(_USUAL_DIGITS, _ALL_DIGITS):
        text = _in_digits(value, digits)
        if all(_in_digits(other, digits) != text or isclose(other, value, rel_tol=1e-13) for other in near):
            return text
    return _in_digits(value, _ALL_DIGITS)


def signed(value: float, among: Iterable[float] = (), exact: bool = False) -> str:
    """The `number`, with a plus sign if it is above zero."""
    text = number(value, among, exact)
    return "+" + text if text[0].isdigit() and text != "0" else text


def _in_digits(value: float, digits: int) -> str:
    whole_digits = len(f"{abs(value):.0f}")
    return f"{value + 0:.{max(digits, whole_digits)}g}".replace("-", "−")
