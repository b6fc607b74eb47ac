"""Who chooses a seat's moves, written as `human`, `master`, `alphabeta:depth=3` or `bot:mine:seconds=0.1`."""

import re
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache, partial
from typing import Any, cast

from model import limits as most
from model.analysis import LIMIT_KEYS, Limits, read_limits, write_limits
from model.errors import InputError, quoted, suggestion
from model.evaluation import AnyEvaluation
from model.files.field import Field, fold
from model.game import AnyGame
from model.games import evaluations_of, users_evaluation
from model.language import _
from model.plugins.evaluation import evaluation_name
from model.search import USUAL_SWITCHES, Experiment, Width, plies_a_round, plies_to

LEVELS = ("beginner", "easy", "medium", "hard", "master")
ALGORITHMS = ("random", "greedy", "minimax", "alphabeta", "maxn", "paranoid", "brs", "opps", "mcts")
TREE_SEARCHES = ALGORITHMS[2:-1]
OPTION_KEYS = (*LIMIT_KEYS, "evaluation", "width", "strict", "ties", "slips", "epsilon")
EPSILON_CHOICES = 4
WIDTH_WORDS = ("all", "tuned")
_OPTIONS = {
    **dict.fromkeys(TREE_SEARCHES, ("evaluation", "width", "strict", "ties", "slips")),
    "mcts": ("evaluation",),
    "greedy": ("epsilon",),
    "lookahead": ("epsilon",),
}
_WIDEST = 1000
_BOT_PREFIX = "bot:"  # files name a bot; its command comes from settings or the command line
_BOT_NAME = rf"[\w-]{{1,{most.NAME_LENGTH}}}"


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
    ties: str = ""  # `gain` or `seed`; empty: by the seed for a user's evaluation, and otherwise by gain
    slips: float = 0.0  # the share of its turns on which it plays any move that gains
    epsilon: float = 0.0  # the share of its moves that it picks at random among its best EPSILON_CHOICES
    rivals: tuple[str, ...] = ()  # the seats that MATCH_ME keeps pace with, which a session fills in

    def __str__(self) -> str:
        """The form that `parse_player` reads."""
        written = write_options(self) | ({"evaluation": self.evaluation.name} if self.evaluation else {})
        options = (f"{key}={_text(value)}" for key, value in written.items())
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
        return self if limits == self.limits else replace(self, limits=limits)

    def limits_within(self, limits: Limits) -> Limits:
        """The limits of one search, where its own take the place of the same ones in `limits`."""
        return limits.overridden(self.limits)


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
        "ties": lambda field: field.word(("gain", "seed")),
        "slips": lambda field: field.number(0, 1),
        "epsilon": lambda field: field.number(0, 1),
    }
    given = [key for key in readers if fields[key]]
    if unfit := next((key for key in given if key not in options_of(player)), None):
        message = _("{player} does not take this option. It is for {algorithms}.")
        takers = ", ".join(name for name, options in _OPTIONS.items() if unfit in options)
        raise fields[unfit].error(message.format(player=player.written_name, algorithms=takers))
    limits = player.limits.overridden(read_limits(fields))
    return replace(player, limits=limits, **{key: readers[key](fields[key]) for key in given})


def read_evaluation(game: AnyGame, field: Field) -> AnyEvaluation:
    """A name, or a score's name and weights."""
    if field.is_mapping:
        return game.read_score(field.peek("name").parse(evaluation_name), field, also=("name",))
    known, name = evaluations_of(game), field.parse(evaluation_name)
    return known.get(name) or users_evaluation(game, name, tuple(known))


def read_width(field: Field) -> Width:
    return cast(Width, field.word(WIDTH_WORDS)) if field.text().isalpha() else field.integer(1, _WIDEST)


def write_options(player: Player) -> dict[str, Any]:
    """A user's score is written with its weights, so that it plays the same anywhere."""
    score = player.evaluation
    weights = score and score.is_users and score.weights()
    options = {
        "evaluation": score and ({"name": score.name, **weights} if weights else score.name),
        "width": player.width,
        "strict": player.strict,
        "ties": player.ties,
        "slips": player.slips,
        "epsilon": player.epsilon,
    }
    return write_limits(player.limits) | {key: value for key, value in options.items() if value}


def spelt_out(game: AnyGame, player: Player, limits: Limits | None = None) -> Player:
    """With all its options: a level's own; the textbook's if it is given a `depth`; otherwise tuned ones."""
    if player.kind is Kind.LEVEL and player.name in game.levels:
        return _level_spelt_out(game, game.levels[player.name])
    takes, has_depth = options_of(player), player.limits_within(limits or Limits()).depth
    tuning = None if has_depth else game.tunings.get(player.name)
    usual = evaluations_of(game)[tuning.evaluation] if tuning and not player.evaluation else game.evaluation
    options: dict[str, Any] = {
        "evaluation": player.evaluation or usual,
        "width": player.width or ("tuned" if tuning else "all"),
    }
    return replace(player, **{key: value for key, value in options.items() if key in takes})


@cache
def _level_spelt_out(game: AnyGame, text: str) -> Player:
    return spelt_out(game, parse_player(game, text))


def plies_of(game: AnyGame, state: Hashable, name: str, limits: Limits) -> int | None:
    """The `depth`, or the plies that `ahead` comes to here for the algorithm of this name."""
    if not limits.ahead:
        return limits.depth
    return min(plies_to(limits.ahead, plies_a_round(game, state, name)), most.SEARCH_DEPTH)


def experiment_of(game: AnyGame, state: Hashable, player: Player, limits: Limits) -> Experiment:
    """The search of one of TREE_SEARCHES, or of a level that names one. Limits only hold a level back."""
    limits, full = player.limits_within(limits), spelt_out(game, player, limits)
    depths = [
        plies_of(game, state, full.name, each)
        for each in (limits, *[full.limits] * (player.kind is Kind.LEVEL))
    ]
    scoring = full.evaluation or game.evaluation
    return Experiment(
        game,
        state,
        full.name,
        USUAL_SWITCHES[full.name]._replace(**{} if full.width == "all" else {"ordering": True}),
        min(filter(None, depths), default=None),
        scoring,
        full.width or "all",
        full.strict,
        is_tuned=player.kind is Kind.LEVEL or not limits.depth,
        ties_by_seed=full.ties == "seed" if full.ties else scoring.is_users,
        slips=full.slips,
    )


def heeds(game: AnyGame, state: Hashable, player: Player, key: str, limits: Limits) -> bool:
    """Whether one of a command's limits can change what a player does."""
    own, is_reach = write_limits(player.limits), key in ("depth", "ahead")
    if (
        player.bare in (GREEDY, algorithm("random"))
        or key in own
        or (is_reach and own.keys() & {"depth", "ahead"})
    ):
        return False
    if player.kind is not Kind.LEVEL or player.name not in game.levels or key == "nodes":
        return True
    return is_reach and experiment_of(game, state, player, limits) != experiment_of(
        game, state, player, Limits()
    )


def like_for_like(player: Player, field: Iterable[Player]) -> Player:
    """Where a user's evaluation is being measured, no tree search is helped by ties that go to gain."""
    is_measured = any(other.evaluation and other.evaluation.is_users for other in field)
    is_helped = "ties" in options_of(player) and not (
        player.ties or (player.evaluation and player.evaluation.is_users)
    )
    return replace(player, ties="seed") if is_measured and is_helped else player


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
