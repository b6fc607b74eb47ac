"""The cache of the kernels' machine code: a folder for each module, named for all it is built from."""

import ast
import hashlib
import logging
import os
import pickle
import shutil
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core import caching

from ai.runtime.folders import cache_folder

_ROOT = Path(__file__).parents[2]
_UNUSED_SECONDS = 30 * 86_400
_log = logging.getLogger(__name__)


def is_cached(module: str) -> bool:
    """Whether the kernels that a module imports have been compiled, so that importing it should be quick."""
    sources = _with_imports(next(_files_of(module, _ROOT)))
    with_kernels = (
        source for source in sources if b"kernel\ndef " in source.read_bytes().replace(b"\r", b"")
    )
    return all(any(_folder_for(source).glob("*.nbi")) for source in with_kernels)


@cache
def _folder_for(source: Path) -> Path:
    """Numba does not notice a changed callee or table, so the name stands for every source imported."""
    versions = sys.version, numba.__version__, np.__version__, numba.config.BOUNDSCHECK
    digest = hashlib.sha256(repr(versions).encode())
    for each in sorted(_with_imports(source)):
        digest.update(each.read_bytes())
    folder = _kernels_folder() / f"{source.stem}-{digest.hexdigest()[:16]}"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        os.utime(folder)
    return folder


@cache
def _kernels_folder() -> Path:
    """Cleared, once in each process, of what has long gone unused."""
    folder = cache_folder() / "kernels"
    with suppress(OSError):
        for other in folder.iterdir():
            if time.time() - other.stat().st_mtime > _UNUSED_SECONDS:
                shutil.rmtree(other)
    return folder


def _with_imports(source: Path) -> list[Path]:
    found = [source]
    for each in found:
        found += [other for other in _imported_by(each) if other not in found]
    return found


@cache
def _imported_by(source: Path) -> set[Path]:
    """The files that it imports at its top level, from Plyground or from beside itself."""
    modules = []
    for node in ast.parse(source.read_bytes()).body:
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            modules += [f"{node.module}", *(f"{node.module}.{alias.name}" for alias in node.names)]
    root = _ROOT if source.is_relative_to(_ROOT) else source.parent
    return {file for module in modules for file in (*_files_of(module, _ROOT), *_files_of(module, root))}


def _files_of(module: str, root: Path) -> Iterator[Path]:
    path = root.joinpath(*module.split("."))
    return filter(Path.is_file, (path.with_suffix(".py"), path / "__init__.py"))


class _Locator(caching._CacheLocator):  # type: ignore[misc]
    def __init__(self, function: Any) -> None:
        self._function = function
        self._py_file = function.__code__.co_filename

    @classmethod
    def from_function(cls, function: Any, _file: str) -> "_Locator":
        return cls(function)

    def get_cache_path(self) -> str:
        return str(_folder_for(Path(self._py_file)))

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


class KernelCache(caching.FunctionCache):  # type: ignore[misc]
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
