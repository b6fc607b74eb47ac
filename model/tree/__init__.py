"""A game tree written out by hand, as in a textbook."""

from model.tree.game import TreeGame

GAME = TreeGame()
