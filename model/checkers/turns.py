"""Starting a game, going from one turn to the next, and finishing it."""

from itertools import groupby

from model.checkers.board import HEXAGON, RAYS, STEPS_TO_GO, holes_in
from model.checkers.movement import can_move
from model.checkers.state import QUIET_ROUNDS, Move, State, Table
from model.game import Outcome
from model.language import _

_UNDECIDED = Outcome()


def has_finished(state: State, colour: int) -> bool:
    own, goal = state.marbles[colour], state.table.goals[colour]
    if own == goal:
        return True
    return is_across(state, colour) and all_sealed(goal & ~state.occupied, state.occupied - own)


def is_across(state: State, colour: int) -> bool:
    """Whether a colour's own marbles have done their part: the rest is up to those that block its goal."""
    own, goal = state.marbles[colour], state.table.goals[colour]
    return not own & ~state.table.finishing_holes[colour] and 2 * (own & goal).bit_count() >= goal.bit_count()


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
    if not (state.finished or state.over):  # a search with a user's evaluation asks at every leaf
        return _UNDECIDED
    places, reason = placed_sides(state), ""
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


def set_up(table: Table, marbles: tuple[int, ...] | None = None, turn: int = 0) -> State:
    """The opening; or the given marbles with no history, which must then pass through `settle`."""
    marbles = marbles or table.starts
    distances = tuple(table.distance(colour, own) for colour, own in enumerate(marbles))
    return State(table, marbles, turn, distances, distances)


def after_move(state: State, move: Move) -> State:
    (start, end), colour = move, state.turn
    steps = STEPS_TO_GO[state.table.corners[colour]]
    distance = state.distances[colour] + steps[end] - steps[start]
    improved = distance < state.best[colour]
    moved = State(
        state.table,
        _with(state.marbles, colour, state.marbles[colour] ^ ((1 << start) | (1 << end))),
        (colour + 1) % len(state.marbles),
        _with(state.distances, colour, distance),
        _with(state.best, colour, distance) if improved else state.best,
        0 if improved else state.quiet + 1,
        state.finished,
    )
    return settle(moved, first=colour)


def settle(state: State, first: int = 0) -> State:
    """Note who has finished (from `first` on), then skip the finished and let the blocked pass."""
    count, marbles, finishing = len(state.marbles), state.marbles, state.table.finishing_holes
    for offset in range(count):
        colour = (first + offset) % count
        is_near = not marbles[colour] & ~finishing[colour]  # seldom, which spares a search most calls
        if is_near and colour not in state.finished and has_finished(state, colour):
            state = state._replace(finished=(*state.finished, colour))
    if is_decided(state):
        return state._replace(over=True)
    waiting = state
    for _seat in range(count):
        if is_stalled(waiting):
            return waiting._replace(over=True)
        if waiting.turn not in waiting.finished and can_move(waiting, waiting.turn):
            return waiting
        waiting = waiting._replace(turn=(waiting.turn + 1) % count, quiet=waiting.quiet + 1)
    return state._replace(over=True)


def passed_between(before: State, after: State) -> list[int]:
    """The colours that had no move, and so passed, between two successive turns."""
    count = len(before.marbles)
    skipped = range(before.turn + 1, before.turn + 1 + (after.turn - before.turn - 1) % count)
    return (
        [] if after.over else [colour % count for colour in skipped if colour % count not in after.finished]
    )


def _with(values: tuple[int, ...], index: int, value: int) -> tuple[int, ...]:
    changed = list(values)
    changed[index] = value
    return tuple(changed)
