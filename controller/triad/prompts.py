"""What the companion says: the advice, and what to press next."""

from controller.triad.match_input import ELEMENTS, MatchInput, Mode
from model.analysis import Analysis
from model.language import _
from model.triad.advice import best_play, verdict
from model.triad.grid import CELL_TITLES
from model.triad.notation import format_move
from model.triad.state import BLUE, HAND, LETTERS, RED, State
from model.triad.turns import awaits_redeal, playable


def prompt(match_input: MatchInput) -> str:
    state = match_input.match.state
    if match_input.asks:
        return _question(match_input)
    if match_input.mode is Mode.RETYPE:
        return _("Which card is wrong? Press its letter, or the number of its cell.")
    if match_input.chosen is not None:
        return _("Card {letter}: now press its cell, 1 to 9 as on a keypad.").format(
            letter=LETTERS[match_input.chosen]
        )
    if match_input.mode is Mode.ARRANGE:
        return _(
            "A letter and a cell lay a card, and a cell alone changes its colour. "
            "F changes who went first. Enter ends."
        )
    if all(state.board):
        return _("Enter carries the cards over.") if awaits_redeal(state) else _("N begins the next match.")
    if state.turn == RED and not any(state.board):
        return _("Enter their first move: its letter, then its cell. Press F if you move first.")
    if state.turn == RED:
        return _("Their move: press the card's letter (or 1 to 5), then its cell.")
    if _pick_is_open(state):
        return _("Press the letter of the card that Chaos picked.")
    if not any(state.board):
        return _("Enter plays the advice. If they move first, just enter their move.")
    return _("Enter plays the advice. For another move, press a letter and a cell.")


def headline(match_input: MatchInput, analysis: Analysis | None) -> str:
    """`analysis` is from the user's side, whoever is to move."""
    state = match_input.match.state
    if match_input.mode is Mode.ARRANGE:
        return _("Lay out the match as it stands")
    if match_input.asks and match_input.destination is None:
        slot = match_input.asks[0]
        cards = _("Enter your hand") if slot < HAND else _("Enter their cards")
        return _("Enter the elements") if slot == ELEMENTS else cards
    if all(state.board):
        return _result(state)
    if state.turn == RED:
        words = _("Their move. For you: {verdict}")
        return words.format(verdict=verdict(analysis, analysis.move)) if analysis else _("Their move")
    if not (analysis and (play := best_play(state, analysis, match_input.chosen))):
        return (
            _("Your move") if all(card.known for card in state.held(BLUE).values()) else _("Enter your hand")
        )
    words = _("{card}, {cell}: {verdict}")
    if match_input.chosen is None and _pick_is_open(state):
        words = _("If {card}, {cell}: {verdict}")
    outcome = verdict(analysis, format_move(state, play))
    return words.format(card=play.card.title, cell=CELL_TITLES[play.cell], verdict=outcome)


def grounds(match_input: MatchInput, analysis: Analysis | None, solver_is_ready: bool) -> str:
    """What the advice rests on."""
    match, state = match_input.match, match_input.match.state
    if match_input.asks:
        return _("Esc, then R, for other rules.") if len(match_input.asks) >= HAND else ""
    if not analysis:
        return "" if solver_is_ready else _("Getting the solver ready…")
    play = best_play(state, analysis, match_input.chosen) if state.turn == BLUE else None
    is_best = play and format_move(state, play) == analysis.move
    note = _("Proven.") if analysis.proven and not is_best else analysis.note
    if "elemental" in match.table.rules and not any(match.elements):
        return _("If no cell has an element (L enters them): {grounds}").format(grounds=note)
    return note


def _pick_is_open(state: State) -> bool:
    return "chaos" in state.table.rules and len(playable(state)) > 1


def _question(match_input: MatchInput) -> str:
    slot = match_input.asks[0]
    if slot == ELEMENTS:
        return _("Elements: type cells and first letters, as in 7f 3wa, then Enter.")
    if match_input.destination is not None:
        return _("Which card was played?")
    words = _("Your card {letter}.") if slot < HAND else _("Their card {letter}.")
    card = match_input.match.cards[slot]
    rest = (
        _("Enter alone keeps {card}; Esc ends.")
        if card.known
        else _("Enter alone leaves it unknown; Esc ends.")
    )
    return f"{words.format(letter=LETTERS[slot])} {rest.format(card=card.title)}"


def _result(state: State) -> str:
    own, other = state.count(BLUE), state.count(RED)
    if own == other:
        return _("A draw. Sudden Death!") if awaits_redeal(state) else _("A draw, 5–5")
    return (_("You win, {own}–{other}") if own > other else _("You lose, {own}–{other}")).format(
        own=own, other=other
    )
