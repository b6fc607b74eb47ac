"""The network as evaluations that any search can be given. They import NumPy only when they are used."""

from collections.abc import Mapping

from model.checkers.board import mask_of
from model.checkers.score import SHAPED, places_score
from model.checkers.state import Move, State
from model.evaluation import Evaluation
from model.language import _

RUNAWAY = 9  # moves; a network that gives leads knows none much wider, so it would dawdle


class Learned(Evaluation[State]):
    """In moves: a colour's lead over its nearest rival or, where the network counts them, its moves to go."""

    name, title = "learned", _("Learned")
    by_hand, share_by_hand = SHAPED, 0.0

    def __init__(self, network: str = "") -> None:
        self.network = network  # empty: whichever fits each position

    def for_root(self, state: State) -> "Learned":
        from ai.checkers.evaluation.selection import moves_network, table_network

        usual = type(self)(table_network(state))
        return type(self)(moves_network(state)) if abs(usual._value(state, state.turn)) > RUNAWAY else usual

    def parts(self, state: State, seat: str) -> Mapping[str, float]:
        colour = state.table.seats.index(seat)
        fitted = self if self.network else self.for_root(state)
        return {
            _("The network's estimate, in moves"): 0.0
            if colour in state.finished
            else fitted._value(state, colour),
            _("Places won and lost"): places_score(state, state.table.side_of[colour]),
        }

    def gain(self, state: State, move: Move) -> float:
        return self._value(state, state.turn, mask_of(move))

    def _value(self, state: State, colour: int, change: int = 0) -> float:
        from ai.checkers.evaluation.stored import MOVE, network_value

        table = state.table
        marbles = dict(zip(table.corners, state.marbles, strict=True))
        marbles[table.corners[colour]] ^= change
        return network_value(f"{self.network}-{table.rules.marbles}", marbles, table.corners[colour]) / MOVE


class Blended(Learned):
    """The network and a little of the shaped score. A deep search finds the positions where one errs."""

    name, title = "blended", _("Blended")
    share_by_hand = 1 / 8

    def parts(self, state: State, seat: str) -> Mapping[str, float]:
        shaped = {_("A share of the shaped score"): self.share_by_hand * self.by_hand.lead(state, seat)}
        return {**shaped, **super().parts(state, seat)}

    def score(self, state: State, seat: str) -> float:
        shaped, network, places = self.parts(state, seat).values()
        return shaped + network + places  # `sum` rounds otherwise, and ties must be the compiled search's
