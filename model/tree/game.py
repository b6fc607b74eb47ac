"""A written tree behind the game protocol."""

from collections.abc import Hashable, Mapping, Sequence
from random import Random

from model.errors import IllegalMoveError, quoted
from model.evaluation import Evaluation
from model.files.field import Field
from model.game import Game, Outcome
from model.language import _
from model.tree import position
from model.tree.making import random_tree
from model.tree.readings import describe
from model.tree.state import MAX, MOST_PLAYERS, USUAL_LEVELS, State, Tree, format_tree, grouped, leaf
from model.tree.text import is_tree_document, read_document, read_notation

_TEXTBOOK = (3, 12, 8, 2, 4, 6, 14, 5, 2)
_NUMBERED = tuple(f"p{number}" for number in range(1, MOST_PLAYERS + 1))
_LARGEST_WRITTEN = 40  # nodes, in one line of a diagram
_MOST_LINES = 50


def _seats(state: State) -> tuple[str, ...]:
    return USUAL_LEVELS if state.players == 2 else _NUMBERED[: state.players]


class WrittenValue(Evaluation[State]):
    """A leaf is worth what is written, and any other node the average of its children."""

    def parts(self, state: State, seat: str) -> Mapping[str, float]:
        label = _("Average of the children") if state.here.children else _("Value of the leaf")
        return {label: self.score(state, seat)}

    def score(self, state: State, seat: str) -> float:
        return state.here.scores[_seats(state).index(seat)]


class TreeGame(Game[State, int]):
    name = "tree"
    title = _("Game Tree")
    position_keys = position.KEYS
    evaluation = WrittenValue()

    seats = staticmethod(_seats)
    read_position = staticmethod(position.read_position)
    write_position = staticmethod(position.write_position)
    read_notation = staticmethod(read_notation)

    def opening(self, rng: Random) -> State:
        return State.at_root(grouped([leaf(float(value)) for value in _TEXTBOOK], (3, 3)))

    def opening_for(self, seats: int, rng: Random) -> State:
        """For a tournament, which would learn nothing from the textbook's one tree."""
        if not 2 <= seats <= MOST_PLAYERS:
            return self.opening(rng)
        return State.at_root(random_tree(3, 6, seats, rng))

    def to_move(self, state: State) -> str:
        return self.seats(state)[state.turn]

    def moves(self, state: State) -> Sequence[int]:
        return () if state.is_chance else range(len(state.here.children))

    def apply(self, state: State, move: int) -> State:
        return state.child(move)

    def is_over(self, state: State) -> bool:
        return not state.here.children

    def outcome(self, state: State) -> Outcome:
        if state.here.children:
            return Outcome()
        scores = dict(zip(self.seats(state), state.here.scores, strict=True))
        ranks = sorted(set(scores.values()), reverse=True)
        places = tuple(tuple(seat for seat in scores if scores[seat] == rank) for rank in ranks)
        return Outcome(places, True, _("The leaf is worth {value}.").format(value=format_tree(state.here)))

    def is_chance(self, state: State) -> bool:
        return state.is_chance

    def chances(self, state: State) -> Sequence[tuple[int, float]]:
        return list(enumerate(position.odds_of(state.here))) if state.is_chance else ()

    def canonical(self, state: State) -> Hashable:
        """Every node of a tree is a position of its own, but equal subtrees mirror each other."""
        return state.here, len(state.path) % (len(state.levels) if state.players == 2 else state.players)

    def viewpoint(self, state: State) -> str | None:
        return MAX if state.players == 2 else None

    def is_small(self, state: State) -> bool:
        return True

    def read_foreign(self, document: Field) -> State | None:
        """A tree with no `game` key. Other lists and mappings are left for a message about that key."""
        return read_document(document) if is_tree_document(document) else None

    def format_move(self, state: State, move: int) -> str:
        return str(move + 1)

    def parse_move(self, state: State, text: str) -> int:
        count, number = len(state.here.children), text.strip()
        if not count:
            raise IllegalMoveError(_("The game is over: this is a leaf."))
        if not (number.isascii() and number.isdigit() and len(number) < 10 and 1 <= int(number) <= count):
            message = _("{text} is not a move. Give a child's number, from 1 to {count}.")
            raise IllegalMoveError(message.format(text=quoted(text), count=count))
        return int(number) - 1

    def seat_title(self, seat: str) -> str:
        if seat in _NUMBERED:
            return _("Player {number}").format(number=_NUMBERED.index(seat) + 1)
        return _("Max") if seat == MAX else _("Min")

    def diagram(self, state: State) -> str:
        children = state.here.children
        lines = [f"{number}: {_summary(child)}" for number, child in enumerate(children[:_MOST_LINES], 1)]
        if len(children) > _MOST_LINES:
            lines.append(_("… and {count:,} more").format(count=len(children) - _MOST_LINES))
        if not state.path:
            lines.insert(0, describe(state))
        return "\n".join(lines) or format_tree(state.here)


def _summary(tree: Tree) -> str:
    if tree.size > _LARGEST_WRITTEN:
        return _("a subtree of {count:,} nodes").format(count=tree.size)
    return " ".join(format_tree(tree).split())
