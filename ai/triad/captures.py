"""What a move turns: the rules in full, and look-ups that settle most moves for a whole hand at once."""

from ai.runtime.bits import count_bits, lowest_bit
from ai.runtime.kernels import inlined_kernel, inner_kernel
from ai.triad.layout import ALL_CELLS, ALL_DIRECTIONS, BEYOND, CELLS_TOWARDS, RIGHT, RIM, TOUCHING, Deal

_ACE = 10
_CENTRE = 4


@inlined_kernel
def card_at(board: int, cell: int) -> int:
    return (board >> (4 * cell)) & 15


@inner_kernel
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


@inner_kernel
def _wins(deal: Deal, card: int, cell: int, direction: int, other: int, counts: int) -> bool:
    """Whether `card` on `cell` takes its neighbour `other` in the ordinary way."""
    attack = _rank(deal, card, cell, direction, counts)
    defence = _rank(deal, other, BEYOND[cell, direction], direction ^ 2, counts)
    if deal.fallen_ace and abs(attack - defence) == _ACE - 1:
        return True
    return attack < defence if deal.reverse else attack > defence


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
def fill_beats(deal: Deal, cell: int, direction: int, other: int) -> None:
    beyond = BEYOND[cell, direction]
    for side in range(2):
        lanes = slots = 0
        for slot in range(5):
            wins = _wins(deal, 1 + 5 * side + slot, cell, direction, other, 0)
            lanes |= wins << (9 * slot + beyond)
            slots |= wins << slot
        deal.beats[side, cell, beyond, other] = lanes
        if side != (other - 1) // 5:
            deal.threats[other, beyond] |= slots << (5 * (direction ^ 2))


@inner_kernel
def fill_sides(deal: Deal, card: int, cell: int) -> None:
    sides = 0
    for direction in range(4):
        rank = _rank(deal, card, cell, direction, 0)
        strength = _ACE + 1 - rank if deal.reverse else rank
        sides |= strength << (8 * direction)
    deal.sides[card, cell] = sides


@inner_kernel
def fill_wins(deal: Deal, card: int, other: int) -> None:
    """As on a board without elements."""
    deal.wins[card, other] = 0
    for direction in range(4):
        deal.wins[card, other] |= _wins(deal, card, _CENTRE, direction, other, 0) << direction


@inner_kernel
def fill_matches(deal: Deal, one: int, other: int, first: int, second: int) -> None:
    """With `first` in direction `one` and `second` in `other`: for each card, the directions of its Plus.

    ALL_DIRECTIONS marks a Same, which is rare enough to be left to `matched`.
    """
    at_rim = max(first, second) == RIM
    facing_one, facing_other = deal.ranks[first, one ^ 2], deal.ranks[second, other ^ 2]
    lanes = 0
    for card in range(1, RIM):
        to_one, to_other = deal.ranks[card, one], deal.ranks[card, other]
        if deal.same and to_one == facing_one and to_other == facing_other:
            lanes |= ALL_DIRECTIONS << (4 * (card - 1))
        elif deal.plus and not at_rim and to_one + facing_one == to_other + facing_other:
            lanes |= ((1 << one) | (1 << other)) << (4 * (card - 1))
    deal.matches[one, other, first, second] = lanes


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


@inlined_kernel
def capturable(deal: Deal, board: int, cell: int, side: int) -> tuple[int, int]:
    """`beats_from`, and the directions in which each slot meets Same or Plus, in four bits a slot."""
    beats = beats_from(deal, board, cell, side)
    if deal.is_plain or deal.step:
        return beats, 0 if deal.is_plain else -1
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
    matches = matched(deal, board, cell, card, counts) & enemy if deal.same or deal.plus else 0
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
