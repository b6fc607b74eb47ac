"""Putting a student's own minimax or alpha-beta to many trees, and finding the smallest that fails."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import chain, product
from math import inf, isnan
from numbers import Real
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from ai.runtime.control import Control
from model.lab.trace import ROOT, Trace
from model.language import _, ngettext
from model.plugins.python_file import FAILURES, failure, fault, read_source, run_source, shown
from model.plugins.watchdog import Stuck
from model.search import USUAL_SWITCHES, Experiment
from model.tree import GAME
from model.tree.state import State, Tree, fork, leaf
from model.wording import number

MINIMAX, ALPHABETA = "minimax", "alphabeta"
_EVERY_TREE_UP_TO = 6  # nodes
_RANDOM_TREES = 1_500
_MOST_SHRUNK = 6

Plain = float | tuple["Plain", ...]  # a leaf's value, or a node's children
Place = tuple[int, ...]  # of a node: the children that lead to it, from 0


class Rule(NamedTuple):
    """A right way to search. Under the strict rule, a search that returns alpha or beta for a value
    beyond them (fail-hard) makes ties of its own, and so reads other leaves.
    """

    prunes: bool = True
    strict: bool = False
    clamps: bool = False


_RULES = {
    MINIMAX: (Rule(prunes=False),),
    ALPHABETA: (Rule(), Rule(strict=True), Rule(strict=True, clamps=True)),
}


class Answer(NamedTuple):
    value: float
    leaves: tuple[Place, ...]  # in the order of their first reading
    problem: str = ""  # why there is no value
    is_stuck: bool = False


@dataclass(frozen=True)
class Counterexample:
    tree: Plain
    rule: Rule
    theirs: Answer

    @property
    def ours(self) -> Answer:
        return right_answer(self.tree, self.rule)

    @property
    def experiment(self) -> Experiment:
        name, state = ALPHABETA if self.rule.prunes else MINIMAX, State.at_root(_as_tree(self.tree))
        return Experiment(GAME, state, name, USUAL_SWITCHES[name], strict=self.rule.strict)

    @property
    def parting(self) -> Place | None:
        """The first leaf that only one of the two searches reads."""
        return min({*self.theirs.leaves} ^ {*self.ours.leaves}, default=None)

    def step(self, trace: Trace) -> int:
        """Where the two part, in the trace of `experiment`: at that leaf, or else at the result."""
        if self.parting is None:
            return trace.last_step
        node = ROOT
        for child in self.parting:
            node = list(trace.children(node))[child]
        return trace.entered[node]

    @property
    def sentence(self) -> str:
        if self.theirs.problem:
            return self.theirs.problem
        sentences = []
        if self.theirs.value != self.ours.value:
            words = _("Your search returns {theirs}, and the value is {ours}.")
            theirs, ours = (number(one.value, exact=True) for one in (self.theirs, self.ours))
            sentences.append(words.format(theirs=theirs, ours=ours))
        if place := self.parting:
            if place in self.theirs.leaves:
                words = _("Your search reads leaf {place} from the left, which is cut.")
            else:
                words = _("Your search never reads leaf {place} from the left, which must be searched.")
            sentences.append(words.format(place=self.leaf_numbers((place,))))
        return " ".join(sentences)

    def leaf_numbers(self, places: tuple[Place, ...]) -> str:
        leaves = right_answer(self.tree, Rule(prunes=False)).leaves
        return ", ".join(str(leaves.index(place) + 1) for place in places)


class Verdict(NamedTuple):
    sentence: str
    counterexamples: tuple[Counterexample, ...] = ()  # two, if ties are treated in both ways


def check_search(path: Path, algorithm: str, seed: int, control: Control) -> Verdict | None:
    """The first trees come in order of size, so a failure there is the smallest. None if it is stopped."""
    student, rules = _Student(path), _RULES[algorithm]
    answers: dict[Plain, Answer] = {}
    for tree in _trees(Random(seed)):
        if control.stopped:
            return None
        answer = answers[tree] = student.search(tree)
        if answer.is_stuck:
            return Verdict(_("It does not finish on this tree."), (Counterexample(tree, rules[0], answer),))
        if answer.problem:
            break
    wrong = {rule: [tree for tree in answers if not _agrees(answers[tree], tree, rule)] for rule in rules}
    likeliest = min(rules, key=lambda rule: len(wrong[rule]))
    if not wrong[likeliest]:
        return Verdict(_passed(likeliest, len(answers)))

    def smallest(among: tuple[Rule, ...], trees: list[Plain]) -> Counterexample:
        found = (
            _shrunk(student, tree, answers[tree], among) for tree in sorted(trees, key=_size)[:_MOST_SHRUNK]
        )
        tree, answer = min(found, key=lambda pair: _size(pair[0]))
        return Counterexample(
            tree, (likeliest if likeliest in among else among[0])._replace(clamps=False), answer
        )

    def failing(among: tuple[Rule, ...]) -> list[Plain]:
        return [
            tree for tree in wrong[among[0]] if not any(_agrees(answers[tree], tree, one) for one in among)
        ]

    def is_about_ties(tree: Plain) -> bool:
        cutting, strict = (right_answer(tree, rule) for rule in (rules[0], rules[-1]))
        is_between = {*cutting.leaves} <= {*answers[tree].leaves} <= {*strict.leaves}
        return is_between and answers[tree].value == cutting.value

    if algorithm == ALPHABETA and all(map(is_about_ties, failing(rules))) and (early := failing(rules[1:])):
        words = _("It cuts on some ties and not on others. Keep to one rule: α ≥ β, or α > β.")
        late = [tree for tree in wrong[rules[0]] if is_about_ties(tree)]
        return Verdict(words, (smallest(rules[:1], late), smallest(rules[1:], early)))
    return Verdict(_("This is the smallest tree found that fails."), (smallest(rules, failing(rules)),))


def right_answer(tree: Plain, rule: Rule) -> Answer:
    """The textbook's search, bare, since it runs on thousands of trees. Tests hold it to the Lab's."""
    leaves: list[Place] = []

    def search(node: Plain, place: Place, alpha: float, beta: float) -> float:
        if not isinstance(node, tuple):
            leaves.append(place)
            return node
        is_max = len(place) % 2 == 0
        best = (alpha if is_max else beta) if rule.clamps else -inf if is_max else inf
        for index, child in enumerate(node):
            best = (max if is_max else min)(best, search(child, (*place, index), alpha, beta))
            alpha, beta = (max(alpha, best), beta) if is_max else (alpha, min(beta, best))
            if rule.prunes and (alpha > beta if rule.strict else alpha >= beta):
                break
        return best

    return Answer(search(tree, (), -inf, inf), tuple(leaves))


def _agrees(answer: Answer, tree: Plain, rule: Rule) -> bool:
    """Many courses search each of the root's moves in a loop with no cut, which only a value of +∞ shows."""
    right = right_answer(tree, rule)
    goes_on = rule.prunes and right.value == inf
    leaves = {place for place in answer.leaves if not goes_on or place[0] <= right.leaves[-1][0]}
    return not answer.problem and answer.value == right.value and leaves == {*right.leaves}


def _passed(rule: Rule, count: int) -> str:
    words = ngettext(
        "The value and the leaves read are right on {count:,} tree.",
        "The value and the leaves read are right on all {count:,} trees.",
        count,
    ).format(count=count)
    cut = _("It cuts when {rule}.").format(rule="α > β" if rule.strict else "α ≥ β")
    return f"{words} {cut}" if rule.prunes else words


# The student's side


class Node:
    """What `search` is given. A student may write on it, as on any object."""

    def __init__(self, tree: Plain, place: Place, read: dict[Place, None]) -> None:
        children = tree if isinstance(tree, tuple) else ()
        self.children = [Node(child, (*place, index), read) for index, child in enumerate(children)]
        self.is_max = len(place) % 2 == 0
        self._value: Any = None if children else tree
        self._place, self._read, self._is_leaf = place, read, not children

    @property
    def value(self) -> Any:
        if self._is_leaf:
            self._read[self._place] = None
        return self._value

    @value.setter
    def value(self, value: Any) -> None:
        self._value = value


class _Student:
    def __init__(self, path: Path) -> None:
        names = run_source(path, read_source(path))
        self._path, self._search = path, names.get("search")
        if not callable(self._search):
            raise fault(path, None, _("Define search(node), which returns the value for Max."))
        names["__builtins__"]["print"] = lambda *_words, **_options: None  # it would run for every tree

    def search(self, tree: Plain) -> Answer:
        read: dict[Place, None] = {}
        assert callable(self._search)
        try:
            value = self._search(Node(tree, (), read))
        except FAILURES as error:
            return Answer(0, tuple(read), str(failure(self._path, error)), isinstance(error, Stuck))
        if isinstance(value, Real):
            with suppress(OverflowError):
                if not isnan(value):
                    return Answer(float(value), tuple(read))
        words = _("search must return the value alone, as a number, not {value}.").format(value=shown(value))
        return Answer(0, tuple(read), str(fault(self._path, self._search, words)))


# Trees


def _trees(rng: Random) -> Iterator[Plain]:
    """Ties, uneven depths, fractions, infinities, and trees deep enough for a cut from far above."""
    for nodes in range(2, _EVERY_TREE_UP_TO + 1):
        yield from _every_tree(nodes)
    pools = (range(3), range(-9, 10), range(-999, 999), (-inf, -2, 0, 3, inf), (-2.5, -0.5, 0.25, 0.5, 1.5))

    def grow(depth: int, widest: int, values: Any, unevenness: float) -> Plain:
        def child() -> Plain:
            is_leaf = depth == 1 or rng.random() < unevenness
            return rng.choice(values) if is_leaf else grow(depth - 1, widest, values, unevenness)

        return tuple(child() for _child in range(rng.randint(1 if unevenness else 2, widest)))

    for _count in range(_RANDOM_TREES):
        depth, widest = rng.choice(((1, 6), (2, 5), (3, 3), (4, 3), (4, 2), (5, 2), (6, 2)))
        unevenness = rng.choice((0, 0.2))
        yield grow(depth * 2 if unevenness and depth == 6 else depth, widest, rng.choice(pools), unevenness)


@cache
def _every_tree(nodes: int) -> tuple[Plain, ...]:
    if nodes == 1:
        return (1, 2, -1)
    trees: list[Plain] = [(only,) for only in _every_tree(nodes - 1)]
    for first in range(1, nodes - 1):
        pairs = product(_every_tree(first), _every_tree(nodes - first))
        trees += [(child, *rest) for child, rest in pairs if isinstance(rest, tuple)]
    return tuple(trees)


def _shrunk(student: _Student, tree: Plain, answer: Answer, rules: tuple[Rule, ...]) -> tuple[Plain, Answer]:
    """Make one thing simpler, for as long as the search still fails. A loop would cost the patience."""
    values = sorted({*_values(tree)})
    for simpler in chain([_ranked(tree, values)], _simpler(tree)):
        if isinstance(simpler, tuple) and simpler != tree:
            if (other := student.search(simpler)).is_stuck:
                break
            if not any(_agrees(other, simpler, rule) for rule in rules):
                return _shrunk(student, simpler, other, rules)
    return tree, answer


def _simpler(tree: Plain) -> Iterator[Plain]:
    if not isinstance(tree, tuple):
        yield from () if tree in range(1, 10) else range(1, 10)
        return
    yield right_answer(tree, Rule()).value
    for child in tree:
        yield from (child, *child) if isinstance(child, tuple) else (child,)
    for index in range(len(tree) if len(tree) > 1 else 0):
        yield tree[:index] + tree[index + 1 :]
    for index, child in enumerate(tree):
        yield from ((*tree[:index], other, *tree[index + 1 :]) for other in _simpler(child))


def _values(tree: Plain) -> list[float]:
    return [value for child in tree for value in _values(child)] if isinstance(tree, tuple) else [tree]


def _ranked(tree: Plain, values: list[float]) -> Plain:
    """With the leaves 1, 2, 3 and so on, in the same order of size."""
    return tuple(_ranked(one, values) for one in tree) if isinstance(tree, tuple) else values.index(tree) + 1


def _size(tree: Plain) -> int:
    return 1 + sum(map(_size, tree)) if isinstance(tree, tuple) else 1


def _as_tree(tree: Plain) -> Tree:
    return fork(list(map(_as_tree, tree))) if isinstance(tree, tuple) else leaf(float(tree))
