from random import Random

import pytest

from model import limits
from model.checkers import GAME
from model.errors import InputError
from model.player import parse_player
from model.record import Record
from model.seats import Seat
from model.session import Session


def played(moves, **players):
    start = GAME.opening(Random())
    record = Record(
        GAME,
        start,
        {
            seat: Seat(parse_player(GAME, players.get(seat, "easy"), allow_person=True))
            for seat in GAME.seats(start)
        },
    )
    for _ in range(moves):
        record.play(GAME.moves(record.state)[-1])
    return record


def test_undo_and_redo_go_from_one_turn_of_a_person_to_the_next():
    record = played(11, south="human")
    line = record.main_line()
    for expected in (line[8], line[2]):
        record.go_to(Session(record).undo_target())
        assert record.current is expected
    assert Session(record).undo_target() is None
    for expected in (line[8], line[10]):
        record.go_to(Session(record).redo_target())
        assert record.current is expected
    assert Session(record).redo_target() is None


def test_among_computers_undo_takes_back_one_move():
    record = played(3)
    assert Session(record).undo_target() is record.main_line()[1]


def test_a_new_move_keeps_the_old_line_and_the_same_move_rejoins_it():
    record = played(3)
    old = record.main_line()
    record.go_to(record.root)
    new = record.play_text("d1-e5")
    assert record.root.children == [new, old[0]]
    record.go_to(record.root)
    record.play_text(old[0].text)
    assert record.main_line() == old


def test_a_game_never_grows_past_what_its_file_may_hold(monkeypatch):
    monkeypatch.setattr(limits, "MOVES", 4)
    with pytest.raises(InputError, match="at most 4 moves"):
        played(5)
