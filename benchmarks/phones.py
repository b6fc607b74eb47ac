"""Measures how soon a move reaches five other phones while `master` thinks, and the window's frames.

Run it on a quiet machine, with a display. It listens on loopback only.
"""

import argparse
import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median, quantiles
from typing import Any

from aiohttp import ClientSession

_OPENING_MOVES = 6  # not counted: the kernels are still being loaded
_HINT_SECONDS = 0.15  # from asking for a hint until moving, which is far less than the search takes


class Phones:
    """Six of them, in a process of their own. Each asks for a hint, and moves while `master` seeks it."""

    def __init__(self, links: list[str], moves: int) -> None:
        self._links, self._moves = links, moves
        self._sent: dict[int, float] = {}  # by step
        self._arrived: dict[int, list[float]] = defaultdict(list)
        self._done = asyncio.Event()

    def measure(self) -> list[float]:
        """For each move, the milliseconds from sending it until the last of the other five has it."""
        asyncio.run(self._play())
        steps = sorted(self._sent)[_OPENING_MOVES:][: self._moves]
        assert all(len(self._arrived[step]) == len(self._links) - 1 for step in steps)
        return [1000 * (max(self._arrived[step]) - self._sent[step]) for step in steps]

    async def _play(self) -> None:
        async with ClientSession(raise_for_status=True) as web, asyncio.TaskGroup() as group:
            phones = [group.create_task(self._follow(web, link)) for link in self._links]
            await self._done.wait()
            for phone in phones:
                phone.cancel()

    async def _follow(self, web: ClientSession, link: str) -> None:
        version, step, own = "", 0, set()
        while True:
            state = await (await web.get(f"{link}/state?after={version}")).json()
            for made in set(range(step, state["step"])) - own:
                self._arrived[made].append(time.perf_counter())
            version, step = state["version"], state["step"]
            if state["moves"]:
                await web.post(f"{link}/hint", json={})
                if len(self._sent) < _OPENING_MOVES:
                    while not (await (await web.get(f"{link}/state")).json())["hint"]:
                        await asyncio.sleep(_HINT_SECONDS)
                await asyncio.sleep(_HINT_SECONDS)
                if len(self._sent) == _OPENING_MOVES + self._moves:
                    return self._done.set()
                own.add(step)
                self._sent[step] = time.perf_counter()
                await web.post(f"{link}/move", json={"move": furthest(state), "step": step})


def furthest(state: dict[str, Any]) -> str:
    holes = state["picture"]["holes"]
    choice = min(state["choices"], key=lambda each: holes[each["route"][-1]][1] - holes[each["route"][0]][1])
    return str(choice["move"])


def measure(links: list[str], moves: int) -> list[float]:
    return Phones(links, moves).measure()


def report_delays(where: str, times: list[float]) -> None:
    high = quantiles(times, n=20, method="inclusive")[-1]
    print(
        f"{where}: {len(times)} moves reached all five other phones in a median of {median(times):.1f} ms; "
        f"95th percentile {high:.1f} ms, slowest {max(times):.1f} ms"
    )


def without_a_window(moves: int) -> None:
    command = [
        sys.executable,
        "-m",
        "controller.main",
        "host",
        "checkers",
        "--port",
        "0",
        "--hints",
        "--json",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as host:
        try:
            assert host.stdout
            links = list(json.loads(host.stdout.readline())["seats"].values())
            report_delays("plyground host", measure(links, moves))
        finally:
            host.terminate()


def in_the_window(moves: int) -> None:
    """`master` stands in for every other phone, so it thinks as each move goes out, too."""
    from PySide6.QtWidgets import QApplication
    from window import Frames, report, table_of, wait_until

    from controller.phones.screen import PhonesScreen
    from controller.window.shell.app import App
    from controller.window.shell.launch import favour_the_window
    from model.guests import Seating

    favour_the_window()
    _qt, app = QApplication([]), App(table_of(*["human", "{player: master, seconds: 0.6}"] * 3))
    app.window.show()
    wait_until(lambda: app.searcher.is_ready(app.record.game))
    app.show_tool("phones")
    screen = app.screens["phones"]
    assert isinstance(screen, PhonesScreen)
    screen.widget.accept()
    host, guests = screen.host, screen.host.guests
    for name, seat in dict(app.record.seats).items():
        host.arrange(Seating.offer, name)
        host.seating.join(guests.invitation, name, name)
        if not seat.player.is_person:
            host.seating.stand_in(name)
    host.allow(hints=True, undo=False)
    frames = Frames(app)
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        times = process.submit(measure, list(map(host.link, guests.guests)), moves)
        wait_until(times.done)
    app.shut_down()
    report_delays("The window", times.result())
    report("Its frames meanwhile", frames.gaps())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=60, help="to time at each table (default: %(default)s)")
    moves = parser.parse_args().moves
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"PLYGROUND_HOME": home, "PLYGROUND_LISTEN": "127.0.0.1"}
        without_a_window(moves)
        in_the_window(moves)


if __name__ == "__main__":
    main()
