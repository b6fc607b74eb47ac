"""Positions and games for the tests of the compiled Checkers players."""

from random import Random

from hypothesis import strategies as st

from ai.players import analyse
from model.analysis import Limits
from model.checkers import GAME
from model.checkers.board import HOLE_NAMED, HOLES, STEPS_TO_GO, mask_of
from model.checkers.state import CORNER_RULES, FINISH_RULES, HOP_RULES, USUAL_CORNERS, Rules, Table
from model.checkers.turns import set_up, settle


def opening(seats, teams=(), **rules):
    return set_up(Table(USUAL_CORNERS[seats], Rules(**rules), teams))


def placed(north, south=None, **rules):
    """North to move, with each colour's holes given by name."""
    marbles = tuple(mask_of(HOLE_NAMED[name] for name in own.split()) for own in (north, south) if own)
    return settle(set_up(Table(USUAL_CORNERS[len(marbles)], Rules(**rules)), marbles))


@st.composite
def scattered(draw):
    """Any table and rules, with marbles anywhere, or huddled round one goal so that finishes come up."""
    marbles = draw(st.sampled_from([10, 15]))
    rules = Rules(
        marbles,
        *(draw(st.sampled_from(each)) for each in (CORNER_RULES, HOP_RULES, FINISH_RULES)),
        draw(st.booleans()),
    )
    seatings = (
        [*USUAL_CORNERS.values(), (1, 2), (1, 4)] if marbles == 10 else [(0,), (0, 3), (1, 3, 5), (2, 4)]
    )
    table = Table(draw(st.sampled_from(seatings)), rules)
    random, spread = Random(draw(st.integers(0, 10**9))), draw(st.sampled_from([2, 6, 1000]))
    holes = sorted(HOLES, key=lambda hole: STEPS_TO_GO[table.corners[0]][hole] + spread * random.random())
    holes = holes[: marbles * len(table.corners)]
    random.shuffle(holes)
    own = tuple(mask_of(holes[colour * marbles :][:marbles]) for colour in range(len(table.corners)))
    return settle(set_up(table, own, random.randrange(len(own))))


def play_out(state, players, nodes=3000, seed=0):
    """Every state of a game. A player is a name, or a function from a state to a move."""
    states, random = [state], Random(seed)
    while not state.over:
        player = players[state.turn % len(players)]
        if callable(player):
            move = player(state)
        else:
            limits = Limits(nodes=nodes, seed=random.getrandbits(30))
            move = GAME.parse_move(state, analyse(GAME, state, player, limits).move)
        states.append(state := GAME.apply(state, move))
    return states
