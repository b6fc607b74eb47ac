"""Writing files so that a crash or a full disk leaves the old one whole."""

import os
import re
import shutil
import uuid
from pathlib import Path
from typing import Any

import yaml

from model.files.text import naming

_BARE = re.compile(r"[A-Za-z][A-Za-z0-9 _-]*")


class _Dumper(getattr(yaml, "CSafeDumper", yaml.SafeDumper)):  # type: ignore[misc]
    def ignore_aliases(self, data: object) -> bool:
        return True


def _represent_text(dumper: yaml.SafeDumper, text: str) -> yaml.Node:
    """Quote all but plain words, so that no reader takes a card for a number or mends a curly quote."""
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, None if _BARE.fullmatch(text) else '"')


_Dumper.add_representer(str, _represent_text)


def format_document(data: dict[str, Any]) -> str:
    options: dict[str, Any] = {"Dumper": _Dumper, "sort_keys": False, "allow_unicode": True}
    # One key a line at the top, and short lists inline below it.
    text = "".join(
        yaml.dump(
            {key: value}, default_flow_style=None if isinstance(value, dict | list) else False, **options
        )
        for key, value in data.items()
    )
    # The reader treats these as plain spaces unless they are escaped.
    return re.sub("[\u00a0\u202f\u200b]", lambda odd: f"\\u{ord(odd[0]):04x}", text)


def write_file(path: Path, content: str | bytes) -> None:
    """Replace `path` in one step, or raise InputError and leave it as it was."""
    with naming(path):
        target = path.resolve()  # write through a link, not over it
        draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
        try:
            with draft.open("xb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def set_aside(path: Path, keep_original: bool = False) -> Path:
    """Move a damaged file, or copy it, to where nothing overwrites it. Returns its new path."""
    aside = path.with_name(f"{path.name}.damaged-{uuid.uuid4().hex[:6]}")
    with naming(path):
        return Path(shutil.copy(path, aside)) if keep_original else path.rename(aside)
