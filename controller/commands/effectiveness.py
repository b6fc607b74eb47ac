"""`plyground effectiveness`: measure and draw how effective minimax is. See docs/effectiveness.md."""

import argparse
import json
from functools import partial
from pathlib import Path
from random import getrandbits

from ai.runtime.control import Control
from ai.runtime.threads import usable_cores
from controller.commands.headless import start_qt
from controller.commands.options import option
from controller.commands.waiting import interruptibly, progress_bar
from model import limits
from model.checkers.effectiveness import USUAL_SECONDS, Effectiveness
from model.language import _


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("out", metavar="OUT", type=Path, help=_("the picture to write, ending in .png or .svg"))
    add(
        "--seconds",
        metavar="S",
        default=f"{USUAL_SECONDS:g}",
        help=_("play for S seconds in all (default: %(default)s)"),
    )
    add(
        "--seed", metavar="N", help=_("make the games repeatable; how many are played depends on the machine")
    )
    add("--json", action="store_true", help=_("print the figures behind the chart"))


def run(options: argparse.Namespace) -> int:
    seconds = option(options, "seconds").number(0.1, limits.SEARCH_SECONDS)
    seed = option(options, "seed").integer(0, limits.SEED) if options.seed is not None else getrandbits(31)
    start_qt()
    from view.effectiveness.chart import export_effectiveness

    if not options.out.exists():
        export_effectiveness(Effectiveness({}), options.out)  # a bad name shows now, not minutes later
        options.out.unlink()
    with progress_bar(round(seconds), "s") as bar:

        def advance(so_far: Effectiveness) -> None:
            bar.update(round(min(so_far.seconds, seconds)) - bar.n)

        found = interruptibly(partial(_measure, seconds, seed), advance)
    if options.json:
        print(
            json.dumps(
                {"seed": seed, "games": found.games, "findings": found.findings(), "rows": found.rows()}
            )
        )
    else:
        print(*found.findings(), found.method(), sep="\n")
    export_effectiveness(found, options.out)
    return 0


def _measure(seconds: float, seed: int, control: Control) -> Effectiveness:
    from ai.checkers.effectiveness import measure_effectiveness  # waits for the compiler

    return measure_effectiveness(seconds, seed, usable_cores(), control)
