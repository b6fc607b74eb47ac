"""Triple Triad for a screen: what the companion offers and doubts, and cards, tables and advice in words."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import combinations
from typing import Generic, NamedTuple, TypeVar

from model.analysis import Analysis
from model.language import _, retold
from model.triad.advice import Assessment, Basis, describe_odds
from model.triad.cards import KIND_TITLES, LONGEST_NAME, Card, format_rank, without
from model.triad.collection import HandChoice
from model.triad.farming import Farming
from model.triad.library import Library, named_like, plain_name
from model.triad.match import Match
from model.triad.opponents import COMMON_LEVELS, NEVER_DEALT, built_in_opponents, listed_opponent
from model.triad.rules import EDITIONS, FF8, FFXIV, TITLES, describe_rules
from model.triad.state import BLUE, HAND, RED, State
from model.wording import signed

T = TypeVar("T")

_MOST = 12
_MOST_WORDS_IN_A_NAME = 4


class Suggestion(NamedTuple, Generic[T]):
    label: str
    value: T


def suggest_cards(
    library: Library, text: str, likely: Sequence[Card] = (), hands: Sequence[tuple[Card, ...]] = ()
) -> list[Suggestion[tuple[Card, ...]]]:
    """One card, or several if the line is no single card. An empty line gets `hands`, then the `likely`."""
    if not text.strip():
        found = [*hands, *((card,) for card in dict.fromkeys(likely))]
    else:
        found = [(card,) for card in library.matches(text, likely)] or _several(
            text, lambda part, earlier: library.matches(part, without(likely, earlier))
        )
    printed = library.as_printed(text)

    def label(cards: tuple[Card, ...]) -> str:
        if cards[1:]:
            return ", ".join(card.title for card in cards)
        if cards[0] in printed:
            return _("{card}, if typed top, left, right, bottom").format(card=cards[0].title)
        return card_summary(cards[0])

    return [Suggestion(label(cards), cards) for cards in found[:_MOST]]


def suggest_rules(text: str, among: Collection[str]) -> list[Suggestion[frozenset[str]]]:
    by_title = {TITLES[rule]: rule for rule in among}

    def titles(part: str, _earlier: Sequence[str] = ()) -> list[str]:
        return named_like(part, by_title)

    found = [(title,) for title in (titles(text) if text.strip() else by_title)] or _several(text, titles)
    return [Suggestion(", ".join(line), frozenset(map(by_title.__getitem__, line))) for line in found]


def suggest_opponents(text: str, farming: Farming, edition: str) -> list[Suggestion[tuple[str, str]]]:
    """Each as an edition and a name. Those played lately come first, and a new one in either game last."""
    known = dict.fromkeys((*farming.tallies, *((FFXIV, name) for name in built_in_opponents())))
    name = " ".join(text.split())
    if name:
        places = {one: place for place, one in enumerate(named_like(name, (one for _edition, one in known)))}
        found = sorted((key for key in known if key[1] in places), key=lambda key: places[key[1]])
    else:
        found = list(farming.tallies)

    def label(key: tuple[str, str]) -> str:
        listed = listed_opponent(*key)
        parts = key[1], listed.place if listed else EDITIONS[key[0]], farming.tally(*key).describe()
        return "  ·  ".join(filter(None, parts))

    suggestions = [Suggestion(label(key), key) for key in found[:_MOST]]
    for game in dict.fromkeys((edition, *EDITIONS)):
        is_new = all(key[0] != game or plain_name(key[1]) != plain_name(name) for key in found)
        if name and is_new and len(name) <= LONGEST_NAME and name.isprintable():
            words = _("New opponent in {edition}: {name}").format(edition=EDITIONS[game], name=name)
            suggestions.append(Suggestion(words, (game, name)))
    return suggestions


def _several(text: str, matches: Callable[[str, Sequence[T]], list[T]]) -> list[tuple[T, ...]]:
    """The line's one reading, if it has any: each item takes as many words as it can, up to a comma."""
    found: list[T] = []
    for part in text.replace(";", ",").split(","):
        words = part.split()
        while words:
            for length in range(min(len(words), _MOST_WORDS_IN_A_NAME), 0, -1):
                if meanings := matches(" ".join(words[:length]), found):
                    found.append(meanings[0])
                    words = words[length:]
                    break
            else:
                return []
    return [tuple(found)] if found else []


def doubts(match: Match, library: Library) -> Iterator[str]:
    table, known = match.table, [card for card in match.cards if card.known]
    ranks = {card.ranks for card in library.cards}
    for card in known:
        if card.ranks not in ranks and not card.name:
            words = _("No card of {edition} has the ranks {ranks}.")
            doubt = words.format(edition=EDITIONS[table.edition], ranks=card.digits)
            other = _("Ranks go clockwise from the top. Did you mean {card}?")
            yield " ".join(
                (doubt, *(other.format(card=one.name) for one in library.as_printed(card.digits)[:1]))
            )
    if table.edition == FF8:
        for card in _twice(known):
            if library.levels.get(card, 0) > max(COMMON_LEVELS) or card.name == NEVER_DEALT:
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


def margin_label(margin: float, proven: bool) -> str:
    """A move's value in a word or two."""
    if not proven:
        return f"≈ {signed(margin)}"
    words = _("Win {margin}") if margin > 0 else _("Loss {margin}") if margin < 0 else _("Draw")
    return words.format(margin=signed(margin))


def legend(analysis: Analysis) -> str:
    """What the numbers of every move are, unless they say it themselves."""
    if isinstance(analysis, Assessment) and analysis.basis is Basis.EXACT:
        return _("Exact chances in %: win, draw, loss")
    if isinstance(analysis, Assessment) and analysis.basis is Basis.SECURED:
        if len(analysis.odds) < len(analysis.values):
            return _("Win, draw, loss in %, or ≈ the margin if not counted")
        return _("Chances against best play in %: win, draw, loss")
    if isinstance(analysis, Assessment) and analysis.basis is Basis.FORECAST:
        return _("Chances against this opponent in %: win, draw, loss")
    if analysis.odds:
        return _("Estimated chances in %: win, draw, loss")
    return "" if analysis.proven else _("Estimated margins")


def describe_choice(choice: HandChoice) -> str:
    if not choice.best:
        return _("Rating the first hand…") if choice.progress < 1 else _("No hand was rated in the time.")
    words = _("Against {whom}, on {count} fresh starts.") if choice.starts else _("Roughly, against {whom}.")
    sentences = [
        words.format(whom=choice.against, count=choice.starts),
        _("Hands tried: {count:,}.").format(count=choice.tried),
    ]
    if choice.current:
        words = _("None beats yours.") if choice.current == choice.best else _("Yours: {odds}.")
        sentences.append(words.format(odds=describe_odds(choice.current.odds)))
    return " ".join(sentences)


def describe_card(card: Card) -> str:
    """Name, ranks and kind, for screen readers and tooltips."""
    if not card.known:
        return _("Unknown card")
    top, right, bottom, left = map(format_rank, card.ranks)
    ranks = _("top {top}, right {right}, bottom {bottom}, left {left}")
    ranks = ranks.format(top=top, right=right, bottom=bottom, left=left)
    return ", ".join(part for part in (card.name, ranks, retold(KIND_TITLES.get(card.kind, ""))) if part)


def card_summary(card: Card) -> str:
    parts = (card.name, " ".join(card.digits), retold(KIND_TITLES.get(card.kind, "")))
    return "  ·  ".join(part for part in parts if part) or _("Unknown card")


def describe_table(state: State) -> str:
    words = describe_rules(state.table.edition, state.table.rules).replace(", ", " · ")
    if state.table.opponent:
        words = f"{state.table.opponent.name}: {words}"
    return _("Round {number}: {rules}").format(number=state.round, rules=words) if state.round > 1 else words
