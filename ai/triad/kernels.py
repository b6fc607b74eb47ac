"""The kernels that Python calls. Importing this module compiles them, or loads them from the cache."""

from ai.runtime.kernels import Ints, inner_kernel, kernel, scramble
from ai.triad.against import expect, fill_shares, play_out, take_hand
from ai.triad.captures import capturable, taken
from ai.triad.chaos import UNBOUNDED, tally
from ai.triad.information_set import holds_in_all
from ai.triad.layout import (
    ALL_CELLS,
    KINDS_OF_PLAY,
    OWN_CHOICE,
    THEIR_MOVE,
    Deal,
    Deals,
    Doubles,
    Memo,
    Position,
    playable,
)
from ai.triad.search import begin_search, cells_held, cells_left, holds, position_after, queue_moves


@inner_kernel
def _root(deal: Deal) -> Position:
    return deal.board, deal.own, deal.enemy, deal.hand, deal.other_hand


@kernel
def prepare(deal: Deal) -> None:
    """Make the look-ups for newly entered cards, and forget the last search."""
    begin_search(deal, cells_left(_root(deal)))
    deal.guess = (11 - deal.horizon) // 2
    deal.killers[0] = deal.killers[1] = 0
    for left in range(10):
        for move in range(80):
            deal.history[left, move] = 0


@inner_kernel
def _after(deal: Deal, position: Position, side: int, move: int) -> Position:
    board, enemy, slot, cell = position[0], position[2], move >> 4, move & 15
    turned = taken(deal, capturable(deal, board, cell, side), board, enemy, cell, side, slot)
    return position_after(position, side, (turned << 7) | move)


@inner_kernel
def _their_turn(deal: Deal, move: int) -> Position:
    """The position after a root move; or the root itself, for THEIR_MOVE."""
    board, own, enemy, hand, other_hand = root = _root(deal)
    return _after(deal, root, 0, move) if move >= 0 else (board, enemy, own, other_hand, hand)


@kernel
def value_moves(deal: Deal, count: int) -> None:
    """Answer how many cells each move makes sure of."""
    for index in range(count):
        conceded = cells_held(deal, _their_turn(deal, deal.moves[index]), 1, deal.guess)
        deal.answers[index] = 9 - deal.horizon - conceded
        deal.guess = conceded  # showing that a move falls short is the cheaper proof


@kernel
def follow_line(deal: Deal, move: int, cells: int) -> None:
    """Answer the moves that follow one worth `cells`: at each ply, the first that keeps that value."""
    position, side, need = _their_turn(deal, move), 1, 9 - deal.horizon - cells
    for ply in range(cells_left(position) - deal.horizon):
        _board, own, enemy, hand, _other_hand = position
        for candidate in range(80):
            slot, cell = candidate >> 4, candidate & 15
            if (playable(deal, hand) >> slot) & ((ALL_CELLS ^ (own | enemy)) >> cell) & 1:
                after, deal.answers[ply] = _after(deal, position, side, candidate), candidate
                if not holds(deal, after, 1 - side, 10 - deal.horizon - need):
                    break
        position, side, need = after, 1 - side, 9 - deal.horizon - need


@kernel
def count_mistakes(deal: Deal, count: int, cells: int) -> None:
    """Answer how many replies to each move concede more than `cells`; too few, once it cannot lead."""
    record = 0
    for index in range(count):
        position = _their_turn(deal, deal.moves[index])
        mistakes, untried = 0, queue_moves(deal, position, 1)
        while untried and mistakes + untried > record:
            untried -= 1
            after = position_after(position, 1, deal.queue[cells_left(position), untried])
            mistakes += holds(deal, after, 0, cells + 1)
        deal.answers[index] = mistakes
        record = max(record, mistakes)


@kernel
def tally_moves(deal: Deal, memo: Memo, count: int) -> None:
    """Answer each move's tally under Chaos."""
    for index in range(count):
        deal.answers[index] = -tally(deal, memo, _their_turn(deal, deal.moves[index]), 1, UNBOUNDED)


@kernel
def secures_goals(deals: Deals, move: int) -> bool:
    """Whether one strategy that begins with `move` reaches the goal of every world that has one."""
    worlds = 0
    for world in range(len(deals)):
        deal = deals[world]
        board, enemy, own, other_hand, hand = position = _their_turn(deal, move)
        deal.boards[cells_left(position)], deal.other_hands[cells_left(position)] = board, other_hand
        worlds |= (deal.goal > 0) << world
    return not worlds or holds_in_all(deals, worlds, own, enemy, hand, 1)


@kernel
def expect_move(deal: Deal, hands: Ints, weights: Doubles, move: int, bar: float) -> tuple[float, float]:
    """A move's chances of a win and a draw, as if side 0 then saw which of the `hands` side 1 holds.

    They are exact if their worth is above `bar`.
    """
    win = draw = 0.0
    for world in range(len(hands) // 5):
        if deal.hidden:
            take_hand(deal, hands, world, 31, cells_left(_root(deal)))
        found = expect(deal, _their_turn(deal, move), 1, -1.0 if deal.hidden else bar)
        win, draw = win + weights[world] * found[0], draw + weights[world] * found[1]
    return win, draw


@kernel
def play_out_moves(
    deal: Deal, hands: Ints, truths: int, count: int, first: int, last: int, sums: Doubles
) -> None:
    """Add each move's wins and draws in these play-outs to `sums`. All the moves meet the same luck."""
    for number in range(first, last):
        for index in range(count):
            deal.seed, world = scramble(number), number % truths
            if deal.hidden:
                take_hand(deal, hands, world, 31, cells_left(_root(deal)) - 1)
            move = deal.moves[index]
            if move == OWN_CHOICE:
                win, draw = play_out(deal, hands, world, _root(deal), 0)
            else:
                win, draw = play_out(deal, hands, world, _their_turn(deal, move), 1)
            sums[2 * index] += win
            sums[2 * index + 1] += draw


@kernel
def foretell_move(deal: Deal, hands: Ints, move: int, kinds: int, chances: Doubles) -> None:
    """With side 1 to move: by hand and kind of play, the chance of `move`. `kinds` is a set."""
    left = cells_left(_root(deal))
    for world in range(len(hands) // 5):
        take_hand(deal, hands, world, 31, left)
        for kind in range(KINDS_OF_PLAY):
            for other in range(KINDS_OF_PLAY):
                deal.mixture[other] = other == kind
            for place in range(
                fill_shares(deal, _their_turn(deal, THEIR_MOVE), move) if (kinds >> kind) & 1 else 0
            ):
                if deal.queue[left, place] & 127 == move:
                    chances[KINDS_OF_PLAY * world + kind] = deal.shares[left, place]
