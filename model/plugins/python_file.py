"""Running a user's Python file, and saying where in it something went wrong."""

import builtins
import re
import reprlib
import sys
import traceback
import uuid
from collections.abc import Sequence
from functools import cache, partial
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from math import isnan
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from model.errors import InputError
from model.files.field import PlacedError
from model.files.text import naming, read_text
from model.language import _
from model.plugins import watchdog

FAILURES = (Exception, SystemExit, watchdog.Stuck)  # all that the user's code may raise, but for Ctrl-C
_LONGEST_CAUSE = 300
_MANY_FRAMES = 100


class CodeError(PlacedError):
    """A fault in the user's own code. The message names the file and, if there is one, the line."""


def read_source(path: Path) -> str:
    try:
        with naming(path):
            return read_text(path)
    except InputError as error:
        raise CodeError(str(error)) from None


def compile_source(path: Path, source: str) -> CodeType:
    try:
        return compile(source, str(path), "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise failure(path, error) from None


def run_source(path: Path, source: str) -> dict[str, Any]:
    """The names that it defines. From here on, the watchdog ends any call of them that never returns."""
    watchdog.start()
    code, folder = compile_source(path, source), _Folder(path.absolute().parent)
    module = ModuleType(f"{folder.name}_{uuid.uuid4().hex}")
    vars(module).update(__file__=str(path), __builtins__=folder.builtins)
    sys.modules[module.__name__] = module  # `dataclass` looks for it there
    try:
        exec(code, vars(module))
    except FAILURES as error:
        raise failure(path, error) from None
    finally:
        del sys.modules[module.__name__]
    return vars(module)


def module_beside(folder: Path, name: str) -> Path | None:
    """The user's own file or package that `import name` means, if any.

    Their model.py serves `import model`, and leaves `from model.grid import Rules` to Plyground.
    """
    top, whole = folder / name.partition(".")[0], folder.joinpath(*name.split("."))
    if not name or top.name in sys.stdlib_module_names or folder.resolve() == Path(__file__).parents[2]:
        return None
    if (whole / "__init__.py").is_file():
        return top
    if not whole.with_suffix(".py").is_file():
        return None
    return top.with_suffix(".py") if whole == top else top


class _Folder(ModuleType):
    """The files beside a user's, as a private package: no two helper.py meet, and an edit is always seen."""

    def __init__(self, path: Path) -> None:
        self.name = watchdog.USERS_MODULES + uuid.uuid5(uuid.NAMESPACE_URL, path.as_uri()).hex
        super().__init__(self.name)
        self.__path__ = [str(path)]
        # What they print goes to standard error, where it spoils no reply.
        self.builtins = vars(builtins) | {
            "__import__": self._import,
            "print": partial(print, file=sys.stderr),
        }
        for earlier in [name for name in list(sys.modules) if name.startswith(f"{self.name}.")]:
            sys.modules.pop(earlier, None)
        sys.modules[self.name] = self
        self._is_beside = cache(partial(module_beside, path))
        if _FolderLoader not in sys.meta_path:
            sys.meta_path.insert(0, _FolderLoader)

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        if level or not self._is_beside(name):
            return __import__(name, globals, locals, fromlist, level)
        module = __import__(f"{self.name}.{name}", globals, locals, fromlist)
        return module if fromlist else sys.modules[f"{self.name}.{name.partition('.')[0]}"]


class _FolderLoader(SourceFileLoader):
    """It keeps no bytecode, which would hide an edit made within the same second."""

    @classmethod
    def find_spec(cls, name: str, path: Sequence[str] | None, _target: object = None) -> ModuleSpec | None:
        if not name.startswith(watchdog.USERS_MODULES):
            return None
        PathFinder.invalidate_caches()
        if (spec := PathFinder.find_spec(name, path)) and isinstance(spec.loader, SourceFileLoader):
            spec.loader = cls(name, spec.loader.path)
        return spec

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = sys.modules[self.name.partition(".")[0]].builtins
        exec(compile_source(Path(self.path), read_source(Path(self.path))), vars(module))


def failure(path: Path, error: BaseException, function: object = None) -> CodeError:
    """At the last line of the user's that `error` passed through; failing that, at the `function` called."""
    if isinstance(error, CodeError):
        return error
    frames = list(traceback.walk_tb(error.__traceback__))
    if function and isinstance(error, RecursionError) and len(frames) < _MANY_FRAMES:
        raise error  # it was the search that filled the stack
    own = [one for one in frames if watchdog.is_users(one[0]) or one[0].f_code.co_filename == str(path)]
    places = [(Path(frame.f_code.co_filename), line) for frame, line in own]
    cause = re.sub(rf"{watchdog.USERS_MODULES}\w+\.", "", str(error))
    if isinstance(error, SyntaxError) and error.filename == str(path):
        places, cause = [(path, error.lineno or 1)], error.msg
    cause = ": ".join(filter(None, (type(error).__name__, " ".join(cause.split())[:_LONGEST_CAUSE])))
    if isinstance(error, watchdog.Stuck) and own:
        cause = watchdog.patience.reason(own[0][0])
    return _at(*places[-1], cause) if places else fault(path, function, cause)


def fault(path: Path, function: object, message: str) -> CodeError:
    """At the line where `function` is defined, if that is in the file."""
    code = getattr(function, "__code__", None)
    return _at(path, code.co_firstlineno if code and code.co_filename == str(path) else 0, message)


def checked_number(path: Path, function: object, value: Any, most: float) -> float:
    """What an `evaluate` returned, held within ±`most`, since searches add and average such numbers."""
    try:
        if not isinstance(value, str | bytes) and not isnan(number := float(value)):
            return max(-most, min(most, number))
    except FAILURES:
        pass
    raise fault(path, function, _("evaluate must return a number, not {value}.").format(value=shown(value)))


def shown(value: object) -> str:
    return " ".join(reprlib.repr(value).split())


def _at(path: Path, line: int, message: str) -> CodeError:
    place = _("{path}, line {line}").format(path=path, line=line) if line else path
    message = "".join(char if char.isprintable() else "?" for char in message)
    return CodeError(f"{place}: {message}{'' if message.endswith(('.', '?', '!')) else '.'}")
