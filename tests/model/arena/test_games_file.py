import codecs
from dataclasses import replace

import pytest

from ai.arena.worker import TournamentGame
from ai.runtime.bots import BotCommands, Bots
from model.arena.folder import claim_folder, load_record
from model.arena.standings import write_result
from model.arena.terms import write_terms
from model.arena.tournament import Tournament
from model.blocks import GAME
from model.errors import InputError
from model.files.journal import JournalWriter, journal_line
from model.files.saved_game import write_record
from model.files.writing import write_document
from model.player import GREEDY, algorithm

TERMS = Tournament(GAME, (algorithm("random"), GREEDY), 60)


def play(folder, numbers, hashed):
    """Append games as this release does or, without hashes, as the first did. Returns their records."""
    records = {}
    write_document(folder / "tournament.yaml", write_terms(TERMS))
    for number in numbers:
        game = TournamentGame(TERMS, number, Bots(BotCommands()))
        while game.advance():
            pass
        records[number] = write_record(game.record)
        if hashed:
            with claim_folder(folder, TERMS) as store:
                store.add(game.result(), journal_line(records[number]))
        else:
            games, results = (JournalWriter(folder / f"{name}.jsonl") for name in ("games", "results"))
            result = replace(game.result(), record_at=games.append(journal_line(records[number])))
            results.append(journal_line(write_result(TERMS, result)))
            games.close()
            results.close()
    return records


def found(folder, numbers):
    return {number: write_record(load_record(folder, TERMS, number)) for number in numbers}


def change(path, edit):
    path.write_bytes(edit(path.read_bytes()))


@pytest.mark.parametrize("hashed", [True, False])
def test_each_game_is_found_after_its_line_ends_change_and_more_are_played(tmp_path, hashed):
    records = play(tmp_path, range(12), hashed)
    for name in ("games.jsonl", "results.jsonl"):
        change(tmp_path / name, lambda text: codecs.BOM_UTF8 + text.replace(b"\n", b"\r\n"))
    records |= play(tmp_path, range(12, 20), hashed)
    assert found(tmp_path, records) == records


def test_after_a_lost_tail_in_the_first_format_no_game_opens_as_another(tmp_path):
    records = play(tmp_path, range(30), hashed=False)
    change(tmp_path / "games.jsonl", lambda text: b"".join(text.splitlines(True)[:10]))
    records |= play(tmp_path, range(30, 60), hashed=False)
    for number in range(10, 30):
        del records[number]
        with pytest.raises(InputError, match=f"moves of game {number + 1} are missing"):
            load_record(tmp_path, TERMS, number)
    assert found(tmp_path, records) == records


def test_the_order_of_the_lines_does_not_matter(tmp_path):
    records = play(tmp_path, range(8), hashed=True)
    change(tmp_path / "games.jsonl", lambda text: b"".join(sorted(text.splitlines(True))))
    assert found(tmp_path, records) == records
