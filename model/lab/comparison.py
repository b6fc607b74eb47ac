"""Several algorithms on one position, depth by depth."""

from dataclasses import dataclass
from typing import NamedTuple

from model.analysis import Analysis
from model.files.csv_writing import Cell
from model.lab.experiment import USUAL_SWITCHES, Experiment, Switches
from model.language import _


class Variant(NamedTuple):
    title: str
    algorithm: str
    switches: Switches


MINIMAX = Variant(_("Minimax"), "minimax", Switches())
_FOR_ANY_TABLE = (
    MINIMAX,
    Variant(_("Alpha-beta"), "alphabeta", Switches(True)),
    Variant(_("Alpha-beta, ordering"), "alphabeta", Switches(True, True)),
    Variant(_("Alpha-beta, ordering, table"), "alphabeta", Switches(True, True, True)),
)
_FOR_TWO = (Variant(_("Alpha-beta, every switch"), "alphabeta", Switches(True, True, True, True)),)
_FOR_MORE = tuple(
    Variant(title, name, USUAL_SWITCHES[name])
    for name, title in (("maxn", _("Max^n")), ("brs", _("Best-Reply")), ("opps", _("OPPS")))
)


def variants(experiment: Experiment) -> tuple[Variant, ...]:
    """The usual field, and the experiment's own settings if they are not in it."""
    field = _FOR_ANY_TABLE + (_FOR_MORE if len(experiment.game.seats(experiment.state)) > 2 else _FOR_TWO)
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

    def rows(self) -> list[list[Cell]]:
        """For a CSV file: a heading, and a row for each algorithm at each depth."""
        rows: list[list[Cell]] = [["algorithm", "depth", "move", "value", "nodes", "seconds"]]
        for variant, results in self.results.items():
            for found in results:
                value, seconds = round(found.value, 6), round(found.seconds, 6)
                rows.append([variant.title, found.depth, found.move, value, found.nodes, seconds])
        for depth, nodes in enumerate(self.best_case, 1):
            rows.append([best_case_title(), depth, None, None, nodes, None])
        return rows


def best_case_title() -> str:
    return _("Best case for alpha-beta, without a table")
