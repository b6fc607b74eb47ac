"""The page in Chromium, on a phone of 360 by 640 pixels with a touch screen."""

import re
from pathlib import Path

import pytest

from ai.players import analyse
from model.analysis import Limits
from model.grid.game import load_plugin
from model.triad.cards import KIND_TITLES
from tests.driving import PATIENCE, click, move_by_clicks, moves_of, record_of
from tests.phoning import BLUE_CARDS, CLOSED_TRIAD, CONNECT_FOUR, RED_CARDS, destination, marble, tap
from view.paint.marbles import PALETTE
from view.phones.files import INDEX, WORDS, page_files

SIX_SEATS = """
game: checkers
players: 6
seats:
  {north: human, northeast: "hard:nodes=300", southeast: "hard:nodes=300",
   south: human, southwest: "hard:nodes=300", northwest: easy}
"""


@pytest.fixture
def screenshot(tmp_path):
    """pytest's --basetemp says where they go."""
    return lambda page, name: (tmp_path / f"{name}.png").write_bytes(page.screenshot())


@pytest.fixture
def sees(qtbot):
    """Waits for something on a page while the window, if there is one, goes on working."""
    return lambda page, selector: qtbot.waitUntil(page.locator(selector).first.is_visible, timeout=PATIENCE)


@pytest.fixture
def sit(open_phone, qtbot):
    def sit(link, name, seat, **look):
        page = open_phone(link, **look)
        page.fill("#name", name)
        page.tap(f"[data-seat={seat}]")
        qtbot.waitUntil(lambda: page.wait_for_timeout(1) or page.url != link, timeout=PATIENCE)
        page.wait_for_selector("#table")
        return page

    return sit


def at_step(step):
    return f'#table[data-step="{step}"]'


def play_card(page, card, cell):
    tap(page, page.locator(f'[data-card="{card}"]'))
    tap(page, page.locator(f'[data-cell="{cell}"]'))


def test_a_whole_game_of_two_phones_one_person_and_three_computers(
    open_app, invite, sit, sees, qtbot, screenshot
):
    app = open_app(record_of(SIX_SEATS))
    dialog = invite(app).widget
    pages = {
        "north": sit(dialog.code.text, "Ann", "north"),
        "northwest": sit(dialog.code.text, "Ben", "northwest", scheme="dark"),
    }
    click(dialog, "Done")
    record, turns = app.record, app.turns
    while turns.mover:
        seat, step = turns.mover, len(moves_of(app))
        move = analyse(record.game, record.state, "hard", Limits(nodes=300, seed=step)).move
        start, end = move.split("-")
        if page := pages.get(seat):
            page.wait_for_selector(at_step(step))
            tap(page, marble(page, start))
            if 60 <= step < 66:
                screenshot(page, seat)
            tap(page, destination(page, end))
        else:
            move_by_clicks(app, start, end)
        qtbot.waitUntil(
            lambda step=step: len(moves_of(app)) > step and not turns.computers_turn, timeout=PATIENCE
        )
        assert moves_of(app)[step] == move

    assert record.game.is_over(record.state)
    assert {seat for seat, _move in record.history} == set(record.seats)
    for seat, page in pages.items():
        sees(page, "#table.over")
        screenshot(page, f"{seat}-result")
        assert re.search(r"wins$|^You win!$", page.inner_text("#headline"))
        assert page.locator("#seats b").all_inner_texts().index("You") + 1 == record.outcome.place_of(seat)


def test_a_closed_hand_match_with_a_reload_and_a_restart(open_app, invite, sit, sees, screenshot):
    app = open_app(record_of(CLOSED_TRIAD))
    link = invite(app).widget.code.text
    blue = sit(link, "<img src=x> Ann", "blue", motion="no-preference")
    red = sit(link, "Ben", "red", scheme="dark")
    assert (red.inner_text("#headline"), red.locator("#table img").count()) == ("<img src=x> Ann to move", 0)
    for step in range(9):
        page, other, cards = (red, blue, RED_CARDS) if step % 2 else (blue, red, BLUE_CARDS)
        for each in (page, other):
            sees(each, at_step(step))
        held = cards[step // 2 :]
        assert [card for card in held if card in page.content()] == list(held)
        assert not [card for card in held if card in other.content()]
        assert not [card for card in app.presenter.board.scene.state.hands if card and card.known]
        if step == 2:
            tap(page, page.locator('[data-card="3"]'))
            page.reload()
            sees(page, "#banner.turn")
        if step == 5:
            app.shut_down()
            sees(page, "#offline")
            screenshot(page, "offline")
            app = open_app()
            page.wait_for_selector("#offline", state="hidden")
        play_card(page, step // 2, step)
    for page in (blue, red):
        sees(page, "#table.over")
    screenshot(blue, "result")
    assert moves_of(app) == ["A7", "V8", "B9", "W4", "C5", "X6", "D1", "Y2", "E3"]
    assert (blue.inner_text("#headline"), red.inner_text("#headline")) == ("Ben wins", "You win!")


def test_the_board_faces_the_seat_and_forgives_a_finger(open_table, sit, sees):
    table = open_table("{game: checkers, players: 2}")
    page = sit(table.lobby.link, "Ann", "north")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    board = page.locator(".checkers").bounding_box()
    assert board["y"] + board["height"] / 2 < marble(page, "d1").bounding_box()["y"] < 640
    tap(page, marble(page, "d1"), right=21)
    assert page.locator(".destination").count() == 2
    page.touchscreen.tap(board["x"] + 30, board["y"] + 30)
    assert page.locator(".destination").count() == 0
    tap(page, marble(page, "d1"))
    tap(page, destination(page, "e5"), right=-12)  # halfway to e6
    assert "between two holes" in page.inner_text("#detail")
    assert (destination(page, "e5").bounding_box()["width"] > 48, table.record.has_moves) == (True, False)
    tap(page, destination(page, "e5"), right=15, down=-15)
    sees(page, at_step(1))
    assert table.record.current.text == "d1-e5"


def test_a_phone_comes_back_from_a_lost_network_or_a_closed_page_until_it_is_removed(open_table, sit, sees):
    table = open_table("{game: checkers, players: 2}")
    north, page = (
        table.lobby.join("Ann", "north"),
        sit(table.lobby.link, "Ben", "south", motion="no-preference"),
    )
    link = page.url
    page.evaluate(
        "() => { const animate = Element.prototype.animate; window.hops = 0;"
        " Element.prototype.animate = function (...how) { hops++; return animate.apply(this, how); }; }"
    )
    north.move("d1-e5")
    sees(page, "#banner.turn")
    assert page.evaluate("hops") == 1

    page.context.set_offline(True)
    tap(page, marble(page, "n1"))
    tap(page, destination(page, "m5"))
    sees(page, "#offline")
    page.context.set_offline(False)
    page.wait_for_selector("#offline", state="hidden")
    assert len(table.record.history) == 1
    tap(page, destination(page, "m5"))
    sees(page, at_step(2))

    page.goto(table.lobby.link)
    page.wait_for_url(link)
    sees(page, at_step(2))
    table.do(table.host.remove, link.rpartition("/")[2])
    sees(page, "text=This link no longer works")


def test_games_on_a_grid_are_played_by_tapping_cells(open_table, sit, sees, screenshot):
    table = open_table("{game: tictactoe, board: [xx., oo., ...], to_move: x}")
    page = sit(table.lobby.link, "Ann", "x", motion="no-preference")
    for cell in ("0,0", "0,2"):  # the first is taken
        tap(page, page.locator(f'[data-cell="{cell}"]'))
    sees(page, "#table.over")
    screenshot(page, "tictactoe")
    assert (page.inner_text("#headline"), page.locator(".winning").count()) == ("You win!", 3)

    table = open_table("game: connect4", [load_plugin(CONNECT_FOUR)])
    page = sit(table.lobby.link, "Ann", "red")
    tap(page, page.get_by_label("Row 1, column 4"))
    sees(page, '[aria-label="Row 6, column 4: Ann"]')


def test_the_page_has_every_symbol_badge_and_word():
    files = page_files()
    shapes = set(re.findall(r' id="(\w+)"', files[INDEX][1]))
    assert shapes >= {symbol for _title, _colour, symbol in PALETTE.values()} | set(KIND_TITLES)
    scripts = " ".join(text for name, (_type, text) in files.items() if Path(name).suffix == ".js")
    assert set(re.findall(r"\bwords\.(\w+)", scripts)) <= set(WORDS)
