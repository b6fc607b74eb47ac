"""The Lab's page: settings above, the tree or the comparison in the middle, and cards beside it."""

from collections.abc import Callable
from enum import Enum, auto

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from model.language import _
from view.controls.panels import Scrolling, one_of
from view.controls.widgets import Button, Card, Label, Line, column, row, set_role, tooltip
from view.lab.canvas import TreeCanvas
from view.lab.exercises import AnswerBar
from view.lab.settings_bar import SettingsBar
from view.lab.side_cards import ComparisonPanel, LessonCard, NodeCard, Pseudocode, WhyCard
from view.lab.step_bar import StepBar
from view.paint.theme import look
from view.text.marking import can_be_filled_in
from view.tree.editor import ReadingBar

_PROJECTOR_SCALE, _USUAL_HEIGHT = 1.5, 720  # on a taller page, the scale grows in step
_ROOM_FOR_CARDS = 1500  # on a narrower projector, the tree has the whole width


class Tab(Enum):
    TREE = auto()
    FILL_IN = auto()
    COMPARE = auto()


class LabPage(QWidget):
    paste_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.lessons_menu, self.export_menu = QMenu(self), QMenu(self)
        self.edit_tree, self.worksheet = Button(_("Your Tree…")), Button(_("Worksheet…"))
        self.projector = Button(_("Projector"), self._fit)
        self.projector.setCheckable(True)
        self.projector.setToolTip(tooltip(_("Large text and thick lines (P)")))
        self.settings = SettingsBar()
        self._is_summary = False
        titles = {Tab.TREE: _("Tree"), Tab.FILL_IN: _("Fill In"), Tab.COMPARE: _("Compare")}
        self.tabs = {tab: Button(title, role="tab") for tab, title in titles.items()}
        self._after_tabs = QWidget()
        self.why = WhyCard()
        self.result, self.counts = Line(role="heading"), Line(role="muted")
        self.caveat = Label(role="bad", wrap=True)
        self.stop = Button(_("Stop"), icon_name="stop")
        self.reading = ReadingBar()
        self.canvas, self.steps, self.answers = TreeCanvas(), StepBar(), AnswerBar()
        self.comparison = ComparisonPanel()
        self.lesson, self.code, self.node = LessonCard(), Pseudocode(), NodeCard()
        self.code_card = Card("", self.code)
        self.one_line = Button(
            _("One Line"), lambda: self.canvas.follow_line(self.one_line.isChecked()), "flat"
        )
        self._stage, self._whole_tools = QStackedWidget(), self._make_whole_tools()
        self._sidebar = Scrolling(column(self.lesson, self.code_card, self.node, None))
        self._sidebar.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        lessons = self._menu_button(_("Lessons"), self.lessons_menu, "hint")
        export = self._menu_button(_("Export"), self.export_menu, "export")
        top = row(lessons, self.edit_tree, self.worksheet, None, self.projector, export)
        middle = row(column(self.why, self._make_stage(), spacing=10), self._sidebar, spacing=10)
        self.setLayout(column(top, self.settings, middle, margin=12, spacing=10))
        self.setFocusProxy(self.canvas)
        self.canvas.node_chosen.connect(lambda: QTimer.singleShot(0, self, self._scroll_to_node))
        self.canvas.layout_changed.connect(self.arrange)
        for hidden in (self.stop, self.caveat, self.lesson, self.why):
            hidden.hide()
        self.arrange()

    @property
    def tab(self) -> Tab:
        return next(tab for tab, button in self.tabs.items() if button.isChecked())

    @tab.setter
    def tab(self, tab: Tab) -> None:
        self.tabs[tab].setChecked(True)

    def arrange(self) -> None:
        """Show the parts that suit the tab and the trace. While a search runs, they stay as they were."""
        tab, canvas = self.tab, self.canvas
        self._stage.setCurrentIndex(tab == Tab.COMPARE)
        if trace := canvas.outline and canvas.outline.trace:
            self._is_summary = trace.is_summary
            self.tabs[Tab.FILL_IN].setVisible(can_be_filled_in(trace))
        is_fixed = self._is_summary and not self.why.isHidden()
        self.settings.setVisible(not is_fixed)
        for part in (self.tabs[Tab.TREE], self.tabs[Tab.COMPARE], self._after_tabs):
            part.setVisible(not is_fixed)
        self.node.picture.share = 0.51 if is_fixed else 0.41
        self.steps.setVisible(tab == Tab.TREE and not is_fixed)
        self.answers.setVisible(tab == Tab.FILL_IN)
        self.one_line.setChecked(canvas.along_line)
        self.one_line.setVisible(tab == Tab.TREE and bool(trace) and not (trace and trace.is_summary))
        self._whole_tools.setVisible(tab != Tab.COMPARE and not canvas.along_line)
        self.code_card.setVisible(tab != Tab.COMPARE and bool(self.code.lines) and not is_fixed)
        if tab == Tab.FILL_IN and self.code.lines:
            self.code.show_lines(self.code.lines, None)
        self.node.setVisible(tab != Tab.FILL_IN and bool(self.node.title.text()))
        self.node.setEnabled(bool(trace))
        self.node.picture.fit()
        self._fit()

    def forget_position(self) -> None:
        self.code.lines = ()
        self.node.title.clear()
        self.tabs[Tab.FILL_IN].hide()

    def show_status(self, result: str, counts: str, caveat: str = "") -> None:
        self.result.setText(result)
        self.counts.setText(counts)
        self.caveat.setText(caveat)
        self.caveat.setVisible(bool(caveat))

    def event(self, event: QEvent) -> bool:
        """Here Paste takes a tree into the Lab, and not a position onto the table."""
        overriding = event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent)
        if overriding and event.matches(QKeySequence.StandardKey.Paste):  # type: ignore[attr-defined]
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps, key = self.steps, Qt.Key
        buttons = {
            key.Key_Home: steps.first,
            **dict.fromkeys((key.Key_Left, key.Key_PageUp), steps.back),  # a presenter's clicker sends pages
            key.Key_Space: steps.play,
            **dict.fromkeys((key.Key_Right, key.Key_PageDown), steps.forward),
            key.Key_End: steps.last,
            key.Key_Y: steps.cut,
            key.Key_N: steps.no_cut,
            key.Key_Q: steps.quiz,
            key.Key_P: self.projector,
            key.Key_Escape: self.stop,
        }
        if event.matches(QKeySequence.StandardKey.Paste):
            self.paste_wanted.emit()
        elif (button := buttons.get(key(event.key()))) and button.isVisible():
            button.click()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        scale = (
            _PROJECTOR_SCALE * max(1.0, self.height() / _USUAL_HEIGHT) if self.projector.isChecked() else 1.0
        )
        self._sidebar.setFixedWidth(
            max(look.pixels(306), round((0.29 if self.why.isHidden() else 0.35) * self.width()))
        )
        self._sidebar.setVisible(scale == 1 or self.width() >= _ROOM_FOR_CARDS)
        self.reading.enlarge(look.pixels(16) if scale > 1 else None)
        self.canvas.magnify(max(scale, look.scale), is_projected=scale > 1)
        self.code.magnify(max(scale, look.scale))
        self.steps.enlarge(scale)
        set_role(self.result, "title" if scale > 1 else "heading")
        for label in (self.counts, self.lesson.text, self.answers.sentence, self.why.sentence):
            label.setStyleSheet(f"font-size: {look.pixels(16)}pt" if scale > 1 else "")

    def _scroll_to_node(self) -> None:
        self._sidebar.ensureWidgetVisible(self.node, 0, 0)

    def _make_stage(self) -> Card:
        one_of(self, self.tabs.values())
        tree = QWidget()
        tree.setLayout(column(self.canvas, self.steps, self.answers, spacing=4))
        self._stage.addWidget(tree)
        self._stage.addWidget(self.comparison)
        self.one_line.setCheckable(True)
        self.one_line.setToolTip(tooltip(_("Unfold only the line through the selected node (L)")))
        self._after_tabs.setFixedWidth(10)
        header = row(
            *self.tabs.values(),
            self._after_tabs,
            self.result,
            self.stop,
            self._whole_tools,
            self.one_line,
            spacing=2,
        )
        header.setStretch(4, 1)
        card = Card("", header, self.counts, self.reading, self.caveat, self._stage)
        card.body.setSpacing(3)
        card.body.setContentsMargins(12, 8, 12, 8)
        card.body.setStretch(4, 1)
        return card

    def _make_whole_tools(self) -> QWidget:
        canvas, folding = self.canvas, QMenu(self)
        folding.addAction(_("Fold or Unfold the Selected Node\tEnter"), canvas.fold_selected)
        folding.addAction(_("Fold All but This Line"), canvas.fold_around_selected)
        folding.addAction(_("Unfold All"), canvas.unfold_all)
        zooms: tuple[tuple[str, Callable[[], None], str], ...] = (
            (_("Zoom out (−)"), lambda: canvas.zoom(-2), "minus"),
            (_("Zoom in (+)"), lambda: canvas.zoom(2), "plus"),
            (_("Show the whole tree (0)"), canvas.fit, "fit"),
        )
        fold = self._menu_button(_("Fold"), folding, "")
        set_role(fold, "flat")
        tools = QWidget()
        tools.setLayout(row(fold, *(Button(t, act, "flat", icon, True) for t, act, icon in zooms), spacing=0))
        return tools

    @staticmethod
    def _menu_button(title: str, menu: QMenu, icon_name: str) -> Button:
        button = Button(title, icon_name=icon_name)
        button.clicked.connect(lambda: menu.popup(button.mapToGlobal(button.rect().bottomLeft())))
        return button
