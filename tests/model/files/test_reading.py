import json
import os
from contextlib import suppress

import pytest
import yaml
from hypothesis import example, given, settings
from hypothesis import strategies as st

from model import limits
from model.errors import InputError, LaterVersionError
from model.files.document import load_document, parse_document, parse_json
from model.files.field import Field
from model.files.saved_game import load_game, write_record
from model.files.text import decode
from model.files.writing import format_document, write_document, write_file

CLEAN = """\
game: checkers
players: 2
rules:
  corners: no-rest
  goal_lock: true
seats:
  north: {player: minimax, depth: 3, name: "Café, 2"}
  south: human
moves: [d1-e5, n1-m5]
"""


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "game.yaml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_game(path)

    return read


VARIANTS = {
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")},
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace("  ", "\t").replace(": ", ":\t"),
    "tabs that indent nothing": CLEAN.replace("seats:", "\t\n\t# ours\nseats:\t").replace(", n1", ",\n\tn1"),
    "code fence": f"```yaml\n{CLEAN}```\n",
    "full-width letters": CLEAN.replace("checkers", "ｃｈｅｃｋｅｒｓ"),
    "hard spaces": CLEAN.replace(": ", ":\u00a0"),
    "comments": f"# it’s “ours\n---\n{CLEAN}...\n".replace("players: 2", "players: 2 # two"),
    "trailing marker": CLEAN + "---\n",
    "capitals": CLEAN.upper().replace("CAFÉ", "Café"),
    "word breaks": CLEAN.replace("no-rest", "No Rest").replace("goal_lock", "Goal-Lock"),
    "empty keys": CLEAN + "to_move:\nteams: ~\nvariations: []\nversion:\n",
    "curly quotes": CLEAN.replace('"Café, 2"', "“Café, 2”").replace("human", "‘human’"),
    "dashes": CLEAN.replace("d1-e5", "d1–e5"),
    "yes": CLEAN.replace("true", "Yes"),
    "json": json.dumps(yaml.safe_load(CLEAN)),
    "json with tabs": json.dumps(yaml.safe_load(CLEAN), indent="\t"),
    "packed json": json.dumps(yaml.safe_load(CLEAN), separators=(",", ":")),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_files_as_people_save_them_read_like_the_clean_one(read, name):
    record = read(VARIANTS[name])
    assert record.seats["north"].name == "Café, 2"
    assert write_record(record) == write_record(read(CLEAN))


@pytest.mark.parametrize("name", ["No", "007", "1:30", "2024-13-45", "0x_", "1E11", "true", "Rock ’n’ roll"])
def test_yaml_does_not_guess_at_a_name(read, name):
    assert read(f"game: checkers\nseats:\n  north:\n    name: {name}").seats["north"].name == name


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")))
@example("{Zoë: [[3,−12],[2,4]], Müller: [1]}")
@example("|+\n\n")
def test_valid_utf_8_is_never_taken_for_anything_else(text):
    assert decode(text.encode()) == text


def test_json_may_escape_an_emoji(read):
    assert (
        read(json.dumps({"game": "checkers", "seats": {"north": {"name": "🔥"}}})).seats["north"].name == "🔥"
    )


def test_an_alias_is_followed(read):
    record = read("game: checkers\nseats: {north: &deep {player: brs, depth: 3}, south: *deep}")
    assert record.seats["south"].player.limits.depth == 3


BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 10)
)
REFUSALS = {
    "twice": (CLEAN + "players: 3\n", "line 10: 'players' is given twice"),
    "twice in two spellings": (CLEAN + "Players: 3\n", "line 10: 'players' is given twice"),
    "misspelt key": (CLEAN.replace("moves", "movs"), "line 9: 'movs' .* Did you mean 'moves'"),
    "misspelt rule": (
        CLEAN.replace("no-rest", "no-rust"),
        "line 4, rules.corners: .* Did you mean 'no-rest'",
    ),
    "misspelt player": (CLEAN.replace("minimax", "minmax"), "seats.north.player: .* Did you mean 'minimax'"),
    "illegal move": (CLEAN.replace("n1-m5", "n1-i5"), r"line 9, moves\[2\]: No step or chain"),
    "doubtful tab": ("game: checkers\nseats:\n  north:\n\tsouth: easy", "line 4: Tabs and spaces"),
    "one line with a tab": (CLEAN.replace("  south", "\tsouth"), "line 8: Tabs and spaces"),
    "a tab after spaces": (
        CLEAN.replace("  goal", "  \tgoal").replace("game", "# é\ngame"),
        "line 6: Tabs and",
    ),
    "windows-1251": (CLEAN.replace("Café", "Ифрит").encode("cp1251"), "line 7: .* Save it as UTF-8"),
    "windows-1252": (CLEAN.encode("cp1252"), "line 7: .* older encoding"),
    "no game": ("players: 2", "'game' is missing"),
    "empty": ("# nothing\n", "empty"),
    "broken": ("game: [checkers\nplayers: 2", "line 2: This is not valid YAML"),
    "two documents": (f"{CLEAN}---\n{CLEAN}", "second document"),
    "a tag": ("game: !!python/object/apply:os.getcwd []", "tags are not read"),
    "a command": ("game: checkers\nseats: {north: 'bot:echo hello'}", "no player called"),
    "binary": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81\x8d", "not a text file"),
    "too large": (b"#" * (limits.FILE_BYTES + 1), "larger than the limit"),
    "too deep": ("[" * (limits.NESTING + 2), "nested more than"),
    "far too deep": ("[" * 100_000, "nest"),
    "too many values": ("[" + "1," * (limits.VALUES + 1) + "]", "more than the limit"),
    "too many moves": ("game: checkers\nmoves: [" + "a," * (limits.MOVES + 1) + "]", "at most 10,000 moves"),
    "too many aliases": ("- &a x\n" + "- *a\n" * (limits.ALIASES + 1), "aliases"),
    "alias bomb": (BOMB, "more than the limit"),
    "alias cycle": ("game: &a [*a]", "refers to nothing"),
    "long number": ("game: checkers\nplayers: " + "9" * 5000, "characters"),
}


@pytest.mark.parametrize("name", REFUSALS)
def test_a_bad_file_is_refused_briefly_with_its_place_and_cause(read, name):
    content, message = REFUSALS[name]
    with pytest.raises(InputError, match=rf"game\.yaml: .*{message}") as refusal:
        read(content)
    assert len(str(refusal.value)) < 400


def test_a_later_version_is_refused_before_its_new_keys(read):
    with pytest.raises(LaterVersionError, match="format 99, from a later Plyground"):
        read("novelty: 1\nversion: 99\ngame: chess")


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.yaml"):
        load_game(tmp_path / "absent.yaml")
    with pytest.raises(InputError, match="folder"):
        load_game(tmp_path)


@settings(max_examples=300)
@given(st.text("[]{},:\"'“”‘’&*!|>#?%-\\ \t\nau0d8\x85\x00") | st.text())
def test_any_text_is_parsed_or_refused(text):
    for parse in (parse_document, parse_json):
        try:
            plain = parse(text).plain()
        except InputError as error:
            plain = str(error)
        assert json.dumps(plain, ensure_ascii=False).encode()


def test_a_failed_write_keeps_the_old_file_and_leaves_no_draft(tmp_path, monkeypatch):
    def full_disk(_descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game.yaml"
    write_file(path, "old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(InputError, match="No space left"):
        write_file(path, "new")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("game.yaml", "old")]


@settings(max_examples=200)
@given(st.lists(st.text("“”‘’„«»'\"\\ud83 \t\n`#:a\u00a0\ufeff\x85🔥", max_size=150) | st.text(), max_size=4))
@example(["word " * 30 + "“quoted” " * 30, "null"])
def test_any_text_that_is_written_is_read_back_the_same(texts):
    assert parse_document(decode(format_document({"texts": texts}).encode())).plain() == {"texts": texts}


def test_what_fits_only_when_packed_is_saved_packed_and_what_does_not_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 2100)
    path, data = tmp_path / "big.yaml", {"name": "“Zoë” \x85 🔥", "leaves": [7] * 1000}
    write_document(path, data)
    with pytest.raises(InputError, match=r"big\.yaml: This is not saved.*larger than the limit"):
        write_document(path, {"leaves": [7] * 1100})
    assert load_document(path, Field.plain) == data | {"leaves": ["7"] * 1000}


@given(
    st.recursive(st.just("a"), lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from("abc"), inner))
)
@settings(max_examples=200)
def test_the_writer_refuses_just_what_the_reader_would(monkeypatch, value):
    def accepts(action, argument):
        with suppress(InputError):
            return bool(action(argument))

    monkeypatch.setattr(limits, "NESTING", 3)
    monkeypatch.setattr(limits, "VALUES", 12)
    assert accepts(format_document, {"key": value}) == accepts(parse_document, json.dumps({"key": value}))
