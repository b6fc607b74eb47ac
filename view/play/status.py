"""The state of the table, in the words of the banner and the seats panel."""

from collections.abc import Mapping
from dataclasses import dataclass

from model.language import _
from model.record import AnyRecord
from model.wording import place_title, player_title
from view.paint.marbles import SeatStyle
from view.play.results import headline
from view.play.seats_panel import SeatStatus


@dataclass(frozen=True)
class TableStatus:
    record: AnyRecord
    styles: Mapping[str, SeatStyle]
    mover: str | None
    thinking: bool
    paused: bool

    def banner(self, prompt: str) -> tuple[SeatStyle | None, str, str]:
        """The marble, the headline and the line below it."""
        if self.mover is None:
            outcome = self.record.game.outcome(self.record.state)
            style = self.styles[outcome.winners[0]] if outcome.winners else None
            return style, headline(outcome, self.styles), outcome.reason or self.last_move()
        style, seat = self.styles[self.mover], self.record.seats[self.mover]
        if seat.player.is_person:
            return (
                style,
                _("Your turn, {name}").format(name=style.title),
                self.last_move(only_news=True) or prompt,
            )
        if self.paused and not self.thinking:
            return style, _("Paused"), _("{name} is next. Press Play On or Step.").format(name=style.title)
        return style, _("{name} to move").format(name=style.title), self.last_move()

    def last_move(self, only_news: bool = False) -> str:
        """Who moved what, and any place won by it. With `only_news`, just the places."""
        node = self.record.last_move
        if not (node.mover and node.parent):
            return ""
        game, before = self.record.game, node.parent.state
        earlier, now = game.outcome(before), game.outcome(node.state)
        sentences = [
            _("{name} takes {place} place.").format(name=style.title, place=place_title(place))
            for seat, style in self.styles.items()
            if (place := now.place_of(seat)) and not earlier.place_of(seat) and not now.over
        ]
        if not only_news:
            words = game.describe_move(before, node.move)
            sentences.insert(0, _("{name}: {move}.").format(name=self.styles[node.mover].title, move=words))
        return " ".join(sentences)

    def seats(self) -> dict[str, SeatStatus]:
        game, state = self.record.game, self.record.state
        outcome, statuses = game.outcome(state), {}
        for name, seat in self.record.seats.items():
            share, words = game.progress(state, name) or (None, "")
            if place := outcome.place_of(name):
                words = _("{place} place").format(place=place_title(place))
            elif name == self.mover and self.thinking:
                words = _("thinking…")
            player = player_title(seat.player)
            if partners := [self.styles[ally].title for ally in game.allies(state, name) if ally != name]:
                player = _("{player}, with {partners}").format(player=player, partners=", ".join(partners))
            statuses[name] = SeatStatus(self.styles[name], player, words, share, name == self.mover)
        return statuses
