"""The one contract that every game fulfils, and that all shared code relies on."""

import json
from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from pathlib import Path
from random import Random
from types import MappingProxyType
from typing import Any, Generic, Self, TypeVar

from model.evaluation import Evaluation, Tuning
from model.files.field import Field
from model.language import _

S = TypeVar("S", bound=Hashable)
M = TypeVar("M", bound=Hashable)


@dataclass(frozen=True)
class Outcome:
    """The places won so far. Seats that share a place (a team, or a tie) are in one group."""

    places: tuple[tuple[str, ...], ...] = ()
    over: bool = False
    reason: str = ""  # a sentence, when the game ended in an unusual way

    @property
    def winners(self) -> tuple[str, ...]:
        """The seats in first place: none until it is decided, and none when all seats draw."""
        drawn = self.over and len(self.places) == 1 and len(self.places[0]) > 1
        return self.places[0] if self.places and not drawn else ()

    def place_of(self, seat: str) -> int | None:
        return next((place for place, group in enumerate(self.places, 1) if seat in group), None)


class Game(ABC, Generic[S, M]):
    """The rules of a game, over immutable, hashable, picklable states `S` and moves `M`.

    A chance event (a deal, a forced pick) is a move too, made by nobody: while `is_chance` holds,
    `apply` takes one of `chances` instead of one of `moves`.
    """

    name: str
    title: str
    position_keys: tuple[str, ...]  # the keys of a position, besides `game`
    former_defaults: Mapping[str, Mapping[str, str]] = MappingProxyType({})  # what older files left unsaid
    evaluation: Evaluation[S]  # what a search uses unless it is given another
    tunings: Mapping[str, Tuning] = MappingProxyType({})  # by algorithm; any other is the textbook's
    levels: Mapping[str, str] = MappingProxyType({})  # those that only name a player, as it is typed
    own_levels: tuple[str, ...] = ()  # besides the five
    own_players: tuple[str, ...] = ()  # algorithms that exist for this game alone
    evaluation_files: Mapping[str, Path] = MappingProxyType({})  # the user's, by name
    scores: Sequence[Evaluation[S]] = ()  # the user's that came with their weights, as in a tournament
    score_keys: tuple[str, ...] = ()  # of a score as data, if the game has such

    def __eq__(self, other: object) -> bool:
        """A game holds no state, so the copy that a child process sends back is the same game."""
        return type(other) is type(self) and other.name == self.name

    def __hash__(self) -> int:
        return hash(self.name)

    def offering(self, evaluation_files: Mapping[str, Path]) -> Self:
        """The same game, whose players may also name these evaluations."""
        game = copy(self)
        game.evaluation_files = evaluation_files
        return game

    def with_scores(self, scores: Sequence[Evaluation[S]]) -> Self:
        game = copy(self)
        game.scores = (*self.scores, *scores)
        return game

    # Play

    @abstractmethod
    def opening(self, rng: Random) -> S:
        """The position that `plyground play GAME` starts from."""

    def opening_for(self, seats: int, rng: Random) -> S:
        """The opening at a table of that many seats, if the game has one; otherwise the usual opening."""
        return self.opening(rng)

    @abstractmethod
    def seats(self, state: S) -> tuple[str, ...]:
        """The seats in turn order. They stay the same throughout a game."""

    @abstractmethod
    def to_move(self, state: S) -> str:
        """The seat that moves next, once any chance event is past."""

    @abstractmethod
    def moves(self, state: S) -> Sequence[M]:
        """Every legal move once, in natural order. Empty when the game is over or chance acts."""

    @abstractmethod
    def apply(self, state: S, move: M) -> S:
        """The state after a move, which is trusted to be legal."""

    @abstractmethod
    def is_over(self, state: S) -> bool: ...

    @abstractmethod
    def outcome(self, state: S) -> Outcome: ...

    def allies(self, state: S, seat: str) -> tuple[str, ...]:
        """The seats that win or lose together with `seat`, itself included."""
        return (seat,)

    def playing(self, state: S) -> int:
        """How many seats still take turns."""
        return len(self.seats(state))

    def rematch(self, start: S, rng: Random) -> S:
        """The start of another game at the same table."""
        return start

    def head_starts(self, start: S) -> Mapping[str, int]:
        """By seat, the free moves that it was given."""
        return {}

    def evened(self, start: S, finish: S, seats: Sequence[str]) -> S:
        """`start`, with the head starts for these seats that would have made `finish` close."""
        return start

    # Chance and hidden information

    def is_chance(self, state: S) -> bool:
        return False

    def chances(self, state: S) -> Sequence[tuple[M, float]]:
        """The chance events with their probabilities; empty if they are too many to list."""
        return ()

    def draw(self, state: S, rng: Random) -> M:
        """One chance event at random."""
        events, weights = zip(*self.chances(state), strict=True)
        event: M = rng.choices(events, weights)[0]
        return event

    def view(self, state: S, seat: str) -> S:
        """The state with everything removed that the rules hide from `seat`."""
        return state

    def guess(self, state: S, rng: Random) -> S:
        """A fully known state that agrees with a view; the state itself if nothing is unknown."""
        return state

    # What searches need

    def gain(self, state: S, move: M) -> float:
        """What a move brings at once. `greedy` maximises it, and move ordering sorts by it."""
        return self.evaluation.score(self.apply(state, move), self.to_move(state))

    def tie_break(self, state: S, move: M) -> tuple[float, ...]:
        """Of two moves that a search values alike, it plays the one for which this is greater."""
        return (self.gain(state, move),)

    def forward_moves(self, state: S) -> Sequence[M]:
        """The moves among which a search of limited width picks its few. Empty only if `moves` is."""
        return self.moves(state)

    def with_turn(self, state: S, seat: str) -> S | None:
        """The state with `seat` to move out of turn, for Best-Reply Search; None if it cannot move."""
        return state if seat == self.to_move(state) else None

    def identity(self, state: S) -> Hashable:
        """A key shared by states that are one position to whichever seat must move in them."""
        return state

    def canonical(self, state: S) -> Hashable:
        """Like `identity`, and also shared by states that are equal up to symmetry."""
        return self.identity(state)

    def is_small(self, state: S) -> bool:
        """Whether plain minimax is sure to reach every ending in about a second."""
        return False

    def progress(self, state: S, seat: str) -> tuple[float, str] | None:
        """How far `seat` has come, from 0 to 1 and in words, if the game has such a measure."""
        return None

    def finish_reason(self, state: S, seat: str) -> tuple[str, str] | None:
        """If `seat` has finished in a way that needs explaining: a few words, and a sentence about {name}."""
        return None

    def viewpoint(self, state: S) -> str | None:
        """The seat whose values people are shown, whichever of two is to move. None: the mover's."""
        return None

    def as_shown(self, state: S, value: float) -> float:
        """A value for the seat to move, from the `viewpoint`."""
        return value if self.viewpoint(state) in (None, self.to_move(state)) else 0 - value

    # Text

    @abstractmethod
    def read_position(self, fields: Mapping[str, Field]) -> S:
        """Build a state from `position_keys` (an absent key gives an empty field), or raise InputError."""

    @abstractmethod
    def write_position(self, state: S) -> dict[str, Any]:
        """Plain data, without the `game` key, that `read_position` turns back into the same state."""

    def spell_out(self, state: S) -> dict[str, Any]:
        """Like `write_position`, but with no shorthand, for a user's evaluation to read."""
        return self.write_position(state)

    def plain_position(self, state: S) -> dict[str, Any]:
        """`spell_out` as JSON would give it to a bot, and fresh, so that a user's function may change it."""
        position: dict[str, Any] = json.loads(json.dumps({"game": self.name, **self.spell_out(state)}))
        return position

    def read_score(self, name: str, weights: Field, also: Sequence[str] = ()) -> Evaluation[S]:
        """From a mapping of `score_keys`, which may `also` hold these keys."""
        raise weights.error(_("{game} has no score made of terms.").format(game=self.title))

    def read_foreign(self, document: Field) -> S | None:
        """The state in another program's file, if `document` is in a format that this game reads."""
        return None

    def read_notation(self, text: str) -> S | None:
        """The state in a file or a paste that is not YAML, if `text` is in a notation of this game."""
        return None

    def format_move(self, state: S, move: M) -> str:
        return str(move)

    @abstractmethod
    def parse_move(self, state: S, text: str) -> M:
        """The legal move or chance event that `text` names, or IllegalMoveError with the reason."""

    def describe_move(self, state: S, move: M) -> str:
        """The move in words, without its mover, for screen readers and the terminal."""
        return self.format_move(state, move)

    def move_report(self, state: S, move: M) -> dict[str, Any]:
        """Extra keys for the engine's reply to `apply`."""
        return {}

    def seat_title(self, seat: str) -> str:
        return seat.capitalize()

    @abstractmethod
    def diagram(self, state: S) -> str:
        """The position as plain text."""


AnyGame = Game[Any, Any]
