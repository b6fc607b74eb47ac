import csv
import json
import re
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model.errors import InputError
from model.files.document import parse_document
from model.files.field import Field
from model.files.saved_game import load_game, read_record, write_record
from model.files.writing import format_document
from model.record import Record
from model.triad import GAME, card_file
from model.triad.card_file import load_cards, parse_cards
from model.triad.cards import KINDS, Card
from model.triad.hidden import all_guesses, deal
from model.triad.library import built_in
from model.triad.opponents import built_in_opponents
from model.triad.owned import read_owned
from model.triad.profile import Profile, read_profile, write_profile
from model.triad.rules import RIVALS, RULES
from model.triad.state import Table
from tests.samples import SAMPLES

FF8 = built_in("ff8")
HANDS = "blue: [1111, 1111, 1111, 1111, 1111]\nred: [1111, 1111, 1111, 1111, 1111]\n"


def read(text):
    return read_record(parse_document(text))


def first_card(spelling):
    return read("game: triad\n" + HANDS.replace("1111", spelling, 1)).state.hands[0]


def test_all_of_ff8_is_built_in_and_no_name_is_taken_for_ranks():
    assert [len(FF8.of_levels(level, level)) for level in range(1, 11)] == [11] * 10
    assert all(FF8.parse(card.name.upper()) == FF8.parse(card.spelt_out()) == card for card in FF8.cards)


@pytest.mark.parametrize(
    "spelling",
    [
        "4A52",
        '"4a52"',
        "41052",
        "4:10:5:2",
        "4-10-5-2",
        "4 A 5 2",
        "'4, 10, 5, 2'",
        "“4/a/5/2”",
        "[4, 10, 5, 2]",
        "[4, a, '5', 2]",
        "{top: 4, right: A, bottom: 5, left: 2}",
    ],
)
def test_every_spelling_of_a_card(spelling):
    assert first_card(spelling) == Card((4, 10, 5, 2))


@pytest.mark.parametrize(
    ("spelling", "card"),
    [
        ("4:2:4:5", Card((4, 2, 4, 5))),  # YAML would read 871445
        ("AAAA", Card((10,) * 4)),
        ("9628 FIRE", Card((9, 6, 2, 8), "fire")),
        ("[9, 6, 2, A, Lightning]", Card((9, 6, 2, 10), "thunder")),
        ("wedge biggs", FF8.parse("Wedge, Biggs")),
        ("1234 (No)", Card((1, 2, 3, 4), "", "No")),
    ],
)
def test_cards_with_more_than_ranks(spelling, card):
    assert first_card(spelling) == card


@pytest.mark.parametrize(
    ("spelling", "cause"),
    [
        ("0123", "not '0'"),
        ("1045", "not '0'"),
        ("11 4 5 2", "not '11'"),
        ("445", "not four ranks"),
        ("Ifirt", "Did you mean 'Ifrit'"),
        ("9628 fier", "Did you mean 'fire'"),
        ("9628 primal", "does not exist in Final Fantasy VIII"),
        ("1111, 1111", "five at most"),
        ("played", "That makes 9"),
    ],
)
def test_bad_cards_are_refused_with_line_and_cause(spelling, cause):
    with pytest.raises(InputError, match=f"^line 2, blue.*{cause}"):
        first_card(spelling)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HANDS + "board: {5: {card: Shiva, owner: red}}", "That makes 11"),
        (HANDS.replace("1111", "played", 1) + "board: {5: {card: Shiva, owner: blue}}", "Red is to move"),
        (HANDS + "rules: [reverse]", "not a rule of Final Fantasy VIII"),
        (HANDS + "edition: ffxiv\nrules: [open]", "Did you mean 'all-open'"),
        (HANDS + "rules: [same-wal]", "Did you mean 'same-wall'"),
        (HANDS + "edition: ffxiv\nrules: [order, chaos]", "exclude each other"),
        (HANDS + "elements: {1: fire}", "only under FF8's rule 'elemental'"),
        (HANDS + "pick: A", "only under the rule 'chaos'"),
        (HANDS + "pool: [level 12]", "names no card"),
        (HANDS + "edition: ff8\nopponent: Memeroon", "Only FFXIV's opponents"),
        (HANDS + "opponent: Memroon", "Did you mean 'Memeroon'"),
        (HANDS + "edition: ffxiv\nrules: [roulette]", "Give the rule that came up"),
    ],
)
def test_impossible_positions_are_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read("game: triad\n" + text)


def test_all_of_ffxiv_is_built_in():
    ffxiv, opponents = built_in("ffxiv"), built_in_opponents().values()
    assert (len(ffxiv.cards), len(opponents)) == (475, 134)
    assert all(
        ffxiv.parse(ffxiv.format(card)) == ffxiv.parse(card.spelt_out()) == card for card in ffxiv.cards
    )
    assert all(len(one.always) <= 5 <= len(one.cards) and one.rules <= {*RULES["ffxiv"]} for one in opponents)


def test_an_opponent_gives_red_its_hands_and_the_rules():
    text = "game: triad\nopponent: memer\nblue: [Dodo, Bomb, Coeurl, Ifrit, Titan]\n"
    record = read(text)
    hands = {frozenset(guess.held(1).values()) for guess in all_guesses(record.state, Random(0))}
    assert (record.state.table.rules, len(hands)) == ({"all-open"}, 6)
    assert {card.name for card in frozenset.intersection(*hands)} == {"Memeroon", "Amalj'aa", "Dodo"}
    assert read(format_document(write_record(record))).state == record.state
    assert read(text + "rules: [plus]").state.table.rules == {"plus"}
    assert read(text + "rules: []").state.table.rules == set()


def test_an_evaluation_gets_every_card_spelt_out():
    data = GAME.spell_out(read("game: triad\n" + HANDS.replace("1111", "Ifrit", 1)).state)
    assert (data["blue"][0], data["board"], data["elements"]) == ("9628 fire (Ifrit)", {}, {})


def test_rules_in_any_spelling():
    state = read(f"game: triad\nRules: Same Wall, PLUS, combo, sudden_death\n{HANDS}").state
    assert state.table.rules == {"same-wall", "plus", "sudden-death"}


@settings(max_examples=20)
@given(st.sampled_from(list(RULES)), st.integers(0, 10**6), st.text(max_size=12).filter(str.isprintable))
def test_any_match_survives_its_file(edition, seed, name):
    rng = Random(seed)
    rules = {rule for rule in RULES[edition] if rng.random() < 0.5}
    rules -= {rng.choice(pair) for pair in RIVALS if rules >= set(pair)}
    kinds = ("", *KINDS[edition])
    pool = tuple(
        Card(tuple(rng.choices(range(1, 11), k=4)), rng.choice(kinds), " ".join(name.split()))
        for _ in range(7)
    )
    record = Record(GAME, deal(Table(edition, frozenset(rules), pool, most_rounds=3), ((), ()), rng))
    while not GAME.is_over(record.state):
        record.settle_chance(rng)
        record.play(rng.choice(GAME.moves(record.state)))
        for state in (record.state, GAME.view(record.state, "red")):
            assert (
                GAME.read_position(Field.of(GAME.write_position(state)).mapping(GAME.position_keys)) == state
            )
    assert read(format_document(write_record(record))).state == record.state


def gamestate(cards, turn="P"):
    line = "  k{0}: {{symbol: {0}, owner: {1}, position: {2}, top: 1, left: 2, bottom: 3, right: 10}}\n"
    return "Cards:\n" + "".join(line.format(*card.split()) for card in cards) + f"Current_Player: {turn}\n"


PEER_HANDS = [f"{symbol} {'PO'[place // 5]} Hand" for place, symbol in enumerate("abcdefghij")]


def test_a_gamestate_keeps_its_symbols_sides_and_cells():
    cards = ["a O 1", *PEER_HANDS[1:5], "f O 9", *PEER_HANDS[6:]]
    record = read(gamestate(cards, "O"))
    state = record.state
    assert state.board[6].card.ranks == (1, 10, 3, 2)
    assert (state.count(0), state.count(1), GAME.to_move(state)) == (4, 6, "red")
    assert record.play_text("j5").text == "J5"
    assert read(format_document(write_record(record))).state == record.state


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        ([*PEER_HANDS, "z P Hand"], "11 cards"),
        (["a P 5", *PEER_HANDS[1:]], "do not fit the turn"),
        (["a P 5", "b P 5", *PEER_HANDS[2:]], "Two cards lie on cell 5"),
        (["a O Hand", *PEER_HANDS[1:]], "five cards at most"),
        (["B P Hand", *PEER_HANDS[1:]], "Two cards are called 'B'"),
        (["a P Hnd", *PEER_HANDS[1:]], "Did you mean 'Hand'"),
    ],
)
def test_a_bad_gamestate_is_refused(cards, cause):
    with pytest.raises(InputError, match=cause):
        read(gamestate(cards))


LIST = {Card((4, 2, 3, 10), "society", "Señor, Jr"): 3, Card((1, 2, 3, 4), "", "007"): 1}
CLEAN = 'name,top,right,bottom,left,type,stars\n"Señor, Jr",4,2,3,A,Beastman,3\n007,1,2,3,4,,1\n'


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "sep=;\nMy cards;;\n\nStars;Left;Card;Up;Right;Down;Type;Notes\n"
        "★★★;10;Señor, Jr;4;2;3;society;x\n;;;\n1;4,0;007;1;2;3;None\n",
        "# mine\nNAME\tTOP\tRIGHT\tBOTTOM\tLEFT\tELEMENT\tLEVEL\n"
        " Señor, Jr \t4\t2\t3\ta\tSociety\t3.0\n007\t1\t2\t3\t4\t-\t1\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_card_lists_as_spreadsheets_save_them(tmp_path, text, encoding):
    (tmp_path / "cards.csv").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert load_cards(tmp_path / "cards.csv", "ffxiv") == LIST


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("bottom", "botom", "line 1.*Did you mean 'bottom'"),
        (",left", ",colour", "'left' is missing"),
        ("007,1", "007,0", "line 3, top.*not '0'"),
        ('"Señor, Jr"', "Señor, Jr", "line 2.*in quotes"),
        ("007", '"señor, jr"', "given twice"),
        ("Beastman", "fire", "does not exist in Final Fantasy XIV"),
        (CLEAN, "1,2,3", "No header"),
        (CLEAN, "Ash,1,2,3,4\nFog,4,3,2,1\nImp,1,1,2,2", "No header"),
        ('Jr"', "Jr", "line 2.*A quote opens here"),
        (",3\n007", ',"3\n007', "line 2.*A quote opens here"),
        (CLEAN, '[{"name": "Ash", "top": 1}]', "'right' is missing"),
    ],
)
def test_bad_card_lists_are_refused(old, new, cause):
    with pytest.raises(InputError, match=cause):
        parse_cards(CLEAN.replace(old, new), "ffxiv")


def test_a_list_in_json_with_numbered_types_and_nested_ranks():
    card = '{"name": "Ash", "stars": 2, "type": 1, "stats": {"top": 1, "left": 4, "right": 2, "bottom": 10}}'
    assert parse_cards(f'{{"results": [{card}]}}', "ffxiv") == {Card((1, 2, 10, 4), "primal", "Ash"): 2}


def test_without_a_header_the_known_cards_show_the_order_of_the_ranks():
    known = [FF8.parse(name) for name in ("Ifrit", "Shiva", "Geezard")]
    rows = [f"{card.name},{card.ranks[0]},{card.ranks[3]},{card.ranks[1]},{card.ranks[2]}" for card in known]
    cards = parse_cards("\n".join([*rows, "New,1,4,2,3"]), "ff8", FF8.cards)
    assert list(cards) == [*known, Card((1, 2, 3, 4), "", "New")]


def test_a_loaded_list_without_stars_takes_none_away():
    ifrit = built_in("ffxiv").parse("Ifrit")
    assert built_in("ffxiv").extended({ifrit: 0}).levels[ifrit] == 3


def owned(text, edition):
    copies, problems = read_owned(text, built_in(edition))
    return ", ".join(f"{card.name} {count}".removesuffix(" 1") for card, count in copies.items()), problems


@pytest.mark.parametrize(
    "text",
    [
        "Shiva\t1\nGrat\t3\nIfrit\t0",
        "Shiva\t✓\nGrat\t3\nIfrit\t✗",
        "shiva,1\ngrat,3",
        '"Shiva";1.0\n"Grat";3',
        "Shiva, Grat x3",
        "- Shiva\n- 3× Grat",
        "1. Shiva\n2. Grat (3)",
        "# mine\nshiv\nGrat: 3",
        "Shiva 1\nGrat 3",
        "My cards\n\nLevel;Card;Qty\n8;Shiva;1\n2;Grat;3\n8;Ifrit;",
        '{"Shiva": 1, "Grat": 3}',
    ],
)
def test_a_count_is_not_taken_for_a_card(text):
    assert owned(text, "ff8") == ("Shiva, Grat 3", [])


@pytest.mark.parametrize(
    "text",
    [
        "1-1, 100",
        "#001 No.100",
        "No. 1 Dodo\nNo. 100\tPipin Tarupin\t★★★\t6\t5\t6\t6",
        "1\tDodo\n113\tPipin Tarupin",
        "ドードー、No.１００",
        "Dodo-Karte\nPipin Tarupin Card",
        "- [x] Dodo\n- [ ] Bomb\n- [x] Pipin Tarupin",
        "No.,Name,Owned\n1,Dodo,TRUE\n2,Tonberry,FALSE\n100,Pipin Tarupin,TRUE",
        "ID,Owned\n1,yes\n113,yes",
        '{"cards": [1, 113], "completedNpcs": [4], "cloud": {"token": "x"}}',
        '{"results": [{"id": 1, "owned": "97%"}, {"id": 113, "number": "No. 100"}]}',
        '["Dodo", "No. 100"]',
        '```json\n// mine\n[{"id": 1, "name": "渡渡鸟"}, {"id": 113}]\n```',
    ],
)
def test_typed_numbers_are_the_games_and_ids_are_rows(text):
    assert owned(text, "ffxiv") == ("Dodo, Pipin Tarupin", [])


@pytest.mark.parametrize(
    ("edition", "text", "cause"),
    [
        ("ff8", "Bomb\n111", "line 2: '111' is no card's number"),
        ("ff8", "Bomb\nIfirt", "Did you mean 'Ifrit'"),
        ("ff8", "4\tBomb\n1\tBomb\n2\tIfirt", "Did you mean 'Ifrit'"),
        ("ff8", "Bomb, 4", "4 could be a count or a card"),
        ("ff8", "Bomb\n1541", "Gesper clockwise from the top, but Geezard as printed"),
        ("ffxiv", "Bomb, 450-475", "up to No. 460, Ex. 15"),
        ("ffxiv", "Bomb\nNo. 100 Dodo", "could be Dodo or Pipin Tarupin"),
        ("ffxiv", '["Bomb", 113]', "could be .* or Pipin Tarupin"),
    ],
)
def test_a_bad_entry_is_named_and_the_rest_are_taken(edition, text, cause):
    cards, [problem] = owned(text, edition)
    assert cards == "Bomb"
    assert re.search(cause, problem)


def test_every_card_is_found_by_its_number_and_in_each_language():
    library = built_in("ffxiv")
    assert set(read_owned("1-460, Ex. 1-15", library).copies) == set(library.cards)
    with (Path(card_file.__file__).parent / "ffxiv-cards.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    for column in ("listed_as", "name", "name_de", "name_fr", "name_ja"):
        for mark in ("\n", ", "):
            copies, problems = read_owned(mark.join(row[column] for row in rows), library)
            assert (tuple(copies), problems) == (library.cards, [])
    assert [library.matches(text)[0].name for text in ("chimära", "サボテ")] == ["Chimera", "Sabotender"]


def test_ranks_in_the_printed_order_are_offered_too():
    assert [card.title for card in FF8.matches("1541")] == ["Gesper", "1541", "Geezard"]
    for card in FF8.cards:
        top, right, bottom, left = card.digits
        assert card in FF8.matches(top + left + right + bottom)


@pytest.mark.parametrize(
    "sides", ["T,R,B,L", "u,r,d,l", "N,E,S,W", "North,East,South,West", "Top rank,rank_right,Down,Left"]
)
def test_the_sides_may_be_headed_by_initials_or_the_compass(sides):
    ash = {Card((1, 2, 3, 4), "", "Ash"): 0}
    assert parse_cards(f"Name,{sides}\nAsh,1,2,3,4", "ff8") == ash
    assert (
        parse_cards(json.dumps([{"name": "Ash", **dict(zip(sides.split(","), "1234", strict=True))}]), "ff8")
        == ash
    )


@given(st.integers(0, len(CLEAN)), st.text(',;"\n\t#A0 1é★', max_size=8))
def test_a_damaged_card_list_is_read_or_refused(place, damage):
    try:
        cards = parse_cards(CLEAN[:place] + damage + CLEAN[place + 1 :], "ffxiv")
    except InputError:
        return
    assert all(built_in("ffxiv").parse(card.spelt_out()) == card for card in cards)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("ifr", "Ifrit"),
        ("king", "Tonberry King"),
        ("tonberry", "Tonberry"),
        ("9628", "Ifrit"),
        ("1111", ""),
        ("al", "Alexander"),
        ("962", "Ifrit"),
        ("9?28", "Ifrit"),
    ],
)
def test_the_likeliest_match_comes_first(typed, name):
    assert FF8.matches(typed)[0].name == name


def test_a_typed_list_of_cards():
    assert [card.title for card in FF8.parse_several("geez, Wedge, Biggs; 1111")] == [
        "Geezard",
        "Wedge, Biggs",
        "1111",
    ]
    with pytest.raises(InputError, match="could be Tonberry or Tonberry King"):
        FF8.parse_several("tonb")


def test_the_kit_survives_the_settings():
    profile = (
        Profile()
        .changed("ffxiv", loaded=LIST, collection=tuple(LIST))
        .with_region("Balamb", frozenset({"plus"}))
    )
    profile = profile.changed("ff8", collection=FF8.of_levels(2, 4)).with_hand("ff8", FF8.cards[:5], own=True)
    assert read_profile(parse_document(format_document(write_profile(profile)))) == profile
    assert profile.library("ffxiv").parse("senor jr").ranks == (4, 2, 3, 10)


def test_a_game_saved_in_format_1_still_opens():
    record = load_game(SAMPLES / "triad-1.yaml")
    assert (record.state.round, record.state.table.swapped, record.seats["red"].player.name) == (
        2,
        (0, 5),
        "hard",
    )
    assert [node.text for node in record.current.parent.children] == ["V7", "V5"]
    assert record.state.hands[1] == Card((5, 5, 5, 5), "primal", "Dodo, 2nd")


def test_a_types_number_may_have_a_point():
    cards = parse_cards("name,top,right,bottom,left,type\nAsh,1,2,3,4,2.0\nElm,1,2,3,5,0.0", "ffxiv")
    assert [card.kind for card in cards] == ["scion", ""]


@pytest.mark.parametrize(
    ("name", "text", "cause"), [("a.json", "// mine\n[]", "not valid JSON"), ("a.csv", "\n", "no card")]
)
def test_a_list_with_no_start_names_the_cause(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=cause):
        load_cards(tmp_path / name, "ff8")


@pytest.mark.parametrize("text", ["levels 1-2, 4", "[levels 1-2, 4]", "[level 1, 2, 4-4]"])
def test_levels_may_have_gaps(text):
    pool = FF8.read_list(parse_document(text))
    assert pool == FF8.of_levels(1, 2) + FF8.of_levels(4, 4)
    assert FF8.write_list(pool) == ["levels 1-2", "levels 4-4"]
    assert FF8.parse_several(text.strip("[]") + ", ifr") == (*pool, FF8.parse("Ifrit"))
