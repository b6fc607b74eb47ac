"""When a colour has finished, when the game is over, and who takes which place."""

from itertools import groupby

from model.checkers.board import HEXAGON, RAYS, holes_in
from model.checkers.state import QUIET_ROUNDS, State
from model.game import Outcome
from model.language import _


def has_finished(state: State, colour: int) -> bool:
    own, goal = state.marbles[colour], state.table.goals[colour]
    if own == goal:
        return True
    if state.table.rules.finish == "all-marbles" or 2 * (own & goal).bit_count() < goal.bit_count():
        return False
    return all_sealed(goal & ~state.occupied, state.occupied - own)


def all_sealed(empty: int, foreign: int) -> bool:
    """Steps and hops run both ways, so search from the empty holes out to the hexagon."""
    seen, frontier = empty, list(holes_in(empty))
    for hole in frontier:
        if (HEXAGON >> hole) & 1:
            return False
        for ray in RAYS[hole]:
            landing = next((other for other in ray[:2] if not (foreign >> other) & 1), None)
            if landing is not None and not (seen >> landing) & 1:
                seen |= 1 << landing
                frontier.append(landing)
    return True


def placed_sides(state: State) -> list[tuple[int, ...]]:
    """The sides whose colours have all finished, in order of arrival."""
    done = [side for side in state.table.sides if all(colour in state.finished for colour in side)]
    return sorted(done, key=lambda side: max(map(state.finished.index, side)))


def is_decided(state: State) -> bool:
    """Whether enough sides have finished for play to stop."""
    wanted = max(1, len(state.table.sides) - 1) if state.table.rules.play_on else 1
    return bool(state.finished) and len(placed_sides(state)) >= wanted


def is_stalled(state: State) -> bool:
    return state.quiet >= QUIET_ROUNDS * len(state.marbles)


def steps_left(state: State, colour: int) -> int:
    return 0 if colour in state.finished else state.distances[colour] - state.table.least_distance


def side_steps_left(state: State, side: tuple[int, ...]) -> float:
    return sum(steps_left(state, colour) for colour in side) / len(side)


def outcome_of(state: State) -> Outcome:
    places = placed_sides(state)
    reason = ""
    if state.over:

        def behind(side: tuple[int, ...]) -> float:
            return side_steps_left(state, side)

        others = sorted((side for side in state.table.sides if side not in places), key=behind)
        places += [sum(tied, ()) for _distance, tied in groupby(others, behind)]
        if not is_decided(state):
            stalled = _("Nobody made progress for {rounds} rounds, so the distance left decides.")
            blocked = _("Nobody can move, so the distance left decides.")
            reason = stalled.format(rounds=QUIET_ROUNDS) if is_stalled(state) else blocked
    seats = state.table.seats
    return Outcome(tuple(tuple(seats[colour] for colour in group) for group in places), state.over, reason)
