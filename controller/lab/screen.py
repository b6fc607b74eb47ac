"""The Lab as a tool of the window: it runs the searches, and hands their results to the page."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QApplication

from ai.lab.comparing import SECONDS_EACH, compare
from ai.lab.tracing import trace_at_a_glance, trace_search
from controller.lab.exports import Exports
from controller.lab.stepper import Stepper
from controller.window.background.jobs import Job
from controller.window.tools import Screen, Workspace
from model.analysis import Analysis
from model.errors import InputError
from model.game import AnyGame
from model.lab.comparison import Comparison
from model.lab.experiment import Experiment
from model.lab.lessons import LESSONS, Lesson
from model.lab.narration import caveat, counts_text, result_text
from model.lab.outline import Outline
from model.lab.sources import Source, from_record, from_text
from model.language import _
from model.player import Player, level
from model.record import Record
from model.seats import Seat
from model.tree import GAME as TREE
from model.tree.state import State as TreeState
from view.controls.dialogs import FormDialog
from view.game_view import view_of
from view.lab.page import LabPage
from view.tree.editor import TreeEditor


class LabScreen(Screen):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.widget = self.page = LabPage()
        self.stepper = Stepper(self.page)
        self._source = from_record(workspace.record, keep_secrets=True)
        self._experiment = Experiment(self._source.game, self._source.state)
        self._needs_depth = True
        self._stepwise = False
        self._lesson: Lesson | None = None
        self._own_tree = LESSONS[0].experiment().state
        self.exports = Exports(workspace, self.page, self.stepper)
        self._job: Job | None = None
        self._connect()

    def explain(
        self, game: AnyGame, state: Hashable, seats: Mapping[str, Seat], player: Player, analysis: Analysis
    ) -> None:
        """Show the Lab on the search by which `player` chose its move in `state`."""
        self.workspace.show_tool("lab")
        self._open(from_record(Record(game, state, dict(seats))))

    def enter(self) -> None:
        source = from_record(self.workspace.record, keep_secrets=True)
        if source != self._source or not (self.stepper.trace or self._is_searching):
            self._open(source)

    def leave(self) -> None:
        self.stepper.pause()
        self._stop()

    def close(self) -> None:
        self.stepper.pause()

    def open_lesson(self, lesson: Lesson) -> None:
        experiment = lesson.experiment()
        self._source, self._lesson = Source(experiment.game, experiment.state), lesson
        self._needs_depth, self._stepwise = False, lesson.stepwise
        self.page.steps.quiz.setChecked(False)
        self._begin(experiment)

    def _connect(self) -> None:
        page = self.page
        for number, lesson in enumerate(LESSONS, 1):
            page.lessons_menu.addAction(f"&{number}  {lesson.title}", partial(self.open_lesson, lesson))
        page.lesson.onward.clicked.connect(self._next_lesson)
        page.edit_tree.clicked.connect(self._edit_tree)
        page.paste_wanted.connect(self._paste)
        page.settings.changed.connect(self._settings_changed)
        page.tree_tab.clicked.connect(self._show_tab)
        page.compare_tab.clicked.connect(self._show_tab)
        page.stop.clicked.connect(self._stop)
        page.node.play_on.clicked.connect(self._play_on)
        self.stepper.moved.connect(self._show_status)

    # Positions

    def _open(self, source: Source) -> None:
        """One tree after another keeps the settings, so that they can be compared."""
        same_kind = source.game == self._source.game and self._experiment.algorithm in (
            "minimax",
            "alphabeta",
        )
        experiment = (
            replace(self._experiment, state=source.state)
            if same_kind
            else Experiment(source.game, source.state)
        )
        if isinstance(source.state, TreeState):
            self._own_tree = source.state
            if source.state.players > 2:
                experiment = Experiment(
                    TREE, source.state, "maxn", experiment.switches._replace(pruning=False)
                )
        self._source, self._lesson, self._needs_depth, self._stepwise = source, None, True, False
        self._begin(experiment)

    def _begin(self, experiment: Experiment) -> None:
        self.page.lesson.show_lesson(self._lesson)
        self.page.tree_tab.setChecked(True)
        self._change(experiment)

    def _next_lesson(self) -> None:
        if self._lesson:
            self.open_lesson(LESSONS[(LESSONS.index(self._lesson) + 1) % len(LESSONS)])

    def _edit_tree(self) -> None:
        editor, shown = TreeEditor(), self._source.state
        start = shown if isinstance(shown, TreeState) else self._own_tree
        assert isinstance(start, TreeState)
        editor.jobs = self.workspace.jobs
        editor.show_tree(start)
        FormDialog(
            self.page, _("Your Tree"), editor, _("Search"), lambda: self._open(Source(TREE, editor.state()))
        ).open()
        editor.text.setFocus()
        editor.text.selectAll()

    def _paste(self) -> None:
        text = QApplication.clipboard().text()
        self.workspace.jobs.with_files(partial(from_text, text), self._open)

    def _play_on(self) -> None:
        if trace := self.stepper.trace:
            game, state = self._source.game, trace.state_of(self.page.canvas.selected)
            others = {seat: Seat(level("medium")) for seat in trace.seats if seat != game.to_move(state)}
            self.workspace.play(Record(game, state, self._source.seats or others))

    # Searches

    @property
    def _is_searching(self) -> bool:
        return bool(self._job and self._job.active)

    @property
    def _is_comparing(self) -> bool:
        return self.page.compare_tab.isChecked()

    def _settings_changed(self) -> None:
        self._needs_depth = self._needs_depth and self.page.settings.plies.value == self._experiment.depth
        self._stepwise = False
        self._change(self.page.settings.applied_to(self._experiment))

    def _change(self, experiment: Experiment) -> None:
        self._experiment, self.exports.comparison = experiment, None
        self.page.settings.show_experiment(experiment)
        self.stepper.clear("")
        self._show_tab()

    def _show_tab(self) -> None:
        """Run whichever search the chosen tab still lacks. A comparison needs the trace's depth first."""
        if self._job:
            self._job.cancel()
        self.stepper.pause()
        self.page.show_tab(self._is_comparing)
        start, arguments = self.workspace.jobs.start_in_child, (self._experiment,)
        if self._is_comparing and not self._needs_depth:
            self._show_comparison(Comparison(self._experiment, {}))
            self._job = start(compare, arguments, self._show_comparison, self._show_comparison, self._fail)
        elif not self.stepper.trace:
            search = trace_at_a_glance if self._needs_depth else trace_search
            self._job = start(search, arguments, self._traced, self._show_progress, self._fail)
        self._show_status()

    def _stop(self) -> None:
        if self._job:
            self._job.stop()

    def _show_progress(self, nodes: int) -> None:
        self.page.show_status(_("Searching…"), _("{count:,} nodes so far").format(count=nodes))

    def _traced(self, outline: Outline) -> None:
        self._experiment, self._needs_depth = outline.trace.experiment, False
        self.page.settings.show_experiment(self._experiment)
        styles = view_of(self._source.game).styles(self._source.state, self._source.seats)
        self.page.node.viewer = self._source.viewer
        self.stepper.begin(outline, styles, self._stepwise)
        if self._is_comparing:
            self._show_tab()

    def _show_comparison(self, comparison: Comparison) -> None:
        self.exports.comparison = comparison
        self.page.comparison.show_comparison(comparison)
        self._show_status()

    def _fail(self, error: Exception) -> None:
        message = str(error) if isinstance(error, InputError) else _("The search failed.")
        self.stepper.clear(message)
        self.page.stop.hide()
        self.page.show_status("", "", message if self._is_comparing else "")

    def _show_status(self) -> None:
        page, trace, step = self.page, self.stepper.trace, self.stepper.index
        page.stop.setVisible(self._is_searching)
        if self._is_comparing:
            note = _(
                "One position, searched to each depth. A search that takes over {seconds:g} s drops out."
            )
            page.show_status(_("Comparing…") if self._is_searching else "", note.format(seconds=SECONDS_EACH))
        elif trace:
            warning = " ".join(filter(None, (caveat(trace), self._source.note)))
            page.show_status(result_text(trace, step), counts_text(trace, step), warning)
        else:
            page.show_status(_("Searching…"), "")
