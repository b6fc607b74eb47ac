"""Chinese Checkers on screen."""

from view.checkers.game_view import CheckersView

VIEW = CheckersView()
