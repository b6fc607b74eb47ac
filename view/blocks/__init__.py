"""Block cutting on screen."""

from view.blocks.game_view import BlocksView

VIEW = BlocksView()
