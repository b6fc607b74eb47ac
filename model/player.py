"""Who chooses a seat's moves, written as `human`, `master`, `alphabeta:depth=3` or `bot:mine:seconds=0.1`."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from typing import Any, Literal, cast

from model import limits as most
from model.analysis import LIMIT_KEYS, Limits, read_limits, write_limits
from model.errors import InputError, quoted, suggestion
from model.evaluation import AnyEvaluation
from model.files.field import Field, fold
from model.game import AnyGame
from model.games import evaluations_of
from model.language import _
from model.plugins.evaluation import FileEvaluation, evaluation_name

LEVELS = ("beginner", "easy", "medium", "hard", "master")
ALGORITHMS = ("random", "greedy", "minimax", "alphabeta", "maxn", "paranoid", "brs", "opps", "mcts")
TREE_SEARCHES = ALGORITHMS[2:-1]
OPTION_KEYS = (*LIMIT_KEYS, "evaluation", "width", "strict", "epsilon")
EPSILON_CHOICES = 4
WIDTH_WORDS = ("all", "tuned")
_OPTIONS = {
    **dict.fromkeys(TREE_SEARCHES, ("evaluation", "width", "strict")),
    "mcts": ("evaluation",),
    "greedy": ("epsilon",),
    "lookahead": ("epsilon",),
}
_WIDEST = 1000
_BOT_PREFIX = "bot:"  # files name a bot; its command comes from settings or the command line
_BOT_NAME = rf"[\w-]{{1,{most.NAME_LENGTH}}}"


Width = int | Literal["all", "tuned"]


class Kind(Enum):
    PERSON = auto()  # wherever they sit: that is for a front to know
    LEVEL = auto()
    ALGORITHM = auto()
    BOT = auto()


@dataclass(frozen=True)
class Player:
    kind: Kind
    name: str
    limits: Limits = Limits()  # noqa: RUF009 - immutable
    evaluation: AnyEvaluation | None = None  # None, here and next: what `experiment_of` chooses
    width: Width | None = None  # how many of the most promising moves are searched at a node
    strict: bool = False  # cut only when alpha > beta
    epsilon: float = 0.0  # the share of its moves that it picks at random among its best EPSILON_CHOICES
    rivals: tuple[str, ...] = ()  # the seats that MATCH_ME keeps pace with, which a session fills in

    def __str__(self) -> str:
        """The form that `parse_player` reads."""
        options = (f"{key}={_text(value)}" for key, value in write_options(self).items())
        return ":".join((self.written_name, *options))

    @property
    def written_name(self) -> str:
        return _BOT_PREFIX + self.name if self.is_bot else self.name

    @property
    def is_person(self) -> bool:
        return self.kind is Kind.PERSON

    @property
    def is_bot(self) -> bool:
        return self.kind is Kind.BOT

    @property
    def bare(self) -> "Player":
        """Without its limits and options."""
        return Player(self.kind, self.name)

    def limited(self, limits: Limits) -> "Player":
        return replace(self, limits=limits)

    def limits_within(self, limits: Limits) -> Limits:
        """The limits of one search, where its own take the place of the same ones in `limits`."""
        return replace(limits, **write_limits(self.limits))


def level(name: str) -> Player:
    return Player(Kind.LEVEL, name)


def algorithm(name: str) -> Player:
    return Player(Kind.ALGORITHM, name)


def bot(name: str) -> Player:
    return Player(Kind.BOT, name)


PERSON = Player(Kind.PERSON, "human")
STRONGEST = level(LEVELS[-1])
MATCH_ME = level("match-me")
GREEDY = algorithm("greedy")


def computer_players(game: AnyGame) -> tuple[Player, ...]:
    return (*map(level, (*LEVELS, *game.own_levels)), *map(algorithm, (*ALGORITHMS, *game.own_players)))


def parse_player(game: AnyGame, text: str, *, allow_person: bool = False) -> Player:
    """A player with its options, or InputError with the nearest match."""
    name, *options = re.split(r":(?=[^:]*=)", text)
    given: dict[str, str] = {}
    for option in options:
        key, _equals, value = (part.strip() for part in option.partition("="))
        if not value or key in given:
            message = _("{player} is not clear. Give each option once, as in master:seconds=0.1")
            raise InputError(message.format(player=quoted(text)))
        given[key] = value
    return with_options(game, _player_named(game, name, allow_person), Field.of(given).mapping(OPTION_KEYS))


def read_player(game: AnyGame, field: Field, *, allow_person: bool = False) -> Player:
    """A player that is to play now, so an evaluation that it names must be there and load."""

    def parse(text: str) -> Player:
        player = parse_player(game, text, allow_person=allow_person)
        if player.evaluation:
            player.evaluation.load()
        return player

    return field.parse(parse)


def options_of(player: Player) -> tuple[str, ...]:
    """The options that it takes, besides its limits."""
    return _OPTIONS.get(player.name, ()) if player.kind is Kind.ALGORITHM else ()


def with_options(game: AnyGame, player: Player, fields: dict[str, Field]) -> Player:
    """The player, with those of OPTION_KEYS that are given."""
    readers: dict[str, Callable[[Field], Any]] = {
        "evaluation": partial(read_evaluation, game),
        "width": read_width,
        "strict": Field.flag,
        "epsilon": lambda field: field.number(0, 1),
    }
    given = [key for key in readers if fields[key]]
    if unfit := next((key for key in given if key not in options_of(player)), None):
        message = _("{player} does not take this option. It is for {algorithms}.")
        takers = ", ".join(name for name, options in _OPTIONS.items() if unfit in options)
        raise fields[unfit].error(message.format(player=player.written_name, algorithms=takers))
    limits = replace(player.limits, **write_limits(read_limits(fields)))
    return replace(player, limits=limits, **{key: readers[key](fields[key]) for key in given})


def read_evaluation(game: AnyGame, field: Field) -> AnyEvaluation:
    """A name that is not known stands, as a bot's does, so that a file opens without its author's code."""
    known, name = evaluations_of(game), field.parse(evaluation_name)
    return known.get(name) or FileEvaluation(name, game, tuple(known))


def read_width(field: Field) -> Width:
    return cast(Width, field.word(WIDTH_WORDS)) if field.text().isalpha() else field.integer(1, _WIDEST)


def write_options(player: Player) -> dict[str, Any]:
    evaluation = player.evaluation and player.evaluation.name
    options = {
        "evaluation": evaluation,
        "width": player.width,
        "strict": player.strict,
        "epsilon": player.epsilon,
    }
    return write_limits(player.limits) | {key: value for key, value in options.items() if value}


def bot_name(text: str) -> str:
    """The name under which a bot's command is kept."""
    name = text.strip().lower().removeprefix(_BOT_PREFIX)
    if not re.fullmatch(_BOT_NAME, name):
        message = _("{name} cannot name a bot. Use up to {limit} letters, digits and hyphens.")
        raise InputError(message.format(name=quoted(text), limit=most.NAME_LENGTH))
    return name


def _player_named(game: AnyGame, text: str, allow_person: bool) -> Player:
    if named := re.fullmatch(rf"{_BOT_PREFIX}\s*({_BOT_NAME})", text.strip(), re.IGNORECASE):
        return bot(named[1].lower())
    known = {player.name: player for player in (PERSON,) * allow_person + computer_players(game)}
    if found := next((name for name in known if fold(name) == fold(text)), None):
        return known[found]
    raise InputError(
        _("There is no player called {name}. {hint}").format(name=quoted(text), hint=suggestion(text, known))
    )


def _text(value: object) -> str:
    return f"{value:.16g}" if isinstance(value, float) else str(value).lower()
