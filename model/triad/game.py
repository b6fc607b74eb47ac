"""Triple Triad behind the game protocol."""

from collections.abc import Hashable, Mapping, Sequence
from random import Random
from typing import Any

from model.evaluation import Evaluation
from model.files.field import Field
from model.game import Game, Outcome
from model.language import _, retold
from model.triad import captures, hidden, notation, position
from model.triad.captures import Flip, flips
from model.triad.cards import KEYPAD
from model.triad.library import Library
from model.triad.state import BLUE, RED, SEAT_TITLES, SEATS, Move, Pick, Play, Redeal, State, Table


class Margin(Evaluation[State]):
    """A side's cards less the other's."""

    def parts(self, state: State, seat: str) -> Mapping[str, float]:
        side = SEATS.index(seat)
        return {_("Own cards"): state.count(side), _("Opponent's cards"): -state.count(1 - side)}

    def score(self, state: State, seat: str) -> float:
        return state.margin(SEATS.index(seat))


class Triad(Game[State, Move]):
    name = "triad"
    title = _("Triple Triad")
    position_keys = position.KEYS
    evaluation = Margin()

    apply = staticmethod(captures.after_move)
    is_over = staticmethod(captures.is_over)
    rematch = staticmethod(hidden.deal_again)
    guess = staticmethod(hidden.guess)
    read_position = staticmethod(position.read_position)
    write_position = staticmethod(position.write_position)
    format_move = staticmethod(notation.format_move)
    parse_move = staticmethod(notation.parse_move)
    describe_move = staticmethod(notation.describe_move)
    diagram = staticmethod(notation.diagram)

    def opening(self, rng: Random) -> State:
        return hidden.deal(Table(rules=frozenset({"open"})), ((), ()), rng, BLUE)

    def seats(self, state: State) -> tuple[str, ...]:
        return SEATS

    def to_move(self, state: State) -> str:
        return SEATS[state.turn]

    def moves(self, state: State) -> Sequence[Move]:
        return () if captures.awaits_pick(state) else captures.plays(state)

    def outcome(self, state: State) -> Outcome:
        if not captures.is_over(state):
            return Outcome()
        if margin := state.margin(BLUE):
            return Outcome(tuple((seat,) for seat in (SEATS if margin > 0 else SEATS[::-1])), over=True)
        reason = _("Sudden Death has reached its last round.") if "sudden-death" in state.table.rules else ""
        return Outcome((SEATS,), over=True, reason=reason)

    def is_chance(self, state: State) -> bool:
        return captures.awaits_pick(state) or captures.awaits_redeal(state)

    def chances(self, state: State) -> Sequence[tuple[Move, float]]:
        if captures.awaits_pick(state):
            held = state.held(state.turn)
            return [(Pick(slot), 1 / len(held)) for slot in held]
        return (
            [(Redeal(), 1.0)]
            if captures.awaits_redeal(state) and "elemental" not in state.table.rules
            else ()
        )

    def draw(self, state: State, rng: Random) -> Move:
        if captures.awaits_redeal(state):
            return Redeal(hidden.draw_elements(state.table, rng))
        return super().draw(state, rng)

    def view(self, state: State, seat: str) -> State:
        return hidden.seen_by(state, SEATS.index(seat))

    def gain(self, state: State, move: Move) -> float:
        return len(_flips(state, move))

    def canonical(self, state: State) -> Hashable:
        """Who first played a card no longer matters once every card is known."""
        board = tuple(placed and placed[:2] for placed in state.board)
        return state if state.unknown_slots else (state.hands, board, *state[3:])

    def progress(self, state: State, seat: str) -> tuple[float, str]:
        count = state.count(SEATS.index(seat))
        return count / len(state.hands), _("{count} of 10 cards").format(count=count)

    def spell_out(self, state: State) -> dict[str, Any]:
        return {"board": {}, "elements": {}} | position.write_position(
            state, Library(state.table.edition, {})
        )

    def read_foreign(self, document: Field) -> State | None:
        return position.read_gamestate(document) if position.is_gamestate(document) else None

    def move_report(self, state: State, move: Move) -> dict[str, Any]:
        after = self.apply(state, move)
        return {
            "flipped": [KEYPAD[flip.cell] for flip in _flips(state, move)],
            "score": {SEATS[side]: after.count(side) for side in (BLUE, RED)},
        }

    def seat_title(self, seat: str) -> str:
        return retold(SEAT_TITLES[SEATS.index(seat)])


def _flips(state: State, move: Move) -> list[Flip]:
    return flips(state, move.card, move.cell) if isinstance(move, Play) else []
