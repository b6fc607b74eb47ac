"""`plyground tune`: search a score's weights by six-seat games. See docs/workshop.md."""

import json
import time
from itertools import count, takewhile
from pathlib import Path

from ai.runtime.control import Control, usable_cores
from controller.commands.effectiveness import add_match, read_match, seconds_left
from controller.commands.options import Options
from controller.commands.parser import Parser
from controller.commands.waiting import interruptibly, progress_bar
from model.checkers import GAME
from model.checkers.effectiveness import FARTHEST_AHEAD, PLAINEST, SEATS, Measured, as_draft, minimax
from model.checkers.score import Score
from model.errors import InputError
from model.files.score_file import is_score_file, load_score, save_score
from model.files.writing import check_outputs
from model.language import _
from view.text.analysis import player_title
from view.text.effectiveness import ahead_title, figures, rating, weights_title

_USUAL_SECONDS = 60.0
_TUNING_SHARE = 0.85  # of the time; the rest rates the result


def add_arguments(parser: Parser) -> None:
    add = parser.add_argument
    add("out", metavar="OUT.yaml", type=Path, help=_("the score file to write"))
    add(
        "--start", metavar="FILE.yaml", type=Path, help=_("the score to begin from (default: distance alone)")
    )
    add("--ahead", metavar="N", default="1", help=_("look N of its own moves ahead (default: %(default)s)"))
    add_match(parser, _("take S seconds in all (default: {usual:g})").format(usual=_USUAL_SECONDS))


def run(options: Options) -> int:
    started = time.monotonic()
    seconds, opponent, seed = read_match(options)
    seconds, ahead = seconds or _USUAL_SECONDS, options.field("ahead").integer(1, FARTHEST_AHEAD)
    start = as_draft(load_score(GAME, "start", options.start)) if options.start else PLAINEST
    _check_target(options.out, options.start, start)

    def work(control: Control) -> tuple[Score, Measured, Measured]:
        from ai.checkers.effectiveness import measure  # waits for the compiler
        from ai.checkers.tuning import tune

        left = seconds_left(seconds, started)
        with control.within(_TUNING_SHARE * left) as timed:
            tuned = tune(start, ahead, opponent, seed, usable_cores(), timed)
        players, end = (
            (minimax(start, ahead), minimax(tuned, ahead)),
            time.monotonic() + (1 - _TUNING_SHARE) * left,
        )
        games = SEATS * (4 if ahead == 1 else 1)  # in a batch, which is never cut short
        batches = takewhile(lambda batch: batch == 1 or time.monotonic() < end, count(1))
        plan = ((player, batch * games) for batch in batches for player in players)
        results = measure(plan, opponent, seed, usable_cores(), control)
        return tuned, results[players[0]], results[players[1]]

    with progress_bar(round(seconds), "s") as bar:

        def advance(_so_far: object) -> None:
            bar.update(round(min(time.monotonic() - started, seconds)) - bar.n)

        tuned, before, after = interruptibly(work, advance)
    save_score(GAME, tuned, options.out)
    if options.json:
        asked = {"seed": seed, "ahead": ahead, "opponent": opponent.name}
        print(json.dumps({**asked, **tuned.weights(), **figures(after), "start": figures(before)}))
        return 0
    words = _("Rated on games that had no part in the tuning, {ahead}, against five that play {opponent}:")
    print(weights_title(tuned))
    print(words.format(ahead=ahead_title(ahead), opponent=player_title(opponent)))
    print(_("Before, {rating}.").format(rating=rating(before)))
    print(_("Tuned, {rating}.").format(rating=rating(after)))
    if after.share.low <= before.share.high:
        print(_("That is no clear gain. More --seconds may find one."))
    return 0


def _check_target(out: Path, source: Path | None, start: Score) -> None:
    """Now, and not after a minute of games."""
    if out.is_dir() or not is_score_file(out) or out.suffix.lower() == ".json":
        raise InputError(_("{path}: Name a file that ends in .yaml.").format(path=out))
    check_outputs([out], inputs=[source] if source else [])
    if not out.exists():
        save_score(GAME, start, out)
        out.unlink()
