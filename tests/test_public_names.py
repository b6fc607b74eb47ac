"""What a release has offered to programs stays. Add to these lists, and never take from them."""

import inspect
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from random import Random

import pytest

from ai.players import analyse
from controller.commands import COMMANDS
from controller.commands.parser import Parser
from model.analysis import Limits
from model.errors import InputError
from model.files.saved_game import load_game, save_game
from model.games import GAME_NAMES, game_named
from model.record import Record

LIMITS = "--seconds 1 --depth 2 --nodes 3 --seed 4"
BOTS = "--bot a=b --patience 5"
PLUGINS = "--plugin a.py --evaluation a=a.py"
COMMAND_LINES = [
    f"analyse f --player p {LIMITS} --threads 1 --all --json",
    f"analyse f {BOTS} {PLUGINS}",
    f"play f --player p {LIMITS} --threads 1 --seat a=b --seat c=d {BOTS} --no-hints",
    "render f o --dark",
    "lab f o o --player p --depth end --pruning --ordering --table --symmetry --compare --dark",
    "lab f --no-pruning --no-ordering --no-table --no-symmetry",
    f"arena f --players a,b --games 1 --out o {LIMITS} --json --round-robin --every-seating {BOTS} "
    "--first-place-only --random-rounds 1 --sprt 9 --workers 1 --extend --save-game 1 --chart c",
    "arena f --players a,b --games 1 --out o --sprt",
    "bench checkers triad",
    "engine",
    "desktop --remove",
    "check a.py --games 1 --seed 1",
]
ARGUMENTS = {
    "model.files.saved_game:load_game": "path",
    "model.files.saved_game:save_game": "record path",
    "model.games:game_named": "name",
    "model.record:Record": "game start",
    "model.record:Record.play_text": "self text",
    "model.record:Record.settle_chance": "self rng",
    "ai.players:analyse": "game state player limits",
    "model.analysis:Limits": "seconds depth nodes threads seed all_moves",
    "model.grid:Board.put": "self cell seat",
    "model.grid:Board.count": "self seat",
    "model.grid:Board.lines": "self length",
    "model.grid:Board.in_a_row": "self length",
}


@pytest.mark.parametrize("line", COMMAND_LINES)
def test_a_command_line_is_still_understood(line):
    name, *arguments = line.split()
    parser = Parser(allow_abbrev=False)
    import_module(f"controller.commands.{name}").add_arguments(parser)
    assert name in COMMANDS
    assert parser.parse_known_args(arguments)[1] == []


def test_the_manual_lists_every_command():
    page = (Path(__file__).parents[1] / "docs" / "commands.md").read_text("utf-8")
    assert [name for name in COMMANDS if f"| `plyground {name}" not in page] == []


@pytest.mark.parametrize(("name", "arguments"), ARGUMENTS.items())
def test_arguments_keep_their_names_and_places_and_new_ones_are_optional(name, arguments):
    signature, names = inspect.signature(resolve_name(name)), arguments.split()
    assert list(signature.bind(*names).arguments.items()) == [(one, one) for one in names]


@pytest.mark.parametrize("name", GAME_NAMES)
def test_a_program_drives_any_game_by_the_public_names(name, tmp_path):
    game = game_named(name=name)
    record = Record(game=game, start=game.opening(rng=Random(1)))
    record.settle_chance(rng=Random(1))
    state, seat = record.state, game.to_move(state=record.state)
    assert seat in game.seats(state=state)
    assert game.diagram(state=game.view(state=state, seat=seat))

    found = analyse(game=game, state=state, player="minimax", limits=Limits(depth=1, all_moves=True))
    assert set(found.values) == {game.format_move(state=state, move=move) for move in game.moves(state=state)}
    assert (found.line[0], found.values[found.move], found.depth) == (found.move, found.value, 1)
    assert (found.proven, found.nodes, found.seconds >= 0) == (False, len(found.values) + 1, True)

    record.play_text(text=found.move)
    save_game(record=record, path=tmp_path / "game.yaml")
    again = load_game(path=tmp_path / "game.yaml")
    after = game.apply(state=state, move=game.parse_move(state=state, text=found.move))
    assert (again.game, again.state) == (game, after)
    outcome = game.outcome(state=after)
    assert (game.is_over(state=after), outcome.over, outcome.winners, outcome.places) == (
        False,
        False,
        (),
        (),
    )
    with pytest.raises(ValueError, match=r"\w") as refusal:
        record.play_text("nonsense")
    assert isinstance(refusal.value, InputError)
