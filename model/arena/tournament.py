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

MOST_GAMES = 1_000_000
MOST_ENTRANTS = 12
MOST_RANDOM_ROUNDS = 20
MARGINS = (5, 800)  # of the sequential test, in Elo
USUAL_MARGIN = 50
_MOST_SEATINGS_IN_FULL = 6

Seating = tuple[Player, ...]  # in turn order


@dataclass(frozen=True)
class Tournament:
    """Games are numbered from 0. Each run of `games_per_opening` shares an opening."""

    game: AnyGame
    lineup: tuple[Player, ...]  # one for each seat, repeats allowed; in a round robin, the field
    games: int
    start: Hashable | None = None  # None: the game's own opening, dealt afresh for each opening
    seed: int = 0
    limits: Limits = field(default_factory=Limits)
    round_robin: bool = False  # each pair meets in turn, on alternate seats
    every_seating: bool = False  # even where they are many; otherwise each player takes each seat
    random_rounds: int = 1  # the random moves that each seat makes first
    first_place_only: bool = False  # end each game once it has a winner
    margin: int | None = None  # stop once a sequential test tells "no stronger" from this much Elo

    def __post_init__(self) -> None:
        seats, players = len(self.seats), len(self.lineup)
        if self.start is not None and self.game.is_over(self.start):
            raise InputError(
                _("This game is over, so there is nothing to play. Start from another position.")
            )
        if self.round_robin and not (seats > 1 and 1 < len(self.entrants) == players <= MOST_ENTRANTS):
            message = _("A round robin needs two seats or more, and 2 to {most} players, each named once.")
            raise InputError(message.format(most=MOST_ENTRANTS))
        if not self.round_robin and players != seats:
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
        return len(self._fixed_seatings or self.lineup)

    def as_seated(self, entrant: Player) -> Player:
        """An entrant with no limit of its own takes the tournament's."""
        return entrant if entrant.limits.bounded else entrant.limited(self.limits)

    def seating(self, number: int) -> dict[str, Player]:
        opening, turn = divmod(number, self.games_per_opening)
        if self._fixed_seatings:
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
        table: Hashable = self.game.opening_for(2 if self.round_robin else len(self.lineup), rng)
        return table

    @cached_property
    def _fixed_seatings(self) -> tuple[Seating, ...]:
        """Every seating, where they are few. Otherwise none: each opening shuffles, then rotates."""
        if self.round_robin:
            pairs = permutations(self.lineup, 2)
            return tuple(tuple(pair[seat % 2] for seat in range(len(self.seats))) for pair in pairs)
        table = self._table(Random(0))
        if any(len(self.game.allies(table, seat)) > 1 for seat in self.seats):
            return tuple(dict.fromkeys(_rotations(self.lineup)))  # a shuffle would part the teams
        every = dict.fromkeys((*_rotations(self.lineup), *permutations(self.lineup)))
        return tuple(every) if self.every_seating or len(every) <= _MOST_SEATINGS_IN_FULL else ()


def _rotations(order: Seating) -> list[Seating]:
    return [order[-turn:] + order[:-turn] for turn in range(len(order))]
