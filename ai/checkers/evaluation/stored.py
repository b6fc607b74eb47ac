"""The shipped networks as files, and their arithmetic in NumPy, which waits for no compiler."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ai.checkers.core.geometry import CELL, CORNERS, HOLES, VIEW
from model.checkers.board import holes_in

MOVE = 256  # the value of one move
CEILING = 2047  # a hidden unit is clipped to this before it is squared
OUTPUT_SHIFT = 14

WEIGHTS = Path(__file__).with_name("weights")
VERSION = 1
STORED_FIELDS = ("inputs", "biases", "outputs", "direct", "offset")


@cache
def load_weights(name: str) -> dict[str, Any]:
    with np.load(WEIGHTS / f"{name}.npz") as stored:
        return {field: stored[field] for field in STORED_FIELDS}


def save_network(network: Any, path: Path) -> None:
    np.savez_compressed(path, version=VERSION, **{field: network[field] for field in STORED_FIELDS})


def network_value(name: str, marbles: dict[int, int], corner: int) -> int:
    """The value for `corner` of a board that it has just moved to, given each corner's set of holes."""
    weights = load_weights(name)
    features = np.concatenate(
        [
            (other - corner) % CORNERS * HOLES + VIEW[corner, CELL[list(holes_in(own))]]
            for other, own in marbles.items()
        ]
    )
    units = np.clip(weights["biases"] + weights["inputs"][features].sum(axis=0, dtype=np.int64), 0, CEILING)
    hidden = int((units * units // 256) @ weights["outputs"]) >> OUTPUT_SHIFT
    return hidden + int(weights["direct"][features].sum() + weights["offset"])
