"""A bot that plays a student's evaluation. Its faults cost only its own games."""

import json
import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from ai.players import analyse
from ai.runtime.child import take_pipes
from ai.runtime.loading import load_player
from model.analysis import LIMIT_KEYS, read_limits
from model.errors import InputError
from model.files.field import Field
from model.files.journal import journal_line
from model.files.saved_game import read_record
from model.games import GAME_NAMES, game_named
from model.grid.game import load_plugin
from model.player import Player, read_player
from model.plugins.watchdog import longest_move, patience


def serve() -> None:
    """Its arguments are the file, the algorithm, the game's name or plug-in, and the patience."""
    file, search, source, seconds = sys.argv[2:]
    requests, replies = take_pipes()
    game = game_named(source) if source in GAME_NAMES else load_plugin(Path(source))
    game = game.offering({"entry": Path(file)})
    player: Player | None = None

    def send(reply: dict[str, Any]) -> None:
        replies.write(journal_line(reply))
        replies.flush()

    def refuse(problem: object) -> None:
        send({"error": str(problem).replace(f"{Path(file).parent}{os.sep}", "")})

    # Half of what the Arena waits, so that a loop is named by its line before the bot is ended.
    patience.to_load = patience.to_answer = float(seconds) / 2
    patience.give_up = refuse
    for request in map(json.loads, requests):
        try:
            if not player:
                load_player(game, player := read_player(game, Field(f"{search}:evaluation=entry")))
            if request["op"] == "hello":
                send({"protocol": 1})
                continue
            limits = read_limits({key: Field.of(request.get(key)) for key in LIMIT_KEYS})
            if limits.seconds:
                patience.to_answer = longest_move(limits.seconds) / 2
            state = read_record(Field.of(request["position"]), [game]).state
            found = analyse(game, state, player, replace(limits, threads=1, seed=request.get("seed")))
            send({"move": found.move, "depth": found.depth, "nodes": found.nodes, "note": found.note})
        except InputError as error:
            refuse(error)
