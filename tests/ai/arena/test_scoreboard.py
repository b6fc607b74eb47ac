import gc
import sys
from random import Random

from ai.arena.scoreboard import Scoreboard
from model.arena.standings import Meeting, Result
from model.arena.tournament import Tournament
from model.blocks import GAME
from model.player import level

PLAYERS = (level("hard"), level("easy"))
BLUE_WINS, RED_WINS, DRAW = (("blue",), ("red",)), (("red",), ("blue",)), (("blue", "red"),)


def standings(results):
    scoreboard = Scoreboard(Tournament(GAME, PLAYERS, 100))
    for result in results:
        scoreboard.add(result)
    return scoreboard.standings()


def test_wins_draws_and_places_go_to_whoever_held_the_seat():
    table = standings(Result(n, places) for n, places in enumerate([BLUE_WINS, RED_WINS, DRAW, BLUE_WINS]))
    rows = [(row.entrant.name, row.wins, row.draws, row.mean_place.value) for row in table.rows]
    assert rows == [("hard", 2, 1, 1.375), ("easy", 1, 1, 1.625)]
    assert table.cross[0][1] == Meeting(ahead=2, level=1, behind=1)


def test_neither_the_order_of_arrival_nor_a_repeat_changes_anything():
    rng = Random(1)
    results = [Result(number, rng.choice([BLUE_WINS, RED_WINS, DRAW])) for number in range(100)]
    assert standings(rng.sample(results * 2, 200)) == standings(results)


def test_ten_thousand_games_take_no_more_memory_than_a_thousand():
    scoreboard, held = Scoreboard(Tournament(GAME, PLAYERS, 10_000)), []
    for number in range(10_000):
        scoreboard.add(Result(number ^ 1, BLUE_WINS))
        if number in (999, 9_999):
            gc.collect()
            held.append(sys.getallocatedblocks())
    assert scoreboard.finished
    assert held[1] - held[0] < 500
