"""`plyground analyse`: the best move in a position."""

import json
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from ai.asking import ask
from ai.runtime.bots import BotCommands, Bots, ForfeitError
from controller.commands.options import Options
from controller.commands.parser import Parser
from controller.commands.waiting import interruptibly
from model.analysis import Analysis, Limits, read_against
from model.errors import InputError
from model.files.text import naming
from model.language import _
from model.player import STRONGEST, Player
from model.record import AnyRecord
from model.session import Turn
from view.text.analysis import (
    advice_lines,
    analysis_reply,
    effort_line,
    position_lines,
    value_lines,
)


def add_arguments(parser: Parser) -> None:
    parser.add_argument("source", metavar="FILE", help=_("a position or saved game, or a game's name"))
    parser.add_player(STRONGEST.name)
    parser.add_bots()
    against = _("in Triad, how the other side plays: perfect, random, or 1 to 4 plies of minimax")
    parser.add_argument("--against", metavar="KIND", help=against)
    parser.add_argument("--all", action="store_true", help=_("give the value of every legal move"))
    parser.add_argument("--json", action="store_true", help=_("print the engine's reply alone"))


def run(options: Options) -> int:
    against = read_against(options.field("against")) if options.against is not None else None
    limits = replace(options.limits, all_moves=options.all, against=against)
    record = options.open_record(Random(limits.seed))
    game, state = record.game, record.state
    player = options.player_at(game)
    options.point_out_unused(game, state, [player])
    if game.is_over(state) and not options.json:
        print(*position_lines(game, state), sep="\n")
        return 0
    if player.is_bot and not game.is_over(state):
        analysis = _ask_bot(record, player, limits, options.bots)
    else:
        with naming(Path(options.source)):
            analysis = search(record, player, limits)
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


def search(record: AnyRecord, player: Player, limits: Limits, bots: Bots | None = None) -> Analysis:
    """For a terminal command, which sees every card that the record holds."""
    return interruptibly(
        partial(ask, record.game, Turn("", player, record.state), limits, record.history, bots)
    )


def _ask_bot(record: AnyRecord, player: Player, limits: Limits, commands: BotCommands) -> Analysis:
    if limits.all_moves:
        raise InputError(_("--all: A bot gives only its own move. Choose a level or an algorithm."))
    if record.game.is_chance(record.state):
        raise InputError(
            _("Chance acts first, and a bot is asked only after it. Add its event to the position.")
        )
    commands.check([player])
    with closing(Bots(commands)) as bots:
        try:
            return search(record, player, limits, bots)
        except ForfeitError as reason:
            raise InputError(
                _("{bot} gave no move. {reason}").format(bot=player.written_name, reason=reason)
            ) from None
