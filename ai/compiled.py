"""The decorator behind every kernel, and the cache that keeps their machine code."""

import hashlib
import logging
import os
import pickle
import shutil
import sys
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, cgutils
from numba.extending import intrinsic

from ai.folders import cache_folder

F = TypeVar("F", bound=Callable[..., Any])

_ROOT = Path(__file__).parent.parent
_UNUSED_SECONDS = 30 * 86_400
_log = logging.getLogger(__name__)


def kernel(signature: Any = None, **options: Any) -> Callable[[F], F]:
    """Compile without the GIL, through the cache. With a signature, that happens at import."""

    def decorate(function: F) -> F:
        dispatcher = numba.njit(nogil=True, **options)(function)
        dispatcher._cache = _ForgivingCache(function)
        if signature is not None:
            # A recursive kernel must find itself by name while it is compiled.
            with numba.core.typeinfer.register_dispatcher(dispatcher):
                dispatcher.compile(signature)
            dispatcher.disable_compile()
        return cast(F, dispatcher)

    return decorate


def _is_raised(_context: Any, flag: Any) -> tuple[Any, Any]:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        return cgutils.is_not_null(builder, builder.load_atomic(data, "monotonic", 1))

    return numba.boolean(flag), generate


# Reads the first byte of an array atomically, so that the read is never hoisted out of a loop.
is_raised: Callable[[Any], bool] = intrinsic(_is_raised)


@cache
def _folder_for(package: str) -> Path:
    """A folder keyed on all of a game's sources, since Numba does not notice a changed callee or table."""
    digest = hashlib.sha256(f"{sys.version} {numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    game = package.rpartition(".")[2]
    for source in (Path(__file__), *sorted(_ROOT.glob(f"*/{game}/**/*.py"))):
        if source.relative_to(_ROOT).parts[0] in ("ai", "model"):
            digest.update(source.read_bytes())
    folder = cache_folder() / "kernels" / f"{game}-{digest.hexdigest()[:16]}"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        os.utime(folder)
        for other in folder.parent.iterdir():
            if time.time() - other.stat().st_mtime > _UNUSED_SECONDS:
                shutil.rmtree(other)
    return folder


def is_cached(module: str) -> bool:
    """Whether a module's game has been compiled before, so that importing it should be quick."""
    return any(_folder_for(_package_of(module)).glob("*.nbi"))


def _package_of(module: str) -> str:
    return ".".join(module.split(".")[:2])


class _Locator(caching._CacheLocator):  # type: ignore[misc]
    def __init__(self, function: Any) -> None:
        self._function = function
        self._py_file = function.__code__.co_filename

    @classmethod
    def from_function(cls, function: Any, _file: str) -> "_Locator":
        return cls(function)

    def get_cache_path(self) -> str:
        return str(_folder_for(_package_of(self._function.__module__)))

    def get_source_stamp(self) -> int:
        return 0  # the folder's name already stands for the sources

    def get_disambiguator(self) -> str:
        return f"{self._function.__module__}.{self._function.__code__.co_firstlineno}"


class _Storage(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Locator,)


class _CheckedFiles(caching.IndexDataCacheFile):  # type: ignore[misc]
    """Damaged machine code would unpickle, and then crash, so each file carries a checksum."""

    def _save_data(self, name: str, data: Any) -> None:
        content = self._dump(data)
        super()._save_data(name, (zlib.crc32(content), content))

    def _load_data(self, name: str) -> Any:
        checksum, content = super()._load_data(name)
        if zlib.crc32(content) != checksum:
            raise pickle.UnpicklingError(name)
        return pickle.loads(content)


class _ForgivingCache(caching.FunctionCache):  # type: ignore[misc]
    """Rebuilds what is damaged, and does without a folder that cannot be written."""

    _impl_class = _Storage

    def __init__(self, function: Any) -> None:
        super().__init__(function)
        self._cache_file = _CheckedFiles(self.cache_path, self._impl.filename_base, source_stamp=0)

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            _log.info("Rebuilding the damaged cache of %s", self._name)
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        try:
            super().save_overload(signature, compiled)
        except Exception:  # the index is read again first, so this too can raise anything
            _log.info("The cache of %s cannot be written", self._name)
