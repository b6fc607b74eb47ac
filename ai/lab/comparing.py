"""Running every entrant of a comparison, one depth after another."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from functools import cache
from math import inf
from typing import NamedTuple

from ai.lab.tracing import run_experiment
from ai.readable.search import Budget, OutOfBudgetError
from ai.runtime.control import Control
from model.analysis import Analysis, Limits
from model.errors import InputError
from model.lab.comparison import MINIMAX, Comparison, Variant, variants
from model.search import Experiment, Switches

# To prove that a position is worth at least v takes one move of ours and every reply; at most v, the
# other way round. For a uniform tree the count is Knuth and Moore's. Real trees are uneven, and
# their formula can then exceed what a search really needs, so the cheapest proof is found here.


class _Proofs(NamedTuple):
    """The nodes that it takes to prove each claim about a value; infinite if the claim is false."""

    at_least: float
    at_most: float
    exactly: float


def fewest_nodes(experiment: Experiment, control: Control) -> int | None:
    """Without a table. It takes longer than minimax, and gives None if it is stopped."""
    game, budget = experiment.game, Budget(Limits(), control)
    seat = game.to_move(experiment.state)
    allies = game.allies(experiment.state, seat)

    def children(state: Hashable, depth: float) -> list[Hashable]:
        budget.spend()
        return [game.apply(state, move) for move in game.moves(state)] if depth > 0 else []

    def events(state: Hashable, depth: float) -> list[tuple[Hashable, float]]:
        return [(game.apply(state, event), chance) for event, chance in game.chances(state) if depth > 0]

    def value(state: Hashable, depth: float) -> float:
        return inner_value(state, depth) if depth > 0 else experiment.scoring.score(state, seat)

    @cache
    def inner_value(state: Hashable, depth: float) -> float:
        if after := events(state, depth):
            return sum(chance * value(child, depth) for child, chance in after)
        values = [value(child, depth - 1) for child in children(state, depth)]
        return (max if game.to_move(state) in allies else min)(
            values or [experiment.scoring.score(state, seat)]
        )

    def proofs(state: Hashable, depth: float, claim: float) -> _Proofs:
        return inner_proofs(state, depth, claim) if depth > 0 else _outright(value(state, depth), claim, 1)

    @cache
    def inner_proofs(state: Hashable, depth: float, claim: float) -> _Proofs:
        if below := [proofs(child, depth - 1, claim) for child in children(state, depth)]:
            return _of_choice(below, game.to_move(state) in allies)
        nodes = 1 + sum(
            proofs(child, depth, value(child, depth)).exactly for child, _ in events(state, depth)
        )
        return _outright(value(state, depth), claim, nodes)

    root, depth = experiment.state, experiment.depth or inf
    try:
        return int(proofs(root, depth, value(root, depth)).exactly)
    except OutOfBudgetError:
        return None
    finally:
        inner_value.cache_clear()
        inner_proofs.cache_clear()


def _outright(value: float, claim: float, nodes: float) -> _Proofs:
    return _Proofs(*(nodes if holds else inf for holds in (value >= claim, value <= claim, value == claim)))


def _of_choice(below: list[_Proofs], maximising: bool) -> _Proofs:
    """One move shows what the mover can reach; to show that it can do no better takes them all."""
    reaching = [proof.at_least if maximising else proof.at_most for proof in below]
    capping = [proof.at_most if maximising else proof.at_least for proof in below]
    one, every = 1 + min(reaching), 1 + sum(capping)
    extras = (proof.exactly - cap for proof, cap in zip(below, capping, strict=True))
    exactly = every + min(extras) if every < inf else inf
    return _Proofs(one, every, exactly) if maximising else _Proofs(every, one, exactly)


SECONDS_EACH = 10.0

Guest = Callable[[Limits, Control], Analysis]  # another player, such as a bot, asked for its move


def compare(
    experiment: Experiment,
    control: Control,
    seconds: float = SECONDS_EACH,
    guests: Mapping[str, Guest] | None = None,
    with_best_case: bool = True,  # which takes longer than minimax
) -> Comparison:
    """An entrant drops out when one search takes over `seconds`. The results so far are reported."""
    results: dict[Variant, tuple[Analysis, ...]] = {}
    best_case: tuple[int, ...] = ()
    asked = {Variant(title, "", Switches()): guest for title, guest in (guests or {}).items()}
    running = [*variants(experiment), *asked]
    with_best_case = with_best_case and not experiment.selection
    for depth in experiment.depths():
        for variant in list(running):
            with control.within(seconds) as timed:
                guest = asked.get(variant)
                found = _ask(guest, depth, timed) if guest else _measure(experiment, variant, depth, timed)
            if found:
                results[variant] = (*results.get(variant, ()), found)
                control.report(Comparison(experiment, dict(results), best_case))
            else:
                running.remove(variant)
        if with_best_case and MINIMAX in running and len(best_case) == depth - 1:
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
