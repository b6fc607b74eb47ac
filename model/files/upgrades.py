"""What saved games and tournaments meant before format 3, which spells out what they left to defaults."""

from collections.abc import Hashable, Mapping
from dataclasses import replace

from model.analysis import Limits
from model.files.field import Field
from model.game import AnyGame, Game, M, S
from model.player import Kind, Player, options_of, spelt_out

_SPELT_OUT_FROM = 3


def is_former(document: Field) -> bool:
    """A typed file has no version, and means what it would mean today."""
    version = document.peek("version") if document.is_mapping else None
    return version is not None and bool(version) and version.integer(1, 10**9) < _SPELT_OUT_FROM


def with_former_defaults(game: AnyGame, fields: Mapping[str, Field]) -> dict[str, Field]:
    filled = dict(fields)
    for key, defaults in game.former_defaults.items():
        given = {name.text(): item for name, item in fields[key].entries() if item}
        missing = {name: Field(value) for name, value in defaults.items() if not fields[key].peek(name)}
        filled[key] = replace(fields[key], value=given | missing)
    return filled


def under_former_defaults(game: Game[S, M], opening: S) -> S:
    """The game's own opening, as an older tournament played it."""
    data = game.write_position(opening)
    for key, former in game.former_defaults.items():
        data[key] = {**data[key], **former}
    return game.read_position(Field.of(data).mapping(game.position_keys)) if game.former_defaults else opening


def under_present_defaults(game: Game[S, M], start: S) -> S:
    """For the next game at an older table: a rule that was only the default then gives way to today's."""
    data = game.write_position(start)
    for key, former in game.former_defaults.items():
        data[key] = {name: rule for name, rule in data[key].items() if former.get(name) != rule}
    return game.read_position(Field.of(data).mapping(game.position_keys))


def former_player(game: AnyGame, start: Hashable, player: Player, limits: Limits | None = None) -> Player:
    """Where `depth` counted a search's own moves it becomes `ahead`, and defaults that moved are named.

    `limits` are a tournament's, which a player with none of its own takes.
    """
    limits = player.limits if player.limits.bounded or not limits else limits
    if not (game.tunings and limits.depth) or player.is_bot or player.is_person:
        return player
    by_own_moves = player.limited(replace(limits, depth=None, ahead=limits.depth))
    if player.kind is Kind.LEVEL:
        return by_own_moves if len(game.seats(start)) != 2 else player
    if not options_of(player) or not (limits.seconds or limits.nodes or player.evaluation or player.width):
        return player
    tuned = spelt_out(game, by_own_moves)
    if player.name == "mcts":
        is_compiled = tuned.evaluation == spelt_out(game, player.bare).evaluation
        return by_own_moves if is_compiled else player
    if tuned.width not in ("all", None):
        return by_own_moves
    return replace(player, evaluation=tuned.evaluation) if player.name in game.tunings else player
