"""What a table keeps so that phones find it again after a restart. Links are stored here and nowhere else."""

import time
from pathlib import Path
from typing import Any, NamedTuple

from controller.phones.addresses import parse_address
from controller.settings import data_folder
from model.files.document import load_document
from model.files.field import Field
from model.files.saved_game import read_record, write_record
from model.files.stores import store
from model.files.text import naming
from model.games import Games
from model.guests import GuestList, read_guest_list, write_guest_list
from model.people.scoreboard import EVENING
from model.record import AnyRecord

VERSION = 2
HIGHEST_PORT = 65_535


class KeptTable(NamedTuple):
    address: str
    port: int
    guests: GuestList
    record: AnyRecord | None = None  # of a table with no window; the window has its autosave

    def as_data(self) -> dict[str, Any]:
        """It shares nothing with the table, so another thread may write it out."""
        data = {"version": VERSION, "address": self.address, "port": self.port}
        game = {"game": write_record(self.record)} if self.record else {}
        return data | {"links": write_guest_list(self.guests)} | game


def table_path(name: str) -> Path:
    return data_folder() / "phones" / f"{name}.yaml"


def store_table(path: Path, data: dict[str, Any]) -> None:
    store(path, data, VERSION)


def load_table(path: Path, games: Games = ()) -> KeptTable:
    return load_document(path, lambda document: _read_table(document, games))


def is_tonights(path: Path) -> bool:
    """Links that are older are not taken up again."""
    with naming(path):
        return time.time() - path.stat().st_mtime < EVENING.total_seconds()


def forget_table(path: Path) -> None:
    with naming(path):
        path.unlink(missing_ok=True)


def _read_table(document: Field, games: Games) -> KeptTable:
    document.check_version(VERSION)
    fields = document.mapping(("version", "address", "port", "links", "game"))
    return KeptTable(
        fields["address"].parse(parse_address),
        fields["port"].integer(1, HIGHEST_PORT),
        read_guest_list(fields["links"]),
        read_record(fields["game"], games) if fields["game"] else None,
    )
