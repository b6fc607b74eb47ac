import os
import subprocess
import sys
from pathlib import Path

CHECKED = {**os.environ, "NUMBA_BOUNDSCHECK": "1"}
OVERRUN = """
import numpy as np
from ai.triad.kernels import value_moves
from ai.triad.layout import DEAL
value_moves(np.zeros(1, DEAL)[0], 46, 0, 0)
"""


def run_checked(*arguments):
    return subprocess.run([sys.executable, *arguments], env=CHECKED, capture_output=True, text=True)


def test_the_kernel_tests_pass_with_bounds_checked():
    assert "IndexError" in run_checked("-c", OVERRUN).stderr
    tests, chosen = (
        Path(__file__).with_name("test_triad_solver.py"),
        "signature or captures or legal or chaos",
    )
    result = run_checked("-m", "pytest", "-q", "-p", "no:cacheprovider", "-k", chosen, str(tests))
    assert result.returncode == 0, result.stdout
