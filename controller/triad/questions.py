"""How a match begins in the companion: its table, the cards that are certain, and what must be asked."""

from dataclasses import replace
from enum import Enum, auto

from model.triad.cards import Card
from model.triad.farming import Farming
from model.triad.match import Match
from model.triad.opponents import Opponent, listed_opponent
from model.triad.rules import ROULETTE, with_rules
from model.triad.state import BLUE, HAND, NO_HAND, RED, SLOTS, Table


class Question(Enum):
    OPPONENT = auto()
    REGIONAL_RULES = auto()
    ROULETTE = auto()
    CARD_GIVEN = auto()
    CARD_TAKEN = auto()
    ELEMENTS = auto()
    CARD_WON = auto()


Ask = int | Question  # a number asks for the card in that slot


def listed_at(table: Table) -> Opponent | None:
    return table.opponent and listed_opponent(table.edition, table.opponent.name)


def table_against(table: Table, name: str, farming: Farming) -> Table:
    """With that opponent's cards, pool and rules. One never played before keeps the table's rules."""
    opponent = farming.opponent(table.edition, name)
    has_rules = listed_opponent(table.edition, name) or (table.edition, name) in farming.tallies
    rules = (
        with_rules(opponent.rules, _regional(opponent, farming) - {ROULETTE}) if has_rules else table.rules
    )
    return replace(table, rules=rules, opponent=opponent, pool=farming.tally(table.edition, name).pool)


def next_table(table: Table, farming: Farming) -> Table:
    """The same again, but for what the day or Roulette decides."""
    table = replace(table, swapped=())
    if not table.opponent:
        return table
    again, listed = table_against(table, table.opponent.name, farming), listed_at(table)
    again = replace(again, pool=table.pool)
    return again if listed and (listed.is_regional or listed.roulettes) else replace(again, rules=table.rules)


def certain_cards(table: Table) -> tuple[Card, ...]:
    """The opponent's hand, as far as it never changes. Under Order, a card's place is not certain."""
    if not table.opponent or "order" in table.rules:
        return NO_HAND
    return (*table.opponent.always, *NO_HAND)[:HAND]


def rule_questions(match: Match, farming: Farming) -> list[Ask]:
    if not (listed := listed_at(match.table)):
        return []
    if listed.is_regional and farming.regional_rules(listed.place) is None:
        return [Question.REGIONAL_RULES]
    roulettes = listed.roulettes + (ROULETTE in _regional(listed, farming))
    return [Question.ROULETTE] if roulettes > len(match.drawn) else []


def card_questions(match: Match) -> list[Ask]:
    table = match.table
    own, theirs = ([slot for slot in SLOTS[side] if not match.cards[slot].known] for side in (BLUE, RED))
    return [
        *own,
        *((Question.CARD_GIVEN, Question.CARD_TAKEN) if "swap" in table.rules else ()),
        *(theirs if table.is_open or "three-open" in table.rules else ()),
        *element_questions(table),
    ]


def element_questions(table: Table) -> list[Ask]:
    return [Question.ELEMENTS] if "elemental" in table.rules else []


def _regional(opponent: Opponent, farming: Farming) -> frozenset[str]:
    return (farming.regional_rules(opponent.place) if opponent.is_regional else None) or frozenset()
