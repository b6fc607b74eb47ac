"""`plyground review`: the coach's verdict on every move of a game."""

import json
from collections.abc import Hashable, Iterator
from pathlib import Path
from typing import Any

from ai.review import analyse_all
from controller.commands.options import Options
from controller.commands.parser import Parser
from controller.commands.waiting import interruptibly, progress_bar
from model.analysis import Analysis
from model.coach.review import Report, Review
from model.files.saved_game import load_game
from model.files.text import naming
from model.language import _


def add_arguments(parser: Parser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help=_("a saved game, or a position with moves"))
    parser.add_argument("--thorough", action="store_true", help=_("search each move for longer"))
    parser.add_argument("--json", action="store_true", help=_("print the review as one JSON object"))
    parser.add_plugins(evaluations=False)


def run(options: Options) -> int:
    record = load_game(options.file, options.known_games)
    review = Review(record, hides_nothing=True)  # whoever has the file can read every card in it
    moves = review.unjudged()
    with naming(options.file), progress_bar(len(moves), _("moves")) as bar:

        def take(found: tuple[Hashable, Analysis]) -> None:
            review.add(*found)
            bar.update()

        interruptibly(
            lambda control: analyse_all(record.game, moves, options.thorough, control, spare_cores=0), take
        )
    print(json.dumps(_as_data(review)) if options.json else "\n".join(_as_lines(review)))
    return 0


def _reports(review: Review) -> Iterator[tuple[int, Report]]:
    return ((number, report) for number in review.turns if (report := review.report(number)))


def _as_data(review: Review) -> dict[str, Any]:
    moves = []
    for number, (judgement, remark, figures) in _reports(review):
        played = review.turns[number].text
        moves.append(
            {
                "move": played,
                "seat": review.mover(number),
                "best": review.best_as_recorded(number),
                "verdict": judgement.verdict.word,
                "comment": remark.text,
                "figures": figures,
            }
        )
    turning_point = review.turning_point()
    return {
        "moves": moves,
        "accuracy": review.accuracy(),
        "turning_point": None if turning_point is None else turning_point - 1,
    }


def _as_lines(review: Review) -> Iterator[str]:
    if not review.turns:
        yield _("No move has been played, so there is nothing to review.")
        return
    widest_name = max(map(len, review.names.values()))
    widest_move = max(len(node.text) for node in review.turns.values())
    for number, (judgement, remark, figures) in _reports(review):
        name, move = review.names[review.mover(number)], review.turns[number].text
        start = f"{number:>3}. {name:<{widest_name}}  {move:<{widest_move}}  {judgement.verdict.title:<10}  "
        yield start + remark.text
        if judgement.verdict.is_fault:
            yield " " * len(start) + figures
    scores = (f"{review.names[seat]} {accuracy}%" for seat, accuracy in review.accuracy().items())
    yield ""
    yield _("Accuracy: {scores}").format(scores=", ".join(scores))
    yield review.describe_turning_point()
