"""What a move turns: the rules in full, and look-ups that settle most moves for a whole hand at once."""

import numpy as np

from ai.runtime.kernels import count_bits, inlined_kernel, inner_kernel, lowest_bit
from ai.triad.layout import ALL_CELLS, ALL_DIRECTIONS, BEYOND, CELLS_TOWARDS, RIGHT, RIM, TOUCHING, Deal

_ACE = 10
_SPREAD = np.array([sum(((slots >> slot) & 1) << (9 * slot) for slot in range(5)) for slots in range(32)])


@inlined_kernel
def card_at(board: int, cell: int) -> int:
    return (board >> (4 * cell)) & 15


@inlined_kernel
def count_types(deal: Deal, board: int) -> int:
    """How many cards of each type lie on the board, in four bits a type."""
    counts = 0
    for cell in range(9):
        counts += 1 << (4 * deal.kinds[card_at(board, cell)])
    return counts & ~15  # cards without a type never change


@inlined_kernel
def _rank(deal: Deal, card: int, cell: int, direction: int, counts: int) -> int:
    rank: int = deal.ranks[card, direction]
    if deal.elements[cell]:
        rank += 1 if deal.kinds[card] == deal.elements[cell] else -1
    elif counts:
        rank = min(max(rank + deal.step * ((counts >> (4 * deal.kinds[card])) & 15), 1), _ACE)
    return rank


@inlined_kernel
def _prevails(deal: Deal, attack: int, defence: int) -> bool:
    is_fallen = deal.fallen_ace and abs(attack - defence) == _ACE - 1
    return bool(is_fallen or (attack < defence if deal.reverse else attack > defence))


@inlined_kernel
def _wins(deal: Deal, card: int, cell: int, direction: int, other: int, counts: int) -> bool:
    """Whether `card` on `cell` takes its neighbour `other` in the ordinary way."""
    defence = _rank(deal, other, BEYOND[cell, direction], direction ^ 2, counts)
    return _prevails(deal, _rank(deal, card, cell, direction, counts), defence)


@inner_kernel
def beaten(deal: Deal, board: int, enemy: int, cell: int, card: int, counts: int) -> int:
    cells = 0
    for direction in range(4):
        beyond = BEYOND[cell, direction]
        if (enemy >> beyond) & 1:
            cells |= _wins(deal, card, cell, direction, card_at(board, beyond), counts) << beyond
    return cells


@inlined_kernel
def _plus_cells(deal: Deal, cell: int, sums: int) -> int:
    """`sums` holds a byte for each direction, which is 0 without a neighbour."""
    with_right = others = 0
    for one in range(3):
        total = (sums >> (8 * one)) & 255
        for other in range(one + 1, 4):
            if total and total == ((sums >> (8 * other)) & 255):
                pair = (1 << BEYOND[cell, one]) | (1 << BEYOND[cell, other])
                if total == ((sums >> (8 * RIGHT)) & 255):
                    with_right |= pair
                else:
                    others |= pair
    return others if deal.is_ff8 and others else others | with_right


@inner_kernel
def matched(deal: Deal, board: int, cell: int, card: int, counts: int) -> int:
    """The neighbours of either colour that Same and Plus reach."""
    equal = not_higher = walls = sums = 0
    for direction in range(4):
        beyond = BEYOND[cell, direction]
        other = card_at(board, beyond)
        if other == RIM:
            walls += deal.same_wall and deal.ranks[card, direction] == _ACE
        elif other:
            attack, defence = int(deal.ranks[card, direction]), int(deal.ranks[other, direction ^ 2])
            if counts:
                attack = _rank(deal, card, cell, direction, counts)
                defence = _rank(deal, other, beyond, direction ^ 2, counts)
            equal |= (attack == defence) << beyond
            not_higher |= (attack >= defence) << beyond
            sums |= (attack + defence) << (8 * direction)
    cells = 0
    if deal.same and count_bits(equal) + walls >= 2:
        cells = not_higher if deal.is_ff8 else equal
    return cells | _plus_cells(deal, cell, sums) if deal.plus else cells


@inner_kernel
def _fill_beats(deal: Deal, direction: int, other: int) -> None:
    printed = 0  # the cards that take `other`, one bit each
    for card in range(1, RIM):
        wins = _prevails(deal, deal.ranks[card, direction], deal.ranks[other, direction ^ 2])
        deal.wins[card, other] = (deal.wins[card, other] if direction else 0) | (wins << direction)
        printed |= wins << (card - 1)
    for cell in range(9):
        beyond, cards = BEYOND[cell, direction], printed
        if beyond < 9:
            if deal.elements[cell] or deal.elements[beyond]:
                cards = 0
                for card in range(1, RIM):
                    cards |= _wins(deal, card, cell, direction, other, 0) << (card - 1)
            deal.beats[0, cell, beyond, other] = _SPREAD[cards & 31] << beyond
            deal.beats[1, cell, beyond, other] = _SPREAD[cards >> 5] << beyond
            deal.threats[other, beyond] |= (cards & 31 if other > 5 else cards >> 5) << (5 * (direction ^ 2))


@inner_kernel
def _fill_sides(deal: Deal, card: int) -> None:
    sides = 0
    for direction in range(4):
        rank = deal.ranks[card, direction]
        tag = 0 if not deal.is_tagged else deal.kinds[card] if deal.step else rank
        sides |= ((tag << 4) | (_ACE + 1 - rank if deal.reverse else rank)) << (8 * direction)
    for cell in range(9):
        change = 0 if not deal.elements[cell] else 1 if deal.elements[cell] == deal.kinds[card] else -1
        deal.sides[card, cell], deal.threats[card, cell] = sides + 0x01010101 * change, 0


@inner_kernel
def _fill_matches(deal: Deal, one: int, other: int) -> None:
    """By the cards in the directions `one` and `other`: for each card, the directions of its Plus.

    ALL_DIRECTIONS marks a Same, which is rare enough to be left to `matched`.
    """
    by_difference = deal.scratch  # two sums are equal if the ranks differ alike
    for difference in range(32):
        by_difference[difference] = 0
    for card in range(1, RIM if deal.plus else 0):
        difference = deal.ranks[card, one] - deal.ranks[card, other]
        by_difference[difference & 31] |= ((1 << one) | (1 << other)) << (4 * (card - 1))
    for first in range(1, RIM + 1):
        for second in range(1, RIM + 1):
            difference = deal.ranks[second, other ^ 2] - deal.ranks[first, one ^ 2]
            plus = by_difference[difference & 31] if max(first, second) < RIM else 0
            deal.matches[one, other, first, second] = plus | (
                deal.equals[one, first] & deal.equals[other, second]
            )


@inner_kernel
def fill_look_ups(deal: Deal) -> None:
    """For newly entered cards. Play-outs do this for every hand that they guess, so it must be quick."""
    deal.step, deal.has_elements = 0, False
    for card in range(1, RIM):
        deal.step = deal.ascent if deal.kinds[card] else deal.step
    for cell in range(9):
        deal.has_elements |= deal.elements[cell] != 0
    deal.has_combos = deal.same or deal.plus
    deal.is_tagged = deal.step != 0 or (deal.has_combos and deal.has_elements)
    deal.fits_lanes = not (deal.step and deal.has_combos)
    for card in range(1, RIM):
        _fill_sides(deal, card)
        for direction in range(4):
            _fill_beats(deal, direction, card)
    for direction in range(4):
        for other in range(1, RIM + 1):
            lanes, facing = 0, deal.ranks[other, direction ^ 2]
            for card in range(1, RIM if deal.same else 0):
                lanes |= (ALL_DIRECTIONS * (deal.ranks[card, direction] == facing)) << (4 * (card - 1))
            deal.equals[direction, other] = lanes
        for earlier in range(direction if deal.has_combos else 0):
            _fill_matches(deal, earlier, direction)


@inlined_kernel
def with_card(board: int, cell: int, side: int, slot: int) -> int:
    return board | ((1 + 5 * side + slot) << (4 * cell))


@inlined_kernel
def beats_from(deal: Deal, board: int, cell: int, side: int) -> int:
    """The neighbours that each slot's card beats from `cell`, in nine bits a slot."""
    lanes = 0
    for direction in range(4):
        beyond = BEYOND[cell, direction]
        lanes |= deal.beats[side & 1, cell, beyond, card_at(board, beyond)]
    return lanes


@inner_kernel
def _beats_with_types(deal: Deal, board: int, cell: int, side: int) -> int:
    counts = count_types(deal, board)
    if not counts:
        return beats_from(deal, board, cell, side)
    lanes = 0
    for direction in range(4):
        beyond = BEYOND[cell, direction]
        other = card_at(board, beyond)
        if 0 < other < RIM:
            defence = _rank(deal, other, beyond, direction ^ 2, counts)
            for slot in range(5):
                attack = _rank(deal, 1 + 5 * side + slot, cell, direction, counts)
                lanes |= _prevails(deal, attack, defence) << (9 * slot + beyond)
    return lanes


@inlined_kernel
def capturable(deal: Deal, board: int, cell: int, side: int) -> tuple[int, int]:
    """`beats_from`, and the directions in which each slot meets Same or Plus, in four bits a slot."""
    if deal.step:
        return _beats_with_types(deal, board, cell, side), -1 if deal.has_combos else 0
    beats = beats_from(deal, board, cell, side)
    if not deal.has_combos:
        return beats, 0
    top, right = card_at(board, BEYOND[cell, 0]), card_at(board, BEYOND[cell, 1])
    bottom, left = card_at(board, BEYOND[cell, 2]), card_at(board, BEYOND[cell, 3])
    matches = deal.matches
    lanes = matches[0, 1, top, right] | matches[0, 2, top, bottom] | matches[0, 3, top, left]
    lanes |= matches[1, 2, right, bottom] | matches[1, 3, right, left] | matches[2, 3, bottom, left]
    return beats, lanes >> (20 * side)


@inlined_kernel
def ordinary_captures(deal: Deal, board: int, enemy: int, cell: int, card: int, counts: int) -> int:
    if counts:
        return beaten(deal, board, enemy, cell, card, counts)
    side = card > 5
    return (beats_from(deal, board, cell, side) >> (9 * (card - 1 - 5 * side))) & enemy


@inlined_kernel
def _with_combo(deal: Deal, board: int, enemy: int, matches: int, ordinary: int, counts: int) -> int:
    """All that is taken, once Same or Plus has taken `matches`."""
    cells = matches | ordinary
    chain = (cells if deal.is_ff8 else matches) & TOUCHING[enemy & ~cells & ALL_CELLS]
    while chain:
        source = lowest_bit(chain)
        more = ordinary_captures(deal, board, enemy & ~cells, source, card_at(board, source), counts)
        cells |= more
        chain = ((chain & (chain - 1)) | more) & TOUCHING[enemy & ~cells & ALL_CELLS]
    return cells


@inner_kernel
def _taken_in_full(deal: Deal, board: int, enemy: int, cell: int, card: int) -> int:
    counts = count_types(deal, board) if deal.step else 0
    matches = matched(deal, board, cell, card, counts) & enemy
    ordinary = ordinary_captures(deal, board, enemy, cell, card, counts)
    return _with_combo(deal, board, enemy, matches, ordinary, counts) if matches else ordinary


@inlined_kernel
def taken(deal: Deal, seen: tuple[int, int], board: int, enemy: int, cell: int, side: int, slot: int) -> int:
    """The cells that a move turns, given what is capturable from its cell."""
    ordinary, directions = (seen[0] >> (9 * slot)) & enemy, (seen[1] >> (4 * slot)) & ALL_DIRECTIONS
    matches = CELLS_TOWARDS[cell, directions] & enemy
    if not matches:
        return ordinary
    if directions == ALL_DIRECTIONS:
        return _taken_in_full(deal, board, enemy, cell, 1 + 5 * side + slot)
    return _with_combo(deal, board, enemy, matches, ordinary, 0)
