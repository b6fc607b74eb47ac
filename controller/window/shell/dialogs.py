"""The dialogs of the table: New Game, a change of seat, and help."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QWidget

from controller.window.games.open_games import OpenGames
from controller.window.tools import Workspace
from model import __version__
from model.language import _
from model.player import Player, bot
from model.record import Record
from view.controls.dialogs import FormDialog
from view.controls.seat_editor import SeatEditor
from view.controls.widgets import Label
from view.game_view import view_of
from view.shell.help import HowToPlay, ShortcutList


class Dialogs(QObject):
    def __init__(self, workspace: Workspace, open_games: OpenGames) -> None:
        super().__init__(workspace.window)
        self._workspace, self._open_games, self._window = workspace, open_games, workspace.window

    def new_game(self) -> None:
        game = self._workspace.record.game
        form, last = view_of(game).setup_form(self._bots()), self._open_games.last_table(game)
        form.use_memory(self._workspace.settings)
        form.use_jobs(self._workspace.jobs)
        form.show_table(last.root.state, last.seats)
        title = _("New game of {game}").format(game=game.title)
        FormDialog(
            self._window, title, form, _("Start"), lambda: self._open_games.start(Record(game, *form.table()))
        ).open()

    def change_seat(self, name: str) -> None:
        record, turns = self._workspace.record, self._open_games.turns
        title = view_of(record.game).styles(record.state, record.seats)[name].title
        editor = SeatEditor(record.game, title, self._bots())
        editor.setMinimumWidth(420)
        editor.show_seat(record.seats[name])

        def hand_over() -> None:
            if turns.record is record:
                turns.change_seat(name, editor.seat())

        FormDialog(
            self._window, _("Who plays {seat}?").format(seat=title), editor, _("Take the Seat"), hand_over
        ).open()
        editor.name.setFocus()

    def how_to_play(self) -> None:
        game = self._workspace.record.game
        self._inform(_("How to play {game}").format(game=game.title), HowToPlay(view_of(game)))

    def shortcuts(self, menus: list[QMenu]) -> None:
        self._inform(_("Keyboard shortcuts"), ShortcutList(menus))

    def about(self) -> None:
        text = _(
            "Play against minimax and see how it thinks.\n\nFree software under the MIT licence, "
            "built with Qt (LGPL). Final Fantasy, Triple Triad and the names of its cards belong to "
            "Square Enix, which has no part in Plyground."
        )
        self._inform(f"Plyground {__version__}", Label(text, wrap=True))

    def _inform(self, title: str, body: QWidget) -> None:
        FormDialog(self._window, title, body, _("Close")).open()

    def _bots(self) -> list[Player]:
        return list(map(bot, self._workspace.settings.bots))
