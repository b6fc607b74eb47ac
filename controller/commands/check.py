"""`plyground check`: a student's own search, or the tests that a new game's rules must pass."""

import textwrap
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from ai.lab.homework import ALPHABETA, MINIMAX, Counterexample, check_search
from ai.lab.tracing import trace_search
from ai.runtime.control import Control
from controller.commands.options import Options
from controller.commands.parser import Parser
from controller.plugins import read_games
from model import limits
from model.contract import CHECKS, random_record
from model.errors import InputError
from model.games import game_named
from model.language import _, ngettext
from model.plugins.python_file import compile_source, read_source
from model.record import AnyRecord
from model.tree.state import State as TreeState
from model.tree.text import format_state
from view.text.analysis import with_hyphens

_MOST_GAMES = 10_000


def add_arguments(parser: Parser) -> None:
    source = _("a file that defines search(node), a plug-in, or the name of a game that is known")
    parser.add_argument("source", metavar="FILE.py", help=source)
    parser.add_argument("--as", metavar="A", help=_("for a search: alphabeta (the default) or minimax"))
    games = _("for a game: how many random games to try it on (default: %(default)s)")
    parser.add_argument("--games", metavar="N", default="30", help=games)
    parser.add_argument("--seed", metavar="N", default="0", help=_("try other random trees or games"))
    patience = _("end a call of your code that takes longer (default: %(default)s)")
    parser.add_argument("--patience", metavar="S", default="5", help=patience)


def run(options: Options) -> int:
    """The status is 1 if a check fails."""
    options.field("patience").number(0.1, limits.SEARCH_SECONDS)
    seed, algorithm = options.field("seed").integer(-limits.SEED, limits.SEED), options.field("as")
    if algorithm or (not options.source.isalnum() and _is_search(Path(options.source))):
        return _check_search(
            Path(options.source), algorithm.word((ALPHABETA, MINIMAX)) if algorithm else ALPHABETA, seed
        )
    return _check_game(options, Random(seed))


def _is_search(path: Path) -> bool:
    """Told without running it. A game's rules are a class that builds on model.grid."""
    names = compile_source(path, read_source(path)).co_names
    is_game = any(name.endswith("Rules") for name in names)
    return not is_game and ("search" in names or not any(name.startswith("model") for name in names))


def _check_search(path: Path, algorithm: str, seed: int) -> int:
    verdict = check_search(path, algorithm, seed, Control())
    assert verdict
    words = _("FAILED  {check}") if verdict.counterexamples else _("ok      {check}")
    title = _("{path}, as {algorithm}. {verdict}").format(
        path=path, algorithm=algorithm, verdict=verdict.sentence
    )
    print(words.format(check=title))
    for example in verdict.counterexamples:
        print("", textwrap.indent(with_hyphens("\n".join(_explain(example))), " " * 8), sep="\n")
    if verdict.counterexamples:
        print("", _("To step through it in the window: Search Lab, Lessons, Check My Search."), sep="\n")
    return 1 if verdict.counterexamples else 0


def _explain(example: Counterexample) -> Iterator[str]:
    experiment, rule = example.experiment, example.rule
    assert isinstance(experiment.state, TreeState)
    tree = " ".join(format_state(experiment.state).split())
    yield tree
    yield example.sentence
    if not example.theirs.problem:
        ours = _("With a cut when {rule}").format(rule="α > β" if rule.strict else "α ≥ β")
        yield _("Leaves read, counted from the left. Yours: {theirs}. {search}: {ours}.").format(
            theirs=example.leaf_numbers(example.theirs.leaves) or _("none"),
            search=ours if rule.prunes else _("Minimax"),
            ours=example.leaf_numbers(example.ours.leaves),
        )
    step = example.step(trace_search(experiment, Control()).trace) + 1
    player = (ALPHABETA if rule.prunes else MINIMAX) + (":strict=true" if rule.strict else "")
    yield _("To draw the step where the two part:")
    yield f'plyground lab "{tree}" step.png --player {player} --step {step}'


def _check_game(options: Options, rng: Random) -> int:
    source, count = options.source, options.field("games").integer(1, _MOST_GAMES)
    game = game_named(source, options.known_games) if source.isalnum() else read_games([source])[0]
    records: list[AnyRecord] = []
    for _game in range(count):
        passed, title = [], _("The game can be played")
        try:
            records.append(random_record(game, rng))
            for title, check in CHECKS.items():  # each relies on those before it
                check(records[-1])
                passed.append(_("ok      {check}").format(check=title))
        except InputError as error:
            print(
                *passed,
                _("FAILED  {check}").format(check=title),
                textwrap.indent(str(error), " " * 8),
                sep="\n",
            )
            return 1
    print(*passed, "", *_summary(records), sep="\n")
    return 0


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
