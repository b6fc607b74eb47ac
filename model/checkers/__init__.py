"""Chinese Checkers for one to six colours."""

from model.checkers.evaluations import Shaped
from model.checkers.game import Checkers

GAME = Checkers()
EVALUATIONS = (Shaped(),)
