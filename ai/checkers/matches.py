"""Whole games in a kernel, until somebody is first: a measurement needs thousands of them.

The tests hold every move to that of the same player in an ordinary seat.
"""

from collections.abc import Iterable, Iterator
from random import Random
from typing import Annotated, Any, NamedTuple

import numpy as np

from ai.checkers.core.board import copy_board
from ai.checkers.core.geometry import CORNERS
from ai.checkers.core.layouts import SEARCH, Search, records, step_by
from ai.checkers.core.moves import ANY_RETREAT, generate
from ai.checkers.core.packing import pack_board, pack_rules, unpack_move
from ai.checkers.evaluation.learned import Learned
from ai.checkers.evaluation.network import load_network
from ai.checkers.evaluation.selection import moves_network, table_network
from ai.checkers.evaluation.stored import MOVE
from ai.checkers.lookahead import USUAL_DEPTH, best_gain
from ai.checkers.minimax.layouts import MINIMAX, Minimax, pack_experiment
from ai.checkers.minimax.ranking import gain_rank
from ai.checkers.minimax.root import after_slip, list_root, search_root, tie_break
from ai.checkers.minimax.turns import make_move, network_value_of
from ai.runtime.control import Control
from ai.runtime.kernels import Flag, Ints, inner_kernel, kernel, scatter, scramble
from model.analysis import Limits
from model.checkers import GAME
from model.checkers.state import Move, State
from model.player import GREEDY, Player, algorithm, experiment_of

_LONGEST_GAME = 300 * CORNERS  # moves; one that nobody has won by then counts as not won
_GREEDY, _LOOKAHEAD = 0, -1  # in place of a search's plies
_BY_RULE = {GREEDY: _GREEDY, algorithm("lookahead"): _LOOKAHEAD}

Searches = Annotated[Any, [SEARCH]]
Minimaxes = Annotated[Any, [MINIMAX]]


@inner_kernel
def _greedy_move(search: Search, corner: int, seed: int) -> int:
    moves, most = search.plies[0].moves, 0
    count = generate(search.board, search.rules, corner, ANY_RETREAT, search.plies[0])
    for index in range(count):
        most = max(most, gain_rank(corner, moves[index]))
    best, highest = 0, -(1 << 62)
    for index in range(count):
        merit = gain_rank(corner, moves[index]) if most else tie_break(search, corner, moves[index])
        merit = (merit << 16) + scatter(seed, moves[index])
        if merit > highest:
            best, highest = moves[index], merit
    return best


@inner_kernel
def _lookahead_move(search: Search, flag: Flag, corner: int, seed: int) -> int:
    best, highest, out = 0, -(1 << 62), search.plies[0]
    for index in range(generate(search.board, search.rules, corner, ANY_RETREAT, out)):
        move = int(np.int64(out.moves[index]))
        merit = (best_gain(search, flag, corner, move, USUAL_DEPTH) << 16) + scatter(seed, move)
        if merit > highest:
            best, highest = move, merit
    return 0 if search.halted else best


@inner_kernel
def _searched_move(search: Search, runaway: Search, minimax: Minimax, flag: Flag, seed: int) -> int:
    """`runaway` holds the network that takes over from the other once the lead is very wide."""
    if minimax.learned and abs(network_value_of(search, minimax.frames[0].turn)) > minimax.runaway * MOVE:
        copy_board(runaway.board, search.board)
        search = runaway
    list_root(search, minimax, seed)
    best = search_root(search, minimax, flag, minimax.plies, seed)
    return 0 if search.halted else after_slip(search, minimax, seed, best)


@kernel
def _play(searches: Searches, minimaxes: Minimaxes, seating: Ints, flag: Flag, seed: int, steps: Ints) -> int:
    """From the first player's board: a random round, and then `seating` says by corner who moves.

    Returns the number of steps, and leaves the end in the first player's first frame.
    """
    referee, frame = searches[0], minimaxes[0].frames[0]
    for played in range(len(steps)):
        corner, seed = int(frame.turn), scramble(seed)
        player = seating[corner]
        search, minimax = searches[2 * player], minimaxes[player]
        if played < minimax.seat_count:
            out = referee.plies[0]
            move = int(out.moves[seed % generate(referee.board, referee.rules, corner, ANY_RETREAT, out)])
        elif minimax.plies == _GREEDY:
            move = _greedy_move(referee, corner, seed)
        else:
            copy_board(search.board, referee.board)
            minimax.frames[0] = frame
            if minimax.plies == _LOOKAHEAD:
                move = _lookahead_move(search, flag, corner, seed)
            else:
                move = _searched_move(search, searches[2 * player + 1], minimax, flag, seed)
        if not move:
            return played
        steps[played] = step_by(corner, move)
        make_move(referee, minimaxes[0], 1, corner, move)
        minimaxes[0].frames[0] = minimaxes[0].frames[1]
        if frame.over or frame.placed:
            return played + 1
    return len(steps)


class Played(NamedTuple):
    won: bool
    seat: str  # the challenger's
    positions: float  # that the challenger visited for a move, on average
    steps: Ints

    @property
    def moves(self) -> list[Move]:
        return [unpack_move(step) for step in self.steps.tolist()]


class Match:
    """A challenger and an opponent at one table, for one thread to play.

    Each is `greedy`, `lookahead`, a level below master, or a compiled tree search with a depth.
    """

    def __init__(self, start: State, challenger: Player, opponent: Player) -> None:
        """The challenger takes one seat, and the opponent the others."""
        self._start = start
        self._searches, self._minimaxes = records(SEARCH, 4), records(MINIMAX, 2)
        self._searches["rules"], self._searches["most_nodes"] = pack_rules(start.table), 1 << 62
        for number, player in enumerate((challenger, opponent)):
            self._seat(number, player)
        self._board, self._frame = pack_board(start), self._minimaxes[0]["frames"][0].copy()

    def play(self, seed: int, numbers: Iterable[int], control: Control) -> Iterator[Played]:
        """The challenger takes each seat in turn. The seed and number fix an opening."""
        table, referee, minimax = self._start.table, self._searches[0], self._minimaxes[0]
        flag, steps = np.frombuffer(control.flag, np.uint8), np.zeros(_LONGEST_GAME, np.int64)
        for number in numbers:
            luck = Random(f"{seed} {number}")
            colour, seating = number % len(table.corners), np.ones(CORNERS, np.int64)
            seating[table.corners[colour]] = 0
            referee["board"], minimax["frames"][0] = self._board, self._frame
            self._searches["nodes"], self._searches["halted"] = 0, False
            count = _play(self._searches, self._minimaxes, seating, flag, luck.getrandbits(62), steps)
            if control.stopped:
                return
            won = bool(minimax["frames"][0]["places"][table.sides.index(table.side_of[colour])] == 0)
            turns = max(1, count / len(table.corners) - 1)
            positions = 1 + int(self._searches["nodes"][:2].sum()) / turns
            yield Played(won, table.seats[colour], positions, steps[:count].copy())

    def _seat(self, number: int, player: Player) -> None:
        start, minimax = self._start, self._minimaxes[number]
        searcher = algorithm("minimax").limited(Limits(depth=1)) if player in _BY_RULE else player
        experiment = experiment_of(GAME, start, searcher, Limits())
        assert experiment.depth
        pack_experiment(experiment, start, minimax)
        minimax["plies"] = _BY_RULE.get(player, minimax["plies"])
        if isinstance(experiment.evaluation, Learned):
            for index, network in enumerate((table_network(start), moves_network(start)), 2 * number):
                self._searches[index]["network"] = load_network(f"{network}-{start.table.rules.marbles}")
