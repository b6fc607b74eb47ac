"""The Score Workshop: every change to a score redraws its board, and starts its match again."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial
from heapq import nlargest
from math import inf
from pathlib import Path
from random import Random, getrandbits
from typing import Any

from PySide6.QtCore import QTimer

from ai.players import analyse
from ai.runtime.control import Control, threads_for
from controller.checkers import ANSWER
from controller.plugins import new_evaluation
from controller.window.background.jobs import Job
from controller.window.tools import Screen, Workspace, export
from model.analysis import Limits
from model.arena.standings import Estimate
from model.arena.tournament import MOST_GAMES
from model.checkers import GAME
from model.checkers.effectiveness import (
    DRAFT,
    FARTHEST_AHEAD,
    PLAINEST,
    SEATS,
    Measured,
    Results,
    Try,
    as_draft,
    minimax,
    opponents,
    read_draft,
)
from model.checkers.score import GREATEST_WEIGHT, Score
from model.checkers.state import Move, State
from model.errors import InputError, quoted
from model.evaluation import AnyEvaluation
from model.files.field import Field
from model.files.score_file import load_score, save_score, score_document
from model.files.text import naming
from model.games import evaluations_of, game_named
from model.language import _
from model.player import Player
from model.plugins.evaluation import FileEvaluation
from model.record import Record
from model.seats import Seat, read_seat, write_seat
from view.checkers.workshop import FAVOURITES, WorkshopPage
from view.controls.dialogs import choose_file, choose_target
from view.game_view import view_of
from view.shell.main_window import PLAY
from view.text.effectiveness import move_reasons, opponent_title

MATCH_GAMES = 200 * SEATS
GENERATIONS = 30
_LEAST_KEPT = 10 * SEATS  # games; a try with fewer was only passed on the way to another
_TRIES, _MOST_STORED = "workshop_tries", 30
_SETTLE_MS = 150  # no match starts while a slider is still moving
_POSITIONS = {_("Midway"): 9, _("Early"): 3, _("Late"): 20}  # by the rounds played
_KINDS = [_("Scores (*.yaml *.yml)")]


class WorkshopScreen(Screen):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.score = workspace.settings.get(DRAFT, read_draft, PLAINEST)
        self.state = _sample(next(iter(_POSITIONS.values())))
        self.tries: dict[Try, Measured] = workspace.settings.get(_TRIES, _read_tries, {})
        self.widget = self.page = page = WorkshopPage(self.state, self.score)
        self._seed = getrandbits(31)  # every try meets the same openings
        self._own_name = ""  # of the saved score that is being worked on, which Save may replace
        self._shown, self._generations = False, 0
        self._match = Job()
        self._tuning = Job()
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self._start_match)
        page.weight_moved.connect(self._move_weight)
        page.hole_painted.connect(self._paint_hole)
        page.tries.currentRowChanged.connect(lambda row: self._go_back_to(list(self.tries)[-1 - row]))
        page.position.activated.connect(self._choose_position)
        for choice in (page.ahead, page.opponent):
            choice.activated.connect(lambda: self._edit(self.score))
        page.tune.clicked.connect(self._toggle_tuning)
        page.name.returnPressed.connect(page.save.click)
        page.save.clicked.connect(lambda: self._save(then_play=False))
        page.play.clicked.connect(lambda: self._save(then_play=True))
        page.export.clicked.connect(self._ask_export)
        page.answer.clicked.connect(lambda: self._leave_for(ANSWER))
        page.back.clicked.connect(lambda: self._leave_for(PLAY))
        workspace.searcher.became_ready.connect(self._go_on)

    @property
    def current(self) -> Try:
        ahead, against = self.page.ahead.value, self.page.opponent.value
        return Try(self.score, ahead, against if isinstance(against, Player) else minimax(against, ahead))

    def enter(self) -> None:
        self._shown, record = True, self.workspace.record
        on_table = [(_("Your game (a hint)"), record.state)] * (record.game == GAME and not record.is_over)
        self.page.position.offer([*_POSITIONS.items(), *on_table])
        self.state = _sample(self.page.position.value)
        self._offer_scores()
        self.workspace.searcher.prepare(GAME)
        self._edit(self.score)

    def leave(self) -> None:
        self._shown = False
        self._halt()
        self._remember()

    def close(self) -> None:
        self._remember()

    def _go_on(self, ready_game: str) -> None:
        if self._shown and ready_game == GAME.name:
            self._edit(self.score)

    def _leave_for(self, tool: str) -> None:
        self._remember(even_if_plain=tool == ANSWER)
        self.workspace.show_tool(tool)

    def _remember(self, even_if_plain: bool = False) -> None:
        settings = self.workspace.settings
        if even_if_plain or self.score != settings.get(DRAFT, read_draft, PLAINEST):
            settings.put(DRAFT, score_document(GAME, self.score))
        if self.tries:
            settings.put(_TRIES, [_write_try(*one) for one in self.tries.items()][-_MOST_STORED:])

    # Changing the score

    def _move_weight(self, term: str, weight: float) -> None:
        self._edit(replace(self.score, terms={**self.score.terms, term: weight}))

    def _paint_hole(self, hole: int, more: float) -> None:
        cost = more and max(-GREATEST_WEIGHT, min(self.score.holes.get(hole, 0) + more, GREATEST_WEIGHT))
        self._edit(replace(self.score, holes={**self.score.holes, hole: cost}))

    def _go_back_to(self, one: Try) -> None:
        against = one.opponent.evaluation or one.opponent
        self.page.opponent.choose(against, _against(one.opponent))  # it may have been saved again since
        self.page.ahead.value = one.ahead
        self._edit(one.score)

    def _open(self, path: Path) -> None:
        self.workspace.jobs.with_files(partial(load_score, GAME, DRAFT, path), self._begin)

    def _begin(self, score: AnyEvaluation, own_name: str = "") -> None:
        self._own_name = own_name
        self.page.name.setText(own_name)
        self._edit(as_draft(score))

    def _edit(self, score: Score) -> None:
        self._halt()
        self._show_score(score)
        self._show_match()
        self._settle.start()

    def _halt(self) -> None:
        self._match.cancel()
        self._tuning.cancel()
        self._settle.stop()
        self.page.show_tuning(None, GENERATIONS)

    # The board

    def _choose_position(self) -> None:
        if isinstance(chosen := self.page.position.value, State):
            self.workspace.turns.note_help()  # its favourite moves are hints
        self.state = chosen if isinstance(chosen, State) else _sample(chosen)
        self._show_score(self.score)

    def _show_score(self, score: Score) -> None:
        self.score = as_draft(score)
        liked = favourite_moves(self.state, self.score) if self.workspace.searcher.is_ready(GAME) else {}
        self.page.show_weights(self.score)
        self.page.board.show_score(self.state, self.score, list(liked))
        self.page.show_favourites(
            [move_reasons(place, parts) for place, parts in enumerate(liked.values(), 1)]
        )

    # The match, and tuning

    def _start_match(self) -> None:
        one = self.current
        known = self.tries.get(one)
        if (
            self._shown
            and self.workspace.searcher.is_ready(GAME)
            and not (known and known.games == MATCH_GAMES)
        ):
            from ai.checkers.effectiveness import measure

            def count(results: Results) -> None:
                result, best = results[one.player], self.tries.get(one)
                if result.games >= (best.games if best else _LEAST_KEPT):
                    self.tries[one] = result
                self._show_match(result)

            work = partial(
                measure, [(one.player, MATCH_GAMES)], one.opponent, self._seed, threads_for(Limits())
            )
            self._match = self.workspace.jobs.start(work, count, count)

    def _show_match(self, so_far: Measured | None = None) -> None:
        is_ready = self.workspace.searcher.is_ready(GAME)
        waiting = _("Playing…") if is_ready else _("Getting the games ready…")
        known = self.tries.get(current := self.current)
        self.page.show_match(known or so_far, waiting)
        self.page.show_tries(self.tries)
        self.page.mark_try([*reversed(self.tries)].index(current) if known else -1)
        self.page.tune.setEnabled(is_ready)

    def _toggle_tuning(self) -> None:
        if self._tuning.active:
            self._edit(self.score)
            return
        self._halt()
        self._generations = 0
        work = partial(_tuned, self.current)
        self._tuning = self.workspace.jobs.start(work, self._edit, self._follow, lambda _error: self._halt())
        self.page.show_tuning(0, GENERATIONS)
        self.page.show_match(None, _("Tuning. The result will be rated on games that have no part in this."))

    def _follow(self, score: Score) -> None:
        self._generations += 1
        self.page.show_tuning(self._generations, GENERATIONS)
        self._show_score(score)

    # Scores with names

    def _evaluations(self) -> Mapping[str, AnyEvaluation]:
        return evaluations_of(game_named(GAME.name, self.workspace.plugins.games))

    def _offer_scores(self) -> None:
        page, known = self.page, self._evaluations().values()
        scores = (one for one in known if isinstance(one, Score) and one != GAME.evaluation)
        page.offer_starts(
            [
                (_("Distance Alone"), partial(self._begin, PLAINEST)),
                *((one.title, partial(self._begin, one, one.name if one.is_users else "")) for one in scores),
                (_("A File…"), partial(choose_file, page, _("Open a Score"), _KINDS, self._open)),
            ]
        )
        chosen = page.opponent.value if page.opponent.count() else None
        page.opponent.offer((_against(player), player) for player in opponents())
        for score in (one for one in known if not isinstance(one, FileEvaluation)):
            page.opponent.add(_against(minimax(score, 1)), score, _("Looks as far ahead as yours"))
        if page.opponent.offers(chosen):
            page.opponent.value = chosen

    def _save(self, then_play: bool) -> None:
        try:
            score = self._named()
        except InputError as error:
            self.workspace.notify(str(error), error=True)
            self.page.name.setFocus()
            return
        plugins = self.workspace.plugins
        path = plugins.settings.path.parent / "scores" / f"score-{score.name}.yaml"  # Windows bars some names

        def write() -> None:
            with naming(path.parent):
                path.parent.mkdir(parents=True, exist_ok=True)
            save_score(GAME, score, path)

        def offer(_nothing: None) -> None:
            plugins.store_evaluations(plugins.stored_evaluations | {score.name: path})
            self._own_name = score.name
            self._offer_scores()
            if then_play:
                self._seat(score)
            else:
                words = _("Saved {name}. It is now offered wherever an evaluation is.")
                self.workspace.notify(words.format(name=score.name))

        self.workspace.jobs.with_files(write, offer)

    def _named(self) -> Score:
        """Only the score that was started from, or saved last, may be replaced."""
        if not (typed := "-".join(self.page.name.text().split())):
            raise InputError(_("Give your score a name first."))
        name = new_evaluation(typed)
        score, taken = Score(name, self.score.terms, self.score.holes), self._evaluations().get(name)
        is_own = name == self._own_name and name in self.workspace.plugins.stored_evaluations
        if taken and not (is_own or score == taken):
            message = _("Another evaluation is called {name}. Choose another name, or start from that one.")
            raise InputError(message.format(name=quoted(name)))
        return score

    def _seat(self, score: Score) -> None:
        """A new game at the Checkers table, where it takes the first computer's seat."""
        record, (start, seats) = self.workspace.record, view_of(GAME).first_table(Random())
        if record.game == GAME and not all(seat.player.is_person for seat in record.sitting.values()):
            start, seats = record.next_start, record.sitting
        corner = next(corner for corner, seat in seats.items() if not seat.player.is_person)
        seats[corner] = Seat(minimax(score, self.current.ahead), score.name, seats[corner].colour)
        self.workspace.play(Record(game_named(GAME.name, self.workspace.plugins.games), start, seats))

    def _ask_export(self) -> None:
        def write(path: Path) -> None:
            export(self.workspace, partial(save_score, GAME, self.score), path)

        choose_target(
            self.page, _("Export the Score"), _KINDS, f"{self._own_name or self.score.name}.yaml", write
        )


def favourite_moves(state: State, score: Score) -> dict[Move, dict[str, float]]:
    """The best first, each with what it changes in each part of the score."""
    seat, search = GAME.to_move(state), replace(minimax(score, 1, "minimax"), width="all")
    values, before = analyse(GAME, state, search, Limits(all_moves=True)).values, score.parts(state, seat)
    moves = (GAME.parse_move(state, text) for text in nlargest(FAVOURITES, values, key=values.__getitem__))
    return {
        move: {
            title: part - before[title] for title, part in score.parts(GAME.apply(state, move), seat).items()
        }
        for move in moves
    }


def _tuned(start: Try, control: Control) -> Score:
    from ai.checkers.tuning import tune  # on the job's thread, as the optimiser is slow to import

    return tune(*start, getrandbits(31), threads_for(Limits()), control, GENERATIONS)


def _write_try(one: Try, result: Measured) -> dict[str, Any]:
    return {
        "score": score_document(GAME, one.score),
        "ahead": one.ahead,
        "opponent": write_seat(Seat(one.opponent)),
        "games": result.games,
        "wins": result.wins,
        "positions": result.positions,
        **result.share._asdict(),
    }


def _read_tries(data: Field) -> dict[Try, Measured]:
    tries = {}
    for item in data.items():
        fields = item.mapping((*Try._fields, "games", "wins", "positions", *Estimate._fields))
        score, ahead = read_draft(fields["score"]), fields["ahead"].integer(1, FARTHEST_AHEAD)
        games = fields["games"].integer(1, MOST_GAMES)
        share = Estimate(*(fields[key].number(0, 1) for key in Estimate._fields))
        result = Measured(games, fields["wins"].integer(0, games), share, fields["positions"].number(0, inf))
        tries[Try(score, ahead, read_seat(GAME, fields["opponent"]).player)] = result
    return tries


def _against(player: Player) -> str:
    return _("Against {name}").format(name=opponent_title(player))


@cache
def _sample(rounds: int) -> State:
    """From one game of greedy moves. Its seed gives a position in which the weights change the favourite."""
    state = GAME.opening_for(SEATS, luck := Random(5))
    for _turn in range(rounds * SEATS):
        state = GAME.apply(state, max(GAME.moves(state), key=lambda m: GAME.gain(state, m) + luck.random()))
    return state
