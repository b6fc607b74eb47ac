import runpy
import subprocess
import sys
from importlib.metadata import distribution

import pytest

import run
from run import unfit_python


@pytest.mark.parametrize(
    ("python", "words"),
    [
        (((3, 10), "linux", "x86_64", True), "from 3.11 to 3.15, and this is 3.10"),
        (((3, 14), "darwin", "x86_64", True), "on an Intel Mac, and this is 3.14. Install Python 3.13"),
        (((3, 12), "win32", "AMD64", False), "this is 32-bit 3.12"),
    ],
)
def test_a_python_that_numba_is_not_built_for_is_told_what_to_do(python, words):
    assert words in unfit_python(*python)


@pytest.mark.parametrize("python", [((3, 13), "darwin", "x86_64"), ((3, 15), "darwin", "arm64")])
def test_the_others_go_ahead(python):
    assert unfit_python(*python, True) == ""


def test_the_installation_names_no_folder_in_a_file_that_is_read_in_the_locales_encoding():
    """Or a clone under C:\\Users\\José would not start on Python 3.11."""
    [hook] = [file for file in distribution("plyground").files if file.suffix == ".pth"]
    assert hook.read_text().split()[0] == "import"


def test_ctrl_c_during_the_set_up_gives_no_traceback(monkeypatch):
    def interrupted(*_arguments, **_options):
        raise KeyboardInterrupt

    monkeypatch.setattr(subprocess, "run", interrupted)
    monkeypatch.setattr(sys, "argv", ["run.py", "--install", "never-installed"])
    with pytest.raises(SystemExit, match="130"):
        runpy.run_path(run.__file__, run_name="__main__")
