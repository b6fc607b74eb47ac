"""The tree that a person walks down, by pointing, by arrow keys or by a child's number."""

from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPaintEvent

from model.language import _, ngettext
from model.tree import GAME
from model.tree.readings import Readings, describe, leaf_text, readings_of
from model.tree.state import State, Tree
from view.board import AimedBoard
from view.controls.widgets import announce, column
from view.game_view import Scene
from view.paint.drawing import smooth_painter
from view.paint.theme import look
from view.places import ARROWS, CONFIRMING, Place, phrases, sentences
from view.tree.editor import ReadingBar
from view.tree.painting import Drawing, advised_line

_LARGEST_REREAD = 2000
_MOST_SPOKEN = 24  # nodes at once


class TreeBoard(AimedBoard[int]):
    scene: Scene[State, int]
    prompt = _("Click a child of the ringed node, or type its number and press Enter.")

    def __init__(self) -> None:
        super().__init__(GAME)
        self.setAccessibleName(_("The tree"))
        self._read: State | None = None  # whose readings are shown
        self._typed = ""
        self.reading = ReadingBar()
        self.reading.chosen.connect(self.start_chosen)
        self.setLayout(column(self.reading, None, margin=8))

    def show_scene(self, scene: Scene[State, int], animate: bool = False) -> None:
        if scene.state is not self._read:
            self._read = scene.state
            self.reading.show_readings(self._readings(scene.state))
        self.scene, self._typed = scene, ""
        self._aim(None)
        self.update()

    def drawing(self, state: State) -> Drawing:
        return Drawing(state, QRectF(self.rect()).adjusted(12, look.pixels(40), -12, -12))

    def places(self) -> list[Place]:
        state = self.scene.state
        drawing = self.drawing(state)
        box = QRectF(-drawing.radius, -drawing.radius, 2 * drawing.radius, 2 * drawing.radius)
        return [
            Place(_spoken_child(state.here, child), box.translated(spot.centre), partial(self._choose, child))
            for child, spot in enumerate(drawing.choices())
        ]

    def summary(self) -> str:
        children = [f"{place.name}." for place in self.places()[:_MOST_SPOKEN]]
        return sentences(self.news(), *children)

    def news(self) -> str:
        here = self.scene.state.here
        if not (count := len(here.children)):
            return _("The leaf is worth {value}.").format(value=leaf_text(here))
        words = ngettext("This node has {count} child.", "This node has {count} children.", count)
        return words.format(count=count)

    def _readings(self, state: State) -> Readings | None:
        """Until the first move. The other readings of a large tree take time, so they are left to the Lab."""
        if state.path:
            return None
        return (
            readings_of(state) if state.root.size <= _LARGEST_REREAD else Readings(state, describe(state), [])
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        line = advised_line(self.advice) if self.aimed is None else [self.aimed]
        with smooth_painter(self) as painter:
            self.drawing(self.scene.state).paint(painter, self.scene, line)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        count = len(self.scene.state.here.children)
        by, _down = ARROWS.get(event.key(), (0, 0))
        if by and count:
            self._aim(0 if self.aimed is None else (self.aimed + by) % count)
        elif event.text().isdecimal():
            longer = self._typed + event.text()
            self._typed = longer if 0 < int(longer) <= count else event.text()
            self._aim(int(self._typed) - 1 if 0 < int(self._typed) <= count else None)
        elif event.key() in CONFIRMING:
            self._choose(self.aimed)
        elif event.key() == Qt.Key.Key_Escape:
            self._typed = ""
            self._aim(None)
        else:
            super().keyPressEvent(event)
            return
        if self.aimed is not None:
            announce(self, _spoken_child(self.scene.state.here, self.aimed))

    def _under(self, point: QPointF) -> int | None:
        drawing = self.drawing(self.scene.state)
        distances = [QLineF(point, spot.centre).length() for spot in drawing.choices()]
        return distances.index(min(distances)) if distances and min(distances) < 2 * drawing.radius else None

    def _play(self, aimed: int) -> None:
        self.move_chosen.emit(aimed)


def _spoken_child(parent: Tree, child: int) -> str:
    tree = parent.children[child]
    if not tree.children:
        below = _("a leaf worth {value}").format(value=leaf_text(tree))
    elif tree.size <= _MOST_SPOKEN and tree.height <= 2:
        below = _("leading to {leaves}").format(leaves=_spoken_leaves(tree))
    else:
        below = ngettext("{count} child", "{count} children", len(tree.children))
        below = below.format(count=len(tree.children))
    return phrases(_("Child {number}").format(number=child + 1), tree.name, below)


def _spoken_leaves(tree: Tree) -> str:
    if not tree.children:
        return leaf_text(tree)
    return (", " if tree.height == 1 else f"; {_('or')} ").join(map(_spoken_leaves, tree.children))
