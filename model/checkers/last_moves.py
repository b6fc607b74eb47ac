"""Bringing the last marbles in. Distance to the goal's tip is no guide to a gap at its side."""

from model.checkers.board import HOLES, RAYS, STEPS_TO_GO, holes_in, mask_of
from model.checkers.state import Move, State

_MOST_OUTSIDE = 3
_FARTHEST = 7  # steps from the tip


def gap_gain(state: State, move: Move) -> int:
    """How much nearer a move brings the mover's last few marbles to the gaps in its goal; 0 until then."""
    table, own = state.table, state.marbles[state.turn]
    goal, steps = table.goals[state.turn], STEPS_TO_GO[table.corners[state.turn]]
    foreign, outside = state.occupied - own, own & ~goal
    too_many = outside.bit_count() > _MOST_OUTSIDE + (foreign & goal).bit_count()
    if too_many or all(steps[hole] > _FARTHEST for hole in holes_in(outside)):
        return 0
    return _steps_to_gaps(own, foreign, goal) - _steps_to_gaps(own ^ mask_of(move), foreign, goal)


def _steps_to_gaps(own: int, foreign: int, goal: int) -> int:
    """For each gap, the way to the nearest marble outside. Foreign marbles are walked round or hopped."""
    return sum(_steps_from(gap, own & ~goal, foreign) for gap in holes_in(goal & ~own & ~foreign))


def _steps_from(start: int, targets: int, foreign: int) -> int:
    seen = frontier = 1 << start
    for steps in HOLES:
        if frontier & targets or not frontier:
            return steps if frontier else 0  # a sealed gap need not be filled
        rays = (ray for hole in holes_in(frontier) for ray in RAYS[hole])
        landings = {next((hole for hole in ray[:2] if not (foreign >> hole) & 1), start) for ray in rays}
        frontier = mask_of(landings) & ~seen
        seen |= frontier
    return 0
