import sys
from pathlib import Path

from model.files.saved_game import load_game

HANDS = "game: triad\nblue: [4452, 6316, 6623, 3521, 8844]\nred: [1883, 6316, 7513, 3644, 3243]\n"
QUICK = ("--player", "alphabeta", "--depth", "1")


def play(run, text, typed, *options):
    Path("game.yaml").write_text(text)
    ran = run("play", "game.yaml", *options, typed=typed)
    assert (ran.status, ran.err) == (0, "")
    return ran.out


def test_triad_shows_hands_board_score_and_best_move_and_a_typo_asks_again(run):
    out = play(run, HANDS, b"Q\xff\n\na5\n", *QUICK)
    for words in ("A 4452", "V 1883", "(5)", "Score: Blue 5, Red 5", "is not a move", "Blue plays A5"):
        assert words in out
    assert (out.count("Best move: "), out.count("Blue> "), out.count("Red> ")) == (2, 3, 1)


def test_a_game_by_name_is_against_the_computer_to_the_end(run):
    assert "Game over. Blue won." in run("play", "blocks", typed=b"best\n" * 20).out


def test_a_computers_hidden_hand_is_not_printed(run):
    out = play(run, HANDS + "seats: {red: greedy}\n", b"quit\n", *QUICK)
    assert "4452" in out
    assert "1883" not in out


def test_undo_goes_back_to_the_persons_turn_and_save_keeps_the_game(run):
    typed = b"d1-e5\nundo\nd2-e6\nsave kept.yaml\nsave no/such/folder.yaml\nmoves\n"
    out = run("play", "checkers", "--player", "greedy", "--no-hints", typed=typed).out
    record = load_game(Path("kept.yaml"))
    assert [node.text for node in record.root.children] == ["d2-e6", "d1-e5"]
    assert len(record.main_line()) == 6
    assert "folder.yaml: " in out
    assert "Best move" not in out


def test_beside_another_game_the_typed_move_tells_what_chance_did(run):
    out = play(run, HANDS + "edition: ffxiv\nrules: [chaos]\n", b"C5\nundo\nD1\ndraw\n", "--no-hints")
    assert "Blue plays C5" in out
    assert "Blue plays D1" in out
    assert out.count("Chance acts first") == 4


def test_a_block_with_too_many_cuts_to_list_is_still_played(run):
    out = play(run, "game: blocks\nsize: [1000000000, 3, 1]\nseats: {red: master}\n", b"moves\nbest\n")
    assert "at most" in out
    assert "Red plays" in out


def test_a_bot_that_crashes_forfeits(run):
    bot = f"mine='{sys.executable}' -c 'raise SystemExit(3)'"
    out = run("play", "blocks", "--seat", "blue=bot:mine", "--bot", bot).out
    assert "Blue forfeits. It ended, with exit status 3." in out
