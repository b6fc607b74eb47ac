"""Opens the position editor, and puts its position on the table as a new game."""

from dataclasses import replace
from random import Random

from controller.window.tools import Screen
from model.checkers import GAME
from model.checkers.editing import Draft
from model.language import _
from model.player import level
from model.record import Record
from model.seats import Seat
from view.checkers.editor import PositionEditor
from view.checkers.woodwork import facing
from view.controls.dialogs import FormDialog
from view.game_view import view_of

_NEWCOMER = Seat(level("medium"))  # for a colour that was not at the table


class EditorScreen(Screen):
    def enter(self) -> None:
        view, record = view_of(GAME), self.workspace.record
        viewer = self.workspace.viewer
        if record.game != GAME:
            record = Record(GAME, *view.first_table(Random()))
            viewer = record.first_person
        scene = view.scene(record)
        seats = {name: replace(record.seats[name], colour=s.colour_name) for name, s in scene.styles.items()}
        styles = view.styles(GAME.opening(Random()), seats)
        editor = PositionEditor(Draft.of(record.state), styles, facing(viewer))

        def play() -> None:
            start = editor.draft().finished()
            newcomers = {name: replace(_NEWCOMER, colour=style.colour_name) for name, style in styles.items()}
            self.workspace.play(Record(GAME, start, newcomers | seats))

        dialog = FormDialog(self.workspace.window, _("Set up a position"), editor, _("Play from Here"), play)
        editor.objected.connect(dialog.problem.setText)
        self.widget = dialog
        dialog.open()
        editor.setFocus()
