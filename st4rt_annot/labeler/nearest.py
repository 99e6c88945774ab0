"""The default labeler: a label scores by the known columns that have it and are most like the new one."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from st4rt_annot.labeler.likeness import RESPECTS, ColumnIndex
from st4rt_annot.labeler.profile import Column, Profile, profile_of
from st4rt_annot.odds import Ranking, Scores, best_of_others, ranked, softmax

FEATURES = (*RESPECTS, "columns")  # the last is the logarithm of how many columns have the label
# Fitted by `benchmarks/labeler.py --fit`.
WEIGHTS = np.array([3.8, 4.7, 4.2, 2.4, 0.6, 1.8, 1.4, 1.8, 3.4, 6.9, 3.4, 1.7, 0.7])
RIVALRY = 4  # what a label loses where another column of the table surely has it, and no known table had it twice
_ROUNDS = 8
_SOFTNESS = 2  # a column that scores this much below the best of its label counts 1/e as much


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
        """A row of FEATURES for each of `labels`: between its best in each respect and its best columns as wholes."""
        likeness = np.sqrt(self._index.compare(profile).clip(0, 1))  # a little in common already says much
        odds = np.exp(likeness @ self._weights[:-1] / _SOFTNESS)[:, None]
        wholes = np.add.reduceat(likeness * odds, self._starts) / np.add.reduceat(odds, self._starts)
        return np.column_stack([(np.maximum.reduceat(likeness, self._starts) + wholes) / 2, np.log(self._counts)])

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
