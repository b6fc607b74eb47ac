"""A user's own bot: a command that speaks the engine protocol. See docs/engine-protocol.md."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from typing import IO, Any

from ai.runtime.control import Control
from model import limits as most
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
_LONGEST_REASON = 200
_MOST_ERROR_BYTES = 1_000_000
# Waits for its pipe from Plyground to close, however Plyground ends, and takes the bot with it.
_GUARD = (
    "import os, signal, sys; sys.stdin.read(); bot = int(sys.argv[1]);"
    "os.kill(bot, signal.SIGTERM) if os.name == 'nt' else os.killpg(bot, signal.SIGKILL)"
)


class ForfeitError(InputError):
    """A bot has lost its game. The message is the reason, and is fit to show."""


@dataclass(frozen=True)
class BotCommands:
    """The bots that the command line or the settings name. No game or tournament file adds to them."""

    commands: Mapping[str, str] = field(default_factory=dict)
    patience: float = USUAL_PATIENCE  # seconds, for `hello` and for a move without a time limit

    def check(self, players: Iterable[Player]) -> None:
        for player in players:
            if player.is_bot:
                self.arguments(player)

    def arguments(self, player: Player) -> list[str]:
        name = player.name
        if name not in self.commands:
            message = _("There is no bot called {name}. Add it under Bots, or give --bot {plain}=COMMAND.")
            raise InputError(message.format(name=quoted(name), plain=name))
        return split_command(self.commands[name])


def split_command(command: str) -> list[str]:
    """A command's words, quoted as in a shell. No shell runs it."""
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if os.name == "nt":
        words.escape = ""  # a backslash parts folders there
    try:
        arguments = [os.path.expanduser(word) for word in words]  # noqa: PTH111 - not all are paths
    except ValueError:
        raise InputError(_("A quote is not closed in {command}.").format(command=quoted(command))) from None
    if not arguments or "\0" in command or not shutil.which(arguments[0]):
        message = _("There is no program called {name}. Give its full path, in quotes if that has spaces.")
        raise InputError(message.format(name=quoted(arguments[0] if arguments else "")))
    return arguments


class Bots:
    """The running bots of one table. Each starts when first asked, and again after a forfeit or a stop."""

    def __init__(self, commands: BotCommands) -> None:
        self.commands = commands
        self._running: dict[str, _Process] = {}

    def analyse(
        self, game: Game[S, M], state: S, player: Player, limits: Limits, control: Control
    ) -> Analysis:
        """The bot's legal move, or ForfeitError. A stop ends the bot, and so raises that too."""
        try:
            if player.name not in self._running:
                self._running[player.name] = _Process(self.commands.arguments(player))
                self._running[player.name].greet(self.commands.patience, control)
            return self._ask(self._running[player.name], game, state, limits, control)
        except InputError as error:
            if process := self._running.pop(player.name, None):
                process.close()
            raise ForfeitError(str(error)) from None

    def close(self) -> None:
        while self._running:
            self._running.popitem()[1].close()

    def _ask(self, bot: "_Process", game: Game[S, M], state: S, limits: Limits, control: Control) -> Analysis:
        request = {"op": "analyse", "position": write_position(game, state), **write_limits(limits)}
        request |= {key: value for key in ("threads", "seed") if (value := getattr(limits, key)) is not None}
        if bot.wants_moves:
            request["moves"] = possible_moves(game, state)
        allowed = self.commands.patience if limits.seconds is None else 2 * limits.seconds + _GRACE_SECONDS
        started = time.perf_counter()
        reply = bot.exchange(request, allowed, control)
        if not isinstance(text := reply.peek("move").value, str):
            raise ForfeitError(_("Its reply has no 'move'."))
        try:
            move = game.format_move(state, game.parse_move(state, reply.peek("move").text()))
        except InputError as error:
            message = _("It played the illegal move {move}. {why}")
            raise ForfeitError(message.format(move=quoted(text), why=error)) from None
        value, depth, nodes = (_figure(reply, key) for key in ("value", "depth", "nodes"))
        seconds = time.perf_counter() - started
        return Analysis(move, value, False, (move,), max(0, int(depth)), max(0, int(nodes)), seconds)


class _Process:
    def __init__(self, arguments: list[str]) -> None:
        self.wants_moves = False
        self._resources = ExitStack()
        try:
            self._errors = self._resources.enter_context(tempfile.TemporaryFile("a+b", 0))  # noqa: SIM115
            self._bot = self._start(arguments, subprocess.PIPE, self._errors)
            guard = self._start([sys.executable, "-I", "-S", "-c", _GUARD, str(self._bot.pid)])
        except OSError as error:
            self._resources.close()
            raise ForfeitError(_("It could not be started: {why}.").format(why=error.strerror)) from None
        self._resources.callback(guard.kill)
        self._resources.callback(self._kill)

    def greet(self, seconds: float, control: Control) -> None:
        wish = self.exchange({"op": "hello"}, seconds, control).peek("list_moves")
        self.wants_moves = bool(wish) and wish.flag()

    def exchange(self, request: dict[str, Any], seconds: float, control: Control) -> Field:
        assert self._bot.stdin
        assert self._bot.stdout
        # Emptied only when large, since a bot may already have written its last words.
        if self._errors.seek(0, os.SEEK_END) > _MOST_ERROR_BYTES and self._bot.poll() is None:
            self._errors.truncate(0)
        with control.within(seconds) as clock, clock.on_stop(self._kill):
            with suppress(OSError):  # a bot that has already ended is still judged by what it wrote
                self._bot.stdin.write(journal_line(request))
                self._bot.stdin.flush()
            line = self._bot.stdout.readline(most.REQUEST_BYTES + 1)
        if clock.stopped:
            raise ForfeitError(_("It gave no answer within {seconds:g} seconds.").format(seconds=seconds))
        if not line:
            raise ForfeitError(self._crash_report())
        return _read_reply(line)

    def close(self) -> None:
        with suppress(OSError):  # a request that it never read cannot be flushed
            self._resources.close()

    def _start(
        self, arguments: list[str], output: int = subprocess.DEVNULL, errors: IO[bytes] | None = None
    ) -> "subprocess.Popen[bytes]":
        """In a group of its own: Ctrl-C does not reach it, and a kill reaches all that it has started."""
        process = subprocess.Popen(
            arguments, stdin=subprocess.PIPE, stdout=output, stderr=errors or output, start_new_session=True
        )
        return self._resources.enter_context(process)

    def _kill(self) -> None:
        with suppress(OSError):
            if sys.platform != "win32":
                os.killpg(self._bot.pid, signal.SIGKILL)
        self._bot.kill()

    def _crash_report(self) -> str:
        try:
            report = _("It ended, with exit status {status}.").format(status=self._bot.wait(1))
        except subprocess.TimeoutExpired:
            report = _("It closed its output.")
        self._errors.seek(max(0, self._errors.seek(0, os.SEEK_END) - 4 * _LONGEST_REASON))
        words = self._errors.read(4 * _LONGEST_REASON).decode(errors="replace").strip().rpartition("\n")[2]
        return (
            _("{report} Its last words: {words}").format(report=report, words=_tidy(words))
            if words
            else report
        )


def _read_reply(line: bytes) -> Field:
    try:
        reply = parse_json(decode(line))
        error = reply.peek("error")
    except InputError:
        message = _("It sent {text}, which is not a JSON object. Send other output to standard error.")
        raise ForfeitError(message.format(text=quoted(line.decode(errors="replace").strip()))) from None
    if error:
        words = error.value if isinstance(error.value, str) else ""
        raise ForfeitError(_("It answered with an error: {words}").format(words=_tidy(words)))
    return reply


def _figure(reply: Field, key: str) -> float:
    """An optional number, which is only shown: a bad one costs no game."""
    try:
        return reply.peek(key).number(-1e12, 1e12)
    except InputError:
        return 0.0


def _tidy(words: str) -> str:
    return "".join(char if char.isprintable() else "?" for char in words[:_LONGEST_REASON])
