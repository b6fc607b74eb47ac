"""A bot for any Plyground game. Replace `choose` with your own idea, then try it:

plyground arena checkers --players bot:mine,random --bot "mine=python examples/bot.py" --games 20 --out mine
"""

import json
import random
import sys


def choose(position: dict[str, object], moves: list[str], rng: random.Random) -> str:
    """`position` is as in a saved game, and holds only what this seat may see."""
    if position["game"] == "checkers" and position["to_move"] in ("north", "south"):
        way = 1 if position["to_move"] == "north" else -1
        rows_gained = {move: way * (ord(move.split("-")[1][0]) - ord(move[0])) for move in moves}
        moves = [move for move in moves if rows_gained[move] == max(rows_gained.values())]
    return rng.choice(moves)


for line in sys.stdin:
    request = json.loads(line)
    reply: dict[str, object]
    if request["op"] == "hello":  # ask to be told the legal moves, so that we need not know the rules
        reply = {"name": "Example", "version": "1", "protocol": 1, "list_moves": True}
    elif request["op"] == "analyse":
        reply = {"move": choose(request["position"], request["moves"], random.Random(request.get("seed")))}
    else:
        reply = {"error": "I only play."}
    # One line out for each line in, flushed. Anything else belongs on standard error.
    print(json.dumps(reply), flush=True)
