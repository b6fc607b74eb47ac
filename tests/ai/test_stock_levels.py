import pytest

from ai.players import analyse
from model.analysis import Limits
from model.files.saved_game import parse_record
from model.grid.game import load_plugin
from model.player import LEVELS
from tests.student_code import CONNECT_FOUR, written

GAMES = [load_plugin(CONNECT_FOUR)]


def ask(game, moves, player="master", **limits):
    record = parse_record(f"game: {game}\nmoves: [{', '.join(moves)}]", GAMES)
    return analyse(record.game, record.state, player, Limits(**{"seed": 0, **limits}))


def test_master_solves_tictactoe():
    found = ask("tictactoe", "")
    assert (found.value, found.proven) == (0, True)


def test_only_the_centre_answers_a_corner():
    values = ask("tictactoe", "7", all_moves=True).values
    assert values == dict.fromkeys("1234689", -1) | {"5": 0}


@pytest.mark.parametrize("player", LEVELS)
def test_every_level_takes_a_win_at_once(player):
    assert {ask("connect4", "112233", player, seed=seed).move for seed in range(8)} == {"4"}


def test_master_in_a_lost_position_holds_out():
    found = ask("tictactoe", "785")
    assert (found.move, found.value, found.proven) == ("3", -1, True)


def test_a_low_level_slips_and_says_so_but_repeats_with_its_seed():
    tries = [ask("tictactoe", "758", "easy", seed=seed) for seed in range(30)]
    assert 15 < sum(found.move == "9" for found in tries) < 30
    assert all(("at random" in found.note) == (found.move != "9") for found in tries)
    assert [ask("tictactoe", "758", "easy", seed=seed).move for seed in range(30)] == [t.move for t in tries]


NIM = """from model.grid import Rules


class Nim(Rules):
    name, title, seats = "nim", "Nim", ("white", "black")
    start = ["www..", "wwww.", "wwwww"]

    def moves(self, board, seat):
        return [f"{r}{c}" for r, c in board if board[r, c]]

    def play(self, board, seat, move):
        for column in range(int(move[1]), 5):
            board = board.put((int(move[0]), column), None)
        return board

    def winner(self, board, seat):
        if not any(board[cell] for cell in board):
            return "black" if seat == "white" else "white"
"""


@pytest.mark.parametrize("player", ["master", "hard", "alphabeta"])
@pytest.mark.parametrize("nodes", [300, 3000, 14_000])
def test_asking_for_every_value_keeps_the_move_and_its_proof(tmp_path, player, nodes):
    record = parse_record("game: nim", [load_plugin(written(tmp_path, NIM))])
    plain, valued = (
        analyse(record.game, record.state, player, Limits(nodes=nodes, seed=0, all_moves=every))
        for every in (False, True)
    )
    assert (valued.move, valued.value, valued.proven) == (plain.move, plain.value, plain.proven)
    assert len(valued.values) == 12
    if (player, nodes) == ("master", 14_000):
        assert (valued.move, valued.proven) == ("01", True)
