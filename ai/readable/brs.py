"""Best-Reply Search (Schadd and Winands, 2011): of all the opponents, only one replies.

At a table of six, paranoid search spends five plies on the others before it sees our second move.
Here their moves are pooled into one layer: the reply that hurts us most is made, the rest pass,
and it is our turn again. That breaks the rules, but three plies now hold two of our own moves.
The tree has two sides, so alpha-beta searches it as it stands.
"""

from collections.abc import Hashable

from ai.readable.search import Branch, Node, Search
from model.errors import InputError
from model.game import AnyGame, Game
from model.language import _


class BestReply(Search):
    def candidates(self, node: Node) -> list[Branch]:
        if self.maximises(node) or len(self.seats) <= 2:
            return super().candidates(node)
        self.certain = False
        turns = (self.game.with_turn(node.state, seat) for seat in self.seats if seat not in self.allies)
        return [branch for turn in turns if turn is not None for branch in self.moves_in(node, turn)]

    def follow(self, branch: Branch) -> Node:
        node = super().follow(branch)
        if len(self.seats) <= 2 or self.game.to_move(branch.origin) in self.allies:
            return node
        ours = self.game.with_turn(node.state, self.seat)
        return node if ours is None else Node(ours, branch)


def check_fit(game: AnyGame, state: Hashable) -> None:
    if len(game.seats(state)) > 2 and type(game).with_turn is Game.with_turn:
        raise InputError(
            _("Best-Reply Search lets seats move out of turn, which this game cannot. Try paranoid or maxn.")
        )
