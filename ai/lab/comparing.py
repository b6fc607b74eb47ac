"""Running every entrant of a comparison, one depth after another."""

from dataclasses import replace

from ai.lab.best_case import fewest_nodes
from ai.lab.tracing import run_experiment
from ai.runtime.control import Control
from model import limits
from model.analysis import Analysis
from model.errors import InputError
from model.lab.comparison import MINIMAX, Comparison, Variant, variants
from model.lab.experiment import Experiment

SECONDS_EACH = 10.0


def compare(experiment: Experiment, control: Control, seconds: float = SECONDS_EACH) -> Comparison:
    """An entrant drops out when one search takes over `seconds`. The results so far are reported."""
    results: dict[Variant, tuple[Analysis, ...]] = {}
    best_case: tuple[int, ...] = ()
    running = list(variants(experiment))
    for depth in range(1, (experiment.depth or limits.SEARCH_DEPTH) + 1):
        for variant in list(running):
            if found := _measure(replace(experiment, depth=depth), variant, seconds, control):
                results[variant] = (*results.get(variant, ()), found)
                control.report(Comparison(experiment, dict(results), best_case))
            else:
                running.remove(variant)
        if MINIMAX in running and len(best_case) == depth - 1:
            with control.within(2 * seconds) as timed:
                if fewest := fewest_nodes(replace(experiment, depth=depth), timed):
                    best_case += (fewest,)
        if not running or _has_reached_the_end(results, running):
            break
    return Comparison(experiment, results, best_case)


def _measure(experiment: Experiment, variant: Variant, seconds: float, control: Control) -> Analysis | None:
    try:
        with control.within(seconds) as timed:
            found = run_experiment(
                replace(experiment, algorithm=variant.algorithm, switches=variant.switches), timed
            )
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
