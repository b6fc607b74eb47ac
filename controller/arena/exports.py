"""The Arena's Export menu."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from controller.window.exporting import export, export_chart
from model.arena import report
from model.arena.command_line import command_line
from model.arena.folder import START, counted_results
from model.files.csv_writing import write_csv
from model.language import _
from view.controls.dialogs import choose_target, picture_kinds

if TYPE_CHECKING:
    from controller.arena.screen import ArenaScreen


def fill_export_menu(screen: "ArenaScreen") -> None:
    menu, spreadsheet = screen.results.export.menu(), [_("Spreadsheet (*.csv)")]
    for title, kinds, suggested, start in (
        (_("Standings as CSV…"), spreadsheet, "standings.csv", _export_standings),
        (_("Every Game as CSV…"), spreadsheet, "games.csv", _export_games),
        (_("Chart as a Picture…"), picture_kinds(), "strength.png", _export_chart),
    ):
        menu.addAction(
            title, partial(choose_target, screen.widget, title, kinds, suggested, partial(start, screen))
        )
    menu.addSeparator()
    menu.addAction(_("Copy the Command That Repeats It"), partial(_copy_command, screen))


def _export_standings(screen: "ArenaScreen", path: Path) -> None:
    export(screen.workspace, partial(write_csv, rows=report.standings_csv(screen.standings)), path)


def _export_games(screen: "ArenaScreen", path: Path) -> None:
    tournament = screen.results.tournament
    results = counted_results(screen.folder, tournament, screen.standings.games)
    export(screen.workspace, partial(write_csv, rows=report.games_csv(tournament, results)), path)


def _export_chart(screen: "ArenaScreen", path: Path) -> None:
    screen.results.refresh_chart()
    export_chart(screen.workspace, screen.results.chart, path)


def _copy_command(screen: "ArenaScreen") -> None:
    command = command_line(screen.results.tournament, str(screen.folder / START), "tournament")
    QGuiApplication.clipboard().setText(command)
    screen.workspace.notify(_("Copied: {command}").format(command=command))
