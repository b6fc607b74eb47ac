"""A user's evaluation: the function `evaluate(position, seat)` in a file of theirs."""

import re
from collections.abc import Callable, Mapping
from math import copysign, inf, log
from pathlib import Path
from random import Random
from typing import Any

from model.errors import InputError, quoted, suggestion
from model.evaluation import Evaluation
from model.game import AnyGame
from model.language import _
from model.limits import NAME_LENGTH
from model.plugins.python_file import FAILURES, checked_number, failure, fault, read_source, run_source

WIN_BONUS = 1_000_000
# Larger values are pressed below twice this, in their order, so that a place outweighs any.
_KEPT_AS_GIVEN = 50_000
_LARGEST_SCORE = 1e300
_POSITIONS_TRIED = 12
_ONE_SIDED = _(
    "{file}: evaluate gives every seat the same number, so it scores from one side only, and the other seats "
    "will play their worst. Return what is good for `seat`: if your score is for the other side, negate it."
)


def evaluation_name(text: str) -> str:
    name = text.strip().lower()
    if not re.fullmatch(rf"[\w-]{{1,{NAME_LENGTH}}}", name):
        message = _("{name} cannot name an evaluation. Use up to {limit} letters, digits and hyphens.")
        raise InputError(message.format(name=quoted(text), limit=NAME_LENGTH))
    return name


def _below_a_win(value: float) -> float:
    if abs(value) <= _KEPT_AS_GIVEN:
        return value
    return copysign(_KEPT_AS_GIVEN * (2 - 1 / (1 + log(abs(value) / _KEPT_AS_GIVEN))), value)


class FileEvaluation(Evaluation[Any]):
    """It is only a name until it is used. Then `game.evaluation_files` says which file to run."""

    is_users = True

    def __init__(self, name: str, game: AnyGame, others: tuple[str, ...] = ()) -> None:
        """`others` are the names to suggest if this one proves unknown."""
        self.name = self.title = name
        self._game, self._others = game, others
        self._loaded: tuple[Path, Callable[[dict[str, Any], str], object]] | None = None
        self._doubt: str | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FileEvaluation) and other.name == self.name

    def __hash__(self) -> int:
        return hash(self.name)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process runs the file itself, as it is by then."""
        return FileEvaluation, (self.name, self._game, self._others)

    def load(self) -> None:
        self._function()

    def doubt(self, state: Any) -> str:
        """A sentence, if its number changes with the positions after `state` but never with the seat."""
        if self._doubt is None:
            self._doubt = (
                _ONE_SIDED.format(file=self._function()[0].name) if self._is_one_sided(state) else ""
            )
        return self._doubt

    def parts(self, state: Any, seat: str) -> Mapping[str, float]:
        returned = self._returned(state, seat)
        title = _("What your function returned")
        if abs(returned) > _KEPT_AS_GIVEN:
            title = _("What your function returned, scaled to count for less than a win")
        bonus = self._bonus(state, seat)
        return {title: _below_a_win(returned)} | ({_("Won or lost"): bonus} if bonus else {})

    def score(self, state: Any, seat: str) -> float:
        return _below_a_win(self._returned(state, seat)) + self._bonus(state, seat)

    def gain(self, state: Any, move: Any) -> float:
        return self.score(self._game.apply(state, move), self._game.to_move(state))

    def _is_one_sided(self, start: Any) -> bool:
        game, rng, seen = self._game, Random(0), set()
        seats = game.seats(start)
        if len(game.allies(start, seats[0])) == len(seats):
            return False
        state = start = game.guess(start, rng)
        for _position in range(_POSITIONS_TRIED * len(seats)):
            state = start if game.is_over(state) else state
            state = game.apply(
                state, game.draw(state, rng) if game.is_chance(state) else rng.choice(game.moves(state))
            )
            if not (game.is_chance(state) or game.is_over(state)):
                seen |= (values := {self._returned(state, seat) for seat in seats})
                if len(values) > 1:
                    return False
        return len(seen) > 1

    def _function(self) -> tuple[Path, Callable[[dict[str, Any], str], object]]:
        if not self._loaded:
            if not (path := self._game.evaluation_files.get(self.name)):
                message = _(
                    "There is no evaluation called {name}. {hint} For one of your own, give "
                    "--evaluation {plain}=FILE.py, or add it under Tools > Plug-ins."
                )
                hint = suggestion(self.name, self._others)
                raise InputError(message.format(name=quoted(self.name), hint=hint, plain=self.name))
            function = run_source(path, read_source(path)).get("evaluate")
            if not callable(function):
                raise fault(path, None, _("Define the function evaluate(position, seat) in this file."))
            self._loaded = path, function
        return self._loaded

    def _returned(self, state: Any, seat: str) -> float:
        path, evaluate = self._function()
        position = self._game.plain_position(state)
        try:
            value = evaluate(position, seat)
        except FAILURES as error:
            raise failure(path, error, evaluate) from None
        return checked_number(path, evaluate, value, _LARGEST_SCORE)

    def _bonus(self, state: Any, seat: str) -> float:
        """A share for each rival beaten, less one for each ahead: ten lines need not know who has won."""
        outcome = self._game.outcome(state)
        if not outcome.places:
            return 0.0
        places = {each: outcome.place_of(each) or inf for each in self._game.seats(state)}
        rivals = [place for each, place in places.items() if each not in self._game.allies(state, seat)]
        if not rivals:
            return WIN_BONUS if seat in outcome.winners else 0.0
        return (
            WIN_BONUS * sum((places[seat] < other) - (other < places[seat]) for other in rivals) / len(rivals)
        )


class FunctionEvaluation(FileEvaluation):
    """A function from a script or a notebook, which serves only in its own process."""

    def __init__(self, function: Callable[[dict[str, Any], str], object], game: AnyGame) -> None:
        super().__init__(getattr(function, "__name__", "function"), game)
        code = getattr(function, "__code__", None)
        self._loaded = Path(code.co_filename if code else self.name), function
