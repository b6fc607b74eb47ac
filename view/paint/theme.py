"""The colours of the two themes, and the look now in force. Widgets read it when they paint."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Theme:
    dark: bool
    window: str
    panel: str
    sunken: str  # fields, tracks and hovered rows
    border: str
    text: str
    muted: str
    accent: str
    on_accent: str
    accent_wash: str  # a selected row
    good: str
    warning: str
    bad: str


LIGHT = Theme(
    dark=False,
    window="#f3efe8",
    panel="#fffdfa",
    sunken="#efeae1",
    border="#ddd5c8",
    text="#27231e",
    muted="#6f675c",
    accent="#0e7473",
    on_accent="#ffffff",
    accent_wash="#dcefec",
    good="#1e7d43",
    warning="#9a6400",
    bad="#bb2f36",
)
DARK = Theme(
    dark=True,
    window="#17191d",
    panel="#22252b",
    sunken="#2e323a",
    border="#3a3f48",
    text="#eceae6",
    muted="#a3a6ad",
    accent="#4cc7bf",
    on_accent="#082423",
    accent_wash="#22423f",
    good="#63cf8c",
    warning="#edb84f",
    bad="#ff8387",
)


@dataclass
class Look:
    """A change of theme reaches every widget as a PaletteChange event and a repaint."""

    theme: Theme = LIGHT
    reduced_motion: bool = False
    tempo: float = 1.0  # multiplies the length of every animation
    scale: float = 1.0  # multiplies the size of all text

    def pixels(self, usual: float) -> int:
        """A length that must grow with the text."""
        return round(usual * self.scale)


look = Look()
