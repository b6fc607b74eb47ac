"""The `plyground` command: the window, or one of the terminal commands."""

import _thread
import argparse
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

from controller.commands import COMMANDS
from controller.commands.parser import Parser
from controller.terminal import is_closed_pipe, own_output, prepare_streams, warn
from model import __version__
from model.errors import InputError, quoted, suggestion
from model.language import _
from model.plugins.watchdog import USUAL_PATIENCE, Patience, longest_move, watching

_BAD_INPUT = 2
_KILLED_BY_SIGNAL = 128  # plus the signal's number, as shells report it


class _Terminated(KeyboardInterrupt):
    """SIGTERM, which unwinds as Ctrl-C does."""


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _command_first(list(sys.argv[1:] if argv is None else argv))
    prepare_streams()
    try:
        if arguments and arguments[0] in COMMANDS:
            return _run_command(arguments[0], arguments[1:])
        return _open_window(arguments)
    except InputError as error:
        warn(error)
        return _BAD_INPUT
    except KeyboardInterrupt as stop:
        return _KILLED_BY_SIGNAL + (signal.SIGTERM if isinstance(stop, _Terminated) else signal.SIGINT)
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        # The reader has seen enough; keep the flush at exit from failing too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _command_first(arguments: list[str]) -> list[str]:
    """The window's own options may also come before a command's name."""
    place = 0
    while place < len(arguments) and arguments[place].partition("=")[0] in ("--plugin", "--evaluation"):
        place += 1 if "=" in arguments[place] else 2
    if place < len(arguments) and arguments[place] in COMMANDS:
        return [arguments[place], *arguments[:place], *arguments[place + 1 :]]
    return arguments


def _run_command(name: str, arguments: list[str]) -> int:
    with _unwinding_on_sigterm():
        command = import_module(f"controller.commands.{name}")
        parser = Parser(prog=f"plyground {name}", description=COMMANDS[name], allow_abbrev=False)
        command.add_arguments(parser)
        options = parser.parse_intermixed_args(arguments, getattr(command, "Options", argparse.Namespace)())
        with watching(_patience_of(options)), own_output():
            status: int = command.run(options)
            sys.stdout.flush()
        return status


def _patience_of(options: argparse.Namespace) -> Patience:
    """One call of the user's code may take as long as a bot's whole move."""

    def given(name: str, usual: float) -> float:
        try:
            return max(0.001, float(getattr(options, name, None) or usual))
        except ValueError:  # the command refuses it
            return usual

    to_load = given("patience", USUAL_PATIENCE)
    return Patience(to_load, min(to_load, longest_move(given("seconds", to_load))), _give_up)


def _give_up(message: str) -> None:
    warn(message)
    os._exit(_BAD_INPUT)


def _open_window(arguments: list[str]) -> int:
    if arguments and arguments[0].isalpha() and not os.path.lexists(arguments[0]):
        message = _("There is no command or file called {name}. {hint}")
        raise InputError(message.format(name=quoted(arguments[0]), hint=suggestion(arguments[0], COMMANDS)))
    options = _window_parser().parse_args(arguments)
    from controller.window.shell.launch import run

    return run(options.file, games=options.plugin, evaluations=options.evaluation)


def _window_parser() -> Parser:
    width = max(map(len, COMMANDS)) + 2
    commands = "\n".join(f"  {name:<{width}}{summary}" for name, summary in COMMANDS.items())
    parser = Parser(
        prog="plyground",
        usage="plyground [FILE]\n       plyground COMMAND ...",
        description=_("Play against minimax and see how it thinks. Without a command, the window opens."),
        epilog=_("commands (each has its own --help):\n{commands}").format(commands=commands),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", metavar="FILE", nargs="?", type=Path, help=_("a game or position to open"))
    parser.add_plugins()
    parser.add_argument("--version", action="version", version=f"Plyground {__version__}")
    return parser


@contextmanager
def _unwinding_on_sigterm() -> Iterator[None]:
    def unwind(_number: int, _frame: object) -> None:
        raise _Terminated

    def try_again(lost: "sys.UnraisableHookArgs") -> None:
        """Python drops an exception that lands in a finaliser or a weak reference's callback."""
        if not isinstance(lost.exc_value, KeyboardInterrupt):
            usual_hook(lost)
            return
        number = signal.SIGTERM if isinstance(lost.exc_value, _Terminated) else signal.SIGINT
        threading.Timer(0.01, _thread.interrupt_main, [number]).start()

    previous = signal.signal(signal.SIGTERM, unwind)
    usual_hook, sys.unraisablehook = sys.unraisablehook, try_again
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)
        sys.unraisablehook = usual_hook


if __name__ == "__main__":
    sys.exit(main())
