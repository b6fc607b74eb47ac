"""From a path to text, whatever the editor or spreadsheet that saved it."""

import codecs
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from model import limits
from model.errors import InputError
from model.language import _

_MARKS = (  # UTF-32 first: its little-endian mark begins like that of UTF-16
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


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
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise InputError(_("This is not a text file, or its encoding is damaged. Save it as UTF-8."))


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise InputError(
            _("This is larger than the limit of {limit:,} bytes.").format(limit=limits.FILE_BYTES)
        )


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    # Unmarked UTF-16 gives itself away by the zero half of its Latin characters.
    if data[1::2].count(0) * 4 > len(data):
        return ("utf-16-le",)
    if data[::2].count(0) * 4 > len(data):
        return ("utf-16-be",)
    return ("utf-8", "cp1252")
