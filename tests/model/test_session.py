import pickle
from random import Random

import pytest

from model.checkers import GAME as CHECKERS
from model.checkers.game import Checkers
from model.driver import Driver, OnFailure
from model.errors import IllegalMoveError, InputError
from model.files.document import parse_document
from model.files.saved_game import read_record
from model.player import bot
from model.session import STAND_IN, view_for

CLOSED_HANDS = """
game: triad
blue: [Ifrit, Shiva, Siren, Odin, Diablos]
red: [Squall, Zell, Quistis, Selphie, Irvine]
"""


def driver_of(text, on_failure=OnFailure.FORFEIT, **options):
    return Driver(read_record(parse_document(text)), on_failure, rng=Random(1), **options)


def cards_shown(session, present):
    state = view_for(session.game, session.record.state, session.viewers(present))
    return [sum(bool(card and card.known) for card in hand) for hand in (state.hands[:5], state.hands[5:])]


def test_a_screen_shows_the_hand_of_the_person_who_sits_at_it_and_no_other():
    driver = driver_of(CLOSED_HANDS)
    session = driver.session
    assert cards_shown(session, {"blue", "red"}) == [5, 0]
    assert cards_shown(session, {"red"}) == [0, 5]
    assert cards_shown(session, set()) == [0, 0]
    driver.make("A1")
    assert cards_shown(session, {"blue", "red"}) == [0, 5]
    assert cards_shown(session, {"blue"}) == [4, 0]


def test_among_computers_alone_the_screen_shows_everything_and_a_player_does_not_see_it():
    session = driver_of(CLOSED_HANDS + "seats: {blue: easy, red: easy}").session
    assert cards_shown(session, set()) == [5, 5]
    assert not any(card.known for card in session.turn.view.hands[5:])


def test_chance_acts_at_once_unless_the_game_is_played_elsewhere():
    hand = "[1111, 2222, 3333, 4444, 5555]"
    text = f"{{game: triad, edition: ffxiv, rules: [chaos], blue: {hand}, red: {hand}}}"
    here, elsewhere = driver_of(text), driver_of(text, follows=True)
    assert len(here.record.game.moves(here.record.state)) == 9
    elsewhere.make("C5")
    assert elsewhere.session.undo_target() is elsewhere.record.root


def test_an_illegal_move_changes_nothing():
    driver = driver_of("game: checkers")
    with pytest.raises(IllegalMoveError):
        driver.make("q1-p1")
    assert (driver.mover, driver.record.history) == ("north", ())


@pytest.mark.parametrize(
    ("on_failure", "player", "paused", "resigned"),
    [
        (OnFailure.PAUSE, bot("mine"), True, ()),
        (OnFailure.STAND_IN, STAND_IN, False, ()),
        (OnFailure.FORFEIT, STAND_IN, False, ("north",)),
    ],
)
def test_a_front_chooses_what_becomes_of_a_player_that_fails(on_failure, player, paused, resigned):
    driver = driver_of("{game: checkers, players: 3, seats: {north: 'bot:mine'}}", on_failure)
    driver.fail(InputError("It crashed."))
    assert (driver.session.turn.player, driver.paused, driver.record.resigned) == (player, paused, resigned)


def test_the_last_side_that_has_not_forfeited_wins():
    driver = driver_of("{game: checkers, players: 3, seats: {north: easy, southeast: easy, southwest: easy}}")
    driver.fail(InputError("It crashed."))
    driver.make("d1-e5")
    driver.fail(InputError("So did this."))
    assert driver.record.outcome.places == (("southwest",), ("southeast",), ("north",))


class HouseCheckers(Checkers):
    pass


def test_a_game_keeps_its_class_on_the_way_to_a_child_process():
    assert pickle.loads(pickle.dumps(CHECKERS)) == CHECKERS
    assert type(pickle.loads(pickle.dumps(HouseCheckers()))) is HouseCheckers
