"""The tree that a person walks down, by pointing, by arrow keys or by a child's number."""

from functools import partial

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent

from model.language import _, ngettext
from model.tree.readings import Readings, describe, leaf_text, readings_of
from model.tree.state import State, Tree
from view.board import Board
from view.controls.widgets import announce, column
from view.game_view import Advice, Scene
from view.paint.theme import look
from view.places import Place, phrases, sentences
from view.tree.editor import ReadingBar
from view.tree.painting import Drawing, advised_line

_LARGEST_REREAD = 2000
_MOST_SPOKEN = 24  # nodes at once


class TreeBoard(Board):
    prompt = _("Click a child of the ringed node, or type its number and press Enter.")

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("The tree"))
        self._scene: Scene[State, int] | None = None
        self._advice: Advice | None = None
        self._aimed: int | None = None
        self._typed = ""
        self.reading = ReadingBar()
        self.reading.chosen.connect(self.start_chosen)
        self.setLayout(column(self.reading, None, margin=8))

    def show_scene(self, scene: Scene[State, int], animate: bool = False) -> None:
        if not self._scene or scene.state is not self._scene.state:
            self.reading.show_readings(self._readings(scene.state))
        self._scene, self._aimed, self._typed = scene, None, ""
        self.update()

    def show_advice(self, advice: Advice | None) -> None:
        self._advice = advice
        self.update()

    def drawing(self, state: State) -> Drawing:
        return Drawing(state, QRectF(self.rect()).adjusted(12, look.pixels(40), -12, -12))

    def places(self) -> list[Place]:
        if not self._scene:
            return []
        state = self._scene.state
        drawing = self.drawing(state)
        box = QRectF(-drawing.radius, -drawing.radius, 2 * drawing.radius, 2 * drawing.radius)
        return [
            Place(_spoken_child(state.here, child), box.translated(spot.centre), partial(self._play, child))
            for child, spot in enumerate(drawing.choices())
        ]

    def summary(self) -> str:
        children = [f"{place.name}." for place in self.places()[:_MOST_SPOKEN]]
        return sentences(self.news(), *children)

    def news(self) -> str:
        if not self._scene:
            return ""
        here = self._scene.state.here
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
        if self._scene:
            line = advised_line(self._advice) if self._aimed is None else [self._aimed]
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self.drawing(self._scene.state).paint(painter, self._scene, line)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._aim(self._child_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._aim(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._play(self._child_at(event.position()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        count = len(self._scene.state.here.children) if self._scene else 0
        by = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()))
        if by and count:
            self._aim(0 if self._aimed is None else (self._aimed + by) % count)
        elif event.text().isdecimal():
            longer = self._typed + event.text()
            self._typed = longer if 0 < int(longer) <= count else event.text()
            self._aim(int(self._typed) - 1 if 0 < int(self._typed) <= count else None)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._play(self._aimed)
        elif event.key() == Qt.Key.Key_Escape:
            self._typed = ""
            self._aim(None)
        else:
            super().keyPressEvent(event)

    def _child_at(self, point: QPointF) -> int | None:
        if not self._scene:
            return None
        drawing = self.drawing(self._scene.state)
        distances = [QLineF(point, spot.centre).length() for spot in drawing.choices()]
        return distances.index(min(distances)) if distances and min(distances) < 2 * drawing.radius else None

    def _aim(self, child: int | None) -> None:
        if self._scene and self._scene.interactive and child != self._aimed:
            self._aimed = child
            if child is not None:
                announce(self, _spoken_child(self._scene.state.here, child))
            self.update()

    def _play(self, child: int | None) -> None:
        if not (self._scene and self._scene.interactive):
            over = self._scene and not self._scene.state.here.children
            self.objected.emit(_("The game is over.") if over else _("It is not your turn."))
        elif child is None:
            self.objected.emit(self.prompt)
        else:
            self.move_chosen.emit(child)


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
