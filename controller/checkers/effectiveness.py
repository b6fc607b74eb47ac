"""How effective is minimax? It is measured for as long as its page is shown."""

from functools import partial
from pathlib import Path
from random import getrandbits

from ai.runtime.threads import threads_for
from controller.window.background.jobs import Job
from controller.window.exporting import export
from controller.window.tools import Screen, Workspace
from model.analysis import Limits
from model.checkers import GAME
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
        self.running = False
        self._job: Job | None = None
        self.page.run_toggled.connect(self._toggle)
        self.page.export_wanted.connect(self._ask_export)
        self.page.back_wanted.connect(partial(workspace.show_tool, PLAY))
        workspace.searcher.became_ready.connect(self._measure)

    def enter(self) -> None:
        if not self.found.games and not self.running:
            self._toggle()

    def leave(self) -> None:
        """The game on the table needs the cores back."""
        self._finish(self.found)

    def _toggle(self) -> None:
        if self.running:
            self._finish(self.found)
        else:
            self.running = True
            self._show(Effectiveness({}))
            self.workspace.searcher.prepare(GAME)
            self._measure()

    def _measure(self) -> None:
        if self.running and not self._job and self.workspace.searcher.is_ready(GAME):
            from ai.checkers.effectiveness import measure_effectiveness

            work = partial(measure_effectiveness, USUAL_SECONDS, getrandbits(31), threads_for(Limits()))
            self._job = self.workspace.jobs.start(work, self._finish, self._show, lambda _error: self.leave())

    def _finish(self, found: Effectiveness) -> None:
        if self._job:
            self._job.cancel()
        self._job, self.running = None, False
        self._show(found)

    def _show(self, found: Effectiveness) -> None:
        self.found = found
        self.page.show_found(found, self.running)

    def _ask_export(self) -> None:
        def write(path: Path) -> None:
            export(self.workspace, partial(export_effectiveness, self.found), path)

        choose_target(self.page, _("Export the Chart"), picture_kinds(), "effectiveness.png", write)
