"""The levels of a written tree."""

from ai.tree.engine import TreeEngine

ENGINE = TreeEngine()
