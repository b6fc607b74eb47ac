"""Puts the results of the table's games into people's records."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from controller.settings import data_folder
from controller.window.background.jobs import Jobs, Writes
from model.people.results import named_people, result_of
from model.people.store import FILE_NAME, PeopleStore
from model.record import AnyRecord
from view.text.people import scores_of


class ResultKeeper(QObject):
    renamed = Signal(str, str)  # a person's name, and their new one; empty if they were deleted
    scored = Signal(object, object)  # a finished game's record, and its Scores

    def __init__(self, jobs: Jobs, writes: Writes) -> None:
        super().__init__(jobs)
        self.store = PeopleStore(data_folder() / FILE_NAME)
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
        if people := [seat for seat in named_people(record) if seat in record.sitting.values()]:
            self._write(tuple(people), partial(self.store.add, people))

    def mend(self, person: str, name: str) -> None:
        self._write((person,), partial(self.store.mend, person, name))

    def keep(self, record: AnyRecord) -> None:
        if named_people(record) and (result := result_of(record)):
            self._write(record.id, partial(self.store.keep, result))

    def score(self, record: AnyRecord) -> None:
        if named_people(record) and (result := result_of(record)):
            self._jobs.with_files(
                partial(self.store.scoreboard, record.id),
                lambda board: self.scored.emit(record, scores_of(record, result, board)),
                lambda _error: None,  # `keep` has said so
            )

    def _write(self, key: object, work: Callable[[], object]) -> None:
        self._writes.write(
            ("people", key), work, on_tried=lambda written: self.read_names() if written else None
        )
