"""The best reply to a fallible side 1, which plays by a mixture of kinds: random, 1 to 4 plies, or perfect.

Expectimax gives the chances exactly where the cards are known. Play-outs estimate them where that would be
too slow, or would credit side 0 with seeing hidden cards. Both ask the solver, at several horizons.

`hands` holds five numbers for each hand that side 1 may have: a card's ranks and kind, in four bits each.
All results are meaningless once the search is stopped.
"""

from ai.runtime.kernels import Ints, count_bits, inlined_kernel, inner_kernel, lowest_bit, scramble
from ai.triad.layout import KINDS_OF_PLAY, Deal, Position
from ai.triad.search import (
    begin_search,
    cells_held,
    cells_left,
    holds,
    is_stopped,
    next_move,
    position_after,
    queue_moves,
)

_TO_THE_END = 9
_ROUNDING = 1e-12

Chances = tuple[float, float]  # of side 0's win, and of a draw


@inner_kernel
def _holds(deal: Deal, position: Position, side: int, need: int, plies: int) -> bool:
    deal.horizon = max(0, cells_left(position) - plies)
    return holds(deal, position, side, need)


@inner_kernel
def _cells(deal: Deal, position: Position, side: int, plies: int, guess: int) -> int:
    deal.horizon = max(0, cells_left(position) - plies)
    return cells_held(deal, position, side, guess)


@inlined_kernel
def _plies(kind: int) -> int:
    return _TO_THE_END if kind == KINDS_OF_PLAY - 1 else kind


@inner_kernel
def _favourites(deal: Deal, position: Position, among: int, plies: int, probe: int) -> int:
    """Of side 1's queued moves, those that minimax ranks first. Both are sets of places in the queue.

    If the move at the place `probe` is not among them, the answer may be empty.
    """
    if plies == 0 or count_bits(among) == 1:
        return among
    left = cells_left(position)
    place = probe if probe >= 0 else count_bits(among) - 1 if among & (among + 1) == 0 else lowest_bit(among)
    after = position_after(position, 1, deal.queue[left, place])
    conceded = _cells(deal, after, 0, plies - 1, count_bits(after[1]) + min(plies, left) // 2)
    best, among = 1 << place, among ^ (1 << place)
    while among:
        place = lowest_bit(among)
        among &= among - 1
        after = position_after(position, 1, deal.queue[left, place])
        if not _holds(deal, after, 0, conceded + 1, plies - 1):
            while conceded and not _holds(deal, after, 0, conceded, plies - 1):
                if probe >= 0:
                    return 0
                conceded, best = conceded - 1, 0
            best |= 1 << place
    return best


@inlined_kernel
def _places_of(deal: Deal, left: int, count: int, slots: int) -> int:
    places = 0
    for place in range(count):
        places |= ((slots >> ((deal.queue[left, place] >> 4) & 7)) & 1) << place
    return places


@inner_kernel
def fill_shares(deal: Deal, position: Position, move: int) -> int:
    """Queue side 1's moves and note the chance of each, or only of `move` if not -1. Returns how many."""
    left, count, probe = cells_left(position), queue_moves(deal, position, 1), -1
    for place in range(count):
        deal.shares[left, place] = 0
        probe = place if deal.queue[left, place] & 127 == move else probe
    picks = 1 if not deal.chaos else position[3] if move < 0 else 1 << (move >> 4)
    each = 1 / count_bits(picks)
    while picks:
        among = _places_of(deal, left, count, picks & -picks if deal.chaos else 31)
        picks &= picks - 1
        best, searched = 0, -1
        for kind in range(KINDS_OF_PLAY):
            if deal.mixture[kind]:
                plies = min(_plies(kind), left)
                best = best if plies == searched else _favourites(deal, position, among, plies, probe)
                searched, places = plies, best
                while places:
                    deal.shares[left, lowest_bit(places)] += each * deal.mixture[kind] / count_bits(best)
                    places &= places - 1
    return count


@inlined_kernel
def _worth(deal: Deal, chances: Chances) -> float:
    draw_worth: float = deal.draw_worth
    return chances[0] + draw_worth * chances[1]


@inner_kernel
def expect(deal: Deal, position: Position, side: int, bar: float) -> Chances:
    """Expectimax, in which side 0 keeps the proven result. Chances worth `bar` or less may be too high.

    A chance node stops once even wins in all its other moves could not pass `bar` (Ballard's Star1).
    """
    left = cells_left(position)
    if left <= 1 or is_stopped(deal):
        cells = _cells(deal, position, side, left, deal.even + 1 - side)
        cells = 9 - cells if side else cells
        return 1.0 * (cells > deal.even), 1.0 * (cells == deal.even)
    win = draw = 0.0
    if side:
        count, rest = fill_shares(deal, position, -1), 1.0
        while rest > _ROUNDING and _worth(deal, (win, draw)) + rest > bar:
            place = 0
            for other in range(count):
                place = other if deal.shares[left, other] > deal.shares[left, place] else place
            share, deal.shares[left, place] = deal.shares[left, place], 0
            rest = rest - share if share else 0
            needed = (bar - _worth(deal, (win, draw)) - rest) / share
            found = expect(deal, position_after(position, 1, deal.queue[left, place]), 1 - side, needed)
            win, draw = win + share * found[0], draw + share * found[1]
        return win + (rest if rest > _ROUNDING else 0), draw

    if not deal.chaos and _holds(deal, position, 0, deal.even + 1, left):
        return 1.0, 0.0
    keeps_draw = not deal.chaos and _holds(deal, position, 0, deal.even, left)
    picks = position[3] if deal.chaos else 1
    each, count = 1 / count_bits(picks), queue_moves(deal, position, 0)
    while picks:
        slots, best, record = picks & -picks if deal.chaos else 31, (0.0, 0.0), -1.0 if deal.chaos else bar
        picks &= picks - 1
        for tried in range(count):
            queued = deal.queue[left, tried] if deal.chaos else next_move(deal, left, count - tried, tried)
            after = position_after(position, 0, queued)
            if (slots >> ((queued >> 4) & 7)) & 1 and record < 1 - _ROUNDING:
                if keeps_draw and _holds(deal, after, 1, 10 - deal.even, left):
                    continue
                found = expect(deal, after, 1 - side, record + _ROUNDING)
                if _worth(deal, found) > record + _ROUNDING:
                    best, record = found, _worth(deal, found)
        win, draw = win + each * best[0], draw + each * best[1]
    return win, draw


@inlined_kernel
def _below(deal: Deal, limit: int) -> int:
    deal.seed = seed = scramble(deal.seed)
    return (seed >> 8) % limit


@inlined_kernel
def _any_of(deal: Deal, members: int) -> int:
    for _skipped in range(_below(deal, count_bits(members))):
        members &= members - 1
    return lowest_bit(members)


@inner_kernel
def take_hand(deal: Deal, hands: Ints, world: int, slots: int, left: int) -> None:
    """Fill side 1's hidden `slots` from one of the hands, leaving out what the other hidden slots hold."""
    spare, kept = deal.hidden, deal.hidden & ~slots
    while kept:
        unmatched = spare
        while unmatched and hands[5 * world + lowest_bit(unmatched)] != deal.identities[lowest_bit(kept)]:
            unmatched &= unmatched - 1
        spare ^= unmatched & -unmatched
        kept &= kept - 1
    for slot in range(5):
        if (deal.hidden & slots) >> slot & 1:
            source = slot if (spare >> slot) & 1 else lowest_bit(spare)
            spare ^= 1 << source
            deal.identities[slot] = card = hands[5 * world + source]
            for direction in range(4):
                deal.ranks[6 + slot, direction] = (card >> (4 * direction)) & 15
            deal.kinds[6 + slot] = card >> 16
    begin_search(deal, left)


@inner_kernel
def _their_move(deal: Deal, position: Position) -> int:
    left, count = cells_left(position), queue_moves(deal, position, 1)
    kind, luck = 0, (_below(deal, 1 << 30) + 0.5) / (1 << 30)
    while kind < KINDS_OF_PLAY - 1 and luck > deal.mixture[kind]:
        kind, luck = kind + 1, luck - deal.mixture[kind]
    among = _places_of(deal, left, count, 1 << _any_of(deal, position[3]) if deal.chaos else 31)
    queued: int = deal.queue[left, _any_of(deal, _favourites(deal, position, among, _plies(kind), -1))]
    return queued


@inner_kernel
def _add_merits(deal: Deal, position: Position, slots: int) -> None:
    """What each of side 0's moves seems worth, against the hand that side 1 now has.

    With `reach` cells empty that is its chances; with two more, its proven result; and else a ply's reply.
    """
    left, conceded = cells_left(position), 9 - deal.even
    for place in range(queue_moves(deal, position, 0)):
        queued = deal.queue[left, place]
        if not (slots >> ((queued >> 4) & 7)) & 1:
            continue
        after = position_after(position, 0, queued)
        if left <= deal.reach:
            merit = _worth(deal, expect(deal, after, 1, -1.0))
        elif left <= deal.reach + 2:
            conceded = _cells(deal, after, 1, left, conceded)
            lead = 9 - conceded - deal.even
            merit = 1.0 if lead > 0 else 0.4 / (1 << (-2 * lead))
        else:
            # Of moves that count alike, the one with the weakest card keeps the others for later.
            conceded = _cells(deal, after, 1, 1, conceded)
            sides = deal.sides[1 + ((queued >> 4) & 7), queued & 15] & 0x0F0F0F0F
            merit = -conceded - ((sides * 0x01010101 >> 24) & 255) / 100
        deal.merits[queued & 127] += merit


@inner_kernel
def _own_move(deal: Deal, hands: Ints, world: int, position: Position) -> int:
    """The move that does best against several guesses at the hidden cards."""
    left, hidden = cells_left(position), deal.hidden & position[4]
    slots = 1 << _any_of(deal, position[3]) if deal.chaos else 31
    for move in range(80):
        deal.merits[move] = 0
    for _guess in range(deal.guesses if hidden else 0):
        take_hand(deal, hands, _below(deal, len(hands) // 5), hidden, left)
        _add_merits(deal, position, slots)
    if hidden:
        take_hand(deal, hands, world, 31, left)
    # The true hand has one vote. That makes up for the searches that real advice will have, and this lacks.
    _add_merits(deal, position, slots)
    best, record = 0, -1e9
    for place in range(queue_moves(deal, position, 0)):
        queued = deal.queue[left, place]
        if (slots >> ((queued >> 4) & 7)) & 1 and deal.merits[queued & 127] > record:
            best, record = queued, deal.merits[queued & 127]
    return best


@inner_kernel
def play_out(deal: Deal, hands: Ints, world: int, position: Position, side: int) -> Chances:
    """One match against the hand `world`, which side 1 has. Its end is counted exactly."""
    while not is_stopped(deal):
        left, is_blind = cells_left(position), deal.hidden & position[4 - side] != 0
        if left <= (1 + side if is_blind else deal.reach):
            break
        queued = _their_move(deal, position) if side else _own_move(deal, hands, world, position)
        position, side = position_after(position, side, queued), 1 - side
    return expect(deal, position, side, -1.0)
