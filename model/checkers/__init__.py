"""Chinese Checkers for one to six colours."""

from model.checkers.game import Checkers

GAME = Checkers()
