"""The built-in lessons: each a position, the settings to search it with, and a paragraph."""

from dataclasses import dataclass

from model.files.document import parse_document
from model.files.saved_game import read_record
from model.lab.experiment import Experiment, Switches
from model.language import _

_TEXTBOOK = "{game: tree, tree: [[3, 12, 8], [2, 4, 6], [14, 5, 2]]}"


@dataclass(frozen=True)
class Lesson:
    name: str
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
        "minimax",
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
        "pruning",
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
        "ordering",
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
        "transpositions",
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
        "six-players",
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
