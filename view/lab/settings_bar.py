"""The algorithm, the depth and the four switches."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from model.lab.experiment import USUAL_SWITCHES, Experiment, Switches
from model.language import _
from model.player import algorithm
from model.wording import player_title
from view.controls.widgets import Choice, row, tooltip

_DEEPEST_OFFERED = 16


class SettingsBar(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.algorithm = Choice(
            _("Algorithm"), [(player_title(algorithm(name)), name) for name in USUAL_SWITCHES]
        )
        self.plies = Choice(_("Depth"), [(_("To the end"), None)])
        for depth in range(1, _DEEPEST_OFFERED + 1):
            self._offer(depth)
        self.pruning = _switch(_("Pruning"), _("Skip the moves that cannot change the result."))
        self.ordering = _switch(_("Ordering"), _("Try first the moves that gain most at once."))
        self.table = _switch(_("Table"), _("Remember positions, so that none is searched twice."))
        self.symmetry = _switch(
            _("Symmetry"), _("Treat mirror images, such as a block's equal sides, as one.")
        )
        self._switches = (self.pruning, self.ordering, self.table, self.symmetry)
        for control in (self.algorithm, self.plies, *self._switches):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the arrow keys with the tree
        self.setLayout(row(self.algorithm, self.plies, *self._switches, spacing=10))
        self.algorithm.activated.connect(self._algorithm_chosen)
        self.plies.activated.connect(self.changed)
        self.pruning.clicked.connect(self._pruning_switched)
        for switch in self._switches[1:]:
            switch.clicked.connect(self.changed)

    def show_experiment(self, experiment: Experiment) -> None:
        if experiment.depth and not self.plies.offers(experiment.depth):
            self._offer(experiment.depth)
        self.algorithm.value, self.plies.value = experiment.algorithm, experiment.depth
        for switch, on in zip(self._switches, experiment.switches, strict=True):
            switch.setChecked(on)
        self.pruning.setEnabled(experiment.algorithm != "maxn")

    def applied_to(self, experiment: Experiment) -> Experiment:
        switches = Switches(*(switch.isChecked() for switch in self._switches))
        return replace(experiment, algorithm=self.algorithm.value, switches=switches, depth=self.plies.value)

    def _offer(self, depth: int) -> None:
        self.plies.add(_("Depth {depth}").format(depth=depth), depth)

    def _algorithm_chosen(self) -> None:
        usual = USUAL_SWITCHES[self.algorithm.value]
        self.pruning.setChecked(usual.pruning)
        self.ordering.setChecked(usual.ordering)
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
