"""Each phone is answered in its browser's language."""

import pytest

from model.language import spoken

GERMAN, CHINESE = {"Accept-Language": "de-AT,de;q=0.9,en;q=0.8"}, {"Accept-Language": "fr, zh-CN;q=0.7"}
PROTOCOL = ("position", "to_move", "moves", "step", "over", "winners", "seat")


@pytest.fixture
def table(open_table):
    return open_table("{game: checkers, players: 2}")


def test_the_words_follow_the_phone_and_the_protocol_does_not(table):
    ann = table.lobby.join("Ann", "north")
    states = [ann.request("GET", "state", headers=headers).data for headers in (GERMAN, CHINESE, {})]
    assert [(state["title"], state["headline"], state["seats"][1]["title"]) for state in states] == [
        ("Sternhalma", "Du bist dran", "Blau"),
        ("跳棋", "轮到你了", "蓝方"),
        ("Chinese Checkers", "Your turn", "Blue"),
    ]
    assert all(state[key] == states[2][key] for state in states for key in PROTOCOL)
    page = ann.request("GET", "", headers=CHINESE).text
    assert ('lang="zh-Hans"' in page, "此页面需要 JavaScript。" in page) == (True, True)


def test_a_phone_is_refused_in_its_language_and_the_screen_hears_moves_in_its_own(table):
    ann, heard = table.lobby.join("Ann", "north"), set()
    table.do(table.table.driver.listeners.append, lambda _event: heard.add(spoken()))
    refusal = table.lobby.post("join", GERMAN, name="Ann", seat="south").data["error"]
    assert "sitzt schon am Tisch" in refusal
    assert ann.post("hint", CHINESE).data["error"] == "房主没有允许提示。"
    moved = ann.post("move", GERMAN, move="d1-e5", step=0).data
    assert (moved["recent"][0]["words"], heard) == ("Ann: d1 nach e5.", {"en"})
