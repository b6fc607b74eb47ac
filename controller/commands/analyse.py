"""`plyground analyse`: the best move in a position."""

import argparse
import json
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from ai.players import analyse
from ai.runtime.bots import BotCommands, Bots, ForfeitError
from ai.runtime.control import Control
from ai.runtime.loading import load_player
from controller.commands.options import (
    add_bots,
    add_player,
    bots_of,
    games_of,
    limits_of,
    open_record,
    option,
    player_of,
    point_out_unused,
)
from controller.commands.waiting import interruptibly
from model.analysis import Analysis, Limits, read_against
from model.errors import InputError
from model.files.text import naming
from model.game import Game, M, S
from model.language import _
from model.player import Player
from model.record import History
from view.text.analysis import (
    advice_lines,
    analysis_reply,
    effort_line,
    position_lines,
    value_lines,
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="FILE", help=_("a position or saved game, or a game's name"))
    add_player(parser)
    add_bots(parser)
    against = _("in Triad, how the other side plays: perfect, random, or 1 to 4 plies of minimax")
    parser.add_argument("--against", metavar="KIND", help=against)
    parser.add_argument("--all", action="store_true", help=_("give the value of every legal move"))
    parser.add_argument("--json", action="store_true", help=_("print the engine's reply alone"))


def run(options: argparse.Namespace) -> int:
    against = read_against(option(options, "against")) if options.against is not None else None
    limits = replace(limits_of(options), all_moves=options.all, against=against)
    record = open_record(options.source, Random(limits.seed), games_of(options))
    game, state = record.game, record.state
    player = player_of(options, game)
    point_out_unused(options, game, state, [player])
    if game.is_over(state) and not options.json:
        print(*position_lines(game, state), sep="\n")
        return 0
    if player.is_bot and not game.is_over(state):
        analysis = _ask_bot(game, state, player, limits, bots_of(options))
    else:
        with naming(Path(options.source)):
            analysis = search(game, state, player, limits, record.history)
    if options.json:
        print(json.dumps(analysis_reply(game, state, analysis, options.all)))
        return 0
    print(*position_lines(game, state), sep="\n")
    if player.is_bot and not (analysis.value or analysis.depth or analysis.nodes):  # it need give no figures
        print(_("Best move: {move}").format(move=analysis.move))
    else:
        print(*advice_lines(game, state, analysis), effort_line(analysis), sep="\n")
    if options.all:
        print("", _("Every move:"), *value_lines(game, state, analysis), sep="\n")
    return 0


def search(game: Game[S, M], state: S, player: Player, limits: Limits, history: History = ()) -> Analysis:
    """Search for a terminal command: it waits for the compiler before its clock starts."""

    def work(control: Control) -> Analysis:
        load_player(game, player)
        return analyse(game, state, player, limits, control, history)

    return interruptibly(work)


def _ask_bot(game: Game[S, M], state: S, player: Player, limits: Limits, commands: BotCommands) -> Analysis:
    if limits.all_moves:
        raise InputError(_("--all: A bot gives only its own move. Choose a level or an algorithm."))
    if game.is_chance(state):
        raise InputError(
            _("Chance acts first, and a bot is asked only after it. Add its event to the position.")
        )
    commands.check([player])
    with closing(Bots(commands)) as bots:
        try:
            return interruptibly(partial(bots.analyse, game, state, player, player.limits_within(limits)))
        except ForfeitError as reason:
            raise InputError(
                _("{bot} gave no move. {reason}").format(bot=player.written_name, reason=reason)
            ) from None
