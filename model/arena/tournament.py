"""A tournament's terms. They alone decide every opening, seating and seed."""

from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import permutations, product
from random import Random
from typing import NamedTuple

from model.analysis import Limits
from model.errors import InputError
from model.evaluation import AnyEvaluation
from model.files.upgrades import former_player
from model.game import AnyGame
from model.language import _, ngettext
from model.player import (
    TREE_SEARCHES,
    Player,
    algorithm,
    experiment_of,
    like_for_like,
    parse_player,
    spelt_out,
)
from model.plugins.evaluation import FileEvaluation
from model.record import AnyRecord, Record
from model.search import Experiment

# Raise it whenever a level or an algorithm comes to play differently, so that older tournaments say so.
PLAYERS_VERSION = 3
_SPELT_OUT_FROM = 3  # before it, rules went unsaid, and `depth` could count a search's own moves
MOST_GAMES = 1_000_000
MOST_ENTRANTS = 12  # of a round robin
MOST_SAMPLED_ENTRANTS = 200
MOST_RANDOM_ROUNDS = 20
MARGINS = (5, 800)  # of the sequential test, in Elo
USUAL_MARGIN = 50
_MOST_SEATINGS_IN_FULL = 6

Seating = tuple[Player, ...]  # in turn order


class Student(NamedTuple):
    name: str
    id: str = ""  # in the school's system
    file: str = ""  # the hand-in that plays
    late: bool = False
    doubt: str = ""  # a sentence, if their evaluation seems to be wrongly written
    search: str = ""  # the algorithm that plays an evaluation or a score file
    score: AnyEvaluation | None = None  # a score file's, which runs no code and so needs no bot


@dataclass(frozen=True)
class Tournament:
    """Games are numbered from 0. Each run of `games_per_opening` shares an opening."""

    game: AnyGame
    lineup: tuple[Player, ...]  # one for each seat, repeats allowed; where pairs meet, the field
    games: int
    start: Hashable | None = None  # None: the game's own opening, dealt afresh for each opening
    seed: int = 0
    limits: Limits = field(default_factory=Limits)
    round_robin: bool = False  # each pair meets in turn, on alternate seats
    every_seating: bool = False  # even where they are many; otherwise each player takes each seat
    random_rounds: int = 1  # the random moves that each seat makes first
    first_place_only: bool = False  # end each game once it has a winner
    margin: int | None = None  # stop once a sequential test tells "no stronger" from this much Elo
    sampled: bool = False  # rounds of random pairs, none twice until all have met
    overtime_forfeits: bool = False  # a bot that overruns its time loses; otherwise that is only counted
    players_version: int = field(default=PLAYERS_VERSION, compare=False)  # when it was begun
    contents: Mapping[str, str] = field(default_factory=dict, compare=False)  # fingerprints, by `content_key`
    students: Mapping[str, Student] = field(default_factory=dict, compare=False)  # by their bots' names
    pairs: tuple[
        Seating, ...
    ] = ()  # of each opening, once a sampled field has changed; until then, by the seed
    late_games: int = 0  # those of `games` that were added for latecomers

    def __post_init__(self) -> None:
        seats, players = len(self.seats), len(self.lineup)
        if self.start is not None and self.game.is_over(self.start):
            raise InputError(
                _("This game is over, so there is nothing to play. Start from another position.")
            )
        if self.round_robin and not (seats > 1 and 1 < len(self.entrants) == players <= MOST_ENTRANTS):
            message = _("A round robin needs two seats or more, and 2 to {most} players, each named once.")
            if players > MOST_ENTRANTS:
                message = _("A round robin takes up to {most} players. For more, use sampled pairs.")
            raise InputError(message.format(most=MOST_ENTRANTS))
        if self.sampled and self.round_robin:
            raise InputError(_("Choose a round robin or sampled pairs, not both."))
        if self.sampled and not (seats > 1 and 1 < len(self.entrants) == players <= MOST_SAMPLED_ENTRANTS):
            message = _("Sampled pairs need two seats or more, and 2 to {most} players, each named once.")
            raise InputError(message.format(most=MOST_SAMPLED_ENTRANTS))
        if self.overtime_forfeits and not any(self.as_seated(one).limits.seconds for one in self.lineup):
            raise InputError(_("Only a time limit can be overrun. Set one, or let late moves stand."))
        if not (self.round_robin or self.sampled) and players != seats:
            message = ngettext(
                "This table has {seats} seat, so name one player, not {players}.",
                "This table has {seats} seats, so name {seats} players, not {players}. "
                "A player may be repeated; or hold a round robin, in which each pair meets.",
                seats,
            )
            raise InputError(message.format(seats=seats, players=players))
        if self.margin is not None and len(self.entrants) != 2:
            raise InputError(_("The sequential test compares exactly two different players."))

    @cached_property
    def entrants(self) -> tuple[Player, ...]:
        return tuple(dict.fromkeys(self.lineup))

    @cached_property
    def table(self) -> Hashable:
        """A start, for its seats and rules."""
        return self._table(Random(0))

    @cached_property
    def seats(self) -> tuple[str, ...]:
        return self.game.seats(self.table)

    @property
    def games_per_opening(self) -> int:
        return len(self._sharings if self.sampled else self._fixed_seatings or self.lineup)

    @property
    def players_have_changed(self) -> bool:
        return self.players_version != PLAYERS_VERSION and not all(one.is_bot for one in self.entrants)

    @property
    def is_former(self) -> bool:
        return self.players_version < _SPELT_OUT_FROM

    def as_seated(self, entrant: Player) -> Player:
        """Who really plays for an entrant. One with no limit of its own takes the tournament's."""
        student, search = self.student_of(entrant), self._searches[entrant]
        return entrant.limited(search.limits) if student and not student.score else search

    def search_of(self, entrant: Player) -> Experiment | None:
        """What a search, or a level that names one, does here."""
        player = self._searches[entrant]
        if player.bare == algorithm("mcts"):
            return Experiment(
                self.game, self.table, player.name, evaluation=spelt_out(self.game, player).evaluation
            )
        is_known = not player.is_bot and (player.name in TREE_SEARCHES or player.name in self.game.levels)
        return experiment_of(self.game, self.table, player, Limits()) if is_known else None

    def known_as_in(self, other: "Tournament") -> "Tournament":
        """With the other's players for its own of the same names, whose scores may have other weights."""
        by_name = {str(player): player for player in other.lineup}
        theirs = {player: by_name.get(str(player), player) for player in self.lineup}.__getitem__
        pairs = tuple(tuple(map(theirs, pair)) for pair in self.pairs)
        return replace(self, lineup=tuple(map(theirs, self.lineup)), pairs=pairs)

    def student_of(self, entrant: Player) -> Student | None:
        return self.students.get(entrant.name) if entrant.is_bot else None

    def seating(self, number: int) -> dict[str, Player]:
        opening, turn = divmod(number, self.games_per_opening)
        if self.sampled:
            pair = self._sampled_pair(opening)
            seating = tuple(pair[one] for one in self._sharings[turn])
        elif self._fixed_seatings:
            seating = self._fixed_seatings[turn]
        else:
            order = self.random("order", opening).sample(self.lineup, len(self.lineup))
            seating = _rotations(tuple(order))[turn]
        return dict(zip(self.seats, seating, strict=True))

    def following(self, begun: "Tournament") -> "Tournament":
        """Sampled pairs that keep each of `begun` that is still here. A latecomer gets games of its own."""
        if set(self.lineup) == set(begun.lineup) and not begun.pairs:
            return replace(self, lineup=begun.lineup)
        each, here = self.games_per_opening, set(self.lineup)
        held = [begun._sampled_pair(opening) for opening in range(-(-begun.games // each))]
        share = -(-2 * (begun.games - begun.late_games) // each // len(begun.lineup))  # one player's openings
        late_games = begun.late_games + each * share * max(0, len(here) - len(begun.lineup))
        pairs = [pair if here.issuperset(pair) else () for pair in held]
        pairs += [()] * (-(-(self.games + late_games) // each) - len(pairs))
        played, met = Counter(one for pair in pairs for one in pair), Counter(map(frozenset, pairs))
        for opening in (opening for opening, pair in enumerate(pairs) if not pair):
            players = self.random("late pairs", opening).sample(self.lineup, len(here))
            players.remove(first := min(players, key=played.__getitem__))
            second = min((met[frozenset((first, one))], played[one], n) for n, one in enumerate(players))[-1]
            pairs[opening] = first, players[second]
            played.update(pairs[opening])
            met[frozenset(pairs[opening])] += 1
        return replace(self, games=self.games + late_games, pairs=tuple(pairs), late_games=late_games)

    def opening(self, number: int) -> AnyRecord:
        """A record of the game's start and its random first moves, none of which wins a place."""
        game, rng = self.game, self.random("opening", number // self.games_per_opening)
        record = Record(game, game.guess(self._table(rng), rng))
        for _ply in range(self.random_rounds * len(self.seats)):
            record.settle_chance(rng)
            try:
                moves = game.moves(record.state)
            except InputError:  # too many to list
                break
            if not moves:
                break
            move = rng.choice(moves)
            if game.outcome(game.apply(record.state, move)) != game.outcome(record.state):
                break
            record.play(move)
        return record

    @property
    def first_position(self) -> Hashable:
        """The first in which a player must choose."""
        record = self.opening(0)
        record.settle_chance(self.random("chance", 0))
        state: Hashable = record.state
        return state

    def random(self, purpose: str, number: int) -> Random:
        return Random(f"{self.seed} {purpose} {number}")

    @cached_property
    def _searches(self) -> dict[Player, Player]:
        """Each entrant with its limits and its rule for ties, and a student's evaluation as a search."""
        searches = {}
        for entrant in self.entrants:
            player = former_player(self.game, self.table, entrant, self.limits) if self.is_former else entrant
            if (student := self.student_of(entrant)) and student.search:
                score = student.score or FileEvaluation(entrant.name, self.game)
                player = replace(parse_player(self.game, student.search), evaluation=score)
            searches[entrant] = player if player.limits.bounded else player.limited(self.limits)
        return {entrant: like_for_like(player, searches.values()) for entrant, player in searches.items()}

    def _table(self, rng: Random) -> Hashable:
        if self.start is not None:
            return self.start
        table: Hashable = self.game.opening_for(
            2 if self.round_robin or self.sampled else len(self.lineup), rng
        )
        return table

    @cached_property
    def _sharings(self) -> tuple[tuple[int, ...], ...]:
        """How a pair shares the seats: alternately, or in every even way that parts no team."""
        table = self.table
        sides = list(dict.fromkeys(frozenset(self.game.allies(table, seat)) for seat in self.seats))
        if not self.every_seating or len(self.seats) == 2:
            return tuple(tuple((seat + turn) % 2 for seat in range(len(self.seats))) for turn in (0, 1))
        side_of = [next(n for n, side in enumerate(sides) if seat in side) for seat in self.seats]
        even = (way for way in product((0, 1), repeat=len(sides)) if abs(2 * sum(way) - len(sides)) <= 1)
        return tuple(tuple(way[side] for side in side_of) for way in even)

    def _sampled_pair(self, opening: int) -> Seating:
        """The circle method's rounds, in a random order. In an odd field, one player rests in each."""
        if self.pairs:
            return self.pairs[opening]
        players, rounds = self._draw
        number, table = divmod(opening, len(players) // 2)
        pivot = rounds[number % len(rounds)]
        if table + 1 > len(rounds) // 2:  # in an even field, the player outside the circle meets the pivot
            return players[pivot], players[-1]
        return players[(pivot + table + 1) % len(rounds)], players[(pivot - table - 1) % len(rounds)]

    @cached_property
    def _draw(self) -> tuple[list[Player], list[int]]:
        rng, players = self.random("pairs", 0), len(self.lineup)
        circle = players - 1 + players % 2
        return rng.sample(self.lineup, players), rng.sample(range(circle), circle)

    @cached_property
    def _fixed_seatings(self) -> tuple[Seating, ...]:
        """Every seating, where they are few. Otherwise none: each opening shuffles, then rotates."""
        if self.round_robin:
            pairs = list(permutations(self.lineup, 2))
            return tuple(
                dict.fromkeys(tuple(pair[one] for one in way) for way in self._sharings for pair in pairs)
            )
        table = self.table
        if any(len(self.game.allies(table, seat)) > 1 for seat in self.seats):
            return tuple(dict.fromkeys(_rotations(self.lineup)))  # a shuffle would part the teams
        every = dict.fromkeys((*_rotations(self.lineup), *permutations(self.lineup)))
        return tuple(every) if self.every_seating or len(every) <= _MOST_SEATINGS_IN_FULL else ()


def content_key(player: Player) -> str:
    """The name in a tournament's `contents` of the user's code that a player may run."""
    return f"evaluation:{player.evaluation.name}" if player.evaluation else player.written_name


def games_for_rounds(players: int, rounds: int) -> int:
    """The games in so many rounds of sampled pairs, or in fewer if every pair has met by then."""
    return min(rounds * (players // 2) * 2, players * (players - 1))


def _rotations(order: Seating) -> list[Seating]:
    return [order[-turn:] + order[:-turn] for turn in range(len(order))]
