"""The Lab's Export menu."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from controller.lab.stepper import Stepper
from controller.window.exporting import export, export_chart
from controller.window.tools import Workspace
from model.files.csv_writing import write_csv
from model.lab.comparison import Comparison
from model.language import _
from view.controls.dialogs import choose_target, picture_kinds
from view.lab.export import export_tree
from view.lab.page import LabPage


class Exports(QObject):
    def __init__(self, workspace: Workspace, page: LabPage, stepper: Stepper) -> None:
        super().__init__(page)
        self._workspace, self._page, self._stepper = workspace, page, stepper
        self.comparison: Comparison | None = None
        menu = page.export_menu
        self.tree = menu.addAction(_("&Tree as a Picture…"), self._ask_tree)
        self.table = menu.addAction(_("&Comparison as CSV…"), self._ask_table)
        self.chart = menu.addAction(_("C&hart as a Picture…"), self._ask_chart)
        menu.aboutToShow.connect(self._enable)

    def _enable(self) -> None:
        self.tree.setEnabled(self._stepper.trace is not None)
        for action in (self.table, self.chart):
            action.setEnabled(bool(self.comparison and self.comparison.results))

    def _ask_tree(self) -> None:
        if outline := self._page.canvas.outline:
            styles, step = self._stepper.styles, self._stepper.index
            write = partial(export_tree, outline=outline.snapshot(), styles=styles, step=step)
            self._ask(_("Export the Tree"), picture_kinds(), "tree.png", write)

    def _ask_table(self) -> None:
        if self.comparison:
            write = partial(write_csv, rows=self.comparison.rows())
            self._ask(_("Export the Comparison"), [_("Table (*.csv)")], "comparison.csv", write)

    def _ask_chart(self) -> None:
        start = partial(export_chart, self._workspace, self._page.comparison.chart)
        choose_target(self._page, _("Export the Chart"), picture_kinds(), "chart.png", start)

    def _ask(self, title: str, kinds: list[str], suggested: str, write: Callable[[Path], None]) -> None:
        choose_target(self._page, title, kinds, suggested, partial(export, self._workspace, write))
