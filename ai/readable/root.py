"""The top of the tree, where a value is not enough: a move must be chosen."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile
from math import inf
from random import Random
from statistics import fmean

from ai.readable.search import Branch, Found, Node, Search, expectation
from model.analysis import Bound, Reply, Weighed, weigh
from model.errors import InputError
from model.game import AnyGame
from model.language import _

SearchChild = Callable[[Search, Node, float, float], Found]  # given the depth and alpha

HAIR = 0.001  # alpha is lowered by this much to tell an equal value from a worse one


@dataclass
class Choice:
    """Filled in as the search goes, so that one cut short still leaves its best so far."""

    line: tuple[str, ...] = ()
    value: float = -inf
    values: dict[str, float] = field(default_factory=dict)  # exact only if all moves were asked for
    weighed: tuple[Weighed, ...] = ()
    feared: Reply | None = None


@dataclass
class Root:
    search: Search
    search_child: SearchChild
    depth: float
    all_moves: bool
    _lots: dict[Hashable, float] = field(default_factory=dict)  # by move, where ties go by the seed

    def choose(self, node: Node, choice: Choice) -> Found:
        self.search.enter(node)
        chance = self.search.game.is_chance(node.state)
        found = self._before_chance(node, choice) if chance else self._among_moves(node, choice)
        self.search.observer.concluded(found, Bound.EXACT)
        return found

    def choose_over_guesses(self, guesses: Sequence[Hashable], choice: Choice) -> None:
        """With unknown cards: the move that does best on average over some ways they might lie."""
        self.search.certain = False
        samples: dict[str, list[float]] = defaultdict(list)
        for guess in guesses:
            one = Choice()
            Root(self.search, self.search_child, self.depth, all_moves=True).choose(Node(guess), one)
            for move, value in one.values.items():
                samples[move].append(value)
            choice.values = {move: fmean(values) for move, values in samples.items()}
            best = max(choice.values, key=choice.values.__getitem__)
            choice.line, choice.value = (best,), choice.values[best]

    def _among_moves(self, node: Node, choice: Choice) -> Found:
        search, best, values = self.search, Found(-inf), {}
        branches = {branch.move: branch for branch in search.branches(node)}
        for move in search.game.moves(node.state) if self.all_moves else ():
            branches.setdefault(move, Branch(node.state, move))
        for branch in branches.values():
            wins_tie = bool(best.line) and self._wins_tie(branch, best.line[0])
            alpha = self._alpha(best) - (HAIR if wins_tie else 0.0)
            found = self.search_child(search, search.follow(branch), self.depth - 1, alpha)
            improved = not best.line or found.value > best.value or (wins_tie and found.value == best.value)
            if improved:
                best = found.after(branch)
                choice.line, choice.value = _playable(search.game, node.state, best.line), best.value
            choice.values[search.game.format_move(node.state, branch.move)] = values[branch.move] = (
                found.value
            )
            search.observer.compared(best, improved, self._alpha(best), inf)
        choice.weighed, choice.feared = weigh(values, best.line[0].move), self._feared(best.line)
        return best

    def _feared(self, line: Sequence[Branch]) -> Reply | None:
        """Of the replies before our next move, the one that gains most; in OPPS, the one chosen."""
        game, search = self.search.game, self.search
        replies = takewhile(
            lambda b: not game.is_chance(b.origin) and game.to_move(b.origin) != search.seat, line[1:]
        )
        hostile = [branch for branch in replies if game.to_move(branch.origin) not in search.allies]
        chosen = next((b for b in hostile if b.deviations), None) or max(
            hostile, key=search.gain, default=None
        )
        return chosen and Reply(game.to_move(chosen.origin), chosen.move)

    def _alpha(self, best: Found) -> float:
        return best.value if self.search.switches.pruning and not self.all_moves else -inf

    def _wins_tie(self, branch: Branch, leader: Branch) -> bool:
        """Among equal estimates, gain now: else a gain that can wait is put off for ever."""
        if luck := self.search.luck:
            leaders, challengers = (
                self._lots.setdefault(each.move, luck.random()) for each in (leader, branch)
            )
            return challengers > leaders
        tie_break = partial(self.search.game.tie_break, branch.origin)
        return self.search.met_horizon and tie_break(branch.move) > tie_break(leader.move)

    def _before_chance(self, node: Node, choice: Choice) -> Found:
        """The value is the average over the events; the move is for the luckiest of them."""

        def after_event(child: Node) -> Found:
            if self.search.game.is_over(child.state):
                return self.search_child(self.search, child, self.depth, -inf)
            one = Choice()
            found = self.choose(child, one)
            choice.values |= one.values
            if one.line and (not choice.line or one.value > choice.value):
                choice.line, choice.value = one.line, one.value
            return found

        average = expectation(self.search, node, after_event)
        choice.value = average.value
        return average


def check_chances(game: AnyGame, state: Hashable) -> None:
    if game.is_chance(state) and not game.chances(state):
        raise InputError(_("Chance acts first, in too many ways to search. Add its event to the position."))
    if choice_after_chance(game, state, Random(0)) is None:
        raise InputError(_("Only chance is left to act, so there is no move to find."))


def choice_after_chance(game: AnyGame, state: Hashable, rng: Random) -> Hashable | None:
    """Draw events until a seat is to choose. An event that ends the game gives way to another."""
    if game.is_over(state):
        return None
    if not game.is_chance(state):
        return state
    events = game.draw(state, rng), *(event for event, _chance in game.chances(state))
    choices = (choice_after_chance(game, game.apply(state, event), rng) for event in events)
    return next((choice for choice in choices if choice is not None), None)


def _playable(game: AnyGame, state: Hashable, line: Sequence[Branch]) -> tuple[str, ...]:
    """The line as text, up to any move that Best-Reply Search made out of turn."""
    texts = []
    for branch in line:
        if branch.origin != state:
            break
        texts.append(game.format_move(state, branch.move))
        state = game.apply(state, branch.move)
    return tuple(texts)
