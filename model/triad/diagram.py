"""A position as plain text: rules, hands, board and score."""

from model.language import _
from model.triad.captures import modifier
from model.triad.cards import KIND_TITLES, Card, format_rank
from model.triad.grid import KEYPAD
from model.triad.rules import EDITIONS, describe_rules
from model.triad.state import BLUE, RED, SEAT_TITLES, State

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
        lines.append(f"{SEAT_TITLES[side] + ':':6}{'   '.join(cards)}".rstrip())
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
        lines = [top, f"{left} {SEAT_TITLES[placed.owner]:^5} {right}", last, placed.card.name]
    else:
        lines = ["", f"({KEYPAD[cell]})", KIND_TITLES.get(state.elements[cell], ""), ""]
    return [line[:_WIDTH].center(_WIDTH) for line in lines]
