"""From a path to text."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from model import limits
from model.errors import FileAccessError, InputError
from model.language import _


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put the file's name in front of any InputError, and turn an OSError into one."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{path}: {error}") from None
    except OSError as error:
        raise FileAccessError(f"{path}: {error.strerror or error}.") from None


def read_text(path: Path) -> str:
    """The decoded file. Call it inside `naming`."""
    if path.is_dir():
        raise InputError(_("This is a folder. Choose a file in it."))
    with path.open("rb") as file:
        return decode(file.read(limits.FILE_BYTES + 1))


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with every line end made a newline. Older encodings cannot be told apart."""
    check_size(len(data))
    try:
        return data.decode(json.detect_encoding(data)).replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        message = _(
            "line {number}: This is not a text file, or its letters are in an older encoding, which could be "
            "misread. Save it as UTF-8 (in Excel, as 'CSV UTF-8')."
        )
        raise InputError(message.format(number=data.count(b"\n", 0, error.start) + 1)) from None


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise InputError(
            _("This is larger than the limit of {limit:,} bytes.").format(limit=limits.FILE_BYTES)
        )
