"""How many cores there are, and how many threads a search takes."""

import os

from model.analysis import Limits

_MOST_DEFAULT_THREADS = 8


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def threads_for(limits: Limits, spare_cores: int = 0) -> int:
    """As many as were asked for; else one if the result must repeat; else one for each core not spared."""
    if limits.threads:
        return limits.threads
    if limits.nodes or limits.depth or limits.seed is not None:
        return 1
    return max(1, min(_MOST_DEFAULT_THREADS, usable_cores() - spare_cores))
