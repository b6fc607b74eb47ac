import json
import socket

import pytest

from tests.phoning import CLOSED_TRIAD, Phone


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
