"""Puts fully known positions to the kernels, on several threads and within a budget."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from math import factorial
from time import perf_counter
from typing import TypeVar

import numpy as np

from ai.runtime.control import Control
from ai.triad import kernels
from ai.triad.layout import DEAL, MEMO, MEMO_BITS, RIM, RULE_FLAGS, TALLY_BITS, Deal
from model.analysis import Odds
from model.triad.cards import ACE, CELLS, KINDS, Card
from model.triad.rules import FF8
from model.triad.state import HAND, SLOTS, Play, State

T = TypeVar("T")

_LEAST_EMPTY_FOR_THREADS = 7
_NODES_BETWEEN_CHECKS = 1000
_NO_LIMIT, _USUAL_NODES = 1 << 62, 100_000_000
_RUN = 3  # the moves that a thread takes at a time


class StoppedError(Exception):
    """The time or the nodes ran out, or the user stopped the search."""


class Solver:
    """One position at a time: `load` it, then ask. A margin is the mover's cards less the other's."""

    def __init__(self, control: Control, threads: int = 1) -> None:
        self._deals = list(np.zeros(threads, DEAL))
        self._worlds = np.zeros(0, DEAL)
        self._shares = 1
        self._in_hand = self._cells = 0
        self._state: State
        self.allow(control)

    def allow(self, control: Control, nodes: int | None = None, seconds: float | None = None) -> None:
        """Begin a budget. `seconds` only tells `spent` when `control` will stop."""
        self._control, self._seconds, self._budget = control, seconds, nodes or _NO_LIMIT
        self._began, self._nodes_before = perf_counter(), self.nodes
        self._deals[0]["nodes"] += self._worlds["nodes"].sum()
        self._worlds = np.zeros(0, DEAL)
        for deal in self._deals:
            deal["stop"], deal["most_nodes"] = 0, deal["nodes"] + _short_of(self._budget // len(self._deals))

    @property
    def nodes(self) -> int:
        return 1 + sum(int(deal["nodes"]) for deal in self._deals) + int(self._worlds["nodes"].sum())

    @property
    def is_limited(self) -> bool:
        return bool(self._seconds) or self._budget < _NO_LIMIT

    @property
    def allowance(self) -> float:
        """The budget, as a multiple of the usual one, which takes about a second."""
        return self._budget / _USUAL_NODES if self._budget < _NO_LIMIT else self._seconds or 1.0

    @property
    def spent(self) -> float:
        """The share of the budget that is used. Without limits, it is of the usual one and may pass 1."""
        by_time = (perf_counter() - self._began) / self._seconds if self._seconds else 0
        return max(
            by_time, (self.nodes - self._nodes_before) / (self._budget if self.is_limited else _USUAL_NODES)
        )

    def load(self, state: State, depth: int | None = None, me: int | None = None) -> None:
        """`me` is side 0, if that is not the side to move."""
        me = state.turn if me is None else me
        empty = len(state.empty_cells)
        plies = min(empty, depth or empty)
        self._state = state
        self._shares = len(self._deals) if plies >= _LEAST_EMPTY_FOR_THREADS else 1
        self._cells = len(CELLS) - empty + plies
        self._in_hand = len(state.held(me)) - (plies + (me == state.turn)) // 2
        for deal in self._deals[: self._shares]:
            _enter(deal, state, me)
            deal["horizon"] = empty - plies
            kernels.prepare(deal)

    def margins(self, plays: Sequence[Play]) -> list[int]:
        answers = self._ask(plays, kernels.value_moves, _RUN)
        return [2 * (cells + self._in_hand - HAND) for cells in answers]

    def line_after(self, play: Play, margin: int) -> list[tuple[int, int]]:
        """The best play that follows a move worth `margin`, as places in the hand and cells."""
        deal = self._deals[0]
        self._run([partial(kernels.follow_line, deal, packed_move(play), self._cells_for(margin))])
        plies = self._cells - len(CELLS) + len(self._state.empty_cells)
        return [divmod(move, 16) for move in deal["answers"][: plies - 1].tolist()]

    def most_mistakes(self, plays: Sequence[Play], margin: int) -> tuple[Play, int]:
        """Of moves that all keep `margin`, the first with most replies that concede more, and how many."""
        cells = self._cells_for(margin)
        counts = self._ask(plays, lambda deal, count: kernels.count_mistakes(deal, count, cells))
        return plays[counts.index(max(counts))], max(counts)

    def chances(self, plays: Sequence[Play]) -> list[tuple[Odds, float]]:
        """Under Chaos, each move's odds and mean margin, with both sides playing for the most points."""
        state = self._state
        games = factorial(len(state.held(state.turn)) - 1) * factorial(len(state.held(1 - state.turn)))
        memo = np.zeros(1, MEMO)[0]  # only the pages that are used take memory
        for deal in self._deals:
            deal["memo_bits"] = min(MEMO_BITS, max(4, 4 * len(state.empty_cells) - 12))
        tallies = self._ask(plays, lambda deal, count: kernels.tally_moves(deal, memo, count))
        return [_read_tally(tally, games) for tally in tallies]

    def load_worlds(self, states: Sequence[State]) -> None:
        """Positions that differ in the other side's hand alone, for `secures`. The last `load` was of one."""
        self._worlds = np.zeros(len(states), DEAL)
        numbers: dict[Card, int] = {}
        for deal, state in zip(self._worlds, states, strict=True):
            _enter(deal, state, state.turn)
            for slot, card in state.held(1 - state.turn).items():
                deal["identities"][slot % HAND] = numbers.setdefault(card, len(numbers))
            kernels.prepare(deal)
        self._worlds["fits_lanes"] = self._worlds["fits_lanes"].all()
        self._worlds["most_nodes"] = _short_of(
            max(0, self._nodes_before + self._budget - self.nodes) // len(states)
        )

    def secures(self, play: Play, results: Sequence[int]) -> bool:
        """Whether one strategy from `play` gets at least these results in the worlds: 1, 0 or -1 in each."""
        self._worlds["goal"] = [self._cells_for(0) + result if result >= 0 else 0 for result in results]
        return self._run([partial(kernels.secures_goals, self._worlds, packed_move(play))])

    def _cells_for(self, margin: int) -> int:
        return HAND + margin // 2 - self._in_hand

    def _ask(self, plays: Sequence[Play], kernel: Callable[[Deal, int], None], run: int = 0) -> list[int]:
        """Each thread takes `run` moves whenever it is free, or else an equal share. Answers are in order."""
        moves, answers = list(map(packed_move, plays)), [0] * len(plays)
        run = run if run and self._shares > 1 else -(-len(moves) // self._shares)
        forwards = list(range(0, len(moves), run))
        untaken = dict.fromkeys(forwards, True)

        def work(deal: Deal, starts: list[int]) -> None:
            for start in starts:
                if untaken.pop(start, False):
                    part = moves[start : start + run]
                    deal["moves"][: len(part)] = part
                    kernel(deal, len(part))
                    answers[start : start + run] = deal["answers"][: len(part)].tolist()

        # Threads work towards each other, as neighbouring moves share most of their transpositions.
        orders = (forwards, forwards[::-1])
        self._run(
            [partial(work, self._deals[n], orders[n % 2]) for n in range(min(self._shares, len(forwards)))]
        )
        return answers

    def _run(self, calls: list[Callable[[], T]]) -> T:
        """Side by side. Returns the first one's answer."""
        with self._control.on_stop(self._raise_flags), ThreadPoolExecutor(len(calls)) as pool:
            others = [pool.submit(call) for call in calls[1:]]
            answer = calls[0]()
            for other in others:
                other.result()
        if any(
            deal["stop"][0] or deal["nodes"] > deal["most_nodes"] for deal in (*self._deals, *self._worlds)
        ):
            raise StoppedError
        return answer

    def _raise_flags(self) -> None:
        for deal in self._deals:
            deal["stop"][0] = 1
        self._worlds["stop"] = 1


def packed_move(play: Play) -> int:
    return ((play.slot % HAND) << 4) | play.cell


def _short_of(nodes: int) -> int:
    """The kernels look at their budget only now and then."""
    return nodes - 2 - min(_NODES_BETWEEN_CHECKS, nodes // 4)


def _enter(deal: Deal, state: State, me: int) -> None:
    rules = state.table.rules
    for flag in RULE_FLAGS:
        deal[flag] = flag.replace("_", "-") in rules
    deal["is_ff8"] = state.table.edition == FF8
    deal["ascent"] = ("ascension" in rules) - ("descension" in rules)
    sides = (me, 1 - me)
    cards = [state.hands[slot] for side in sides for slot in SLOTS[side]]
    deal["hand"], deal["other_hand"] = (
        sum(1 << (slot % HAND) for slot in state.held(side)) for side in sides
    )
    board, owned = RIM << (4 * len(CELLS)), [0, 0]
    for cell, placed in enumerate(state.board):
        if placed:
            spare = cards.index(None)
            cards[spare] = placed.card
            board |= (spare + 1) << (4 * cell)
            owned[placed.owner != me] |= 1 << cell
    deal["board"], deal["own"], deal["enemy"] = board, *owned
    kinds = ("", *KINDS[state.table.edition])
    deal["ranks"][1:] = [*(card.ranks for card in cards if card), [ACE * deal["same_wall"]] * 4]
    deal["kinds"][1:RIM] = [kinds.index(card.kind) for card in cards if card]
    deal["elements"] = [kinds.index(element) for element in state.elements]


def _read_tally(tally: int, games: int) -> tuple[Odds, float]:
    rest, decided = divmod(tally, 1 << TALLY_BITS)
    half = 1 << (TALLY_BITS - 1)
    lead, shifted_margins = divmod(rest + half, 1 << TALLY_BITS)
    wins, margins = (decided + lead) // 2, shifted_margins - half
    return Odds(wins / games, (games - decided) / games, (decided - wins) / games), margins / games
