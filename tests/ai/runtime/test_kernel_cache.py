import os
import subprocess
import sys
from pathlib import Path

import pytest

FILES = {
    "tiny": """
from ai.runtime.kernels import kernel
from shared_kernels import factor

@kernel
def triple(number: int) -> int:
    return factor(1) * number

print(triple(14), "loaded" if triple._cache_hits else "compiled")
""",
    "shared_kernels": """
from ai.runtime.kernels import inner_kernel
from constants import FACTORS

@inner_kernel
def factor(place: int) -> int:
    return FACTORS[place]
""",
    "constants": "import numpy\nFACTORS = numpy.array([0, 3])\nUNUSED = 1\n",
}
# Each prints the name of a kernel's file, with nothing compiled.
NAMING = """
import numba, numpy as np, ai.runtime.kernel_cache
from ai.runtime.kernels import Annotated, kernel, machine_level
ai.runtime.kernel_cache.KernelCache.load = lambda _cache: None
def name(width=np.int8, table=np.arange(5000), added=1, limit=9, options={}):
    scope = {"__name__": "__main__", "TABLE": table, "LIMITS": (limit,), "Row": Annotated[object, [width]]}
    scope["plus"] = machine_level(lambda _context: added)
    exec("def f(row: Row) -> int: return TABLE[row[0]] + plus() + LIMITS[0]", scope)
    return kernel(scope["f"], **options)._cache.path.name
table = np.arange(5000); table[2500] = 0
changes = {}, {}, {"width": np.int16}, {"table": table}, {"added": 2}, {"limit": 9.0}
print(*(name(**change) for change in changes), name(options={"fastmath": True}))
"""


@pytest.fixture
def run(tmp_path):
    for name, source in (FILES | {"naming": NAMING}).items():
        (tmp_path / f"{name}.py").write_text(source)

    def run(cache=tmp_path / "cache", module="tiny"):
        env = {**os.environ, "PLYGROUND_CACHE": str(cache), "PYTHONPATH": str(Path(__file__).parents[3])}
        command = [sys.executable, "-B", "-m", module]
        return subprocess.check_output(command, cwd=tmp_path, env=env, text=True).strip()

    return run


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def test_a_damaged_cache_is_rebuilt(run, tmp_path):
    run()
    caller, callee = (next(tmp_path.glob(f"cache/*/*.{name}-*")) for name in ("triple", "factor"))
    content = caller.read_bytes()
    caller.write_bytes(content[:900] + b"\1" * 64 + content[964:])
    callee.write_bytes(callee.read_bytes()[:40])
    assert [run(), run()] == ["42 compiled", "42 loaded"]


def test_a_cache_that_cannot_be_written_is_done_without(run, tmp_path):
    assert run(tmp_path / "tiny.py" / "below-a-file") == "42 compiled"


def test_only_a_change_that_reaches_a_kernel_has_it_compiled_afresh(run, tmp_path):
    run()
    edit(tmp_path / "constants.py", "UNUSED = 1", "UNUSED = 2")
    edit(tmp_path / "tiny.py", "@kernel", "# a comment\n@kernel")
    assert run() == "42 loaded"
    edit(tmp_path / "tiny.py", "* number", "* number + 1")
    assert run() == "43 compiled"  # against the cached callee
    edit(tmp_path / "constants.py", "3]", "10]")
    assert run() == "141 compiled"


def test_a_kernels_name_stands_for_its_types_tables_intrinsics_constants_and_options(run):
    first, again, *changed = run(module="naming").split()
    assert first == again
    assert len({first, *changed}) == 6


def test_the_games_kernels_have_the_same_names_in_another_process():
    from ai.runtime.loading import load_games
    from model.games import game_named

    load_games([game_named("checkers"), game_named("triad")])
    code = """
from ai.runtime.loading import load_if_cached
from model.games import game_named
assert load_if_cached(game_named("checkers")) and load_if_cached(game_named("triad"))
"""
    subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[3], check=True)
