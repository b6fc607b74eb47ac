"""Setting a table: who takes which corner, and the opening with its head starts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from model.checkers.board import CORNERS, LINE_TO_GO, STEPS_TO_GO
from model.checkers.movement import legal_moves
from model.checkers.state import LONGEST_HEAD_START, USUAL_CORNERS, Rules, State, Table, teams_for
from model.checkers.turns import after_move, set_up, steps_left
from model.errors import InputError
from model.language import _
from model.seats import Seat

_LONGEST_FREE_MOVE = 2  # in steps, so that each free move is worth about the same
_STEPS_A_FREE_MOVE = 1.35  # by benchmarks/people.py
_SHARE_MADE_UP = 2 / 3  # of one game's gap, since part of it was luck
_LEAST_CHANGE = 2  # in free moves


def new_game(
    head_starts: Mapping[int, int], rules: Rules, team_layout: str | Mapping[int, int], first: int
) -> State:
    """`head_starts` has every seated corner. If `first` is empty, the next corner clockwise begins.

    The layout is one of TEAM_LAYOUTS, or else the number of each corner's team, where 0 is none.
    """
    corners = tuple(sorted(head_starts))
    if isinstance(team_layout, str):
        teams = teams_for(team_layout, corners)
        if team_layout != "none" and not teams:
            raise InputError(_("These teams need four or six colours, and pairs must face each other."))
    else:
        numbers = [team_layout.get(corner, 0) for corner in corners]
        groups = (tuple(c for c, own in enumerate(numbers) if own == number) for number in set(numbers) - {0})
        teams = tuple(sorted(group for group in groups if len(group) > 1))
    free_moves = tuple(head_starts[corner] for corner in corners)
    table = Table(corners, rules, teams, free_moves if any(free_moves) else ())
    return opening_of(table, corners.index(min(corners, key=lambda corner: (corner - first) % 6)))


def opening_of(table: Table, turn: int = 0) -> State:
    """The marbles at home, and then the free moves of any head start, a round at a time."""
    state = set_up(table)
    for made in range(max(table.head_starts, default=0)):
        for colour, free_moves in enumerate(table.head_starts):
            if made < free_moves:
                state = _after_free_move(state._replace(turn=colour))
    return set_up(table, state.marbles, turn)


def evened(start: State, finish: State, seats: Sequence[str]) -> State:
    """The opening, with head starts for these seats that close most of the gaps at `finish`.

    Several people are matched with the best of them, and someone alone with the winner.
    """
    table = start.table
    if start.marbles != opening_of(table).marbles:
        return start
    colours, own = range(len(table.seats)), [table.seats.index(seat) for seat in seats]
    given = table.head_starts or (0,) * len(colours)
    behind = [steps_left(finish, colour) / _STEPS_A_FREE_MOVE + given[colour] for colour in colours]
    pace = min(behind[colour] for colour in (own if len(own) > 1 else colours))
    moves = list(given)
    for colour in own:
        change = _SHARE_MADE_UP * (behind[colour] - pace - given[colour])
        if abs(change) >= _LEAST_CHANGE:
            moves[colour] = min(round(given[colour] + change), LONGEST_HEAD_START)
    if tuple(moves) == given:
        return start
    return opening_of(replace(table, head_starts=tuple(moves) if any(moves) else ()), start.turn)


def _after_free_move(state: State) -> State:
    """A short one, of the hindmost marble that has one: the group stays together."""
    corner = state.table.corners[state.turn]
    steps, line = STEPS_TO_GO[corner], LINE_TO_GO[corner]

    def merit(move: tuple[int, int]) -> tuple[int, int, float]:
        return steps[move[0]] - steps[move[1]], steps[move[0]], -round(line[move[1]], 9)

    short = [move for move in legal_moves(state) if 0 < merit(move)[0] <= _LONGEST_FREE_MOVE]
    return after_move(state, max(short, key=merit)) if short else state


def reseated(seats: Mapping[int, Seat], count: int, newcomer: Seat) -> dict[int, tuple[int | None, Seat]]:
    """By corner, `count` seats and the corners that they come from. Computers go before people do.

    Of too many people, those with no name go first. The usual corners are turned to leave as many as
    possible where they are.
    """
    people = [corner for corner, seat in seats.items() if seat.player.is_person]
    people = sorted(sorted(people, key=lambda corner: not seats[corner].name)[:count])
    seats = {c: seat for c, seat in seats.items() if c in people or not seat.player.is_person}
    turned = ({(corner + sixths) % 6 for corner in USUAL_CORNERS[count]} for sixths in range(len(CORNERS)))
    wanted = max(turned, key=lambda corners: len(corners.intersection(people)))
    origins: dict[int, int | None] = {
        corner: corner if corner in seats else None for corner in sorted(wanted)
    }
    free = sorted(wanted.difference(people), key=lambda corner: (corner in seats, corner))
    origins |= zip(free, (corner for corner in people if corner not in wanted), strict=False)
    return {corner: (old, newcomer if old is None else seats[old]) for corner, old in origins.items()}
