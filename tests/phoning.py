"""Using a table as a phone does, over HTTP. Only links to loopback are followed."""

import http.client
import json
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

CONNECT_FOUR = Path(__file__).parents[1] / "examples" / "connect_four.py"
CLOSED_TRIAD = """
game: triad
rules: [same, plus]
blue: [Ifrit, Shiva, Siren, Quezacotl, Diablos]
red: [Bahamut, Odin, Leviathan, Cerberus, Alexander]
"""
BLUE_CARDS = ("Ifrit", "Shiva", "Siren", "Quezacotl", "Diablos")
RED_CARDS = ("Bahamut", "Odin", "Leviathan", "Cerberus", "Alexander")


class Reply(NamedTuple):
    status: int
    text: str
    headers: http.client.HTTPMessage

    @property
    def data(self):
        return json.loads(self.text)


class Phone:
    def __init__(self, link):
        self.link, self.parts = link, urlsplit(link)
        assert self.parts.hostname == "127.0.0.1"

    def connect(self):
        return http.client.HTTPConnection(self.parts.hostname, self.parts.port, timeout=60)

    def request(self, method, route, body=None, headers=None):
        connection = self.connect()
        try:
            path = route if route.startswith("/") else f"{self.parts.path}/{route}".rstrip("/")
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return Reply(response.status, response.read().decode(), response.headers)
        finally:
            connection.close()

    def post(self, action, headers=None, **wish):
        return self.request(
            "POST", action, json.dumps(wish), {"Content-Type": "application/json", **(headers or {})}
        )

    @property
    def state(self):
        return self.request("GET", "state").data

    def wait_for(self, condition):
        state = self.state
        for _poll in range(50):
            if condition(state):
                return state
            before, state = state, self.request("GET", f"state?after={state['version']}").data
            if state["version"] == before["version"]:  # a whole long poll has passed with no news
                break
        raise AssertionError(state)

    def move(self, move=None):
        state = self.wait_for(lambda state: state["moves"])
        return self.post("move", move=move or state["moves"][0], step=state["step"])

    def join(self, name, seat):
        return Phone(f"http://{self.parts.netloc}{self.post('join', name=name, seat=seat).data['link']}")
