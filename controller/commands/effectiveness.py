"""`plyground effectiveness`: measure and draw how effective minimax is. See docs/effectiveness.md."""

import json
import time
from dataclasses import replace
from pathlib import Path
from random import getrandbits

from ai.runtime.control import Control, usable_cores
from controller.commands.options import Options
from controller.commands.parser import Parser
from controller.commands.waiting import interruptibly, progress_bar, start_qt
from controller.settings import Settings
from model import limits
from model.checkers import GAME
from model.checkers.effectiveness import DRAFT, Results, Study, opponents, read_draft
from model.checkers.score import Score
from model.errors import InputError
from model.files.writing import write_file
from model.games import game_named, users_evaluation
from model.language import _
from model.player import GREEDY, Player
from view.text.effectiveness import findings, method, rows

_STARTING_SHARE = 0.5  # the most of --seconds that loading may take from the games


def add_arguments(parser: Parser) -> None:
    add = parser.add_argument
    add("out", metavar="OUT", type=Path, help=_("the picture to write, ending in .png or .svg"))
    add_match(parser, _("take S seconds in all (default: until each point has its games)"))
    scores = _("a score to draw a line for (default: the one in the Score Workshop)")
    add("--evaluation", metavar="NAME=FILE.yaml", action="append", default=[], help=scores)
    add("--algorithms", action="store_true", help=_("compare the algorithms, and not the scores"))


def add_match(parser: Parser, seconds: str) -> None:
    """The options that `tune` has too."""
    add, names = parser.add_argument, ", ".join(player.name for player in opponents())
    add("--seconds", metavar="S", help=seconds)
    add("--opponent", metavar="P", default=GREEDY.name, help=_("who has the other five seats: ") + names)
    add("--seed", metavar="N", help=_("make the games repeatable"))
    add("--json", action="store_true", help=_("print the figures as JSON"))


def read_match(options: Options) -> tuple[float | None, Player, int]:
    """The seconds, opponent and seed."""
    seconds, seed = options.field("seconds"), options.field("seed")
    named = {player.name: player for player in opponents()}
    return (
        seconds.number(0.1, limits.SEARCH_SECONDS) if seconds else None,
        named[options.field("opponent").word(named)],
        seed.integer(0, limits.SEED) if seed else getrandbits(31),
    )


def seconds_left(seconds: float, started: float) -> float:
    """A first run compiles for a minute, and should still play."""
    return seconds - min(time.monotonic() - started, _STARTING_SHARE * seconds)


def run(options: Options) -> int:
    started = time.monotonic()
    seconds, opponent, seed = read_match(options)
    study = (
        Study.of_algorithms(opponent) if options.algorithms else Study.of_scores(opponent, _scores(options))
    )
    start_qt(widgets=True)
    from view.effectiveness import StudyChart

    chart = StudyChart()
    if not options.out.is_file() or options.out.suffix.lower() not in (".png", ".svg"):
        write_file(options.out, chart.picture_for(options.out))  # a bad name shows now, not after the games
        options.out.unlink()

    def play(control: Control) -> Results:
        from ai.checkers.effectiveness import measure  # waits for the compiler

        with control.within(seconds and seconds_left(seconds, started)) as timed:
            plan = study.endless_plan() if seconds else study.plan().items()
            return measure(plan, opponent, seed, usable_cores(), timed)

    with progress_bar(0 if seconds else sum(study.plan().values()), _("games")) as bar:

        def advance(so_far: Results) -> None:
            bar.update(_games(so_far) - bar.n)

        results = interruptibly(play, advance)
    study = replace(study, results=results)
    chart.show_study(study)
    write_file(options.out, chart.picture_for(options.out))
    if options.json:
        asked = {"seed": seed, "opponent": opponent.name, "games": _games(results)}
        print(json.dumps({**asked, "findings": findings(study), "rows": rows(study)}))
    else:
        print(*filter(None, findings(study)), method(study), sep="\n")
    return 0


def _games(results: Results) -> int:
    return sum(result.games for result in results.values())


def _scores(options: Options) -> list[Score]:
    if not options.evaluation:
        return [draft] if (draft := Settings().get(DRAFT, read_draft, None)) else []
    game, scores = game_named(GAME.name, options.known_games), []
    for name in options.evaluation_names:
        if not isinstance(score := users_evaluation(game, name), Score):
            message = _("--evaluation {name}: Python is too slow for this. Give a score's .yaml file.")
            raise InputError(message.format(name=name))
        scores.append(score)
    return scores
