"""`plyground render`: a position as a picture."""

import argparse
from pathlib import Path
from random import Random

from controller.commands.options import games_of, open_record
from controller.commands.plugin_options import add_plugins
from controller.commands.waiting import start_qt
from model.files.writing import check_outputs
from model.language import _


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="FILE", help=_("a position or saved game, or a game's name"))
    parser.add_argument(
        "out", metavar="OUT", type=Path, help=_("the picture to write, ending in .png or .svg")
    )
    parser.add_argument("--dark", action="store_true", help=_("use the dark theme"))
    add_plugins(parser, evaluations=False)


def run(options: argparse.Namespace) -> int:
    check_outputs([options.out], inputs=[Path(options.source)])
    record = open_record(options.source, Random(), games_of(options))
    start_qt()
    from view.game_view import view_of
    from view.paint.export import export_scene
    from view.paint.theme import DARK, LIGHT, look

    look.theme = DARK if options.dark else LIGHT
    view = view_of(record.game)
    export_scene(options.out, view, view.scene(record))
    return 0
