"""Ending a user's code that never returns. A thread looks at the stacks, so that a call costs nothing."""

import _thread
import faulthandler
import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from types import FrameType

from model.language import _

USERS_MODULES = "plyground_plugin_"  # how the name of each module of a user's begins
USUAL_PATIENCE = 20.0
_TICK_SECONDS = 0.1  # ticks are counted, not seconds, so that a pause of the whole process costs one
_TICKS_TO_UNWIND = 10
_SPARE_SECONDS = 3
_STARTERS_OF_THREADS = ("threading", "concurrent.futures.thread")


class Stuck(BaseException):
    """Raised inside the user's code, where `except Exception` does not catch it."""


@dataclass
class Patience:
    """In seconds."""

    to_load: float = USUAL_PATIENCE  # for the top level of a file
    to_answer: float = USUAL_PATIENCE  # for one call of a function
    give_up: Callable[[str], None] | None = None  # ends the process, if the code sleeps or catches Stuck

    def reason(self, outermost: FrameType) -> str:
        message = _("It had not finished after {seconds:g} s, so it was ended here. Look for an endless loop")
        return message.format(seconds=self.allowed(outermost))

    def allowed(self, outermost: FrameType) -> float:
        return self.to_load if outermost.f_code.co_name == "<module>" else self.to_answer


patience = Patience()
_started = threading.Lock()


def longest_move(seconds: float) -> float:
    """When a move with this time limit is given up for lost. A busy machine should lose none."""
    return 2 * seconds + 2


def is_users(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith(USERS_MODULES)


def users_frames(frame: FrameType | None) -> list[FrameType]:
    """Those of a stack, the innermost first."""
    frames = []
    while frame:
        if is_users(frame):
            frames.append(frame)
        frame = frame.f_back
    return frames


@contextmanager
def watching(wanted: Patience) -> Iterator[None]:
    """The patience of this whole process, and of the children that it starts meanwhile."""
    before = dict(vars(patience))
    vars(patience).update(vars(wanted))
    try:
        yield
    finally:
        vars(patience).update(before)


def start() -> None:
    """Once. The thread is not one of `threading`, since nothing should wait for it or count it."""
    if _started.acquire(blocking=False):
        _arm_last_resort()
        _thread.start_new_thread(_watch, ())


def _watch() -> None:
    ticks: dict[FrameType, int] = {}  # by the outermost frame of each call under way
    while True:
        time.sleep(_TICK_SECONDS)
        _arm_last_resort()
        with suppress(AttributeError):  # Python 3.11 has handed back a freed frame; the next look is sound
            ticks = dict(_look(_calls_under_way(), ticks))


def _calls_under_way() -> dict[int, list[FrameType]]:
    """The user's frames, by thread. Nothing of ours waits for a thread that their own code has started."""
    was_collecting, calls = gc.isenabled(), {}
    gc.disable()  # a collection halfway through fetching a frame would let its thread run on and free it
    try:
        for thread, top in sys._current_frames().items():
            caller = frames[-1].f_back if (frames := users_frames(top)) else None
            if caller and caller.f_globals.get("__name__") not in _STARTERS_OF_THREADS:
                calls[thread] = frames
    finally:
        if was_collecting:
            gc.enable()
    return calls


def _look(stacks: dict[int, list[FrameType]], ticks: dict[FrameType, int]) -> Iterator[tuple[FrameType, int]]:
    for thread, frames in stacks.items():
        count = ticks.get(frames[-1], 0) + 1
        overdue = count - patience.allowed(frames[-1]) / _TICK_SECONDS
        if overdue > _TICKS_TO_UNWIND and patience.give_up:
            place = _("{path}, line {line}").format(
                path=frames[0].f_code.co_filename, line=frames[0].f_lineno
            )
            patience.give_up(f"{place}: {patience.reason(frames[-1])}.")
        if overdue > 1:
            import ctypes

            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(Stuck))
        yield frames[-1], count


def _arm_last_resort() -> None:
    """A loop inside a built-in, such as sum(count()), keeps the GIL and so silences the watchdog.

    The system then ends the process, and its stacks are printed. Windows has no such timer.
    """
    if sys.platform != "win32":
        if patience.give_up:
            faulthandler.register(signal.SIGVTALRM, file=2, chain=True)
        seconds = patience.to_load + _SPARE_SECONDS + (os.cpu_count() or 1)  # it counts every core's time
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds if patience.give_up else 0)
