"""Running every entrant of a comparison, one depth after another."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from ai.lab.best_case import fewest_nodes
from ai.lab.tracing import run_experiment
from ai.runtime.control import Control
from model import limits
from model.analysis import Analysis, Limits
from model.errors import InputError
from model.lab.comparison import MINIMAX, Comparison, Variant, variants
from model.lab.experiment import Experiment, Switches

SECONDS_EACH = 10.0

Guest = Callable[[Limits, Control], Analysis]  # another player, such as a bot, asked for its move


def compare(
    experiment: Experiment,
    control: Control,
    seconds: float = SECONDS_EACH,
    guests: Mapping[str, Guest] | None = None,
) -> Comparison:
    """An entrant drops out when one search takes over `seconds`. The results so far are reported."""
    results: dict[Variant, tuple[Analysis, ...]] = {}
    best_case: tuple[int, ...] = ()
    asked = {Variant(title, "", Switches()): guest for title, guest in (guests or {}).items()}
    running = [*variants(experiment), *asked]
    for depth in range(1, (experiment.depth or limits.SEARCH_DEPTH) + 1):
        for variant in list(running):
            with control.within(seconds) as timed:
                guest = asked.get(variant)
                found = _ask(guest, depth, timed) if guest else _measure(experiment, variant, depth, timed)
            if found:
                results[variant] = (*results.get(variant, ()), found)
                control.report(Comparison(experiment, dict(results), best_case))
            else:
                running.remove(variant)
        if MINIMAX in running and len(best_case) == depth - 1 and not experiment.selection:
            with control.within(2 * seconds) as timed:
                if fewest := fewest_nodes(replace(experiment, depth=depth), timed):
                    best_case += (fewest,)
        if not running or _has_reached_the_end(results, running):
            break
    return Comparison(experiment, results, best_case)


def _ask(guest: Guest, depth: int, control: Control) -> Analysis | None:
    try:
        found = guest(Limits(depth=depth, seed=0), control)
    except InputError:
        if not control.stopped:
            raise
    return None if control.stopped else replace(found, depth=depth)


def _measure(experiment: Experiment, variant: Variant, depth: int, control: Control) -> Analysis | None:
    try:
        changed = replace(experiment, algorithm=variant.algorithm, switches=variant.switches, depth=depth)
        found = run_experiment(changed, control)
    except InputError:
        if variant == MINIMAX:
            raise
        return None  # this algorithm does not fit the game
    return found if found.depth else None


def _has_reached_the_end(results: dict[Variant, tuple[Analysis, ...]], running: list[Variant]) -> bool:
    """A search that met chance or left moves out is never proven; it is done when its tree stops growing."""
    if MINIMAX in running and results[MINIMAX][-1].proven:
        return True
    latest = (results[variant][-2:] for variant in running)
    return all(last[-1].proven or (len(last) == 2 and last[0].nodes == last[1].nodes) for last in latest)
