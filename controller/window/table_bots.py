"""The user's bots at the table."""

import threading
from collections.abc import Callable, Hashable

from ai.bots import BotCommands, Bots
from ai.control import Control
from controller.settings import Settings
from model.analysis import Analysis, Limits
from model.game import AnyGame


class TableBots:
    """Keeps the bots running from move to move, and starts them afresh when their commands change."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._bots = Bots(BotCommands())
        self._lock = threading.Lock()  # a cancelled question may still be winding up

    def question(
        self, game: AnyGame, state: Hashable, player: str, limits: Limits
    ) -> Callable[[Control], Analysis]:
        """Work for another thread."""
        commands = BotCommands(self._settings.bots)

        def ask(control: Control) -> Analysis:
            commands.check([player])
            with self._lock:
                if commands != self._bots.commands:
                    self._bots.close()
                    self._bots = Bots(commands)
                return self._bots.analyse(game, state, player, limits, control)

        return ask

    def close(self) -> None:
        """Call it once every question has been cancelled."""
        with self._lock:
            self._bots.close()
