"""Moves and chance events as text: `A7`, `X5=Ifrit`, `pick A` and `redeal 7=fire`."""

import re

from model.errors import IllegalMoveError, InputError, quoted
from model.files.field import fold
from model.language import _, retold
from model.triad.captures import (
    ORDINARY,
    Flip,
    awaits_pick,
    awaits_redeal,
    flips,
    is_over,
    modifier,
    playable,
)
from model.triad.cards import CELL_TITLES, CELLS, KEYPAD, KIND_TITLES, Card, format_rank, parse_kind
from model.triad.library import built_in
from model.triad.rules import EDITIONS, FF8, TITLES, describe_rules
from model.triad.state import (
    BLUE,
    HAND,
    NO_ELEMENTS,
    RED,
    SEAT_TITLES,
    SLOTS,
    Move,
    Pick,
    Play,
    Redeal,
    State,
)

_LONGEST_MOVE = 200
_PLAY = re.compile(r"(?P<letter>[^=]+?)[\s,:-]*(?P<cell>[0-9])\s*(?:=(?P<card>.+))?")


def format_move(state: State, move: Move) -> str:
    letters = state.table.letters
    if isinstance(move, Pick):
        return f"pick {letters[move.slot]}"
    if isinstance(move, Redeal):
        elements = (f"{KEYPAD[cell]}={element}" for cell, element in enumerate(move.elements) if element)
        return " ".join(("redeal", *elements))
    text = f"{letters[move.slot]}{KEYPAD[move.cell]}"
    revealed = state.hands[move.slot] != move.card
    return f"{text}={built_in(state.table.edition).format(move.card)}" if revealed else text


def parse_move(state: State, text: str) -> Move:
    if is_over(state):
        raise IllegalMoveError(_("The game is over."))
    parse = _parse_redeal if awaits_redeal(state) else _parse_pick if awaits_pick(state) else _parse_play
    try:
        return parse(state, text.strip()[:_LONGEST_MOVE])
    except InputError as error:
        raise IllegalMoveError(str(error)) from None


def describe_move(state: State, move: Move) -> str:
    if isinstance(move, Pick):
        return _("Chaos picks card {letter}").format(letter=state.table.letters[move.slot])
    if isinstance(move, Redeal):
        return _("Sudden Death: round {number}").format(number=state.round + 1)
    turned = ", ".join(_describe_flip(flip) for flip in flips(state, move.card, move.cell))
    words = _("{card} to {cell}, taking {cards}") if turned else _("{card} to {cell}")
    return words.format(card=move.card.title, cell=retold(CELL_TITLES[move.cell]), cards=turned)


def slot_and_cell(state: State, text: str) -> tuple[int, int] | None:
    """Of a move that `format_move` wrote, now or later in the round."""
    match = _PLAY.fullmatch(text)
    if not match or match["letter"] not in state.table.letters:
        return None
    return state.table.letters.index(match["letter"]), KEYPAD.index(int(match["cell"]))


def meaning_of_key(state: State, key: str, *, card_chosen: bool) -> tuple[int | None, int | None]:
    """The slot or the cell that a key names. Until a card is chosen, 1 to 5 are the mover's cards."""
    if key in map(str, KEYPAD):
        is_card = not card_chosen and int(key) <= HAND
        return (SLOTS[state.turn][int(key) - 1], None) if is_card else (None, KEYPAD.index(int(key)))
    letters = state.table.letters
    return letters.index(key.upper()) if key.upper() in letters else None, None


def check_playable(state: State, slot: int) -> None:
    if slot not in state.held(state.turn):
        raise IllegalMoveError(_("That card is not in your hand."))
    if slot not in (allowed := playable(state)):
        rule = retold(TITLES["order" if "order" in state.table.rules else "chaos"])
        message = _("Under {rule}, card {letter} must be played now.")
        raise IllegalMoveError(message.format(rule=rule, letter=state.table.letters[min(allowed)]))


def check_empty(state: State, cell: int) -> None:
    if state.board[cell]:
        free = ", ".join(map(str, sorted(KEYPAD[empty] for empty in state.empty_cells)))
        message = _("Cell {cell} is taken. Choose from: {free}.")
        raise IllegalMoveError(message.format(cell=KEYPAD[cell], free=free))


def _describe_flip(flip: Flip) -> str:
    if flip.cause == ORDINARY:
        return retold(CELL_TITLES[flip.cell])
    return _("{cell} by {rule}").format(cell=retold(CELL_TITLES[flip.cell]), rule=retold(TITLES[flip.cause]))


def _parse_play(state: State, text: str) -> Play:
    match = _PLAY.fullmatch(text)
    if not match or match["cell"] == "0":
        example = state.table.letters[min(playable(state))] + str(KEYPAD[state.empty_cells[0]])
        message = _("{text} is not a move. Give a card's letter and a cell from 1 to 9, as in {example}.")
        raise InputError(message.format(text=quoted(text), example=example))
    slot, cell = _parse_slot(state, match["letter"]), KEYPAD.index(int(match["cell"]))
    check_playable(state, slot)
    check_empty(state, cell)
    held, letter = state.held(state.turn)[slot], state.table.letters[slot]
    card = built_in(state.table.edition).parse(match["card"]) if match["card"] else held
    if not card.known:
        message = _("Card {letter} is unknown. Say what it is, as in {letter}{cell}=4452.")
        raise InputError(message.format(letter=letter, cell=KEYPAD[cell]))
    if held.known and card.ranks != held.ranks:
        message = _("Card {letter} is {held}, not {card}.")
        raise InputError(message.format(letter=letter, held=held.title, card=card.title))
    return Play(slot, cell, held if held.known else card)


def _parse_slot(state: State, text: str) -> int:
    """A card of the side to move, by its letter or its name."""
    held, letters = state.held(state.turn), state.table.letters
    by_name = {fold(card.name): slot for slot, card in reversed(held.items()) if card.name}
    slot = (by_name | {fold(letters[slot]): slot for slot in held}).get(fold(text))
    if slot is None:
        message = _("{seat} is to move and holds no card {text}. Choose from: {choices}.")
        choices = ", ".join(letters[slot] for slot in held)
        raise InputError(
            message.format(seat=retold(SEAT_TITLES[state.turn]), text=quoted(text), choices=choices)
        )
    return slot


def _parse_pick(state: State, text: str) -> Pick:
    if not (match := re.fullmatch(r"pick\s+(.+)", text, re.IGNORECASE)):
        letter = state.table.letters[min(playable(state))]
        raise InputError(_("Chaos picks a card first, as in 'pick {letter}'.").format(letter=letter))
    return Pick(_parse_slot(state, match[1]))


def _parse_redeal(state: State, text: str) -> Redeal:
    if not re.fullmatch(r"redeal(\s+[1-9]=\w+)*", text, re.IGNORECASE):
        raise InputError(_("The round is drawn. Sudden Death goes on with 'redeal', or 'redeal 7=fire'."))
    given = dict(re.findall(r"([1-9])=(\w+)", text))
    if given and "elemental" not in state.table.rules:
        raise InputError(_("Cells have elements only under the rule Elemental."))
    return Redeal(
        tuple(parse_kind(given.get(str(KEYPAD[c]), ""), FF8) for c in CELLS) if given else NO_ELEMENTS
    )


_WIDTH = 13


def diagram(state: State) -> str:
    table = state.table
    lines = [f"{EDITIONS[table.edition]}: {describe_rules(table.edition, table.rules)}"]
    if table.opponent:
        lines.append(_("Opponent: {name}").format(name=table.opponent.name))
    if state.round > 1:
        lines.append(_("Sudden Death: round {number}").format(number=state.round))
    for side in (BLUE, RED):
        cards = (_held(table.letters[slot], card) for slot, card in state.held(side).items())
        lines.append(f"{retold(SEAT_TITLES[side]) + ':':6}{'   '.join(cards)}".rstrip())
    rule = "+" + "+".join(["-" * _WIDTH] * 3) + "+"
    for row in range(3):
        cells = [_cell(state, 3 * row + column) for column in range(3)]
        lines += [rule, *("|" + "|".join(parts) + "|" for parts in zip(*cells, strict=True))]
    lines += [rule, _("Score: Blue {blue}, Red {red}").format(blue=state.count(BLUE), red=state.count(RED))]
    if state.pick is not None:
        lines.append(_("Chaos picks card {letter}").format(letter=table.letters[state.pick]))
    return "\n".join(lines)


def _held(letter: str, card: Card) -> str:
    unnamed = card._replace(name="") if card.name == letter else card
    return f"{letter} {unnamed.spelt_out() or '????'}"


def _cell(state: State, cell: int) -> list[str]:
    if placed := state.board[cell]:
        top, right, bottom, left = map(format_rank, placed.card.ranks)
        change = modifier(state, placed.card, cell)
        last = f"{bottom}{change:+4}".rjust(9) if change else bottom
        lines = [top, f"{left} {retold(SEAT_TITLES[placed.owner]):^5} {right}", last, placed.card.name]
    else:
        lines = ["", f"({KEYPAD[cell]})", KIND_TITLES.get(state.elements[cell], ""), ""]
    return [line[:_WIDTH].center(_WIDTH) for line in lines]
