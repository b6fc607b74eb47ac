"""Players, limits and numbers in words."""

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
_PLACES = (_("1st"), _("2nd"), _("3rd"), _("4th"), _("5th"), _("6th"))


def player_title(player: Player) -> str:
    usual = _("Bot {name}").format(name=player.name) if player.is_bot else _PLAYERS.get(player.name)
    return ", ".join(filter(None, (usual or player.name.capitalize(), limits_title(player.limits))))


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


def signed(value: float) -> str:
    """A search's value, with its sign and no more digits than matter."""
    rounded = round(value, 0 if abs(value) >= 100 else 1 if abs(value) >= 1 else 2)
    return f"{rounded:+,g}".replace("-", "−") if rounded else "0"
