import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

from controller.phones import screen as phones_screen
from model.files.saved_game import write_record
from model.guests import Seating
from model.record import Act
from model.tictactoe import TicTacToe
from tests.driving import PATIENCE, click, moves_of, notice, open_dialog, pick_from_menu, press, record_of
from tests.phoning import BLUE_CARDS, CLOSED_TRIAD, RED_CARDS, Phone


@pytest.fixture
def afar(qtbot):
    """Makes a phone's request on another thread, since it is the window that must answer."""
    with ThreadPoolExecutor(1) as thread:

        def afar(request, *arguments, **wish):
            answer = thread.submit(request, *arguments, **wish)
            qtbot.waitUntil(answer.done, timeout=PATIENCE)
            return answer.result()

        yield afar


@pytest.fixture
def match(open_app, invite, afar):
    app = open_app(record_of(CLOSED_TRIAD + "seats: {blue: human, red: easy}"))
    screen = invite(app)
    screen.host.arrange(Seating.offer, "red")
    lobby = Phone(screen.widget.code.link)
    return app, screen, afar(lobby.join, "<b>Ann</b>", "blue"), afar(lobby.join, "Ben", "red")


def words_in(window):
    widgets = [widget for widget in window.findChildren(QWidget) if widget.isVisible()]
    texts = [widget.text() for widget in widgets if isinstance(widget, QLabel | QAbstractButton)]
    return " ".join(texts + [widget.accessibleDescription() + widget.toolTip() for widget in widgets])


def change(dialog, name, choice):
    click(dialog, f"Change {name}")
    menu = QApplication.activePopupWidget()
    [action] = [action for action in menu.actions() if action.text() == choice]
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())


def assert_shows_no_hand(app, played=()):
    state = app.presenter.board.scene.state
    assert not [card for card in state.hands if card and card.known]
    app.files.copy()
    shown = words_in(app.window) + QGuiApplication.clipboard().text()
    assert not [card for card in BLUE_CARDS + RED_CARDS if card in shown and card not in played]
    assert not app.window.play.hint.isEnabled()


def test_the_television_shows_neither_hand(match, afar, qtbot):
    app, screen, blue, _red = match
    assert "<b>Ann</b>" in words_in(screen.widget)
    click(screen.widget, "Done")
    press(app, "Ctrl+M")  # the value of every move
    assert_shows_no_hand(app)
    afar(blue.move, "A5")
    assert_shows_no_hand(app, ["Ifrit"])
    assert app.presenter.board.marks.values is None
    for page in ("Search Lab", "Review", "Arena"):
        pick_from_menu(app, page)
        assert app.page == "play"
        assert "cards that are on phones" in notice(app)

    app.turns.set_paused(True)
    for seat in ("blue", "red"):
        screen.host.seating.stand_in(seat)
    assert_shows_no_hand(app, ["Ifrit"])


def test_the_host_allows_hints_and_they_go_to_one_phone(match, afar):
    app, screen, blue, red = match
    assert afar(blue.post, "hint").status == 403
    QTest.keyClick(screen.widget.hints, Qt.Key.Key_Space)
    afar(blue.move, "A5")
    assert afar(red.post, "hint").status == 200
    assert afar(red.wait_for, lambda state: state["hint"])["detail"].startswith("Hint: ")
    assert (blue.state["hint"], app.presenter.board.marks.advice) == (None, None)
    assert [entry.who.name for entry in app.record.log if entry.act is Act.HINT] == ["Ben"]
    assert_shows_no_hand(app, ["Ifrit"])


def test_a_stand_in_plays_and_a_removed_guests_hand_stays_hidden(match, afar, qtbot):
    app, screen, blue, red = match
    change(screen.widget, "<b>Ann</b>", "Let a Computer Stand In")
    assert afar(red.wait_for, lambda state: state["moves"])["step"] == 1
    old_code = screen.widget.code.link
    change(screen.widget, "Ben", "Remove from the Table")
    afar(blue.wait_for, lambda state: state["seats"][1]["title"] == "Red")
    assert (red.request("GET", "state").status, screen.widget.code.link != old_code) == (404, True)
    assert_shows_no_hand(app, [placed.card.name for placed in app.record.state.board if placed])
    change(screen.widget, "Red", "Play at This Screen")
    assert app.turns.persons_turn


def test_guests_follow_a_rematch_and_choose_a_seat_in_another_game(match, afar, qtbot):
    app, _screen, blue, red = match
    afar(blue.move)
    app.window.play.rematch.trigger()
    assert afar(red.wait_for, lambda state: state["step"] == 0)["seat"] == "red"
    assert_shows_no_hand(app)
    click(app.window.game_tabs["checkers"])
    assert afar(red.wait_for, lambda state: not state["seat"])["name"] == "Ben"
    assert afar(red.join, "", "north").link == red.link
    assert (app.record.seats["north"].name, app.turns.elsewhere) == ("Ben", {"north"})


def test_a_renamed_guest_stays_one_person_through_a_rematch_and_a_smaller_table(
    open_app, invite, afar, qtbot
):
    app = open_app()
    screen = invite(app)
    guest = afar(Phone(screen.widget.code.link).join, "Bne", "northeast")
    click(screen.widget, "Done")
    person = app.record.seats["northeast"].person
    click(app.window.play.seats.rows["northeast"])
    open_dialog().body.name.setText("Ben")
    click(open_dialog(), "Done")
    app.window.play.rematch.trigger()
    press(app, "Ctrl+N")
    click(open_dialog(), "2")
    click(open_dialog(), "Start")
    state = guest.state
    assert (state["name"], len(state["seats"]), app.record.seats[state["seat"]].person) == ("Ben", 2, person)
    qtbot.waitUntil(lambda: app.people.names == ["Ben"], timeout=PATIENCE)


def test_a_phone_keeps_the_live_game_while_the_host_looks_back(open_app, invite, afar):
    app = open_app(record_of("{game: tictactoe, moves: [1]}"))
    ann = afar(Phone(invite(app).widget.code.link).join, "Ann", "o")
    afar(ann.move, "2")
    app.turns.play(app.record.game.parse_move(app.record.state, "3"))
    app.window.play.moves.node_chosen.emit(app.record.main_line()[0])
    assert "Redo to return" in app.window.play.detail.text()
    assert afar(ann.move, "5").data["step"] == 4
    assert moves_of(app) == ["1", "2", "3", "5"]


def test_guests_keep_their_names_and_seats_when_the_port_has_been_taken(match, open_app, invite, afar):
    app, screen, blue, _red = match
    afar(blue.move, "A5")
    place, seats = screen.host.listening_at, dict(app.record.seats)
    app.shut_down()
    with socket.create_server(place):
        app = open_app()
        lobby = Phone(invite(app).widget.code.link)
    assert_shows_no_hand(app, ["Ifrit"])
    afar(lobby.join, "Ben", "red")
    assert app.record.seats == seats


def test_a_fault_in_a_games_rules_reaches_the_phone_as_a_refusal(open_app, invite, afar, monkeypatch):
    play = TicTacToe.play
    monkeypatch.setattr(TicTacToe, "play", lambda *turn: 1 / 0 if turn[-1] == "7" else play(*turn))
    app = open_app(record_of("game: tictactoe"))
    ann = afar(Phone(invite(app).widget.code.link).join, "Ann", "x")
    assert [choice["title"] for choice in ann.state["choices"] if not choice["cells"]] == ["7"]
    assert "could not make that move" in afar(ann.move, "7").data["error"]
    assert "division by zero" in notice(app)


def test_phones_return_after_a_restart_until_the_host_stops_it(match, open_app, afar, home):
    app, _screen, blue, red = match
    afar(blue.move, "A5")
    app.shut_down()
    secret = red.link.rpartition("/")[2]
    holders = [path for path in home.rglob("*") if path.is_file() and secret.encode() in path.read_bytes()]
    assert holders == [home / "phones" / "window.yaml"]

    app = open_app()
    assert_shows_no_hand(app, ["Ifrit"])
    assert afar(red.move, "V1").status == 200
    assert write_record(app.record)["moves"] == ["A5", "V1"]
    click(app.window, "Invite Phones")
    screen = app.screens["phones"]
    click(screen.widget, "Stop and Revoke Links")
    assert (screen.host.listening_at, app.turns.persons_turn) == (None, True)
    with pytest.raises(ConnectionError):
        red.request("GET", "state")
    app.shut_down()
    assert not holders[0].exists()
    assert "phones" not in open_app().screens


def test_the_dialog_says_what_to_check_when_no_phone_comes(open_app, invite, qtbot, monkeypatch):
    monkeypatch.setattr(phones_screen, "_SILENCE_MS", 1)
    screen = invite(open_app())
    qtbot.waitUntil(screen.widget.checks.isVisible)
    assert f"firewall, at port {screen.host.listening_at[1]}" in words_in(screen.widget)
