"""The Lab's lessons, and the steps of the Checkers tutorial."""

from collections.abc import Callable
from dataclasses import dataclass

from model.checkers import GAME
from model.checkers.board import HOLE_NAMED, NEIGHBOURS, mask_of
from model.checkers.state import USUAL_CORNERS, Move, State, Table
from model.checkers.turns import set_up
from model.files.document import parse_document
from model.files.saved_game import read_record
from model.language import _
from model.puzzles import Answer, Puzzle, PuzzleTurn
from model.search import Experiment, Switches

_TEXTBOOK = "{game: tree, tree: [[3, 12, 8], [2, 4, 6], [14, 5, 2]]}"


@dataclass(frozen=True)
class Lesson:
    title: str
    text: str
    position: str
    algorithm: str
    depth: int | None = None
    stepwise: bool = False  # it opens at the first step, rather than on the result
    compares: bool = False  # it opens on the comparison, rather than on the tree

    def experiment(self) -> Experiment:
        record = read_record(parse_document(self.position))
        switches = Switches(pruning=self.algorithm != "minimax")
        return Experiment(record.game, record.state, self.algorithm, switches, self.depth)


LESSONS = (
    Lesson(
        _("Minimax"),
        _(
            "Max moves first and wants a high leaf; Min replies and wants a low one. Minimax goes down to "
            "every leaf and carries the values back: the lowest at Min's nodes, the highest at Max's. "
            "Step forward with the right arrow key, and see why the tempting 14 is never reached."
        ),
        _TEXTBOOK,
        "minimax",
        stepwise=True,
    ),
    Lesson(
        _("Pruning"),
        _(
            "α is what Max is already sure of, and β what Min can already hold Max to. Once α ≥ β at a node, "
            "one of them will never let play come there, and its other moves are cut. The value is "
            "minimax's, from 11 nodes and not 13. Turn on Quiz, and call each cut before it is shown."
        ),
        _TEXTBOOK,
        "alphabeta",
        stepwise=True,
    ),
    Lesson(
        _("Move ordering"),
        _(
            "Alpha-beta can cut only once it has seen a good move. Here the worst move always comes first, "
            "and all 22 nodes are visited. Turn on Ordering, which tries the most promising child first: "
            "the value stays 13, and the work falls to 15 nodes. At best, the same work sees twice as deep."
        ),
        "{game: tree, tree: [[[3, 4], [1, 2]], [[7, 8], [5, 6]], [[15, 16], [12, 13]]]}",
        "alphabeta",
    ),
    Lesson(
        _("Transpositions"),
        _(
            "Cutting x and then y leaves the same block as y and then x. Minimax does not notice, and visits "
            "39,718 nodes for only 80 distinct blocks. Turn on Table, and each is searched once. Then turn "
            "on Symmetry: 5 × 4 × 3 and 5 × 3 × 4 are the same block, lying on another side."
        ),
        "{game: blocks, size: [5, 4, 4]}",
        "minimax",
    ),
    Lesson(
        _("Why six players differ"),
        _(
            "Three plies do not even reach Red's second move: five others come first. Paranoid search "
            "pretends that they all gang up, so that it can prune. Max^n lets each serve itself, and cannot. "
            "In Best-Reply only one opponent answers, so the same depth finds a two-move plan, and a higher "
            "value. Choose each algorithm, and look at its Tree."
        ),
        "{game: checkers, players: 6}",
        "paranoid",
        depth=3,
        compares=True,
    ),
)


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
