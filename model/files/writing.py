"""Writing files that can be read back, so that a crash or a full disk leaves the old one whole."""

import json
import os
import re
import shutil
import sys
import time
import uuid
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from model.errors import InputError
from model.files.document import parse_document
from model.files.text import check_size, naming
from model.language import _

_BARE = re.compile(r"[A-Za-z][A-Za-z0-9 _-]*")
# The reader mends odd spaces and curly quotes, and YAML folds or refuses the others, unless they are escaped.
_ESCAPED = re.compile("[\u00a0\u202f\u200b\ufeff“„”«‘‚\x7f-\x9f\u2028\u2029\ufffe\uffff]")
_WINDOWS_RETRIES = 20


class _Dumper(getattr(yaml, "CSafeDumper", yaml.SafeDumper)):  # type: ignore[misc]
    def ignore_aliases(self, data: object) -> bool:
        return True


def _represent_text(dumper: yaml.SafeDumper, text: str) -> yaml.Node:
    """Quote all but plain words, so that no reader takes a card for a number or mends a curly quote."""
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, None if _BARE.fullmatch(text) else '"')


_Dumper.add_representer(str, _represent_text)


def format_document(data: dict[str, Any]) -> str:
    """YAML that the reader accepts, packed as JSON if only that fits its limits; or else InputError."""
    try:
        with suppress(InputError):
            return _readable(_as_yaml(data))
        return _readable(json.dumps(data, ensure_ascii=False, separators=(",", ":")) + "\n")
    except UnicodeError:
        raise InputError(_("A name here holds a broken character, so it is not saved. Retype it.")) from None
    except InputError as error:
        message = _("This is not saved, as it could not be opened again. {cause}")
        raise InputError(message.format(cause=error)) from None


def write_document(path: Path, data: dict[str, Any]) -> None:
    with naming(path):
        text = format_document(data)
    write_file(path, text)


def _readable(text: str) -> str:
    text = _ESCAPED.sub(lambda odd: f"\\u{ord(odd[0]):04x}", text)
    check_size(len(text.encode()))
    parse_document(text)
    return text


def _as_yaml(data: dict[str, Any]) -> str:
    options: dict[str, Any] = {"Dumper": _Dumper, "sort_keys": False, "allow_unicode": True}
    # One key a line at the top, and short lists inline below it.
    return "".join(
        yaml.dump(
            {key: value}, default_flow_style=None if isinstance(value, dict | list) else False, **options
        )
        for key, value in data.items()
    )


def write_file(path: Path, content: str | bytes | Iterable[bytes]) -> None:
    """Replace `path` in one step, or raise InputError and leave it as it was."""
    with naming(path):
        target = path.resolve()  # write through a link, not over it
        draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
        try:
            with draft.open("xb") as file:
                content = content.encode() if isinstance(content, str) else content
                file.writelines([content] if isinstance(content, bytes) else content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            _replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses while anything has the target open, as a virus scanner briefly does."""
    for _attempt in range(_WINDOWS_RETRIES if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(0.05)
    draft.replace(target)


def set_aside(path: Path, keep_original: bool = False) -> Path:
    """Move a damaged file, or copy it, to where nothing overwrites it. Returns its new path."""
    aside = path.with_name(f"{path.name}.damaged-{uuid.uuid4().hex[:6]}")
    with naming(path):
        return Path(shutil.copy(path, aside)) if keep_original else path.rename(aside)
