"""CSV that a spreadsheet opens as it was meant: accents intact, and no text taken for a formula."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from model.files.writing import write_file

Cell = str | int | float | None

_FORMULA_STARTS = ("=", "+", "-", "@")


def format_csv(rows: Iterable[Sequence[Cell]]) -> str:
    """Give numbers as numbers: text that begins with a sign is guarded by an apostrophe."""
    text = io.StringIO()
    csv.writer(text).writerows([_guarded(cell) for cell in row] for row in rows)
    return text.getvalue()


def write_csv(path: Path, rows: Iterable[Sequence[Cell]]) -> None:
    text = format_csv(rows)
    # Without the mark, spreadsheets read accents wrongly; plain scripts are happier without it.
    write_file(path, text.encode("ascii" if text.isascii() else "utf-8-sig", errors="replace"))


def _guarded(cell: Cell) -> Cell:
    risky = isinstance(cell, str) and (cell.lstrip().startswith(_FORMULA_STARTS) or cell[:1] in ("\t", "\r"))
    return f"'{cell}" if risky else cell
