"""Ladders, and what else a move gains that can be pointed at on the board.

A step is counted along the shortest way to the tip of the goal. A colour's ladder is the chain of hops that
would gain it the most steps if it were to move now.
"""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from model.checkers.board import HOLES, RAYS, STEPS_TO_GO, holes_in, mask_of
from model.checkers.movement import legal_moves, route
from model.checkers.state import Move, State
from model.checkers.turns import after_move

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


class Advance(NamedTuple):
    colour: int
    steps: int
    holes: tuple[int, ...]  # the route

    @property
    def hops(self) -> int:
        """A step, too, counts as one."""
        return len(self.holes) - 1

    @property
    def is_ladder(self) -> bool:
        return self.hops >= 2 and self.steps >= 3


class Gain(Enum):
    FINISHES = auto()
    BUILDS = auto()  # a ladder for the mover or a partner
    BREAKS = auto()  # a rival's
    NEARS_GAP = auto()
    MAKES_WAY = auto()  # for a foreign marble to leave the goal


def steps_gained(state: State, move: Move) -> int:
    to_go = STEPS_TO_GO[state.table.corners[state.turn]]
    return to_go[move[0]] - to_go[move[1]]


def advance(state: State, move: Move) -> Advance:
    return Advance(state.turn, steps_gained(state, move), route(state, move))


@lru_cache(maxsize=32)
def ladder(state: State, colour: int) -> Advance:
    theirs = state._replace(turn=colour)
    moves = [] if colour in state.finished else legal_moves(theirs)
    move = max(moves, key=lambda move: steps_gained(theirs, move), default=None)
    return advance(theirs, move) if move else Advance(colour, 0, ())


def is_open(state: State, chain: Advance) -> bool:
    """Whether the same marble could already reach the same hole."""
    return (chain.holes[0], chain.holes[-1]) in legal_moves(state._replace(turn=chain.colour))


def ladder_built(state: State, move: Move, colour: int) -> Advance | None:
    """A ladder that a move gives a colour, beyond what the moved marble could reach anyway by going back."""
    new = ladder(after_move(state, move), colour)
    if not new.is_ladder or is_open(state, new):
        return None
    is_return = new.holes[0] == move[1] and (
        new.holes[-1] == move[0] or (move[0], new.holes[-1]) in legal_moves(state)
    )
    return None if is_return else new


def rivals_of(state: State, colour: int) -> list[int]:
    gone = (*state.table.side_of[colour], *state.finished)
    return [other for other in range(len(state.marbles)) if other not in gone]


def gain_of_retreat(state: State, move: Move) -> tuple[Gain, Advance] | None:
    """What repays a move that goes back, if anything that can be shown does."""
    colour, after, made = state.turn, after_move(state, move), advance(state, move)
    if colour in after.finished:
        return Gain.FINISHES, made
    if gap_gain(state, move) > 0:
        return Gain.NEARS_GAP, made
    goal = state.table.goals[colour]
    if (
        state.table.rules.finish == "all-marbles"
        and goal >> move[0] & 1
        and goal & state.occupied & ~state.marbles[colour]
    ):
        return Gain.MAKES_WAY, made
    for ally in state.table.side_of[colour]:
        built = ladder_built(state, move, ally)
        if built and built.steps + made.steps > ladder(state, ally).steps:
            return Gain.BUILDS, built
    for rival in rivals_of(state, colour):
        was = ladder(state, rival)
        if was.is_ladder and was.steps - ladder(after, rival).steps > 2 - made.steps:
            return Gain.BREAKS, was
    return None


def straggler(state: State, colour: int) -> tuple[int | None, int]:
    """The hole of the one hindmost marble, if there is just one, and its steps behind the next."""
    to_go = STEPS_TO_GO[state.table.corners[colour]]
    *_others, next_to_last, last = sorted(holes_in(state.marbles[colour]), key=to_go.__getitem__)
    gap = to_go[last] - to_go[next_to_last]
    return last if gap else None, gap
