import csv
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

TEXTBOOK = "[[3,12,8],[2,4,6],[14,5,2]]"


def test_it_exports_with_no_display(tmp_path):
    files = [tmp_path / name for name in ("tree.png", "tree.svg", "nodes.csv")]
    bare = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "QT_QPA_PLATFORM")}
    command = [sys.executable, "-m", "controller.main", "lab", TEXTBOOK, *files]
    done = subprocess.run(command, env=bare, cwd=Path(__file__).parents[3], capture_output=True, check=True)
    assert b"Move 1, value 3 (proven)" in done.stdout
    assert QImage(str(files[0])).width() >= 900
    assert ">≤" in files[1].read_text(encoding="utf-8")
    rows = list(csv.DictReader(files[2].read_text().splitlines()))
    assert [row["nodes"] for row in rows if row["depth"] == "2"] == ["13", "11", "9", "9", "9", "9"]


@pytest.mark.parametrize(
    ("options", "nodes"),
    [
        ([], 11),
        (["--no-pruning"], 13),
        (["--player", "minimax"], 13),
        (["--ordering"], 9),
        (["--depth", "1"], 4),
        (["--player", "minimax:width=2"], 7),
    ],
)
def test_the_switches(run, options, nodes):
    assert f"\n{nodes} nodes" in run("lab", TEXTBOOK, *options).out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["[[1, 2], [3"], "column 10"),
        ([TEXTBOOK, "tree.gif"], ".png, .svg, .pdf or .csv"),
        ([TEXTBOOK, "--player", "master"], "--player"),
        ([TEXTBOOK, "--depth", "0"], "--depth"),
        ([TEXTBOOK, "--player", "maxn", "--pruning"], "no bounds"),
        ([TEXTBOOK, "--step", "34"], "from 1 to 33"),
        ([TEXTBOOK, "--player", "opps:seconds=1"], "to a depth"),
        ([TEXTBOOK, "--players", "bot:nobody"], "no bot called"),
    ],
)
def test_bad_input_is_refused(run, arguments, message):
    assert message in run("lab", *arguments).refusal


def test_a_small_value_keeps_its_digits(run, tmp_path):
    (tmp_path / "tree.yaml").write_text("[[0.0002, 1], [0.0001, 2]]")
    assert "value 0.0002 (proven)" in run("lab", tmp_path / "tree.yaml").out
    assert "Value: +0.0002 (proven)" in run("analyse", tmp_path / "tree.yaml").out


def test_one_step_comes_with_its_sentence(run, tmp_path):
    out = run("lab", "((3 12 8) (2 4 6) (14 5 2))", tmp_path / "step.svg", "--step", "18").out
    assert out.startswith("Step 18 of 33: α ≥ β: Max is sure of 3 elsewhere")
    assert "Read as Max and Min, 2 levels, 9 leaves." in out
    assert "2 moves here are cut" in (tmp_path / "step.svg").read_text(encoding="utf-8")


def test_a_bot_joins_the_comparison(run, tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text(
        "import json, sys\nfor line in sys.stdin:\n"
        "    print(json.dumps({'move': '3', 'nodes': 100 * json.loads(line).get('depth', 0)}), flush=True)"
    )
    out = run("lab", TEXTBOOK, "--compare", "--player", "bot:mine", "--bot", f'mine="{bot.as_posix()}"').out
    assert ["bot:mine", "2", "3", "0", "200"] in [line.split()[:5] for line in out.splitlines()]


@pytest.mark.parametrize(("command", "name"), [("lab", "t.csv"), ("render", "t.svg")])
def test_a_command_does_not_write_over_its_input(run, tmp_path, command, name):
    (tmp_path / name).write_text("[[3, 12], [2, 4]]")
    assert "This is the input" in run(command, name, tmp_path / name).refusal
    assert (tmp_path / name).read_text() == "[[3, 12], [2, 4]]"


def test_slides_may_hold_the_key_steps_alone(run, tmp_path):
    assert run("lab", TEXTBOOK, "steps.pdf", "--key-steps").status == 0
    assert (tmp_path / "steps.pdf").read_bytes().count(b"/Type /Page\n") == 6
