"""Every stored game, of which only those scrolled into sight are read."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from controller.window.games.autosaves import load_autosave
from controller.window.games.open_games import OpenGames
from controller.window.tools import Workspace
from model.errors import InputError
from model.games import Games
from model.language import _, pgettext
from model.record import AnyRecord
from model.session import Session
from view.controls.dialogs import FormDialog
from view.game_view import view_of
from view.paint.export import thumbnail
from view.shell.earlier_games import EarlierGamesList, GameCard
from view.text.status import GameStatus


class EarlierGames(QObject):
    def __init__(self, workspace: Workspace, open_games: OpenGames) -> None:
        self.list = EarlierGamesList({game.name: game.title for game in workspace.plugins.games})
        self._dialog = FormDialog(
            workspace.window, _("Earlier games"), self.list, pgettext("verb", "Open"), self._open
        )
        super().__init__(self._dialog)
        self._workspace, self._open_games = workspace, open_games
        self._sources: list[AnyRecord | Path] = []
        self._job = workspace.jobs.with_files(open_games.autosaves.earlier, self._listed)
        self.list.card_wanted.connect(self._read_next)
        self.list.chosen.connect(self._dialog.accept)
        self._dialog.finished.connect(lambda: self._job.cancel())
        self._dialog.open()
        self.list.setFocus()

    def _listed(self, autosaves: dict[Path, str]) -> None:
        stranded = {open_game.slot: open_game.record for open_game in self._open_games.stranded}
        stored = {slot: game for slot, game in autosaves.items() if slot not in stranded}
        self._sources = [*stranded.values(), *stored]
        self.list.show_games([*(record.game.name for record in stranded.values()), *stored.values()])

    def _read_next(self) -> None:
        """One at a time, so that a save never waits long behind them."""
        if not self._job.active and (number := self.list.first_unread()) is not None:
            work = partial(
                _card_of, self._sources[number], self._workspace.plugins.games, self.list.picture_pixels
            )
            self._job = self._workspace.jobs.with_files(work, partial(self._read, number))

    def _read(self, number: int, card: GameCard) -> None:
        self.list.show_card(number, card)
        self._read_next()

    def _open(self) -> None:
        if (number := self.list.current()) is None:
            raise InputError(_("Choose a game."))
        source = self._sources[number]
        self._open_games.open_earlier(source) if isinstance(source, Path) else self._workspace.play(source)


def _card_of(source: AnyRecord | Path, games: Games, pixels: int) -> GameCard:
    try:
        record = load_autosave(source, games) if isinstance(source, Path) else source
    except InputError as error:
        return GameCard(_("This game cannot be read"), str(error))
    record = record.live
    view, session = view_of(record.game), Session(record)
    scene = view.scene(record, viewers=() if record.is_played_out else tuple(record.seats))
    status = GameStatus(record, view.titles(record), session.mover)
    title = ("{game}" if isinstance(source, Path) else _("{game} (not saved)")).format(game=status.summary())
    return GameCard(title, status.players(), record.game.title, record.date, thumbnail(view, scene, pixels))
