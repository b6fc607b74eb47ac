import json
import os
import shutil
import socket
import time

import pytest

from model.files.saved_game import load_game
from model.people.store import PeopleStore
from tests.phoning import CLOSED_TRIAD, CONNECT_FOUR, Phone
from tests.samples import SAMPLES


@pytest.fixture
def game(tmp_path):
    (tmp_path / "game.yaml").write_text(CLOSED_TRIAD + "seats: {blue: human, red: greedy}\n")
    return tmp_path / "game.yaml"


def test_a_table_plays_its_computers_and_survives_being_killed(spawn, game):
    def start(port, *more):
        process = spawn("host", game, "--listen", "127.0.0.1", "--port", port, "--json", *more)
        [(seat, link)] = json.loads(process.stdout.readline())["seats"].items()
        assert seat == "blue"
        return process, Phone(link)

    text = game.read_text()
    process, blue = start(0)
    assert "<title>" in blue.request("GET", "").text
    assert blue.move("A5").data["step"] == 1
    position = blue.wait_for(lambda state: state["step"] == 2)["position"]
    blue.post("hint")  # answered only once the last move is stored
    process.kill()
    process.wait()

    process, again = start(blue.parts.port)
    assert (again.link, blue.state["position"]) == (blue.link, position)
    process.terminate()
    out, err = process.communicate()
    assert (out, "--new" in err, blue.parts.path in err) == ("", True, False)

    _process, fresh = start(blue.parts.port, "--new")
    assert (fresh.state["step"], blue.request("GET", "state").status) == (0, 404)
    assert game.read_text() == text


def test_a_plug_ins_game_is_hosted_and_the_next_keeps_the_links(spawn):
    def start(port):
        process = spawn("host", "connect4", "--plugin", CONNECT_FOUR, "--port", port, "--json")
        return process, *map(Phone, json.loads(process.stdout.readline())["seats"].values())

    process, red, yellow = start(0)
    for phone, column in [(red, "1"), (yellow, "2")] * 3 + [(red, "1")]:
        state = phone.move(column).data
    assert (state["winners"], len(state["picture"]["winning"])) == (["red"], 4)
    process.kill()
    process.wait()
    _process, again, _yellow = start(red.parts.port)
    assert (again.link, red.state["step"]) == (red.link, 0)


def test_bad_input_is_refused_before_anything_listens(run, game):
    assert "--listen: 'wifi' is not an IP address" in run("host", game, "--listen", "wifi").refusal
    assert "--port" in run("host", game, "--port", "70000").refusal
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert (
            "is in use"
            in run("host", game, "--listen", "127.0.0.1", "--port", taken.getsockname()[1]).refusal
        )
    game.write_text(CLOSED_TRIAD + "seats: {blue: easy, red: easy}\n")
    assert "no seat is a person's" in run("host", game).refusal
    for side in (12_000, 1_000_000):
        game.write_text(f"{{game: blocks, size: [{side}, 2, 2]}}")
        assert "at most 5,000 moves" in run("host", game).refusal


def hosted(spawn, file, port, *more):
    process = spawn("host", file, "--port", port, "--json", *more)
    return process, *map(Phone, json.loads(process.stdout.readline())["seats"].values())


def test_a_dealt_game_under_chaos_goes_on_at_another_port_and_the_next_day(spawn, game, home):
    game.write_text("{game: triad, edition: ffxiv, rules: [chaos]}")
    process, blue, red = hosted(spawn, game, 0)
    blue.move()
    position = red.state["position"]
    red.post("hint")  # answered only once the last move is stored
    process.kill()
    process.wait()
    [kept] = (home / "phones").glob("*.yaml")
    os.utime(kept, (0, time.time() - 13 * 3600))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    process, _blue, again = hosted(spawn, game, port)
    assert (again.state["position"], again.parts.path == red.parts.path) == (position, False)
    process.kill()
    process.wait()
    hosted(spawn, game, port, "--new")
    assert [len(load_game(path).history) for path in (home / "hosted").iterdir()] == [1]


def test_an_opponents_hand_is_dealt(spawn, game):
    game.write_text("{game: triad, opponent: Memeroon, blue: [1111, 2222, 3333, 4444, 5555]}")
    _process, blue, red = hosted(spawn, game, 0)
    assert (blue.state["position"]["blue"][0], "unknown" in red.state["position"]["red"]) == ("1111", False)


def test_results_are_kept_and_shown_and_the_guests_begin_a_rematch(spawn, home):
    _process, x, o = hosted(spawn, "tictactoe", 0)
    for phone, name in ((x, "Ann"), (o, "Ben")):
        phone.post("rename", name=name)
    for phone, cell in zip((x, o) * 3, "14253", strict=False):
        phone.move(cell)
    assert "Head to head: Ann 1–0 Ben." in o.wait_for(lambda state: state["scoreboard"])["scoreboard"]
    assert [played.is_win for played in PeopleStore(home / "people.sqlite3").games_of("Ann")] == [True]
    assert (x.post("rematch").data["over"], o.post("rematch").data["over"]) == (True, False)


def test_a_table_of_the_first_format_is_found_again(spawn, game, home):
    game.write_text("{game: checkers, players: 2}")
    (home / "phones").mkdir(parents=True)
    shutil.copy(SAMPLES / "phones-1.yaml", home / "phones" / "host-0.yaml")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    _process, _north, south = hosted(spawn, game, port)
    assert (south.parts.path, south.state["step"], south.state["name"]) == (
        "/t/sample-guest-000000001",
        1,
        "Ann",
    )
