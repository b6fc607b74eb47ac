"""Puts the results of the table's games into people's records."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from ai.runtime.folders import data_folder
from controller.window.background.jobs import Jobs
from controller.window.background.writes import Writes
from model.language import _
from model.people.progress import change_in_words
from model.people.results import apart_title, named_people, person_key, reasons_apart, result_of
from model.people.store import PeopleStore
from model.record import AnyRecord


class ResultKeeper(QObject):
    renamed = Signal(str, str)  # a person's name, and their new one; empty if they were deleted

    def __init__(self, jobs: Jobs, writes: Writes) -> None:
        super().__init__(jobs)
        self.store = PeopleStore(data_folder() / "people.sqlite3")
        self.names: list[str] = []  # as last read
        self._jobs, self._writes = jobs, writes
        self.read_names()

    def read_names(self, then: Callable[[], object] = lambda: None) -> None:
        def read(names: list[str]) -> None:
            self.names = names
            then()

        self._jobs.with_files(self.store.names, read)

    def welcome(self, record: AnyRecord) -> None:
        """Remember the names that someone has just given to seats."""
        if names := named_people(record):
            self._write(tuple(names), partial(self.store.add, names))

    def keep(self, record: AnyRecord) -> None:
        if named_people(record) and (result := result_of(record)):
            self._write(record.id, partial(self.store.keep, result))

    def describe(self, record: AnyRecord, on_words: Callable[[list[str]], object]) -> None:
        """What a finished game did for its people's ratings."""
        names = {person_key(name): name for name in named_people(record)}
        reasons = reasons_apart(record)
        words = _("This game counts apart, with no rating: {reasons}.")
        apart = [words.format(reasons=apart_title(reasons))] if reasons else []
        if names:
            self._jobs.with_files(
                partial(self.store.rating_changes, record.id),
                lambda changes: on_words(
                    [change_in_words(name, changes[key]) for key, name in names.items() if key in changes]
                    or apart
                ),
                lambda _error: None,  # `keep` has said so
            )

    def _write(self, key: object, work: Callable[[], object]) -> None:
        self._writes.write(
            ("people", key), work, on_tried=lambda written: self.read_names() if written else None
        )
