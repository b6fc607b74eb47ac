"""The options that several commands take. The window takes some too, so this imports little."""

import argparse
from typing import NoReturn

from model.errors import InputError
from model.language import _
from model.plugins.watchdog import USUAL_PATIENCE


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(_("{problem}. See '{command} --help'.").format(problem=message, command=self.prog))

    def add_limits(self) -> None:
        self.add_argument("--seconds", metavar="S", help=_("think for at most S seconds a move"))
        self.add_argument("--depth", metavar="N", help=_("search N plies deep; a ply is one seat's move"))
        self.add_argument("--ahead", metavar="N", help=_("look N of its own moves ahead"))
        self.add_argument("--nodes", metavar="N", help=_("visit at most N positions a move"))
        self.add_argument("--seed", metavar="N", help=_("make the random choices repeatable"))

    def add_player(self, usual: str) -> None:
        player = _("a level, an algorithm or bot:NAME (default: %(default)s)")
        self.add_argument("--player", metavar="P", default=usual, help=player)
        self.add_limits()
        self.add_argument("--threads", metavar="N", help=_("search on at most N threads"))

    def add_bots(self) -> None:
        """A command that takes bots takes the user's other code too."""
        bot = _("the command behind the player bot:NAME; the window's bots are known too")
        self.add_argument("--bot", metavar="NAME=COMMAND", action="append", default=[], help=bot)
        patience = _("how long a bot may take to start, or to move with no time limit (default: %(default)s)")
        self.add_argument("--patience", metavar="S", default=f"{USUAL_PATIENCE:g}", help=patience)
        self.add_plugins()

    def add_plugins(self, *, evaluations: bool = True) -> None:
        plugin = _("a file that defines a game; those in the window's settings are known too")
        self.add_argument("--plugin", metavar="FILE.py", action="append", default=[], help=plugin)
        if evaluations:
            words = _(
                "the file whose evaluate(position, seat) serves a player such as alphabeta:evaluation=NAME"
            )
            self.add_argument("--evaluation", metavar="NAME=FILE.py", action="append", default=[], help=words)
