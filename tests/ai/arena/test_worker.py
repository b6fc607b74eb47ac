import pytest

from ai.arena.worker import TournamentGame, shortcut_for
from ai.engine import engine_of
from ai.runtime.bots import BotCommands, Bots
from model.analysis import Limits
from model.arena.tournament import Tournament
from model.games import GAME_NAMES, game_named
from model.player import GREEDY, bot, level, parse_player
from tests.driving import record_of


def played(tournament, number, shortcut=None):
    match = TournamentGame(tournament, number, Bots(BotCommands()), shortcut)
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


def checkers(players, terms=""):
    start = record_of(f"game: checkers\nplayers: {len(players.split())}\n{terms}")
    engine_of(start.game).load()
    lineup = tuple(parse_player(start.game, player) for player in players.split())
    return Tournament(start.game, lineup, 2, start=start.state)


@pytest.mark.parametrize(
    ("players", "terms"),
    [
        ("beginner easy medium greedy alphabeta:depth=1:ties=seed maxn:ahead=2", ""),
        ("greedy easy:depth=3 brs:depth=2:slips=0.2", "rules: {marbles: 15, hops: long, corners: closed}"),
        (
            "greedy medium easy greedy",
            "teams: [[north, south], [northeast, southwest]]\nrules: {goal_lock: true}",
        ),
        ("easy greedy beginner greedy easy greedy", ""),
        ("greedy minimax:depth=1", "rules: {finish: all-marbles, corners: no-rest}"),
    ],
)
def test_the_shortcut_changes_no_move_and_no_count(players, terms):
    tournament = checkers(players, terms)
    shortcut = shortcut_for(tournament)
    assert shortcut

    def facts(match):
        counts = {seat: (one.moves, one.depth, one.nodes) for seat, one in match.result().totals.items()}
        return [node.text for node in match.record.main_line()], match.result().places, counts

    for number in range(tournament.games):
        assert facts(played(tournament, number, shortcut)) == facts(played(tournament, number))


@pytest.mark.parametrize(
    "player",
    ["hard", "master", "greedy:epsilon=0.1", "alphabeta", "easy:nodes=9", "greedy:seconds=1", "bot:easy"],
)
def test_one_entrant_that_the_shortcut_cannot_play_keeps_all_from_it(player):
    assert not shortcut_for(checkers(f"easy {player}"))
