"""How effective is minimax? It is measured while its page is shown."""

from collections import Counter
from dataclasses import replace
from functools import partial
from random import getrandbits

from ai.runtime.control import threads_for
from controller.checkers import WORKSHOP
from controller.window.background.jobs import Job
from controller.window.tools import Screen, Workspace, export_chart
from model.analysis import Limits
from model.checkers import GAME
from model.checkers.effectiveness import DRAFT, HEADLINE, Results, Study, read_draft
from model.language import _
from model.player import Player
from model.record import AnyRecord
from view.controls.dialogs import FormDialog, choose_target, picture_kinds
from view.effectiveness import EffectivenessPage, Replay
from view.shell.main_window import PLAY


class EffectivenessScreen(Screen):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.widget = self.page = page = EffectivenessPage()
        self.study, self.running = Study({}), False
        self._seed = getrandbits(31)
        self._known: dict[Player, Results] = {}  # by opponent, so that no game is played twice
        self._watched: Counter[Player] = Counter()
        self._job = Job()
        self._replaying = Job()
        page.run.clicked.connect(self._toggle)
        page.opponent.activated.connect(self.enter)
        page.compare.clicked.connect(self.enter)
        page.chart.player_chosen.connect(self._replay)
        page.watch.clicked.connect(lambda: self._replay(HEADLINE))
        page.export.clicked.connect(self._ask_export)
        page.workshop.clicked.connect(lambda: workspace.show_tool(WORKSHOP))
        page.back.clicked.connect(lambda: workspace.show_tool(PLAY))
        workspace.searcher.became_ready.connect(self._measure)

    def enter(self) -> None:
        """Play whatever the chart still lacks."""
        self._job.cancel()
        opponent, draft = self.page.opponent.value, self.workspace.settings.get(DRAFT, read_draft, None)
        if self.page.compare.isChecked():
            self.study = Study.of_algorithms(opponent)
        else:
            self.study = Study.of_scores(opponent, [draft] if draft else [])
        self.running = True
        self._show({})
        self.workspace.searcher.prepare(GAME)
        self._measure()

    def leave(self) -> None:
        """The game on the table needs the cores back."""
        self._finish({})
        self._replaying.cancel()

    def _toggle(self) -> None:
        if self.running:
            self._finish({})
        else:
            self._known, self._seed = {}, getrandbits(31)
            self.enter()

    def _measure(self) -> None:
        if self.running and not self._job.active and self.workspace.searcher.is_ready(GAME):
            from ai.checkers.effectiveness import measure

            plan = [item for item in self.study.plan().items() if self._games(item[0]) < item[1]]
            work = partial(measure, plan, self.study.opponent, self._seed, threads_for(Limits()))
            self._job = self.workspace.jobs.start(work, self._finish, self._show, lambda _error: self.leave())

    def _games(self, player: Player) -> int:
        return result.games if (result := self.study.measured(player)) else 0

    def _finish(self, results: Results) -> None:
        self._job.cancel()
        self.running = False
        self._show(results)

    def _show(self, results: Results) -> None:
        opponent = self.study.opponent
        known = self._known[opponent] = {**self._known.get(opponent, {}), **results}
        self.study = replace(self.study, results={p: known[p] for p in self.study.plan() if p in known})
        self.page.show_study(self.study, self.running)

    def _replay(self, player: Player) -> None:
        """A point's games in their order, so that none is picked for how it ends."""
        from ai.checkers.effectiveness import replay

        games = self._games(player)
        number = self._watched[player] % games
        self._watched[player] += 1

        def show(game: tuple[AnyRecord, str] | None) -> None:
            if game:
                title = _("Game {number} of {games}").format(number=number + 1, games=games)
                dialog = FormDialog(self.page, title, Replay(*game), _("Close"))
                dialog.resize(self.page.height() * 9 // 10, self.page.height())
                dialog.open()

        self._replaying.cancel()
        work = partial(replay, self.study.playing_for(player), self.study.opponent, self._seed, number)
        self._replaying = self.workspace.jobs.start(work, show)

    def _ask_export(self) -> None:
        write = partial(export_chart, self.workspace, self.page.chart)
        choose_target(self.page, _("Export the Chart"), picture_kinds(), "effectiveness.png", write)
