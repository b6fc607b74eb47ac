"""A position as files and requests hold it, and moves made while chance is still to act."""

from contextlib import suppress
from typing import Any

from model.errors import IllegalMoveError, quoted
from model.files.field import Field
from model.game import AnyGame, Game, M, S
from model.games import Games, game_named, game_names
from model.language import _


def game_of(document: Field, games: Games = ()) -> AnyGame:
    name = document.peek("game")
    if not name:
        message = _("The key 'game' is missing. Add it, with one of: {games}.")
        raise document.error(message.format(games=", ".join(game_names(games))))
    return name.parse(lambda text: game_named(text, games))


def write_position(game: Game[S, M], state: S) -> dict[str, Any]:
    return {"game": game.name, **game.write_position(state)}


def possible_moves(game: Game[S, M], state: S) -> list[str]:
    """The legal moves as text; while chance is to act, those that any of its events would allow."""
    if not game.is_chance(state):
        return [game.format_move(state, move) for move in game.moves(state)]
    after_events = (game.apply(state, event) for event, _chance in game.chances(state))
    return list(dict.fromkeys(text for after in after_events for text in possible_moves(game, after)))


def implied_event(game: Game[S, M], state: S, text: str) -> M:
    """The one chance event after which the move `text` is legal, for input that leaves events out."""
    fitting = []
    for event, _chance in game.chances(state):
        after = game.apply(state, event)
        with suppress(IllegalMoveError):
            implied_event(game, after, text) if game.is_chance(after) else game.parse_move(after, text)
            fitting.append(event)
    if len(fitting) != 1:
        message = _("Chance acts before {move}, and the move does not show how. Check it, or add the event.")
        raise IllegalMoveError(message.format(move=quoted(text)))
    return fitting[0]
