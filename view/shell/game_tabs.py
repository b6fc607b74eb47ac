"""The games in the top bar. The smaller ones and the plug-ins share one tab, so the bar never grows."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from model.language import _
from view.controls.widgets import Button, no_mnemonic, row

_OWN_TABS = 2


class GameTabs(QWidget):
    def __init__(self, tabs: Sequence[Button]) -> None:
        super().__init__()
        self._sharing = tabs[_OWN_TABS:]
        self.menu = QMenu(self)
        self.more = Button(_("More games"), self._open_menu, "flat", "down", icon_only=True)
        self.setLayout(row(*tabs[:_OWN_TABS], row(*self._sharing, self.more, spacing=0), spacing=3))
        for tab in self._sharing:
            self.menu.addAction(no_mnemonic(tab.accessibleName()), tab.click)
            tab.toggled.connect(partial(self._show_only, tab))
        self._show_only(self._sharing[0], True)

    def _show_only(self, shown: Button, is_chosen: bool) -> None:
        for tab in self._sharing if is_chosen else ():
            tab.setVisible(tab is shown)

    def _open_menu(self) -> None:
        shown = next(tab for tab in self._sharing if not tab.isHidden())
        self.menu.popup(shown.mapToGlobal(shown.rect().bottomLeft()))
