"""A user's own bot: a command that speaks the engine protocol. See docs/engine-protocol.md."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ai.runtime.bot_process import BotProcess, printable
from ai.runtime.bot_process import ForfeitError as ForfeitError
from ai.runtime.child import Child, serving_command
from ai.runtime.control import Control
from ai.runtime.processes import Guard, python_command
from model.analysis import Analysis, Limits, write_limits
from model.errors import InputError, quoted
from model.files.document import parse_json
from model.files.field import Field
from model.files.journal import journal_line
from model.game import Game, M, S
from model.games import possible_moves, write_position
from model.language import _
from model.player import Player
from model.plugins.fingerprint import fingerprint
from model.plugins.watchdog import USUAL_PATIENCE, longest_move

_MOST_RUNNING = 12  # of a larger field, the bot that has waited longest is started afresh when next asked
_REPLIES = {  # how each differs from a stray print
    "hello": re.compile(rb'(?P<reply>^\s*\{\s*\}|\{\s*"(?!op")[^"]{0,99}"\s*:.*)'),
    "analyse": re.compile(rb'^(?=.*"(?:move|error)"\s*:).*?(?P<reply>\{\s*".*)'),
}
_LONGEST_WORDS = 400
_INTERPRETERS = r"(py|pythonw?|pypy|uv|java|node|ruby|julia|dotnet|sh|bash)[\d.]*(\.exe)?"
# The files beside a bot come after the standard library, so that a classmate's random.py hides nothing,
# and before the installed packages, so that its own ai.py or model.py is not taken for Plyground's.
_RUN_SCRIPT = """
import importlib.machinery, os, runpy, signal, sys

class Neighbours:
    def find_spec(name, path=None, target=None):
        if path is None and name not in sys.stdlib_module_names:
            spec = importlib.machinery.PathFinder.find_spec(name, [folder])
            return spec if spec and spec.origin else None

del sys.argv[0]
folder = os.path.dirname(os.path.abspath(sys.argv[0]))
sys.dont_write_bytecode = True
signal.signal(signal.SIGINT, signal.default_int_handler)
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
    # For an evaluation: the algorithm that plays it, and the game's name or plug-in.
    searches: Mapping[str, tuple[str, str]] = field(default_factory=dict)

    def check(self, players: Iterable[Player]) -> None:
        for player in players:
            if player.is_bot:
                self.arguments(player)

    def arguments(self, player: Player) -> list[str]:
        name = player.name
        if name in self.searches:
            return serving_command(
                "ai.arena.score_bot", self.scripts[name], *self.searches[name], self.patience
            )
        if name in self.scripts:
            return _script_command(str(self.scripts[name]))
        if name not in self.commands:
            message = _("There is no bot called {name}. Add it under Bots, or give --bot {plain}=COMMAND.")
            raise InputError(message.format(name=quoted(name), plain=name))
        return split_command(self.commands[name])

    def fingerprint(self, player: Player) -> str:
        """Of its program or, for an interpreter, of the first file that it is given."""
        program, *words = self.arguments(player)
        if player.name in self.scripts:
            return fingerprint(self.scripts[player.name], self.searches.get(player.name, ())[:1])
        words = words[words.index(_RUN_SCRIPT) + 1 :] if _RUN_SCRIPT in words else words
        found = Path(shutil.which(program) or program)
        if program == sys.executable or re.fullmatch(_INTERPRETERS, found.name, re.IGNORECASE):
            for place, word in enumerate(words):
                for file in (word + ending for ending in ("", ".py", "/__main__.py", ".class")):
                    if os.path.isfile(file):  # noqa: PTH113 - it never raises
                        return fingerprint(Path(file).absolute(), words[:place] + words[place + 1 :])
        return fingerprint(found.absolute(), words)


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

    def __init__(self, commands: BotCommands, most_running: int = _MOST_RUNNING) -> None:
        self.commands, self._most_running = commands, most_running
        self._running: dict[str, BotProcess] = {}  # the one asked last comes last
        self._guard: Child | None = None

    def analyse(
        self, game: Game[S, M], state: S, player: Player, limits: Limits, control: Control
    ) -> Analysis:
        """The bot's legal move, or ForfeitError. A stop ends the bot, and so raises that too."""
        bot = self._running.pop(player.name, None)
        try:
            if not bot:
                bot = self._start(player)
                wish = _exchange(bot, {"op": "hello"}, self.commands.patience, control)[0].peek("list_moves")
                bot.wants_moves = bool(wish) and wish.flag()
                bot.note_descendants()
            analysis = self._ask(bot, game, state, limits, control)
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
        if len(self._running) >= self._most_running:
            self._running.pop(next(iter(self._running))).close()
        if not (self._guard and self._guard.alive):
            self._guard = Child(detach=True)
            self._guard.keep(Guard, control=Control())
        return BotProcess(arguments, script.parent if script else None, self._guard)

    def _ask(self, bot: BotProcess, game: Game[S, M], state: S, limits: Limits, control: Control) -> Analysis:
        request = {"op": "analyse", "position": write_position(game, state), **write_limits(limits)}
        request |= {key: value for key in ("threads", "seed") if (value := getattr(limits, key)) is not None}
        if bot.wants_moves:
            request["moves"] = possible_moves(game, state)
        allowed = self.commands.patience if limits.seconds is None else longest_move(limits.seconds)
        reply, seconds = _exchange(bot, request, allowed, control)
        if not isinstance(text := reply.peek("move").value, str):
            raise ForfeitError(_("Its reply has no 'move'."))
        try:
            move = game.format_move(state, game.parse_move(state, reply.peek("move").text()))
        except InputError as error:
            message = _("It played the illegal move {move}. {why}")
            raise ForfeitError(message.format(move=quoted(text), why=error)) from None
        value, depth, nodes = (_figure(reply, key) for key in ("value", "depth", "nodes"))
        note = printable(words, _LONGEST_WORDS) if isinstance(words := reply.peek("note").value, str) else ""
        return Analysis(
            move, value, False, (move,), max(0, int(depth)), max(0, int(nodes)), seconds, note=note
        )


def _exchange(
    bot: BotProcess, request: dict[str, Any], seconds: float, control: Control
) -> tuple[Field, float]:
    line, spent = bot.exchange(journal_line(request), _REPLIES[request["op"]], seconds, control)
    try:
        reply = parse_json(line.decode(errors="replace"))
        error = reply.peek("error")
    except InputError:
        message = _("It sent {text}, which is not a JSON object. Send other output to standard error.")
        raise ForfeitError(message.format(text=quoted(line.decode(errors="replace").strip()))) from None
    if error:
        words = error.value if isinstance(error.value, str) else ""
        raise ForfeitError(
            _("It answered with an error: {words}").format(words=printable(words, _LONGEST_WORDS))
        )
    return reply, spent


def _figure(reply: Field, key: str) -> float:
    """An optional number, which is only shown: a bad one costs no game."""
    try:
        return reply.peek(key).number(-1e12, 1e12)
    except InputError:
        return 0.0
