import pickle
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ai.engine import perft
from ai.runtime.control import Control
from model.errors import InputError
from model.files.saved_game import parse_record
from model.games import game_named
from model.grid import Board
from model.grid.game import load_plugin
from model.record import Record
from tests.student_code import CONNECT_FOUR, RACE, line_of, written

TICTACTOE, CONNECT4 = game_named("tictactoe"), load_plugin(CONNECT_FOUR)


def after(game, moves):
    record = Record(game, game.opening(Random()))
    for move in moves:
        record.play_text(move)
    return record.state


def test_tictactoe_has_the_known_numbers_of_positions():
    seen, waiting = set(), [after(TICTACTOE, "")]
    while waiting:
        if (state := waiting.pop()) not in seen:
            seen.add(state)
            waiting += (TICTACTOE.apply(state, move) for move in state.moves)
    assert (len(seen), sum(map(TICTACTOE.is_over, seen))) == (5478, 958)
    assert len(set(map(TICTACTOE.canonical, seen))) == 765


def test_a_full_column_is_no_move():
    assert perft(CONNECT4, after(CONNECT4, "44444"), 2, Control()) == 48


@pytest.mark.parametrize(
    ("moves", "winners"),
    [("1122334", ("red",)), ("71212121", ("yellow",)), ("12233434464", ("red",)), ("76655454424", ("red",))],
)
def test_four_in_a_row_win_in_every_direction(moves, winners):
    assert not CONNECT4.is_over(after(CONNECT4, moves[:-1]))
    assert CONNECT4.outcome(after(CONNECT4, moves)).winners == winners


def test_a_full_board_is_a_draw():
    outcome = TICTACTOE.outcome(after(TICTACTOE, "519328746"))
    assert (outcome.over, outcome.winners) == (True, ())


@pytest.mark.parametrize(
    "board", ["[x.., .o., ...]", "['X - -', '- O -', '_ _ _']", "|\n  x..\n  .o.\n  ...\n"]
)
def test_a_board_is_read_as_people_type_it(board):
    assert parse_record(f"game: Tic-Tac-Toe\nto_move: X\nboard: {board}").state == after(TICTACTOE, "75")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("game: tictactoe\nboard: [x.., ..., ...]", "Say whose turn"),
        ("game: tictactoe\nto_move: o\nboard: [x.., ...]", "3 rows of 3"),
        ("game: tictactoe\nto_move: o\nboard: [x0., ..., ...]", "'0' is no piece"),
        ("game: tictactoe\nto_move: o\nboard: [x.., .., ...]", "not as long"),
        ("game: tictactoe\nmoves: [5, 5]", "'5' cannot be played"),
        ("game: connect4\nto_move: red\nboard: [r......" + ", ......." * 5 + "]", "nothing under it"),
    ],
)
def test_a_faulty_position_is_refused(text, words):
    with pytest.raises(InputError, match=words):
        parse_record(text, [CONNECT4])


def test_a_seat_with_no_move_is_skipped(tmp_path):
    race = load_plugin(written(tmp_path, RACE))
    record = parse_record("game: race\nto_move: black\nboard: [..., b.., w.w, ...]", [race])
    assert race.to_move(record.state) == "white"


def test_another_process_plays_by_the_rules_as_they_were_loaded(tmp_path):
    race = load_plugin(written(tmp_path, RACE))
    written(tmp_path, "1 / 0")
    assert after(pickle.loads(pickle.dumps(race)), ["30"]) == after(race, ["30"])


@pytest.mark.parametrize(
    ("right", "wrong", "line", "words"),
    [
        (
            "def play(self, board, seat, move):",
            "def play(self, board, seat, move)",
            "def play",
            "SyntaxError",
        ),
        ("from model.grid import Rules", "import no_such_thing", "import", "ModuleNotFoundError"),
        ("board[r + step, c]", "board[r - step, c]", "r - step", "IndexError: the cell (4, 0) is off"),
        ("r, c = map(int, move)", "exit(3)", "exit", "SystemExit"),
        ("return moves +", "moves +", "def moves", "moves must return a list, not None"),
        ('f"{r}{c}"', "(r, c)", "def moves", "names as text"),
        ("return board.put", "board.put", "def play", "play must return a board"),
        ("c), seat)", "c), 'W')", "def play", "a seat's name or None, not 'W'"),
        ("for row, pawn", "return False\n        for row, pawn", "def winner", "not False"),
        ("def winner(self, board, seat)", "def winner(self, board)", "def winner", "TypeError"),
        ("def winner", "def victor", None, "winner"),
        ('"race"', '"My Race"', None, "set name to small letters"),
        ('"black")\n', '"wine")\n', None, "set seats to"),
        ('"bb."', '"bx."', None, "'x' is no piece"),
        ("Race(Rules)", "Race", None, "Define one game"),
    ],
)
def test_a_fault_in_the_rules_is_told_with_its_file_and_line(tmp_path, right, wrong, line, words):
    source = RACE.replace(right, wrong, 1)
    path = written(tmp_path, source)
    with pytest.raises(InputError) as refusal:
        after(load_plugin(path), ["30"])
    assert str(refusal.value).startswith(f"{path}, line {line_of(source, line)}: " if line else f"{path}: ")
    assert words in str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows_loads(tmp_path, encoding):
    path = tmp_path / "my game.py"
    path.write_bytes(RACE.replace("Pawn <b>", "Café ").replace("\n", "\r\n").encode(encoding))
    assert load_plugin(path).title == "Café Race"


@given(st.integers(1, 7), st.integers(1, 7), st.integers(2, 5), st.randoms())
@settings(max_examples=200)
def test_a_boards_quick_answers_are_those_of_its_cells(height, width, length, rng):
    board = Board(height, width, (None,) * (height * width))
    for _ in range(rng.randrange(2 * height * width)):
        board = board.put(rng.choice(list(board)), rng.choice(["a", "a", "a", "b", "c", None]))
    built = board
    for board in (built, Board(height, width, tuple(map(built.__getitem__, built)))):
        held = [line.count("a") for line in board.lines(length) if {*line} <= {"a", None}]
        assert board.open_lines(length, "a") == [held.count(count) for count in range(length + 1)]
        assert bool(board.in_a_row(length)) == any(
            line[0] and len({*line}) == 1 for line in board.lines(length)
        )
        assert board.count(None) == sum(board[cell] is None for cell in board)


def test_a_dropped_piece_rests_on_the_highest_one_or_on_the_floor():
    board = Board(3, 3, (None, None, "a", None, "a", None, None, None, None))
    assert board.open_columns() == [0, 1]
    assert board.drop(0, "b").drop(1, "b") == board.put((2, 0), "b").put((0, 1), "b")
    with pytest.raises(IndexError, match="full"):
        board.drop(2, "b")
