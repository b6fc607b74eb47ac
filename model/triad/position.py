"""A Triad position in a file or request. docs/triad.md lists the keys."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from model.errors import quoted
from model.files.field import Field, fold
from model.language import _, retold
from model.triad.cards import CELLS, KEYPAD, SIDE_NAMES, UNKNOWN, Card, parse_kind, parse_rank
from model.triad.library import Library, built_in
from model.triad.opponents import read_opponent, write_opponent
from model.triad.rules import EDITIONS, FF8, FFXIV, OPEN_RULE, RIVALS, ROULETTE, RULES, TITLES, in_order
from model.triad.state import (
    BLUE,
    HAND,
    LETTERS,
    MOST_ROUNDS,
    RED,
    SEAT_TITLES,
    SEATS,
    SLOTS,
    Placed,
    State,
    Table,
)

KEYS = (
    *("edition", "rules", *SEATS, "board", "elements", "to_move", "pool", "pick", "shown"),
    *("round", "max_rounds", "dealt", "swapped", "letters", "opponent"),
)
_PLAYED = "played"
_CELL_KEYS = tuple(str(number) for number in KEYPAD)


def read_position(fields: Mapping[str, Field]) -> State:
    table = _read_table(fields)
    library = built_in(table.edition)
    blue, red = (_read_hand(fields[seat], library) for seat in SEATS)
    board = tuple(_read_placed(cell, library) for cell in fields["board"].mapping(_CELL_KEYS).values())
    if table.opponent and not fields["red"]:
        held = 2 * HAND - sum(map(bool, (*blue, *board)))
        red = [UNKNOWN if place < held else None for place in range(HAND)]
    state = State(
        table,
        (*blue, *red),
        board,
        _read_elements(fields["elements"], table),
        _read_side(fields["to_move"]) if fields["to_move"] else BLUE,
        round=fields["round"].integer(1, table.most_rounds) if fields["round"] else 1,
    )
    check_counts(state, fields["blue"], fields["to_move"])
    return state._replace(pick=_read_pick(fields["pick"], state), shown=_read_shown(fields["shown"], state))


def write_position(state: State, library: Library | None = None) -> dict[str, Any]:
    """The cards of `library`, which is the built-in one unless given, are written by name alone."""
    table, letters = state.table, state.table.letters
    library = library or built_in(table.edition)
    data: dict[str, Any] = {"edition": table.edition, "rules": in_order(table.edition, table.rules)}
    for seat, slots in zip(SEATS, SLOTS, strict=True):
        data[seat] = [library.format(card) if (card := state.hands[slot]) else _PLAYED for slot in slots]
    data["to_move"] = SEATS[state.turn]
    if state.shown or "three-open" in table.rules:
        data["shown"] = [letters[slot] for slot in sorted(state.shown)]
    optional = {
        "board": {KEYPAD[c]: _write_placed(placed, library) for c in CELLS if (placed := state.board[c])},
        "elements": {KEYPAD[cell]: element for cell in CELLS if (element := state.elements[cell])},
        "pick": state.pick is not None and letters[state.pick],
        "round": state.round > 1 and state.round,
        "max_rounds": table.most_rounds != MOST_ROUNDS and table.most_rounds,
        "pool": built_in(table.edition).write_list(table.pool),
        "opponent": table.opponent and write_opponent(table.opponent, built_in(table.edition)),
        "dealt": [SEATS[side] for side in table.dealt],
        "swapped": [letters[slot] for slot in table.swapped],
        "letters": letters != LETTERS and list(letters),
    }
    return data | {key: value for key, value in optional.items() if value}


def check_counts(state: State, cards: Field, turn: Field) -> None:
    """Refuse a position that no match can reach, at the field most likely to be wrong."""
    placed = len(CELLS) - len(state.empty_cells)
    blue, red = len(state.held(BLUE)), len(state.held(RED))
    counts = _("Blue holds {blue} cards, red holds {red}, and the board has {placed}.")
    counts = counts.format(blue=blue, red=red, placed=placed)
    if blue + red + placed != 2 * HAND:
        message = _("{counts} That makes {total}, but a match has ten. Write 'unknown' for a hidden card.")
        raise cards.error(message.format(counts=counts, total=blue + red + placed))
    if abs(blue - red) > 1:
        message = _("{counts} Turns alternate, so the hands differ by one card at most.")
        raise cards.error(message.format(counts=counts))
    if len(state.held(state.turn)) < max(blue, red):
        message = _("{counts} These hands do not fit the turn: {seat} is to move.")
        raise turn.error(message.format(counts=counts, seat=SEAT_TITLES[1 - state.turn]))


def read_edition(field: Field) -> str:
    spellings = {"ffviii": FF8, "ff14": "ffxiv"}
    return (spellings.get(fold(field.text())) or field.word(EDITIONS)) if field else FF8


def read_rules(field: Field, edition: str) -> frozenset[str]:
    words = [replace(item, value=word) for item in field.items() for word in item.text().split(",")]
    rules = set()
    for word in words:
        if fold(word.text()) == ROULETTE:
            raise word.error(_("Roulette draws a rule as the match begins. Give the rule that came up."))
        rule = word.word(TITLES)
        if rule in RULES[edition]:
            rules.add(rule)
        elif rule != "combo":  # it comes with Same and Plus
            message = _("{rule} is not a rule of {edition}. Remove it, or choose the other edition.")
            if rule in OPEN_RULE.values():
                message = _("{rule} is not a rule of {edition}. Did you mean {open}?")
            open_rule = quoted(OPEN_RULE[edition])
            raise word.error(message.format(rule=quoted(rule), edition=EDITIONS[edition], open=open_rule))
    for one, other in filter(rules.issuperset, RIVALS):
        message = _("{one} and {other} exclude each other. Keep one.")
        raise field.error(message.format(one=retold(TITLES[one]), other=retold(TITLES[other])))
    return frozenset(rules)


def read_letters(fields: list[Field]) -> list[str]:
    letters: list[str] = []
    for field in fields:
        letter = field.text().strip().upper()
        if not re.fullmatch(r"[^\s=,:]{1,20}", letter) or not letter.isprintable():
            raise field.error(_("Name a card by a letter, or a short word without spaces, commas or colons."))
        if fold(letter) in map(fold, letters):
            raise field.error(_("Two cards are called {letter}. Rename one.").format(letter=quoted(letter)))
        letters.append(letter)
    return letters


def _read_table(fields: Mapping[str, Field]) -> Table:
    named = fields["opponent"] and not fields["opponent"].is_mapping
    edition = FFXIV if named and not fields["edition"] else read_edition(fields["edition"])
    opponent = read_opponent(fields["opponent"], built_in(edition)) if fields["opponent"] else None
    if fields["letters"] and len(fields["letters"].items()) != len(LETTERS):
        raise fields["letters"].error(_("Give ten letters: five for blue, then five for red."))
    letters = tuple(read_letters(fields["letters"].items())) or LETTERS
    swapped = sorted(letters.index(item.word(letters)) for item in fields["swapped"].items())
    if swapped and [slot // HAND for slot in swapped] != [BLUE, RED]:
        raise fields["swapped"].error(_("Give one letter of each hand."))
    return Table(
        edition,
        opponent.rules if opponent and not fields["rules"] else read_rules(fields["rules"], edition),
        built_in(edition).read_list(fields["pool"]),
        letters,
        fields["max_rounds"].integer(1, MOST_ROUNDS) if fields["max_rounds"] else MOST_ROUNDS,
        tuple(sorted({_read_side(item) for item in fields["dealt"].items()})),
        tuple(swapped),
        opponent,
    )


def _read_side(field: Field) -> int:
    return SEATS.index(field.word(SEATS))


def _read_hand(field: Field, library: Library) -> list[Card | None]:
    items = field.items()
    if len(items) > HAND:
        message = _("This hand has {count} cards, but a hand holds five at most. Remove the rest.")
        raise field.error(message.format(count=len(items)))
    cards = [None if fold(str(item.value)) == _PLAYED else library.read(item) for item in items]
    return cards + [None] * (HAND - len(cards))


def _read_placed(field: Field, library: Library) -> Placed | None:
    if not field:
        return None
    if not field.is_mapping:
        raise field.error(_("Give the card and its colour, as in {card: Shiva, owner: blue}."))
    parts = field.mapping(("card", "owner", "played_by"))
    card = library.read(parts["card"])
    if not card.known:
        raise parts["card"].error(_("A card on the board is face up. Give its name or ranks."))
    return Placed(card, _read_side(parts["owner"]), _read_side(parts["played_by"] or parts["owner"]))


def _write_placed(placed: Placed, library: Library) -> dict[str, str]:
    data = {"card": library.format(placed.card), "owner": SEATS[placed.owner]}
    return data if placed.player == placed.owner else data | {"played_by": SEATS[placed.player]}


def _read_elements(field: Field, table: Table) -> tuple[str, ...]:
    cells = field.mapping(_CELL_KEYS).values()
    if any(cells) and "elemental" not in table.rules:
        raise field.error(_("Cells have elements only under FF8's rule 'elemental'. Add it, or remove them."))
    return tuple(cell.parse(lambda text: parse_kind(text, FF8)) if cell else "" for cell in cells)


def _read_slot(field: Field, state: State, sides: tuple[int, ...]) -> int:
    slots = {state.table.letters[slot]: slot for side in sides for slot in state.held(side)}
    return slots[field.word(slots)]


def _read_pick(field: Field, state: State) -> int | None:
    if field and "chaos" not in state.table.rules:
        raise field.error(_("A card is picked only under the rule 'chaos'. Add it, or remove the pick."))
    return _read_slot(field, state, (state.turn,)) if field else None


def _read_shown(field: Field, state: State) -> frozenset[int]:
    if not field and "three-open" in state.table.rules:
        return frozenset(slot for slots in SLOTS for slot in slots[:3] if state.hands[slot])
    return frozenset(_read_slot(item, state, (BLUE, RED)) for item in field.items())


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
