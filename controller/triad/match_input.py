"""What each of the companion's keys does to the match. It knows no widget.

A method that cannot do what is asked raises InputError and changes nothing.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import Any, NamedTuple

from controller.triad import questions
from controller.triad.questions import Ask, Question
from model.errors import InputError
from model.language import _
from model.triad.captures import awaits_redeal
from model.triad.cards import UNKNOWN, Card
from model.triad.farming import Farming
from model.triad.habits import Evidence, Expectation, combined, expecting_from
from model.triad.match import Match, parse_elements
from model.triad.notation import check_empty, check_playable, meaning_of_key
from model.triad.rules import ROULETTE, brings_own_hand, with_rules
from model.triad.state import BLUE, HAND, LETTERS, NO_HAND, RED, SLOTS, State, Table

_UNDO_STEPS = 500


class Mode(Enum):
    PLAY = auto()
    FIX_CARD = auto()  # waiting to hear which card is wrong
    FIX_MOVE = auto()
    ARRANGE = auto()


class Entered(NamedTuple):
    """All that is kept, and that undo takes back."""

    match: Match
    own_hand: tuple[Card, ...]  # as brought to the match, before any Swap or Sudden Death
    farming: Farming  # without this match, which may yet be mended


class MatchInput:
    def __init__(self, entered: Entered) -> None:
        self.entered = entered
        self.mode = Mode.PLAY if self.match.is_possible else Mode.ARRANGE
        self.chosen: int | None = None
        self.asks: list[Ask] = []  # what is still to be typed
        self.destination: int | None = None  # the cell of an unknown card that is being named
        self.remark = ""  # how the last answer was taken, if that is not plain
        self.lessons: dict[Match, Evidence] = {}
        self._counted: dict[Match, int] = {}  # how many matches the tally had when a lesson was begun
        self._is_fixing = False
        self._given = 0
        self._answered: list[tuple[list[Ask], Entered]] = []
        self._earlier: deque[Entered] = deque(maxlen=_UNDO_STEPS)
        self._undone: list[Entered] = []

    @property
    def match(self) -> Match:
        return self.entered.match

    @property
    def own_hand(self) -> tuple[Card, ...]:
        return self.entered.own_hand

    @property
    def opposing_hand(self) -> tuple[Card, ...]:
        """As it was before any Swap or Sudden Death."""
        matches = (self.match, *(entered.match for entered in reversed(self._earlier)))
        return next((match.brought(RED) for match in matches if match.round == 1), NO_HAND)

    @property
    def farming(self) -> Farming:
        """With the deck, rules and pool of a match that has begun, and all that it showed once it is over."""
        farming, table, state = self.entered.farming, self.match.table, self.match.state
        if not (table.opponent and any(state.board)):
            return farming
        tally = (farming := farming.keeping(table, self.own_hand)).against(table)
        if all(state.board):
            tally = tally.after(state.margin(BLUE), self.opposing_hand, self.lessons.get(self.match, {}))
        return farming.with_tally(table.edition, table.opponent.name, tally)

    @property
    def position(self) -> State:
        """For the solver: with the opponent's likely pool, and the card that Chaos picked."""
        state = self.match.state
        if "chaos" in state.table.rules and self.chosen in state.held(state.turn) and state.turn == BLUE:
            state = state._replace(pick=self.chosen)
        return self.entered.farming.against(state.table).with_pool(state, self.opposing_hand)

    @property
    def expectation(self) -> Expectation:
        return expecting_from(self.entered.farming.against(self.match.table).evidence, self.match.their_moves)

    def learn(self, match: Match, lesson: Evidence) -> None:
        """What a finished match showed of the opponent's play. The next one may have begun already."""
        self.lessons[match], table, farming = lesson, match.table, self.entered.farming
        tally = farming.against(table)
        if table.opponent and sum(tally.results) > self._counted.pop(match, sum(tally.results)):
            tally = replace(tally, evidence=combined(tally.evidence, lesson))
            farming = farming.with_tally(table.edition, table.opponent.name, tally)
            self.entered = self.entered._replace(farming=farming)

    def wants_lesson(self) -> bool:
        """True once for each finished match that can teach something."""
        match = self.match
        if match in self.lessons or not (match.table.opponent and all(match.state.board)):
            return False
        self.lessons[match] = {}
        self._counted[match] = sum(self.entered.farming.against(match.table).results)
        return UNKNOWN not in match.hand(BLUE)

    # Commands

    def next_match(self, *, same_cards: bool = False) -> None:
        table = questions.next_table(self.match.table, self.farming)
        self._ask(self._begin(table, self.opposing_hand if same_cards else NO_HAND, farming=self.farming))

    def ask_opponent(self) -> None:
        self._ask([Question.OPPONENT])

    def ask_what_is_open(self) -> None:
        """The questions of a match that was set up elsewhere, or left before it began."""
        match = self.match
        if match.cards == NO_HAND * 2:
            self.ask_opponent()
        elif not (self.asks or any(match.state.board) or match.table.swapped or any(match.elements)):
            self._ask(
                questions.rule_questions(match, self.entered.farming) or questions.card_questions(match)
            )

    def ask_card_won(self) -> None:
        self._ask([Question.CARD_WON])

    def ask_hand(self, side: int) -> None:
        self._ask(list(SLOTS[side]))

    def ask_elements(self) -> None:
        if not (asks := questions.element_questions(self.match.table)):
            raise InputError(_("Cells have elements only under the rule Elemental. Press R for the rules."))
        self._ask(asks)

    def switch_first(self) -> None:
        if self.match.moves:
            raise InputError(_("The match has begun. Take its moves back with Backspace first."))
        self._change(replace(self.match, first=1 - self.match.first))

    def fix_card(self) -> None:
        self.cancel()
        self.mode = Mode.FIX_CARD

    def fix_move(self, slot: int | None = None) -> None:
        if not any(self.match.state.board):
            raise InputError(_("No move has been made yet."))
        self.cancel()
        self.mode, self.chosen = Mode.FIX_MOVE, slot

    def arrange(self) -> None:
        if self.mode is Mode.ARRANGE:
            self.finish_arranging()
        else:
            self._change(self.match.as_laid())
            self.mode = Mode.ARRANGE

    def finish_arranging(self) -> None:
        if not self.match.is_possible:
            raise InputError(_("Turns alternate, so the hands differ by one card at most. Lay out the rest."))
        self.mode, self.chosen = Mode.PLAY, None

    def set_table(self, table: Table, own_hand: tuple[Card, ...]) -> None:
        """Another edition or opponent begins a match, with `own_hand`. Other changes replay the moves."""
        match, farming, listed = self.match, self.entered.farming, questions.listed_at(table)
        is_new = _game_at(table) != _game_at(match.table)
        if is_new or match.cards[:HAND] == NO_HAND:
            self._ask(self._begin(table, own_hand=own_hand, farming=self.farming))
            return
        drawn = match.drawn & table.rules
        if questions.rule_questions(replace(match, drawn=drawn), farming) == [Question.ROULETTE]:
            drawn |= table.rules - match.table.rules
        if listed and listed.is_regional:
            roulette = (farming.regional_rules(listed.place) or frozenset()) & {ROULETTE}
            farming = farming.with_regional_rules(listed.place, table.rules - drawn - listed.rules | roulette)
        swapped = match.table.swapped if "swap" in table.rules else ()
        table = replace(table, swapped=swapped, opponent=match.table.opponent)
        farming = farming.keeping(table, self.own_hand) if table.pool != match.table.pool else farming
        self._change(replace(match.with_table(table), drawn=drawn), farming=farming)
        self._ask([] if questions.element_questions(match.table) else questions.element_questions(table))

    def take_hand(self, hand: tuple[Card, ...], table: Table) -> None:
        """Bring a hand that was picked for `table` to this match if it has not begun, and else to the next.

        Another edition or opponent begins a match.
        """
        match = self.match
        is_new = _game_at(table) != _game_at(match.table)
        if is_new or (not any(match.state.board) and match.round == 1 and table.rules != match.table.rules):
            farming = self.farming.keeping(table, hand)
            table = questions.next_table(table, farming) if is_new else table
            self._ask(
                self._begin(table, NO_HAND if is_new else match.brought(RED), own_hand=hand, farming=farming)
            )
            return
        if not any(match.state.board) and match.round == 1 and not match.table.swapped:
            match = replace(match, cards=hand + match.hand(RED))
            self._ask([ask for ask in self.asks if ask not in SLOTS[BLUE]])
        self._change(match, own_hand=hand, farming=self.entered.farming.keeping(match.table, hand))

    def forget(self, edition: str, name: str) -> None:
        self._change(self.match, farming=self.entered.farming.forgetting(edition, name))

    def carry_over(self) -> None:
        if awaits_redeal(self.match.state):
            self._change(self.match.next_round())
            self._ask(questions.element_questions(self.match.table))

    def undo(self) -> None:
        if self.chosen is not None or self.mode in (Mode.FIX_CARD, Mode.FIX_MOVE):
            self.cancel()
        elif self._earlier or self.match.moves:  # those may have been entered before the app was last closed
            shorter = self.entered._replace(match=replace(self.match, moves=self.match.moves[:-1]))
            self._undone.append(self.entered)
            self._return_to(self._earlier.pop() if self._earlier else shorter)

    def redo(self) -> None:
        if not self._undone:
            raise InputError(_("There is nothing to redo."))
        self._earlier.append(self.entered)
        self._return_to(self._undone.pop())

    def cancel(self) -> None:
        keeps_arranging = self.mode is Mode.ARRANGE and (self.chosen is not None or self.asks)
        self._ask([])
        self.mode = Mode.ARRANGE if keeps_arranging else self.mode

    # Cards and cells

    def press_key(self, key: str) -> None:
        wants_cell = self.chosen is not None or self.mode is not Mode.PLAY
        slot, cell = meaning_of_key(self.match.state, key, card_chosen=wants_cell)
        if slot is not None:
            self.press_card(slot)
        elif cell is not None:
            self.press_cell(cell)

    def press_card(self, slot: int) -> None:
        if self.asks[:1] == [Question.CARD_GIVEN] and slot < HAND:
            self.answer_cards([self.match.cards[slot]])
        elif self.asks and isinstance(self.asks[0], int):
            self._ask([slot, *(ask for ask in self.asks if isinstance(ask, Question) or ask > slot)])
        elif self.asks:
            return
        elif self.mode is Mode.FIX_CARD:
            self._ask([slot], is_fixing=True)
        elif self.mode is Mode.FIX_MOVE:
            self._fix_letter(slot)
        elif self.mode is Mode.ARRANGE:
            self.chosen = slot
        else:
            self._choose(slot)

    def press_cell(self, cell: int) -> None:
        lying = self.match.slot_on(cell)
        if self.asks:
            return
        if self.chosen is not None and self.mode is Mode.FIX_MOVE:
            self._change(self.match.with_cells_exchanged(self.match.cell_of(self.chosen), cell))
            self.cancel()
        elif self.chosen is not None:
            self.place(self.chosen, cell)
        elif lying is not None and self.mode is Mode.ARRANGE:
            self._change(self.match.with_turned(cell))
        elif lying is not None and self.mode is not Mode.PLAY:
            self.press_card(lying)
        else:
            raise InputError(_("Choose a card first, by its letter."))

    def place(self, slot: int, cell: int) -> None:
        if self.mode is Mode.PLAY:
            check_empty(self.match.state, cell)
        if self.match.cards[slot].known:
            self._change(self._placed(self.match, slot, cell))
        else:
            self.asks, self._answered, self.destination = [slot], [], cell

    # Answers

    def answer_opponent(self, table: Table, own_hand: tuple[Card, ...]) -> None:
        self._note_answer()
        self.asks = self._begin(table, own_hand=own_hand, farming=self.farming)

    def answer_rules(self, rules: frozenset[str]) -> None:
        match, farming, listed = self.match, self.entered.farming, questions.listed_at(self.match.table)
        assert listed
        if self.asks[0] is Question.REGIONAL_RULES:
            farming = farming.with_regional_rules(listed.place, rules)
            table, drawn = questions.next_table(match.table, farming), frozenset[str]()
        elif rules:
            table, drawn = (
                replace(match.table, rules=with_rules(match.table.rules, rules)),
                match.drawn | rules,
            )
        else:
            raise InputError(_("Type the rule that the game shows, or press Esc."))
        self._note_answer()
        self.asks = self._begin(table, drawn=drawn, farming=farming)

    def answer_cards(self, cards: Sequence[Card]) -> None:
        """For the slots that are asked for next. None at all leaves a card as it is."""
        if self.asks[0] in (Question.CARD_GIVEN, Question.CARD_TAKEN):
            self._answer_swap(cards)
            return
        if len(cards) > (room := len(self.slots_asked)):
            raise InputError(
                _("That is {count} cards, with room for {room}.").format(count=len(cards), room=room)
            )
        for card in cards or [UNKNOWN]:
            self._answer_card(card if card.known or len(cards) == 1 else None)

    @property
    def slots_asked(self) -> list[int]:
        """Those of one hand that come next."""
        side = self.asks[0] // HAND if self.asks and isinstance(self.asks[0], int) else None
        return [ask for ask in self.asks if isinstance(ask, int) and ask // HAND == side]

    def answer_elements(self, text: str) -> None:
        self._answer_with(replace(self.match, elements=parse_elements(text)))

    def ask_previous(self) -> None:
        if self._answered:
            self.asks, entered = self._answered.pop()
            if self.asks[0] in set(Question) - {Question.ELEMENTS}:
                self._change(**entered._asdict())

    def _answer_card(self, card: Card | None) -> None:
        match, slot = self.match, self.slots_asked[0]
        if self.destination is not None and not (card and card.known):
            raise InputError(_("Give the card's name or ranks, or press Esc."))
        other = match.other_slot_with(slot, card) if card else None
        is_in_hand = other is not None and match.state.hands[other]
        if other is not None and is_in_hand and self.destination is not None:
            match = self._placed(match, slot, self.destination).with_letters_exchanged(slot, other)
        elif other is not None and is_in_hand and not match.state.hands[slot] and card != match.cards[slot]:
            match = self._played_instead(slot, other)
        elif card:
            match = match.with_card(slot, card)
            match = match if self.destination is None else self._placed(match, slot, self.destination)
            if other is not None and self._is_fixing:
                self.remark = _("That hand now has {card} twice. Backspace undoes it.").format(
                    card=card.title
                )
        rules, self.destination = match.table.rules, None
        # Under a Swap that was not entered, a single card fixed is the one that came across.
        came_across = self._is_fixing and "swap" in rules and not match.table.swapped
        is_own = slot < HAND and match.round == 1 and brings_own_hand(rules) and not came_across
        self._answer_with(match, own_hand=match.brought(BLUE) if is_own else self.own_hand)

    def _answer_swap(self, cards: Sequence[Card]) -> None:
        if len(cards) != 1 or not cards[0].known:
            raise InputError(_("Give one card's name or ranks, or press Esc."))
        if self.asks[0] is Question.CARD_TAKEN:
            match = self.match.with_swap(self._given, cards[0])
            self._answer_with(match)
            self.asks = [ask for ask in self.asks if ask not in match.table.swapped]
        elif cards[0] in self.match.hand(BLUE):
            self._given = self.match.hand(BLUE).index(cards[0])
            self._answer_with(self.match)
        else:
            raise InputError(_("That card is not in your hand."))

    def _answer_with(self, match: Match, **parts: Any) -> None:
        self._note_answer()
        self._change(match, **parts)
        self.asks = self.asks[1:]

    def _note_answer(self) -> None:
        self._answered.append((self.asks, self.entered))

    # Changes

    def _begin(
        self,
        table: Table,
        theirs: tuple[Card, ...] = NO_HAND,
        drawn: frozenset[str] = frozenset(),
        **parts: Any,
    ) -> list[Ask]:
        """Deal what is known, and return what must be asked."""
        entered = self.entered._replace(**parts)
        own = entered.own_hand if brings_own_hand(table.rules) else NO_HAND
        theirs = questions.certain_cards(table) if theirs == NO_HAND else theirs
        self._change(Match(table, own + theirs, first=self.match.first, drawn=drawn), **parts)
        return questions.rule_questions(self.match, entered.farming) or questions.card_questions(self.match)

    def _choose(self, slot: int) -> None:
        match = self.match
        if all(match.state.board):
            raise InputError(_("The board is full."))
        if not any(match.state.board):  # whoever plays the first card moves first
            match = replace(match, first=slot // HAND)
        if slot // HAND != match.state.turn:
            raise InputError(_("It is your move.") if match.state.turn == BLUE else _("It is their move."))
        if not match.state.hands[slot]:
            raise InputError(_("That card has been played."))
        check_playable(match.state, slot)
        self._change(match)
        self.chosen = slot

    def _fix_letter(self, slot: int) -> None:
        """The first letter names a move, and a second the card that was really played."""
        if self.chosen is None and self.match.state.hands[slot]:
            raise InputError(_("That card has not been played."))
        if self.chosen is None:
            self.chosen = slot
        elif slot // HAND != self.chosen // HAND:
            raise InputError(_("That card is in the other hand."))
        elif not self.match.cards[slot].known:
            self._ask([self.chosen], is_fixing=True)
        else:
            self._change(self._played_instead(self.chosen, slot))
            self.cancel()

    def _played_instead(self, slot: int, other: int) -> Match:
        match, wrong = self.match.with_letters_exchanged(slot, other), self.match.cards[slot]
        words = _("{card} was played instead, and {letter} is back in the hand.")
        back = other if "order" in match.table.rules else slot
        if not match.state.hands[back]:
            return match
        self.remark = words.format(card=self.match.cards[other].title, letter=LETTERS[back])
        is_sure = slot < HAND or match.table.is_open or wrong in questions.certain_cards(match.table)
        return match if is_sure else match.with_card(back, UNKNOWN)

    def _placed(self, match: Match, slot: int, cell: int) -> Match:
        return match.with_laid(slot, cell) if self.mode is Mode.ARRANGE else match.with_move(slot, cell)

    def _change(self, match: Match, **parts: Any) -> None:
        entered = self.entered._replace(match=match, **parts)
        if entered != self.entered:
            self._earlier.append(self.entered)
            self._undone.clear()
        self.entered, self.chosen = entered, None

    def _return_to(self, entered: Entered) -> None:
        arranging = self.mode is Mode.ARRANGE and not entered.match.moves
        self.entered = entered
        self._ask([])
        self.mode = Mode.ARRANGE if arranging else self.mode

    def _ask(self, asks: list[Ask], *, is_fixing: bool = False) -> None:
        self.mode = Mode.PLAY if self.match.is_possible else Mode.ARRANGE
        self.asks, self._answered, self._is_fixing = asks, [], is_fixing
        self.chosen = self.destination = None


def _game_at(table: Table) -> tuple[str, str]:
    return table.edition, table.opponent.name if table.opponent else ""
