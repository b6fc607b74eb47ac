"""Monte Carlo tree search (UCT): the yardstick from outside the minimax family.

It plays many quick games from the position. Each follows the moves that have done well so far, or
have been tried too little; adds one move to the tree; and goes on by rule of thumb to the horizon.
Every seat chooses for itself, so it fits any table, and chance and unknown cards are simply drawn.
"""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import inf, log, sqrt
from random import Random

from ai.readable.root import check_chances, choice_after_chance
from ai.readable.search import Budget, OutOfBudgetError
from ai.readable.simple import play_greedy
from ai.runtime.control import Control
from model.analysis import Analysis, Bound, Limits, SearchedMove
from model.game import AnyGame
from model.player import Player, plies_of
from model.search import Experiment

_USUAL_SECONDS = 1.0
_NODES_FOR_DEPTH_ALONE = 2_000  # a depth does not end this search, and a clock would not be repeatable
_USUAL_HORIZON = 12  # whole rounds at nearly every table, so no seat has a move in hand
_EXPLORATION = 0.7  # in units of the range of scores seen
_GREED = 0.8  # how often a quick game takes the move that gains most
_REPORT_EVERY = 200
_PLIES_SHOWN = 2


@dataclass
class _Node:
    text: str = ""
    seat: str = ""  # who moved here
    visits: int = 0
    totals: dict[str, float] = field(default_factory=dict)  # of each seat's scores
    children: dict[Hashable, "_Node"] = field(default_factory=dict)
    state: Hashable = None  # as last reached, which chance and unknown cards can change
    moves: Sequence[Hashable] = ()  # in that state, most gainful first

    @property
    def mean(self) -> float:
        return self.totals[self.seat] / self.visits

    def favourite(self) -> "_Node | None":
        return max(self.children.values(), key=lambda child: (child.visits, child.mean), default=None)


def play_mcts(game: AnyGame, state: Hashable, player: Player, limits: Limits, control: Control) -> Analysis:
    check_chances(game, state)
    if not limits.bounded:
        limits = replace(limits, seconds=_USUAL_SECONDS)
    elif limits.seconds is None and limits.nodes is None:
        limits = replace(limits, nodes=_NODES_FOR_DEPTH_ALONE)
    limits = replace(limits, depth=plies_of(game, state, player.name, limits), ahead=None)
    search = _Search(game, state, player, limits, control)
    with suppress(OutOfBudgetError):
        while True:
            search.play_once()
            if search.root.visits % _REPORT_EVERY == 0:
                control.report(search.analysis())
    if search.root.children:
        return replace(
            search.analysis(),
            tree=search.tree(search.root, _PLIES_SHOWN),
            search=Experiment(game, state, "mcts", evaluation=player.evaluation),
        )
    greedy = play_greedy(game, state, player, limits, control)
    return replace(greedy, nodes=search.budget.nodes, seconds=search.budget.seconds)


class _Search:
    def __init__(
        self, game: AnyGame, state: Hashable, player: Player, limits: Limits, control: Control
    ) -> None:
        self.root, self.budget = _Node(), Budget(limits, control)
        self._game, self._rng = game, Random(limits.seed)
        self._evaluation = (player.evaluation or game.evaluation).for_root(state)
        self._start = choice_after_chance(game, state, self._rng)
        self._horizon, self._all_moves = limits.depth or _USUAL_HORIZON, limits.all_moves
        self._lowest, self._highest = inf, -inf
        self.budget.spend()

    def play_once(self) -> None:
        game, node, state = self._game, self.root, self._game.guess(self._start, self._rng)
        path: list[tuple[_Node, Hashable, _Node]] = []
        # 1. Go down the tree, until a move that is new to it.
        while len(path) < self._horizon and not game.is_over(state) and (node.visits or not path):
            move = self._select(node, state)
            child = node.children.get(move) or _Node(game.format_move(state, move), game.to_move(state))
            path.append((node, move, child))
            node, state = child, self._after(state, move)
        # 2. Play on quickly.
        for _ply in range(len(path), self._horizon):
            if game.is_over(state):
                break
            state = self._after(state, self._quick_move(state))
        # 3. Credit each move with the scores. It is judged by that of the seat that made it.
        scores = {seat: self._evaluation.score(state, seat) for seat in game.seats(state)}
        self._lowest, self._highest = (
            min(self._lowest, *scores.values()),
            max(self._highest, *scores.values()),
        )
        self.root.visits += 1
        for parent, move, child in path:
            parent.children[move] = child
            child.visits += 1
            child.totals = {seat: child.totals.get(seat, 0) + score for seat, score in scores.items()}

    def analysis(self) -> Analysis:
        line, node = [], self.root
        while favourite := node.favourite():
            line.append(node := favourite)
        values = {child.text: child.mean for child in self.root.children.values()} if self._all_moves else {}
        texts = tuple(node.text for node in line)
        return Analysis(
            texts[0], line[0].mean, False, texts, len(line), self.budget.nodes, self.budget.seconds, values
        )

    def tree(self, node: _Node, plies: int) -> tuple[SearchedMove, ...]:
        moves = []
        for move, child in node.children.items() if plies else ():
            scores = {seat: total / child.visits for seat, total in child.totals.items()}
            value, below = scores[self._game.to_move(self._start)], self.tree(child, plies - 1)
            moves.append(
                SearchedMove(child.seat, move, value, Bound.EXACT, child.visits, child.visits, scores, below)
            )
        return tuple(moves)

    def _select(self, node: _Node, state: Hashable) -> Hashable:
        """By the upper confidence bound, among ever more moves as the visits grow."""
        if node.state != state:
            by_gain = sorted(self._game.moves(state), key=lambda move: -self._game.gain(state, move))
            node.state, node.moves = state, by_gain
        moves = (
            node.moves if self._all_moves and node is self.root else node.moves[: 2 + int(sqrt(node.visits))]
        )
        reach = _EXPLORATION * ((self._highest - self._lowest) or 1.0)

        def promise(move: Hashable) -> float:
            child = node.children.get(move)
            return child.mean + reach * sqrt(log(node.visits) / child.visits) if child else inf

        return max(moves, key=promise)

    def _quick_move(self, state: Hashable) -> Hashable:
        moves: Sequence[Hashable] = self._game.moves(state)
        if self._rng.random() < _GREED:
            return max(moves, key=lambda move: (self._game.gain(state, move), self._rng.random()))
        return self._rng.choice(moves)

    def _after(self, state: Hashable, move: Hashable) -> Hashable:
        self.budget.spend()
        return self._past_chance(self._game.apply(state, move))

    def _past_chance(self, state: Hashable) -> Hashable:
        while self._game.is_chance(state):
            state = self._game.apply(state, self._game.draw(state, self._rng))
        return state
