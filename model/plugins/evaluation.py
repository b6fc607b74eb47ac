"""A user's evaluation: the function `evaluate(position, seat)` in a file of theirs."""

import json
import re
from collections.abc import Callable, Mapping
from math import inf
from pathlib import Path
from typing import Any

from model.errors import InputError, quoted, suggestion
from model.evaluation import Evaluation
from model.game import AnyGame
from model.language import _
from model.limits import NAME_LENGTH
from model.plugins.python_file import FAILURES, checked_number, failure, fault, read_source, run_source

WIN_BONUS = 1_000_000
_LARGEST_SCORE = 1e15


def evaluation_name(text: str) -> str:
    name = text.strip().lower()
    if not re.fullmatch(rf"[\w-]{{1,{NAME_LENGTH}}}", name):
        message = _("{name} cannot name an evaluation. Use up to {limit} letters, digits and hyphens.")
        raise InputError(message.format(name=quoted(text), limit=NAME_LENGTH))
    return name


class FileEvaluation(Evaluation[Any]):
    """It is only a name until it is used. Then `game.evaluation_files` says which file to run."""

    def __init__(self, name: str, game: AnyGame, others: tuple[str, ...] = ()) -> None:
        """`others` are the names to suggest if this one proves unknown."""
        self.name = self.title = name
        self._game, self._others = game, others
        self._loaded: tuple[Path, Callable[[dict[str, Any], str], object]] | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FileEvaluation) and other.name == self.name

    def __hash__(self) -> int:
        return hash(self.name)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process runs the file itself, as it is by then."""
        return FileEvaluation, (self.name, self._game, self._others)

    def load(self) -> None:
        self._function()

    def parts(self, state: Any, seat: str) -> Mapping[str, float]:
        parts = {_("What your function returned"): self._returned(state, seat)}
        return parts | {_("Won or lost"): bonus} if (bonus := self._bonus(state, seat)) else parts

    def gain(self, state: Any, move: Any) -> float:
        return self.score(self._game.apply(state, move), self._game.to_move(state))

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
        # Through JSON, it is what a bot would get, and the function may change it freely.
        position = json.loads(json.dumps({"game": self._game.name, **self._game.spell_out(state)}))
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
