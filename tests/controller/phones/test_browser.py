"""The page, in Chromium and in WebKit."""

from contextlib import ExitStack

import pytest
import zxingcpp

from ai.players import analyse
from model.analysis import Limits
from model.checkers.board import CORNERS, HOLE_NAMED, NAMES, turned
from model.grid.game import load_plugin
from model.guests import Seating
from tests.controller.phones import browsers
from tests.controller.phones.browsers import Page, spot
from tests.driving import PATIENCE, click, move_by_clicks, moves_of, record_of
from tests.phoning import BLUE_CARDS, CLOSED_TRIAD, CONNECT_FOUR, RED_CARDS

TWO_SEATS = "{game: checkers, players: 2}"
_NEARLY_ACROSS = [HOLE_NAMED[name] for name in ("q1", "p1", "p2", "o1", "o2", "o3", "n1", "n2", "n4", "l6")]
LAST_ROUNDS = f"""
game: checkers
marbles: { {seat: [NAMES[turned(hole, n)] for hole in _NEARLY_ACROSS] for n, seat in enumerate(CORNERS)} }
seats:
  {{northeast: "hard:nodes=300", southeast: "hard:nodes=300", southwest: "hard:nodes=300", northwest: easy}}
"""
TONES = 2  # in a chime


@pytest.fixture(scope="module", params=["chromium", "webkit"])
def engine(request):
    return request.param


@pytest.fixture(scope="module")
def open_tab(engine, tmp_path_factory, lacking):
    with ExitStack() as stack:
        try:
            opener = stack.enter_context(getattr(browsers, engine)(tmp_path_factory.mktemp(engine)))
        except browsers.LackingError as error:
            lacking(f"The phones' page is not tested: {error}")
        yield opener


@pytest.fixture
def open_page(open_tab, qtbot):
    """A script's error, or a request to anywhere but the table, fails the test."""
    pages = []

    def open_page(link, scheme="light"):
        pages.append(Page(open_tab(scheme), qtbot.waitUntil))
        pages[-1].load(link)
        return pages[-1]

    yield open_page
    faults = [fault for page in pages for fault in page.get("probe.faults")]
    for page in pages:
        page.tab.close()
    assert not faults


@pytest.fixture
def sit(open_page):
    def sit(link, name, seat, scheme="light"):
        page = open_page(link, scheme)
        page.type_name(name)
        page.tap(f"[data-seat={seat}]")
        page.sees("#table")
        return page

    return sit


@pytest.fixture
def screenshot(tmp_path, request):
    """They are taken only if pytest's --basetemp says where they go."""

    def screenshot(page, name):
        if "--basetemp" in " ".join(request.config.invocation_params.args):
            (tmp_path / f"{name}.png").write_bytes(page.tab.screenshot())

    return screenshot


def scan(widget):
    [code] = zxingcpp.read_barcodes(widget.grab().toImage())
    return code.text


def test_the_end_of_a_game_of_two_phones_one_person_and_three_computers(
    open_app, invite, sit, qtbot, screenshot
):
    app = open_app(record_of(LAST_ROUNDS))
    screen = invite(app)
    link = scan(screen.widget)
    pages = {"north": sit(link, "Ann", "north"), "northwest": sit(link, "Ben", "northwest", "dark")}
    click(screen.widget, "Done")
    record, turns = app.record, app.turns
    while seat := turns.mover:
        step = len(moves_of(app))
        move = analyse(record.game, record.state, "hard", Limits(nodes=300, seed=step)).move
        if page := pages.get(seat):
            page.at_step(step)
            page.press(*move.split("-"))
        else:
            move_by_clicks(app, *move.split("-"))
        qtbot.waitUntil(
            lambda step=step: len(moves_of(app)) > step and not turns.computers_turn, timeout=PATIENCE
        )
        assert moves_of(app)[step] == move

    assert record.game.is_over(record.state)
    for seat, page in pages.items():
        page.sees("#table.over")
        assert page.text("#headline").endswith(("wins", "You win!"))
        assert page.texts("#seats b").index("You") + 1 == record.outcome.place_of(seat)
    screenshot(pages["north"], "places")


def test_a_closed_hand_match_with_a_reload_and_a_restart(open_app, invite, sit, screenshot):
    app = open_app(record_of(CLOSED_TRIAD))
    link = scan(invite(app).widget)
    blue, red = sit(link, "<img src=x> Ann", "blue"), sit(link, "Ben", "red", "dark")
    assert (red.text("#headline"), red.texts("#table img")) == ("<img src=x> Ann to move", [])
    for step in range(9):
        page, other, cards = (red, blue, RED_CARDS) if step % 2 else (blue, red, BLUE_CARDS)
        for each in (page, other):
            each.at_step(step)
        shown, hidden = (each.get("document.body.innerHTML") for each in (page, other))
        assert all(card in shown and card not in hidden for card in cards[step // 2 :])
        assert not [card for card in app.presenter.board.scene.state.hands if card and card.known]
        if step == 2:
            page.press("card-3")
            page.load(page.get("location.href"))
            page.sees("#banner.turn")
        if step == 7:
            blue.run("probe.animated = true")
        if step == 5:
            app.shut_down()
            page.sees("#offline")
            screenshot(page, "offline")
            app = open_app()
            page.until("document.getElementById('offline').hidden")
        page.press(f"card-{step // 2}", f"cell-{step}")
    for page in (blue, red):
        page.sees("#table.over")
    screenshot(blue, "result")
    assert moves_of(app) == ["A7", "V8", "B9", "W4", "C5", "X6", "D1", "Y2", "E3"]
    assert (blue.text("#headline"), red.text("#headline")) == ("Ben wins", "You win!")


def test_the_page_names_the_game_and_gives_its_aim_rules_and_last_move(open_table, open_page, screenshot):
    table = open_table("{game: checkers, players: 2, rules: {hops: long}}")
    page = open_page(table.lobby.link)
    page.sees("#aim", "bring all your marbles across")
    assert page.box("#free-seats .icon")["width"] == 42
    screenshot(page, "lobby")
    page.type_name("Ben")
    page.tap("[data-seat=south]")
    page.sees("#game", "Chinese Checkers")
    assert page.text("#news") == page.text("#aim")
    table.lobby.join("Ann", "north").move("d1-e5")
    page.sees("#news", "Ann: d1 to e5.")
    assert page.box("#news")["bottom"] <= page.get("innerHeight - scrollY")
    assert page.get("document.querySelector('#seats li').offsetHeight") < 80
    screenshot(page, "table")
    page.tap("#to-rules")
    assert page.texts("#rules dt") == ["Moving", "Long hops", "Finishing", "Stalling"]
    assert "silent switch" in page.text("#about")
    assert page.get("document.documentElement.scrollWidth <= innerWidth")
    screenshot(page, "rules")


def test_the_board_faces_the_seat_and_forgives_a_finger(open_table, sit):
    table = open_table(TWO_SEATS)
    page = sit(table.lobby.link, "Ann", "north")
    board = page.box(".checkers")
    assert page.middle(".checkers")[1] < page.middle(spot("d1"))[1] < board["bottom"]
    page.tap(spot("d1"), right=21)
    assert len(page.texts(".destination")) == 2
    page.tap_at(board["x"] + 30, board["y"] + 30)
    assert not page.texts(".destination")
    page.press("d1")
    page.tap(spot("e5"), right=12, down=-12)
    page.at_step(1)
    assert table.record.current.text == "d1-e5"


def test_a_tap_between_two_holes_plays_nothing(open_table, sit):
    table = open_table(TWO_SEATS)
    page = sit(table.lobby.link, "Ann", "north")
    page.run("document.querySelector('.lens').style.transition = 'none'")
    page.press("d1")
    (left, y), (right, _y) = page.middle(spot("e6")), page.middle(spot("e5"))
    corner = page.box(".checkers")
    for across, down in [(0, 0), (-2, -6), (2, -6), (-2, 6), (2, 6)]:
        page.tap_at((left + right) / 2 + across, y + down)
        assert "between two holes" in page.text("#detail")
        page.tap_at(corner["x"] + 30, corner["y"] + 30)
        page.press("d1")
    for _twice in range(2):
        page.tap_at((left + right) / 2, y)
    assert page.box(spot("e5"))["width"] > 1.5 * (right - left)
    page.press("e6")
    page.at_step(1)
    assert table.record.current.text == "d1-e6"


def test_cards_say_why_they_are_barred_flipped_or_weakened(open_table, sit, screenshot):
    cards = "blue: ['5555', '1111', '1111', '1111', '1111'], red: ['3333', '2222', '2222', '2222', '2222']"
    table = open_table(f"{{game: triad, edition: ffxiv, rules: [order], {cards}, to_move: red}}")
    page, red = sit(table.lobby.link, "Ann", "blue"), table.lobby.join("Ben", "red")
    red.move("V7")
    page.at_step(1)
    page.press("card-2")
    assert page.text("#detail") == "Under Order you must play your first card, 5555."
    page.press("cell-0")
    assert page.text("#detail") == "That cell is taken."
    page.press("cell-1")
    page.sees(".cause", "5 beats 3")
    red.move("W3")
    page.at_step(3)
    page.load(page.get("location.href"))
    page.sees(".cause", "5 beats 3")
    screenshot(page, "order")

    table = open_table(CLOSED_TRIAD.replace("same, plus", "elemental") + "elements: {7: ice, 5: fire}")
    page = sit(table.lobby.link, "Ann", "blue", "dark")
    page.press("card-0", "cell-0")
    page.sees(".covered")
    page.press("cell-0")
    assert page.text("#detail") == "This card covers Ice, which is not its element, so each rank loses 1."
    screenshot(page, "covered")


def test_a_double_tap_plays_one_cut(open_table, sit, screenshot):
    table = open_table("{game: blocks, size: [9, 7, 5]}")
    page, red = sit(table.lobby.link, "Ann", "blue"), table.lobby.join("Ben", "red")
    page.run("probe.animated = true")
    x, y = page.middle(spot("y4"))
    page.tap_at(x, y)
    assert page.text("#detail") == "Tap again for side y cut to 4, leaving 9 × 4 × 5."
    screenshot(page, "blocks")
    page.tap_at(x, y, after_ms=150)
    red.move("x8")
    page.at_step(2)
    for _twice_more in range(2):
        page.tap_at(x, y, after_ms=150)
    assert (page.texts(".knife"), page.text("#news")) == ([], "Ben: side x cut to 8, leaving 8 × 4 × 5.")
    page.press("z4")
    line = page.box(".knife")
    page.press("z3")
    for _twice in range(2):
        page.tap_at(line["left"] + 1, line["top"] + 1)
    page.at_step(3)
    assert [node.text for node in table.record.current.path()] == ["y4", "x8", "z4"]


def test_games_on_a_grid_are_played_by_tapping_cells(open_table, sit, screenshot):
    table = open_table("{game: tictactoe, board: [xx., oo., ...], to_move: x}")
    page = sit(table.lobby.link, "Ann", "x")
    page.run("probe.animated = true")
    page.press("0,0")
    assert page.text("#detail") == "That cell is taken."
    page.press("0,2")
    page.sees("#table.over")
    screenshot(page, "tictactoe")
    assert (page.text("#headline"), len(page.texts(".winning"))) == ("You win!", 3)

    table = open_table("{game: connect4, moves: [1, 1, 1, 1, 1, 1]}", [load_plugin(CONNECT_FOUR)])
    for seat in table.record.seats:
        table.do(table.host.arrange, Seating.offer, seat)
    page, yellow = sit(table.lobby.link, "Ann", "red", "dark"), table.lobby.join("Ben", "yellow")
    page.press("3,0")
    assert page.text("#detail") == "That column is full."
    screenshot(page, "connect4")
    x, y = page.middle(spot("0,3"))
    page.tap_at(x, y)
    yellow.move("7")
    page.at_step(8)
    page.tap_at(x, y, after_ms=150)
    page.press("0,4")
    page.sees("#news", "Ann: row 6, column 5.")
    assert page.labels(spot("5,3")) == ["Row 6, column 4: Ann"]


def test_a_tree_is_played_by_buttons(open_table, sit):
    page = sit(open_table("{game: tree, tree: [[3, 12], [2, 4]]}").lobby.link, "Ann", "max")
    page.tap(".moves button:last-child")
    page.sees("#news", "Ann: child 2.")
    assert page.text(".diagram pre") == "1: 2\n2: 4"


def test_a_screen_reader_reads_the_board_plays_and_hears_each_move(open_table, sit):
    table = open_table("{game: checkers, players: 3}")
    page = sit(table.lobby.link, "Ann", "north")
    others = [table.lobby.join("Ben", "southeast"), table.lobby.join("Cy", "southwest")]
    page.sees("#seats", "Cy")
    page.press_by_reader("d4")
    assert page.labels(".spots *")[:4] == [
        *("Marble on d4", "Move to e9, 1 row forward", "Move to e8, 1 row forward", "Marble on d3"),
    ]
    assert page.labels('[aria-pressed="true"]') == ["Marble on d4"]
    assert {"Ben on m13", "Cy on m1"} <= set(page.labels('.spots [role="img"]'))
    page.press_by_key("e9")
    page.at_step(1)
    page.run("probe.held = document.querySelector(arguments[0]); probe.held.focus()", spot("a1"))
    for other, move in zip(others, ("j10-i9", "j1-i1"), strict=True):
        other.move(move)
    page.at_step(3)
    assert page.texts("#spoken p") == [
        *("Your turn", "Tap a marble, then where it goes."),
        *("Ann: d4 to e9.", "Ben: j10 to i9.", "Cy: j1 to i1."),
        *("Your turn", "Tap a marble, then where it goes."),
    ]
    assert page.get("document.activeElement === probe.held")


def test_a_guest_mends_a_name_and_a_seat_and_asks_for_a_rematch(open_table, sit, screenshot):
    table = open_table("{game: tictactoe, board: [xx., oo., ...], to_move: x}")
    page = sit(table.lobby.link, "Anm", "o")
    link = page.get("location.href")
    page.tap("#mend")
    page.type_name(" ")
    page.tap("#done")
    page.sees("#problem", "Type your name")
    page.type_name("Ann")
    screenshot(page, "mend")
    page.tap("[data-seat=x]")
    page.sees("#banner.turn")
    other = table.lobby.join("Ben", "o")
    assert (other.state["headline"], page.get("location.href")) == ("Ann to move", link)

    page.press("0,2")
    page.sees("#table.over")
    other.post("rematch")
    page.sees("#detail", "Ben asks for a rematch.")
    screenshot(page, "rematch")
    page.tap("#rematch")
    page.at_step(0)
    assert not page.texts("#rematch")


def test_each_turn_chimes_and_vibrates_once_from_the_first(open_table, sit, engine):
    table = open_table("game: tictactoe")
    page, other = sit(table.lobby.link, "Ann", "x"), table.lobby.join("Ben", "o")
    page.until(f"probe.tones === {TONES}")
    page.press("0,0")
    other.move("5")
    page.until(f"probe.tones === {2 * TONES}")
    page.press("0,1")
    page.at_step(3)
    assert page.get("[probe.tones, probe.buzzes]") == [2 * TONES, 2 if engine == "chromium" else 0]
    assert not page.texts("#allow-sound")


def test_the_page_asks_for_a_tap_when_it_may_not_sound(open_table, open_page):
    table = open_table("game: tictactoe")
    other, link = table.lobby.join("Ann", "x"), table.lobby.join("Ben", "o").link
    page = open_page(link)
    page.tap("#allow-sound")
    page.until(f"probe.tones === {TONES}")
    interrupt = """
        Object.defineProperty(probe.speaker, "state", {value: "interrupted"});
        probe.speaker.dispatchEvent(new Event("statechange"));
    """
    page.run(interrupt)  # as a call does on an iPhone
    page.sees("#allow-sound")
    page.tap("#headline")
    page.until("document.getElementById('allow-sound').hidden")
    other.move()
    page.until(f"probe.tones === {2 * TONES}")


def test_a_phone_comes_back_from_sleep_a_lost_network_or_a_closed_page_until_it_is_removed(open_table, sit):
    table = open_table(TWO_SEATS)
    north, page = table.lobby.join("Ann", "north"), sit(table.lobby.link, "Ben", "south")
    link = page.get("location.href")
    page.run("probe.animated = true")
    with page.asleep():
        north.move("d1-e5")
        page.until("probe.lost")
        assert page.text("#headline") == "Ann to move"
    page.sees("#banner.turn")
    page.until(f"probe.tones === {TONES} && probe.animations === 1")

    page.load(link)
    page.at_step(1)
    page.run("probe.network = 'down'")
    page.press("n1", "m5")
    page.sees("#offline")
    page.run("probe.network = 'up'")
    page.until("document.getElementById('offline').hidden")
    assert len(table.record.history) == 1
    page.press("m5")
    page.at_step(2)

    page.load(table.lobby.link)
    page.at_step(2)
    assert page.get("location.href") == link
    table.do(table.host.arrange, Seating.remove, link.rpartition("/")[2])
    page.sees("#notice", "This link no longer works")
