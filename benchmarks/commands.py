"""Times every command and every tool of the window, warm and installed from a wheel.

    python benchmarks/commands.py . ../an-earlier-checkout

Each figure is the least processor time of some runs, children included, in seconds. It needs Linux or macOS.
A command that fails shows "nan".
"""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

SIX = "six-seats.yaml --players easy,greedy,greedy,greedy,greedy,greedy --workers 1"
# Each with a small input, then a large one. A command that runs to a clock is given next to no time.
COMMANDS = [
    "--version",
    "analyse triad --seed 1",
    "analyse checkers --player easy",
    "analyse six.yaml --player hard",
    "analyse small-tree.yaml",
    "analyse large-tree.yaml",
    "analyse large-block.yaml",
    "analyse connect4 --plugin connect_four.py --player alphabeta --depth 7",
    "play tictactoe --player easy",
    "play six.yaml --player easy",
    "render triad out/picture.png",
    "render large-tree.yaml out/picture.svg",
    "lab small-tree.yaml out/tree.png",
    "lab small-tree.yaml out/steps.pdf",
    "lab large-tree.yaml out/tree.svg",
    "lab six.yaml --compare --depth 3",
    "worksheet out/sheet.pdf --seed 1",
    "worksheet out/sheet.pdf --seed 1 --count 100 --depth 4",
    "arena tictactoe --players easy,hard --workers 1 --games 4 --out out",
    f"arena {SIX} --games 60 --out out",
    f"arena {SIX} --games 60 --out out --report out/report.html",
    "review triad.yaml",
    "review six.yaml",
    "effectiveness out/chart.png --seconds 0.1",
    "check connect_four.py",
    "cards",
    "cards cards.csv",
    "engine",
    "host triad --port 0 --json",
    "desktop",
]
WINDOW_INPUTS = ["triad.yaml", "six.yaml", "large-tree.yaml"]
OPEN_EACH_TOOL = """
import json, os, sys, time
from pathlib import Path
from PySide6.QtWidgets import QApplication
from controller.window.shell.app import App
from model.files.saved_game import load_game

times, before = {}, 0
def lap(name):
    global before
    qt.processEvents()
    times[f"window {sys.argv[1]}: {name}"] = time.thread_time() - before
    before = time.thread_time()
qt, app = QApplication([]), App(load_game(Path(sys.argv[1])))
app.window.show()
lap("launch")
for name in app.tools:
    app.show_tool(name)
    lap(name)
print(json.dumps(times), flush=True)
app.shut_down()
os._exit(0)
"""


class Installation:
    def __init__(self, checkout: Path, folder: Path, inputs: Path) -> None:
        self._bin, self._inputs, self._examples = folder / "bin", inputs, checkout / "examples"
        self._environment = {name: text for name, text in os.environ.items() if not name.startswith("PYTHON")}
        self._environment |= {"PLYGROUND_LISTEN": "127.0.0.1", "QT_QPA_PLATFORM": "offscreen"}
        self._environment |= dict.fromkeys(("PLYGROUND_HOME", "XDG_DATA_HOME"), str(inputs / "out" / "home"))
        self._environment.setdefault("PLYGROUND_CACHE", str(folder / "cache"))
        if not folder.exists():
            subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([self._bin / "pip", "install", "-q", checkout], check=True, env=self._environment)
        self.seconds("engine")  # which compiles

    def seconds(self, command: str) -> float:
        process = self._start("plyground", *shlex.split(command))
        assert process.stdin
        assert process.stdout
        with process.stdin, process.stdout:
            process.stdin.write(b'{"op": "hello"}\n' if command == "engine" else b"")
            process.stdin.close()
            process.stdout.readline()
            if serves := command.startswith("host"):
                process.terminate()
            process.stdout.read()
        _pid, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
        return usage.ru_utime + usage.ru_stime if serves or not status else float("nan")

    def window(self, name: str) -> dict[str, float]:
        """The time of the window's own thread, during which it cannot answer."""
        return json.loads(self._start("python", "-P", "-c", OPEN_EACH_TOOL, name).communicate()[0])

    def _start(self, program: str, *arguments: str) -> subprocess.Popen[bytes]:
        shutil.rmtree(self._inputs / "out", ignore_errors=True)
        (self._inputs / "out").mkdir()
        shutil.copy(self._examples / "connect_four.py", self._inputs)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        return subprocess.Popen(
            [self._bin / program, *arguments], cwd=self._inputs, env=self._environment, **pipes
        )


def make_inputs(folder: Path, installation: Installation, seed: int) -> None:
    rng = Random(seed)

    def tree(depth: int, branching: int) -> object:
        return [tree(depth - 1, branching) for _ in range(branching)] if depth else rng.randrange(-99, 100)

    cards = (f"Card {number},{','.join(rng.choices('123456789A', k=4))}\n" for number in range(1000))
    for name, text in {
        "small-tree.yaml": f"game: tree\ntree: {tree(3, 3)}",
        "large-tree.yaml": f"game: tree\ntree: {tree(7, 4)}",
        "large-block.yaml": "game: blocks\nsize: [19, 17, 12]",
        "six-seats.yaml": "game: checkers\nplayers: 6",
        "cards.csv": "name,top,right,bottom,left\n" + "".join(cards),
    }.items():
        (folder / name).write_text(text)
    for name, start in (("six", SIX), ("triad", "triad --players greedy,easy")):
        installation.seconds(f"arena {start} --games 1 --seed {seed} --out out --save-game 1")
        game = (folder / "out" / "game-1.yaml").read_text()
        moves = re.findall(r"[\w-]+", re.search(r"(?ms)^moves: (\[.*?\])", game)[1])
        position = game[: game.index("seats:")]  # so that people have the seats, and no computer starts
        (folder / f"{name}.yaml").write_text(f"{position}moves: {moves[: len(moves) * 9 // 10]}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("checkouts", nargs="+", type=Path, help="the earliest last, as it writes the inputs")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--seed", type=int, default=1, help="of the inputs")
    parser.add_argument("--only", default="", help="a pattern for the commands to time, or 'window'")
    parser.add_argument("--keep", type=Path, help="a folder for the installations, to use them again")
    options = parser.parse_args()

    def show(name: str, times: list[float]) -> None:
        ratio = f"{times[-1] / times[0]:5.1f}x" if len(times) > 1 else ""
        print(*(f"{seconds:6.2f}" for seconds in times), ratio, name, flush=True)

    with tempfile.TemporaryDirectory() as scratch:
        (inputs := Path(scratch, "inputs")).mkdir()
        installed = [
            Installation(checkout.resolve(), Path(options.keep or scratch, str(number)).resolve(), inputs)
            for number, checkout in enumerate(options.checkouts)
        ]
        make_inputs(inputs, installed[-1], options.seed)
        for command in filter(re.compile(options.only).search, COMMANDS):
            show(command, [min(one.seconds(command) for _ in range(options.runs)) for one in installed])
        for name in WINDOW_INPUTS if re.search(options.only, "window") else ():
            runs = [[one.window(name) for _ in range(options.runs)] for one in installed]
            for step in runs[0][0]:
                show(step, [min(run.get(step, float("nan")) for run in each) for each in runs])


if __name__ == "__main__":
    main()
