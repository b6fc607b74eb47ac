"""A user's own bot: a command that speaks the engine protocol. See docs/engine-protocol.md."""

import os
import shlex
import shutil
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ai.runtime.bot_process import BotProcess, printable
from ai.runtime.bot_process import ForfeitError as ForfeitError
from ai.runtime.child import Child
from ai.runtime.control import Control
from ai.runtime.processes import Guard, python_command
from model.analysis import Analysis, Limits, write_limits
from model.errors import InputError, quoted
from model.files.document import parse_json
from model.files.field import Field
from model.files.journal import journal_line
from model.files.text import decode
from model.game import Game, M, S
from model.language import _
from model.player import Player
from model.position import possible_moves, write_position

USUAL_PATIENCE = 20.0
_GRACE_SECONDS = 2.0  # on top of twice the time allowed, so that a busy machine forfeits no game
_MOST_RUNNING = 12  # of a larger field, the bot that has waited longest is started afresh when next asked
# The files beside a bot come after the standard library, so that a classmate's random.py hides nothing,
# and before the installed packages, so that its own ai.py or model.py is not taken for Plyground's.
_RUN_SCRIPT = """
import importlib.machinery, os, runpy, sys

class Neighbours:
    def find_spec(name, path=None, target=None):
        if path is None and name not in sys.stdlib_module_names:
            spec = importlib.machinery.PathFinder.find_spec(name, [folder])
            return spec if spec and spec.origin else None

del sys.argv[0]
folder = os.path.dirname(os.path.abspath(sys.argv[0]))
sys.dont_write_bytecode = True
sys.stdout.reconfigure(line_buffering=True)
sys.path.append(folder)
sys.meta_path.insert(0, Neighbours)
runpy.run_path(sys.argv[0], run_name="__main__")
"""


@dataclass(frozen=True)
class BotCommands:
    """The bots that the command line or the settings name. No game or tournament file adds to them."""

    commands: Mapping[str, str] = field(default_factory=dict)
    patience: float = USUAL_PATIENCE  # seconds, for `hello` and for a move without a time limit
    scripts: Mapping[str, Path] = field(default_factory=dict)  # Python files, each run from its own folder

    def check(self, players: Iterable[Player]) -> None:
        for player in players:
            if player.is_bot:
                self.arguments(player)

    def arguments(self, player: Player) -> list[str]:
        name = player.name
        if name in self.scripts:
            return _script_command(str(self.scripts[name]))
        if name not in self.commands:
            message = _("There is no bot called {name}. Add it under Bots, or give --bot {plain}=COMMAND.")
            raise InputError(message.format(name=quoted(name), plain=name))
        return split_command(self.commands[name])


def split_command(command: str) -> list[str]:
    """A command's words, quoted as in a shell. No shell runs it; a Python file runs in our Python."""
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if os.name == "nt":
        words.escape = ""  # a backslash parts folders there
    try:
        arguments = [os.path.expanduser(word) for word in words]  # noqa: PTH111 - not all are paths
    except ValueError:
        raise InputError(_("A quote is not closed in {command}.").format(command=quoted(command))) from None
    first, program = arguments[0] if arguments else "", None
    if "\0" not in command:
        program = shutil.which(first)
        if first.lower().endswith(".py") and (not program or os.name == "nt"):
            return _script_command(*arguments)
    if not program:
        message = _("There is no program called {name}. Give its full path, in quotes if that has spaces.")
        raise InputError(message.format(name=quoted(first)))
    # Windows itself looks only for an .exe.
    return [program if program.lower().endswith((".bat", ".cmd")) else first, *arguments[1:]]


def _script_command(script: str, *arguments: str) -> list[str]:
    if not os.path.isfile(script):  # noqa: PTH113 - it never raises
        message = _("There is no file called {name}. Give its full path, in quotes if that has spaces.")
        raise InputError(message.format(name=quoted(script)))
    return python_command(_RUN_SCRIPT, script, *arguments)


class Bots:
    """The running bots of one table. Each starts when first asked, and again after a forfeit or a stop."""

    def __init__(self, commands: BotCommands) -> None:
        self.commands = commands
        self._running: dict[str, BotProcess] = {}  # the one asked last comes last
        self._wants_moves: dict[str, bool] = {}
        self._guard: Child | None = None

    def analyse(
        self, game: Game[S, M], state: S, player: Player, limits: Limits, control: Control
    ) -> Analysis:
        """The bot's legal move, or ForfeitError. A stop ends the bot, and so raises that too."""
        bot = self._running.pop(player.name, None)
        try:
            if not bot:
                bot = self._start(player)
                wish = _exchange(bot, {"op": "hello"}, self.commands.patience, control).peek("list_moves")
                self._wants_moves[player.name] = bool(wish) and wish.flag()
                bot.note_descendants()
            analysis = self._ask(bot, self._wants_moves[player.name], game, state, limits, control)
        except InputError as error:
            forfeit = ForfeitError(str(error))
            if bot:
                bot.close()
                forfeit.error_lines = bot.error_lines()
            raise forfeit from None
        self._running[player.name] = bot
        return analysis

    def close(self) -> None:
        while self._running:
            self._running.popitem()[1].close()
        if self._guard:
            self._guard.close()
            self._guard = None

    def _start(self, player: Player) -> BotProcess:
        arguments, script = self.commands.arguments(player), self.commands.scripts.get(player.name)
        if len(self._running) >= _MOST_RUNNING:
            self._running.pop(next(iter(self._running))).close()
        if not (self._guard and self._guard.alive):
            self._guard = Child(detach=True)
            self._guard.keep(Guard, control=Control())
        return BotProcess(arguments, script.parent if script else None, self._guard)

    def _ask(
        self, bot: BotProcess, wants_moves: bool, game: Game[S, M], state: S, limits: Limits, control: Control
    ) -> Analysis:
        request = {"op": "analyse", "position": write_position(game, state), **write_limits(limits)}
        request |= {key: value for key in ("threads", "seed") if (value := getattr(limits, key)) is not None}
        if wants_moves:
            request["moves"] = possible_moves(game, state)
        allowed = self.commands.patience if limits.seconds is None else 2 * limits.seconds + _GRACE_SECONDS
        started = time.perf_counter()
        reply = _exchange(bot, request, allowed, control)
        seconds = time.perf_counter() - started
        if not isinstance(text := reply.peek("move").value, str):
            raise ForfeitError(_("Its reply has no 'move'."))
        try:
            move = game.format_move(state, game.parse_move(state, reply.peek("move").text()))
        except InputError as error:
            message = _("It played the illegal move {move}. {why}")
            raise ForfeitError(message.format(move=quoted(text), why=error)) from None
        value, depth, nodes = (_figure(reply, key) for key in ("value", "depth", "nodes"))
        return Analysis(move, value, False, (move,), max(0, int(depth)), max(0, int(nodes)), seconds)


def _exchange(bot: BotProcess, request: dict[str, Any], seconds: float, control: Control) -> Field:
    line = bot.exchange(journal_line(request), seconds, control)
    try:
        reply = parse_json(decode(line))
        error = reply.peek("error")
    except InputError:
        message = _("It sent {text}, which is not a JSON object. Send other output to standard error.")
        raise ForfeitError(message.format(text=quoted(line.decode(errors="replace").strip()))) from None
    if error:
        words = error.value if isinstance(error.value, str) else ""
        raise ForfeitError(_("It answered with an error: {words}").format(words=printable(words)))
    return reply


def _figure(reply: Field, key: str) -> float:
    """An optional number, which is only shown: a bad one costs no game."""
    try:
        return reply.peek(key).number(-1e12, 1e12)
    except InputError:
        return 0.0
