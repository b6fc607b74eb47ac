"""Games on a board that stays in the kernels: whole ones for a measurement, and the Arena's move by move.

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
from ai.checkers.core.packing import pack_board, pack_move, pack_rules, unpack_move
from ai.checkers.evaluation.learned import Learned
from ai.checkers.evaluation.network import load_network
from ai.checkers.evaluation.selection import is_stuck, moves_network, table_network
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
from model.checkers.score import Score
from model.checkers.state import Move, State
from model.player import GREEDY, TREE_SEARCHES, Kind, Player, algorithm, experiment_of, spelt_out
from model.record import Node, Record

_LONGEST_GAME = 300 * CORNERS  # moves; one that nobody has won by then counts as not won
_GREEDY, _LOOKAHEAD = 0, -1  # in place of a search's plies
_BY_RULE = {GREEDY: _GREEDY, algorithm("lookahead"): _LOOKAHEAD}
_ONE_PLY = algorithm("minimax").limited(Limits(depth=1))

Searches = Annotated[Any, [SEARCH]]
Minimaxes = Annotated[Any, [MINIMAX]]


@inner_kernel
def _list_greediest(search: Search, corner: int) -> int:
    """Leave the moves that `greedy` likes best at the front of the first ply's, and return how many."""
    moves, most = search.plies[0].moves, 0
    count = generate(search.board, search.rules, corner, ANY_RETREAT, search.plies[0])
    for index in range(count):
        most = max(most, gain_rank(corner, moves[index]))
    listed, highest = 0, -(1 << 62)
    for index in range(count):
        merit = gain_rank(corner, moves[index]) if most else tie_break(search, corner, moves[index])
        if merit >= highest:
            listed = listed + 1 if merit == highest else 1
            moves[listed - 1], highest = moves[index], merit
    return listed


@inner_kernel
def _greedy_move(search: Search, corner: int, seed: int) -> int:
    moves, best = search.plies[0].moves, 0
    for index in range(_list_greediest(search, corner)):
        if scatter(seed, moves[index]) > scatter(seed, moves[best]):
            best = index
    return int(moves[best])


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


@inner_kernel
def _make(search: Search, referee: Minimax, move: int) -> None:
    make_move(search, referee, 1, int(referee.frames[0].turn), move)
    referee.frames[0] = referee.frames[1]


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
        _make(referee, minimaxes[0], move)
        if frame.over or frame.placed:
            return played + 1
    return len(steps)


@kernel
def _answer(
    searches: Searches, minimaxes: Minimaxes, player: int, flag: Flag, last: int, seed: int
) -> tuple[int, int]:
    """After the `last` move, if any: a search's move and nodes, or how many moves `greedy` has listed.

    Python hands over an array many times sooner than one record.
    """
    search, referee, minimax = searches[0], minimaxes[0], minimaxes[player]
    if last:
        _make(search, referee, last)
    if minimax.plies == _GREEDY:
        return _list_greediest(search, int(referee.frames[0].turn)), 2
    search.nodes, minimax.frames[0] = 1, referee.frames[0]
    move = _searched_move(search, search, minimax, flag, scramble(seed))
    return move, search.nodes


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
        searcher = _ONE_PLY if player in _BY_RULE else player
        experiment = experiment_of(GAME, start, searcher, Limits())
        assert experiment.depth
        pack_experiment(experiment, start, minimax)
        minimax["plies"] = _BY_RULE.get(player, minimax["plies"])
        if isinstance(experiment.evaluation, Learned):
            for index, network in enumerate((table_network(start), moves_network(start)), 2 * number):
                self._searches[index]["network"] = load_network(f"{network}-{start.table.rules.marbles}")


class Shortcut:
    """For the Arena: the moves that a record's seats would choose, without a request or an Analysis.

    Those take twenty times as long as a search of one move.
    """

    @staticmethod
    def serves(state: State, player: Player) -> bool:
        """`greedy`, and a single pass of a tree search whose score is no network."""
        full = spelt_out(GAME, player)
        if full.kind is not Kind.ALGORITHM or full.name not in TREE_SEARCHES:
            return player.limited(Limits()) == GREEDY
        spares_lodgers = player.kind is Kind.LEVEL and state.table.rules.finish == "all-marbles"
        is_one_pass = full.limits.bounded and not (player.limits.seconds or player.limits.nodes)
        return is_one_pass and isinstance(full.evaluation, Score) and not spares_lodgers

    def __init__(self, start: State, players: Iterable[Player]) -> None:
        self._numbers = {player: number for number, player in enumerate(dict.fromkeys((_ONE_PLY, *players)))}
        self._searches, self._minimaxes = records(SEARCH, 1), records(MINIMAX, len(self._numbers))
        self._searches["rules"], self._searches["most_nodes"] = pack_rules(start.table), 1 << 62
        self._listed, self._flag = self._searches[0]["plies"][0]["moves"], np.zeros(1, np.uint8)
        self._before: Node[State, Move] | None = None
        self._looks_ahead = False

    def choose(self, game: Record[State, Move], seed: int) -> tuple[Move, int, int] | None:
        """The move, its depth and its nodes; or None if the player must be asked."""
        node, state, before, self._before = game.current, game.state, self._before, game.current
        goes_on = before and node.parent is before
        if before and self._looks_ahead and state.finished != before.state.finished:
            goes_on = False  # a round has fewer plies now
        if not goes_on:
            self._set_up(state, [seat.player for seat in game.seats.values()])
        player, number, plies = self._seated[state.turn]
        last = pack_move(node.move) if goes_on and node.move else 0
        luck = 0 if plies == _GREEDY else Random(seed).getrandbits(62)
        found, nodes = _answer(self._searches, self._minimaxes, number, self._flag, last, luck)
        if plies == _GREEDY:
            moves = sorted(map(unpack_move, self._listed[:found].tolist()))
            return Random(seed).choice(moves) if found > 1 else moves[0], 1, nodes  # seeding is slow
        return None if player.kind is Kind.LEVEL and is_stuck(state) else (unpack_move(found), plies, nodes)

    def _set_up(self, state: State, players: list[Player]) -> None:
        for player in {_ONE_PLY, *players}:
            if player.bare != GREEDY:
                pack_experiment(
                    experiment_of(GAME, state, player, Limits()),
                    state,
                    self._minimaxes[self._numbers[player]],
                )
        self._searches[0]["board"], plies = pack_board(state), self._minimaxes["plies"].tolist()
        self._looks_ahead = max(plies) > 1
        self._seated = [(player, number := self._numbers[player], plies[number]) for player in players]
