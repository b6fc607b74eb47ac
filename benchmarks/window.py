"""Measures how promptly the window responds. Run it on a quiet machine, with a display."""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import pairwise
from statistics import median

from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer
from PySide6.QtWidgets import QApplication

from controller.window.shell.app import App
from controller.window.shell.launch import favour_the_window
from model.analysis import Analysis, Limits
from model.checkers import GAME
from model.checkers.board import CORNERS
from model.files.document import parse_document
from model.files.saved_game import read_record
from model.player import STRONGEST
from model.record import AnyRecord
from model.seats import Seat

# The real entry point, which says when the board is first painted and then quits as a user would.
FIRST_PAINT = """
from PySide6.QtCore import QTimer
from controller.main import main
from view.checkers.board import CheckersBoard as Board
paint, painted = Board.paintEvent, []
def first(board, event):
    paint(board, event)
    if not painted:
        painted.append(print(flush=True))
        QTimer.singleShot(1500, lambda: (print(flush=True), board.window().close()))
Board.paintEvent = first
main([])
"""


class Frames(QObject):
    """The gaps between successive paints of one animation, while a computer thinks."""

    def __init__(self, app: App) -> None:
        super().__init__()
        self._app = app
        self._times: list[float | None] = []
        app.presenter.board.installEventFilter(self)
        app.presenter.board.motion.finished.connect(lambda: self._times.append(None))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:  # noqa: N802
        if event.type() == QEvent.Type.Paint and self._app.presenter.board.motion.running:
            self._times.append(time.perf_counter() if self._app.turns.thinking else None)
        return False

    def gaps(self) -> list[float]:
        return [1000 * (later - earlier) for earlier, later in pairwise(self._times) if earlier and later]


class ArrowPaints(QObject):
    """For each change of the arrows of a search, the time from the change until the window is painted."""

    def __init__(self, app: App) -> None:
        super().__init__()
        self.times: list[float] = []
        board, show = app.presenter.board, app.presenter.board.show_thinking

        def timed(analysis: Analysis | None) -> None:
            start = time.perf_counter()
            show(analysis)
            if analysis and not board.motion.running:
                QApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)
                self.times.append(1000 * (time.perf_counter() - start))

        board.show_thinking = timed  # type: ignore[method-assign]


def report(what: str, times: list[float]) -> None:
    within = sum(each <= 20 for each in times) / len(times)
    print(f"{what}: {within:.2%} of {len(times):,} within 20 ms, the median {median(times):.1f} ms")


def wait_until(condition: Callable[[], bool]) -> float:
    start, loop, timer = time.perf_counter(), QEventLoop(), QTimer(interval=5)
    timer.timeout.connect(lambda: condition() and loop.quit())
    timer.start()
    loop.exec()
    return time.perf_counter() - start


def table_of(*players: str) -> AnyRecord:
    seats = ", ".join(f"{corner}: {player}" for corner, player in zip(CORNERS, players, strict=True))
    return read_record(parse_document(f"{{game: checkers, seats: {{{seats}}}}}"))


def first_launch(folder: str) -> None:
    env = {**os.environ, "PLYGROUND_CACHE": folder, "PLYGROUND_HOME": folder}
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", FIRST_PAINT], env=env, stdout=subprocess.PIPE) as process:
        assert process.stdout
        process.stdout.readline()
        print(f"First launch, nothing compiled: board painted after {time.perf_counter() - start:.2f} s")
        process.stdout.readline()
        start = time.perf_counter()
    print(f"Quit while compiling: process gone after {time.perf_counter() - start:.3f} s")


def interruptions(app: App, player: str) -> None:
    page = app.window.play
    for name, interrupt in (("Stop", page.thinking.move_now.trigger), ("Undo", page.undo.trigger)):
        record = table_of("human", f"{{player: {player}, seconds: 600}}", *["human"] * 4)
        record.play_text("d1-e5")
        app.play(record)
        deadline = time.perf_counter() + 2
        wait_until(lambda deadline=deadline: time.perf_counter() > deadline)
        start = time.perf_counter()
        interrupt()
        wait_until(lambda: app.turns.persons_turn and not app.jobs.busy)
        print(f"{name} during a search by {player}: {time.perf_counter() - start:.3f} s")


def thinking_on_the_board(app: App) -> None:
    frames, arrows = Frames(app), ArrowPaints(app)
    app.window.play.thinking.on_board.setChecked(True)
    record = table_of(*["{player: master, seconds: 1.5}", "{player: opps, seconds: 1.5}"] * 3)
    for _move in range(36):  # to a crowded middle, where the arrows are long
        record.play(max(GAME.moves(record.state), key=lambda move: GAME.gain(record.state, move)))
    app.play(record)
    wait_until(lambda: len(app.record.main_line()) >= 36 + 24)
    report("Frames with thinking on the board", frames.gaps())
    report("Its arrows, drawn anew", arrows.times)
    app.window.play.thinking.on_board.setChecked(False)


def six_masters(app: App) -> None:
    frames = Frames(app)
    app.play(table_of(*["{player: master, seconds: 0.5}"] * 6))
    wait_until(lambda: len(app.record.main_line()) >= 60)
    report("Frames during searches", frames.gaps())
    app.window.play.speed.value = "instant"
    for seat in app.record.seats:
        app.turns.change_seat(seat, Seat(STRONGEST.limited(Limits(seconds=0.1))))
    wait_until(lambda: app.turns.mover is None)
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", nargs=2, type=int, metavar=("WIDTH", "HEIGHT"), help="of the window")
    size = parser.parse_args().size
    with tempfile.TemporaryDirectory() as cold, tempfile.TemporaryDirectory() as home:
        first_launch(cold)
        os.environ["PLYGROUND_HOME"] = home
        favour_the_window()
        _qt, app = QApplication([]), App()
        if size:
            app.window.resize(*size)
        app.window.show()
        wait_until(lambda: app.searcher.is_ready(app.record.game))
        thinking_on_the_board(app)
        six_masters(app)
        for player in ("master", "paranoid"):
            interruptions(app, player)
        app.play(table_of(*["{player: master, seconds: 600}"] * 6))
        deadline = time.perf_counter() + 2
        wait_until(lambda: time.perf_counter() > deadline)
        start = time.perf_counter()
        app.window.close()
        print(f"Quit during a search: {time.perf_counter() - start:.3f} s")


if __name__ == "__main__":
    main()
