"""Line icons of our own drawing, on a 24-unit grid."""

from functools import cache

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

_PATHS = {
    "undo": "M9 5 4 10l5 5M4 10h10.5a5 5 0 0 1 0 10H11",
    "redo": "m15 5 5 5-5 5m5-5H9.5a5 5 0 0 0 0 10H13",
    "hint": "M9.5 21h5M9 17.5h6c0-3.5 3.2-4.3 3.2-8.3a6.2 6.2 0 0 0-12.4 0c0 4 3.2 4.8 3.2 8.3z",
    "play": "M7.5 5v14L19 12z",
    "pause": "M8.5 5v14m7-14v14",
    "stop": "M6.5 6.5h11v11h-11z",
    "step": "M6 5.5v13l9-6.5zM18.5 5.5v13",
    "step-back": "M18 5.5v13L9 12zM5.5 5.5v13",
    "previous": "m14.5 6-6 6 6 6",
    "next": "m9.5 6 6 6-6 6",
    "turn-left": "M4.5 4.5v5h5M5 9.5a7.7 7.7 0 1 1-.4 4.5",
    "turn-right": "M19.5 4.5v5h-5M19 9.5a7.7 7.7 0 1 0 .4 4.5",
    "plus": "M12 5v14M5 12h14",
    "minus": "M5 12h14",
    "close": "m6.5 6.5 11 11m0-11-11 11",
    "export": "M12 4v11m-4.5-4L12 15.5l4.5-4.5M5 19.5h14",
    "fit": "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
    "help": "M8.5 9a3.5 3.5 0 1 1 5.2 3c-1.1.7-1.7 1.3-1.7 2.7M12 19v.1",
    "line": "M4 18l6-8 4 4 6-8m-5 0h5v5",
}
_PIXELS = 72  # sharp up to 400%


@cache
def icon(name: str, colour: str) -> QIcon:
    svg = (
        f'<svg viewBox="0 0 24 24"><path d="{_PATHS[name]}" fill="none" stroke="{colour}" '
        'stroke-width="1.9" stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    pixmap = QPixmap(_PIXELS, _PIXELS)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(svg.encode())).render(painter)
    return QIcon(pixmap)
