"""Who may play what, and the state that follows."""

from dataclasses import replace

from model.triad.captures import flips
from model.triad.cards import Card
from model.triad.hidden import candidates
from model.triad.state import BLUE, RED, Move, Pick, Placed, Play, Redeal, State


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
