"""How effective is minimax? It is measured for as long as its page is shown."""

from functools import partial
from pathlib import Path
from random import getrandbits

from ai.checkers.effectiveness import measure_effectiveness
from controller.window.background.jobs import Job
from controller.window.exporting import export
from controller.window.tools import Screen, Workspace
from model.checkers.effectiveness import USUAL_SECONDS, Effectiveness
from model.language import _
from view.controls.dialogs import choose_target, picture_kinds
from view.effectiveness.chart import export_effectiveness
from view.effectiveness.page import EffectivenessPage
from view.shell.main_window import PLAY


class EffectivenessScreen(Screen):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.widget = self.page = EffectivenessPage()
        self.found = Effectiveness({})
        self._job: Job | None = None
        self.page.run_toggled.connect(self._toggle)
        self.page.export_wanted.connect(self._ask_export)
        self.page.back_wanted.connect(partial(workspace.show_tool, PLAY))

    @property
    def running(self) -> bool:
        return self._job is not None and self._job.active

    def enter(self) -> None:
        if not self.found.games and not self.running:
            self._toggle()

    def leave(self) -> None:
        """The game on the table needs the cores back."""
        if self._job:
            self._job.cancel()
        self._show(self.found)

    def _toggle(self) -> None:
        if self.running:
            self.leave()
        else:
            work = partial(measure_effectiveness, USUAL_SECONDS, getrandbits(31))
            self._job = self.workspace.jobs.start(work, self._show, self._show, lambda _error: self.leave())
            self._show(Effectiveness({}))

    def _show(self, found: Effectiveness) -> None:
        self.found = found
        self.page.show_found(found, self.running)

    def _ask_export(self) -> None:
        def write(path: Path) -> None:
            export(self.workspace, partial(export_effectiveness, self.found), path)

        choose_target(self.page, _("Export the Chart"), picture_kinds(), "effectiveness.png", write)
