"""`plyground lab`: a search's tree as a picture, and a comparison of algorithms as a table."""

import argparse
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from ai.asking import ask
from ai.lab.comparing import compare
from ai.lab.tracing import trace_search, with_comfortable_depth
from ai.runtime.bots import Bots, ForfeitError
from ai.runtime.control import Control
from ai.runtime.loading import load_player
from controller.commands.options import Options
from controller.commands.parser import Parser
from controller.commands.waiting import interruptibly, start_qt
from model import limits
from model.analysis import Analysis, Limits
from model.errors import InputError
from model.files.saved_game import parse_record
from model.files.writing import check_outputs, write_csv, write_file
from model.lab.comparison import Comparison
from model.lab.sources import Source, from_record
from model.lab.trace import Outline
from model.language import _
from model.player import TREE_SEARCHES, Player, algorithm, experiment_of, read_player
from model.search import USUAL_SWITCHES, Experiment, Switches
from model.session import Turn
from model.tree.readings import describe
from model.tree.state import State as TreeState
from model.tree.text import is_tree_text
from view.text.analysis import with_hyphens
from view.text.narration import Narrator, caveat, counts_text, result_text, step_text

_PICTURES, _TABLE = (".png", ".svg", ".pdf"), ".csv"


def add_arguments(parser: Parser) -> None:
    parser.add_argument(
        "source", metavar="FILE", help=_("a position, a game's name, or a tree as '[[3,12],[2,4]]'")
    )
    parser.add_argument(
        "outs",
        metavar="OUT",
        nargs="*",
        type=Path,
        help=_("the tree as .png or .svg; every step as .pdf; the comparison as .csv"),
    )
    players = _(
        "one of {players}, with any options, as in opps:evaluation=shaped:width=4 (default: %(default)s)"
    ).format(players=", ".join(USUAL_SWITCHES))
    parser.add_argument("--player", metavar="P", default="alphabeta", help=players)
    parser.add_argument(
        "--depth", metavar="N", help=_("moves to look ahead, or 'end' (default: what fits a page)")
    )
    for switch in Switches._fields:
        parser.add_argument(
            f"--{switch}", action=argparse.BooleanOptionalAction, help=_("(default: as P plays)")
        )
    parser.add_argument("--compare", action="store_true", help=_("print the comparison"))
    guests = _("further players to compare, such as bot:mine,master; each is asked for every depth")
    parser.add_argument("--players", metavar="A,B", help=guests)
    parser.add_bots()
    parser.add_argument("--step", metavar="N", help=_("show step N, from 1, rather than the result"))
    key_steps = _("in a .pdf, only the steps at which a node gets its value or a branch is cut")
    parser.add_argument("--key-steps", action="store_true", help=key_steps)
    parser.add_argument("--whole", action="store_true", help=_("draw all of a large tree, not one line"))
    parser.add_argument("--dark", action="store_true", help=_("use the dark theme"))


def run(options: Options) -> int:
    for path in options.outs:
        if path.suffix.lower() not in (*_PICTURES, _TABLE):
            raise InputError(_("{path}: End the name with .png, .svg, .pdf or .csv.").format(path=path))
    check_outputs(options.outs, inputs=[Path(options.source)])
    pictures = [path for path in options.outs if path.suffix.lower() in _PICTURES]
    tables = [path for path in options.outs if path not in pictures]
    is_tree = is_tree_text(options.source.removeprefix("tree:")) and not Path(options.source[:200]).exists()
    source = from_record(
        parse_record(options.source, options.known_games) if is_tree else options.open_record(Random(0))
    )
    player, compares = options.player_at(source.game), bool(tables or options.compare or options.players)
    guests = [read_player(source.game, name) for name in options.player_names]
    if player.bare not in map(algorithm, TREE_SEARCHES):
        if pictures or options.step or not compares:
            message = _("Only {searches} can be traced. Any other player can be given to --compare.")
            raise options.field("player").error(message.format(searches=", ".join(TREE_SEARCHES)))
        player, guests = algorithm("alphabeta"), [player, *guests]
    options.bots.check(guests)
    experiment = _experiment(options, source, player)
    if pictures or options.step or not compares:
        _trace(options, source, experiment, pictures)
    if compares:
        comparison = _compare(experiment, guests, Bots(options.bots), for_a_file=bool(tables))
        _print_comparison(comparison)
        for path in tables:
            write_csv(path, comparison.rows())
    if note := describe(source.state) if isinstance(source.state, TreeState) else source.note:
        print(note)
    return 0


def _experiment(options: Options, source: Source, player: Player) -> Experiment:
    """Without `evaluation` or `width`, it is the textbook's search."""
    if player.limits.seconds or player.limits.nodes:
        raise options.field("player").error(_("The Lab searches to a depth. Leave out the other limits."))
    given = {name: on for name in Switches._fields if (on := getattr(options, name)) is not None}
    if player.name == "maxn" and given.get("pruning"):
        raise InputError(_("--pruning: Max^n has no bounds to prune by. Try paranoid."))
    experiment, depth = (
        experiment_of(source.game, source.state, player, Limits(depth=1)),
        options.field("depth"),
    )
    experiment = replace(experiment, switches=experiment.switches._replace(**given))
    if player.limits.bounded:
        return experiment
    if not depth:
        return interruptibly(partial(with_comfortable_depth, experiment))
    return replace(
        experiment, depth=None if depth.text().lower() == "end" else depth.integer(1, limits.SEARCH_DEPTH)
    )


def _trace(options: Options, source: Source, experiment: Experiment, pictures: list[Path]) -> None:
    outline, asked = interruptibly(partial(trace_search, experiment)), options.field("step")
    trace = outline.trace
    step = asked.integer(1, trace.last_step + 1) - 1 if asked else trace.last_step
    lines = [result_text(trace, step), counts_text(trace, step), caveat(trace)]
    if isinstance(source.state, TreeState) and source.state.players > 2 and experiment.algorithm != "maxn":
        lines.append(
            _("This search has the others play against the mover. For each to serve itself, use maxn.")
        )
    if asked:
        titles = {seat: source.game.seat_title(seat) for seat in trace.seats}
        lines.insert(0, f"{step_text(trace, step)}: {Narrator(trace, titles).step(step)}")
    print(*map(with_hyphens, filter(None, lines)), sep="\n")
    for path in pictures:
        _draw(path, outline, source, step, options)


def _draw(path: Path, outline: Outline, source: Source, step: int, options: Options) -> None:
    start_qt()
    from view.game_view import view_of
    from view.lab.camera import is_too_wide
    from view.lab.export import Figure
    from view.paint.theme import DARK, LIGHT, look

    look.theme = DARK if options.dark else LIGHT
    styles = view_of(source.game).styles(source.state, source.seats)
    figure = Figure(outline, styles, is_too_wide(outline) and not options.whole)
    if path.suffix.lower() == ".pdf" and not options.step:
        write_file(path, figure.slides(figure.steps(options.key_steps)))
    else:
        figure.export(path, step)


def _compare(experiment: Experiment, players: list[Player], bots: Bots, for_a_file: bool) -> Comparison:
    game, state = experiment.game, experiment.state

    def guest(player: Player, limits: Limits, control: Control) -> Analysis:
        try:
            return ask(game, Turn("", player, state), limits, (), bots, control)
        except ForfeitError as error:
            raise InputError(f"{player}: {error}") from None

    def work(control: Control) -> Comparison:
        for player in players:
            load_player(game, player)
        guests = {str(player): partial(guest, player) for player in players}
        return compare(experiment, control, guests=guests, with_best_case=for_a_file)

    with closing(bots):
        return interruptibly(work)


def _print_comparison(comparison: Comparison) -> None:
    line = "{:<28} {:>5} {:>9} {:>9} {:>11} {:>9}".format
    print(line(_("Algorithm"), _("Depth"), _("Move"), _("Value"), _("Nodes"), _("Seconds")))
    for variant, (*_shallower, found) in comparison.results.items():
        print(
            line(
                variant.title,
                found.depth,
                found.move,
                with_hyphens(comparison.value_text(found)) if found.value or found.nodes else "",
                f"{found.nodes:,}" if found.nodes else "",  # a bot need not give either
                f"{found.seconds:.3f}",
            )
        )
