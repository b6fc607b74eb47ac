"""`plyground engine`: one JSON request a line in, one reply a line out. See docs/engine-protocol.md."""

import gc
import json
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import IO, Any

from ai.engine import perft
from ai.runtime.loading import load_games
from controller.commands.analyse import search
from controller.commands.options import Options, read_search_limits
from controller.commands.parser import Parser
from controller.commands.waiting import interruptibly
from model import __version__, limits
from model.analysis import LIMIT_KEYS, read_against
from model.errors import InputError
from model.files.document import parse_json
from model.files.field import Field
from model.files.saved_game import read_record
from model.files.text import decode
from model.games import GAME_NAMES, Games, game_named, game_names, possible_moves, write_position
from model.language import _
from model.player import STRONGEST, read_player
from model.record import AnyRecord
from view.text.analysis import analysis_reply

PROTOCOL = 1
_SKIPPED_AT_ONCE = 65_536

Reply = dict[str, Any]


def add_arguments(parser: Parser) -> None:
    parser.add_plugins()


def run(options: Options) -> int:
    games = options.known_games
    for line in _lines(sys.stdin.buffer):
        try:
            reply = answer(line, games)
        except Exception as error:  # a fault of ours must not cost the client its engine
            reply = {**_echo(line), "error": _("Internal error: {error}").format(error=repr(error)[:200])}
        print(json.dumps(reply), flush=True)
    return 0


def answer(line: bytes, games: Games = ()) -> Reply:
    if len(line) > limits.REQUEST_BYTES:
        message = _("The request is longer than the limit of {limit:,} bytes.")
        return {"error": message.format(limit=limits.REQUEST_BYTES)}
    try:
        reply = _dispatch(parse_json(decode(line)), games)
    except InputError as error:
        reply = {"error": str(error)}
    return {**_echo(line), **reply}


def _lines(stream: IO[bytes]) -> Iterator[bytes]:
    """Each line. Of one that is too long, only enough is kept to show that it is."""
    while line := stream.readline(limits.REQUEST_BYTES + 1):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(_SKIPPED_AT_ONCE)
        yield line.removesuffix(b"\n")


def _echo(line: bytes) -> Reply:
    """The request's `id` with its JSON type, which fields do not keep."""
    if b'"id"' not in line:
        return {}
    try:
        echo = {"id": json.loads(line)["id"]}
        Field.of(echo)  # refuses nesting too deep to be written back
        json.dumps(echo, allow_nan=False)
    except (ValueError, LookupError, TypeError, RecursionError):
        return {}
    return echo


def _dispatch(request: Field, games: Games) -> Reply:
    if not request.is_mapping:
        raise InputError(_('A request is a JSON object, such as {"op": "hello"}.'))
    if not request.peek("op"):
        raise InputError(_("The key 'op' is missing. Add one of: {ops}.").format(ops=", ".join(_OPS)))
    handler, keys = _OPS[request.peek("op").word(_OPS)]
    return handler(request.mapping(("op", "id", *keys)), games)


def _record(fields: dict[str, Field], games: Games) -> AnyRecord:
    if not fields["position"].is_mapping:
        raise fields["position"].error(_('Give a position, such as {"game": "checkers"}.'))
    return read_record(fields["position"], games)


def _hello(_fields: dict[str, Field], games: Games) -> Reply:
    interruptibly(lambda _control: load_games([game_named(name) for name in GAME_NAMES]))
    gc.freeze()  # a sweep over the compiler's many objects would outlast a short search
    return {
        "name": "Plyground",
        "version": __version__,
        "protocol": PROTOCOL,
        "games": list(game_names(games)),
    }


def _moves(fields: dict[str, Field], games: Games) -> Reply:
    record = _record(fields, games)
    return {"moves": possible_moves(record.game, record.state)}


def _apply(fields: dict[str, Field], games: Games) -> Reply:
    record = _record(fields, games)
    game, node = record.game, fields["move"].parse(record.play_step)
    assert node.parent
    outcome = game.outcome(node.state)
    return {
        "position": write_position(game, node.state),
        "over": outcome.over,
        "winners": list(outcome.winners),
        **(game.move_report(node.parent.state, node.move) if node.mover else {}),
    }


def _perft(fields: dict[str, Field], games: Games) -> Reply:
    record, depth = _record(fields, games), fields["depth"].integer(0, limits.SEARCH_DEPTH)
    return {"count": interruptibly(partial(perft, record.game, record.state, depth))}


def _analyse(fields: dict[str, Field], games: Games) -> Reply:
    record = _record(fields, games)
    player = read_player(record.game, fields["player"]) if fields["player"] else STRONGEST
    all_moves = bool(fields["all"]) and fields["all"].flag()
    against = read_against(fields["against"]) if fields["against"] else None
    search_limits = replace(read_search_limits(fields), all_moves=all_moves, against=against)
    analysis = search(record, player, search_limits)
    return analysis_reply(record.game, record.state, analysis, all_moves)


_OPS: dict[str, tuple[Callable[[dict[str, Field], Games], Reply], tuple[str, ...]]] = {
    "hello": (_hello, ()),
    "moves": (_moves, ("position",)),
    "apply": (_apply, ("position", "move")),
    "perft": (_perft, ("position", "depth")),
    "analyse": (_analyse, ("position", "player", *LIMIT_KEYS, "threads", "seed", "all", "against")),
}
