"""Weigh the precedents for each member: first by what never changes, then by the classes and decisions around it."""

from functools import cache

import numpy as np
from msgspec import Struct

from st4rt_annot.knowledge.chains import Chains, Start
from st4rt_annot.knowledge.odds import Scores, best_of_others, softmax
from st4rt_annot.knowledge.precedents import LIKENESS, Indices, Precedents
from st4rt_annot.knowledge.traits import Describer
from st4rt_annot.matching.shapes import Shapes
from st4rt_annot.schema.model import Member
from st4rt_annot.schema.samples import Observed

AMONG_SIBLINGS = ("its siblings fit the member's", "no sibling fits it better")
PRIOR = ("few precedents", "bias")
IN_CONTEXT = (
    "starts at the class",
    "does not start far from the class",
    "ends at the class",
    "does not end at another class",
)
FEATURES = (*LIKENESS, *PRIOR, *AMONG_SIBLINGS, *IN_CONTEXT)
# Fitted by `benchmarks/knowledge.py --fit`. That no precedent applies has the score 0.
WEIGHTS = np.array([2, 2, 2, 0.5, 1, 3, 1, 1, 3, 2, 2, 3, 2, 1, 1, 1, 1, 1, -1, 3, 2, 1.5, 1, 2, 1.5])

SHORTLIST = 24


class Evidence(Struct, frozen=True):
    """For one member, the precedents that are most like it."""

    member: Member
    rows: Indices  # into `Precedents.all`
    features: Scores  # a row for each, without those IN_CONTEXT
    values: frozenset[str]  # kept in memory only, to see whether a code list fits


class Weigher:
    def __init__(self, shapes: Shapes, observed: Observed, precedents: Precedents, chains: Chains, weights: Scores):
        self._shapes, self._precedents, self._chains, self._weights = shapes, precedents, chains, weights
        self._describer = Describer(shapes, observed)
        self.start = cache(self._find_start)
        self._context = cache(self._find_context)
        self.evidence = {
            each.member.key: each
            for members in (shapes.members.values() if precedents.all else ())
            for each in self._of_siblings(members)
        }

    def features(self, key: str, owner_class: str | None, held_class: str | None) -> Scores:
        """A row of FEATURES for each precedent on the member's shortlist."""
        evidence = self.evidence[key]
        context = [self._context(row, owner_class, held_class) for row in evidence.rows.tolist()]
        return np.hstack([evidence.features, context])

    def shares(self, key: str, owner_class: str | None = None, held_class: str | None = None) -> Scores:
        if owner_class or held_class:
            return softmax(self.features(key, owner_class, held_class) @ self._weights, otherwise=0)
        return softmax(self.evidence[key].features @ self._weights[: -len(IN_CONTEXT)], otherwise=0)

    def _of_siblings(self, members: list[Member]) -> list[Evidence]:
        if not members:
            return []
        precedents, known = self._precedents, len(LIKENESS) + len(PRIOR)
        values = [self._describer.values(member) for member in members]
        features = np.ones((len(members), known + len(AMONG_SIBLINGS), len(precedents.all)), np.float32)
        for row, member in enumerate(members):
            traits = self._describer.traits(member, query=True)
            features[row, : len(LIKENESS)] = precedents.compare(traits, self._shapes.values[member.key], values[row])
        features[:, len(LIKENESS)] = -np.log(len(precedents.all))
        alone = softmax(self._weights[:known] @ features[:, :known], otherwise=0)
        support = _summed(alone, precedents.groups)
        features[:, known] = np.tanh(support.sum(axis=0) - support)
        features[:, known + 1] = -best_of_others(_summed(alone, precedents.routes))
        scores = self._weights[: features.shape[1]] @ features
        best = np.argsort(-scores, axis=1, kind="stable")[:, :SHORTLIST].copy()
        return [
            Evidence(member, best[row], features[row].T[best[row]].astype(float), frozenset(values[row]))
            for row, member in enumerate(members)
        ]

    def _find_start(self, row: int, owner_class: str | None) -> Start:
        return self._chains.start_at(owner_class, self._precedents.all[row])

    def _find_context(self, row: int, owner_class: str | None, held_class: str | None) -> tuple[float, ...]:
        fit, end = self.start(row, owner_class).fit, self._precedents.all[row].end
        ends_there = self._chains.related(held_class, end) if held_class and end else None
        return (fit == "same", -(fit == "apart"), ends_there is True, -(ends_there is False))


def _summed(shares: Scores, groups: Indices) -> Scores:
    """Give each column the sum of all columns of its group."""
    return np.array([np.bincount(groups, row)[groups] for row in shares])
