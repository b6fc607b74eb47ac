"""The `gamestate.yaml` of e-loughlin/FFVIII-CardGameAI."""

from model.files.field import Field
from model.language import _
from model.triad.cards import SIDE_NAMES, Card, parse_rank
from model.triad.grid import CELLS, KEYPAD
from model.triad.position import check_counts, read_letters
from model.triad.state import BLUE, HAND, LETTERS, RED, SLOTS, Placed, State, Table

_KEYS = ("Cards", "Current_Player")
_CARD_KEYS = ("symbol", "owner", "position", *SIDE_NAMES)
_OWNERS = ("P", "O")
_IN_HAND = "Hand"


def is_gamestate(document: Field) -> bool:
    return document.is_mapping and any(document.peek(key) for key in _KEYS)


def read_gamestate(document: Field) -> State:
    fields = document.mapping(_KEYS)
    entries = [entry.mapping(_CARD_KEYS) for _key, entry in fields["Cards"].entries()]
    if len(entries) != 2 * HAND:
        message = _("There are {count} cards, but a match has ten.")
        raise fields["Cards"].error(message.format(count=len(entries)))
    symbols = read_letters([entry["symbol"] for entry in entries])
    held: tuple[list[Card], list[Card]] = ([], [])
    board: list[Placed | None] = [None] * len(CELLS)
    for symbol, entry in zip(symbols, entries, strict=True):
        card = Card(tuple(entry[side].parse(parse_rank) for side in SIDE_NAMES), name=symbol)
        owner = _OWNERS.index(entry["owner"].word(_OWNERS))
        place = entry["position"].word((_IN_HAND, *map(str, sorted(KEYPAD))))
        if place == _IN_HAND:
            held[owner].append(card)
        elif board[cell := KEYPAD.index(int(place))]:
            raise entry["position"].error(_("Two cards lie on cell {cell}. Move one.").format(cell=place))
        else:
            board[cell] = Placed(card, owner, owner)
    if max(map(len, held)) > HAND:
        raise fields["Cards"].error(_("A hand holds five cards at most. Check each card's owner."))
    hands = (*_in_slots(held[BLUE], BLUE), *_in_slots(held[RED], RED))
    turn = _OWNERS.index(fields["Current_Player"].word(_OWNERS))
    table = Table(rules=frozenset({"open"}), letters=_letters(hands, symbols))
    state = State(table, hands, tuple(board), turn=turn)
    check_counts(state, fields["Cards"], fields["Current_Player"])
    return state


def _in_slots(cards: list[Card], side: int) -> list[Card | None]:
    """Cards that bear our own letters keep those places; others stand in the order written."""
    by_symbol = {card.name: card for card in cards}
    usual = [by_symbol.get(LETTERS[slot]) for slot in SLOTS[side]]
    return usual if sum(map(bool, usual)) == len(cards) else [*cards, *[None] * (HAND - len(cards))]


def _letters(hands: tuple[Card | None, ...], symbols: list[str]) -> tuple[str, ...]:
    """The symbols of the cards on the board go to the empty slots."""
    spare = iter(sorted(set(symbols) - {card.name for card in hands if card}))
    return tuple(card.name if card else next(spare) for card in hands)
