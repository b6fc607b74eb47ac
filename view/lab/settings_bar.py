"""The algorithm with its options, the depth and the four switches."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from model.games import evaluations_of
from model.language import _
from model.player import algorithm
from model.search import USUAL_SWITCHES, Experiment, Switches, Width
from model.tree import GAME as TREE
from view.controls.widgets import Choice, row, tooltip
from view.text.analysis import depth_title, player_title

_DEEPEST_OFFERED, _FARTHEST_OFFERED = 16, 25  # plies: every one, and those where a round ends
_WIDTHS: tuple[Width, ...] = (2, 3, 4, 6, 8, 12)


class SettingsBar(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.algorithm = Choice(
            _("Algorithm"), [(player_title(algorithm(name)), name) for name in USUAL_SWITCHES]
        )
        self.plies, self.evaluation, self.breadth = Choice(_("Depth")), Choice(_("Score")), Choice(_("Width"))
        self.evaluation.setToolTip(tooltip(_("How a position is scored where the search stops.")))
        self.breadth.setToolTip(tooltip(_("How many of the most promising moves are searched at a node.")))
        self.pruning = _switch(_("Pruning"), _("Skip the moves that cannot change the result."))
        self.strict = _switch(_("Strict"), _("Cut only when α > β, as some courses mark it."))
        self.ordering = _switch(_("Ordering"), _("Try first the moves that gain most at once."))
        self.table = _switch(_("Table"), _("Remember positions, so that none is searched twice."))
        self.symmetry = _switch(
            _("Symmetry"), _("Treat mirror images, such as a block's equal sides, as one.")
        )
        self._switches = (self.pruning, self.ordering, self.table, self.symmetry)
        choices = self.algorithm, self.evaluation, self.breadth, self.plies
        controls = (*choices, self.pruning, self.strict, *self._switches[1:])
        for control in controls:
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the arrow keys with the tree
        self.setLayout(row(*controls, None, spacing=10))
        self.algorithm.activated.connect(self._algorithm_chosen)
        self.pruning.clicked.connect(self._pruning_switched)
        for choice in choices[1:]:
            choice.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
            choice.activated.connect(self.changed)
        for switch in (self.strict, *self._switches[1:]):
            switch.clicked.connect(self.changed)

    def show_experiment(self, experiment: Experiment) -> None:
        """Options that do nothing for the game stay out of the way."""
        game, is_tree = experiment.game, experiment.game == TREE
        self.algorithm.value = experiment.algorithm
        self._show_depths(experiment)
        self._show_widths(experiment)
        chosen = experiment.evaluation or game.evaluation
        evaluations = (evaluations_of(game) | {chosen.name: chosen}).values()
        self.evaluation.offer((_("{name} score").format(name=one.title), one) for one in evaluations)
        self.evaluation.value = chosen
        self.evaluation.setVisible(chosen != game.evaluation if is_tree else len(evaluations) > 1)
        self.breadth.setVisible(not is_tree or experiment.width != "all")
        for switch, on in zip(self._switches, experiment.switches, strict=True):
            switch.setChecked(on)
        self.pruning.setEnabled(experiment.algorithm != "maxn")
        self.strict.setChecked(experiment.strict)
        self.strict.setEnabled(experiment.switches.pruning)
        self.strict.setVisible(is_tree or experiment.strict)

    def applied_to(self, experiment: Experiment) -> Experiment:
        return replace(
            experiment,
            algorithm=self.algorithm.value,
            switches=Switches(*(switch.isChecked() for switch in self._switches)),
            depth=self.plies.value,
            evaluation=self.evaluation.value,
            width=self.breadth.value,
            strict=self.strict.isChecked(),
        )

    def _show_depths(self, experiment: Experiment) -> None:
        depths = sorted(
            {
                *range(1, _DEEPEST_OFFERED + 1),
                *replace(experiment, depth=None).depths(_FARTHEST_OFFERED),
                experiment.depth or 1,
            }
        )
        self.plies.offer(
            [(_("To the end"), None), *((depth_title(experiment, depth), depth) for depth in depths)]
        )
        self.plies.value = experiment.depth

    def _show_widths(self, experiment: Experiment) -> None:
        words: dict[Width, str] = {"all": _("Every move")}
        if experiment.game.tunings or experiment.width == "tuned":
            words["tuned"] = _("Tuned width")
        widths = dict.fromkeys((*words, *_WIDTHS, experiment.width))
        self.breadth.offer((words.get(one) or _("Best {count}").format(count=one), one) for one in widths)
        self.breadth.value = experiment.width

    def _algorithm_chosen(self) -> None:
        usual = USUAL_SWITCHES[self.algorithm.value]
        self.pruning.setChecked(usual.pruning)
        self.ordering.setChecked(usual.ordering or self.breadth.value != "all")
        self.changed.emit()

    def _pruning_switched(self) -> None:
        """Minimax with pruning has a name of its own."""
        if self.algorithm.value in ("minimax", "alphabeta"):
            self.algorithm.value = "alphabeta" if self.pruning.isChecked() else "minimax"
        self.changed.emit()


def _switch(title: str, meaning: str) -> QCheckBox:
    switch = QCheckBox(title)
    switch.setToolTip(tooltip(meaning))
    switch.setAccessibleDescription(meaning)
    return switch
