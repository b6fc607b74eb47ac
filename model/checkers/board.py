"""The star: 121 holes, numbered in reading order. A set of holes is an int with one bit a hole."""

from collections.abc import Iterable, Iterator
from math import hypot, sqrt

ROW_WIDTHS = (1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1)
CORNERS = ("north", "northeast", "southeast", "south", "southwest", "northwest")
DIRECTIONS = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))

# x counts half holes from the middle, so neighbours in a row are two apart.
POINTS = tuple((2 * i - width + 1, row - 8) for row, width in enumerate(ROW_WIDTHS) for i in range(width))
NAMES = tuple(f"{chr(ord('a') + row)}{i + 1}" for row, width in enumerate(ROW_WIDTHS) for i in range(width))
HOLES = range(len(POINTS))
HOLE_AT = {point: hole for hole, point in enumerate(POINTS)}
HOLE_NAMED = {name: hole for hole, name in enumerate(NAMES)}


def mask_of(holes: Iterable[int]) -> int:
    return sum(1 << hole for hole in holes)


def holes_in(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def opposite(corner: int) -> int:
    return (corner + 3) % 6


def turned(hole: int, sixths: int) -> int:
    """Where a hole goes when the board is turned clockwise."""
    x, y = POINTS[hole]
    for _ in range(sixths % 6):
        x, y = (x - 3 * y) // 2, (x + y) // 2
    return HOLE_AT[x, y]


def steps_between(first: int, second: int) -> int:
    across, down = (abs(a - b) for a, b in zip(POINTS[first], POINTS[second], strict=True))
    return down + max(0, (across - down) // 2)


def centre_of(hole: int) -> tuple[float, float]:
    """A hole's place in the plane, with neighbours one unit apart."""
    x, y = POINTS[hole]
    return x / 2, y * sqrt(3) / 2


def _ray(hole: int, direction: tuple[int, int]) -> tuple[int, ...]:
    (x, y), holes = POINTS[hole], []
    while (x := x + direction[0], y := y + direction[1]) in HOLE_AT:
        holes.append(HOLE_AT[x, y])
    return tuple(holes)


def _line_length(first: int, second: int) -> float:
    (x1, y1), (x2, y2) = POINTS[first], POINTS[second]
    return hypot(abs(x1 - x2) / 2, abs(y1 - y2) * sqrt(3) / 2)


RAYS = tuple(tuple(ray for way in DIRECTIONS if (ray := _ray(hole, way))) for hole in HOLES)
NEIGHBOURS = tuple(tuple(ray[0] for ray in rays) for rays in RAYS)
TIPS = tuple(turned(0, corner) for corner in range(6))

# By marble count, then corner.
CORNER_HOLES = {
    count: tuple(mask_of(turned(hole, corner) for hole in north) for corner in range(6))
    for count, north in ((10, range(10)), (15, (*range(10), *range(14, 19))))
}
HEXAGON = mask_of(HOLES) - sum(CORNER_HOLES[10])

# By starting corner, then hole: the distance to the tip of the goal, in steps and in a straight line.
STEPS_TO_GO = tuple(tuple(steps_between(hole, TIPS[opposite(c)]) for hole in HOLES) for c in range(6))
LINE_TO_GO = tuple(tuple(_line_length(hole, TIPS[opposite(c)]) for hole in HOLES) for c in range(6))
