"""The network in floating point, fitted to samples by Adam."""

from functools import partial
from typing import Annotated, Any

import numpy as np

from ai.checkers.core.geometry import CELL, CORNERS, HOLES, OFF_CENTRE, ROW
from ai.checkers.core.layouts import FEATURES, HIDDEN, Network, layout, records
from ai.checkers.evaluation.network import INPUT_SCALE, OUTPUT_SCALE
from ai.checkers.evaluation.stored import CEILING, MOVE
from ai.checkers.training.selfplay import Sample, Samples
from ai.runtime.kernels import Floats, Ints, kernel

BATCH = 1024
WEIGHTS = layout(
    inputs=(np.float32, (FEATURES, HIDDEN)),
    biases=(np.float32, HIDDEN),
    outputs=(np.float32, HIDDEN),
    direct=(np.float32, FEATURES),
    offset=np.float32,
)
Weights = Annotated[Any, WEIGHTS]
_SCALES = {"inputs": INPUT_SCALE, "biases": INPUT_SCALE, "outputs": OUTPUT_SCALE, "direct": MOVE}
_TOP = np.float32(CEILING / INPUT_SCALE)
_ZERO = np.float32(0)


@partial(kernel, fastmath=True)
def _predict(weights: Weights, sample: Sample, hidden: Floats) -> float:
    """The sample's value; `hidden` is left holding the clipped units."""
    value: float = weights.offset
    for unit in range(HIDDEN):
        hidden[unit] = weights.biases[unit]
    for feature in sample.features[: sample.count]:
        value += weights.direct[feature]
        for unit in range(HIDDEN):
            hidden[unit] += weights.inputs[feature, unit]
    for unit in range(HIDDEN):
        hidden[unit] = min(max(hidden[unit], _ZERO), _TOP)
        value += weights.outputs[unit] * hidden[unit] * hidden[unit]
    return value


@partial(kernel, fastmath=True)
def _add_gradients(
    weights: Weights, gradients: Weights, samples: Samples, batch: Ints, hidden: Floats
) -> float:
    """Huber loss, since an imprisoned marble makes for rare, huge errors."""
    total = 0.0
    for index in batch:
        sample = samples[index]
        error = np.float32(_predict(weights, sample, hidden) - sample.target)
        total += float(abs(error))
        slope = min(max(error, np.float32(-2)), np.float32(2)) / np.float32(BATCH)
        gradients.offset += slope
        for unit in range(HIDDEN):
            level = hidden[unit]
            gradients.outputs[unit] += slope * level * level
            hidden[unit] = (slope + slope) * weights.outputs[unit] * (level if level < _TOP else _ZERO)
            gradients.biases[unit] += hidden[unit]
        for feature in sample.features[: sample.count]:
            gradients.direct[feature] += slope
            for unit in range(HIDDEN):
                gradients.inputs[feature, unit] += hidden[unit]
    return total


@partial(kernel, fastmath=True)
def _adam_step(weights: Floats, gradients: Floats, means: Floats, squares: Floats, rate: float) -> None:
    # The tiny terms keep idle weights' means out of the slow denormal range.
    for index in range(len(weights)):
        gradient = gradients[index]
        gradients[index] = _ZERO
        means[index] += np.float32(0.1) * (gradient - means[index]) + np.float32(1e-20)
        squares[index] += np.float32(0.002) * (gradient * gradient - squares[index] + np.float32(1e-12))
        weights[index] -= np.float32(rate) * means[index] / np.sqrt(squares[index])


class Learner:
    """Weights that start as "advance and keep to the centre", so that the first games already end."""

    def __init__(self, marbles: int, two_seats: bool, random: np.random.Generator) -> None:
        store = records(WEIGHTS, 4)  # weights, gradients, and Adam's two running means
        self._flat = store.view(np.float32).reshape(4, -1)
        self._weights, self._gradients = store[0], store[1]
        self._hidden = np.zeros(HIDDEN, np.float32)
        self._flat[3] = 1e-3  # damps the first steps
        self._weights["inputs"] = random.normal(0, 0.04, (FEATURES, HIDDEN))
        self._weights["biases"] = 0.2
        self._weights["outputs"] = random.normal(0, 0.05, HIDDEN)
        rows_short = 16 - ROW[0, CELL]
        cost = 0.3 * rows_short + 0.002 * rows_short**2 + 0.03 * OFF_CENTRE[0, CELL]
        cost -= np.sort(cost)[:marbles].mean()
        self._weights["direct"][:HOLES] = -cost
        if two_seats:
            self._weights["direct"][3 * HOLES : 4 * HOLES] = cost[::-1]

    def inherit(self, network: Network) -> None:
        """Start from a network that counts a colour's own moves, less a guess at its rivals'."""
        for field, scale in (*_SCALES.items(), ("offset", MOVE)):
            self._weights[field] = network[field] / scale
        for plane in range(1, CORNERS):
            self._weights["direct"][plane * HOLES :][:HOLES] += 0.05 * (14 - ROW[plane, CELL])

    def fit(self, samples: Samples, order: Ints, rate: float) -> float:
        """One pass over the samples, in this order; returns the mean size of the error, in moves."""
        error = 0.0
        weights, gradients, means, squares = self._flat
        for start in range(0, len(order) - BATCH + 1, BATCH):
            batch = order[start : start + BATCH]
            error += _add_gradients(self._weights, self._gradients, samples, batch, self._hidden)
            _adam_step(weights, gradients, means, squares, rate)
        return error / (len(order) // BATCH * BATCH)

    def round_into(self, network: Network) -> None:
        """Write the weights as the whole numbers that the searches use."""
        for field, scale in _SCALES.items():
            network[field] = np.rint(self._weights[field] * scale)
        network["offset"] = round(self._weights["offset"] * MOVE)
