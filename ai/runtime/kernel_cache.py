"""The cache of the kernels' machine code: a file for each kernel, named for all that it is built from."""

import hashlib
import os
import pickle
import shutil
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from contextvars import ContextVar
from functools import cache, partial
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import llvmlite
import numba
import numpy as np
import platformdirs
from llvmlite import binding as llvm
from numba.core import serialize
from numba.core.compiler import CompileResult
from numba.core.dispatcher import Dispatcher
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys
from numba.core.typeinfer import register_dispatcher
from numba.extending import _Intrinsic


def cache_folder() -> Path:
    """It is safe to delete. PLYGROUND_CACHE moves it."""
    return Path(os.environ.get("PLYGROUND_CACHE") or platformdirs.user_cache_path("plyground", False))


may_compile = ContextVar("may_compile", default=True)

_FORMAT = 2  # of the files here
_UNUSED_SECONDS = 30 * 86_400
_VERSIONED = {"numba", "numpy", "llvmlite", *sys.stdlib_module_names}  # their versions stand for them
_NO_BITCODE = llvm.parse_assembly("").as_bitcode()


class NotCachedError(Exception):
    """A kernel would have to be compiled, and `may_compile` forbids it."""


class KernelCache:
    """In the place of Numba's own, which notices no changed callee or table, and is slow to load."""

    def __init__(self, dispatcher: Any, signature: Any) -> None:
        function, digest = dispatcher.py_func, hashlib.sha256(_toolchain())
        terms = function, signature.args, signature.return_type, dispatcher.targetoptions
        self._dispatcher, self._signature, self._callees = dispatcher, signature, []
        for part in _ingredients(terms, set()):
            if isinstance(part, KernelCache):
                self._callees.append(part)
                part = part.path.name
            digest.update(repr(part).encode() + b"\0")
        name = f"{function.__module__}.{function.__name__}-{digest.hexdigest()[:24]}"
        self.path: Path = cache_folder() / "kernels" / name

    def load(self) -> None:
        """Make the kernel ready: from its file, or else by compiling it."""
        if not self._dispatcher.overloads:
            with register_dispatcher(self._dispatcher):  # a recursive kernel must find itself by name
                self._dispatcher.compile(self._signature)
            self._dispatcher.disable_compile()

    def load_overload(self, _signature: Any, context: Any) -> Any:
        with suppress(OSError):
            content = self.path.read_bytes()
            if content[:4] == _checksum(content[4:]):  # damaged machine code would load, and then crash
                with suppress(OSError):
                    os.utime(self.path)
                return _rebuild(context, *pickle.loads(content[4:]))
        if not may_compile.get():
            raise NotCachedError(self.path.name)
        for callee in self._callees:
            callee.load()
        return None

    def save_overload(self, _signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:  # it holds addresses that are this process's alone
            return
        content = serialize.dumps(compiled._replace(type_annotation="")._reduce())
        with suppress(OSError):  # a folder that cannot be written is done without
            _prepare(self.path.parent)
            self.path.write_bytes(_checksum(content) + content)


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(4)


def _rebuild(context: Any, library: Any, description: Any, *rest: Any) -> Any:
    """Load the machine code alone. The bitcode is slow to parse, and serves only to compile a caller."""
    name, kind, (machine_code, bitcode) = library
    if b"NRT_" in machine_code:  # Numba's runtime, which is itself compiled at each start
        rtsys.initialize(context)
    if description.llvm_cpython_wrapper_name.encode() in machine_code:
        context.codegen()._engine._defined_symbols.add(description.llvm_cpython_wrapper_name)
    compiled = CompileResult._rebuild(context, (name, kind, (machine_code, _NO_BITCODE)), description, *rest)
    compiled.library._get_module_for_linking = cache(partial(llvm.parse_bitcode, bitcode))
    return compiled


@cache
def _prepare(folder: Path) -> None:
    """Make it, and clear it of what has long gone unused."""
    folder.mkdir(parents=True, exist_ok=True)
    for entry in folder.iterdir():
        with suppress(OSError):
            if time.time() - entry.stat().st_mtime > _UNUSED_SECONDS:
                (shutil.rmtree if entry.is_dir() else os.remove)(entry)


@cache
def _toolchain() -> bytes:
    versions = sys.version, numba.__version__, np.__version__, llvmlite.__version__
    processor = cpu_target.target_context.codegen().magic_tuple()
    terms = versions, processor, numba.config.BOUNDSCHECK, _FORMAT
    return f"{terms}{os.environ.get('NUMBA_OPT', '')}".encode()


def _ingredients(value: Any, seen: set[int]) -> Iterator[object]:
    """All that compiling a value can read: its bytecode, and each callee and constant that it names."""
    if isinstance(value, Dispatcher):
        yield value._cache
    elif isinstance(value, tuple | list):
        yield getattr(value, "_fields", len(value))
        for item in value:
            yield from _ingredients(item, seen)
    elif isinstance(value, dict):
        yield from _ingredients([*value.items()], seen)
    elif isinstance(value, numba.types.Record):
        yield _described(value)
    elif isinstance(value, np.ndarray):
        yield value.dtype, value.shape, value.strides, hashlib.sha256(value.tobytes()).digest()
    elif isinstance(value, CodeType):
        yield value.co_code, value.co_names
        yield from _ingredients(value.co_consts, seen)
    elif isinstance(value, _Intrinsic):
        yield from _ingredients((value._defn, sys.modules[value._defn.__module__]), seen)
    elif _package(value) in _VERSIONED:
        yield getattr(value, "__name__", value)
    elif id(value) not in seen:
        seen.add(id(value))
        yield from _ingredients(_parts(value), seen)


def _parts(value: Any) -> list[Any]:
    if isinstance(value, FunctionType):
        named = [value.__globals__.get(name) for name in _names(value.__code__)]
        cells = [cell.cell_contents for cell in value.__closure__ or ()]
        return [value.__code__, value.__defaults__, cells, named]
    if isinstance(value, ModuleType):  # whole, as it may teach Numba operators that no kernel names
        members = (each for name, each in vars(value).items() if not name.startswith("__"))
        return [Path(str(value.__file__)).read_bytes(), list(filter(partial(_is_usable, value), members))]
    return [repr(value), sys.modules[value.__module__]]


def _is_usable(module: ModuleType, member: Any) -> bool:
    if isinstance(member, FunctionType | _Intrinsic):  # the source stands for its own; ours only decorate
        return member.__module__ not in (module.__name__, "ai.runtime.kernels")
    return isinstance(member, int | float | str | tuple | np.ndarray | np.generic | ModuleType | Dispatcher)


@cache
def _described(record: Any) -> bytes:
    return hashlib.sha256(repr(record).encode()).digest()


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _package(value: Any) -> str:
    name = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
    return (name or type(value).__module__).partition(".")[0]
