"""`plyground check`: the tests that every game must pass, for the author of a new one."""

import argparse
import textwrap
from collections import Counter
from collections.abc import Iterator
from random import Random

from controller.commands.options import games_of, option
from controller.plugins import read_games
from model import limits
from model.contract import CHECKS, random_record
from model.errors import InputError
from model.games import game_named
from model.language import _, ngettext
from model.record import AnyRecord

_MOST_GAMES = 10_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="FILE.py", help=_("a plug-in, or the name of a game that is known"))
    games = _("how many random games to try it on (default: %(default)s)")
    parser.add_argument("--games", metavar="N", default="30", help=games)
    parser.add_argument("--seed", metavar="N", default="0", help=_("try other random games"))


def run(options: argparse.Namespace) -> int:
    """The status is 1 if a check fails."""
    source, count = options.source, option(options, "games").integer(1, _MOST_GAMES)
    rng = Random(option(options, "seed").integer(-limits.SEED, limits.SEED))
    game = game_named(source, games_of(options)) if source.isalnum() else read_games([source])[0]
    records: list[AnyRecord] = []
    failures: dict[str, InputError] = {}
    while len(records) < count and not failures:
        try:
            records.append(random_record(game, rng))
        except InputError as error:
            _print_failure(_("The game can be played"), error)
            return 1
        for title, check in CHECKS.items():
            try:
                check(records[-1])
            except InputError as error:
                failures[title] = error
                break  # the later checks rely on this one
    for title in CHECKS:
        if title in failures:
            _print_failure(title, failures[title])
            return 1
        print(_("ok      {check}").format(check=title))
    print("", *_summary(records), sep="\n")
    return 0


def _print_failure(title: str, error: InputError) -> None:
    print(_("FAILED  {check}").format(check=title), textwrap.indent(str(error), " " * 8), sep="\n")


def _summary(records: list[AnyRecord]) -> Iterator[str]:
    """Figures by which an author can spot a rule that never applies."""
    game, lengths = records[0].game, [len(record.history) for record in records]
    heading = ngettext(
        "{game} passes, in {count} random game of {most} moves.",
        "{game} passes, in {count:,} random games of {least} to {most} moves.",
        len(records),
    )
    yield heading.format(game=game.title, count=len(records), least=min(lengths), most=max(lengths))
    wins = Counter(seat for record in records for seat in record.outcome.winners or ("",))
    counts = (f"{game.seat_title(seat)} {wins[seat]}" for seat in records[0].seats)
    yield _("Won: {wins}. Drawn: {draws}.").format(wins=", ".join(counts), draws=wins[""])
