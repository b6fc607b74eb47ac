import pickle
from random import Random

import pytest

from model.checkers import GAME as CHECKERS
from model.checkers.game import Checkers
from model.errors import IllegalMoveError
from model.files.document import parse_document
from model.files.saved_game import read_record
from model.player import GREEDY, bot
from model.seats import Seat
from model.session import Session, view_for

CLOSED_HANDS = """
game: triad
blue: [Ifrit, Shiva, Siren, Odin, Diablos]
red: [Squall, Zell, Quistis, Selphie, Irvine]
"""


def session_of(text, **options):
    return Session(read_record(parse_document(text)), Random(1), **options)


def cards_shown(session, present):
    state = view_for(session.game, session.record.state, session.viewers(present))
    return [sum(bool(card and card.known) for card in hand) for hand in (state.hands[:5], state.hands[5:])]


def test_a_screen_shows_the_hand_of_the_person_who_sits_at_it_and_no_other():
    session = session_of(CLOSED_HANDS)
    assert cards_shown(session, {"blue", "red"}) == [5, 0]
    assert cards_shown(session, {"red"}) == [0, 5]
    assert cards_shown(session, set()) == [0, 0]
    session.play("A1")
    assert cards_shown(session, {"blue", "red"}) == [0, 5]
    assert cards_shown(session, {"blue"}) == [4, 0]


def test_among_computers_alone_the_screen_shows_everything_and_a_player_does_not_see_it():
    session = session_of(CLOSED_HANDS + "seats: {blue: easy, red: easy}")
    assert cards_shown(session, set()) == [5, 5]
    assert not any(card.known for card in session.turn.view.hands[5:])


def test_chance_acts_at_once_unless_the_game_is_played_elsewhere():
    hand = "[1111, 2222, 3333, 4444, 5555]"
    text = f"{{game: triad, edition: ffxiv, rules: [chaos], blue: {hand}, red: {hand}}}"
    here, elsewhere = session_of(text), session_of(text, follows=True)
    assert len(here.game.moves(here.record.state)) == 9
    elsewhere.play("C5")
    assert elsewhere.undo_target() is elsewhere.record.root


def test_an_illegal_move_changes_nothing():
    session = session_of("game: checkers")
    with pytest.raises(IllegalMoveError):
        session.play("q1-p1")
    assert (session.mover, session.record.history) == ("north", ())


def test_a_forfeited_seat_has_a_stand_in_and_no_place_until_it_changes_hands():
    session = session_of("{game: checkers, players: 3, seats: {north: 'bot:mine'}}")
    assert session.turn.player == bot("mine")
    session.forfeit("north", "It crashed.")
    assert (session.turn.player, session.places) == (GREEDY, ())
    session.forfeit("southwest", "So did this.")
    assert (session.turn, session.places) == (None, (("southeast",),))
    session.change_seat("north", Seat())
    assert session.turn.player.is_person


class HouseCheckers(Checkers):
    pass


def test_a_game_keeps_its_class_on_the_way_to_a_child_process():
    assert pickle.loads(pickle.dumps(CHECKERS)) == CHECKERS
    assert type(pickle.loads(pickle.dumps(HouseCheckers()))) is HouseCheckers
