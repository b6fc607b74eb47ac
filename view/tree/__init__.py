"""A written tree on screen, as a game to play. The Lab draws searches of it."""

from view.tree.game_view import TreeView

VIEW = TreeView()
