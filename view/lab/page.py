"""The Lab's page: settings above, the tree or the comparison in the middle, and cards beside it."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QButtonGroup, QMenu, QScrollArea, QStackedWidget, QWidget

from model.language import _
from view.controls.widgets import Button, Card, Label, Line, column, row, set_role
from view.lab.canvas import TreeCanvas
from view.lab.settings_bar import SettingsBar
from view.lab.side_cards import LessonCard, NodeCard, Pseudocode
from view.lab.step_bar import StepBar

if TYPE_CHECKING:
    from view.lab.comparison_panel import ComparisonPanel


class LabPage(QWidget):
    paste_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.lessons_menu, self.export_menu = QMenu(self), QMenu(self)
        self.edit_tree = Button(_("Your Tree…"))
        self.settings = SettingsBar()
        self.tree_tab, self.compare_tab = Button(_("Tree"), role="tab"), Button(_("Compare"), role="tab")
        self.result, self.counts = Line(role="heading"), Line(role="muted")
        self.caveat = Label(role="bad", wrap=True)
        self.stop = Button(_("Stop"), icon_name="stop")
        self.canvas, self.steps = TreeCanvas(), StepBar()
        self.lesson, self.code, self.node = LessonCard(), Pseudocode(), NodeCard()
        self.code_card = Card("", self.code)
        self._stage, self._tree_tools = QStackedWidget(), self._make_tree_tools()
        self._sidebar = self._make_sidebar()
        lessons = self._menu_button(_("Lessons"), self.lessons_menu, "hint")
        export = self._menu_button(_("Export"), self.export_menu, "export")
        top = row(lessons, self.edit_tree, None, self.settings, None, export)
        self.setLayout(column(top, row(self._make_stage(), self._sidebar, spacing=10), margin=12, spacing=10))
        self.setFocusProxy(self.canvas)
        self.canvas.node_chosen.connect(lambda: QTimer.singleShot(0, self, self._scroll_to_node))
        for hidden in (self.stop, self.caveat, self.lesson, self.code_card, self.node):
            hidden.hide()

    @cached_property
    def comparison(self) -> "ComparisonPanel":
        from view.lab.comparison_panel import ComparisonPanel  # pyqtgraph is slow to import

        panel = ComparisonPanel()
        self._stage.addWidget(panel)
        return panel

    def show_tab(self, comparing: bool) -> None:
        (self.compare_tab if comparing else self.tree_tab).setChecked(True)
        self._stage.setCurrentWidget(self.comparison if comparing else self._stage.widget(0) or self)
        self._tree_tools.setVisible(not comparing)
        if not comparing:
            self.canvas.setFocus()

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
            key.Key_Escape: self.stop,
        }
        if event.matches(QKeySequence.StandardKey.Paste):
            self.paste_wanted.emit()
        elif (button := buttons.get(key(event.key()))) and button.isVisible():
            button.click()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._sidebar.setFixedWidth(max(306, self.width() // 4))

    def _scroll_to_node(self) -> None:
        self._sidebar.ensureWidgetVisible(self.node, 0, 0)

    def _make_stage(self) -> Card:
        tabs = QButtonGroup(self)
        for tab in (self.tree_tab, self.compare_tab):
            tab.setCheckable(True)
            tabs.addButton(tab)
        self.tree_tab.setChecked(True)
        tree = QWidget()
        tree.setLayout(column(self.canvas, self.steps, spacing=4))
        self._stage.addWidget(tree)
        header = row(self.tree_tab, self.compare_tab, self.result, self.stop, self._tree_tools, spacing=2)
        header.insertSpacing(2, 12)
        header.setStretch(3, 1)
        card = Card("", header, self.counts, self.caveat, self._stage)
        card.body.setSpacing(3)
        card.body.setContentsMargins(12, 8, 12, 8)
        card.body.setStretch(3, 1)
        return card

    def _make_tree_tools(self) -> QWidget:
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

    def _make_sidebar(self) -> QScrollArea:
        cards = QWidget()
        set_role(cards, "clear")
        layout = column(self.lesson, self.code_card, self.node, None)
        layout.setStretch(2, 1000)
        cards.setLayout(layout)
        sidebar = QScrollArea(widgetResizable=True)
        sidebar.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        sidebar.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        sidebar.setWidget(cards)
        return sidebar

    @staticmethod
    def _menu_button(title: str, menu: QMenu, icon_name: str) -> Button:
        button = Button(title, icon_name=icon_name)
        button.clicked.connect(lambda: menu.popup(button.mapToGlobal(button.rect().bottomLeft())))
        return button
