"""Knowing a user's program by what it holds, wherever it lies and whatever it is called."""

import dis
import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from types import CodeType
from weakref import WeakKeyDictionary

from model.errors import InputError
from model.files.text import naming
from model.game import AnyGame
from model.games import GAME_NAMES
from model.grid.checked_rules import CheckedRules
from model.grid.game import GridGame
from model.player import Player
from model.plugins.python_file import compile_source, module_beside, read_source

_LONGEST_FILE_NAME = 250
_of_rules = WeakKeyDictionary[CheckedRules, str]()


def fingerprint(program: Path, words: Iterable[str] = ()) -> str:
    """`code-data`: the program, its arguments and what it imports beside it; then the files they name.

    The two are apart because a program may itself write a file that it names, as it does a log.
    """
    code, texts = [program], list(words)
    arguments = "\0".join(texts).encode(errors="replace")
    for file in code:  # which grows
        for instruction in _instructions_in(file):
            if instruction.opname == "IMPORT_NAME" and (
                own := module_beside(program.parent, instruction.argval)
            ):
                code += [
                    one for one in (sorted(own.rglob("*.py")) if own.is_dir() else [own]) if one not in code
                ]
            elif instruction.opname == "LOAD_CONST":
                values = (
                    instruction.argval if isinstance(instruction.argval, tuple) else (instruction.argval,)
                )
                texts += [value for value in values if isinstance(value, str)]
    data = [file for file in _files_named(texts, program.parent) if file not in code]
    return f"{_digest(code, arguments)}-{_digest(data)}"


def score_fingerprint(player: Player) -> str:
    """Of the weights of a user's score file. Empty for any other player."""
    weights = player.evaluation.weights() if player.evaluation and player.evaluation.is_users else {}
    return _digest([], json.dumps(weights, sort_keys=True).encode()) if weights else ""


def plugin_of(game: AnyGame) -> CheckedRules | None:
    return game.rules if isinstance(game, GridGame) and game.name not in GAME_NAMES else None


def rules_fingerprint(game: AnyGame) -> str:
    """Of a plug-in as it was when first asked, since its rules are read once. Empty for our games."""
    if not (rules := plugin_of(game)):
        return ""
    if rules not in _of_rules:
        _of_rules[rules] = fingerprint(rules.path)
    return _of_rules[rules]


def code_part(fingerprint: str) -> str:
    return fingerprint.partition("-")[0]


def _instructions_in(file: Path) -> Iterator[dis.Instruction]:
    with suppress(InputError):  # it will say what is wrong when it runs
        blocks = [compile_source(file, read_source(file))] if file.suffix.lower() == ".py" else []
        for block in blocks:
            blocks += [inner for inner in block.co_consts if isinstance(inner, CodeType)]
            yield from dis.get_instructions(block)


def _files_named(texts: Iterable[str], beside: Path) -> list[Path]:
    """Beside the program, in the current folder, or in a folder that is named too."""
    names = sorted({text for text in texts if text.strip("./\\ ") and len(text) <= _LONGEST_FILE_NAME})
    folders = [beside, Path(), *(beside / name for name in names if os.path.isdir(beside / name))]  # noqa: PTH112
    files = (folder / name for name in names for folder in folders)
    return list(dict.fromkeys(file.resolve() for file in files if os.path.isfile(file)))  # noqa: PTH113 - never raises


def _digest(files: Iterable[Path], more: bytes = b"") -> str:
    digest = hashlib.blake2b(more, digest_size=8)
    for file in files:
        with naming(file), file.open("rb") as stream:
            if file.suffix.lower() in (".py", ".yaml", ".yml"):  # git and editors change line ends
                digest.update(hashlib.blake2b(stream.read().replace(b"\r\n", b"\n")).digest())
            else:
                digest.update(hashlib.file_digest(stream, "blake2b").digest())
    return digest.hexdigest()
