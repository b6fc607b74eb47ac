"""Monte Carlo tree search with max^n back-ups: each colour chooses by its own value, and values are means."""

from math import sqrt

from ai.checkers.bits import scatter, scramble
from ai.checkers.board import copy_board, has_finished, next_corner, play
from ai.checkers.budget import spend
from ai.checkers.contest import final_lead
from ai.checkers.geometry import CORNERS
from ai.checkers.history import History, expected_surprise, extended, note_surprise, slot_of
from ai.checkers.network import MOVE
from ai.checkers.records import MOST_PLIES, Search
from ai.checkers.styles import SHREWD
from ai.checkers.tree import MOST_CHILDREN, Node, Nodes, Walk, expand
from ai.checkers.typed import Flag, compiled

ROOM_FOR_A_WALK = MOST_CHILDREN * MOST_PLIES
_CURIOSITY, _ROOT_CURIOSITY = 0.6, 0.8  # moves
_FRESH_PLIES = 4  # the least that a walk adds to the tree
_JITTER = 0.3 / 65536  # moves, for each unit of `scatter`


@compiled
def _most_overdue(nodes: Nodes, parent: Node) -> int:
    """For a seat that plays by habit: each move is visited as often as it is likely."""
    best: int = parent.first
    for index in range(parent.first + 1, parent.first + parent.width):
        if nodes[index].prior * (nodes[best].visits + 1) > nodes[best].prior * (nodes[index].visits + 1):
            best = index
    return best


@compiled
def _most_promising(nodes: Nodes, history: History, walk: Walk, parent: Node, ply: int, corner: int) -> int:
    """The best mean, with a bonus for a likely move that has had few visits."""
    visits, surprise = 0, 0.0
    for index in range(parent.first, parent.first + parent.width):
        visits += nodes[index].visits
        surprise += nodes[index].surprise
    usual = surprise / (visits + 1)
    curiosity = (_CURIOSITY if ply else _ROOT_CURIOSITY) * sqrt(visits)
    luck = scramble(walk.seed + ply)
    best, highest = 0, -1e9
    for index in range(parent.first, parent.first + parent.width):
        node = nodes[index]
        guess = usual + curiosity * node.prior
        if ply:
            guess += expected_surprise(history, slot_of(extended(walk.plans[corner], node.move)))
        if ply and walk.seed:
            guess += _JITTER * scatter(luck, node.move)
        score = node.look + (node.surprise + guess) / (node.visits + 1)
        if score > highest:
            best, highest = index, score
    return best


@compiled
def _take(nodes: Nodes, walk: Walk, ply: int, corner: int, index: int) -> None:
    play(walk.board, corner, nodes[index].move)
    walk.plans[corner] = extended(walk.plans[corner], nodes[index].move)
    walk.made[corner] += 1
    walk.values[corner] = nodes[index].look
    walk.path[ply], walk.movers[ply], walk.slots[ply] = index, corner, slot_of(walk.plans[corner])


@compiled
def _start(search: Search, walk: Walk) -> None:
    copy_board(walk.board, search.board)
    for corner in range(CORNERS):
        walk.plans[corner] = (corner + 1) << 16
        walk.made[corner], walk.values[corner] = 0, walk.starts[corner]


@compiled
def _end_contest(search: Search, walk: Walk, winner: int) -> None:
    for corner in range(CORNERS):
        if walk.board.playing >> corner & 1:
            walk.values[corner] = final_lead(walk.board, search.rules, corner, False) / MOVE
    walk.values[winner] = final_lead(walk.board, search.rules, winner, True) / MOVE


@compiled
def _walk_down(search: Search, flag: Flag, nodes: Nodes, history: History, walk: Walk) -> int:
    """Follow the tree, and add to it, until a move of the seeker's. Returns the number of plies."""
    _start(search, walk)
    corner, index, fresh = walk.seeker, 0, 0
    for ply in range(MOST_PLIES):
        parent = nodes[index]
        if parent.width == 0:
            fresh += 1
            spend(search, flag, expand(search, nodes, walk, parent, corner))
        if search.styles[corner] == SHREWD:
            index = _most_promising(nodes, history, walk, parent, ply, corner)
        else:
            index = _most_overdue(nodes, parent)
        _take(nodes, walk, ply, corner, index)
        if has_finished(walk.board, search.rules, corner):
            walk.board.playing ^= 1 << corner
            if search.contest:
                _end_contest(search, walk, corner)
            if search.contest or corner == walk.seeker:
                break
        if corner == walk.seeker and (fresh >= _FRESH_PLIES or walk.made[corner] == walk.horizon):
            break
        corner = next_corner(walk.board, corner)
    spend(search, flag, ply + 1 - fresh)
    return ply + 1


@compiled
def _back_up(nodes: Nodes, history: History, walk: Walk, plies: int) -> None:
    for ply in range(plies):
        node, corner = nodes[walk.path[ply]], walk.movers[ply]
        surprise = walk.values[corner] - node.look
        for other in range(CORNERS):
            surprise += walk.stakes[corner, other] * (walk.values[other] - walk.starts[other])
        node.visits += 1
        node.surprise += surprise
        if walk.values[corner] != node.look:  # else no later move of the colour's has put it to the test
            note_surprise(history, walk.slots[ply], surprise)


@compiled
def grow(search: Search, flag: Flag, nodes: Nodes, history: History, walk: Walk, walks: int) -> int:
    """Take these many walks, and return how many were left when the search halted or the tree was full."""
    while walks and walk.used + ROOM_FOR_A_WALK <= len(nodes):
        plies = _walk_down(search, flag, nodes, history, walk)
        if search.halted:
            break
        _back_up(nodes, history, walk, plies)
        walk.deepest = max(walk.deepest, walk.made[walk.seeker])
        walks -= 1
    return walks
