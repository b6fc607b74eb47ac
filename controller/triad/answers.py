"""The companion's typed line: what it suggests for each question, and what Enter then does."""

from dataclasses import replace
from typing import Any

from controller.triad import questions
from controller.triad.match_input import MatchInput
from controller.triad.questions import Question
from model.errors import InputError, quoted, suggestion
from model.language import _
from model.triad.cards import UNKNOWN, Card, without
from model.triad.hidden import candidates
from model.triad.library import built_in
from model.triad.opponents import still_to_win
from model.triad.profile import Profile
from model.triad.rules import FF8, FFXIV, REGIONS, ROULETTE, RULES, TITLES
from model.triad.state import BLUE, HAND, NO_HAND, RED, Table
from view.text.triad import Suggestion, suggest_cards, suggest_opponents, suggest_rules

_FIRST_DECK = ("Dodo", "Sabotender", "Bomb", "Mandragora", "Coeurl")  # what FFXIV gives a new player


def suggestions(match_input: MatchInput, profile: Profile, text: str) -> list[Suggestion[Any]]:
    ask, table = match_input.asks[0] if match_input.asks else None, match_input.match.table
    library = profile.library(table.edition)
    if ask is Question.OPPONENT:
        nobody = Suggestion(_("Nobody in particular"), (table.edition, ""))
        found = suggest_opponents(text, match_input.farming, table.edition)
        return [*found, nobody] if table.opponent and not text.strip() else found
    if ask in (Question.REGIONAL_RULES, Question.ROULETTE):
        return suggest_rules(text, _rules_to_choose(match_input))
    if ask is Question.CARD_GIVEN:
        own = match_input.match.hand(BLUE)
        return [one for one in suggest_cards(library, text, own) if one.value[0] in own]
    if ask is Question.CARD_WON:
        return suggest_cards(library, text, prizes(match_input, profile))
    if ask is None or ask is Question.ELEMENTS:
        return []
    if isinstance(ask, int) and ask < HAND:
        hands = profile.editions[table.edition].own_hands
        recent = [card for hand in hands for card in hand] if text.strip() else []
        if table.edition == FFXIV and not hands:
            hands = (tuple(map(built_in(FFXIV).parse, _FIRST_DECK)),)
        owned = profile.editions[table.edition].collection if text.strip() else ()
        return suggest_cards(library, text, (*recent, *owned), hands if _is_whole(match_input) else ())
    hands = profile.editions[table.edition].opposing_hands if _is_whole(match_input) else ()
    return suggest_cards(library, text, _their_likely_cards(match_input), () if table.opponent else hands)


def answer(match_input: MatchInput, profile: Profile, text: str, value: Any) -> None:
    """`value` is that of the highlighted suggestion, if there is one."""
    ask, table = match_input.asks[0], match_input.match.table
    if ask is Question.ELEMENTS:
        match_input.answer_elements(text)
    elif value is None and text.strip():
        if ask in (Question.REGIONAL_RULES, Question.ROULETTE):
            hint = suggestion(text, [TITLES[rule] for rule in _rules_to_choose(match_input)])
            raise InputError(
                _("{text} is no rule that can be added. {hint}").format(text=quoted(text), hint=hint)
            )
        if ask is Question.OPPONENT:
            raise InputError(_("That cannot be a name. Keep it short and printable."))
        match_input.answer_cards([profile.library(table.edition).parse(text)])
    elif ask is Question.OPPONENT:
        _answer_opponent(match_input, profile, value)
    elif ask in (Question.REGIONAL_RULES, Question.ROULETTE):
        match_input.answer_rules(value or frozenset())
    else:
        match_input.answer_cards(value or ())


def prizes(match_input: MatchInput, profile: Profile) -> list[Card]:
    """What a win may have brought: in FF8 a card of their hand, in FFXIV one still to be won from them."""
    table = match_input.match.table
    if listed := questions.listed_at(table):
        return still_to_win(listed, profile.editions[table.edition].collection)
    return [card for card in match_input.opposing_hand if card.known]


def own_hand_at(table: Table, match_input: MatchInput, profile: Profile) -> tuple[Card, ...]:
    """The deck kept for another opponent, or else the hand last used in that edition."""
    edition, now = table.edition, match_input.match.table
    if table.opponent != now.opponent and (deck := match_input.farming.against(table).deck):
        return deck
    if edition == now.edition:
        return match_input.own_hand
    return (*profile.editions[edition].own_hands, NO_HAND)[0]


def _answer_opponent(match_input: MatchInput, profile: Profile, chosen: tuple[str, str] | None) -> None:
    table, farming = match_input.match.table, match_input.farming
    if not chosen and match_input.match.cards != NO_HAND * 2:
        match_input.cancel()
        return
    edition, name = chosen or (table.edition, table.opponent.name if table.opponent else "")
    if edition != table.edition:
        table = Table(edition, REGIONS["Balamb"] if edition == FF8 else frozenset())
    table = replace(table, swapped=(), opponent=None, pool=profile.editions[edition].pool)
    table = questions.table_against(table, name, farming) if name else table
    match_input.answer_opponent(table, own_hand_at(table, match_input, profile))


def _rules_to_choose(match_input: MatchInput) -> list[str]:
    if match_input.asks[0] is Question.REGIONAL_RULES:
        return [*RULES[FFXIV], ROULETTE]
    return [rule for rule in RULES[FFXIV] if rule not in match_input.match.table.rules]


def _is_whole(match_input: MatchInput) -> bool:
    return len(match_input.slots_asked) == HAND


def _their_likely_cards(match_input: MatchInput) -> list[Card]:
    """Those seen most often come first, then the rest of the opponent's list or of a chosen pool."""
    match, asked = match_input.match, match_input.slots_asked
    table = match.table
    seen = match_input.farming.tally(table.edition, table.opponent.name).seen if table.opponent else {}
    listed = table.opponent.cards if table.opponent else ()
    pool = match_input.position.table.pool if seen else table.pool
    if match_input.destination is not None and (listed or pool):
        possible = [card for card in match.state.held(RED).values() if card != UNKNOWN and not table.is_open]
        possible = [*candidates(match_input.position, RED), *possible]
        return sorted(possible, key=lambda card: -seen.get(card, 0)) if listed else [*seen, *possible]
    elsewhere = (card for slot, card in enumerate(match.hand(RED), HAND) if asked and slot not in asked)
    return list(without(dict.fromkeys((*seen, *listed, *pool)), elsewhere))
