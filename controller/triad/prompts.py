"""What the companion says: a question or the advice, what that rests on, and what to press next."""

from collections.abc import Collection

from controller.triad import questions
from controller.triad.match_input import MatchInput, Mode
from controller.triad.questions import Question
from model.analysis import Analysis
from model.language import _
from model.triad.advice import Assessment, Basis, best_play, verdict
from model.triad.captures import awaits_redeal, playable
from model.triad.cards import CELL_TITLES, Card
from model.triad.library import built_in
from model.triad.notation import format_move
from model.triad.opponents import pool_text, still_to_win
from model.triad.state import BLUE, HAND, LETTERS, RED, State

_LONGEST_POOL = 36  # in characters
# Each question, and how to answer it.
_QUESTIONS = {
    Question.OPPONENT: (
        _("Who are you playing?"),
        _("Type a name, such as Memeroon, or a new one to learn their cards. Enter alone skips this."),
    ),
    Question.REGIONAL_RULES: (
        _("Which regional rules apply today?"),
        _("Type them, or Enter alone for none. They are kept until the daily reset."),
    ),
    Question.ROULETTE: (_("Which rule did Roulette draw?"), _("Type its first letters, then Enter.")),
    Question.CARD_GIVEN: (_("Swap: which card did you give?"), _("Type part of its name, or click it.")),
    Question.CARD_TAKEN: (
        _("Swap: which card did you get?"),
        _("Type part of its name, or its ranks clockwise from the top."),
    ),
    Question.CARD_WON: (
        _("Which card did you win?"),
        _("Pick it with ↓, or type part of its name. Then Enter."),
    ),
    Question.ELEMENTS: (
        _("Which cells have elements?"),
        _("Type cells and first letters, as in 7f 3wa. Enter alone for none."),
    ),
}


def headline(match_input: MatchInput, analysis: Analysis | None) -> str:
    """`analysis` is from the user's side, whoever is to move."""
    state = match_input.match.state
    if question := _question(match_input):
        return question[0]
    if all(state.board):
        return _result(state)
    if state.turn == RED:
        words = _("Their move. For you: {verdict}")
        return words.format(verdict=verdict(analysis, analysis.move)) if analysis else _("Their move")
    if not (analysis and (play := best_play(state, analysis, match_input.chosen))):
        is_known = all(card.known for card in playable(state).values())
        return _("Your move…") if is_known else _("Press M and enter your hand")
    words = _("{card}, {cell}: {verdict}")
    if match_input.chosen is None and _pick_is_open(state):
        words = _("If {card}, {cell}: {verdict}")
    outcome = verdict(analysis, format_move(state, play))
    return words.format(card=play.card.title, cell=CELL_TITLES[play.cell], verdict=outcome)


def prompt(match_input: MatchInput) -> str:
    state = match_input.match.state
    if question := _question(match_input):
        return question[1]
    if match_input.chosen is not None:
        words = _("Card {letter}: now press its cell, 1 to 9 as on a keypad.")
        return words.format(letter=LETTERS[match_input.chosen])
    if all(state.board):
        return _("Enter carries the cards over.") if awaits_redeal(state) else _next_match(state)
    if state.turn == RED and not any(state.board):
        return _("Enter their first move: its letter, then its cell. Press F if you move first.")
    if state.turn == RED and any(not card.known for card in playable(state).values()):
        return _("Press the card's letter, then its cell. For a new card, use one that is face down.")
    if state.turn == RED:
        return _("Press the card's letter (or 1 to 5), then its cell.")
    if _pick_is_open(state):
        return _("Press the letter of the card that Chaos picked.")
    if not any(state.board):
        return _("Enter plays the advice. If they move first, just enter their move.")
    return _("Enter plays the advice. For another move, press a letter and a cell.")


def grounds(match_input: MatchInput, analysis: Analysis | None, solver_is_ready: bool) -> str:
    """What the advice rests on."""
    state = match_input.match.state
    if not analysis:
        return "" if solver_is_ready else _("Getting the solver ready…")
    play = best_play(state, analysis, match_input.chosen) if state.turn == BLUE else None
    is_best = play and format_move(state, play) == analysis.move
    if isinstance(analysis, Assessment) and analysis.against and (is_best or not analysis.proven):
        note = analysis.note if is_best else _("Against {whom}.").format(whom=analysis.against)
        return f"{note} {_their_pool(match_input.position)}".rstrip()
    if isinstance(analysis, Assessment) and analysis.basis in (Basis.ESTIMATE, Basis.SHALLOW):
        return _("{grounds} Space thinks longer.").format(grounds=analysis.note)
    return _("Proven.") if analysis.proven and not is_best else analysis.note


def _their_pool(state: State) -> str:
    """What the advice takes their unknown cards to be, unless their own list says."""
    table = state.table
    if not state.unknown_slots or (table.opponent and table.opponent.cards):
        return ""
    text = pool_text(table.pool, built_in(table.edition)) or _("any")
    text = text if len(text) <= _LONGEST_POOL else _("any of {count}").format(count=len(table.pool))
    return _("Their cards: {pool}.").format(pool=text)


def missing_facts(match_input: MatchInput) -> str:
    """A question that was passed over, and on which any advice depends."""
    match = match_input.match
    if match_input.asks:
        return ""
    if "elemental" in match.table.rules and not any(match.elements):
        return _("This holds if no cell has an element. L enters them.")
    if not all(match.state.board) and questions.rule_questions(match, match_input.entered.farming):
        return _("A regional or Roulette rule may be missing. R sets the rules.")
    if "swap" in match.table.rules and not match.table.swapped and match.round == 1:
        return _("The Swap was not entered. T fixes the two cards.")
    return ""


def standing(match_input: MatchInput, owned: Collection[Card]) -> str:
    """Between matches: the tally, and the cards still to be won here."""
    table = match_input.match.table
    if not table.opponent:
        return ""
    tally = match_input.farming.against(table).describe()
    sentences = [_("Against {name}: {tally}.").format(name=table.opponent.name, tally=tally)] if tally else []
    if owned and (listed := questions.listed_at(table)) and (missing := still_to_win(listed, owned)):
        sentences.append(_("Still to win: {cards}.").format(cards=", ".join(card.title for card in missing)))
    return " ".join(sentences)


def _next_match(state: State) -> str:
    if state.margin(BLUE) > 0:
        return _("N begins the next match. + marks a card as won.")
    return _("N begins the next match.")


def _pick_is_open(state: State) -> bool:
    return "chaos" in state.table.rules and len(playable(state)) > 1


def _question(match_input: MatchInput) -> tuple[str, str] | None:
    if match_input.asks:
        ask = match_input.asks[0]
        return _QUESTIONS[ask] if isinstance(ask, Question) else _card_question(match_input, ask)
    if match_input.mode is Mode.FIX_CARD:
        return _("Which card is wrong?"), _("Press its letter, or the number of its cell.")
    if match_input.mode is Mode.FIX_MOVE and match_input.chosen is not None:
        card = match_input.match.cards[match_input.chosen].title
        words = _("Press the right cell, or the letter of the card that was really played.")
        return _("Where did {card} go?").format(card=card), words
    if match_input.mode is Mode.FIX_MOVE:
        return _("Which move is wrong?"), _("Press its card's letter, or the number of its cell.")
    if match_input.mode is Mode.ARRANGE:
        words = _("Letter and cell lay a card; a cell alone turns it. F: who went first. Enter ends.")
        return _("Lay out the match as it stands"), words
    return None


def _card_question(match_input: MatchInput, slot: int) -> tuple[str, str]:
    if match_input.destination is not None:
        return _("Which card was played?"), _(
            "Type part of its name, or its ranks clockwise from the top; or pick with ↓. Then Enter."
        )
    words = _("What is your card {letter}?") if slot < HAND else _("What is their card {letter}?")
    card = match_input.match.cards[slot]
    rest = _("Enter alone keeps {card}; Esc ends.") if card.known else _("Enter alone skips one; Esc ends.")
    how = (
        _("Type one or several, by name or by ranks clockwise from the top.")
        if match_input.slots_asked[1:]
        else ""
    )
    hints = how, _("↓ picks from the list."), rest.format(card=card.title)
    return words.format(letter=LETTERS[slot]), " ".join(filter(None, hints))


def _result(state: State) -> str:
    own, other = state.count(BLUE), state.count(RED)
    if own == other:
        return _("A draw. Sudden Death!") if awaits_redeal(state) else _("A draw, 5–5")
    words = _("You win, {own}–{other}") if own > other else _("You lose, {own}–{other}")
    return words.format(own=own, other=other)
