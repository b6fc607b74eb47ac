"""Chinese Checkers behind the game protocol."""

from collections.abc import Mapping, Sequence
from functools import cache
from random import Random
from types import MappingProxyType
from typing import Any

from model.checkers import notation, position, score, seating
from model.checkers.board import CORNERS, HOLES, LINE_TO_GO, NAMES, POINTS, turned
from model.checkers.ladders import gap_gain
from model.checkers.movement import can_move, legal_moves, route
from model.checkers.state import USUAL_CORNERS, Move, State, Table
from model.checkers.turns import after_move, outcome_of, passed_between, set_up, steps_left
from model.evaluation import Tuning
from model.files.field import Field
from model.game import Game, Outcome
from model.language import _, ngettext, retold

_ROWS = tuple(
    tuple(POINTS[turned(hole, -corner)][1] for hole in HOLES) for corner in range(6)
)  # seen from each
_TITLES = (_("North"), _("North-east"), _("South-east"), _("South"), _("South-west"), _("North-west"))


@cache
def _gains(corner: int, start: int) -> list[float]:
    """By the hole moved to. They are rounded, since equal gains must tie at every corner."""
    return [round(LINE_TO_GO[corner][start] - to_go, 9) for to_go in LINE_TO_GO[corner]]


class Checkers(Game[State, Move]):
    name = "checkers"
    title = _("Chinese Checkers")
    position_keys = position.KEYS
    former_defaults = MappingProxyType({"rules": {"finish": "full-goal"}})
    evaluation = score.DISTANCE
    score_keys = score.KEYS
    levels = MappingProxyType(
        {
            "beginner": "minimax:ahead=1:evaluation=distance:width=all:slips=0.6",
            "easy": "minimax:ahead=1:evaluation=distance:width=all",
            "medium": "opps:ahead=2:evaluation=shaped:width=3",
            "hard": "opps:ahead=2:evaluation=learned",
        }
    )
    tunings = MappingProxyType(
        {
            "paranoid": Tuning("learned", (12, 6, 4), (2, 2, 1), 0.25),
            "maxn": Tuning("shaped", (12, 6, 4), (2, 1), 0.25),
            "brs": Tuning("learned", (12, 6, 4), (1,), 0.25),
            "opps": Tuning("blended", (12, 6, 4), (2,), 0.375),
            "mcts": Tuning("learned", ()),
        }
    )
    own_levels = ("match-me",)
    own_players = ("lookahead",)

    def opening(self, rng: Random) -> State:
        return set_up(Table(USUAL_CORNERS[6]))

    def opening_for(self, seats: int, rng: Random) -> State:
        return set_up(Table(USUAL_CORNERS[seats])) if seats in USUAL_CORNERS else self.opening(rng)

    def seats(self, state: State) -> tuple[str, ...]:
        return state.table.seats

    def to_move(self, state: State) -> str:
        return state.table.seats[state.turn]

    def moves(self, state: State) -> Sequence[Move]:
        return legal_moves(state)

    def apply(self, state: State, move: Move) -> State:
        return after_move(state, move)

    def is_over(self, state: State) -> bool:
        return state.over

    def outcome(self, state: State) -> Outcome:
        return outcome_of(state)

    def allies(self, state: State, seat: str) -> tuple[str, ...]:
        seats = state.table.seats
        return tuple(seats[colour] for colour in state.table.side_of[seats.index(seat)])

    def playing(self, state: State) -> int:
        return max(1, len(state.marbles) - len(state.finished))

    def head_starts(self, start: State) -> Mapping[str, int]:
        return {
            seat: moves
            for seat, moves in zip(start.table.seats, start.table.head_starts, strict=False)
            if moves
        }

    def evened(self, start: State, finish: State, seats: Sequence[str]) -> State:
        return seating.evened(start, finish, seats)

    def gain(self, state: State, move: Move) -> float:
        return _gains(state.table.corners[state.turn], move[0])[move[1]]

    def tie_break(self, state: State, move: Move) -> tuple[float, ...]:
        return gap_gain(state, move), self.gain(state, move)

    def forward_moves(self, state: State) -> Sequence[Move]:
        rows, moves = _ROWS[state.table.corners[state.turn]], legal_moves(state)
        return [(start, end) for start, end in moves if rows[end] >= rows[start]] or moves

    def with_turn(self, state: State, seat: str) -> State | None:
        colour = state.table.seats.index(seat)
        playing = not state.over and colour not in state.finished and can_move(state, colour)
        return state._replace(turn=colour) if playing else None

    def progress(self, state: State, seat: str) -> tuple[float, str]:
        table, colour = state.table, state.table.seats.index(seat)
        whole_way = table.distance(colour, table.starts[colour]) - table.least_distance
        arrived = (state.marbles[colour] & table.goals[colour]).bit_count()
        words = _("{arrived} of {total} in goal").format(arrived=arrived, total=table.rules.marbles)
        return max(0.0, 1 - steps_left(state, colour) / whole_way), words

    def finish_reason(self, state: State, seat: str) -> tuple[str, str] | None:
        colour = state.table.seats.index(seat)
        outside = (state.marbles[colour] & ~state.table.goals[colour]).bit_count()
        if not outside or colour not in state.finished:
            return None
        sentence = ngettext(
            "{name} finishes with {count} marble outside, as others held or sealed off its hole.",
            "{name} finishes with {count} marbles outside, as others held or sealed off their holes.",
            outside,
        )
        words = ngettext("{count} hole blocked", "{count} holes blocked", outside)
        return words.format(count=outside), sentence.format(name="{name}", count=outside)

    def read_position(self, fields: Mapping[str, Field]) -> State:
        return position.read_position(fields)

    def write_position(self, state: State) -> dict[str, Any]:
        return position.write_position(state)

    def read_score(self, name: str, weights: Field, also: Sequence[str] = ()) -> score.Score:
        return score.read_score(name, weights.mapping((*also, *self.score_keys)))

    def spell_out(self, state: State) -> dict[str, Any]:
        return position.write_position(state, in_full=True)

    def plain_position(self, state: State) -> dict[str, Any]:
        return {"game": self.name, **self.spell_out(state)}  # it is plain and fresh already

    def format_move(self, state: State, move: Move) -> str:
        return notation.format_move(move)

    def parse_move(self, state: State, text: str) -> Move:
        return notation.parse_move(state, text)

    def describe_move(self, state: State, move: Move) -> str:
        hops = len(route(state, move)) - 1
        words = ngettext("{start} to {end}", "{start} to {end} in {hops} hops", hops)
        parts = [words.format(start=NAMES[move[0]], end=NAMES[move[1]], hops=hops)]
        after = after_move(state, move)
        for colour in passed_between(state, after):
            parts.append(
                _("{seat} cannot move and passes").format(seat=retold(_TITLES[state.table.corners[colour]]))
            )
        return "; ".join(parts)

    def seat_title(self, seat: str) -> str:
        return retold(_TITLES[CORNERS.index(seat)])

    def diagram(self, state: State) -> str:
        return notation.diagram(state)
