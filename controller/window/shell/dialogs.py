"""The dialogs of the table: New Game, a change of seat, resigning, and help."""

from dataclasses import replace

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QWidget

from controller.checkers import WORKSHOP
from controller.window.games.open_games import OpenGames
from controller.window.tools import Workspace
from model import __version__
from model.language import _
from model.player import PERSON, Player, bot
from model.record import Record
from model.wording import listed
from view.controls.dialogs import FormDialog
from view.controls.seat_editor import SeatEditor
from view.controls.widgets import Label, unannounced
from view.game_view import view_of
from view.paint.theme import look
from view.shell.help import HowToPlay, ShortcutList


class Dialogs(QObject):
    def __init__(self, workspace: Workspace, open_games: OpenGames) -> None:
        super().__init__(workspace.window)
        self._workspace, self._open_games, self._window = workspace, open_games, workspace.window

    def new_game(self) -> None:
        game, turns = self._workspace.record.game, self._open_games.turns
        # Guests keep their seats.
        last = turns.record if turns.elsewhere else self._open_games.tables.last(game)
        with unannounced():
            form = view_of(game).setup_form(self._bots())
            form.use_memory(self._workspace.settings)
            form.use_jobs(self._workspace.jobs)
            form.show_table(last.next_start, last.sitting)

        def start() -> None:
            self._open_games.start(Record(game, *form.table()))
            self._workspace.people.welcome(self._workspace.record)

        title = _("New game of {game}").format(game=game.title)
        self._open_with_seats(FormDialog(self._window, title, form, _("Start"), start))

    def change_seat(self, name: str) -> None:
        """Take the Seat seats a person, unless the user has chosen a computer here or is renaming one."""
        record, turns = self._workspace.record, self._open_games.turns
        title, before = view_of(record.game).titles(record)[name], record.sitting[name]
        editor = SeatEditor(record.game, title, self._bots())
        editor.setMinimumWidth(look.pixels(400))
        editor.show_seat(before)

        def is_taking() -> bool:
            is_renaming = before.name and editor.seat() != before and not editor.seat().player.is_person
            return not (before.player.is_person or editor.computer_chosen or is_renaming)

        def hand_over() -> None:
            if turns.record is record:
                turns.change_seat(
                    name, replace(editor.seat(), player=PERSON) if is_taking() else editor.seat()
                )
                self._workspace.people.welcome(record)

        dialog = FormDialog(self._window, _("Who plays {seat}?").format(seat=title), editor, "", hand_over)
        editor.changed.connect(
            lambda: dialog.confirm.relabel(_("Take the Seat") if is_taking() else _("Done"))
        )
        editor.changed.emit()
        self._open_with_seats(dialog)
        editor.name.setFocus()

    def resign(self) -> None:
        turns, record = self._open_games.turns, self._workspace.record
        if (seat := turns.would_resign) is None:
            return
        titles = view_of(record.game).titles(record)
        side = listed(list(dict.fromkeys(titles[ally] for ally in record.game.allies(record.state, seat))))
        words = _("{name} will take the last place that is free. Anyone else may play on.").format(name=side)

        def resign() -> None:
            if turns.record is record and seat in record.live.still_playing():
                turns.resign(seat)

        title = _("Resign for {name}?").format(name=titles[seat])
        FormDialog(self._window, title, Label(words, wrap=True), _("Resign"), resign).open()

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

    def _open_with_seats(self, dialog: FormDialog) -> None:
        for editor in dialog.findChildren(SeatEditor):
            editor.game = self._workspace.record.game  # a form knows only the built-in evaluations
            editor.name.offer(self._workspace.people.names)
            editor.workshop_wanted.connect(dialog.reject)
            editor.workshop_wanted.connect(lambda: self._workspace.show_tool(WORKSHOP))
        dialog.open()

    def _inform(self, title: str, body: QWidget) -> None:
        FormDialog(self._window, title, body, _("Close")).open()

    def _bots(self) -> list[Player]:
        return list(map(bot, self._workspace.settings.bots))
