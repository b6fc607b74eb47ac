"""What the Lab writes to files: its Export menu, and worksheets."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from ai.lab.worksheet import make_questions
from ai.runtime.control import Control
from controller.lab.stepper import Stepper
from controller.window.background.jobs import Job
from controller.window.tools import Workspace, export, export_chart
from model.errors import InputError
from model.files.writing import write_csv, write_file
from model.lab.comparison import Comparison
from model.lab.worksheet import Question, Worksheet, key_path
from model.language import _
from view.controls.dialogs import FormDialog, choose_target, picture_kinds
from view.lab.exercises import WorksheetForm
from view.lab.export import Figure
from view.lab.page import LabPage
from view.lab.worksheet import export_worksheet


class Exports(QObject):
    progressed = Signal()

    def __init__(self, workspace: Workspace, page: LabPage, stepper: Stepper) -> None:
        super().__init__(page)
        self._workspace, self._page, self._stepper = workspace, page, stepper
        self.comparison: Comparison | None = None
        self.progress = ""  # of a long export, in words
        self._job = Job()
        menu = page.export_menu
        self.tree = menu.addAction(_("&This Step as a Picture…"), self._ask_tree)
        self.slides = menu.addAction(_("Every Step as &Slides…"), partial(self._ask_slides, False))
        self.key_slides = menu.addAction(_("&Key Steps as Slides…"), partial(self._ask_slides, True))
        self.table = menu.addAction(_("&Comparison as CSV…"), self._ask_table)
        self.chart = menu.addAction(_("C&hart as a Picture…"), self._ask_chart)
        menu.aboutToShow.connect(self._enable)
        page.worksheet.clicked.connect(self._ask_worksheet)

    def cancel(self) -> None:
        self._job.cancel()
        self._report("")

    def _enable(self) -> None:
        trace = self._stepper.trace
        self.tree.setEnabled(trace is not None)
        for action in (self.slides, self.key_slides):
            action.setEnabled(trace is not None and not trace.is_summary and not self.progress)
        for action in (self.table, self.chart):
            action.setEnabled(bool(self.comparison and self.comparison.results))

    def _figure(self) -> Figure | None:
        outline, along_line = self._page.canvas.outline, self._page.canvas.along_line
        return Figure(outline.snapshot(), self._stepper.styles, along_line) if outline else None

    def _ask_tree(self) -> None:
        if figure := self._figure():
            write = partial(figure.export, step=self._stepper.index)
            self._ask(_("Export the Tree"), picture_kinds(), "tree.png", write)

    def _ask_slides(self, key_only: bool) -> None:
        if not (figure := self._figure()):
            return
        try:
            start = partial(self._write_slides, figure, figure.steps(key_only))
        except InputError as error:
            self._workspace.notify(str(error), error=True)
        else:
            choose_target(self._page, _("Export the Slides"), [_("Slides (*.pdf)")], "search.pdf", start)

    def _write_slides(self, figure: Figure, steps: Sequence[int], path: Path) -> None:
        def reporting(control: Control) -> Iterator[int]:
            for page, step in enumerate(steps, 1):
                if not control.stopped:
                    control.report(_("Slide {page:,} of {pages:,}…").format(page=page, pages=len(steps)))
                    yield step

        def save(content: bytes) -> None:
            self._report("")
            export(self._workspace, partial(write_file, content=content), path)

        self.cancel()
        self._job = self._workspace.jobs.start(
            lambda control: figure.slides(reporting(control)), save, self._report, self._fail
        )

    def _ask_worksheet(self) -> None:
        form = WorksheetForm()

        def ask_where() -> None:
            start = partial(self._make_worksheet, form.worksheet())
            choose_target(
                self._page, _("Save the Worksheet"), [_("Worksheet (*.pdf)")], "worksheet.pdf", start
            )

        FormDialog(self._page, _("A worksheet on alpha-beta"), form, _("Save…"), ask_where).open()

    def _make_worksheet(self, sheet: Worksheet, path: Path) -> None:
        def count(made: int) -> None:
            self._report(_("Tree {made} of {count}…").format(made=made, count=sheet.count))

        def save(questions: list[Question]) -> None:
            self._report("")
            words = _("Saved {path}, and its key as {key}").format(path=path, key=key_path(path).name)
            write = partial(export_worksheet, path, sheet, questions)
            self._workspace.jobs.with_files(write, lambda _nothing: self._workspace.notify(words))

        self.cancel()
        count(0)
        self._job = self._workspace.jobs.start_in_child(make_questions, (sheet,), save, count, self._fail)

    def _report(self, progress: str) -> None:
        self.progress = progress
        self.progressed.emit()

    def _fail(self, error: Exception) -> None:
        self._report("")
        if isinstance(error, InputError):
            self._workspace.notify(str(error), error=True)

    def _ask_table(self) -> None:
        if self.comparison:
            write = partial(write_csv, rows=self.comparison.rows())
            self._ask(_("Export the Comparison"), [_("Table (*.csv)")], "comparison.csv", write)

    def _ask_chart(self) -> None:
        start = partial(export_chart, self._workspace, self._page.comparison.chart)
        choose_target(self._page, _("Export the Chart"), picture_kinds(), "chart.png", start)

    def _ask(self, title: str, kinds: list[str], suggested: str, write: Callable[[Path], None]) -> None:
        choose_target(self._page, title, kinds, suggested, partial(export, self._workspace, write))
