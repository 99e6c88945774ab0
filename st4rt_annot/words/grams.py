"""Texts as bags of letter groups or of words, hashed into short vectors."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import log
from zlib import crc32

import numpy as np

from st4rt_annot.words.vectors import Floats, unit

_DIMENSIONS = 512


class Hasher:
    """TF-IDF, where a cosine is exact but for the few features that share a dimension."""

    def __init__(self, bags: Iterable[Sequence[str]]) -> None:
        distinct = set(map(tuple, bags))
        counts = Counter(feature for bag in distinct for feature in set(bag))
        self._number = {feature: number for number, feature in enumerate(counts)}
        hashes = np.array([crc32(feature.encode()) for feature in counts], np.int64)
        self._dimension = (hashes >> 1) % _DIMENSIONS
        self._weight = np.array([log(1 + len(distinct) / count) for count in counts.values()]) * (1 - 2 * (hashes & 1))

    def vectors(self, bags: Sequence[Sequence[str]]) -> Floats:
        features = np.array([self._number[feature] for bag in bags for feature in bag], np.intp)
        rows = np.repeat(np.arange(len(bags)), [len(bag) for bag in bags])
        table = np.zeros((len(bags), _DIMENSIONS), np.float32)
        np.add.at(table, (rows, self._dimension[features]), self._weight[features].astype(np.float32))
        return unit(table)
