"""Where a marble may go, by which route, and why not elsewhere."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from model.checkers.board import HOLES, NAMES, NEIGHBOURS, RAYS, holes_in, mask_of
from model.checkers.state import Move, State
from model.language import _

_STEPS = tuple(map(mask_of, NEIGHBOURS))
# By hole: the bit of the hole hopped over, the bit of the landing, and the landing.
_SHORT_HOPS = tuple(
    tuple((1 << ray[0], 1 << ray[1], ray[1]) for ray in RAYS[hole] if len(ray) > 1) for hole in HOLES
)


def legal_moves(state: State) -> list[Move]:
    if state.over:
        return []
    colour, occupied, closed = state.turn, state.occupied, _closed(state, state.turn)
    is_long, moves = state.table.rules.hops == "long", []
    for start in holes_in(state.marbles[colour]):
        barred, ends = _barred_ends(state, colour, start), sorted(_flood(start, occupied, closed, is_long))
        moves += [(start, end) for end in ends if not (barred and barred >> end & 1)]
    return moves


def can_move(state: State, colour: int) -> bool:
    """Nearly always some marble has a step, which is quick to see."""
    own, blocked = state.marbles[colour], state.occupied | _closed(state, colour)
    for start in holes_in(own):
        if _STEPS[start] & ~(blocked | _barred_ends(state, colour, start)):
            return True
    return any(destinations(state, colour, start) for start in holes_in(own))


def destinations(state: State, colour: int, start: int) -> list[int]:
    barred = _barred_ends(state, colour, start)
    return sorted(end for end in _reachable(state, colour, start) if not (barred >> end) & 1)


def route(state: State, move: Move) -> tuple[int, ...]:
    """The holes of a legal move by its fewest hops, both ends included."""
    start, end = move
    came_from = _reachable(state, state.turn, start)
    holes = [end]
    while holes[-1] != start:
        holes.append(came_from[holes[-1]])
    return tuple(reversed(holes))


def is_chain(state: State, holes: list[int]) -> bool:
    """Whether each hole is one hop from the one before."""
    return all(after in hops_from(state, holes[0], before) for before, after in pairwise(holes))


def hops_from(state: State, start: int, hole: int) -> list[int]:
    """Where one hop from `hole` lands, for the mover's marble that was lifted from `start`."""
    occupied = state.occupied & ~(1 << start)
    hops = _long_hops if state.table.rules.hops == "long" else _short_hops
    return list(hops(hole, occupied, occupied | _closed(state, state.turn)))


def objection_to_marble(state: State, start: int) -> str | None:
    """Why the mover cannot pick up from `start`, or None if they can."""
    owner = state.colour_at(start)
    if state.over:
        return _("The game is over.")
    if owner is None:
        return _("There is no marble on {hole}.").format(hole=NAMES[start])
    if owner != state.turn:
        return _("The marble on {hole} is another player's.").format(hole=NAMES[start])
    if not destinations(state, owner, start):
        return _("The marble on {hole} has nowhere to go.").format(hole=NAMES[start])
    return None


def objection(state: State, move: Move) -> str | None:
    """Why a move is illegal, or None if it is legal."""
    start, end = move
    if reason := objection_to_marble(state, start):
        return reason
    if end in destinations(state, state.turn, start):
        return None
    table = state.table
    if start == end:
        reason = _("A move must end somewhere other than {start}.")
    elif (state.occupied >> end) & 1:
        reason = _("There is already a marble on {end}.")
    elif table.rules.corners != "open" and (table.foreign[state.turn] >> end) & 1:
        reason = _("{end} is in another player's corner, where these rules let no move end.")
    elif end in _reachable(state, state.turn, start):
        reason = _("The marble on {start} is in its goal, and the goal lock keeps it there.")
    else:
        reason = _("No step or chain of hops leads from {start} to {end}.")
    return reason.format(start=NAMES[start], end=NAMES[end])


def _reachable(state: State, colour: int, start: int) -> dict[int, int]:
    return _flood(start, state.occupied, _closed(state, colour), state.table.rules.hops == "long")


def _flood(start: int, occupied: int, closed: int, is_long: bool) -> dict[int, int]:
    """Each hole that a step or chain reaches, with the hole before it. The marble counts as lifted."""
    blocked, occupied = occupied | closed | 1 << start, occupied & ~(1 << start)
    came_from = dict.fromkeys(_steps(start, _STEPS[start] & ~blocked), start)
    hops, landings = _long_hops if is_long else _short_hops, [start]
    for hole in landings:
        for landing in hops(hole, occupied, blocked):
            blocked |= 1 << landing
            came_from[landing] = hole
            landings.append(landing)
    return came_from


@cache
def _steps(start: int, free: int) -> tuple[int, ...]:
    return tuple(hole for hole in NEIGHBOURS[start] if free >> hole & 1)


def _short_hops(hole: int, occupied: int, blocked: int) -> list[int]:
    return [landing for over, bit, landing in _SHORT_HOPS[hole] if occupied & over and not blocked & bit]


def _long_hops(hole: int, occupied: int, blocked: int) -> Iterator[int]:
    for ray in RAYS[hole]:
        gap = next((i for i, other in enumerate(ray) if (occupied >> other) & 1), len(ray))
        beyond = ray[gap + 1 : 2 * gap + 2]
        clear = len(beyond) == gap + 1 and not any((occupied >> other) & 1 for other in beyond)
        if clear and not (blocked >> beyond[-1]) & 1:
            yield beyond[-1]


def _closed(state: State, colour: int) -> int:
    return state.table.foreign[colour] if state.table.rules.corners == "closed" else 0


def _barred_ends(state: State, colour: int, start: int) -> int:
    table = state.table
    if table.rules.goal_lock and (table.goals[colour] >> start) & 1:
        return ~table.goals[colour]
    return 0 if table.rules.corners == "open" else table.foreign[colour]
