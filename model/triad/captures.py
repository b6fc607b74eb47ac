"""Playing a card: what it captures under each rule, and the turn that follows."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from model.triad.cards import ACE, NEIGHBOURS, Card
from model.triad.hidden import candidates
from model.triad.rules import FF8
from model.triad.state import BLUE, RED, Move, Pick, Placed, Play, Redeal, State

ORDINARY = "ordinary"
_RIGHT = 1


class Flip(NamedTuple):
    cell: int
    cause: str  # ORDINARY, "same", "same-wall", "plus" or "combo"
    source: int  # the cell of the card that took it


class _Contact(NamedTuple):
    cell: int  # the neighbour's
    own: int  # the two touching ranks
    other: int


def modifier(state: State, card: Card, cell: int | None) -> int:
    """What Elemental, Ascension or Descension adds to the ranks of a card on a cell, or in a hand."""
    if cell is not None and (element := state.elements[cell]):
        return 1 if card.kind == element else -1
    step = ("ascension" in state.table.rules) - ("descension" in state.table.rules)
    if step and card.kind:
        return step * sum(placed.card.kind == card.kind for placed in state.board if placed)
    return 0


def flips(state: State, card: Card, cell: int) -> list[Flip]:
    """What the side to move takes by putting `card` on the empty `cell`."""
    turned = {}
    enemies = {place for place, placed in enumerate(state.board) if placed and placed.owner != state.turn}

    def take(targets: list[int], cause: str, source: int) -> list[int]:
        taken = [target for target in targets if target in enemies]
        enemies.difference_update(taken)
        turned.update({target: Flip(target, cause, source) for target in taken})
        return taken

    chain = [taken for cause, targets in _matches(state, card, cell) for taken in take(targets, cause, cell)]
    ordinary = take(_beaten(state, card, cell), ORDINARY, cell)
    if chain and state.table.edition == FF8:
        chain += ordinary
    for source in chain:  # grows as the combo spreads
        placed = state.board[source]
        assert placed
        chain += take(_beaten(state, placed.card, source), "combo", source)
    return list(turned.values())


def fighting_rank(state: State, card: Card, cell: int, side: int) -> int:
    """A rank as captures compare it, with its modifier."""
    rank = card.ranks[side] + modifier(state, card, cell)
    return rank if state.table.edition == FF8 else min(max(rank, 1), ACE)


def _contacts(state: State, card: Card, cell: int, *, printed: bool = False) -> Iterator[_Contact]:
    rank = (lambda one, _cell, side: one.ranks[side]) if printed else partial(fighting_rank, state)
    for side, beyond in enumerate(NEIGHBOURS[cell]):
        if beyond is not None and (placed := state.board[beyond]):
            yield _Contact(beyond, rank(card, cell, side), rank(placed.card, beyond, (side + 2) % 4))


def _beaten(state: State, card: Card, cell: int) -> list[int]:
    reverse, fallen_ace = "reverse" in state.table.rules, "fallen-ace" in state.table.rules
    return [
        beyond
        for beyond, own, other in _contacts(state, card, cell)
        if (own < other if reverse else own > other) or (fallen_ace and {own, other} == {1, ACE})
    ]


def _matches(state: State, card: Card, cell: int) -> Iterator[tuple[str, list[int]]]:
    """Same and then Plus, each with the neighbours of either colour that it reaches."""
    rules, is_ff8 = state.table.rules, state.table.edition == FF8
    if "same" not in rules and "plus" not in rules:
        return
    contacts = list(_contacts(state, card, cell, printed=is_ff8))
    if "same" in rules:
        equal = [beyond for beyond, own, other in contacts if own == other]
        rim = [rank for rank, beyond in zip(card.ranks, NEIGHBOURS[cell], strict=True) if beyond is None]
        if len(equal) + (rim.count(ACE) if "same-wall" in rules else 0) >= 2:
            reached = [beyond for beyond, own, other in contacts if own >= other] if is_ff8 else equal
            yield "same" if len(equal) >= 2 else "same-wall", reached
    if "plus" in rules:
        by_sum: dict[int, list[int]] = {}
        for beyond, own, other in contacts:
            by_sum.setdefault(own + other, []).append(beyond)
        groups = [group for group in by_sum.values() if len(group) >= 2]
        if is_ff8 and len(groups) == 2:
            groups = [group for group in groups if NEIGHBOURS[cell][_RIGHT] not in group]
        yield "plus", [beyond for group in groups for beyond in group]


def awaits_redeal(state: State) -> bool:
    table = state.table
    drawn = "sudden-death" in table.rules and all(state.board) and state.margin(BLUE) == 0
    return drawn and state.round < table.most_rounds


def awaits_pick(state: State) -> bool:
    unpicked = "chaos" in state.table.rules and state.pick is None
    return unpicked and not all(state.board) and len(state.held(state.turn)) > 1


def is_over(state: State) -> bool:
    return all(state.board) and not awaits_redeal(state)


def playable(state: State) -> dict[int, Card]:
    """By slot, the cards that the side to move may play; before Chaos has picked, any that it might."""
    held = {} if all(state.board) else state.held(state.turn)
    forced = min(held, default=None) if "order" in state.table.rules else state.pick
    return {slot: card for slot, card in held.items() if forced in (None, slot)}


def plays(state: State) -> list[Play]:
    """The first unknown card stands for them all, as every card that it may turn out to be."""
    held, cells = playable(state), state.empty_cells
    cards = [(slot, card) for slot, card in held.items() if card.known]
    if unknown := [slot for slot, card in held.items() if not card.known]:
        cards += [(unknown[0], card) for card in dict.fromkeys(candidates(state, state.turn))]
    return [Play(slot, cell, card) for slot, card in cards for cell in cells]


def after_move(state: State, move: Move) -> State:
    if isinstance(move, Pick):
        return state._replace(pick=move.slot)
    if isinstance(move, Redeal):
        return _next_round(state, move.elements)
    board, hands = list(state.board), list(state.hands)
    for flip in flips(state, move.card, move.cell):
        taken = board[flip.cell]
        assert taken
        board[flip.cell] = Placed(taken.card, state.turn, taken.player)
    board[move.cell], hands[move.slot] = Placed(move.card, state.turn, state.turn), None
    shown = state.shown - {move.slot}
    return State(
        state.table, tuple(hands), tuple(board), state.elements, 1 - state.turn, None, shown, state.round
    )


def _next_round(state: State, elements: tuple[str, ...]) -> State:
    """Each side takes up its colour, then its unplayed card. The side that went second begins."""
    taken_up: list[tuple[Card, bool]] = []  # each card, and whether both sides have seen it
    for side in (BLUE, RED):
        taken_up += [(placed.card, True) for placed in state.board if placed and placed.owner == side]
        taken_up += [(card, slot in state.shown) for slot, card in state.held(side).items()]
    hands = tuple(card for card, _seen in taken_up)
    shown = frozenset(slot for slot, (_card, seen) in enumerate(taken_up) if seen and not state.table.is_open)
    table = state.table
    if table.opponent:  # all that can still be unknown is the card that it did not play
        played = (placed.card for placed in state.board if placed and placed.player == RED)
        table = replace(table, opponent=table.opponent.without(played))
    return State(table, hands, elements=elements, turn=state.turn, shown=shown, round=state.round + 1)
