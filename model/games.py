"""The register of games, and a position as files and requests hold it.

Plug-ins are not registered here. Whatever reads a game's name is handed them, as `Games`.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pkgutil import resolve_name
from typing import Any, NamedTuple

from model.errors import IllegalMoveError, InputError, quoted, suggestion
from model.evaluation import AnyEvaluation
from model.files.field import Field, fold
from model.files.score_file import is_score_file, load_score
from model.game import AnyGame, Game, M, S
from model.language import _
from model.plugins.evaluation import FileEvaluation


class Registration(NamedTuple):
    """All that a game offers, each as `module:name`, so that only what is used is imported.

    What a game leaves out, it gets in stock form.
    """

    game: str = ""  # a `model.game.Game`
    evaluations: tuple[str, ...] = ()  # each a `model.evaluation.Evaluation`, besides the game's own
    coach: str = ""  # a `model.coach.coach.Coach`
    engine: str = ""  # an `ai.engine.Engine`
    puzzles: str = ""  # a sequence of `ai.puzzles.Kind`
    view: str = ""  # a `view.game_view.GameView`
    marks: str = ""  # a `PaintAnnotations`, which draws the coach's marks
    tools: str = ""  # a sequence of `controller.window.tools.Tool`


REGISTER = {
    "checkers": Registration(
        game="model.checkers:GAME",
        evaluations=(
            "model.checkers.score:SHAPED",
            "model.checkers.score:LADDERS",
            "ai.checkers:LEARNED",
            "ai.checkers:BLENDED",
        ),
        coach="model.coach.checkers:COACH",
        engine="ai.checkers:ENGINE",
        puzzles="ai.checkers.puzzles:KINDS",
        view="view.checkers:VIEW",
        marks="view.checkers.board:paint_annotations",
        tools="controller.checkers:TOOLS",
    ),
    "triad": Registration(
        game="model.triad:GAME",
        coach="model.coach.triad:COACH",
        engine="ai.triad:ENGINE",
        puzzles="ai.triad.puzzles:KINDS",
        view="view.triad:VIEW",
        marks="view.triad.board:paint_annotations",
        tools="controller.triad:TOOLS",
    ),
    "blocks": Registration(game="model.blocks:GAME", engine="ai.blocks:ENGINE", view="view.blocks:VIEW"),
    "tree": Registration(game="model.tree:GAME", engine="ai.tree:ENGINE", view="view.tree:VIEW"),
    "tictactoe": Registration(game="model.tictactoe:GAME"),
}
GAME_NAMES = tuple(REGISTER)

Games = Sequence[AnyGame]  # to be found by name, before the built-in ones


def registration_of(game: AnyGame) -> Registration:
    return REGISTER.get(game.name) or Registration()


@cache
def offered(reference: str) -> Any:
    """What a field of a registration names, or None if it is empty."""
    return resolve_name(reference) if reference else None


def game_names(games: Games = ()) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*GAME_NAMES, *(game.name for game in games))))


def game_named(name: str, games: Games = ()) -> AnyGame:
    if given := next((game for game in games if game.name == fold(name)), None):
        return given
    if fold(name) not in GAME_NAMES:
        message = _(
            "There is no game called {name}. {hint} For a plug-in, give --plugin FILE.py, "
            "or add it under Tools > Plug-ins."
        )
        raise InputError(message.format(name=quoted(name), hint=suggestion(name, game_names(games))))
    game: AnyGame = offered(REGISTER[fold(name)].game)
    return game


def evaluations_of(game: AnyGame) -> dict[str, AnyEvaluation]:
    """By name: the game's own evaluation, any others that it or its engine offers, and the user's."""
    others = map(offered, registration_of(game).evaluations)
    users = []
    for name in game.evaluation_files:
        with suppress(InputError):  # a score for another game, or a faulty one, which says so when named
            users.append(users_evaluation(game, name))
    return {each.name: each for each in (game.evaluation, *others, *users, *game.scores)}


def users_evaluation(game: AnyGame, name: str, others: tuple[str, ...] = ()) -> AnyEvaluation:
    """A name that is not known stands, as a bot's does, so that a file opens without its author's code."""
    path = game.evaluation_files.get(name)
    return (
        load_score(game, name, path) if path and is_score_file(path) else FileEvaluation(name, game, others)
    )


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
