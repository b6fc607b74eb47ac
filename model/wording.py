"""Players, limits and numbers in words."""

from collections.abc import Iterable, Sequence
from math import isclose, isinf

from model.analysis import Limits
from model.game import AnyGame
from model.language import _, mid_sentence, ngettext, retold
from model.player import TREE_SEARCHES, Player, algorithm, spelt_out
from model.search import Experiment, own_moves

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
    "beam": _("Beam search"),
    "grundy": _("Grundy numbers"),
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
    usual = (
        _("Bot {name}").format(name=player.name) if player.is_bot else retold(_PLAYERS.get(player.name, ""))
    )
    options = (
        limits_title(player.limits),
        player.evaluation and mid_sentence(player.evaluation.title),
        player.width and _("width {width}").format(width=player.width),
        player.strict and _("strict"),
        player.ties == "seed" and _("ties by the seed"),
        player.slips and _("{share:g}% slips").format(share=100 * player.slips),
        player.epsilon and _("{share:g}% at random").format(share=100 * player.epsilon),
    )
    return ", ".join([usual or player.name.capitalize(), *(option for option in options if option)])


def player_description(player: Player) -> str:
    return _("Your own program") if player.is_bot else _DESCRIPTIONS.get(player.name, "")


def foresight(game: AnyGame, player: Player) -> str:
    """How far a player looks, in a few words; empty if that depends on the clock or the position."""
    full = spelt_out(game, player)
    if not (full.name in TREE_SEARCHES and (ahead := full.limits.ahead)):
        return ""
    words = ngettext("looks {count} move ahead", "looks {count} moves ahead", ahead).format(count=ahead)
    if full.evaluation and full.evaluation.name == "learned":
        return _("{looks}, trained").format(looks=words)
    return _("{looks}, and slips").format(looks=words) if full.slips else words


def search_title(search: Experiment) -> str:
    """What ran, with its options."""
    title = player_title(algorithm(search.algorithm))
    parts = [
        _("Minimax ({kind})").format(kind=title) if search.algorithm in ("paranoid", "brs", "opps") else title
    ]
    if search.is_tree_search and search.depth:
        parts.append(depth_title(search, search.depth))
    if search.is_tree_search or search.evaluation:
        parts.append(_("{name} score").format(name=mid_sentence(search.scoring.title)))
    if search.is_tree_search and not search.switches.table and (selection := search.selection):
        widths, replies = ("/".join(map(str, counts)) for counts in (selection.widths, selection.replies))
        parts.append(
            _("its best {widths} moves and the others' best {replies}").format(widths=widths, replies=replies)
        )
    if search.slips:
        parts.append(_("{share:g}% slips").format(share=100 * search.slips))
    return ", ".join(parts)


def depth_title(search: Experiment, depth: int) -> str:
    plies = ngettext("{count} ply", "{count} plies", depth).format(count=depth)
    ahead = own_moves(depth, search.round)
    if search.round < 3 or ahead == 1:
        return plies
    return ngettext("{plies} ({count} own move)", "{plies} ({count} own moves)", ahead).format(
        plies=plies, count=ahead
    )


def limits_title(limits: Limits) -> str:
    parts = (
        limits.depth and _("depth {depth}").format(depth=limits.depth),
        limits.ahead
        and ngettext("{count} move ahead", "{count} moves ahead", limits.ahead).format(count=limits.ahead),
        limits.seconds and _("{seconds:g} s").format(seconds=limits.seconds),
        limits.nodes and _("{count} nodes").format(count=short_count(limits.nodes)),
    )
    return ", ".join(part for part in parts if part)


def listed(names: Sequence[str]) -> str:
    if len(names) == 1:
        return names[0]
    return _("{names} and {last}").format(names=", ".join(names[:-1]), last=names[-1])


def place_title(place: int) -> str:
    return retold(_PLACES[place - 1])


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
