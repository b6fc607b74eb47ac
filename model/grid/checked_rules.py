"""A user's rules, called so that any fault in them is reported with its file and line."""

import inspect
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from model.errors import InputError
from model.files.field import Field
from model.grid.notation import read_board
from model.grid.rules import Board, Cell, Rules
from model.language import _
from model.limits import NAME_LENGTH
from model.plugins.python_file import FAILURES, checked_number, failure, fault, run_source, shown

_SEATS = range(2, 7)
_LARGEST_ESTIMATE = 1e15
_TEXT = {str}
_NAME = re.compile(rf"[a-z][a-z0-9]{{0,{NAME_LENGTH - 1}}}")


class CheckedRules:
    def __init__(self, kind: type[Rules], path: Path | None = None, source: str | None = None) -> None:
        """`source` is the text of the file at `path`, if `kind` is not in a module that can be imported."""
        self._kind, self._source = kind, source
        self.path = path or Path(inspect.getfile(kind))
        self._rules: Rules = self._call(kind)
        self.name: str = self._attribute("name", _is_name, _('small letters and digits, such as "connect4"'))
        self.title: str = self._attribute("title", _is_title, _('a few words, such as "Connect Four"'))
        wanted = _('2 to 6 names in small letters that begin differently, such as ("red", "yellow")')
        self.seats: tuple[str, ...] = tuple(self._attribute("seats", _are_seats, wanted))
        self._contents = {None, *self.seats}
        rows = self._attribute("start", _are_texts, _('the rows of the board, such as ["...", "..."]'))
        try:
            self.start = read_board(Field.of(rows, "start"), self.seats)
        except InputError as error:
            raise fault(self.path, None, str(error)) from None
        self.gravity = bool(self._rules.gravity)
        self.help = inspect.cleandoc(kind.__doc__ or "")
        self.estimates = kind.evaluate is not Rules.evaluate

    def __reduce__(self) -> tuple[Any, ...]:
        """The text travels, so that every process plays by the same rules even if the file is edited."""
        if self._source is None:
            return CheckedRules, (self._kind,)
        return rules_in, (self.path, self._source)

    # Searches call these at every position, so they do without `_call`.

    def moves(self, board: Board, seat: str) -> tuple[str, ...]:
        try:
            moves = self._rules.moves(board, seat)
        except FAILURES as error:
            raise failure(self.path, error, self._rules.moves) from None
        moves = tuple(moves) if type(moves) is list else self._listed(self._rules.moves, moves)
        if not _TEXT.issuperset(map(type, moves)):
            raise self._unfit("moves", _('names as text, such as ["1", "2"]'), list(moves))
        return moves

    def play(self, board: Board, seat: str, move: str) -> Board:
        try:
            after = self._rules.play(board, seat, move)
        except FAILURES as error:
            raise failure(self.path, error, self._rules.play) from None
        if not isinstance(after, Board):
            raise self._unfit("play", _("a board, such as board.put(cell, seat)"), after)
        if not self._contents.issuperset(after._bits):
            for stranger in filter(after.count, after._bits.keys() - self._contents):
                raise self._unfit("play", _("a board whose cells each hold a seat's name or None"), stranger)
        return after

    def winner(self, board: Board, seat: str) -> str | None:
        try:
            winner = self._rules.winner(board, seat)
        except FAILURES as error:
            raise failure(self.path, error, self._rules.winner) from None
        if winner is not None and winner not in self.seats:
            raise self._unfit("winner", _("a seat's name or None"), winner)
        return winner

    def evaluate(self, board: Board, seat: str) -> float:
        try:
            value = self._rules.evaluate(board, seat)
        except FAILURES as error:
            raise failure(self.path, error, self._rules.evaluate) from None
        if type(value) in (int, float) and -_LARGEST_ESTIMATE <= value <= _LARGEST_ESTIMATE:
            return float(value)
        return checked_number(self.path, self._rules.evaluate, value, _LARGEST_ESTIMATE)

    def highlight(self, board: Board) -> tuple[Cell, ...]:
        cells, every = (
            self._listed(self._rules.highlight, self._call(self._rules.highlight, board)),
            list(board),
        )
        if not all(cell in every for cell in cells):
            raise self._unfit("highlight", _("cells of the board, as (row, column)"), list(cells))
        return cells

    def _call(self, function: Callable[..., Any], *arguments: object) -> Any:
        try:
            return function(*arguments)
        except FAILURES as error:
            raise failure(self.path, error, function) from None

    def _listed(self, function: Callable[..., Iterable[Any]], items: object) -> tuple[Any, ...]:
        if not isinstance(items, Iterable):
            raise self._unfit(function.__name__, _("a list"), items)
        listed: tuple[Any, ...] = self._call(tuple, items)  # a generator's code runs only now
        return listed

    def _unfit(self, method: str, wanted: str, value: object) -> InputError:
        message = _("{method} must return {wanted}, not {value}.")
        message = message.format(method=method, wanted=wanted, value=shown(value))
        return fault(self.path, getattr(self._rules, method), message)

    def _attribute(self, key: str, fits: Callable[[Any], object], wanted: str) -> Any:
        if not fits(value := self._call(getattr, self._rules, key, None)):
            message = _("In the class {kind}, set {key} to {wanted}.")
            raise fault(self.path, None, message.format(kind=self._kind.__name__, key=key, wanted=wanted))
        return value


def rules_in(path: Path, source: str) -> CheckedRules:
    """Run a plug-in's text, and take the one game that it defines."""
    names = run_source(path, source)
    classes = {each for each in names.values() if isinstance(each, type) and issubclass(each, Rules)}
    own = [each for each in classes if each.__module__ == names["__name__"]]
    games = [each for each in own if not any(each in other.__mro__[1:] for other in own)]
    if not games and "evaluate" in names:
        raise fault(path, None, _("This is an evaluation, not a game. Give it as --evaluation NAME=FILE.py."))
    if len(games) != 1:
        message = _("Define one game in this file, as a subclass of model.grid.Rules. It has {count}.")
        raise fault(path, None, message.format(count=len(games)))
    return CheckedRules(games[0], path, source)


def _is_name(value: object) -> bool:
    return isinstance(value, str) and bool(_NAME.fullmatch(value))


def _is_title(value: object) -> bool:
    return isinstance(value, str) and 0 < len(value.strip()) <= NAME_LENGTH and value.isprintable()


def _are_texts(value: object) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(item, str) for item in value)


def _are_seats(value: Any) -> bool:
    if not (_are_texts(value) and len(value) in _SEATS and all(map(_is_name, value))):
        return False
    return len({seat[0] for seat in value}) == len(value)
