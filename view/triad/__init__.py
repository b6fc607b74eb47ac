"""Triple Triad on screen."""

from view.triad.game_view import TriadView

VIEW = TriadView()
