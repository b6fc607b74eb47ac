"""Plays sounds through the system's own player, since Qt's would add a large package to the install."""

import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtGui import QAction, QGuiApplication

from ai.runtime.control import Control
from controller.window.background.jobs import Job, Jobs
from view.sounds import Sound, wav_of

_PLAYERS = ("afplay", "pw-play", "paplay", "aplay")  # macOS, PipeWire, PulseAudio, ALSA
_MOST_AT_ONCE = 3
_LONGEST_SECONDS = 10


class Speaker:
    """Silent, and without a word, where nothing can play."""

    def __init__(self, jobs: Jobs, wanted: QAction) -> None:
        self._jobs, self._wanted = jobs, wanted
        self._playing: list[Job] = []
        self.players = [] if QGuiApplication.platformName() == "offscreen" else system_players()

    def play(self, sound: Sound) -> None:
        self._playing = [job for job in self._playing if job.active]
        if self._wanted.isChecked() and self.players and len(self._playing) < _MOST_AT_ONCE:
            self._playing.append(self._jobs.start(partial(_play, sound, self.players), self._prefer))

    def _prefer(self, player: str | None) -> None:
        """The one that worked goes first. None is dropped, since a device may be plugged in later."""
        self.players = sorted(self.players, key=lambda other: other != player)


def system_players() -> list[str]:
    return ["winsound"] if sys.platform == "win32" else list(filter(None, map(shutil.which, _PLAYERS)))


def _play(sound: Sound, players: Sequence[str], control: Control) -> str | None:
    """Returns the player that worked."""
    if sys.platform == "win32":
        import winsound

        with suppress(RuntimeError):  # no device
            winsound.PlaySound(wav_of(sound), winsound.SND_MEMORY | winsound.SND_NODEFAULT)
        return None
    with suppress(OSError), TemporaryDirectory(prefix="plyground-") as folder:
        path = Path(folder) / "sound.wav"
        path.write_bytes(wav_of(sound))
        return next((player for player in players if _has_played(player, path, control)), None)
    return None


def _has_played(player: str, path: Path, control: Control) -> bool:
    quiet = subprocess.DEVNULL
    process = subprocess.Popen([player, path], stdin=quiet, stdout=quiet, stderr=quiet)
    with process, control.on_stop(process.kill), suppress(subprocess.TimeoutExpired):
        try:
            return process.wait(_LONGEST_SECONDS) == 0
        finally:
            process.kill()
    return False
