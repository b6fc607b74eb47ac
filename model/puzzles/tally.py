"""How many puzzles of each kind have been solved, and on how many days running the daily one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from typing import Any

from model.files.field import Field
from model.language import _

_MOST = 10**9


@dataclass(frozen=True)
class Tally:
    solved: Mapping[str, int] = field(default_factory=dict)  # by kind
    last_daily: date | None = None
    days_running: int = 0  # up to `last_daily`

    def with_solved(self, kind: str) -> "Tally":
        return replace(self, solved={**self.solved, kind: self.solved.get(kind, 0) + 1})

    def with_daily(self, day: date) -> "Tally":
        if self.last_daily == day:
            return self
        return replace(self, last_daily=day, days_running=self.streak(day) + 1)

    def streak(self, today: date) -> int:
        """It stands until a whole day has been missed."""
        return self.days_running if self.last_daily in (today, today - timedelta(1)) else 0

    def describe(self, kind: str) -> str:
        return _("{count} solved").format(count=self.solved[kind]) if self.solved.get(kind) else ""

    def describe_daily(self, today: date) -> str:
        if (days := self.streak(today)) > 1:
            return _("{days} days running").format(days=days)
        return _("Solved") if self.last_daily == today else ""


def read_tally(document: Field) -> Tally:
    solved = {kind.text(): count.integer(0, _MOST) for kind, count in document.peek("solved").entries()}
    day, running = document.peek("last_daily"), document.peek("days_running")
    try:
        last_daily = date.fromisoformat(day.text()) if day else None
    except ValueError:
        raise day.error(_("Give a date such as 2026-12-31.")) from None
    return Tally(solved, last_daily, running.integer(0, _MOST) if running else 0)


def write_tally(tally: Tally) -> dict[str, Any]:
    daily = (
        {"last_daily": str(tally.last_daily), "days_running": tally.days_running} if tally.last_daily else {}
    )
    return {"solved": dict(tally.solved), **daily}
