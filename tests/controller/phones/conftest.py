import threading
from concurrent.futures import Future
from contextlib import suppress

import pytest

from ai.runtime.bots import BotCommands, Bots
from controller.phones import screen
from controller.phones.headless import HeadlessTable
from model.analysis import Limits
from model.files.document import parse_document
from model.files.saved_game import read_record
from model.guests import GuestList
from tests.driving import click
from tests.phoning import Phone


class RunningTable:
    """A table with no window, on a thread, with nobody seated yet."""

    def __init__(self, text, games):
        self.record = read_record(parse_document(text), games)
        self.table = HeadlessTable(self.record, GuestList(), Limits(nodes=2000), Bots(BotCommands()))
        self.host = self.table.host
        self.host.listen("127.0.0.1", 0)
        self._thread = threading.Thread(target=self._run)
        self._thread.start()

    @property
    def lobby(self):
        return Phone(self.host.link(self.host.guests.invitation))

    def do(self, act, *arguments):
        """On the table's thread, as the host would."""
        done = Future()
        self.table.post(lambda: done.set_result(act(*arguments)))
        return done.result(60)

    def close(self):
        def interrupt():
            raise KeyboardInterrupt

        self.table.post(interrupt)
        self._thread.join()
        self.table.close()

    def _run(self):
        with suppress(KeyboardInterrupt):
            self.table.run()


@pytest.fixture
def open_table():
    tables = []

    def open_table(text, games=()):
        tables.append(RunningTable(text, games))
        return tables[-1]

    yield open_table
    for table in tables:
        table.close()


@pytest.fixture
def invite(monkeypatch):
    """Opens Invite Phones in a window, on a free port. Returns its screen."""
    monkeypatch.setattr(screen, "USUAL_PORT", 0)

    def invite(app):
        click(app.window, "Invite Phones")
        assert app.screens["phones"].host.listening_at[0] == "127.0.0.1"
        return app.screens["phones"]

    return invite
