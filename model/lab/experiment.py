"""What the Lab is asked to search, and how."""

from collections.abc import Hashable
from dataclasses import dataclass

from model.game import AnyGame
from model.lab.terms import USUAL_SWITCHES, Switches


@dataclass(frozen=True)
class Experiment:
    game: AnyGame
    state: Hashable  # with nothing unknown
    algorithm: str = "alphabeta"
    switches: Switches = USUAL_SWITCHES["alphabeta"]
    depth: int | None = None  # None: to the end of the game
