"""A tournament's terms. They alone decide every opening, seating and seed."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import permutations
from random import Random

from model.analysis import Limits
from model.errors import InputError
from model.game import AnyGame
from model.language import _, ngettext
from model.player import Player
from model.record import AnyRecord, Record

# Raise it whenever a level or an algorithm comes to play differently, so that older tournaments say so.
PLAYERS_VERSION = 2
MOST_GAMES = 1_000_000
MOST_ENTRANTS = 12  # of a round robin
MOST_SAMPLED_ENTRANTS = 200
MOST_RANDOM_ROUNDS = 20
MARGINS = (5, 800)  # of the sequential test, in Elo
USUAL_MARGIN = 50
_MOST_SEATINGS_IN_FULL = 6

Seating = tuple[Player, ...]  # in turn order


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
    def seats(self) -> tuple[str, ...]:
        return self.game.seats(self._table(Random(0)))

    @property
    def games_per_opening(self) -> int:
        return 2 if self.sampled else len(self._fixed_seatings or self.lineup)

    @property
    def players_have_changed(self) -> bool:
        return self.players_version != PLAYERS_VERSION and not all(one.is_bot for one in self.entrants)

    def as_seated(self, entrant: Player) -> Player:
        """An entrant with no limit of its own takes the tournament's."""
        return entrant if entrant.limits.bounded else entrant.limited(self.limits)

    def seating(self, number: int) -> dict[str, Player]:
        opening, turn = divmod(number, self.games_per_opening)
        if self.sampled:
            seating = self._alternating(_rotations(self._sampled_pair(opening))[turn])
        elif self._fixed_seatings:
            seating = self._fixed_seatings[turn]
        else:
            order = self.random("order", opening).sample(self.lineup, len(self.lineup))
            seating = _rotations(tuple(order))[turn]
        return dict(zip(self.seats, seating, strict=True))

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

    def random(self, purpose: str, number: int) -> Random:
        return Random(f"{self.seed} {purpose} {number}")

    def _table(self, rng: Random) -> Hashable:
        if self.start is not None:
            return self.start
        table: Hashable = self.game.opening_for(
            2 if self.round_robin or self.sampled else len(self.lineup), rng
        )
        return table

    def _alternating(self, pair: Seating) -> Seating:
        return tuple(pair[seat % 2] for seat in range(len(self.seats)))

    def _sampled_pair(self, opening: int) -> Seating:
        """The circle method's rounds, in a random order. In an odd field, one player rests in each."""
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
            return tuple(map(self._alternating, permutations(self.lineup, 2)))
        table = self._table(Random(0))
        if any(len(self.game.allies(table, seat)) > 1 for seat in self.seats):
            return tuple(dict.fromkeys(_rotations(self.lineup)))  # a shuffle would part the teams
        every = dict.fromkeys((*_rotations(self.lineup), *permutations(self.lineup)))
        return tuple(every) if self.every_seating or len(every) <= _MOST_SEATINGS_IN_FULL else ()


def games_for_rounds(players: int, rounds: int) -> int:
    """The games in so many rounds of sampled pairs, or in fewer if every pair has met by then."""
    return min(rounds * (players // 2) * 2, players * (players - 1))


def _rotations(order: Seating) -> list[Seating]:
    return [order[-turn:] + order[:-turn] for turn in range(len(order))]
