"""The last four plies in SIMD lanes, under Same or Plus, or where elements or types change the ranks.

Four rows are a card's four sides. Eight rows are links: for each card, the neighbours that it would take
in a combo.
"""

import numpy as np

from ai.runtime.kernels import inlined_kernel, inner_kernel, lowest_bit
from ai.triad.captures import card_at, count_types, ordinary_captures
from ai.triad.endgame.lanes import (
    ALL_LANES,
    AS_BYTE,
    FIRST,
    NEIGHBOURS,
    NUMBERS,
    ORDERS,
    RIMS,
    SECOND,
    THIRD,
    Cells,
    four_cells,
    on_either_cell,
    refutes_every_cell,
)
from ai.triad.endgame.simd import (
    LANES,
    EightRows,
    FourRows,
    Row,
    bits_in_each,
    from_words,
    shuffler,
    table_of,
    true_lanes,
    union_of_rows,
)
from ai.triad.layout import ALL_CELLS, BEYOND, RIGHT, Deal, Position, playable

_ACE = 10


def _surroundings_table() -> np.ndarray:
    no_rank = (NEIGHBOURS == 0) * (24 * _SIDES + 24)
    touches = (-1 * (FIRST << ply == NEIGHBOURS) for ply in range(3))
    return np.stack([*touches, NEIGHBOURS, no_rank, -RIMS], 2)


_SIDES = np.arange(4)[:, None]
# A ply has six entries. The first three mark the side that touches that ply's card. Then come each side's
# neighbour as a set; for a side without one, a rank whose sum equals no other; and the sides at the rim.
_surroundings = table_of("triad_surroundings", _surroundings_table())
_NEIGHBOURS, _NO_RANK, _RIM, _ENTRIES = 3, 4, 5, 6

# From sixteen bytes, the four sides at each empty cell, to those at the cell of a ply.
_at_first, _at_second, _at_third, _at_fourth = (shuffler(4 * cells + _SIDES) for cells in ORDERS)
_next_side, _opposite_side, _previous_side = (
    shuffler((_SIDES + turn) % 4 * LANES + np.arange(LANES)) for turn in (1, 2, 3)
)
_opposite_bytes = shuffler([np.arange(LANES) ^ 2])
_right_side = shuffler([RIGHT * LANES + np.arange(LANES)])
_row_for_each_card = shuffler(np.arange(8)[:, None].repeat(LANES, 1))


@inlined_kernel
def _own_bits() -> EightRows:
    return _row_for_each_card(from_words(0x8040201008040201 - (1 << 64), 0))


@inlined_kernel
def _with_types(deal: Deal, sides: FourRows, counts: int) -> FourRows:
    """The ranks under Ascension or Descension, not yet held within 1 to A."""
    ranks, step = sides & 15, -deal.step if deal.reverse else deal.step
    while counts:
        place = lowest_bit(counts) & ~3
        ranks = ranks + (((sides & 0x70) == 4 * place) & (step * ((counts >> place) & 15)))
        counts &= ~(15 << place)
    return ranks


@inlined_kernel
def _beaten(deal: Deal, attack: FourRows, defence: FourRows, around: int, counts: int) -> Row:
    """`counts` are those of `count_types`."""
    near = _surroundings(around + _NEIGHBOURS)
    if counts:
        attack, defence = _with_types(deal, attack, counts), _with_types(deal, defence, counts)
        wins = (attack > defence) & (attack > 1) & (defence < _ACE)
        if deal.fallen_ace:
            wins |= (attack < 2) & (defence >= _ACE)
        return union_of_rows(wins & near)
    if deal.is_tagged:
        attack, defence = attack & 15, defence & 15
    cards = union_of_rows((attack > defence) & near)
    if deal.fallen_ace:
        cards |= union_of_rows((attack + (_ACE - 1) == defence) & near)
    return cards


@inlined_kernel
def _matched(deal: Deal, card: FourRows, facing: FourRows, around: int, beaten: Row) -> Row:
    """The neighbours of either colour that Same and Plus reach."""
    near, cards = _surroundings(around + _NEIGHBOURS), from_words(0, 0)
    if deal.is_tagged:
        card, facing = card >> 4, facing >> 4
        beaten = union_of_rows((card > facing) & near)
    if deal.plus:
        sums = card + facing + _surroundings(around + _NO_RANK)
        paired, across = sums == _next_side(sums), sums == _opposite_side(sums)
        cards = union_of_rows((paired | _previous_side(paired) | across) & near)
        if deal.is_ff8 and true_lanes(bits_in_each(cards) == 4):
            without_right = cards & union_of_rows((sums != _right_side(sums)) & near)
            cards = without_right | (cards & (without_right == 0))
    if deal.same:
        equal = union_of_rows((card == facing) & near)
        is_met = (equal & (equal + -1)) != 0
        if deal.same_wall:
            walls = (card == _ACE) & _surroundings(around + _RIM)
            is_met |= union_of_rows(walls & (_next_side(walls) | (equal != 0)))
        cards |= (equal | (beaten & -deal.is_ff8)) & is_met
    return cards


@inlined_kernel
def _with_combo(deal: Deal, matched: Row, ordinary: Row, enemy: Row, links: EightRows) -> Row:
    taken, chain = matched | ordinary, matched | (ordinary & (matched != 0) & -deal.is_ff8)
    while True:
        chain = union_of_rows(((chain & _own_bits()) != 0) & links) & (enemy ^ taken)
        taken |= chain
        if not true_lanes(chain != 0):
            return taken


@inlined_kernel
def _taken(
    deal: Deal,
    card: FourRows,
    facing: FourRows,
    around: int,
    enemy: Row,
    links: EightRows,
    counts: int,
) -> Row:
    ordinary = _beaten(deal, card, facing, around, counts) & enemy
    if not deal.has_combos:
        return ordinary
    return _with_combo(deal, _matched(deal, card, facing, around, ordinary) & enemy, ordinary, enemy, links)


@inlined_kernel
def _linked(
    deal: Deal, card: FourRows, facing: FourRows, around: int, bit: int, links: EightRows
) -> EightRows:
    """The links, once the card lies on the board as `bit`."""
    if not deal.has_combos:
        return links
    beaten, beaten_by = _beaten(deal, card, facing, around, 0), _beaten(deal, facing, card, around, 0)
    return links | ((_own_bits() == bit) & beaten) | (((beaten_by & _own_bits()) != 0) & bit)


@inlined_kernel
def _shown(card: FourRows, ply: int, around: int) -> FourRows:
    """The sides that the card of `ply` turns towards a later one."""
    return _opposite_side(card) & _surroundings(around + ply)


@inlined_kernel
def _facing(deal: Deal, board: int, cells: Cells) -> Row:
    """The sides that the board turns towards each empty cell."""
    towards = deal.scratch
    for cell in range(9):
        sides = 0
        for direction in range(4):
            beyond = BEYOND[cell, direction]
            if beyond < 9:
                sides |= deal.sides[card_at(board, beyond), beyond] & (255 << (8 * (direction ^ 2)))
        towards[cell] = sides
    return _opposite_bytes(
        from_words(
            towards[cells[0]] | (towards[cells[1]] << 32), towards[cells[2]] | (towards[cells[3]] << 32)
        )
    )


@inlined_kernel
def _card(deal: Deal, side: int, slots: int, cells: Cells) -> Row:
    """The sides of the first card of `slots` at each empty cell."""
    sides = deal.sides[(1 + 5 * side + lowest_bit(slots)) & 15]
    return from_words(sides[cells[0]] | (sides[cells[1]] << 32), sides[cells[2]] | (sides[cells[3]] << 32))


@inlined_kernel
def _counted(deal: Deal, counts: int, side: int, slots: int) -> int:
    """The counts of the types, once the first card of `slots` is played."""
    if not deal.step:
        return 0
    with_it: int = counts + (1 << (4 * deal.kinds[(1 + 5 * side + lowest_bit(slots)) & 15]))
    return with_it & ~15


@inlined_kernel
def _first_links(deal: Deal, board: int, filled: int, number: int) -> EightRows:
    links, cells = 0, filled
    for bit in range(5 if deal.has_combos else 0):
        cell = lowest_bit(cells) & 15
        cells &= cells - 1
        links |= AS_BYTE[number, ordinary_captures(deal, board, filled, cell, card_at(board, cell), 0)] << (
            8 * bit
        )
    return _row_for_each_card(from_words(links, 0))


@inlined_kernel
def _killer_first(deal: Deal, side: int, slots: int) -> int:
    """The killer heuristic: one of the slots, as a set, and if possible the one that last succeeded."""
    slots = (slots & deal.killers[side & 1]) or slots
    return slots & -slots


@inner_kernel
def holds_with_combos(deal: Deal, position: Position, side: int, need: int, fully: bool) -> bool:
    """`fully` prunes nothing, and answers in `deal.lost` alone."""
    board, own, enemy, hand, other_hand = position
    empty = ALL_CELLS & ~(own | enemy)
    cells, number = four_cells(empty), NUMBERS[empty]
    facing = _facing(deal, board, cells)
    around1 = 4 * _ENTRIES * number
    around2, around3, around4 = around1 + _ENTRIES, around1 + 2 * _ENTRIES, around1 + 3 * _ENTRIES
    facing1 = _at_first(facing)
    links0 = _first_links(deal, board, ALL_CELLS ^ empty, number)
    theirs0 = from_words(0, 0) | AS_BYTE[number, enemy & ALL_CELLS]
    counts0 = count_types(deal, board) if deal.step else 0

    firsts, thorough = playable(deal, hand), fully
    while firsts:
        first = _killer_first(deal, side, firsts)
        card1 = _at_first(_card(deal, side, first, cells))
        theirs1 = theirs0 ^ _taken(deal, card1, facing1, around1, theirs0, links0, counts0)
        counts1 = _counted(deal, counts0, side, first)
        links1 = _linked(deal, card1, facing1, around1, FIRST, links0)
        facing2 = _at_second(facing) | _shown(card1, 0, around2)
        early3 = _at_third(facing) | _shown(card1, 0, around3)
        early4 = _at_fourth(facing) | _shown(card1, 0, around4)
        seconds, refuted, skipped = playable(deal, other_hand), 0, False
        while seconds and not refutes_every_cell(refuted):
            second = _killer_first(deal, 1 - side, seconds)
            seconds ^= second
            card2 = _at_second(_card(deal, 1 - side, second, cells))
            theirs2 = theirs1 | _taken(deal, card2, facing2, around2, theirs1 ^ 63, links1, counts1) | SECOND
            counts2 = _counted(deal, counts1, 1 - side, second)
            links2 = _linked(deal, card2, facing2, around2, SECOND, links1)
            facing3 = early3 | _shown(card2, 1, around3)
            facing_last = early4 | _shown(card2, 1, around4)
            card4 = _at_fourth(_card(deal, 1 - side, other_hand ^ second, cells))
            thirds, lost = playable(deal, hand ^ first), ALL_LANES
            while thirds:
                card3 = _at_third(_card(deal, side, thirds, cells))
                theirs3 = theirs2 ^ _taken(deal, card3, facing3, around3, theirs2, links2, counts2)
                facing4, mine = facing_last | _shown(card3, 2, around4), theirs3 ^ 255
                last = _beaten(deal, card4, facing4, around4, _counted(deal, counts2, side, thirds)) & mine
                lanes = true_lanes(bits_in_each(theirs3 | last) >= 9 - need)
                if deal.has_combos:
                    matched = _matched(deal, card4, facing4, around4, last) & mine
                    if true_lanes(matched != 0) & lost & ~lanes:  # or else it can change nothing
                        links3 = _linked(deal, card3, facing3, around3, THIRD, links2)
                        last = _with_combo(deal, matched, last, mine, links3)
                        lanes = true_lanes(bits_in_each(theirs3 | last) >= 9 - need)
                if fully:
                    deal.lost[lowest_bit(first), lowest_bit(second), lowest_bit(thirds)] = lanes
                else:
                    lost &= lanes
                deal.nodes += 24
                thirds &= thirds - 1
                # While a first cell stands, the other card can wait: should all fall, it is searched again.
                if thirds and not thorough and not refutes_every_cell(refuted | on_either_cell(lost)):
                    thirds, skipped = 0, True
            refuted |= 0 if fully else on_either_cell(lost)
        if not (fully or refutes_every_cell(refuted)):
            deal.killers[side & 1] = first
            return True
        deal.killers[(1 - side) & 1] = second
        firsts ^= 0 if skipped else first
        thorough = fully or skipped
    return False
