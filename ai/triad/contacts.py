"""The capture rules in full, compiled. They fill the look-ups, and settle what those cannot."""

from ai.runtime.kernels import inlined_kernel, inner_kernel
from ai.triad.bits import size
from ai.triad.layout import ALL_DIRECTIONS, BEYOND, RIM, Deal

_ACE = 10
_RIGHT = 1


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
                if total == ((sums >> (8 * _RIGHT)) & 255):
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
    if deal.same and size(equal) + walls >= 2:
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
            deal.threats[other, beyond, direction ^ 2] = slots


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
