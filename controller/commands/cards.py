"""`plyground cards`: Triple Triad's known cards, or a list or a collection as it is read."""

import argparse
import json
from pathlib import Path

from controller.terminal import say
from model.errors import InputError
from model.files.field import Field
from model.files.text import naming, read_text
from model.language import _
from model.triad.card_file import load_cards
from model.triad.cards import KIND_TITLES, SIDE_NAMES, format_rank
from model.triad.library import Library, built_in
from model.triad.owned import Owned, read_owned
from model.triad.position import read_edition
from model.triad.rules import FF8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", nargs="?", type=Path, help=_("a list of cards, in CSV or JSON")
    )
    parser.add_argument("--owned", metavar="FILE", type=Path, help=_("a collection, as Paste takes it"))
    parser.add_argument("--edition", metavar="E", default=FF8, help=_("ff8 (the default) or ffxiv"))
    parser.add_argument("--json", action="store_true", help=_("print one JSON object and nothing else"))


def run(options: argparse.Namespace) -> int:
    edition = read_edition(Field(options.edition, "--edition"))
    library = built_in(edition)
    owned, numbers = Owned({}, []), library.numbers
    if options.file and options.owned:
        raise InputError(_("Give either a list of cards or --owned, not both."))
    if options.file:
        levels = load_cards(options.file, edition, library.cards)
    else:
        owned = _load_owned(options.owned, library) if options.owned else owned
        levels = {card: library.levels.get(card, 0) for card in owned.copies or numbers}
    if options.json:
        cards = [
            {
                "name": card.name,
                **dict(zip(SIDE_NAMES, card.ranks, strict=True)),
                "type": card.kind or None,
                "level": level or None,
                "number": numbers.get(card),
                **({"copies": owned.copies[card]} if options.owned else {}),
            }
            for card, level in levels.items()
        ]
        print(
            json.dumps(
                {"edition": edition, "cards": cards}
                | ({"passed_over": owned.problems} if options.owned else {})
            )
        )
        return 0
    kind, level = (_("Element"), _("Level")) if edition == FF8 else (_("Type"), _("Stars"))
    rows = [(_("No."), _("Top"), _("Right"), _("Bottom"), _("Left"), level, kind, _("Name"))]
    for card, grade in levels.items():
        top, right, bottom, left = map(format_rank, card.ranks)
        title = KIND_TITLES.get(card.kind, "")
        number, copies = numbers.get(card, "").removeprefix("No. "), owned.copies.get(card, 1)
        name = f"{card.name} ×{copies}" if copies > 1 else card.name
        rows.append((number, top, right, bottom, left, str(grade or ""), title, name))
    for row in rows:
        print("{:>6} {:>4} {:>6} {:>7} {:>5} {:>6}  {:8} {}".format(*row))
    return 0


def _load_owned(path: Path, library: Library) -> Owned:
    with naming(path):
        owned = read_owned(read_text(path), library)
        if not owned.copies:
            raise InputError(owned.problems[0] if owned.problems else _("There is no card in this list."))
    for problem in owned.problems:
        say(_("{path}: passed over {problem}").format(path=path, problem=problem))
    return owned
