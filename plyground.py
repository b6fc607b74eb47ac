"""Plyground from a script or a notebook. docs/python.md describes these names, which stay as they are."""

import os
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from random import Random
from typing import Any, NamedTuple


def _refuse_a_clash() -> None:
    for name in ("model", "ai", "view"):
        origin = (spec := find_spec(name)) and spec.origin
        if origin and Path(origin).resolve().parent != Path(__file__).resolve().with_name(name):
            own = Path(origin).parent if Path(origin).name == "__init__.py" else origin
            raise ImportError(
                f"Your {own} has the same name as Plyground's package '{name}'. "
                f"Rename yours, such as to my_{name}{Path(own).suffix}, and start Python again."
            )


_refuse_a_clash()

# ruff: noqa: E402 - these would fail with an error that names no cause
from ai import players
from ai.arena.scoreboard import Scoreboard
from ai.arena.worker import TournamentGame
from ai.runtime.bots import BotCommands, Bots
from ai.runtime.control import Control
from ai.runtime.loading import load_player
from model import __version__, record
from model.analysis import Analysis, Limits
from model.arena.standings import Standings
from model.arena.tournament import Tournament
from model.errors import InputError, quoted
from model.files import saved_game
from model.game import AnyGame
from model.games import game_named, possible_moves
from model.grid import Board, Rules
from model.grid.checked_rules import CheckedRules
from model.grid.game import GridGame, load_plugin
from model.language import _
from model.player import Player, bot, options_of, parse_player
from model.plugins.evaluation import FileEvaluation, FunctionEvaluation
from view.text import arena
from view.text.sketch import sketch

__all__ = [
    "Board",
    "InputError",
    "Limits",
    "Record",
    "Rules",
    "__version__",
    "analyse",
    "draw",
    "game_named",
    "load_game",
    "load_rules",
    "match",
    "player",
    "save_game",
]

save_game = saved_game.save_game

_File = str | os.PathLike[str]
_Evaluate = Callable[[dict[str, Any], str], float]  # of a position and a seat
_Choose = Callable[[dict[str, Any], list[str]], str]  # from a position and its legal moves


class Drawing(NamedTuple):
    """A board: drawn in a notebook, and text anywhere else."""

    text: str
    svg: str

    def __repr__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        return self.svg


class Record(record.Record[Any, Any]):
    """A game in play, which shows as its board."""

    def __repr__(self) -> str:
        return draw(self.game, self.state).text

    def _repr_svg_(self) -> str:
        return draw(self.game, self.state).svg


class Search(NamedTuple):
    """A level or an algorithm, with an evaluation of the user's. `player` makes one."""

    written: str
    evaluation: _Evaluate | _File | None

    def for_game(self, game: AnyGame) -> Player:
        found = parse_player(game, self.written)
        if self.evaluation is None:
            return found
        if "evaluation" not in options_of(found):
            raise InputError(
                _("{player} takes no evaluation. Choose an algorithm, such as alphabeta.").format(
                    player=quoted(self.written)
                )
            )
        if callable(self.evaluation):
            return replace(found, evaluation=FunctionEvaluation(self.evaluation, game))
        if (path := Path(self.evaluation)).suffix:
            return replace(
                found, evaluation=FileEvaluation(path.stem, game.offering({path.stem: path.absolute()}))
            )
        return parse_player(game, f"{self.written}:evaluation={path}")


class Match:
    """`wins` by player, `draws`, each game in `records`, and `standings` as `arena --json` has them."""

    def __init__(self, tournament: Tournament, standings: Standings, records: list[Record]) -> None:
        self.records, self.games = records, standings.games
        self.standings: list[dict[str, Any]] = arena.standings_data(tournament, standings)["standings"]
        self.wins = {self._name(row.entrant): row.wins for row in standings.rows}
        self.draws = sum(not one.outcome.winners for one in records)
        for row, name in zip(self.standings, self.wins, strict=True):
            row["player"] = name
        rows = [arena.standing_words(row, self._name)[:5] for row in standings.rows]
        lines = arena.aligned([arena.STANDINGS_HEADINGS[:5], *rows])
        self._text = "\n".join((*lines, *arena.warnings(tournament, standings, self._name)))

    def __repr__(self) -> str:
        return self._text

    @staticmethod
    def _name(entrant: Player) -> str:
        return entrant.name if entrant.is_bot else str(entrant)


def load_game(path: _File, games: Sequence[AnyGame] = ()) -> Record:
    """A saved game or a position. For a game of your own, give `games=[load_rules(...)]`."""
    return _shown(saved_game.load_game(Path(path), games))


def load_rules(rules: _File | type[Rules]) -> AnyGame:
    """The game that a plug-in's file, or a subclass of Rules, defines."""
    if isinstance(rules, type):
        return GridGame(CheckedRules(rules, Path(rules.moves.__code__.co_filename)))
    return load_plugin(Path(rules).absolute())


def draw(game: AnyGame, state: Hashable) -> Drawing:
    return Drawing(game.diagram(state), sketch(game, state).svg)


def player(name: str, evaluation: _Evaluate | _File | None = None) -> Search:
    """Such as `player("alphabeta:depth=2", evaluate)`. The evaluation is a function, a file or a name."""
    return Search(name, evaluation)


def analyse(
    game: AnyGame,
    state: Hashable,
    player: str | Search | _Choose = "master",
    limits: Limits | None = None,
    *,
    evaluation: _Evaluate | _File | None = None,
) -> Analysis:
    """The move that a player finds. With an `evaluation` and no algorithm, it is alpha-beta's."""
    if callable(player):
        return _Functions({"": player}).analyse(game, state, bot(""), Limits(), Control())
    search = Search(player, None) if isinstance(player, str) else player
    if evaluation is not None:
        search = Search("alphabeta" if search.written == "master" else search.written, evaluation)
    load_player(game, searcher := search.for_game(game))
    return players.analyse(game, state, searcher, limits)


def match(
    game: str | AnyGame | record.AnyRecord,
    players: Sequence[str | Search | _Choose],
    games: int = 20,
    limits: Limits | None = None,
    *,
    seed: int = 0,
) -> Match:
    """The Arena's games, in this process. A record gives the position to start from.

    There is a player for each seat; or else each pair meets in turn.
    """
    start = game.state if isinstance(game, record.Record) else None
    rules = (
        game.game if isinstance(game, record.Record) else game_named(game) if isinstance(game, str) else game
    )
    lineup, functions = _lineup(rules, players)
    seats = rules.seats(rules.opening_for(len(lineup), Random(0)) if start is None else start)
    tournament = Tournament(
        rules, lineup, games, start, seed, limits or Limits(), round_robin=len(lineup) != len(seats)
    )
    scoreboard, records = Scoreboard(tournament), []
    for number in range(games):
        played = TournamentGame(tournament, number, functions)
        while played.advance():
            pass
        scoreboard.add(played.result())
        records.append(_shown(played.record))
    scores = dict.fromkeys(one.evaluation for one in lineup if isinstance(one.evaluation, FileEvaluation))
    doubts = tuple(filter(None, (one.doubt(tournament.first_position) for one in scores)))
    return Match(tournament, replace(scoreboard.standings(), doubts=doubts), records)


class _Functions(Bots):
    """Players that are functions. What one raises is not a forfeit, but reaches its author."""

    def __init__(self, functions: Mapping[str, _Choose]) -> None:
        super().__init__(BotCommands())
        self._functions = functions

    def analyse(
        self, game: AnyGame, state: Any, player: Player, limits: Limits, control: Control
    ) -> Analysis:
        text = self._functions[player.name](game.plain_position(state), possible_moves(game, state))
        return Analysis(move := game.format_move(state, game.parse_move(state, str(text))), 0, line=(move,))


def _lineup(game: AnyGame, given: Sequence[str | Search | _Choose]) -> tuple[tuple[Player, ...], _Functions]:
    """Two functions or files of one name are told apart by a number."""
    names: dict[object, str] = {}

    def name_of(source: object, usual: str) -> str:
        usual = usual.strip("<>").lower()
        return names.setdefault(source, usual if usual not in names.values() else f"{usual}-{len(names) + 1}")

    lineup, functions = [], {}
    for one in given:
        if callable(one):
            functions[name := name_of(one, getattr(one, "__name__", "function"))] = one
            lineup.append(bot(name))
            continue
        search = Search(one, None) if isinstance(one, str) else one
        lineup.append(found := search.for_game(game))
        if isinstance(found.evaluation, FileEvaluation):
            found.evaluation.load()
            found.evaluation.name = name_of(search.evaluation, found.evaluation.name)
    return tuple(lineup), _Functions(functions)


def _shown(game: record.AnyRecord) -> Record:
    shown = Record.__new__(Record)
    vars(shown).update(vars(game))
    return shown
