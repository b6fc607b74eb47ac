"""Finding trees of a given shape on which alpha-beta skips a given number of leaves."""

from random import Random

from ai.lab.homework import Plain, Rule, right_answer
from ai.lab.tracing import trace_search
from ai.runtime.control import Control
from model.errors import InputError
from model.lab.worksheet import Question, Worksheet
from model.language import _
from model.search import Experiment
from model.tree import GAME
from model.tree.making import reordered
from model.tree.state import State, grouped, leaf

_RANDOM_TRIES = 30
_MOST_SWAPS = 20_000
_LOWEST_LEAF = -9


def make_questions(sheet: Worksheet, control: Control) -> list[Question]:
    """All different. The number made so far is reported, and a stop returns those."""
    rng, rows = Random(sheet.seed), dict[tuple[float, ...], Question]()
    while len(rows) < sheet.count and not control.stopped:
        row = _find_leaves(sheet, rng)
        rows[tuple(row)] = Question(trace_search(Experiment(GAME, _state(sheet, row)), Control()).trace)
        control.report(len(rows))
    return list(rows.values())


def _find_leaves(sheet: Worksheet, rng: Random) -> list[float]:
    """No two leaves are equal, so the answer is the same whether or not a course cuts on a tie."""
    count = sheet.branching**sheet.depth
    values = range(_LOWEST_LEAF, _LOWEST_LEAF + max(30, min(109, 2 * count), count))
    for _try in range(_RANDOM_TRIES):
        row: list[float] = list(rng.sample(values, count))
        if not _miss(sheet, row):
            return row
    # Chance seldom gives very much pruning or very little, so climb towards it, perhaps from a sorted tree.
    trees = (reordered(_state(sheet, row), best_first).root for best_first in (True, False))
    starts = [row, *([one.scores[0] for one in tree.leaves()] for tree in trees)]
    row = min(starts, key=lambda start: _miss(sheet, start))
    miss = _miss(sheet, row)
    for _swap in range(_MOST_SWAPS):
        if not miss:
            return row
        changed = _swapped(sheet, row, rng)
        if (changed_miss := _miss(sheet, changed)) <= miss:
            row, miss = changed, changed_miss
    raise InputError(_("No tree of this shape was found with that much pruning. Widen the range."))


def _swapped(sheet: Worksheet, row: list[float], rng: Random) -> list[float]:
    """With two subtrees of one level exchanged."""
    size = sheet.branching ** rng.randrange(sheet.depth)
    one, other = (slice(start, start + size) for start in rng.sample(range(0, len(row), size), 2))
    changed = list(row)
    changed[one], changed[other] = row[other], row[one]
    return changed


def _miss(sheet: Worksheet, row: list[float]) -> int:
    """By how many leaves the pruning lies outside the range."""
    level: list[Plain] = list(row)
    while len(level) > 1:
        level = [
            tuple(level[first : first + sheet.branching]) for first in range(0, len(level), sheet.branching)
        ]
    pruned = len(row) - len(right_answer(level[0], Rule()).leaves)
    return max(0, sheet.pruned[0] - pruned, pruned - sheet.pruned[-1])


def _state(sheet: Worksheet, row: list[float]) -> State:
    return State.at_root(grouped([leaf(value) for value in row], [sheet.branching] * sheet.depth))
