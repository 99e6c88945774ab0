"""Weigh the precedents for each member: first by what never changes, then by the classes and decisions around it."""

from functools import cache

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from st4rt_annot.knowledge.chains import Chains, Start
from st4rt_annot.knowledge.odds import Scores, best_of_others, softmax
from st4rt_annot.knowledge.precedents import LIKENESS, Indices, Precedents
from st4rt_annot.knowledge.traits import Describer
from st4rt_annot.matching.shapes import Shapes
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
WEIGHTS = np.array(
    [
        2.0,
        1.8,
        1.5,
        2.2,
        3.1,
        2.3,
        1.2,
        1.6,
        3.0,
        2.2,
        0.6,
        1.4,
        2.8,
        3.5,
        2.0,
        2.7,
        1.3,
        2.1,
        -3.7,
        2.0,
        1.6,
        4.5,
        1.0,
        1.3,
        3.4,
        1.5,
    ]
)
FITTED_UP_TO = 200  # precedents. Among more, each is that much less likely to be the one.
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

    def _among_siblings(self, members: list[Member]) -> list[Evidence]:
        precedents, alone = self._precedents, len(LIKENESS) + 1
        values = [self._describer.values(member) for member in members]
        features = np.ones((len(members), len(precedents.all), alone + 2))
        for row, member in enumerate(members):
            traits = self._describer.traits(member, query=True)
            likeness = precedents.compare(traits, self._shapes.values[member.key], values[row])
            features[row, :, : len(LIKENESS)] = likeness.T
        shares = self._shares(features[:, :, :alone])
        support = _summed(shares, precedents.groups)
        features[:, :, alone] = np.tanh(support.sum(axis=0) - support)
        features[:, :, alone + 1] = -best_of_others(_summed(shares, precedents.routes))
        best = np.argsort(-self._shares(features), axis=1, kind="stable")[:, :SHORTLIST].copy()
        return [
            Evidence(member, best[row], features[row, best[row]], frozenset(values[row]))
            for row, member in enumerate(members)
        ]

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


def _summed(shares: Scores, groups: Indices) -> Scores:
    """Give each column the sum of all columns of its group."""
    return np.array([np.bincount(groups, row)[groups] for row in shares])
