"""The Lab as a tool of the window: it runs the searches, and hands their results to the page."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from typing import cast

from PySide6.QtWidgets import QApplication

from ai.lab.comparing import SECONDS_EACH, compare
from ai.lab.homework import ALPHABETA, MINIMAX, Verdict, check_search
from ai.lab.tracing import trace_at_a_glance, trace_search
from controller.lab.answers import Answers
from controller.lab.exports import Exports
from controller.lab.stepper import Stepper
from controller.window.background.jobs import Job
from controller.window.tools import Screen, Workspace
from model.analysis import Analysis
from model.errors import InputError
from model.game import AnyGame
from model.games import game_named
from model.lab.comparison import Comparison
from model.lab.sources import Source, from_record, from_text, moved_to
from model.lab.trace import LARGEST_WHOLE_TREE, Outline
from model.language import _
from model.player import Player, level
from model.record import Record
from model.search import Experiment
from model.seats import Seat
from model.tree import GAME as TREE
from model.tree.making import with_new_leaves
from model.tree.notations import AmbiguousTreeError
from model.tree.readings import Readings, readings_of
from model.tree.state import State as TreeState
from view.controls.dialogs import FormDialog, choose_file
from view.game_view import view_of
from view.lab.export import titles_of
from view.lab.page import LabPage, Tab
from view.text.explanation import Played, summary_trace
from view.text.lessons import LESSONS, Lesson
from view.text.marking import can_be_filled_in
from view.text.narration import caveat, counts_text, result_text
from view.tree.editor import TreeEditor


class LabScreen(Screen):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.widget = self.page = LabPage()
        self.stepper, self.answers = Stepper(self.page, workspace.jobs), Answers(self.page)
        self.exports = Exports(workspace, self.page, self.stepper)
        self._source = from_record(workspace.record, keep_secrets=True)
        self._experiment = Experiment(self._source.game, self._source.state)
        self._needs_depth = True
        self._stepwise = False
        self._lesson: Lesson | None = None
        self._played: Played | None = None  # the move that is being explained
        self._verdict: Verdict | None = None  # on a student's search, while its tree is shown
        self._own_tree = cast(TreeState, LESSONS[0].experiment().state)
        self._job = Job()
        self._connect()

    def explain(
        self, game: AnyGame, state: Hashable, seats: Mapping[str, Seat], player: Player, analysis: Analysis
    ) -> None:
        """Open on the search by which `player` chose its move in `state`. It stays until the page is left."""
        source = from_record(Record(game, state, dict(seats)))
        played = Played.of(game, source.state, player, analysis)
        self._take(source)
        self._played, self._needs_depth = played, not played.has_own_tree
        self._stepwise = False
        self._begin(played.experiment)

    def enter(self) -> None:
        source = from_record(self.workspace.record, keep_secrets=True)
        if not self._played and (source != self._source or not (self.stepper.trace or self._job.active)):
            self._open(source)
        self.workspace.mark_game(self._source.game)
        self.stepper.face(self._viewer)

    def leave(self) -> None:
        self.stepper.pause()
        self._job.stop()
        if self._played:
            self._end_explanation()
            self._change(self._experiment, search=False)

    def close(self) -> None:
        self.stepper.pause()

    def open_lesson(self, lesson: Lesson) -> None:
        experiment = lesson.experiment()
        self._take(Source(experiment.game, experiment.state), lesson)
        self._needs_depth, self._stepwise = False, lesson.stepwise
        self.page.steps.quiz.setChecked(False)
        self._begin(experiment, Tab.COMPARE if lesson.compares else Tab.TREE)

    def _connect(self) -> None:
        page = self.page
        for number, lesson in enumerate(LESSONS, 1):
            page.lessons_menu.addAction(f"&{number}  {lesson.title}", partial(self.open_lesson, lesson))
        page.lessons_menu.addSeparator()
        checks = page.lessons_menu.addMenu(_("&Check My Search"))
        for name, title in ((ALPHABETA, _("&Alpha-Beta…")), (MINIMAX, _("&Minimax…"))):
            checks.addAction(title, partial(self._ask_for_search, name))
        page.lesson.onward.clicked.connect(self._next_lesson)
        page.edit_tree.clicked.connect(lambda: self._edit_tree())
        page.paste_wanted.connect(self._paste)
        page.reading.chosen.connect(lambda state: self._open(Source(TREE, state)))
        page.why.leave.clicked.connect(lambda: self._open(self._source))
        page.settings.changed.connect(self._settings_changed)
        for tab in page.tabs.values():
            tab.clicked.connect(self._show_tab)
        self.workspace.plugins.on_change.append(lambda: page.settings.show_experiment(self._experiment))
        page.stop.clicked.connect(self._stop)
        page.node.play_on.clicked.connect(self._play_on)
        page.answers.another.clicked.connect(self._another_tree)
        self.answers.step_wanted.connect(self._show_step)
        self.stepper.moved.connect(self._show_status)
        self.exports.progressed.connect(self._show_status)

    # Positions

    @property
    def _viewer(self) -> str | None:
        """The board is turned as on the table."""
        return self.workspace.viewer if self._source.game == self.workspace.record.game else None

    @property
    def _tree(self) -> TreeState:
        return self._source.state if isinstance(self._source.state, TreeState) else self._own_tree

    def _open(self, source: Source, tab: Tab = Tab.TREE) -> None:
        experiment = moved_to(self._experiment, source)
        self._take(source)
        self._begin(experiment, tab)

    def _take(self, source: Source, lesson: Lesson | None = None) -> None:
        """A small written tree opens on its first step, so that a class can work it out."""
        self._end_explanation()
        self._verdict = None
        tree = source.state if isinstance(source.state, TreeState) else None
        self._source, self._lesson, self._needs_depth = source, lesson, True
        self._stepwise = tree is not None and tree.here.size <= LARGEST_WHOLE_TREE
        self._own_tree = tree if tree and not lesson else self._own_tree
        self.workspace.mark_game(source.game)
        self.page.lesson.show_lesson(lesson)
        self.page.forget_position()
        self.page.reading.show_readings(None)
        if tree and not lesson:
            self.workspace.jobs.start(lambda _control: readings_of(tree), self._show_readings)

    def _show_readings(self, readings: Readings) -> None:
        if readings.state is self._source.state:
            self.page.reading.show_readings(readings)

    def _end_explanation(self) -> None:
        self._played, self.page.node.root_marks = None, ()
        self.page.why.hide()

    def _begin(self, experiment: Experiment, tab: Tab = Tab.TREE) -> None:
        self.page.tab = tab
        self._change(experiment)

    def _next_lesson(self) -> None:
        if self._lesson:
            self.open_lesson(LESSONS[(LESSONS.index(self._lesson) + 1) % len(LESSONS)])

    def _edit_tree(self, text: str = "") -> None:
        editor = TreeEditor()
        editor.jobs = self.workspace.jobs
        if text:
            editor.text.setPlainText(text)
        else:
            editor.show_tree(self._tree)
        FormDialog(
            self.page, _("Your Tree"), editor, _("Search"), lambda: self._open(Source(TREE, editor.state()))
        ).open()
        editor.text.setFocus()
        editor.text.selectAll()

    def _another_tree(self) -> None:
        self._open(Source(TREE, with_new_leaves(self._tree, Random())), Tab.FILL_IN)

    def _paste(self) -> None:
        text = QApplication.clipboard().text()

        def refused(error: Exception) -> None:
            if isinstance(error, AmbiguousTreeError):
                self._edit_tree(text)
            else:
                self.workspace.jobs.refused.emit(str(error))

        read = partial(from_text, text, self.workspace.plugins.games)
        self.workspace.jobs.with_files(read, self._open, refused)

    def _play_on(self) -> None:
        if trace := self.stepper.trace:
            game, state = self._source.game, trace.state_of(self.page.canvas.selected)
            others = {seat: Seat(level("medium")) for seat in trace.seats if seat != game.to_move(state)}
            self.workspace.play(Record(game, state, self._source.seats or others))

    # A student's own search

    def _ask_for_search(self, algorithm: str) -> None:
        def check(path: Path) -> None:
            self._job.cancel()
            start = self.workspace.jobs.start_in_child
            self._job = start(check_search, (path, algorithm, 0), self._show_verdict, None, refused)
            self.page.stop.show()
            self.page.show_status(_("Checking {name}…").format(name=path.name), "")

        def refused(error: Exception) -> None:
            self._show_tab()
            self.workspace.notify(str(error), error=True)

        title = _("Choose the file that defines search(node)")
        choose_file(self.page, title, [_("Python files (*.py)")], check)

    def _show_verdict(self, verdict: Verdict | None) -> None:
        """There is none if the check was stopped."""
        if not (verdict and verdict.counterexamples):
            self._show_tab()
            if verdict:
                self.workspace.notify(verdict.sentence)
            return
        experiment = verdict.counterexamples[0].experiment
        self._take(Source(TREE, experiment.state))
        self._verdict, self._needs_depth = verdict, False
        self.page.steps.quiz.setChecked(False)
        self._begin(experiment)

    # Searches

    def _settings_changed(self) -> None:
        """The same depth may be far more work with another width, so the Lab then chooses one again."""
        was, experiment = self._experiment, self.page.settings.applied_to(self._experiment)
        if experiment.depth != was.depth:
            self._needs_depth = False
        elif experiment.width != was.width or (experiment.selection and experiment.round != was.round):
            self._needs_depth = True
        self._stepwise, self._verdict = False, None
        self._end_explanation()
        self._change(experiment)

    def _change(self, experiment: Experiment, search: bool = True) -> None:
        game = game_named(experiment.game.name, (*self.workspace.plugins.games, experiment.game))
        experiment = replace(experiment, game=game)  # a lesson's game does not offer the user's evaluations
        self._experiment, self.exports.comparison = experiment, None
        self.page.settings.show_experiment(experiment)
        self.stepper.clear("")
        if search:
            self._show_tab()
        else:
            self._job.cancel()

    def _show_tab(self) -> None:
        """Run whichever search the chosen tab still lacks. A comparison needs the trace's depth first."""
        self._job.cancel()
        self.stepper.pause()
        self.answers.end()
        page, trace = self.page, self.stepper.trace
        start, arguments = self.workspace.jobs.start_in_child, (self._experiment,)
        if page.tab == Tab.FILL_IN and trace and not can_be_filled_in(trace):
            page.tab = Tab.TREE
        page.arrange()
        if page.tab == Tab.COMPARE and not self._needs_depth:
            self._show_comparison(Comparison(self._experiment, {}))
            self._job = start(compare, arguments, self._show_comparison, self._show_comparison, self._fail)
        elif not trace and self._played and self._played.analysis.tree:
            summarise = partial(summary_trace, self._experiment, self._played.analysis)
            self._job = self.workspace.jobs.start(
                lambda _control: Outline(summarise()), self._traced, None, self._fail
            )
        elif not trace:
            search = trace_at_a_glance if self._needs_depth else trace_search
            self._job = start(search, arguments, self._traced, self._show_progress, self._fail)
        elif page.tab == Tab.FILL_IN:
            self.answers.begin(trace, self.stepper.titles)
        else:
            self.stepper.jump(self.stepper.index)
        if page.tab != Tab.COMPARE:
            page.canvas.setFocus()
        self._show_status()

    def _show_step(self, step: int) -> None:
        self.page.tab = Tab.TREE
        self._show_tab()
        self.stepper.jump(step, close_up=True)

    def _stop(self) -> None:
        if self.exports.progress:
            self.exports.cancel()
        else:
            self._job.stop()

    def _show_progress(self, nodes: int) -> None:
        self.page.show_status(_("Searching…"), _("{count:,} nodes so far").format(count=nodes))

    def _traced(self, outline: Outline) -> None:
        self._experiment, self._needs_depth = outline.trace.experiment, False
        self.page.settings.show_experiment(self._experiment)
        styles = view_of(self._source.game).styles(self._source.state, self._source.seats)
        if self._played:
            titles = titles_of(styles)
            reason, merit = self._played.reason(outline.trace, titles), self._played.merit(titles)
            self.page.why.show_reason(reason, merit.text, self._played.method())
            self.page.node.root_marks = merit.marks if merit.text in reason else ()
        self.page.node.viewer = self._viewer
        self.stepper.begin(outline, styles, self._stepwise)
        if self._verdict:
            self.stepper.jump(self._verdict.counterexamples[0].step(outline.trace))
        if self.page.tab != Tab.TREE:
            self._show_tab()

    def _show_comparison(self, comparison: Comparison) -> None:
        self.exports.comparison = comparison
        self.page.comparison.show_comparison(comparison)
        self._show_status()

    def _fail(self, error: Exception) -> None:
        message = str(error) if isinstance(error, InputError) else _("The search failed.")
        self.stepper.clear(message)
        self.page.stop.hide()
        self.page.show_status("", "", message if self.page.tab == Tab.COMPARE else "")

    def _show_status(self) -> None:
        page, trace, step = self.page, self.stepper.trace, self.stepper.index
        page.stop.setVisible(self._job.active or bool(self.exports.progress))
        if self.exports.progress:
            page.show_status(self.exports.progress, page.counts.text())
        elif page.tab == Tab.COMPARE:
            note = _(
                "One position, searched to each depth. A search that takes over {seconds:g} s drops out."
            )
            page.show_status(_("Comparing…") if self._job.active else "", note.format(seconds=SECONDS_EACH))
        elif not trace:
            page.show_status(_("Searching…") if self._job.active else "", "")
        elif page.tab == Tab.FILL_IN:
            page.show_status(
                "",
                _("Do the search yourself, from left to right. After a cut, a node returns its best so far."),
            )
        else:
            said = (
                (self._verdict.sentence, self._verdict.counterexamples[0].sentence) if self._verdict else ()
            )
            warning = " ".join(filter(None, (caveat(trace), self._source.note, *said)))
            page.show_status(result_text(trace, step), counts_text(trace, step), warning)
