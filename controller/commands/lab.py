"""`plyground lab`: a search's tree as a picture, and a comparison of algorithms as a table."""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from ai.lab.comparing import compare
from ai.lab.tracing import trace_search, with_comfortable_depth
from controller.commands.analysis_text import with_hyphens
from controller.commands.headless import start_qt
from controller.commands.options import open_record, option
from controller.commands.waiting import interruptibly
from model import limits
from model.errors import InputError
from model.files.csv_writing import write_csv
from model.lab.comparison import Comparison
from model.lab.experiment import USUAL_SWITCHES, Experiment, Switches
from model.lab.narration import caveat, counts_text, result_text
from model.lab.outline import Outline
from model.lab.sources import Source, from_record, from_text
from model.language import _
from model.tree.brackets import is_in_brackets
from model.wording import number

_PICTURES, _TABLE = (".png", ".svg"), ".csv"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source", metavar="FILE", help=_("a position, a game's name, or a tree as '[[3,12],[2,4]]'")
    )
    parser.add_argument(
        "outs",
        metavar="OUT",
        nargs="*",
        type=Path,
        help=_("the tree as .png or .svg; the comparison as .csv"),
    )
    players = _("one of {players} (default: %(default)s)").format(players=", ".join(USUAL_SWITCHES))
    parser.add_argument("--player", metavar="P", default="alphabeta", help=players)
    parser.add_argument(
        "--depth", metavar="N", help=_("moves to look ahead, or 'end' (default: what fits a page)")
    )
    for switch in Switches._fields:
        parser.add_argument(
            f"--{switch}", action=argparse.BooleanOptionalAction, help=_("(default: as P plays)")
        )
    parser.add_argument("--compare", action="store_true", help=_("print the comparison"))
    parser.add_argument("--dark", action="store_true", help=_("use the dark theme"))


def run(options: argparse.Namespace) -> int:
    for path in options.outs:
        if path.suffix.lower() not in (*_PICTURES, _TABLE):
            raise InputError(_("{path}: End the name with .png, .svg or .csv.").format(path=path))
    pictures = [path for path in options.outs if path.suffix.lower() in _PICTURES]
    tables = [path for path in options.outs if path not in pictures]
    is_tree = is_in_brackets(options.source) and not Path(options.source[:200]).exists()
    source = from_text(options.source) if is_tree else from_record(open_record(options.source, Random(0)))
    experiment = _experiment(options, source)
    if source.note:
        print(source.note)
    if pictures or not (tables or options.compare):
        outline = interruptibly(partial(trace_search, experiment))
        trace, last = outline.trace, outline.trace.last_step
        print(
            *filter(None, (with_hyphens(result_text(trace, last)), counts_text(trace, last), caveat(trace))),
            sep="\n",
        )
        for path in pictures:
            _draw(path, outline, source, options.dark)
    if tables or options.compare:
        comparison = interruptibly(partial(compare, experiment))
        _print_comparison(comparison)
        for path in tables:
            write_csv(path, comparison.rows())
    return 0


def _experiment(options: argparse.Namespace, source: Source) -> Experiment:
    algorithm, depth = option(options, "player").word(USUAL_SWITCHES), option(options, "depth")
    given = {name: on for name in Switches._fields if (on := getattr(options, name)) is not None}
    if algorithm == "maxn" and given.get("pruning"):
        raise InputError(_("--pruning: Max^n has no bounds to prune by. Try paranoid."))
    experiment = Experiment(source.game, source.state, algorithm, USUAL_SWITCHES[algorithm]._replace(**given))
    if not depth:
        return interruptibly(partial(with_comfortable_depth, experiment))
    return replace(
        experiment, depth=None if depth.text().lower() == "end" else depth.integer(1, limits.SEARCH_DEPTH)
    )


def _draw(path: Path, outline: Outline, source: Source, dark: bool) -> None:
    start_qt()
    from view.game_view import view_of
    from view.lab.export import export_tree
    from view.paint.theme import DARK, LIGHT, look

    look.theme = DARK if dark else LIGHT
    export_tree(
        path, outline, view_of(source.game).styles(source.state, source.seats), outline.trace.last_step
    )


def _print_comparison(comparison: Comparison) -> None:
    line = "{:<28} {:>5} {:>9} {:>9} {:>11} {:>9}".format
    print(line(_("Algorithm"), _("Depth"), _("Move"), _("Value"), _("Nodes"), _("Seconds")))
    for variant, (*_shallower, found) in comparison.results.items():
        print(
            line(
                variant.title,
                found.depth,
                found.move,
                with_hyphens(number(found.value, exact=found.proven)),
                f"{found.nodes:,}",
                f"{found.seconds:.3f}",
            )
        )
