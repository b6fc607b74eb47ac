"""Sound files, damaged a word at a time: each still opens and saves, or is refused with a message."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model.errors import InputError
from model.files.document import parse_document
from model.files.saved_game import read_record, write_record
from model.files.writing import format_document

ROOT = Path(__file__).parents[3]
EXAMPLES = [
    text
    for page in sorted((ROOT / "docs").glob("*.md"))
    for text in re.findall(r"```yaml\n((?:version: 1\n)?game:.*?)```", page.read_text("utf-8"), re.S)
]
WORD = re.compile(r"[\w-]+|\[[^][]*\]|\{[^{}]*\}")
ODD_WORDS = [
    "",
    "[]",
    "{}",
    "[[]]",
    "{a: []}",
    "0",
    "-1",
    "1e999",
    "nan",
    "1.5",
    "²",
    "٣",
    "ß",
    "''",
    "unknown",
]


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
@settings(max_examples=150)
@given(st.randoms(use_true_random=False))
def test_a_damaged_file_is_read_whole_or_refused(example, rng):
    text = example
    for _ in range(rng.randint(1, 3)):
        word = rng.choice(list(WORD.finditer(text)))
        other = rng.choice(rng.choice([ODD_WORDS, WORD.findall(example)]))
        text = text[: word.start()] + other + text[word.end() :]
    try:
        record = read_record(parse_document(text))
    except InputError as error:
        refusal = str(error)
    else:
        assert read_record(parse_document(format_document(write_record(record)))).state == record.state
        return
    assert 0 < len(refusal) < 500
