"""The default labeler: in each respect, a label scores as the most similar column that has it."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from st4rt_annot.knowledge.odds import Ranking, Scores, best_of_others, ranked, softmax
from st4rt_annot.labeler.likeness import RESPECTS, ColumnIndex
from st4rt_annot.labeler.profile import Column, Profile, profile_of

FEATURES = (*RESPECTS, "columns")  # the last is the logarithm of how many columns have the label
# Fitted by `benchmarks/labeler.py --fit`.
WEIGHTS = np.array([3.7, 4.4, 5.2, 3.2, 1.6, 2.0, 0.7, 1.1, 3.2, 5.2, 3.5, 1.2, 0.4])
RIVALRY = 5  # what a label loses where another column of the table surely has it, and no known table had it twice
_ROUNDS = 8


class NearestColumns:
    def __init__(self, columns: Sequence[Column], weights: Scores = WEIGHTS) -> None:
        by_label = sorted(columns, key=lambda column: column.label)
        self._weights = weights
        self._index = ColumnIndex([column.profile for column in by_label])
        counts = Counter(column.label for column in by_label)
        tables = Counter(label for label, _ in {(column.label, column.table) for column in columns})
        self.labels = list(counts)
        self._counts = np.array(list(counts.values()))
        self._starts = np.cumsum(self._counts) - self._counts
        self._exclusive = ((np.array([tables[label] for label in counts]) + 0.5) / (self._counts + 1)) ** 2

    def features(self, profile: Profile) -> Scores:
        """A row of FEATURES for each of `labels`."""
        return np.column_stack([np.maximum.reduceat(self._index.compare(profile), self._starts), np.log(self._counts)])

    def rank(self, table: Sequence[Sequence[str]], top: int) -> list[Ranking]:
        """For each column of one table the best labels, with their probabilities given that one of all is right."""
        profiles = {row: profile for row, values in enumerate(table) if (profile := profile_of(values, query=True))}
        rankings: list[Ranking] = [[] for _ in table]
        if profiles:
            scores = self.contested(np.array([self.features(profile) @ self._weights for profile in profiles.values()]))
            for row, shares in zip(profiles, softmax(scores), strict=True):
                rankings[row] = ranked(self.labels, shares, top)
        return rankings

    def contested(self, scores: Scores) -> Scores:
        """Let the columns of a table, a row each, compete: surnames that stand beside full names are no full names."""
        shares, settled = softmax(scores), scores
        for _ in range(_ROUNDS):
            settled = scores - RIVALRY * self._exclusive * best_of_others(shares)
            shares = (shares + softmax(settled)) / 2
        return settled
