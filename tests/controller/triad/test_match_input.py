"""The companion's questions and keys, without its window."""

from dataclasses import replace
from random import Random

import pytest

from controller.settings import Settings
from controller.triad import answers, prompts
from controller.triad.card_lists import keep_entered, recall_entered
from controller.triad.match_input import Entered, MatchInput
from controller.triad.questions import Question
from model.analysis import Analysis
from model.errors import InputError
from model.files.field import Field
from model.triad import farming as farming_module
from model.triad.farming import Farming
from model.triad.habits import Style
from model.triad.hidden import candidates, count_guesses
from model.triad.library import built_in
from model.triad.match import Match, read_match, write_match
from model.triad.opponents import likely_pool, pool_text
from model.triad.profile import Profile, recall_profile
from model.triad.state import BLUE, NO_HAND, RED, Table
from tests.samples import SAMPLES
from view.text.triad import doubts

FF8, FFXIV = built_in("ff8"), built_in("ffxiv")
DECK, MINE = "dodo sabot bomb mandra coeurl", "ifrit shiva siren odin pande"


class Keys(MatchInput):
    def __init__(self, *rules, pool=()):
        super().__init__(Entered(Match(Table(rules=frozenset(rules), pool=pool)), NO_HAND, Farming()))

    def offered(self, text=""):
        return answers.suggestions(self, Profile(), text)

    def say(self, *lines):
        for line in lines:
            found = self.offered(line) if line else []
            answers.answer(self, Profile(), line, found[0].value if found else None)
        return self

    def press(self, keys):
        for key in keys:
            self.press_key(key)
        return self

    def against(self, name, *lines):
        self.ask_opponent()
        return self.say(name, *lines)

    def begun(self, *lines):
        self.next_match()
        return self.say(*lines)

    def names(self, side):
        return [card.name for card in self.match.hand(side)]

    def doubt(self):
        return next(doubts(self.match, built_in(self.match.table.edition)), "")


def test_a_name_gives_the_rules_the_certain_cards_and_the_few_hands():
    keys = Keys("open").against("memer", DECK)
    assert (keys.match.table.edition, keys.match.table.rules) == ("ffxiv", {"all-open"})
    assert keys.names(RED) == ["Memeroon", "Amalj'aa", "Dodo", "", ""]
    assert count_guesses(keys.match.state) == 6
    assert [one.value[0].name for one in keys.offered()] == ["Siren", "Tonberry", "Mandragora", "Goobbue"]
    assert keys.say("s g").names(RED)[3:] == ["Siren", "Goobbue"]
    assert not keys.asks


def test_regional_rules_are_asked_once_a_day_and_roulette_every_match(monkeypatch):
    keys = Keys().against("gibril")
    assert keys.asks == [Question.REGIONAL_RULES]
    with pytest.raises(InputError, match="Did you mean 'Plus'"):
        keys.say("pluss")
    keys.say("same fallen a", "rev", DECK)
    assert keys.match.table.rules == {"same", "fallen-ace", "reverse"}
    assert keys.begun().asks == [Question.ROULETTE]
    assert keys.say("plus").match.table.rules == {"same", "fallen-ace", "plus"}
    monkeypatch.setattr(farming_module, "game_day", lambda: "tomorrow")
    assert keys.begun("", "order").match.table.rules == {"order"}
    assert keys.match.hand(RED) == NO_HAND


def test_a_question_passed_over_is_named_beside_the_advice():
    keys = Keys().against("botan")
    keys.cancel()
    assert "Roulette" in prompts.missing_facts(keys)
    keys = Keys("open", "elemental")
    assert "no cell has an element" in prompts.missing_facts(keys)
    assert prompts.grounds(keys, Analysis("A1", 0, proven=True), solver_is_ready=True) == "Proven."


def test_a_swap_is_asked_for_and_leaves_the_own_hand_and_their_list_right():
    keys = Keys().against("botan", "swap", DECK)
    taken = keys.match.table.opponent.sometimes[0]
    keys.say("bomb", taken.name)
    assert (keys.match.cards[2], keys.names(RED)[4]) == (taken, "Bomb")
    assert keys.own_hand[2].name == "Bomb"
    assert taken not in candidates(keys.match.state, RED)
    assert not keys.doubt()
    assert keys.begun("same").names(BLUE)[2] == "Bomb"


def test_a_drafted_hand_is_for_one_match():
    keys = Keys().against("botan", "same", DECK).begun("draft", "ifrit titan garuda odin shiva")
    assert keys.names(BLUE)[0] == "Ifrit"
    assert keys.begun("same").names(BLUE)[0] == "Dodo"


def play_out(keys, theirs):
    for own, cell, card, reply in zip("abcd", "1357", theirs, "2468", strict=True):
        keys.press(own + cell + "vwxyz"[5 - len(keys.match.state.held(RED))] + reply).say(card)
    return keys.press("e9")


def test_an_opponents_cards_are_learnt_and_the_tally_survives_undo_and_the_settings(tmp_path):
    keys = Keys("same").against("Queen of Cards", MINE)
    play_out(keys, ["geez", "buel", "imp", "ochu"])
    assert keys.farming.tally("ff8", "Queen of Cards").describe() == "won 1, drawn 0, lost 0"
    keys.next_match()
    keys.undo()
    keys.begun().press("v1")
    assert [one.value[0].name for one in keys.offered("b")][:1] == ["Buel"]
    for _match in range(4):
        play_out(keys.begun(), ["geez", "buel", "imp", "torama"])
        assert keys.wants_lesson()
        keys.learn(keys.match, {Style("2", 1): 1}) if _match == 3 else keys.lessons.clear()
    assert pool_text(keys.begun().position.table.pool, FF8) == "levels 1-4"
    assert max(keys.expectation.belief, key=keys.expectation.belief.get) == Style("2", 1)
    assert sum(keys.farming.tally("ff8", "Queen of Cards").results) == 5

    settings = Settings(tmp_path / "settings.yaml")
    keep_entered(settings, keys.entered, recall_entered(settings))
    settings.save()
    assert recall_entered(Settings(settings.path)) == keys.entered
    keys.forget("ff8", "Queen of Cards")
    assert pool_text(keys.begun().position.table.pool, FF8) == "levels 1-7"


def test_a_lesson_that_ends_after_the_next_match_has_begun_counts_once():
    keys = play_out(Keys().against("Trepe", MINE), ["geez", "buel", "imp", "ochu"])
    assert keys.wants_lesson()
    assert not keys.wants_lesson()
    finished = keys.match
    keys.next_match()
    keys.learn(finished, {Style("1", 1): 2})
    evidence = keys.farming.tally("ff8", "Trepe").evidence
    assert evidence[Style("2", 1)] == -2
    keys.undo()
    assert keys.farming.tally("ff8", "Trepe").evidence == evidence


def test_each_opponent_keeps_its_deck_and_its_pool():
    keys = Keys().against("Trepe", MINE)
    keys.set_table(replace(keys.match.table, pool=FF8.parse_several("levels 1-2, 4-5")), keys.own_hand)
    keys.press("a1").against("Zone")
    assert not keys.match.table.pool
    keys.ask_hand(BLUE)
    keys.say("bomb imp ochu buel torama").press("a1").against("Trepe")
    assert (keys.names(BLUE)[0], pool_text(keys.position.table.pool, FF8)) == ("Ifrit", "levels 1-2, 4-5")
    assert keys.against("Zone").names(BLUE)[0] == "Bomb"


@pytest.mark.parametrize(
    ("seen", "pool"),
    [
        ("", "levels 1-7"),
        ("geezard, funguar, grat, buel, gayla, blobra, belhelmel, gesper", "levels 1-2"),
        (", ".join(["geezard", "bomb"] * 8 + ["zell"]), "levels 1, 4, Zell"),
    ],
)
def test_ff8_opponents_hold_the_levels_that_they_have_shown(seen, pool):
    assert pool_text(likely_pool(FF8.parse_several(seen)), FF8) == pool
    assert set(FF8.parse_several(pool)) == set(likely_pool(FF8.parse_several(seen)))


def test_ff8_deals_no_unique_card_unasked_and_never_pupu():
    cards = candidates(Keys().begun(MINE).match.state, RED)
    assert (len(cards), max(map(FF8.levels.get, cards))) == (76, 7)
    assert len(candidates(Keys(pool=FF8.of_levels(5, 5)).begun(MINE).match.state, RED)) == 10


def test_a_card_played_as_bare_ranks_leaves_the_pool():
    keys = Keys(pool=FF8.cards[:7]).begun(MINE).press("v1")
    keys.answer_cards([FF8.parse("1415")])
    assert count_guesses(keys.match.state) == 15


def test_mending_the_wrong_letter_makes_no_second_card():
    keys = Keys("open").begun(MINE, "bomb imp ochu buel torama").press("w5a1")
    keys.fix_card()
    keys.press("5").say("bomb")
    assert keys.names(RED)[:2] == ["Bomb", "Imp"]
    assert keys.match.moves[0] == (5, 4)
    keys.fix_card()
    assert "Bomb twice" in keys.press("w").say("bomb").remark


def test_naming_a_card_that_they_are_known_to_hold_plays_that_one():
    keys = Keys().against("memer", DECK)
    keys.cancel()
    keys.press("z5").say("amal")
    assert (keys.match.moves, keys.names(RED)[4]) == (((6, 4),), "")


def test_any_move_can_be_mended_undone_and_redone():
    keys = Keys("open").begun(MINE, "bomb imp ochu buel torama").press("a1v5b3w7")
    keys.fix_move()
    assert keys.press("59").match.moves == ((0, 6), (5, 2), (1, 8), (6, 0))
    keys.fix_move()
    mended = keys.press("ac").match
    assert mended.moves[0] == (2, 6)
    for _step in range(3):
        keys.undo()
    assert keys.match.moves == ((0, 6), (5, 4), (1, 8))
    for _step in range(3):
        keys.redo()
    assert keys.match == mended
    with pytest.raises(InputError, match="nothing to redo"):
        keys.redo()


@pytest.mark.parametrize(
    ("theirs", "doubt"),
    [
        ("bomb bomb imp", ""),
        ("1111", "has the ranks 1111"),
        ("zell zell", "Zell is here twice"),
        ("ifrit", "Ifrit is here twice"),
    ],
)
def test_cards_that_ff8_would_not_deal_are_doubted(theirs, doubt):
    found = Keys("open").begun(MINE, theirs).doubt()
    assert doubt in found
    assert bool(found) == bool(doubt)


def test_cards_that_ffxiv_would_not_deal_are_doubted():
    assert "not known to hold Bomb" in Keys().against("memer", DECK, "bomb").doubt()
    assert "one hand twice" in Keys().against("memer", "dodo dodo").doubt()


def test_too_many_cards_on_a_line_change_nothing():
    keys = Keys("open").begun("ifrit shiva siren")
    with pytest.raises(InputError, match="room for 2"):
        keys.say("odin imp bomb")
    assert keys.names(BLUE)[3] == ""


@pytest.mark.parametrize("start", [("open", "elemental", "sudden-death"), ("plus", "random"), "midnight"])
def test_no_keys_lead_to_a_match_that_cannot_be_kept(start):
    rng, longest = Random(1), 0
    keys = Keys().against(start) if isinstance(start, str) else Keys(*start)
    commands = [keys.switch_first, keys.fix_card, keys.fix_move, keys.arrange, keys.undo, keys.redo]
    commands += [keys.cancel, keys.carry_over, keys.finish_arranging, keys.ask_previous]
    lines = ["5 ice", "bomb", "ifrit", "odin", "siren", "unknown", "", "1234 4321", "swap", "order", "sudden"]
    for step in range(2500):
        try:
            if step % 250 == 0:
                keys.next_match()
            elif rng.random() < 0.06:
                rng.choice(commands)()
            elif keys.asks and rng.random() < 0.9:
                keys.say(rng.choice(lines))
            else:
                keys.press(rng.choice("123456789abcdevwxyz"))
        except InputError:
            continue
        assert prompts.prompt(keys)
        assert prompts.headline(keys, None)
        assert read_match(Field.of(write_match(keys.match))) == keys.match
        longest = max(longest, len(keys.match.moves))
    assert longest >= 5


def test_settings_in_format_1_are_still_read():
    settings = Settings(SAMPLES / "triad-settings-1.yaml")
    (match, hand, _farming), profile = recall_entered(settings), recall_profile(settings)
    assert (match.state.empty_cells[0], match.elements[0], hand[0].name) == (2, "fire", "Geezard")
    assert (profile.regions["Balamb"], len(profile.editions["ff8"].collection)) == ({"open", "plus"}, 22)
    assert profile.library("ffxiv").parse("dodo").ranks == (4, 2, 3, 4)
    assert not settings.problem


def test_farming_in_format_1_is_still_read():
    farming = recall_entered(Settings(SAMPLES / "triad-farming-1.yaml")).farming
    assert farming.tally("ffxiv", "Memeroon").results == (2, 1, 0)
    assert farming.opponent("ffxiv", "Memeroon").sometimes[-1] == FFXIV.parse("Bomb")
    assert farming.regional == {"Foundation": {"same", "roulette"}}


def test_farming_in_format_2_is_still_read():
    tally = recall_entered(Settings(SAMPLES / "triad-farming-2.yaml")).farming.tally("ff8", "Trepe Groupie")
    assert (tally.evidence[Style("2", 10)], tally.evidence[Style("random")]) == (0, -9.5)
    assert (tally.deck[0].name, len(tally.pool)) == ("Ifrit", 44)
