import os
import stat
from functools import partial

import pytest

from model.errors import InputError
from model.files.document import load_document
from model.files.stores import recall, store
from model.files.writing import check_outputs, write_file


def read_score(document):
    document.check_version(1)
    return document.peek("score").integer(0, 9)


load = partial(load_document, read=read_score)


def test_what_is_stored_is_recalled(tmp_path):
    path = tmp_path / "new folder" / "kept.yaml"
    assert recall(path, load) == (None, "")
    store(path, {"version": 1, "score": 7}, 1)
    assert recall(path, load) == (7, "")


def test_a_damaged_file_is_set_aside(tmp_path):
    (path := tmp_path / "kept.yaml").write_text("score: many")
    found, trouble = recall(path, load)
    [aside] = tmp_path.iterdir()
    assert (found, aside.read_text()) == (None, "score: many")
    assert aside.name in trouble
    assert "line 1, score" in trouble


@pytest.mark.parametrize("text", ["version: 2\nscore: 1\n", '{"version":2,"score":1}'])
def test_a_later_releases_file_is_neither_moved_nor_written_over(tmp_path, text):
    (path := tmp_path / "kept.yaml").write_text(text)
    assert "later Plyground" in recall(path, load)[1]
    store(path, {"version": 1, "score": 7}, 1)
    assert [file.read_text() for file in tmp_path.iterdir()] == [text]


def test_a_file_that_the_system_will_not_open_is_not_taken_for_damaged(tmp_path, monkeypatch):
    def in_use(*_arguments):
        raise PermissionError(13, "In use")

    (path := tmp_path / "kept.yaml").write_text("score: 1")
    monkeypatch.setattr(type(path), "open", in_use)
    assert recall(path, load) == (None, f"{path}: In use.")
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.skipif(os.name != "posix", reason="Windows syncs no folder")
def test_a_write_syncs_the_file_and_then_its_folder(tmp_path, monkeypatch):
    synced = []
    monkeypatch.setattr("model.files.writing.sync", lambda opened: synced.append(os.fstat(opened).st_mode))
    write_file(tmp_path / "game.yaml", "new")
    assert list(map(stat.S_ISDIR, synced)) == [False, True]


def test_an_output_may_replace_only_a_file_that_was_named_and_is_no_input(tmp_path):
    source, alias, other = (tmp_path / name for name in ("t.csv", "alias.csv", "other.csv"))
    source.touch()
    other.touch()
    alias.hardlink_to(source)
    check_outputs([other], inputs=[source, tmp_path / "absent"], unnamed=[tmp_path / "new"])
    with pytest.raises(InputError, match=r"alias\.csv: This is the input"):
        check_outputs([alias], inputs=[source])
    with pytest.raises(InputError, match=r"other\.csv: This is here already"):
        check_outputs([], unnamed=[other])
