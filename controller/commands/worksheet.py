"""`plyground worksheet`: alpha-beta exercises to print, with their key."""

import json
from functools import partial
from pathlib import Path
from random import Random

from ai.lab.worksheet import make_questions
from controller.commands.options import Options
from controller.commands.parser import Parser
from controller.commands.waiting import interruptibly, start_qt
from model.errors import InputError
from model.lab.worksheet import KEYS, check_key, key_path, read_worksheet
from model.language import _


def add_arguments(parser: Parser) -> None:
    parser.add_argument("out", metavar="OUT.pdf", type=Path, help=_("the sheet; its key goes to OUT-key.pdf"))
    parser.add_argument("--count", metavar="N", default="1", help=_("different trees (default: %(default)s)"))
    seed = _("the same seed gives the same trees (default: a new one, printed on the key)")
    parser.add_argument("--seed", metavar="S", default=str(Random().randrange(1, 10_000)), help=seed)
    parser.add_argument("--depth", metavar="D", default="3", help=_("levels of moves (default: %(default)s)"))
    parser.add_argument(
        "--branching", metavar="B", default="3", help=_("children of each node (default: %(default)s)")
    )
    pruned = _(
        "leaves that alpha-beta never visits (default: a third to three quarters of the most there can be)"
    )
    parser.add_argument("--pruned", metavar="LOW-HIGH", help=pruned)
    parser.add_argument("--json", action="store_true", help=_("print the questions and their answers"))


def run(options: Options) -> int:
    if options.out.suffix.lower() != ".pdf":
        raise InputError(_("{path}: End the name with .pdf.").format(path=options.out))
    check_key(options.out)
    sheet = read_worksheet({key: options.field(key) for key in KEYS})
    questions = interruptibly(partial(make_questions, sheet))
    start_qt()
    from view.lab.worksheet import export_worksheet

    export_worksheet(options.out, sheet, questions)
    if options.json:
        print(json.dumps({"seed": sheet.seed, "questions": [question.as_data() for question in questions]}))
    else:
        words = _("Wrote {path}, and its key {key}, from seed {seed}.")
        print(words.format(path=options.out, key=key_path(options.out), seed=sheet.seed))
    return 0
