"""A student's own run of a search on a whole tree, and its marking against the trace."""

from collections.abc import Mapping
from math import isclose
from typing import NamedTuple

from model.lab.trace import ROOT, Act, Kind, Trace
from model.language import _, ngettext
from model.tree.syntax import read_number
from model.wording import number
from view.text.labels import Glyph, Label, Labels
from view.text.narration import Narrator, cut_rule


class Answer(NamedTuple):
    """What is typed for one node. Alpha and beta, as the search leaves it, are marked only if given."""

    value: str = ""
    alpha: str = ""
    beta: str = ""
    is_cut: bool = False


class Slip(NamedTuple):
    step: int  # at which the search does otherwise
    node: int
    sentence: str


class Marks(NamedTuple):
    by_node: dict[int, bool]
    first_slip: Slip | None

    @property
    def summary(self) -> str:
        right, asked = sum(self.by_node.values()), len(self.by_node)
        if not self.first_slip:
            return ngettext("The one answer is right.", "All {asked} are right.", asked).format(asked=asked)
        words = _("{right} of {asked} right. The first slip: {sentence}")
        return words.format(right=right, asked=asked, sentence=self.first_slip.sentence)


def can_be_filled_in(trace: Trace) -> bool:
    return trace.is_whole and trace.is_complete and not trace.scores


class AnswerSheet(Labels):
    """Shows the leaves and what the student has written, and nothing of the search."""

    def __init__(self, trace: Trace) -> None:
        super().__init__(trace, trace.last_step)
        self.line = []
        self.answers: dict[int, Answer] = {}
        self.marks: Marks | None = None

    def answer(self, node: int) -> Answer:
        return self.answers.get(node, Answer())

    def write(self, node: int, answer: Answer) -> None:
        self.answers[node] = answer
        if self.marks:
            self.marks.by_node.pop(node, None)

    def takes_value(self, node: int) -> bool:
        return self.trace.end[node] > node + 1

    def next_blank(self, node: int) -> int:
        """The next node without a value, in the order that a search finishes them."""
        trace = self.trace
        order = sorted(range(len(trace.parent)), key=lambda one: (trace.end[one], -one))
        after = order.index(node) + 1
        blank = (n for n in order[after:] + order[:after] if self.takes_value(n) and not self.is_cut(n))
        return next((one for one in blank if not self.answer(one).value), node)

    def is_cut(self, node: int) -> bool:
        return any(self.answer(above).is_cut for above in self.trace.path(node))

    def label(self, node: int) -> Label:
        is_right = self.marks.by_node.get(node) if self.marks else None
        if not self.takes_value(node):
            text = self._valued(Glyph.LEAF, node).text
            return Label(Glyph.SKIPPED if self.is_cut(node) else Glyph.LEAF, text, is_right=is_right)
        if self.is_cut(node):
            return Label(Glyph.SKIPPED, is_right=is_right)
        return Label(Glyph.BOUND, self.answer(node).value.replace("-", "−"), is_right=is_right)

    def window(self, node: int) -> str:
        answer = self.answer(node)
        parts = (f"{name} {text}" for name, text in (("α", answer.alpha), ("β", answer.beta)) if text)
        return "" if self.is_cut(node) else "  ".join(parts).replace("-", "−")

    def effort(self, node: int) -> str:
        return ""

    def mark(self, titles: Mapping[str, str]) -> Marks:
        """Each value counts once, and so does each cut, made or missed."""
        trace, narrator = self.trace, Narrator(self.trace, titles)
        slips: dict[int, Slip | None] = {}
        for node in range(len(trace.parent)):
            parent = trace.parent[node]
            if node != ROOT and (trace.was_skipped(parent) or self._is_crossed_out(parent)):
                continue
            if trace.kind[node] == Kind.PRUNED:
                slips[node] = None if self._is_crossed_out(node) else self._missed_cut(node, narrator)
            elif trace.was_skipped(node):
                continue
            elif self._is_crossed_out(node):
                slips[node] = self._false_cut(node)
            elif self.takes_value(node):
                slips[node] = self._wrong_value(node, narrator) or self._wrong_window(node)
        first = min(filter(None, slips.values()), default=None)
        self.marks = Marks({node: slip is None for node, slip in slips.items()}, first)
        return self.marks

    def _is_crossed_out(self, node: int) -> bool:
        """To cross out every child is to cross out the node."""
        children = list(self.trace.children(node)) if node != ROOT else []
        return self.is_cut(node) or (bool(children) and all(map(self._is_crossed_out, children)))

    def _missed_cut(self, node: int, narrator: Narrator) -> Slip:
        step = self.trace.entered[node]
        return Slip(step, node, _("this is never searched. {why}").format(why=narrator.step(step)))

    def _false_cut(self, node: int) -> Slip:
        trace, parent = self.trace, self.trace.parent[node]
        step = trace.step(trace.entered[node] - 1)
        if not trace.experiment.switches.pruning:
            words = _("this is searched, since without pruning nothing is cut.")
        elif trace.is_chance(parent):
            words = _("this is searched, since an average needs every child.")
        elif step.act == Act.ENTER:
            words = _("this is searched, since a node's first child always is.")
        else:
            words = _("this is searched. Above it α is {alpha} and β is {beta}, and a cut needs {rule}.")
        sentence = words.format(alpha=number(step.alpha), beta=number(step.beta), rule=cut_rule(trace))
        return Slip(trace.entered[node] - 1, node, sentence)

    def _wrong_value(self, node: int, narrator: Narrator) -> Slip | None:
        text = self.answer(node).value.strip()
        if _agrees(text.lstrip("≤≥<>="), self.trace.value[node]):
            return None
        words = _("this is not {text}. {why}") if text else _("this has no value yet. {why}")
        return Slip(self.trace.left[node], node, words.format(text=text, why=narrator.origin(node)))

    def _wrong_window(self, node: int) -> Slip | None:
        """Some books cut before they update the bound, so at a cut the one before is right too."""
        trace, answer = self.trace, self.answer(node)
        last = [child for child in trace.children(node) if not trace.was_skipped(child)][-1]
        steps = [trace.step(trace.left[node])]
        if steps[0].alpha >= steps[0].beta:
            steps.append(trace.step(trace.entered[last] - 1))
        for name, text, values in (
            ("α", answer.alpha, [step.alpha for step in steps]),
            ("β", answer.beta, [step.beta for step in steps]),
        ):
            if text.strip() and not any(_agrees(text, value) for value in values):
                words = _(
                    "{name} ends at {value} here, not {text}. A node starts with its parent's α and β; "
                    "only Max raises α, and only Min lowers β."
                )
                return Slip(
                    trace.left[node], node, words.format(name=name, value=number(values[0]), text=text)
                )
        return None


def _agrees(text: str, value: float) -> bool:
    """An average may be rounded, as the Lab itself rounds it."""
    given = read_number(text)
    return given is not None and (
        isclose(given, value) or given in (read_number(number(value)), round(value, 2) or None)
    )
