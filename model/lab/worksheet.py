"""A sheet of alpha-beta exercises: what is asked for, and the questions."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from string import ascii_lowercase
from typing import Any, NamedTuple

from model import limits
from model.files.field import Field
from model.files.text import naming
from model.files.writing import check_outputs
from model.lab.trace import ROOT, Kind, Trace
from model.language import _
from model.wording import number

_CREATOR = b"/Creator (" + "\ufeffPlyground".encode("utf-16-be")  # as Qt marks our PDFs
KEYS = ("count", "seed", "depth", "branching", "pruned")
MOST_QUESTIONS = 200
MOST_LEAVES = 128  # what one page can show


@dataclass(frozen=True)
class Worksheet:
    count: int
    seed: int
    depth: int
    branching: int
    pruned: range  # of leaves never visited


class Question(NamedTuple):
    trace: Trace

    @property
    def pruned(self) -> int:
        trace = self.trace
        return sum(
            kind == Kind.PRUNED and trace.end[node] == node + 1 for node, kind in enumerate(trace.kind)
        )

    @property
    def task(self) -> str:
        return _(
            "▲ is Max and ▼ is Min. Search from left to right with alpha-beta pruning. Write in each "
            "triangle the value that it returns, note α and β beside it, and cross out every branch that is "
            "cut. Which of the lettered moves does Max play?"
        )

    @property
    def answer(self) -> str:
        words = _(
            "Max plays move {move}, and the value is {value}. Leaves never visited: {pruned}. Under each "
            "node, α and β as they change. ≤ and ≥ mark a bound: something below was cut."
        )
        return words.format(
            move=self.letter(self.trace.best[ROOT]), value=number(self.trace.value[ROOT]), pruned=self.pruned
        )

    def letter(self, node: int) -> str:
        """Of one of the root's moves. A number on an edge would pass for a value."""
        return ascii_lowercase[list(self.trace.children(ROOT)).index(node)]

    def windows(self, node: int) -> tuple[str, str]:
        """Every value that alpha and beta take at a node, in order."""
        trace = self.trace
        steps = [s for s in range(trace.entered[node], trace.left[node]) if trace.step_nodes[s] == node]
        alphas, betas = (dict.fromkeys(number(one[s]) for s in steps) for one in (trace.alphas, trace.betas))
        return "α " + ", ".join(alphas), "β " + ", ".join(betas)

    def as_data(self) -> dict[str, Any]:
        experiment = self.trace.experiment
        tree = experiment.game.write_position(experiment.state)["tree"]
        return {"tree": tree, "value": int(self.trace.value[ROOT]), "pruned": self.pruned}


def key_path(path: Path) -> Path:
    return path.with_stem(f"{path.stem}-key")


def check_key(path: Path) -> None:
    """The user names only the sheet. So its key replaces nothing but the key of a sheet that is replaced."""
    key = key_path(path)
    with naming(key):
        is_ours = path.exists() and key.is_file() and _CREATOR in key.read_bytes()
    check_outputs([path], unnamed=[] if is_ours else [key])


def most_pruned(depth: int, branching: int) -> int:
    """All the leaves but those of Knuth and Moore's minimal tree."""
    return int(branching**depth - (branching ** (depth // 2) + branching ** ((depth + 1) // 2) - 1))


def read_worksheet(fields: Mapping[str, Field]) -> Worksheet:
    """From the text of KEYS. Without `pruned`, a fair amount is."""
    depth, branching = fields["depth"].integer(1, 7), fields["branching"].integer(2, 11)
    if (leaves := branching**depth) > MOST_LEAVES:
        message = _(
            "That makes {leaves:,} leaves, and a page holds {limit}. Lower the depth or the branching."
        )
        raise fields["depth"].error(message.format(leaves=leaves, limit=MOST_LEAVES))
    most = most_pruned(depth, branching)
    low, high = _read_range(fields["pruned"]) if fields["pruned"] else (-(-most // 3), -(-3 * most // 4))
    if low > most:
        message = _("Alpha-beta can skip at most {most} of this tree's {leaves} leaves. Ask for fewer.")
        raise fields["pruned"].error(message.format(most=most, leaves=leaves))
    count, seed = (
        fields["count"].integer(1, MOST_QUESTIONS),
        fields["seed"].integer(-limits.SEED, limits.SEED),
    )
    return Worksheet(count, seed, depth, branching, range(low, min(high, most) + 1))


def _read_range(field: Field) -> tuple[int, int]:
    first, dash, last = field.text().replace("–", "-").partition("-")
    if not first.strip().isdecimal() or (dash and not last.strip().isdecimal()):
        raise field.error(_("Give a number of leaves, or a range such as 4-9."))
    low = Field(first, field.path).integer(0, limits.VALUES)
    return low, Field(last, field.path).integer(low, limits.VALUES) if dash else low
