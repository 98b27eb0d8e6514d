"""Small summaries of many values, which can be merged: their quantiles, and how many of them differ."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

_MOST_POINTS = 2048
_BATCHES_AT_ONCE = 64
_SMALLEST_HASHES = 4096
"""Up to so many distinct values are counted exactly, and more within about 2%."""


@dataclass(slots=True)
class Distribution:
    """Distinct numbers in order, each with how many it stands for. Past `_MOST_POINTS`, neighbours are joined."""

    points: Any = field(default_factory=lambda: np.empty(0))
    weights: Any = field(default_factory=lambda: np.empty(0))
    total: float = 0
    pending: list[Any] = field(default_factory=list)

    def add(self, numbers: Any) -> None:
        self.pending.append(numbers)
        if len(self.pending) == _BATCHES_AT_ONCE:
            self.settle()

    def settle(self) -> None:
        """Take in the pending numbers. Call it after the last `add`."""
        if self.pending:
            numbers, self.pending = np.concatenate(self.pending), []
            points, weights = np.unique(numbers, return_counts=True)
            self.absorb(Distribution(points, weights, float(numbers.sum())))

    def absorb(self, other: "Distribution") -> None:
        points, positions = np.unique(np.concatenate([self.points, other.points]), return_inverse=True)
        weights = np.bincount(positions, np.concatenate([self.weights, other.weights]), len(points))
        if len(points) > _MOST_POINTS:
            ranks = np.cumsum(weights) - weights / 2
            runs = (ranks * (_MOST_POINTS / 2 / weights.sum())).astype(np.intp) + 1
            runs[0], runs[-1] = 0, runs[-1] + 1  # the lowest and the highest stay as they are
            starts = np.flatnonzero(np.diff(runs, prepend=-1))
            middles = (starts + np.append(starts[1:], len(points)) - 1) // 2
            points, weights = points[middles], np.add.reduceat(weights, starts)
        self.points, self.weights, self.total = points, weights, self.total + other.total

    def quantile(self, share: float) -> float:
        ranks = np.cumsum(self.weights)
        return float(self.points[np.searchsorted(ranks, share * ranks[-1])])

    def histogram(self, bins: int) -> list[int]:
        low, span = self.points[0], self.points[-1] - self.points[0]
        places = np.minimum((self.points - low) * bins // span, bins - 1).astype(np.intp)
        return [int(count) for count in np.bincount(places, self.weights, bins)]


@dataclass(slots=True)
class DistinctCount:
    """The smallest of the values' hashes. The closer they lie together, the more values differ."""

    smallest: Any = field(default_factory=lambda: np.empty(0, np.uint64))

    def add(self, hashes: Any) -> None:
        if self.is_estimate:
            hashes = hashes[hashes < self.smallest[-1]]
        if len(hashes):
            self.smallest = distinct(np.sort(np.concatenate([self.smallest, hashes])))[:_SMALLEST_HASHES]

    @property
    def is_estimate(self) -> bool:
        return len(self.smallest) == _SMALLEST_HASHES

    @property
    def count(self) -> int:
        return (
            round((_SMALLEST_HASHES - 1) * 2**64 / int(self.smallest[-1])) if self.is_estimate else len(self.smallest)
        )


def distinct(ordered: Any) -> Any:
    """Of a sorted array."""
    return ordered[is_new(ordered)] if len(ordered) else ordered


def is_new(values: Any) -> Any:
    """Whether each of one or more values differs from the one before it."""
    return np.concatenate([[True], values[1:] != values[:-1]])


def hashes_of_numbers(numbers: Any) -> Any:
    """SplitMix64's mixing of each number's bits."""
    bits = (numbers + 0.0).view(np.uint64)  # adding 0 makes 0 of -0
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        bits = (bits ^ (bits >> np.uint64(shift))) * np.uint64(factor)
    return bits ^ (bits >> np.uint64(31))
