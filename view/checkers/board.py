"""The star that a person plays on, by mouse or by keyboard."""

from collections.abc import Iterable
from functools import partial
from math import pi, sin

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QApplication

from model.analysis import Analysis
from model.checkers import GAME
from model.checkers.board import CORNERS, HOLES, NAMES, TIPS, holes_in, opposite
from model.checkers.movement import objection, objection_to_marble, route
from model.checkers.state import Move
from model.coach.coach import Verdict
from model.errors import IllegalMoveError
from model.language import _, ngettext
from view.board import Board
from view.checkers import canvas, painting
from view.checkers.painting import CheckersScene, paint_arrow, paint_ring
from view.checkers.routes import Chain, movable
from view.checkers.woodwork import Star, distance, facing, wood
from view.controls.widgets import announce, make_action
from view.paint.drawing import faded, smooth_painter
from view.places import ARROWS, CONFIRMING, Place, neighbour, phrases, sentences
from view.review.marks import Annotations, paint_badge, verdict_colour
from view.scene import Advice
from view.text.pictures import picture_of

_SECONDS_A_HOP = 0.24


class CheckersBoard(Board):
    scene: CheckersScene
    prompt = _("Click or drag a marble, or use the arrow keys and Enter.")
    draws_thinking = True

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Chinese Checkers board"))
        self.weighed: list[painting.Arrow] = []
        self.chain: Chain | None = None  # the marble in hand, and its hops so far
        self.pointed: int | None = None  # under the mouse, or the keyboard's cursor
        self._by_keyboard = False
        self._sixths: int | None = None
        self._pressed_at: QPointF | None = None
        self._dragged_to: QPointF | None = None
        self._pressed_again = False  # on the marble in hand: a click, unless it becomes a drag
        self._flight: tuple[int, ...] = ()
        self._flight_box = QRect()
        self._canvas = canvas.Canvas()
        left = make_action(self, _("Turn Board Left"), "Ctrl+Left")
        left.setProperty("menu_only", True)
        left.triggered.connect(lambda: self.turn(-1))
        right = make_action(self, _("Turn Board Right"), "Ctrl+Right")
        right.setIconText(_("Turn Board"))
        right.triggered.connect(lambda: self.turn(1))
        self._hole_names = make_action(self, _("Hole Names"), "Ctrl+Shift+H", checkable=True)
        self._hole_names.setProperty("menu_only", True)
        self._hole_names.toggled.connect(lambda: self.update())
        for action in self.actions():
            action.setProperty("gives_no_help", True)
        self.motion.advanced.connect(self._repaint_flight)
        self.motion.finished.connect(self.update)

    @property
    def star(self) -> Star:
        return Star(QRectF(self.rect()), self._sixths or 0)

    @property
    def facing(self) -> str:
        return next(seat for seat in CORNERS if facing(seat) == self.star.sixths)

    @property
    def selected(self) -> int | None:
        """Where the marble in hand now stands."""
        return self.chain.holes[-1] if self.chain else None

    def finish_line(self, seat: str) -> QPointF:
        return self.star.transform.map(self.star.point(TIPS[opposite(CORNERS.index(seat))]) * 0.72)

    def begin_game(self) -> None:
        self._sixths = None

    def turn(self, sixths: int) -> None:
        self._sixths = (self.star.sixths + sixths) % 6
        self.update()

    def show_scene(self, scene: painting.CheckersScene, animate: bool = False) -> None:
        flies = animate and self._dragged_to is None
        changed = self._changed_by(scene) if flies else QRegion(self.rect())
        if self._sixths is None:
            self._sixths = facing(scene.viewer)
        chain, self.scene, self.weighed = self.chain, scene, []
        self.chain = self._pressed_at = self._dragged_to = None
        self.motion.stop()
        if flies:
            step = scene.recent[-1]
            by_hand = chain.routes.get(step.move[1]) if chain and chain.holes[0] == step.move[0] else None
            self._flight = by_hand or route(step.before, step.move)
            self.hops = len(self._flight) - 1
            self._flight_box = canvas.around(self.star, self.star.point(self._flight[0]))
            self.motion.start(_SECONDS_A_HOP * self.hops)
        self.update(changed if self.motion.running else QRegion(self.rect()))

    def show_advice(self, advice: Advice | None) -> None:
        if not self.motion.running:  # else it shows when the marble has landed
            for each in filter(None, (self.advice, advice)):
                routes = (arrow.holes for arrow in painting.arrows_of(self.scene, each))
                self.update(canvas.along(self.star, routes))
        self.advice = advice

    def show_thinking(self, analysis: Analysis | None) -> None:
        arrows = painting.weighed_arrows(self.scene, analysis) if analysis else []
        if not self.motion.running and arrows != self.weighed:
            changed = canvas.along(self.star, (arrow.holes for arrow in (*self.weighed, *arrows)))
            self.update(changed if arrows and self.weighed else QRegion(self.rect()))  # the trails come or go
        self.weighed = arrows

    def choices(self) -> list[int]:
        """The holes that may be chosen next, in reading order on screen."""
        if not self.scene.interactive:
            return []
        return self._in_reading_order(self.chain.routes if self.chain else movable(self.scene.state))

    def _in_reading_order(self, holes: Iterable[int]) -> list[int]:
        star = self.star
        return sorted(holes, key=lambda hole: (round(star.point(hole).y(), 3), star.point(hole).x()))

    # Reading aloud

    def places(self) -> list[Place]:
        star = self.star
        box = QRectF(-star.unit / 2, -star.unit / 2, star.unit, star.unit)
        return [
            Place(self._spoken(hole), box.translated(star.pixel(hole)), partial(self._press, hole))
            for hole in self._in_reading_order(HOLES)
        ]

    def summary(self) -> str:
        """From the seat to move onwards."""
        state, lines = self.scene.state, []
        for colour, own in enumerate(state.marbles):
            holes = ", ".join(NAMES[hole] for hole in holes_in(own))
            words = _("{name}, {home} in the goal: {holes}.")
            home = (own & state.table.goals[colour]).bit_count()
            lines.append(words.format(name=self._title(colour), home=home, holes=holes))
        return sentences(*lines[state.turn :], *lines[: state.turn])

    def _spoken(self, hole: int) -> str:
        state, chain = self.scene.state, self.chain
        in_goal = state.table.goals[state.turn] >> hole & 1
        goal = _("in {name}'s goal").format(name=self._title(state.turn)) if in_goal else ""
        if chain and hole == self.selected:
            return phrases(NAMES[hole], _("marble in hand"), goal)
        if chain and hole in chain.routes and self.scene.shows_destinations:
            return phrases(picture_of(GAME).choice(state, (chain.holes[0], hole))["title"], goal)
        colour = None if chain and hole == chain.holes[0] else state.colour_at(hole)
        return phrases(NAMES[hole], _("empty") if colour is None else self._title(colour), goal)

    def _title(self, colour: int) -> str:
        return painting.style_of(self.scene, colour).title

    def _press(self, hole: int) -> None:
        puts_back = self.chain and self.chain.holes == (hole,)
        self._put_back(hole) if puts_back else self._choose(hole)

    def _put_back(self, hole: int) -> None:
        self.pointed = hole
        self._hold(None)
        announce(self, _("The marble is put back."))

    # Mouse

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._by_keyboard = False
        hole = self.star.hole_at(event.position())
        if event.button() != Qt.MouseButton.LeftButton or hole is None:
            self._hold(None)
            return
        self._pressed_again = hole == self.selected
        if hole != self.selected:
            self._choose(hole)
        self._pressed_at = event.position() if hole == self.selected else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        position = event.position()
        is_far = self._pressed_at and distance(position, self._pressed_at) >= QApplication.startDragDistance()
        if is_far or self._dragged_to is not None:
            self._dragged_to = position
            self.update()
        self._by_keyboard = False
        self._point_at(self.star.hole_at(position))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        hole = self.star.hole_at(event.position())
        if self._dragged_to is None:
            if self._pressed_at and self._pressed_again and self.chain:
                self._choose(self.chain.holes[-1]) if self.chain.has_hopped else self._hold(None)
        else:
            if self.chain and hole is not None and hole != self.selected:
                self._drop((self.chain.holes[0], hole))
            self.update()
        self._pressed_at = self._dragged_to = None

    def leaveEvent(self, event: QEvent) -> None:
        if not self._by_keyboard:
            self._point_at(None)

    # Keyboard

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, choices, before = event.key(), self.choices(), self.scene.state
        if key == Qt.Key.Key_Escape and self.chain:
            self._put_back(self.chain.holes[0])
        elif not choices or key not in (*CONFIRMING, *ARROWS):
            super().keyPressEvent(event)
            return
        elif not self._by_keyboard or self.pointed not in choices:
            self._point_at_first(choices)
        elif key in CONFIRMING:
            self._choose(self.pointed)
            if self.chain and not self.chain.has_hopped:
                self._point_at_first(self.choices())
        else:
            pixels = list(map(self.star.pixel, choices))
            self.pointed = choices[neighbour(pixels, choices.index(self.pointed), *ARROWS[key])]
        self._by_keyboard = True
        if self.scene.state is before and self.pointed in self.choices():
            announce(self, self._spoken(self.pointed))
        self.update()

    def _point_at_first(self, choices: list[int]) -> None:
        """Start from the hinted hole, if there is one."""
        hinted = self.advice.analysis.move.split("-") if self.advice and self.advice.is_hint else []
        self.pointed = next((hole for hole in choices if NAMES[hole] in hinted), choices[0])

    # Choosing

    def _choose(self, hole: int) -> None:
        state = self.scene.state
        if not self.scene.interactive:
            self.objected.emit(_("The game is over.") if state.over else _("It is another player's turn."))
        elif self.chain and (state.colour_at(hole) != state.turn or hole in self.chain.holes):
            self._go_on(self.chain, hole)
        elif reason := objection_to_marble(state, hole):
            self.objected.emit(reason)
        else:
            self._hold(Chain(state, (hole,)))

    def _go_on(self, chain: Chain, hole: int) -> None:
        try:
            found = chain.choose(hole)
        except IllegalMoveError as error:
            self.objected.emit(str(error))
        else:
            self._hold(found) if isinstance(found, Chain) else self.move_chosen.emit(found)

    def _drop(self, move: Move) -> None:
        """Letting go of a dragged marble ends the move."""
        if reason := objection(self.scene.state, move):
            self.objected.emit(reason)
        else:
            self.move_chosen.emit(move)

    def _hold(self, chain: Chain | None) -> None:
        self.chain = chain
        self._pressed_at = self._dragged_to = None
        self.objected.emit("")
        if chain and chain.has_hopped:
            self.prompted.emit(chain.prompt())
        elif chain:
            count = len(chain.routes)
            words = ngettext("{hole}, {count} destination", "{hole}, {count} destinations", count)
            announce(self, words.format(hole=NAMES[chain.holes[0]], count=count))
        self.update()

    def _point_at(self, hole: int | None) -> None:
        if hole != self.pointed:
            self.pointed = hole
            may_choose = hole in self.choices()
            self.setCursor(Qt.CursorShape.PointingHandCursor if may_choose else Qt.CursorShape.ArrowCursor)
            if self.scene.interactive:
                self.update()

    # Painting

    def paintEvent(self, event: QPaintEvent) -> None:
        star, scene, flying = self.star, self.scene, self.motion.running
        with smooth_painter(self) as painter:
            painter.setTransform(star.transform)
            self._canvas.draw_woodwork(painter, star, scene)
            self._canvas.draw_goal(painter, star, scene)
            self._paint_marbles(painter, QRectF(event.rect()))
            painting.paint_excused(
                painter, star, scene, (scene.recent[-1].before if flying else scene.state).finished
            )
            for trail in self._trails():
                if event.region().intersects(canvas.along(star, [trail.holes])):
                    painting.paint_trail(painter, star, trail)
            if self._hole_names.isChecked():
                painting.paint_hole_names(painter, star)
            for arrow in () if flying else self.weighed:
                painting.paint_weighed(painter, star, arrow)
            if self.advice and not flying:
                painting.paint_advice(painter, star, scene, self.advice)
            if scene.interactive:
                self._paint_choices(painter)
            if flying:
                spot, lift = self._flying_at()
                painting.paint_resting_marble(painter, spot, scene.styles[scene.recent[-1].mover], lift)

    def _trails(self) -> list[painting.Trail]:
        """Those of the last round make way for a marble in hand, and for the arrows of a search."""
        scene, chain = self.scene, self.chain
        if chain:
            own = painting.Trail(chain.holes, painting.style_of(scene, scene.state.turn), True)
            return [own] if chain.has_hopped else []
        if self.motion.running:
            return painting.trails_of(scene, scene.recent[:-1])
        return [] if self.weighed else painting.trails_of(scene, scene.recent)

    def _paint_marbles(self, painter: QPainter, dirty: QRectF) -> None:
        star = self.star
        near = QRectF(star.to_board(dirty.topLeft()), star.to_board(dirty.bottomRight())).adjusted(
            -1, -1, 1, 1
        )
        lifted = (self.chain and self.chain.holes[0], self._flight[-1] if self.motion.running else None)
        for colour, own in enumerate(self.scene.state.marbles):
            for hole in holes_in(own):
                if hole not in lifted and near.contains(star.point(hole)):
                    self._canvas.draw_marble(painter, star, hole, painting.style_of(self.scene, colour))

    def _paint_choices(self, painter: QPainter) -> None:
        star, state, choices = self.star, self.scene.state, self.choices()
        style = painting.style_of(self.scene, state.turn)
        if chain := self.chain:
            here = star.point(chain.holes[-1])
            shown = chain.routes if self.scene.shows_destinations else {}
            for hole in shown.keys() - {chain.holes[-1]}:
                painting.paint_destination(painter, star.point(hole))
            if self.pointed is not None and len(way := shown.get(self.pointed, ())) > 1:
                painting.paint_arrow(painter, star, way, style.colour, 0.12)
            painting.paint_ring(painter, here, 0.52, wood().ink, 0.06)
            held = star.to_board(self._dragged_to) if self._dragged_to else here
            painting.paint_resting_marble(painter, held, style, 1.0 if self._dragged_to else 0.3)
        if self.pointed in choices:
            ink = faded(wood().ink, 1.0 if self._by_keyboard else 0.55)
            painting.paint_ring(
                painter, star.point(self.pointed), 0.49, ink, 0.08 if self._by_keyboard else 0.05
            )
        if chain and chain.holes[-1] in choices and not self._dragged_to:
            painting.paint_stay_badge(painter, star.point(chain.holes[-1]))

    def _flying_at(self) -> tuple[QPointF, float]:
        """Where the moving marble is, and how high."""
        legs = len(self._flight) - 1
        leg = min(legs - 1, int(self.motion.progress * legs))
        share = self.motion.progress * legs - leg
        start, end = (self.star.point(hole) for hole in self._flight[leg : leg + 2])
        height = 1.0 if distance(start, end) > 1.2 else 0.3
        return start + (end - start) * (share * share * (3 - 2 * share)), height * sin(pi * share)

    def _repaint_flight(self) -> None:
        box = canvas.around(self.star, self._flying_at()[0])
        self.update(box.united(self._flight_box))
        self._flight_box = box

    def _changed_by(self, scene: painting.CheckersScene) -> QRegion:
        """What the first frame of the scene's last move must repaint."""
        at_rest = self._sixths is not None and not self.motion.running and not self.advice
        if not (at_rest and (self.scene.state, self.scene.styles) == (scene.recent[-1].before, scene.styles)):
            return QRegion(self.rect())
        marks: list[tuple[int, ...]] = [] if self.pointed is None else [(self.pointed,)]
        if self.chain:
            marks += [self.chain.holes, *self.chain.routes.values()]
        if self.chain or self.weighed:  # these hid the trails
            marks += [trail.holes for trail in painting.trails_of(scene, scene.recent[:-1])]
            marks += [arrow.holes for arrow in self.weighed]
        return canvas.changed_at_take_off(self.star, self.scene, scene).united(canvas.along(self.star, marks))


_BESIDE = QPointF(0.42, -0.42)


def paint_annotations(
    painter: QPainter, board: CheckersBoard, scene: CheckersScene, shown: Annotations
) -> None:
    star = board.star
    painter.setTransform(star.transform)
    for seat, holes in shown.marks:
        colour = scene.styles[seat].colour
        paint_ring(painter, star.point(holes[0]), 0.54, "white", 0.18)
        paint_ring(painter, star.point(holes[0]), 0.54, colour, 0.1)
        if len(holes) > 1:
            paint_arrow(painter, star, holes, colour, 0.11)
    if shown.verdict is None:
        return
    if shown.better:
        holes = route(scene.recent[-1].before, shown.better)
        paint_arrow(painter, star, holes, verdict_colour(Verdict.BEST), 0.08, dashed=True)
        paint_badge(painter, star.point(holes[-1]), 0.26, Verdict.BEST)
    if shown.unplayed:
        holes = route(scene.state, shown.unplayed)
        paint_arrow(painter, star, holes, verdict_colour(shown.verdict), 0.08, dashed=True)
    _start, end = shown.unplayed or scene.recent[-1].move
    paint_badge(painter, star.point(end) + _BESIDE, 0.36, shown.verdict)
