"""The kernels that Python calls. Importing this module compiles them, or loads them from the cache."""

from ai.runtime.bits import count_bits
from ai.runtime.kernels import inner_kernel, kernel
from ai.triad.captures import capturable, fill_beats, fill_matches, fill_sides, fill_wins, taken, with_card
from ai.triad.chaos import UNBOUNDED, tally
from ai.triad.information_set import holds_in_all
from ai.triad.layout import ALL_CELLS, BEYOND, RIM, TABLE_BITS, Deal, Deals, Memo
from ai.triad.ordering import queue_moves
from ai.triad.search import holds


@kernel
def prepare(deal: Deal) -> None:
    """Make the look-ups for newly entered cards, and forget the last search."""
    for card in range(1, RIM + 1):
        for cell in range(9 if card < RIM else 0):
            fill_sides(deal, card, cell)
            deal.threats[card, cell] = 0
        for other in range(1, RIM):
            fill_wins(deal, card, other)
        for direction in range(4):
            for cell in range(9):
                if card < RIM and BEYOND[cell, direction] < 9:
                    fill_beats(deal, cell, direction, card)
            for other_direction in range(direction + 1, 4 if deal.same or deal.plus else 0):
                for other in range(1, RIM + 1):
                    fill_matches(deal, direction, other_direction, card, other)
    deal.is_plain = not (deal.same or deal.plus or deal.step)
    deal.has_elements = False
    for cell in range(9):
        deal.has_elements |= deal.elements[cell] != 0
    deal.fits_lanes = deal.is_plain or not (deal.step or deal.has_elements or (deal.same and deal.same_wall))
    deal.guess = (10 - deal.horizon) // 2
    deal.killers[0] = deal.killers[1] = 0
    deal.table_bits = min(TABLE_BITS, max(4, 3 * count_bits(ALL_CELLS ^ (deal.own | deal.enemy)) - 10))
    for index in range(1 << deal.table_bits):
        deal.table[index] = 0
    for left in range(10):
        for move in range(80):
            deal.history[left, move] = 0


@inner_kernel
def _after(deal: Deal, move: int) -> tuple[int, int, int]:
    """The board, the mover's cells and its hand after a root move."""
    slot, cell = move >> 4, move & 15
    turned = taken(deal, capturable(deal, deal.board, cell, 0), deal.board, deal.enemy, cell, 0, slot)
    return with_card(deal.board, cell, 0, slot), deal.own | turned | (1 << cell), deal.hand ^ (1 << slot)


@kernel
def value_root(deal: Deal, least: int, most: int) -> int:
    """How many cells the mover can make sure of, held within `least` and `most`."""
    while least < most and holds(
        deal, deal.board, deal.own, deal.enemy, deal.hand, deal.other_hand, 0, least + 1
    ):
        least += 1
    return least


@kernel
def value_moves(deal: Deal, count: int, floor: int, ceiling: int) -> None:
    """Answer how many cells each move makes sure of, held within `floor` and `ceiling`, by MTD(f)."""
    for index in range(count):
        board, own, hand = _after(deal, deal.moves[index])
        least, most = floor, ceiling
        while least < most:
            need = min(max(deal.guess, least + 1), most)
            if holds(deal, board, deal.enemy & ~own, own, deal.other_hand, hand, 1, 10 - deal.horizon - need):
                most = need - 1
            else:
                least = need
        deal.answers[index] = least
        deal.guess = least + 1  # showing that a move falls short is the cheaper proof


@kernel
def count_mistakes(deal: Deal, count: int, cells: int) -> None:
    """Answer how many replies to each move concede more than `cells`; too few, once it cannot lead."""
    record = 0
    for index in range(count):
        board, own, hand = _after(deal, deal.moves[index])
        enemy = deal.enemy & ~own
        empty = ALL_CELLS ^ (own | enemy)
        mistakes, untried = 0, queue_moves(deal, board, own, empty, deal.other_hand, hand, 1)
        while untried and mistakes + untried > record:
            untried -= 1
            reply = deal.queue[count_bits(empty), untried]
            slot, cell, turned = (reply >> 4) & 7, reply & 15, (reply >> 7) & ALL_CELLS
            after, theirs, rest = (
                with_card(board, cell, 1, slot),
                enemy | turned | (1 << cell),
                deal.other_hand ^ (1 << slot),
            )
            mistakes += holds(deal, after, own ^ turned, theirs, hand, rest, 0, cells + 1)
        deal.answers[index] = mistakes
        record = max(record, mistakes)


@kernel
def tally_moves(deal: Deal, memo: Memo, count: int) -> None:
    """Answer each move's tally under Chaos."""
    for index in range(count):
        board, own, hand = _after(deal, deal.moves[index])
        deal.answers[index] = -tally(
            deal, memo, board, deal.enemy & ~own, own, deal.other_hand, hand, 1, UNBOUNDED
        )


@kernel
def secures_goals(deals: Deals, move: int) -> bool:
    """Whether one strategy that begins with `move` reaches the goal of every world that has one."""
    worlds = own = hand = 0
    for world in range(len(deals)):
        deal = deals[world]
        board, own, hand = _after(deal, move)
        left = 9 - count_bits(own | deal.enemy)
        deal.boards[left], deal.other_hands[left] = board, deal.other_hand
        worlds |= (deal.goal > 0) << world
    return not worlds or holds_in_all(deals, worlds, own, deals[0].enemy & ~own, hand, 1)
