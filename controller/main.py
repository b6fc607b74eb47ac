"""The `plyground` command: the window, or one of the terminal commands."""

import argparse
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from controller.commands import COMMANDS
from controller.commands.plugin_options import add_plugins
from controller.terminal import is_closed_pipe, prepare_streams
from model import __version__
from model.errors import InputError, quoted, suggestion
from model.language import _

_BAD_INPUT = 2
_KILLED_BY_SIGNAL = 128  # plus the signal's number, as shells report it


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(_("{problem}. See '{command} --help'.").format(problem=message, command=self.prog))


class _Terminated(KeyboardInterrupt):
    """SIGTERM, which unwinds as Ctrl-C does."""


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    prepare_streams()
    try:
        if arguments and arguments[0] in COMMANDS:
            return _run_command(arguments[0], arguments[1:])
        return _open_window(arguments)
    except InputError as error:
        print(f"plyground: {error}", file=sys.stderr)
        return _BAD_INPUT
    except KeyboardInterrupt as stop:
        return _KILLED_BY_SIGNAL + (signal.SIGTERM if isinstance(stop, _Terminated) else signal.SIGINT)
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        # The reader has seen enough; keep the flush at exit from failing too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _run_command(name: str, arguments: list[str]) -> int:
    with _unwinding_on_sigterm():
        command = import_module(f"controller.commands.{name}")
        parser = _Parser(prog=f"plyground {name}", description=COMMANDS[name], allow_abbrev=False)
        command.add_arguments(parser)
        status: int = command.run(parser.parse_args(arguments))
        sys.stdout.flush()
        return status


def _open_window(arguments: list[str]) -> int:
    if arguments and _looks_like_a_command(arguments[0]):
        message = _("There is no command or file called {name}. {hint}")
        raise InputError(message.format(name=quoted(arguments[0]), hint=suggestion(arguments[0], COMMANDS)))
    options = _window_parser().parse_args(arguments)
    from controller.window.shell.launch import run

    return run(options.file, games=options.plugin, evaluations=options.evaluation)


def _looks_like_a_command(word: str) -> bool:
    return word.isalpha() and not os.path.lexists(word)


def _window_parser() -> argparse.ArgumentParser:
    commands = "\n".join(f"  {name:<10}{summary}" for name, summary in COMMANDS.items())
    parser = _Parser(
        prog="plyground",
        usage="plyground [FILE]\n       plyground COMMAND ...",
        description=_("Play against minimax and see how it thinks. Without a command, the window opens."),
        epilog=_("commands (each has its own --help):\n{commands}").format(commands=commands),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", metavar="FILE", nargs="?", type=Path, help=_("a game or position to open"))
    add_plugins(parser)
    parser.add_argument("--version", action="version", version=f"Plyground {__version__}")
    return parser


@contextmanager
def _unwinding_on_sigterm() -> Iterator[None]:
    def unwind(_number: int, _frame: object) -> None:
        raise _Terminated

    previous = signal.signal(signal.SIGTERM, unwind)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)


if __name__ == "__main__":
    sys.exit(main())
