"""What a very large trace costs the Lab: `python benchmarks/lab.py`. Times are the processor's."""

from statistics import median
from time import process_time

import psutil

from ai.lab.tracing import trace_search
from ai.runtime.control import Control
from controller.commands.waiting import start_qt
from model.files.saved_game import parse_record
from model.search import Experiment, Switches

POSITION = "{game: blocks, size: [8, 4, 3]}"
SIZE = 850, 520  # of the canvas in a window of 1240 by 860
ZOOMS, REPEATS = 15, 20


def main() -> None:
    start_qt(widgets=True)
    from view.game_view import view_of
    from view.lab.canvas import TreeCanvas

    record, before = parse_record(POSITION), psutil.Process().memory_info().rss
    started = process_time()
    outline = trace_search(Experiment(record.game, record.state, "minimax", Switches()), Control())
    seconds, added = process_time() - started, psutil.Process().memory_info().rss - before
    print(f"{outline.trace.totals.nodes:,} nodes traced in {seconds:.1f} s, adding {added / 1e6:.0f} MB")
    canvas = TreeCanvas()
    canvas.resize(*SIZE)
    canvas.show_outline(outline, view_of(record.game).styles(record.state))
    canvas.show_step(outline.trace.last_step, close_up=False)

    def frame() -> float:
        started = process_time()
        canvas.grab()
        return 1000 * (process_time() - started)

    print(f"A frame along one line: {median(frame() for _ in range(REPEATS)):.0f} ms")
    canvas.follow_line(False)
    frames = []
    for _zoom in range(ZOOMS):
        frames.append(median(frame() for _ in range(REPEATS)))
        canvas.zoom(2)
    print(f"A frame of the whole tree, by zoom: {min(frames):.0f} to {max(frames):.0f} ms")


if __name__ == "__main__":
    main()
