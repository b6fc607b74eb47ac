"""`plyground cards`: Triple Triad's known cards, or a list as it is read."""

import argparse
import json
from pathlib import Path

from model.files.field import Field
from model.language import _
from model.triad.card_file import load_cards
from model.triad.cards import KIND_TITLES, SIDE_NAMES, format_rank
from model.triad.library import built_in
from model.triad.position import read_edition
from model.triad.rules import FF8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", nargs="?", type=Path, help=_("a list of cards, in CSV or JSON")
    )
    parser.add_argument("--edition", metavar="E", default=FF8, help=_("ff8 (the default) or ffxiv"))
    parser.add_argument("--json", action="store_true", help=_("print one JSON object and nothing else"))


def run(options: argparse.Namespace) -> int:
    edition = read_edition(Field(options.edition, "--edition"))
    library = built_in(edition)
    levels = load_cards(options.file, edition, library.cards) if options.file else library.levels
    if options.json:
        cards = [
            {
                "name": card.name,
                **dict(zip(SIDE_NAMES, card.ranks, strict=True)),
                "type": card.kind or None,
                "level": level or None,
            }
            for card, level in levels.items()
        ]
        print(json.dumps({"edition": edition, "cards": cards}))
        return 0
    kind, level = (_("Element"), _("Level")) if edition == FF8 else (_("Type"), _("Stars"))
    rows = [(_("No."), _("Top"), _("Right"), _("Bottom"), _("Left"), level, kind, _("Name"))]
    for number, (card, grade) in enumerate(levels.items(), 1):
        top, right, bottom, left = map(format_rank, card.ranks)
        title = KIND_TITLES.get(card.kind, "")
        rows.append((str(number), top, right, bottom, left, str(grade or ""), title, card.name))
    for row in rows:
        print("{:>4} {:>4} {:>6} {:>7} {:>5} {:>6}  {:8} {}".format(*row))
    return 0
