import pytest

from ai.arena.worker import TournamentGame
from ai.runtime.bots import BotCommands, Bots
from model.analysis import Limits
from model.arena.tournament import Tournament
from model.games import GAME_NAMES, game_named
from model.player import GREEDY, bot, level
from tests.driving import record_of


def played(tournament, number):
    match = TournamentGame(tournament, number, Bots(BotCommands()))
    while match.advance():
        pass
    return match


@pytest.mark.parametrize("name", GAME_NAMES)
def test_a_game_between_levels_does_not_depend_on_what_its_process_played_before(name):
    tournament = Tournament(game_named(name), (level("master"), level("easy")), 4, limits=Limits(nodes=500))
    first, _other, again = (
        [node.text for node in played(tournament, n).record.main_line()] for n in (1, 2, 1)
    )
    assert first == again


def test_unknown_cards_are_dealt_and_chance_acts():
    start = record_of(
        "game: triad\nedition: ffxiv\nrules: [chaos]\nblue: [4452, 6316, unknown, unknown, unknown]\n"
        "red: [1883, 6316, 7513, 3644, 3243]"
    )
    record = played(Tournament(start.game, (GREEDY,) * 2, 1, start=start.state), 0).record
    assert record.game.is_over(record.state)
    assert not record.root.state.unknown_slots


def test_first_place_only_leaves_the_other_places_open():
    tournament = Tournament(game_named("checkers"), (GREEDY,) * 3, 1, first_place_only=True)
    result = played(tournament, 0).result()
    assert sorted(result.ranks(tournament.seats).values()) == [1, 2.5, 2.5]


def test_a_team_forfeits_together():
    start = record_of("game: checkers\nplayers: 4\nteams: [[north, south], [northeast, southwest]]")
    lineup = (bot("absent"), *[GREEDY] * 3)
    result = played(Tournament(start.game, lineup, 1, start=start.state), 0).result()
    assert (set(result.forfeits), result.places) == ({"north", "south"}, (("northeast", "southwest"),))
