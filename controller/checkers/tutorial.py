"""The first-game tutorial: a few lessons, each one move long, with the answer drawn on the board."""

from controller.puzzles import Solving
from controller.window.tools import Screen, Workspace
from model.checkers import GAME
from model.language import _
from view.puzzles import TutorialPage
from view.shell.main_window import PLAY
from view.text.lessons import lessons


class TutorialScreen(Screen):
    widget: TutorialPage

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.widget = page = TutorialPage()
        self.solving = Solving(page.stage, always_hints=True)
        self._lessons, self._index = lessons(), 0
        page.skip.clicked.connect(lambda: workspace.show_tool(PLAY))
        page.next.clicked.connect(lambda: self._teach(self._index + 1))
        self.solving.ended.connect(self._offer_next)

    def enter(self) -> None:
        self.workspace.mark_game(GAME)
        self._teach(0)

    def _teach(self, index: int) -> None:
        if index == len(self._lessons):
            self.workspace.show_game(GAME.name)
            return
        self._index, page = index, self.widget
        page.stage.show_headline(
            _("Lesson {number} of {count}").format(number=index + 1, count=len(self._lessons))
        )
        page.next.relabel(
            *((_("Play a Game"), "play") if index == len(self._lessons) - 1 else (_("Next"), "next"))
        )
        page.next.setEnabled(False)
        self.solving.begin(self._lessons[index])

    def _offer_next(self) -> None:
        self.widget.next.setEnabled(True)
        self.widget.next.setFocus()
