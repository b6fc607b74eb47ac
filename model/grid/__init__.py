"""Games of pieces on a grid, written as rules alone. docs/own-code.md is the tutorial."""

from model.grid.rules import Board, Rules

__all__ = ["Board", "Rules"]
