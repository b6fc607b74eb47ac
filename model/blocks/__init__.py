"""Block cutting: two players cut a block down, and whoever faces the last cube loses."""

from model.blocks.game import Blocks

GAME = Blocks()
