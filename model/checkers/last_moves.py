"""Bringing the last marbles in. Distance to the goal's tip is no guide to a gap at its side."""

from functools import lru_cache

from model.checkers.board import HOLES, RAYS, STEPS_TO_GO, holes_in, mask_of
from model.checkers.state import Move, State

MOST_OUTSIDE = 3
_FARTHEST = 7  # steps from the tip
APPROACHES = tuple(mask_of(hole for hole in HOLES if steps[hole] <= _FARTHEST) for steps in STEPS_TO_GO)


def gap_gain(state: State, move: Move) -> int:
    """How much nearer a move brings the mover's last few marbles to the gaps in its goal; 0 until then."""
    table, own = state.table, state.marbles[state.turn]
    goal, approach = table.goals[state.turn], APPROACHES[table.corners[state.turn]]
    foreign, outside = (state.occupied - own) & approach, own & ~goal
    if outside.bit_count() > MOST_OUTSIDE + (foreign & goal).bit_count() or not outside & approach:
        return 0

    def steps_to_gaps(marbles: int) -> int:
        rings = (_rings(gap, approach & ~foreign) for gap in holes_in(goal & ~marbles & ~foreign))
        return sum(
            next((n for n, ring in enumerate(way) if ring & marbles & ~goal), len(way)) for way in rings
        )

    return steps_to_gaps(own) - steps_to_gaps(own ^ mask_of(move))


@lru_cache(maxsize=256)
def _rings(gap: int, passable: int) -> tuple[int, ...]:
    """The holes that are 0, 1, 2... moves from a gap, walking round other marbles or hopping them."""
    rings, seen = [1 << gap], 1 << gap
    while rings[-1]:
        rays = (ray[:2] for hole in holes_in(rings[-1]) for ray in RAYS[hole])
        landings = {next((hole for hole in ray if (passable >> hole) & 1), gap) for ray in rays}
        rings.append(mask_of(landings) & ~seen)
        seen |= rings[-1]
    return tuple(rings)
