"""The kinds of puzzle, and the one for each day. A game offers its own as `ai.<name>.puzzles.KINDS`."""

from collections.abc import Callable
from datetime import date
from random import Random
from typing import NamedTuple

from ai.runtime.control import Control
from model.games import GAME_NAMES, part_of
from model.puzzles.puzzle import Difficulty, Puzzle

_SATURDAY = 5


class Kind(NamedTuple):
    name: str
    title: str
    summary: str
    make: Callable[[Random, Difficulty, Control], Puzzle | None]  # one try; None if it gave no good puzzle
    is_exact: bool = True  # a seed gives the same puzzle whatever the engine's strength


class Order(NamedTuple):
    """All that decides a puzzle."""

    kind: str
    difficulty: Difficulty
    seed: str


def all_kinds() -> dict[str, Kind]:
    return {
        kind.name: kind for game in GAME_NAMES for kind in part_of(f"{game}.puzzles", "ai", "KINDS") or ()
    }


def daily_order(day: date) -> Order:
    """The kinds take turns, and weekends are harder."""
    names = [name for name, kind in all_kinds().items() if kind.is_exact]
    difficulty = Difficulty.HARD if day.weekday() >= _SATURDAY else Difficulty.MEDIUM
    return Order(names[day.toordinal() % len(names)], difficulty, day.isoformat())


def make_puzzle(order: Order, control: Control) -> Puzzle | None:
    """None if it was stopped."""
    make, rng = all_kinds()[order.kind].make, Random(order.seed)
    while True:
        puzzle = make(rng, order.difficulty, control)
        if control.stopped:
            return None
        if puzzle:
            return puzzle
