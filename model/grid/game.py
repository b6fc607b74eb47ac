"""Rules alone, behind the game protocol."""

from collections.abc import Mapping, Sequence
from functools import partial
from math import copysign, inf
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from model.errors import IllegalMoveError, quoted
from model.evaluation import Evaluation
from model.files.field import Field
from model.game import Game, Outcome
from model.grid.checked_rules import CheckedRules, rules_in
from model.grid.notation import Gesture, cell_names, gesture_of, read_board, write_board
from model.grid.rules import Board
from model.language import _
from model.plugins.python_file import read_source

_WIN = 1000  # where the rules give estimates, which stay below it; otherwise a win is 1
_MOVES_LISTED = 12


class State(NamedTuple):
    board: Board
    seat: str  # to move
    moves: tuple[str, ...]  # this and the next follow from the first two
    winner: str | None


class RulesScore(Evaluation[State]):
    def __init__(self, rules: CheckedRules) -> None:
        self._rules = rules
        self.win = _WIN if rules.estimates else 1

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RulesScore) and other._rules.name == self._rules.name

    def __hash__(self) -> int:
        return hash(self._rules.name)

    def score(self, state: State, seat: str) -> float:
        if not (state.moves and self._rules.estimates):
            return 0 if not state.winner else self.win if state.winner == seat else -self.win
        own, rivals = self._estimates(state.board, seat)
        return own - rivals if abs(own - rivals) < self.win else copysign(self.win - 1, own - rivals)

    def parts(self, state: State, seat: str) -> Mapping[str, float]:
        score = self.score(state, seat)
        if not state.moves:
            return {_("Won") if score > 0 else _("Lost") if score else _("Drawn"): score}
        if not self._rules.estimates:
            return {_("Not decided yet"): score}
        own, rivals = self._estimates(state.board, seat)
        if own - rivals != score:
            return {_("The most that an estimate counts for"): score}
        return {_("Own estimate"): own, _("Best rival's estimate"): 0 - rivals}

    def _estimates(self, board: Board, seat: str) -> tuple[float, float]:
        own, rivals = self._rules.evaluate(board, seat), -inf
        for other in self._rules.seats:
            if other != seat and (estimate := self._rules.evaluate(board, other)) > rivals:
                rivals = estimate
        return own, rivals


class GridGame(Game[State, str]):
    position_keys = ("board", "to_move")
    evaluation: RulesScore

    def __init__(self, rules: CheckedRules) -> None:
        self.rules, self.name, self.title = rules, rules.name, rules.title
        self.evaluation = RulesScore(rules)
        seats = rules.seats
        self._order = {seat: seats[index:] + seats[:index] for index, seat in enumerate(seats)}

    def opening(self, rng: Random) -> State:
        return self.started_by(self.rules.seats[0])

    def seats(self, state: State) -> tuple[str, ...]:
        return self.rules.seats

    def to_move(self, state: State) -> str:
        return state.seat

    def moves(self, state: State) -> Sequence[str]:
        return state.moves

    def apply(self, state: State, move: str) -> State:
        return self._state(self.rules.play(state.board, state.seat, move), self._order[state.seat][1])

    def is_over(self, state: State) -> bool:
        return not state.moves

    def outcome(self, state: State) -> Outcome:
        if state.moves:
            return Outcome()
        others = tuple(seat for seat in self.rules.seats if seat != state.winner)
        return Outcome(((state.winner,), others) if state.winner else (others,), over=True)

    def rematch(self, start: State, rng: Random) -> State:
        """From the opening, the next seat starts."""
        return self.started_by(self._order[start.seat][1]) if start.board == self.rules.start else start

    def with_turn(self, state: State, seat: str) -> State | None:
        turned = self._state(state.board, seat) if state.moves else state
        return turned if turned.moves and turned.seat == seat else None

    def started_by(self, seat: str) -> State:
        return self._state(self.rules.start, seat)

    def read_position(self, fields: Mapping[str, Field]) -> State:
        start, seats, field, to_move = self.rules.start, self.rules.seats, fields["board"], fields["to_move"]
        board = read_board(field, seats) if field else start
        if (board.height, board.width) != (start.height, start.width):
            message = _("Give {height} rows of {width} cells, from the top.")
            raise field.error(message.format(height=start.height, width=start.width))
        if self.rules.gravity and board != start and (column := _floating_column(board)):
            message = _("A piece in column {column} has nothing under it. Give the rows from the top.")
            raise field.error(message.format(column=column))
        if board != start and not to_move:
            raise to_move.error(_("Say whose turn it is: {seats}.").format(seats=", ".join(seats)))
        return self._state(board, to_move.word(seats) if to_move else seats[0])

    def write_position(self, state: State) -> dict[str, Any]:
        return {"board": write_board(state.board), "to_move": state.seat}

    def parse_move(self, state: State, text: str) -> str:
        if not state.moves:
            raise IllegalMoveError(_("The game is over."))
        if text in state.moves:
            return text
        alike = [move for move in state.moves if move.casefold() == text.strip().casefold()]
        if len(alike) != 1:
            moves = ", ".join(state.moves[:_MOVES_LISTED]) + ", …" * (len(state.moves) > _MOVES_LISTED)
            message = _("{move} cannot be played here. Choose from: {moves}.")
            raise IllegalMoveError(message.format(move=quoted(text), moves=moves))
        return alike[0]

    def diagram(self, state: State) -> str:
        """With the name of each move where its piece would go, or under its column."""
        board, names = state.board, cell_names(self.gestures(state))
        cells = [list(row.upper()) for row in write_board(board)]
        if self.rules.gravity:
            cells.append([" "] * board.width)
        for (row, column), name in names.items():
            cells[-1 if self.rules.gravity else row][column] = name
        width = max(len(cell) for row in cells for cell in row)
        return "\n".join(" ".join(cell.center(width) for cell in row).rstrip() for row in cells).rstrip()

    def gestures(self, state: State) -> dict[str, Gesture]:
        """How a person makes each move on the board."""
        play = partial(self.rules.play, state.board, state.seat)
        return {move: gesture_of(state.board, play(move), state.seat) for move in state.moves}

    def _state(self, board: Board, seat: str) -> State:
        for mover in self._order[seat]:
            if winner := self.rules.winner(board, mover):
                return State(board, mover, (), winner)
            if moves := self.rules.moves(board, mover):
                return State(board, mover, moves, None)
        return State(board, seat, (), None)


def load_plugin(path: Path) -> GridGame:
    """Run the file, and return the game that it defines."""
    return GridGame(rules_in(path, read_source(path)))


def _floating_column(board: Board) -> int:
    """From 1; 0 if every piece rests on another or on the floor."""
    floating = (c for r, c in board if board[r, c] and (r + 1, c) in board and not board[r + 1, c])
    return next(floating, -1) + 1
