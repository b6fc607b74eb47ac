"""The first-game tutorial: four moves that teach the step, the hop, the ladder and the goal."""

from collections.abc import Callable

from model.checkers import GAME
from model.checkers.board import HOLE_NAMED, NEIGHBOURS, mask_of
from model.checkers.state import USUAL_CORNERS, Move, State, Table
from model.checkers.turns import set_up
from model.language import _
from model.puzzles.puzzle import Answer, Puzzle, PuzzleTurn


def lessons() -> list[Puzzle]:
    opening = set_up(Table(USUAL_CORNERS[2]), turn=1)
    meeting = _position("a1 b1 b2 c1 c2 c3 d1 d2 d4 i5", "q1 p1 p2 o1 o2 o3 n1 n3 n4 j5")
    ladder = _position("a1 b1 b2 c1 c2 c3 d1 d4 g5 i6", "q1 p1 p2 o1 o2 n1 n2 n4 m7 k6")
    ending = _position("n1 n2 n3 o1 o2 p1 q1 l6 k4 j7", "a1 b1 b2 c1 c2 c3 d1 d2 d4 e7")
    return [
        Puzzle(
            GAME,
            opening,
            _("You are Blue. Step: click a marble, then an empty hole next to it."),
            _turn(
                opening,
                "n2-m7",
                _is_step,
                _("That is a step. It may go in any direction."),
                _("That was a hop, which comes next. First step to a hole beside the marble."),
            ),
            _("Follow the arrow, or pick your own. Dragging works too, as do the arrow keys and Enter."),
        ),
        Puzzle(
            GAME,
            meeting,
            _("Hop: jump over one marble, into the empty hole behind it."),
            _turn(
                meeting,
                "j5-h6",
                lambda move: not _is_step(move),
                _("That is a hop. Nothing is ever captured."),
                _("That was a step. Jump over a marble this time."),
            ),
            _("You may hop over any colour, your own too."),
        ),
        Puzzle(
            GAME,
            ladder,
            _("Hops join up into a ladder. Click the ringed marble, then the end of the arrow."),
            _turn(
                ladder,
                "p1-h7",
                lambda move: GAME.gain(ladder, move) > 5,
                _("All that in one move! Games are won by building ladders."),
                _("You can go much farther. Follow the arrow to its end."),
            ),
            _("You may turn after each hop, and stop wherever you like."),
        ),
        Puzzle(
            GAME,
            ending,
            _("The first to fill the far corner wins. Bring your last marble home."),
            _turn(
                ending,
                "e7-d3",
                lambda move: GAME.is_over(GAME.apply(ending, move)),
                _("You have won, and you know how to play!"),
                _("One hole of the goal is still empty. Move the last marble there."),
            ),
            _("On your turn, your goal is lit."),
        ),
    ]


def _is_step(move: Move) -> bool:
    return move[1] in NEIGHBOURS[move[0]]


def _position(north: str, south: str) -> State:
    marbles = tuple(mask_of(HOLE_NAMED[name] for name in names.split()) for names in (north, south))
    return set_up(Table(USUAL_CORNERS[2]), marbles, turn=1)


def _turn(
    state: State, shown: str, is_right: Callable[[Move], bool], praise: str, objection: str
) -> PuzzleTurn:
    right = [GAME.format_move(state, move) for move in GAME.moves(state) if is_right(move)]
    return PuzzleTurn(dict.fromkeys([shown, *right], Answer(praise)), objection)
