"""What a table keeps so that phones find it again after a restart. Links are stored here and nowhere else."""

import time
from pathlib import Path
from typing import Any, NamedTuple

from ai.runtime.folders import data_folder
from controller.phones.addresses import parse_address
from model.files.document import load_document
from model.files.field import Field
from model.files.saved_game import read_record, write_record
from model.files.text import naming
from model.files.writing import write_document
from model.games import Games
from model.phones.guests import GuestList, read_guest_list, write_guest_list
from model.record import AnyRecord

VERSION = 1
KEPT_HOURS = 12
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
    with naming(path):
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
    write_document(path, data)


def load_table(path: Path, games: Games = ()) -> KeptTable | None:
    """None if there is none, or it is too old to be the same evening's."""
    with naming(path):
        if not path.exists() or time.time() - path.stat().st_mtime > KEPT_HOURS * 3600:
            return None
    return load_document(path, lambda document: _read_table(document, games))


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
