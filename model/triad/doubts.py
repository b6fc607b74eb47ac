"""Cards that the real game would not deal, and so were probably mistyped."""

from collections.abc import Iterator
from itertools import combinations

from model.language import _
from model.triad.cards import Card
from model.triad.library import Library
from model.triad.match import Match
from model.triad.opponents import listed_opponent
from model.triad.rules import EDITIONS, FF8
from model.triad.state import BLUE, HAND, RED

_LOWEST_UNIQUE_LEVEL = 8
_ALSO_UNIQUE = "PuPu"


def doubts(match: Match, library: Library) -> Iterator[str]:
    table, known = match.table, [card for card in match.cards if card.known]
    ranks = {card.ranks for card in library.cards}
    for card in known:
        if card.ranks not in ranks and not card.name:
            words = _("No card of {edition} has the ranks {ranks}.")
            yield words.format(edition=EDITIONS[table.edition], ranks=card.digits)
    if table.edition == FF8:
        for card in _twice(known):
            if library.levels.get(card, 0) >= _LOWEST_UNIQUE_LEVEL or card.name == _ALSO_UNIQUE:
                yield _("{card} is here twice, but the game has only one.").format(card=card.title)
    elif match.round == 1 and (table.swapped or "swap" not in table.rules):
        for side in (BLUE, RED):
            for card in _twice([card for card in match.brought(side) if card.known]):
                yield _("{card} is in one hand twice, which a deck does not allow.").format(card=card.title)
        yield from _strangers(match)


def _twice(cards: list[Card]) -> list[Card]:
    return [one if one.name else other for one, other in combinations(cards, 2) if one.is_like(other)]


def _strangers(match: Match) -> Iterator[str]:
    opponent = match.table.opponent
    if not opponent or not listed_opponent(match.table.edition, opponent.name):
        return
    held = [card for card in match.brought(RED) if card.known]
    for card in held:
        if not any(map(card.is_like, opponent.cards)):
            yield _("{name} is not known to hold {card}.").format(name=opponent.name, card=card.title)
    if len(held) + len(missing := opponent.without(held).always) > HAND:
        yield _("{name} always holds {card}.").format(name=opponent.name, card=missing[0].title)
