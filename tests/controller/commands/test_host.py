import json
import socket

import pytest

from tests.phoning import CLOSED_TRIAD, CONNECT_FOUR, Phone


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
