"""The coach at Triple Triad. Its sentences name no card that the mover could not see."""

from dataclasses import replace
from math import sqrt
from typing import NamedTuple

from model.analysis import Analysis, Limits, Odds
from model.coach.coach import Coach, Judgement, Mark, Names, Remark, Scale, Verdict, count_word, value_of
from model.language import _, ngettext, retold
from model.triad import GAME
from model.triad.advice import deals_sampled, describe_odds, verdict
from model.triad.captures import ORDINARY, Flip, flips, playable
from model.triad.cards import CELL_TITLES, NEIGHBOURS, format_rank
from model.triad.rules import TITLES
from model.triad.state import SEATS, Move, Play, State
from model.wording import listed

# In the chance of winning, a draw being half.
_SCALE = Scale(noise=0.005, good=0.08, inaccuracy=0.18, mistake=0.35)
_NOISE_OF_ONE_DEAL = 0.6  # how far apart two equal moves may seem, which shrinks as more are sampled
_ONE_CARD = 2  # in the margin
_THOROUGH_NODES = 300_000_000
_LOW_RANK = 4


class _Capture(NamedTuple):
    side: int
    play: Play
    flips: list[Flip]

    @property
    def mark(self) -> Mark:
        return Mark(SEATS[self.side], (self.play.cell, *(flip.cell for flip in self.flips)))

    @property
    def words(self) -> str:
        """How many cards it turns, and by which rules if no rank did it alone."""
        count = len(self.flips)
        cards = ngettext("{count} card", "{count} cards", count).format(count=count_word(count))
        rules = list(
            dict.fromkeys(retold(TITLES[flip.cause]) for flip in self.flips if flip.cause != ORDINARY)
        )
        return _("{cards}, using {rules}").format(cards=cards, rules=listed(rules)) if rules else cards


class TriadCoach(Coach[State, Move]):
    def limits(self, thorough: bool) -> Limits:
        return replace(super().limits(thorough), nodes=_THOROUGH_NODES if thorough else None)

    def known_to_mover(self, state: State, move: Move) -> State:
        """A record may hold a card as unknown until it is played, but its player knew it."""
        assert isinstance(move, Play)
        hands = (*state.hands[: move.slot], move.card, *state.hands[move.slot + 1 :])
        return super().known_to_mover(state._replace(hands=hands), move)

    def judge(self, state: State, analysis: Analysis, move: str) -> Judgement:
        if not analysis.odds:
            found = super().judge(state, analysis, move)
            slight = not found.swing and 0 < found.loss <= _ONE_CARD
            return replace(found, verdict=Verdict.GOOD) if slight else found
        loss = chance_of(analysis.odds[analysis.move]) - chance_of(analysis.odds[move])
        if loss <= max(_SCALE.noise, _NOISE_OF_ONE_DEAL / sqrt(deals_sampled(analysis))):
            return Judgement(move, move, Verdict.BEST)
        return Judgement(move, analysis.move, _SCALE.verdict(loss), loss, loss)

    def merit(self, state: State, analysis: Analysis, move: str, names: Names) -> Remark:
        made = _capture(state, _play(state, move))
        after = GAME.apply(state, made.play)
        rival = names[SEATS[after.turn]]
        if made.flips:
            fact = _("It turns {cards}").format(cards=made.words)
        elif all(after.board):
            fact = _("It fills the last cell")
        elif not _open_sides(after, made.play):
            fact = _("It leaves the card no open side")
        elif _is_safe(after, made.play.cell):
            fact = _("No card of {name}'s can turn it at once").format(name=rival)
        else:
            ranks = [format_rank(rank) for rank, _cell in _open_sides(after, made.play)]
            words = ngettext(
                "It shows {ranks} to the empty cell", "It shows {ranks} to the empty cells", len(ranks)
            )
            fact = words.format(ranks=listed(ranks))
        if move in analysis.odds:
            return Remark(_("{fact}: {odds}.").format(fact=fact, odds=describe_odds(analysis.odds[move])))
        if not analysis.proven:
            return Remark(_("{fact}.").format(fact=fact))
        value = value_of(analysis, move)
        if value > 0:
            words = _("{fact}, and wins with best play.")
        else:
            words = _("{fact}, but loses against best play.") if value else _("{fact}, and holds the draw.")
        return Remark(words.format(fact=fact))

    def fault(self, state: State, analysis: Analysis, judgement: Judgement, names: Names) -> Remark:
        made, missed = (_capture(state, _play(state, move)) for move in (judgement.move, judgement.best))
        after, best = GAME.apply(state, made.play), self.move_name(state, judgement.best)
        threat, lesser = _threat(after), _threat(GAME.apply(state, missed.play))
        given = len(threat.flips) - (len(lesser.flips) if lesser else 0) if threat else 0
        if len(missed.flips) - len(made.flips) >= max(1, given):
            words = _("{best} would have turned {cards}.").format(best=best, cards=missed.words)
            return Remark(words, (missed.mark,), is_of_best=True)
        if threat and given > 0:
            words = _("It let {name} play {reply} and turn {cards}.")
            reply = _name(threat.play)
            return Remark(
                words.format(name=names[SEATS[after.turn]], reply=reply, cards=threat.words), (threat.mark,)
            )
        rank, cell = min(_open_sides(after, made.play), default=(_LOW_RANK + 1, 0))
        if not analysis.proven and rank <= _LOW_RANK and "reverse" not in state.table.rules:
            words = _("It left its {rank} facing the empty {cell} cell.")
            return Remark(
                words.format(rank=rank, cell=retold(CELL_TITLES[cell])), (Mark(SEATS[after.turn], (cell,)),)
            )
        if analysis.odds:
            words = _("{best} had the better chances: {odds}.")
            return Remark(
                words.format(best=best, odds=describe_odds(analysis.odds[judgement.best])), is_of_best=True
            )
        if analysis.proven and not judgement.swing:
            count = round(judgement.loss / _ONE_CARD)
            words = ngettext(
                "{best} would have ended with {count} card more.",
                "{best} would have ended with {count} cards more.",
                count,
            )
            return Remark(words.format(best=best, count=count_word(count)), is_of_best=True)
        return super().fault(state, analysis, judgement, names)

    def figures(self, state: State, analysis: Analysis, judgement: Judgement) -> str:
        if judgement.verdict is Verdict.BEST:
            return super().figures(state, analysis, judgement)
        words = _("As played: {played}. With {best}: {better}.")
        return words.format(
            played=verdict(analysis, judgement.move),
            best=self.move_name(state, judgement.best),
            better=verdict(analysis, judgement.best),
        )

    def move_name(self, state: State, move: str) -> str:
        return _name(_play(state, move))


def chance_of(odds: Odds) -> float:
    return odds.win + odds.draw / 2


def _play(state: State, text: str) -> Play:
    move = GAME.parse_move(state, text)
    assert isinstance(move, Play)
    return move


def _name(play: Play) -> str:
    return _("{card} at {cell}").format(card=play.card.title, cell=retold(CELL_TITLES[play.cell]))


def _capture(state: State, play: Play) -> _Capture:
    return _Capture(state.turn, play, flips(state, play.card, play.cell))


def _captures(state: State) -> list[_Capture]:
    """What each known card of the side to move would do on each cell."""
    known = [(slot, card) for slot, card in playable(state).items() if card.known]
    return [_capture(state, Play(slot, cell, card)) for slot, card in known for cell in state.empty_cells]


def _threat(state: State) -> _Capture | None:
    return max(_captures(state), key=lambda capture: len(capture.flips), default=None)


def _is_safe(state: State, cell: int) -> bool:
    """Whether the side to move is sure to have no way of turning the card on `cell`."""
    all_known = all(card.known for card in playable(state).values())
    return all_known and not any(flip.cell == cell for each in _captures(state) for flip in each.flips)


def _open_sides(state: State, play: Play) -> list[tuple[int, int]]:
    """Each printed rank that faces an empty cell, with that cell."""
    sides = zip(play.card.ranks, NEIGHBOURS[play.cell], strict=True)
    return [(rank, cell) for rank, cell in sides if cell is not None and not state.board[cell]]


COACH = TriadCoach(GAME)
