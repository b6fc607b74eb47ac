"""Compiled code checks no bounds, so the kernels' tests are run once more with the checks compiled in."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

OPTIMISING = {"checkers": "0", "triad": "1"}  # more would take longer to compile than it saves in the tests
RUN = """
import sys, numpy, pytest
from ai.runtime.kernels import Ints, kernel

@kernel
def second(numbers: Ints) -> int:
    return numbers[1]

with pytest.raises(IndexError):
    second(numpy.zeros(1, numpy.int64))
sys.exit(pytest.main(["-q", "-p", "no:cacheprovider", "-k", *sys.argv[1:]]))
"""
TESTS = {
    "checkers": (
        "(kernels and not alphabeta) or any_rules or colours_finish",
        "test_checkers_kernels.py",
        "test_compiled_minimax.py",
    ),
    "triad": (
        "signature or captures or legal or chaos or expectimax or hidden_card or few_matches",
        "test_triad_solver.py",
    ),
}


@pytest.mark.parametrize("game", TESTS)
def test_the_kernel_tests_pass_with_bounds_checked(game):
    chosen, *names = TESTS[game]
    files = [Path(__file__).with_name(game) / name for name in names]
    command = [sys.executable, "-c", RUN, chosen, *files]
    checked = {"NUMBA_BOUNDSCHECK": "1", "NUMBA_OPT": OPTIMISING[game]}
    result = subprocess.run(command, env=os.environ | checked, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
