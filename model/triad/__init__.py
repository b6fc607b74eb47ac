"""Triple Triad, as in Final Fantasy VIII and XIV."""

from model.triad.game import Triad

GAME = Triad()
