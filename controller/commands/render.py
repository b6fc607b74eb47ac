"""`plyground render`: a position as a picture."""

from pathlib import Path
from random import Random

from controller.commands.options import Options
from controller.commands.parser import Parser
from controller.commands.waiting import start_qt
from model.files.writing import check_outputs
from model.language import _


def add_arguments(parser: Parser) -> None:
    parser.add_argument("source", metavar="FILE", help=_("a position or saved game, or a game's name"))
    parser.add_argument(
        "out", metavar="OUT", type=Path, help=_("the picture to write, ending in .png or .svg")
    )
    parser.add_argument("--dark", action="store_true", help=_("use the dark theme"))
    parser.add_plugins(evaluations=False)


def run(options: Options) -> int:
    check_outputs([options.out], inputs=[Path(options.source)])
    record = options.open_record(Random())
    start_qt()
    from view.game_view import view_of
    from view.paint.export import export_scene
    from view.paint.theme import DARK, LIGHT, look

    look.theme = DARK if options.dark else LIGHT
    view = view_of(record.game)
    export_scene(options.out, view, view.scene(record))
    return 0
