"""Writing an export on the file thread, and telling the user how it went."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from controller.window.tools import Workspace
from model.errors import InputError
from model.files.writing import write_file
from model.language import _

if TYPE_CHECKING:
    from view.controls.chart import Chart


def export(workspace: Workspace, write: Callable[[Path], None], path: Path) -> None:
    workspace.jobs.with_files(partial(write, path), lambda _nothing: say_saved(workspace, path))


def export_chart(workspace: Workspace, chart: "Chart", path: Path) -> None:
    """A chart is a widget, so it is drawn on this thread."""
    try:
        picture = chart.picture_for(path)
    except InputError as error:
        workspace.notify(str(error), error=True)
    else:
        export(workspace, partial(write_file, content=picture), path)


def say_saved(workspace: Workspace, path: Path) -> None:
    workspace.notify(_("Saved {path}").format(path=path))
