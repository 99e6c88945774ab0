"""How much a column is like each of many known columns, in several respects at once."""

import math
from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from st4rt_annot.labeler.profile import BUCKETS, WIDTHS, Histogram, Profile, bucket_of, pack, unpack
from st4rt_annot.labeler.values import MOSTLY, STEPS, STEPS_PER_E, outline_of
from st4rt_annot.odds import Scores

_LEVELS = (np.arange(32) + 0.5) / 32


def _shapes(profile: Profile, simplify: Callable[[str], str]) -> Histogram:
    counts: Counter[int] = Counter()
    for shape, count in profile.shapes.items():
        counts[bucket_of(simplify(shape))] += count
    return pack(counts)


def _numbers(profile: Profile) -> Histogram:
    """Empty for a column that only has the odd number in it."""
    return profile.numbers if unpack(profile.numbers)[1].sum() >= MOSTLY * profile.size else b""


_BAGS: dict[str, Callable[[Profile], Histogram]] = {
    "words": lambda profile: profile.words,
    "ngrams": lambda profile: profile.ngrams,
    "edges": lambda profile: profile.edges,
    "characters": lambda profile: profile.characters,
    "shapes": lambda profile: _shapes(profile, str),
    "outlines": lambda profile: _shapes(profile, lambda shape: outline_of(shape)[:8]),
}
RESPECTS = ("values", *_BAGS, "lengths", "numbers", "magnitude", "variety", "mean length")


class ColumnIndex:
    def __init__(self, profiles: Sequence[Profile]) -> None:
        self._values = EqualValues([profile.values for profile in profiles])
        self._bags = [(_Cosines([bag(profile) for profile in profiles]), bag) for bag in _BAGS.values()]
        numbers = [_numbers(profile) for profile in profiles]
        self._lengths = _Distributions([profile.lengths for profile in profiles])
        self._numbers = _Distributions(numbers)
        self._quantiles = np.array([_quantiles(histogram) for histogram in numbers]).reshape(-1, len(_LEVELS))
        self._variety = np.array([_variety(profile) for profile in profiles])
        self._mean_lengths = np.array([_mean_length(profile) for profile in profiles])

    def compare(self, profile: Profile) -> Scores:
        """For the profile of a query: a row for each known column, with a likeness from 0 to 1 in each of RESPECTS."""
        numbers = _numbers(profile)
        # The earth mover's distance, which unlike the KS statistic knows how far apart two ranges lie.
        distance = np.abs(self._quantiles - _quantiles(numbers)).mean(axis=1) / STEPS_PER_E
        return np.column_stack(
            [
                self._values.to(profile.values),
                *(cosines.to(bag(profile)) for cosines, bag in self._bags),
                self._lengths.agreement(profile.lengths),
                self._numbers.agreement(numbers),
                np.nan_to_num(np.exp(-3 * distance)),
                1 - np.abs(self._variety - _variety(profile)),
                np.exp(-np.abs(self._mean_lengths - _mean_length(profile))),
            ]
        )


class _Cosines:
    """Cosines of the counts' square roots, through an inverted index: only the buckets of the query are visited.

    No weight depends on other columns, as with TF-IDF, so a new column changes no likeness between old ones.
    """

    def __init__(self, histograms: Sequence[Histogram]) -> None:
        self._size = len(histograms)
        rows, buckets, counts = _entries(histograms)
        self._frequency = np.bincount(buckets, minlength=BUCKETS)
        self._ends = np.cumsum(self._frequency)
        weights = np.sqrt(counts / np.bincount(rows, counts)[rows])
        order = np.argsort(buckets.astype(np.uint16), kind="stable")
        self._rows, self._weights = rows[order], weights[order]

    def to(self, histogram: Histogram) -> Scores:
        if not histogram:
            return np.zeros(self._size)
        buckets, counts = unpack(histogram)
        spans = self._frequency[buckets]
        entries = np.arange(spans.sum()) + np.repeat(self._ends[buckets] - np.cumsum(spans), spans)
        products = self._weights[entries] * np.repeat(np.sqrt(counts / counts.sum()), spans)
        return np.bincount(self._rows[entries], products, minlength=self._size).astype(np.float64)


class EqualValues(_Cosines):
    def to(self, histogram: Histogram) -> Scores:
        return super().to(histogram) * math.sqrt(len(WIDTHS))  # a known column meets only one of the query's widths


class _Distributions:
    """One minus the Kolmogorov-Smirnov statistic; zero where either side has no values."""

    def __init__(self, histograms: Sequence[Histogram]) -> None:
        self._filled = np.array([bool(histogram) for histogram in histograms], dtype=bool)
        rows, steps, counts = _entries(histograms)
        self._steps = np.minimum(steps, STEPS - 1)
        self._starts = np.flatnonzero(np.diff(rows, prepend=-1))
        shares = counts / np.bincount(rows, counts)[rows]
        # The shares of each filled row add up to one, so the running sum is ahead by the number of rows before.
        self._up_to = np.cumsum(shares) - (np.cumsum(self._filled) - 1)[rows]
        self._below = self._up_to - shares

    def agreement(self, histogram: Histogram) -> Scores:
        agreement = np.zeros(len(self._filled))
        if histogram and len(self._starts):
            steps, counts = unpack(histogram)
            below = np.cumsum(np.bincount(steps + 1, counts / counts.sum(), minlength=STEPS + 1))
            # Between its own steps a known distribution is flat, so the widest gap is at one of them.
            gaps = np.maximum(self._up_to - below[1:][self._steps], below[self._steps] - self._below)
            agreement[self._filled] = 1 - np.maximum.reduceat(gaps, self._starts)
        return agreement


def _entries(histograms: Sequence[Histogram]) -> tuple[NDArray[np.intp], NDArray[np.intp], Scores]:
    rows = np.repeat(np.arange(len(histograms)), [len(histogram) // 4 for histogram in histograms])
    return rows, *unpack(b"".join(histograms))


def _quantiles(numbers: Histogram) -> Scores:
    if not numbers:
        return np.full(len(_LEVELS), np.nan)
    steps, counts = unpack(numbers)
    return np.asarray(steps[np.searchsorted(np.cumsum(counts), _LEVELS * counts.sum())], dtype=np.float64)


def _variety(profile: Profile) -> float:
    """Near 0 for a constant column and near 1 where no value repeats."""
    return float(np.log(profile.distinct + 0.5) / np.log(profile.size + 1))


def _mean_length(profile: Profile) -> float:
    lengths, counts = unpack(profile.lengths)
    return float(np.log1p(lengths) @ counts / profile.size)
