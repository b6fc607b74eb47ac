"""Chinese Checkers puzzles: home in N moves, the longest ladder, and solitaire against par."""

from collections.abc import Iterator
from random import Random

from ai.players import analyse
from ai.puzzles import Kind
from ai.runtime.control import Control
from ai.runtime.loading import load_player
from model.analysis import Limits
from model.checkers import GAME
from model.checkers.board import CORNERS, STEPS_TO_GO
from model.checkers.ladders import steps_gained
from model.checkers.movement import legal_moves, route
from model.checkers.notation import format_move
from model.checkers.state import USUAL_CORNERS, State, Table
from model.checkers.turns import set_up, steps_left
from model.coach.coach import count_word
from model.language import _, ngettext
from model.player import STRONGEST
from model.puzzles import Answer, Difficulty, Puzzle, PuzzleTurn

_SOUTH = CORNERS.index("south")
_ALONE = Table((_SOUTH,))
_GOAL = _ALONE.goals[0]
# By difficulty.
_MOVES_HOME = (2, 3, 4)
_LADDER_SEATS, _LADDER_HOPS = (2, 6, 6), (range(3, 4), range(4, 6), range(6, 99))
_STEPS_LEFT = (10, 32, 120)  # the last is the whole crossing

_MOST_FIRST_ANSWERS = 3
_LADDER_ROUNDS = 25  # by then the colours have passed each other
_PAR_NODES = 12_000_000


def home_in(rng: Random, difficulty: Difficulty, control: Control) -> Puzzle | None:
    """Moves can be made backwards, so it starts from the full goal. Then every way back is tried."""
    count, marbles = _MOVES_HOME[difficulty], _GOAL
    for _move in range(count):
        state = _alone(marbles)
        start, end = min(legal_moves(state), key=lambda move: steps_gained(state, move) + 5 * rng.random())
        marbles ^= 1 << start | 1 << end
    known: dict[tuple[int, int], PuzzleTurn | None] = {}
    # Some marble must move twice or make way, or the puzzle would only be a matter of order.
    if (marbles & ~_GOAL).bit_count() != count - 1 or _ways_home(marbles, count - 1, known):
        return None
    turn, state = _ways_home(marbles, count, known), _alone(marbles)
    greediest = max(legal_moves(state), key=lambda move: steps_gained(state, move))
    is_obvious = turn and difficulty > Difficulty.EASY and format_move(greediest) in turn.answers
    if not turn or is_obvious or len(turn.answers) > _MOST_FIRST_ANSWERS:
        return None
    task = _("Fill the goal in {count} moves.").format(count=count_word(count))
    return Puzzle(GAME, state, task, turn, _("It cannot be done in fewer."))


def _ways_home(marbles: int, left: int, known: dict[tuple[int, int], PuzzleTurn | None]) -> PuzzleTurn | None:
    """Every way to fill the goal within `left` moves, or None. A move brings in one marble at most."""
    if (marbles, left) not in known:
        answers = {}
        for start, end in legal_moves(_alone(marbles)):
            after = marbles ^ (1 << start | 1 << end)
            if after == _GOAL:
                answers[format_move((start, end))] = Answer(_("Home, and not a move to spare!"))
            elif (after & ~_GOAL).bit_count() < left and (then := _ways_home(after, left - 1, known)):
                words = ngettext("Right. {count} move to go.", "Right. {count} moves to go.", left - 1)
                answers[format_move((start, end))] = Answer(
                    words.format(count=count_word(left - 1).capitalize()), then=then
                )
        objection = (
            _("After that, the goal cannot be filled in time.")
            if left > 1
            else _("That does not fill the goal.")
        )
        known[marbles, left] = PuzzleTurn(answers, objection) if answers else None
    return known[marbles, left]


def longest_ladder(rng: Random, difficulty: Difficulty, control: Control) -> Puzzle | None:
    """One move both gains the most steps and needs the most hops, so either reading of "longest" is right."""
    table = Table(USUAL_CORNERS[_LADDER_SEATS[difficulty]])
    for _turn, state in zip(
        range(_LADDER_ROUNDS * len(table.corners)), _casual_game(table, rng), strict=False
    ):
        if table.corners[state.turn] != _SOUTH:
            continue
        best, *others = sorted(legal_moves(state), key=lambda move: -steps_gained(state, move))
        hops, steps = len(route(state, best)) - 1, steps_gained(state, best)
        if hops in _LADDER_HOPS[difficulty] and all(
            steps_gained(state, move) < steps and len(route(state, move)) - 1 < hops for move in others
        ):
            praise = _("That is it: {hops} hops, and {steps} steps nearer the goal!")
            answer = Answer(praise.format(hops=count_word(hops), steps=count_word(steps)))
            shorter = {format_move(move): _too_short(steps_gained(state, move)) for move in others}
            turn = PuzzleTurn({format_move(best): answer}, objections=shorter)
            detail = _("It is the move that takes one of your marbles farthest towards the goal.")
            return Puzzle(
                GAME,
                state,
                _("Find Blue's longest ladder."),
                turn,
                detail,
                shows_moves=difficulty is Difficulty.EASY,
            )
    return None


def _too_short(steps: int) -> str:
    if steps <= 0:
        return _("That gets no nearer the goal.")
    words = ngettext(
        "That gains {count} step. You can go farther.", "That gains {count} steps. You can go farther.", steps
    )
    return words.format(count=count_word(steps))


def solitaire(rng: Random, difficulty: Difficulty, control: Control) -> Puzzle | None:
    """Par is a crossing that the strongest player has made, so it can be reached and may be beaten."""
    near_enough = (
        state for state in _casual_game(_ALONE, rng) if steps_left(state, 0) <= _STEPS_LEFT[difficulty]
    )
    if (found := next(near_enough, None)) is None:
        return None
    load_player(GAME, STRONGEST)
    state = start = _alone(found.marbles[0])
    line: list[str] = []
    while not state.over and not control.stopped:
        plan = analyse(GAME, state, STRONGEST, Limits(nodes=_PAR_NODES, threads=1, seed=0), control)
        for text in plan.line:
            state = GAME.apply(state, GAME.parse_move(state, text))
            line.append(text)
    turn = None
    for text in reversed(line):
        turn = PuzzleTurn({text: Answer("", then=turn)})
    if not turn or not state.finished:
        return None
    task = _("Fill the goal in as few moves as you can. Par is {par}.").format(par=len(line))
    return Puzzle(GAME, start, task, turn, _("Par is what Master needed from here."), par=len(line))


def _alone(marbles: int) -> State:
    return set_up(_ALONE, (marbles,))


def _casual_game(table: Table, rng: Random) -> Iterator[State]:
    """The positions of a game in which everyone goes forward, the hindmost marbles a little more readily."""
    state = set_up(table)
    while not state.over:
        yield state
        to_go = STEPS_TO_GO[table.corners[state.turn]]
        merits = {
            move: steps_gained(state, move) + to_go[move[0]] / 4 + 3 * rng.random()
            for move in legal_moves(state)
        }
        state = GAME.apply(state, max(merits, key=merits.__getitem__))


KINDS = (
    Kind("home", _("Home in a Few"), _("Fill the goal in very few moves."), home_in),
    Kind("ladder", _("Longest Ladder"), _("Spot the great chain of hops."), longest_ladder),
    Kind("solitaire", _("Solitaire"), _("Cross alone, against par."), solitaire, is_exact=False),
)
