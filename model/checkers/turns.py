"""Starting a game, and going from one turn to the next."""

from model.checkers.board import STEPS_TO_GO
from model.checkers.finishing import has_finished, is_decided, is_stalled
from model.checkers.movement import can_move
from model.checkers.state import Move, State, Table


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
    count = len(state.marbles)
    for offset in range(count):
        colour = (first + offset) % count
        if colour not in state.finished and has_finished(state, colour):
            state = state._replace(finished=(*state.finished, colour))
    if is_decided(state):
        return state._replace(over=True)
    waiting = state
    for _ in range(count):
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
    return (*values[:index], value, *values[index + 1 :])
