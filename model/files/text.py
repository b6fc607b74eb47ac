"""From a path to text, whatever the editor or spreadsheet that saved it."""

import stat
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from pathlib import Path

from charset_normalizer import from_bytes

from model import limits
from model.errors import InputError
from model.language import _

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be", "cp1252"]


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put the file's name in front of any InputError, and turn an OSError into one."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{path}: {error}") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}.") from None


def read_text(path: Path) -> str:
    """The decoded file. Call it inside `naming`."""
    if stat.S_ISDIR(path.stat().st_mode):
        raise InputError(_("This is a folder. Choose a file in it."))
    with path.open("rb") as file:
        return decode(file.read(limits.FILE_BYTES + 1))


def decode(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, with every kind of line end made a newline."""
    check_size(len(data))
    # Names and brackets are not prose: no reading is too messy, and valid UTF-8 is never outvoted.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    for text in map(str, sorted(readings, key=lambda reading: reading.encoding != "utf_8")):
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise InputError(_("This is not a text file, or its encoding is damaged. Save it as UTF-8."))


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise InputError(
            _("This is larger than the limit of {limit:,} bytes.").format(limit=limits.FILE_BYTES)
        )
