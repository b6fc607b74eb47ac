"""Counting positions, and ending a search at its limits."""

from math import inf
from time import perf_counter

from ai.runtime.control import Control
from model.analysis import Limits


class OutOfBudgetError(Exception):
    """Unwinds a search that has been stopped, or has used up its time or its nodes."""


class Budget:
    def __init__(self, limits: Limits, control: Control) -> None:
        self.nodes = 0
        self._started = perf_counter()
        self._deadline = inf if limits.seconds is None else self._started + limits.seconds
        self._most_nodes = inf if limits.nodes is None else limits.nodes
        self._control = control

    @property
    def seconds(self) -> float:
        return perf_counter() - self._started

    def spend(self) -> None:
        """Count one position, if there is room for it. There is always room for the root."""
        spent = self.nodes >= self._most_nodes or self._control.stopped or perf_counter() >= self._deadline
        if spent and self.nodes:
            raise OutOfBudgetError
        self.nodes += 1
