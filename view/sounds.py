"""The table's sounds, made from decaying sine waves, as the bytes of WAV files."""

import io
import wave
from array import array
from math import exp, pi, sin
from typing import NamedTuple

_RATE = 22_050
_LOUDEST = 0.22  # of full scale


class Note(NamedTuple):
    start: float  # seconds
    hertz: float
    decay: float  # seconds to fall by a factor of e
    level: float = 1.0


Sound = tuple[Note, ...]

TURN: Sound = (Note(0.0, 587, 0.07, 0.4), Note(0.11, 784, 0.12, 0.4))
HURRY: Sound = (Note(0.0, 440, 0.05, 0.5), Note(0.2, 440, 0.05, 0.5))
WIN: Sound = tuple(
    Note(0.13 * n, hertz, 0.1 + 0.05 * n, 0.6) for n, hertz in enumerate((523, 659, 784, 1047))
)


def knocks(hops: int, seconds: float) -> Sound:
    """Glass on wood at each landing, a little higher every time. With no time to hop in, one knock."""
    landings = [round(seconds * (hop + 1) / hops, 2) for hop in range(hops)] if seconds else [0.0]
    return tuple(
        Note(start, round(hertz * 1.06**hop), decay, level)
        for hop, start in enumerate(landings)
        for hertz, decay, level in ((420, 0.018, 0.7), (1150, 0.008, 0.3))
    )


def wav_of(sound: Sound) -> bytes:
    samples = [0.0] * round(_RATE * max(note.start + 6 * note.decay for note in sound) + 1)
    for start, hertz, decay, level in sound:
        for index in range(int(6 * decay * _RATE)):
            time = index / _RATE
            attack = min(1.0, time / 0.002)  # or it would click
            samples[int(start * _RATE) + index] += (
                level * attack * exp(-time / decay) * sin(2 * pi * hertz * time)
            )
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, _RATE, 0, "NONE", ""))
        writer.writeframes(array("h", (round(32767 * _LOUDEST * sample) for sample in samples)).tobytes())
    return file.getvalue()
