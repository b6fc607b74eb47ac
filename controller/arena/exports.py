"""The Arena's Export menu."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from ai.arena.runner import write_report
from controller.window.exporting import export, export_chart, say_saved
from controller.window.tools import Workspace
from model.arena import report
from model.arena.folder import START, counted_results
from model.arena.terms import command_line
from model.files.csv_writing import write_csv
from model.language import _
from view.arena.results import ArenaResults
from view.controls.dialogs import choose_target, picture_kinds


class ExportMenu:
    """Exports whichever tournament the results show."""

    def __init__(self, workspace: Workspace, results: ArenaResults) -> None:
        self._workspace, self._results = workspace, results
        menu, spreadsheet = results.export.menu(), [_("Spreadsheet (*.csv)")]
        for title, kinds, suggested, start in (
            (_("Standings as CSV…"), spreadsheet, "standings.csv", self._export_standings),
            (_("Every Game as CSV…"), spreadsheet, "games.csv", self._export_games),
            (_("Chart as a Picture…"), picture_kinds(), "strength.png", self._export_chart),
            (_("Report as a Web Page…"), [_("Web page (*.html)")], "report.html", self._export_report),
        ):
            menu.addAction(title, partial(choose_target, results, title, kinds, suggested, start))
        menu.addSeparator()
        menu.addAction(_("Copy the Command That Repeats It"), self._copy_command)

    def _export_standings(self, path: Path) -> None:
        export(self._workspace, partial(write_csv, rows=report.standings_csv(self._results.shown)), path)

    def _export_games(self, path: Path) -> None:
        index = self._results.index
        results = counted_results(index.folder, index.tournament, self._results.shown.games)
        export(self._workspace, partial(write_csv, rows=report.games_csv(index.tournament, results)), path)

    def _export_chart(self, path: Path) -> None:
        self._results.refresh_chart()
        export_chart(self._workspace, self._results.chart, path)

    def _export_report(self, path: Path) -> None:
        """Replaying every game holds the GIL for seconds, so a child does it."""
        index = self._results.index
        self._workspace.notify(_("Writing the report…"))
        self._workspace.jobs.start_in_child(
            write_report,
            (path, index.folder, index.tournament, self._results.shown),
            lambda _nothing: say_saved(self._workspace, path),
        )

    def _copy_command(self) -> None:
        index = self._results.index
        command = command_line(index.tournament, str(index.folder / START), "tournament")
        QGuiApplication.clipboard().setText(command)
        self._workspace.notify(_("Copied: {command}").format(command=command))
