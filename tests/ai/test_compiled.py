import os
import subprocess
import sys
from pathlib import Path

import pytest

KERNEL = """
from ai.compiled import kernel

@kernel("int64(int64)")
def triple(number):
    return 3 * number

print(triple(14), "loaded" if triple.stats.cache_hits else "compiled")
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "tiny.py").write_text(KERNEL)

    def run(cache):
        env = {**os.environ, "PLYGROUND_CACHE": str(cache), "PYTHONPATH": str(Path(__file__).parents[2])}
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
    [path] = cache.rglob(files)
    path.write_bytes(damage(path.read_bytes()))
    assert [run(cache), run(cache)] == ["42 compiled", "42 loaded"]


def test_a_cache_that_cannot_be_written_is_done_without(run, tmp_path):
    assert run(tmp_path / "tiny.py" / "below-a-file") == "42 compiled"
