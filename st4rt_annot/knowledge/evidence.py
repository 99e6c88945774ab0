"""Weigh the precedents for each member: first by what never changes, then by the classes and decisions around it."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from st4rt_annot.knowledge.chains import Chains, Start
from st4rt_annot.knowledge.precedents import LIKENESS, Precedents
from st4rt_annot.knowledge.traits import Describer
from st4rt_annot.matching.shapes import Shapes
from st4rt_annot.odds import Indices, Scores, softmax
from st4rt_annot.schema.model import Member
from st4rt_annot.schema.samples import Observed

AMONG_OTHERS = ("its siblings fit the member's", "no sibling fits it better", "no member at all fits it better")
IN_CONTEXT = (
    "starts at the class",
    "does not start far from the class",
    "ends at the class",
    "does not end at another class",
)
FEATURES = (*LIKENESS, "bias", *AMONG_OTHERS, *IN_CONTEXT)
# Fitted by `benchmarks/knowledge.py --fit`. That no precedent applies has the score 0.
WEIGHTS = np.concatenate(
    [
        [2.0, 1.8, 1.5, 2.2, 3.1, 2.3, 1.2, 1.7, 3.0, 1.4, 1.4],  # by the member
        [0.6, 0.7, 2.5, 3.5, 2.0, 2.6, 1.3, 2.1, 1.4],  # by its values
        [-3.7, 2.1, 1.7, 4.5],  # the bias, and among others
        [1.0, 1.3, 3.4, 1.6],  # in context
    ]
)
FITTED_UP_TO = 200  # precedents. Among more, each is that much less likely to be the one.
LONGLIST = 128
SHORTLIST = 24


class Evidence(Struct, frozen=True):
    """For one member, the precedents that are most like it."""

    member: Member
    rows: Indices  # into `Precedents.all`
    features: Scores  # a row for each, without those IN_CONTEXT
    values: frozenset[str]  # kept in memory only, to see whether a code list fits


class Weigher:
    def __init__(
        self, shapes: Shapes, observed: Observed, precedents: Precedents, chains: Chains, weights: Scores
    ) -> None:
        self._shapes, self._precedents, self._chains, self._weights = shapes, precedents, chains, weights
        self._describer = Describer(shapes, observed)
        self._doubt = float(np.log(max(1, len(precedents.all) / FITTED_UP_TO)))
        self.start = cache(self._find_start)
        self._context = cache(self._find_context)
        siblings = filter(None, shapes.members.values()) if precedents.all else ()
        found = self._among_all([each for members in siblings for each in self._among_siblings(members)])
        self.evidence = {each.member.key: each for each in found}

    def features(self, key: str, owner_class: str | None, held_class: str | None) -> Scores:
        """A row of FEATURES for each precedent on the member's shortlist."""
        evidence = self.evidence[key]
        context = [self._context(row, owner_class, held_class) for row in evidence.rows.tolist()]
        return np.hstack([evidence.features, context])

    def shares(self, key: str, owner_class: str | None = None, held_class: str | None = None) -> Scores:
        is_placed = owner_class or held_class
        return self._shares(self.features(key, owner_class, held_class) if is_placed else self.evidence[key].features)

    def _shares(self, features: Scores) -> Scores:
        """By as many of FEATURES as are known so far."""
        return softmax(features @ self._weights[: features.shape[-1]], otherwise=self._doubt)

    def _alone(self, member: Member) -> Evidence:
        """The longlist by the member's own traits, so that no table has a cell for each member and precedent."""
        values, traits = self._describer.values(member), self._describer.traits(member, query=True)
        likeness = self._precedents.compare(traits, self._shapes.values[member.key], values)
        scores = self._weights[: len(LIKENESS)] @ likeness
        last = -min(LONGLIST, len(scores))
        rows = np.flatnonzero(scores >= np.partition(scores, last)[last])
        rows = rows[np.argsort(-scores[rows], kind="stable")[:LONGLIST]]
        return Evidence(member, rows, np.column_stack([likeness[:, rows].T, np.ones(len(rows))]), frozenset(values))

    def _among_siblings(self, members: list[Member]) -> Iterator[Evidence]:
        found = list(map(self._alone, members))
        rows, features = np.array([each.rows for each in found]), np.array([each.features for each in found])
        shares = self._shares(features)
        support, _ = _of_others(shares, self._precedents.groups[rows])
        _, rivalry = _of_others(shares, self._precedents.routes[rows])
        features = np.dstack([features, np.tanh(support), -rivalry])
        best = np.argsort(-self._shares(features), axis=1, kind="stable")[:, :SHORTLIST]
        for each, own, places in zip(found, features, best, strict=True):
            yield replace(each, rows=each.rows[places], features=own[places])

    def _among_all(self, found: list[Evidence]) -> list[Evidence]:
        shares = [self._shares(each.features) for each in found]
        best = np.zeros(len(self._precedents.all))
        for each, own in zip(found, shares, strict=True):
            best[each.rows] = np.maximum(best[each.rows], own)
        return [
            replace(each, features=np.column_stack([each.features, own - best[each.rows]]))
            for each, own in zip(found, shares, strict=True)
        ]

    def _find_start(self, row: int, owner_class: str | None) -> Start:
        return self._chains.start_at(owner_class, self._precedents.all[row])

    def _find_context(self, row: int, owner_class: str | None, held_class: str | None) -> tuple[float, ...]:
        fit, end = self.start(row, owner_class).fit, self._precedents.all[row].end
        ends_there = self._chains.related(held_class, end) if held_class and end else None
        return (fit == "same", -(fit == "apart"), ends_there is True, -(ends_there is False))


def _of_others(shares: Scores, groups: Indices) -> tuple[Scores, Scores]:
    """For each cell, the shares that the other rows give to its group: their sum, and the highest of one row."""
    cells, places = np.unique(groups * len(shares) + np.arange(len(shares))[:, None], return_inverse=True)
    places = places.reshape(shares.shape)
    own = np.bincount(places.ravel(), shares.ravel()).astype(np.float64)
    _, starts, group = np.unique(cells // len(shares), return_index=True, return_inverse=True)
    is_first = np.zeros(len(own), dtype=bool)
    is_first[np.lexsort((-own, group))[starts]] = True
    first, second = own[is_first][group], np.maximum.reduceat(own * ~is_first, starts)[group]
    total = np.add.reduceat(own, starts)[group]
    return (total - own)[places], np.where(is_first, second, first)[places]
