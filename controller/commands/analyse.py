"""`plyground analyse`: the best move in a position."""

import argparse
import json
from dataclasses import replace
from pathlib import Path
from random import Random

from ai.players import analyse
from ai.runtime.control import Control
from ai.runtime.loading import load_player
from controller.commands.analysis_text import (
    advice_lines,
    analysis_reply,
    effort_line,
    position_lines,
    value_lines,
)
from controller.commands.options import add_player, limits_of, open_record, player_of
from controller.commands.waiting import interruptibly
from model.analysis import Analysis, Limits
from model.files.text import naming
from model.game import Game, M, S
from model.language import _
from model.player import Player
from model.record import History


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="FILE", help=_("a position or saved game, or a game's name"))
    add_player(parser)
    parser.add_argument("--all", action="store_true", help=_("give the value of every legal move"))
    parser.add_argument("--json", action="store_true", help=_("print the engine's reply alone"))


def run(options: argparse.Namespace) -> int:
    limits = replace(limits_of(options), all_moves=options.all)
    record = open_record(options.source, Random(limits.seed))
    game, state = record.game, record.state
    player = player_of(options, game)
    if game.is_over(state) and not options.json:
        print(*position_lines(game, state), sep="\n")
        return 0
    with naming(Path(options.source)):
        analysis = search(game, state, player, limits, record.history)
    if options.json:
        print(json.dumps(analysis_reply(game, state, analysis, options.all)))
        return 0
    print(*position_lines(game, state), *advice_lines(game, state, analysis), effort_line(analysis), sep="\n")
    if options.all:
        print("", _("Every move:"), *value_lines(game, state, analysis), sep="\n")
    return 0


def search(game: Game[S, M], state: S, player: Player, limits: Limits, history: History = ()) -> Analysis:
    """Search for a terminal command: it waits for the compiler before its clock starts."""

    def work(control: Control) -> Analysis:
        load_player(game, player)
        return analyse(game, state, player, limits, control, history)

    return interruptibly(work)
