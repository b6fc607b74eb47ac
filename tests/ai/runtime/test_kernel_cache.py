import os
import subprocess
import sys
from pathlib import Path

import pytest

KERNEL = """
from ai.runtime.kernels import kernel
from shared_kernels import factor

@kernel
def triple(number: int) -> int:
    return factor() * number

print(triple(14), "loaded" if triple.stats.cache_hits else "compiled")
"""
SHARED = """
from ai.runtime.kernels import kernel
from constants import FACTOR

@kernel
def factor() -> int:
    return FACTOR
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "constants.py").write_text("FACTOR = 3")
    (tmp_path / "shared_kernels.py").write_text(SHARED)
    (tmp_path / "tiny.py").write_text(KERNEL)

    def run(cache):
        env = {**os.environ, "PLYGROUND_CACHE": str(cache), "PYTHONPATH": str(Path(__file__).parents[3])}
        return subprocess.check_output(
            [sys.executable, "-m", "tiny"], cwd=tmp_path, env=env, text=True
        ).strip()

    return run


def blot_the_middle(content):
    middle = len(content) // 2
    return content[:middle] + b"\1" * 64 + content[middle + 64 :]


@pytest.mark.parametrize(
    ("files", "damage"), [("*.nbc", blot_the_middle), ("*.nbi", lambda content: content[:40])]
)
def test_a_damaged_cache_is_rebuilt(run, tmp_path, files, damage):
    cache = tmp_path / "cache"
    run(cache)
    [path] = cache.glob(f"*/tiny-*/{files}")
    path.write_bytes(damage(path.read_bytes()))
    assert [run(cache), run(cache)] == ["42 compiled", "42 loaded"]


def test_a_cache_that_cannot_be_written_is_done_without(run, tmp_path):
    assert run(tmp_path / "tiny.py" / "below-a-file") == "42 compiled"


def test_a_change_two_imports_away_is_compiled_afresh(run, tmp_path):
    assert [run(tmp_path / "cache"), run(tmp_path / "cache")] == ["42 compiled", "42 loaded"]
    (tmp_path / "constants.py").write_text("FACTOR = 10")
    assert run(tmp_path / "cache") == "140 compiled"
