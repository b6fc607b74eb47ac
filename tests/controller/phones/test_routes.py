import json
import logging
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from controller.phones import guards, host
from model.files.saved_game import write_record
from model.guests import Seating
from model.player import GREEDY
from tests.phoning import BLUE_CARDS, CLOSED_TRIAD, RED_CARDS, Phone

JSON = {"Content-Type": "application/json"}


@pytest.fixture
def match(open_table):
    table = open_table(CLOSED_TRIAD)
    return table, table.lobby.join("Ann", "blue"), table.lobby.join("Ben", "red")


def token_of(phone):
    return phone.link.rpartition("/")[2]


def test_a_seat_moves_only_itself_on_its_turn_and_once(match):
    table, blue, red = match
    assert (len(blue.state["moves"]), red.state["moves"], red.state["to_move"]) == (45, [], "blue")
    assert red.post("move", move="A7", step=0).data == {"error": "It is not your turn."}
    assert "holds no card" in blue.post("move", move="V7", step=0).data["error"]
    with ThreadPoolExecutor(4) as threads:
        replies = list(threads.map(lambda _try: blue.post("move", move="A7", step=0), range(4)))
    assert sorted(reply.status for reply in replies) == [200, 409, 409, 409]
    [state] = [reply.data for reply in replies if reply.status == 200]
    assert (state["step"], state["to_move"], state["moves"], state["over"]) == (1, "red", [], False)
    red.move("V1")
    assert blue.post("move", move="B9", step=0).status == 409
    assert write_record(table.record)["moves"] == ["A7", "V1"]


def test_hidden_cards_are_in_no_reply_hint_or_history(match, monkeypatch):
    monkeypatch.setattr(host, "STRONGEST", GREEDY)  # its hint needs no kernels
    table, blue, red = match
    table.do(table.host.allow, True, True)
    played = set()
    for phone, cards in [(blue, BLUE_CARDS), (red, RED_CARDS)] * 4 + [(blue, BLUE_CARDS)]:
        if len(played) == 6:
            phone.post("hint")
            assert phone.wait_for(lambda state: state["hint"])["hint"] in phone.state["moves"]
            assert red.state["hint"] is None
        played.add(cards[phone.state["choices"][0]["card"]])
        assert phone.move().status == 200
        for reader, secrets in ((blue, RED_CARDS), (red, BLUE_CARDS), (table.lobby, BLUE_CARDS + RED_CARDS)):
            told = reader.request("GET", "state").text + reader.post("move", move="Z0", step=len(played)).text
            assert not [card for card in secrets if card in told and card not in played]
    assert red.state["position"]["red"] == ["played"] * 4 + ["Alexander"]
    assert blue.state["position"]["red"] == ["played"] * 4 + ["unknown"]
    assert (blue.state["over"], blue.state["to_move"], blue.state["winners"]) == (True, None, ["red"])
    assert (blue.state["headline"], red.state["headline"]) == ("Ben wins", "You win!")


@pytest.mark.parametrize("rules", ["same, plus", "sudden-death, elemental"])
def test_a_phone_is_told_the_same_whatever_the_other_hand_holds(open_table, rules):
    def told(hidden):
        text = CLOSED_TRIAD.replace("same, plus", rules).replace("Leviathan, Cerberus, Alexander", hidden)
        table = open_table(text + "moves: [A7, V8, B9, W4]")
        table.do(table.host.arrange, Seating.offer, "blue")
        return table.lobby.state, table.lobby.join("Ann", "blue").state | {"visit": None, "version": None}

    assert told("Squall, Edea, Seifer") == told("Geezard, Funguar, Gayla")


def test_hints_and_undo_are_the_hosts_to_allow(match):
    table, blue, red = match
    visit = blue.state["visit"]
    assert blue.post("hint").status == 403
    blue.move("A7")
    assert blue.post("undo", step=1).status == 403
    table.do(table.host.allow, False, True)
    assert red.post("undo", step=1).status == 409
    assert blue.post("undo", step=1).data["step"] == 0
    assert blue.post("move", move="A7", step=0, visit=visit).status == 409  # the first tap, arriving again
    blue.move("B7")
    red.move()
    assert blue.post("undo", step=2).status == 409  # it would take Ben's move back too


def test_removing_a_guest_revokes_the_link_and_the_invitation(match):
    table, blue, _red = match
    old_lobby = table.lobby
    blue.move()
    with ThreadPoolExecutor(1) as threads:
        waiting = threads.submit(blue.request, "GET", f"state?after={blue.state['version']}")
        table.do(table.host.arrange, Seating.remove, token_of(blue))
        assert waiting.result().status == 404
    assert blue.post("move", move="B1", step=1).status == blue.request("GET", "").status == 404
    assert old_lobby.post("join", name="Ann", seat="blue").status == 404
    assert table.lobby.join("Cy", "blue").state["position"]["blue"][1] == "Shiva"


@pytest.mark.parametrize(
    ("name", "seat", "words"),
    [
        (" ", "red", "Type your name"),
        ("x" * 41, "red", "40 printable"),
        ("a\x1b[2J", "red", "40 printable"),
        ("\ud800", "red", "40 printable"),
        ("ANN", "red", "already at the table"),
        ("Ben", "blue", "taken"),
        ("Ben", "green", "Choose from"),
    ],
)
def test_a_bad_name_or_seat_is_refused_in_words(open_table, name, seat, words):
    table = open_table(CLOSED_TRIAD)
    table.lobby.join("Ann", "blue")
    assert words in table.lobby.post("join", name=name, seat=seat).data["error"]
    assert len(table.host.guests.guests) == 1


def test_a_hand_in_play_is_not_free_until_the_host_offers_it(open_table):
    table = open_table(CLOSED_TRIAD + "moves: [A7, V1]")
    assert table.lobby.post("join", name="Eve", seat="red").status == 409
    assert table.lobby.post("move", move="B9", step=2).status == 409
    table.do(table.host.arrange, Seating.offer, "red")
    red = table.lobby.join("Ben", "red")
    assert red.post("join", seat="blue").data == {"error": "You have a seat already."}


def test_a_computer_stands_in_and_gives_the_seat_back(open_table):
    table = open_table("{game: blocks, size: [9, 7, 5]}")
    first, second = (
        table.lobby.join(name, seat) for name, seat in zip("AB", table.record.seats, strict=True)
    )
    assert first.post("leave").data["stood_in"]
    assert second.wait_for(lambda state: state["moves"])["step"] == 1
    assert not first.post("return").data["stood_in"]
    second.move()
    assert first.move().data["step"] == 3


def test_too_many_moves_are_not_listed(open_table):
    state = open_table("{game: blocks, size: [1000000, 2, 2]}").lobby.join("Ann", "blue").state
    assert (state["moves"], "too many moves" in state["detail"]) == ([], True)


def test_guests_keep_their_seats_in_a_new_game(open_table):
    table = open_table("{game: checkers, players: 2, seats: {south: easy}}")
    ann = table.lobby.join("Ann", "south")
    visit = ann.state["visit"]
    table.do(table.table.driver.rematch)
    assert (ann.state["stood_in"], ann.state["seats"][1]["title"]) == (False, "Ann")
    assert ann.state["visit"] != visit


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Host": "other.invalid", "Origin": "http://other.invalid"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"},
    ],
)
def test_other_web_pages_are_refused(match, headers):
    _table, blue, _red = match
    assert blue.post("move", headers, move="A7", step=0).status == 403
    assert blue.request("GET", "state", None, headers).status == 403
    assert blue.post("move", {"Origin": f"http://{blue.parts.netloc}"}, move="A7", step=0).status == 200


def test_bad_requests_get_a_reason_and_stay_out_of_the_log(match, caplog):
    _table, blue, _red = match
    caplog.set_level(logging.DEBUG)
    for body, headers, status in [
        ('{"move": "A7", "step": 0}', {"Content-Type": "text/plain"}, 415),
        ("{", JSON, 400),
        ("[]", JSON, 400),
        (b"\xff", JSON, 400),
        ("[" * 1500, JSON, 400),
        ('{"move": "A7"}', JSON, 400),
        ('{"move": "A7", "step": false}', JSON, 400),
        ('{"move": ["A7"], "step": 0}', JSON, 400),
        ('{"move": "\\ud800", "step": 0}', JSON, 400),
        (json.dumps({"move": "A" * guards.BODY_BYTES, "step": 0}), JSON, 413),
        (iter([b" " * guards.BODY_BYTES, b"{}"]), JSON, 413),
    ]:
        reply = blue.request("POST", "move", body, headers)
        assert (reply.status, list(reply.data)) == (status, ["error"]), body
    assert blue.request("GET", "move").status == 405
    assert blue.request("GET", "/page/..%2Ffiles.py").status == blue.request("GET", "/").status == 404
    assert blue.request("GET", "state?" + "x" * guards.LINE_BYTES).status == 400
    assert Phone(blue.link[:-4] + "xxxx").request("GET", "state").status == 404
    assert blue.state["step"] == 0
    assert token_of(blue) not in caplog.text


def test_a_flood_from_one_link_leaves_the_others_alone(match, monkeypatch):
    _table, blue, red = match
    monkeypatch.setattr(guards, "REQUESTS_AT_ONCE", 5)
    monkeypatch.setattr(guards, "REQUESTS_A_SECOND", 0)
    assert [red.request("GET", "state").status for _try in range(7)] == [200] * 5 + [429] * 2
    assert blue.move().status == 200


def test_the_allowance_comes_back_with_time():
    now = [0.0]
    limit = guards.RateLimit(lambda: now[0])
    for allowed in (guards.REQUESTS_AT_ONCE, guards.REQUESTS_A_SECOND):
        for _request in range(allowed):
            limit.count("phone")
        with pytest.raises(guards.RefusedError):
            limit.count("phone")
        now[0] += 1


def test_stalled_phones_hold_nobody_up(match):
    _table, blue, red = match
    half_a_move = (
        f"POST {red.parts.path}/move HTTP/1.1\r\nHost: {red.parts.netloc}\r\n"
        'Content-Type: application/json\r\nContent-Length: 99\r\n\r\n{"mo'
    )
    with ExitStack() as stack:
        stalled = []
        for number in range(guards.CONNECTIONS_PER_DEVICE + 4):
            stalled.append(stack.enter_context(socket.create_connection(("127.0.0.1", red.parts.port), 20)))
            stalled[-1].sendall(half_a_move.encode() if number % 2 else b"")
        assert blue.move().status == 200
        assert stalled[0].recv(1) == b""  # it has made room


def test_past_the_limit_on_waiting_a_phone_is_refused_at_once(match, monkeypatch):
    table, blue, red = match
    monkeypatch.setattr(guards, "WAITING_PER_LINK", 1)
    with ExitStack() as stack:
        for phone in (blue, red):
            route = f"state?after={phone.state['version']}"
            waiting = stack.enter_context(closing(phone.connect()))
            waiting.request("GET", f"{phone.parts.path}/{route}")
            assert phone.state
            refusal = phone.request("GET", route, None, {"Connection": "close"})
            assert refusal.status == 429
        monkeypatch.setattr(guards, "CONNECTIONS", 2)
        with socket.create_connection(("127.0.0.1", table.host.listening_at[1]), 20) as extra:
            assert extra.recv(99).startswith(b"HTTP/1.1 503")
