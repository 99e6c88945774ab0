"""The default recommender: counts over earlier models and the likeness of names, in a fitted mix."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np

from st4rt_annot.names import split_iri
from st4rt_annot.odds import Ranking, Scores, ranked, softmax
from st4rt_annot.recommender.model import FOCUS, Model
from st4rt_annot.recommender.table import Table
from st4rt_annot.words.split import split_name
from st4rt_annot.words.vectors import Floats, Vectors, unit

FEATURES = (
    "neighbour of the present",
    "its neighbours are present",
    "occurs with the present",
    "context beside the present",
    "context of a mapped concept",
    "joined by a relation that leads to context",
    "in similar models",
    "context where it is lacking",
    "seldom mapped",
    "named like a rare concept",
    "named like the model",
    "its neighbours are named like the present",
    "in models with similar names",
)
# Fitted by `benchmarks/recommender.py --fit`.
GENERAL = np.array([-0.14, 0.77, 0.38, 0.35, 3.24, 0.39, 0.01, 0.17, 1.02, 2.94, 2.14, 0.22, 0.54])
FOCUSED = np.array([0.87, 0.53, 0.25, -0.14, 0.0, 0.22, -0.03, 0.21, 0.11, 3.64, 0.73, -0.44, 0.85])

_NAME_FEATURES = 4
_UNRELATED = 0.3  # the cosine up to which names have nothing in common


def name_vectors(concepts: Iterable[str], vectors: Vectors) -> dict[str, Floats]:
    distinct = sorted(set(concepts))
    names = [" ".join(split_name(split_iri(concept)[1])) for concept in distinct]
    return dict(zip(distinct, vectors.embed(names), strict=True)) if distinct else {}


class Counts:
    def __init__(self, history: Sequence[Model], names: Mapping[str, Floats]) -> None:
        """`names` has a vector for every concept of the history and the queries, or is empty."""
        self.concepts = sorted({concept for model in history for concept in model.neighbours})
        self._index = {concept: index for index, concept in enumerate(self.concepts)}
        self._size = len(history)
        self._contains = self._by_model([model.neighbours for model in history])
        self._context = self._by_model([model.context for model in history])
        self._models, self._as_context = self._contains.sums, self._context.sums
        self._as_mapped = self._by_model([set(model.mapped) for model in history]).sums
        adjacent = Counter(pair for each in history for pair in _pairs(each, each.neighbours))
        self._adjacent = self._by_concept(adjacent)
        self._degree = self._adjacent.sums
        self._context_of_mapped = self._by_concept(
            Counter(pair for each in history for pair in _pairs(each, set(each.mapped)) if pair[1] in each.context)
        )
        self._promising = self._by_concept({pair: rate * adjacent[pair] for pair, rate in _promise(history).items()})
        self._rarity = np.log((self._size + 1) / (self._models + 0.5))
        self._norms = np.sqrt(self._contains @ self._rarity**2) + 1e-9
        self._names = names
        if names and self.concepts:
            known = np.array([names[concept] for concept in self.concepts])
            self._centre = known.mean(axis=0)  # what all names share says nothing
            self._known_names = unit(known - self._centre)
            self._model_names = unit(
                np.array([self._contains @ (self._rarity * each) for each in self._known_names.T]).T
            )

    def general(self, model: Model) -> Ranking:
        return self.rank(model, model.neighbours, GENERAL)

    def focus(self, model: Model, recent: Sequence[str]) -> Ranking:
        return self.rank(model, recent[-FOCUS:], FOCUSED)

    def rank(self, model: Model, present: Collection[str], weights: Scores) -> Ranking:
        """Each score is the concept's share of the odds of all that are absent."""
        absent = np.flatnonzero(self._indicator([*model.neighbours, *present]) == 0)
        if not len(absent):
            return []
        shares = softmax(self.features(present, model.mapped)[absent] @ weights)
        return ranked([self.concepts[index] for index in absent], shares)

    def features(self, present: Collection[str], mapped: Collection[str]) -> Scores:
        """A row of FEATURES for each of `concepts`."""
        here = self._indicator(present)
        votes, weights = here / (self._models + 1), here * self._rarity
        likeness = (self._contains @ (weights * self._rarity) / self._norms) ** 3
        return np.column_stack(
            [
                np.log(votes @ self._adjacent + 0.02),
                here @ self._adjacent / (self._degree + 1),
                np.log(self._contains @ (votes * self._rarity) @ self._contains / max(weights.sum(), 1e-9) + 0.01),
                np.log(self._contains @ votes @ self._context / max(here.sum(), 1) + 0.005),
                self._context_of_mapped.highest(here * self._indicator(mapped) / (self._as_mapped + 1)),
                np.log(votes @ self._promising + 0.01),
                np.log(likeness @ self._contains / max(likeness.sum(), 1e-9) + 0.02),
                np.log((self._as_context + 0.1) / (self._size - self._models + self._as_context + 1)),
                -(self._as_mapped + 0.5) / (self._models + 1),
                self._name_features(list(present)),
            ]
        )

    def _name_features(self, present: list[str]) -> Scores:
        """These also work for concepts that no earlier model has. Rare concepts say most about a model."""
        if not (self._names and present):
            return np.zeros((len(self.concepts), _NAME_FEATURES))
        names = unit(np.array([self._names[concept] for concept in present]) - self._centre)
        unseen = np.log((self._size + 1) / 0.5)
        rarity = np.array([self._rarity[self._index[each]] if each in self._index else unseen for each in present])
        cosines = names @ self._known_names.T
        nearest = (cosines * rarity[:, None] / unseen).max(axis=0)
        similar_models = softmax(10.0 * (self._model_names @ unit(rarity @ names)))
        return np.column_stack(
            [
                nearest,
                np.average(cosines, axis=0, weights=rarity),
                np.log(np.maximum(nearest - _UNRELATED / 2, 0) @ self._adjacent / (self._degree + 1) + 0.02),
                np.log(similar_models @ self._contains + 0.02),
            ]
        )

    def _indicator(self, concepts: Iterable[str]) -> Scores:
        indicator = np.zeros(len(self.concepts))
        indicator[[self._index[concept] for concept in concepts if concept in self._index]] = 1
        return indicator

    def _by_model(self, groups: Sequence[Iterable[str]]) -> Table:
        cells = {(row, self._index[concept]): 1 for row, group in enumerate(groups) for concept in sorted(group)}
        return Table(cells, len(groups), len(self.concepts))

    def _by_concept(self, pairs: Mapping[tuple[str, str], float]) -> Table:
        cells = {(self._index[one], self._index[other]): value for (one, other), value in pairs.items()}
        return Table(cells, len(self.concepts), len(self.concepts))


def _pairs(model: Model, concepts: Iterable[str]) -> list[tuple[str, str]]:
    return [(concept, neighbour) for concept in concepts for neighbour in model.neighbours[concept]]


def _promise(history: Sequence[Model]) -> dict[tuple[str, str], float]:
    """For each two neighbours, how often their relation leads to context in that direction, as a unit's does."""
    ways: dict[tuple[str, bool], dict[tuple[str, str], list[bool]]] = {}
    for model in history:
        for subject, relation, target in dict.fromkeys(model.triples):
            for forward, pair in ((True, (subject, target)), (False, (target, subject))):
                ways.setdefault((relation, forward), {}).setdefault(pair, []).append(pair[1] in model.context)
    promise: dict[tuple[str, str], float] = {}
    for pairs in ways.values():
        rate = (sum(sum(outcomes) / len(outcomes) for outcomes in pairs.values()) + 0.4) / (len(pairs) + 2)
        promise |= {pair: max(rate, promise.get(pair, 0)) for pair in pairs}
    return promise
