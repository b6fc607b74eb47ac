"""Several algorithms on one position, depth by depth."""

from dataclasses import dataclass
from typing import NamedTuple

from model.analysis import Analysis
from model.files.writing import Cell
from model.language import ENGLISH, _, retold, speaking
from model.search import USUAL_SWITCHES, Experiment, Switches
from model.wording import number


class Variant(NamedTuple):
    title: str
    algorithm: str
    switches: Switches


MINIMAX = Variant(_("Minimax"), "minimax", Switches())
_FOR_TWO = (
    MINIMAX,
    Variant(_("Alpha-beta"), "alphabeta", Switches(True)),
    Variant(_("Alpha-beta, ordering"), "alphabeta", Switches(True, True)),
    Variant(_("Alpha-beta, ordering, table"), "alphabeta", Switches(True, True, True)),
    Variant(_("Alpha-beta, every switch"), "alphabeta", Switches(True, True, True, True)),
)
_FOR_MORE = (  # with more than two seats, alpha-beta is paranoid search
    MINIMAX,
    Variant(_("Paranoid"), "alphabeta", Switches(True)),
    Variant(_("Paranoid, ordering"), "alphabeta", Switches(True, True)),
    Variant(_("Paranoid, ordering, table"), "alphabeta", Switches(True, True, True)),
    Variant(_("Max^n"), "maxn", USUAL_SWITCHES["maxn"]),
    Variant(_("Best-Reply"), "brs", USUAL_SWITCHES["brs"]),
    Variant(_("OPPS"), "opps", USUAL_SWITCHES["opps"]),
)


def variants(experiment: Experiment) -> tuple[Variant, ...]:
    """The usual field, and the experiment's own settings if they are not in it."""
    field = _FOR_MORE if len(experiment.game.seats(experiment.state)) > 2 else _FOR_TWO
    algorithm = "alphabeta" if experiment.algorithm == "paranoid" else experiment.algorithm
    if any((algorithm, experiment.switches) == variant[1:] for variant in field):
        return field
    return (*field, Variant(_("As set in the Lab"), algorithm, experiment.switches))


@dataclass(frozen=True)
class Comparison:
    experiment: Experiment
    results: dict[Variant, tuple[Analysis, ...]]  # by depth, from 1
    best_case: tuple[int, ...] = ()  # the fewest nodes that alpha-beta could visit, by depth

    @property
    def depth(self) -> int:
        return max(map(len, self.results.values()), default=0)

    @speaking(ENGLISH)
    def rows(self) -> list[list[Cell]]:
        """For a CSV file: a heading, and a row for each algorithm at each depth."""
        rows: list[list[Cell]] = [["algorithm", "depth", "move", "value", "nodes", "seconds"]]
        for variant, results in self.results.items():
            for found in results:
                value, seconds = float(f"{self._value(found):.12g}"), round(found.seconds, 6)
                rows.append([retold(variant.title), found.depth, found.move, value, found.nodes, seconds])
        for depth, nodes in enumerate(self.best_case, 1):
            rows.append([best_case_title(), depth, None, None, nodes, None])
        return rows

    def value_text(self, found: Analysis) -> str:
        among = (self._value(results[-1]) for results in self.results.values())
        return number(self._value(found), among, found.proven)

    def _value(self, found: Analysis) -> float:
        return self.experiment.game.as_shown(self.experiment.state, found.value)


def best_case_title() -> str:
    return _("Best case for alpha-beta, without a table")
