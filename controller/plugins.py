"""The user's own games and evaluations: from the command line, the settings and installed packages."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from controller.settings import Settings
from model.errors import InputError, quoted
from model.files.field import Field
from model.files.score_file import is_score_file, load_score
from model.game import AnyGame
from model.games import GAME_NAMES, evaluations_of, game_named
from model.grid import Rules
from model.grid.checked_rules import CheckedRules
from model.grid.game import GridGame, load_plugin
from model.language import _
from model.plugins.evaluation import evaluation_name
from model.plugins.fingerprint import rules_fingerprint
from model.plugins.python_file import FAILURES, compile_source, read_source

ENTRY_POINTS = "plyground.games"
_GAMES, _EVALUATIONS = "plugins", "evaluations"  # in the settings
_LONGEST_PATH = 4096


class Plugins:
    """A fault in what the command line names is an InputError. Any other plug-in is only left out."""

    def __init__(
        self, settings: Settings, games: Iterable[str] = (), evaluations: Iterable[str] = ()
    ) -> None:
        """`games` and `evaluations` are the values of --plugin and --evaluation."""
        self.settings = settings
        self._given_evaluations = read_evaluations(map(_name_and_file, evaluations))
        self._evaluation_files = self.stored_evaluations | self._given_evaluations  # every game shares it
        self.given_games = read_games(games)
        self.problems: list[str] = []
        self.on_change: list[Callable[[], object]] = []  # told when the evaluations or games on offer change
        self.fresh_games: list[AnyGame] = []  # while they are told: those just added or edited
        found = {name: game_named(name) for name in GAME_NAMES}
        loaders: list[Callable[[], GridGame]] = [
            *(partial(_installed_game, entry) for entry in entry_points(group=ENTRY_POINTS)),
            *(partial(load_plugin, path) for path in self.stored_games),
        ]
        for load in loaders:
            try:
                game = _new_game(load())
                found[game.name] = game
            except InputError as error:
                self.problems.append(_("A plug-in was left out. {cause}").format(cause=error))
        found |= {game.name: game for game in self.given_games}
        self.games = [game.offering(self._evaluation_files) for game in found.values()]  # it changes in place
        self._contents = {game.name: rules_fingerprint(game) for game in self.games}

    @property
    def stored_games(self) -> list[Path]:
        return self.settings.get(_GAMES, lambda field: list(map(self._stored_path, field.items())), [])

    @property
    def stored_evaluations(self) -> dict[str, Path]:
        def read(field: Field) -> dict[str, Path]:
            return {name.parse(new_evaluation): self._stored_path(path) for name, path in field.entries()}

        return self.settings.get(_EVALUATIONS, read, {})

    def store(self, games: Iterable[Path], evaluations: Mapping[str, Path]) -> None:
        """All are offered at once, as their files are now. A game taken off the list stays for now."""
        files = list(map(str, games))
        self._offer(read_games(files))
        self.settings.put(_GAMES, files or None)
        self.store_evaluations(evaluations)

    def store_evaluations(self, evaluations: Mapping[str, Path]) -> None:
        self.settings.put(_EVALUATIONS, {name: str(path) for name, path in evaluations.items()} or None)
        self._evaluation_files.clear()
        self._evaluation_files |= {**evaluations, **self._given_evaluations}
        for listener in self.on_change:
            listener()
        self.fresh_games = []

    def _offer(self, games: Iterable[GridGame]) -> None:
        fresh = [game for game in games if self._contents.get(game.name) != rules_fingerprint(game)]
        self.fresh_games = [game.offering(self._evaluation_files) for game in fresh]
        self._contents |= {game.name: rules_fingerprint(game) for game in fresh}
        self.games[:] = {game.name: game for game in (*self.games, *self.fresh_games)}.values()

    def _stored_path(self, field: Field) -> Path:
        """Never from the current folder, which may be anyone's."""
        return self.settings.path.parent / _path(field.text(_LONGEST_PATH))


def read_games(files: Iterable[str]) -> list[GridGame]:
    games: dict[str, GridGame] = {}
    for file in files:
        game = _new_game(load_plugin(_path(file).absolute()))
        if games.setdefault(game.name, game).rules.path != game.rules.path:
            message = _("{path}: Another plug-in's game is called {name} too. Rename one.")
            raise InputError(message.format(path=game.rules.path, name=quoted(game.name)))
    return list(games.values())


def read_evaluations(entries: Iterable[tuple[str, str]]) -> dict[str, Path]:
    """From names and files as typed. Each file is compiled, but run only when a search needs it."""
    files: dict[str, Path] = {}
    for text, file in entries:
        if (name := new_evaluation(text)) in files:
            raise InputError(_("Two evaluations are called {name}. Rename one.").format(name=quoted(name)))
        path = files[name] = _path(file).absolute()
        if is_score_file(path):
            load_score(game_named("checkers"), name, path)
        else:
            compile_source(path, read_source(path))
    return files


def _name_and_file(text: str) -> tuple[str, str]:
    name, _equals, file = text.partition("=")
    if not file.strip():
        raise Field(text, "--evaluation").error(_("Write it as NAME=FILE.py, such as mine=evaluation.py."))
    return name, file


def _path(text: str) -> Path:
    """Windows copies a path with quotes around it."""
    if not (name := text.strip().strip('"')) or not name.isprintable():
        raise InputError(_("{text} is not a file's name. Choose a Python file.").format(text=quoted(text)))
    return Path(os.path.expanduser(name))  # noqa: PTH111 - it never raises


def new_evaluation(text: str) -> str:
    name = evaluation_name(text)
    if any(name in evaluations_of(game_named(game)) for game in GAME_NAMES):
        raise InputError(
            _("A built-in evaluation is called {name}. Choose another name.").format(name=quoted(name))
        )
    return name


def _new_game(game: GridGame) -> GridGame:
    if game.name in GAME_NAMES:
        message = _("{path}: A built-in game is called {name}. Choose another name.")
        raise InputError(message.format(path=game.rules.path, name=quoted(game.name)))
    return game


def _installed_game(entry: EntryPoint) -> GridGame:
    try:
        kind = entry.load()
    except FAILURES as error:
        raise InputError(f"{entry.value}: {type(error).__name__}: {error}.") from None
    if not (isinstance(kind, type) and issubclass(kind, Rules)):
        raise InputError(_("{name} is not a subclass of model.grid.Rules.").format(name=entry.value))
    return GridGame(CheckedRules(kind))
