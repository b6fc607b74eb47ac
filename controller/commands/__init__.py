"""The terminal commands, and what they share."""

from model.language import _

# Each is a module here with `add_arguments(parser)` and `run(options) -> int`.
# If it imports `Options`, it is given those, and otherwise a plain Namespace, which loads sooner.
# It is imported only when used, so the window starts fast and the terminal does without Qt.
COMMANDS = {
    "analyse": _("Show the best move in a position, with its value and line."),
    "play": _("Play in the terminal."),
    "render": _("Draw a position as PNG or SVG."),
    "lab": _("Export a search tree, or compare algorithms on a position."),
    "arena": _("Run a tournament. The same command resumes it."),
    "review": _("Judge every move of a game, in words."),
    "host": _("Run a table for phones, with no window."),
    "effectiveness": _("Measure and draw how effective minimax is at six-player Chinese Checkers."),
    "tune": _("Tune the weights of a Chinese Checkers score, by playing games."),
    "worksheet": _("Make a sheet of alpha-beta exercises, and its key."),
    "check": _("Test the rules of a game of your own."),
    "companion": _("Open the Triple Triad companion alone."),
    "cards": _("Print Triple Triad's cards, or a list of cards as it is read."),
    "bench": _("Measure the speed of the searches."),
    "engine": _("Answer JSON requests, one a line."),
    "desktop": _("Add Plyground to the applications menu, on Linux."),
}
