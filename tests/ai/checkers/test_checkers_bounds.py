import os
import subprocess
import sys
from pathlib import Path

CHECKED = {**os.environ, "NUMBA_BOUNDSCHECK": "1"}
OVERRUN = """
from ai.checkers.core.board import toggle
from ai.checkers.core.layouts import BOARD, record
toggle(record(BOARD), 6, 0)
"""


def run_checked(*arguments):
    return subprocess.run([sys.executable, *arguments], env=CHECKED, capture_output=True, text=True)


def test_the_kernel_tests_pass_with_bounds_checked():
    assert "IndexError" in run_checked("-c", OVERRUN).stderr
    tests = [
        str(Path(__file__).with_name(name))
        for name in ("test_checkers_kernels.py", "test_compiled_minimax.py")
    ]
    chosen = "(kernels and not alphabeta) or any_rules or colours_finish"
    result = run_checked("-m", "pytest", "-q", "-p", "no:cacheprovider", "-k", chosen, *tests)
    assert result.returncode == 0, result.stdout
