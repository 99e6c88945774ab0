"""The recommender of Paulus et al. 2022: nearest neighbours in a Node2Vec embedding of all earlier models."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from random import Random
from statistics import fmean

from gensim.models import Word2Vec

from st4rt_annot.console import progress
from st4rt_annot.odds import Ranking
from st4rt_annot.recommender.model import FOCUS, Model

# The paper's Table 1. With its p = q = 1, a step depends on the edge weights alone.
WALK_LENGTH = 30
WALKS_PER_NODE = 500
SKIP_GRAM = {"sg": 1, "vector_size": 100, "window": 10, "negative": 5, "ns_exponent": 1.0}

PER_CONCEPT = 5
BEST_LISTS = 3


def weighted_graph(history: Sequence[Model]) -> dict[str, dict[str, float]]:
    """For each concept, the share of its triples that lead to each other concept."""
    counts: dict[str, Counter[str]] = {concept: Counter() for model in history for concept in model.neighbours}
    for model in history:
        for subject, _, target in model.triples:
            counts[subject][target] += 1
    return {
        concept: {target: count / targets.total() for target, count in sorted(targets.items())}
        for concept, targets in sorted(counts.items())
    }


def random_walks(graph: dict[str, dict[str, float]]) -> Iterator[list[str]]:
    random = Random(0)
    steps = {concept: (list(edges), list(accumulate(edges.values()))) for concept, edges in graph.items() if edges}
    for _ in range(WALKS_PER_NODE):
        for start in random.sample(list(graph), len(graph)):
            walk = [start]
            while len(walk) < WALK_LENGTH and walk[-1] in steps:
                targets, bounds = steps[walk[-1]]
                walk += random.choices(targets, cum_weights=bounds)
            yield walk


class Node2Vec:
    def __init__(self, history: Sequence[Model]) -> None:
        self._vectors = Word2Vec(**SKIP_GRAM).wv
        with progress("Training Node2Vec"):
            if walks := list(random_walks(weighted_graph(history))):
                # A second worker would make the result differ from run to run.
                self._vectors = Word2Vec(walks, **SKIP_GRAM, min_count=1, seed=0, workers=1).wv

    def general(self, model: Model) -> Ranking:
        lists = [self._nearest([concept, *others], model) for concept, others in model.neighbours.items()]
        best = sorted(filter(None, lists), key=lambda found: -fmean(score for _, score in found))[:BEST_LISTS]
        totals: dict[str, float] = {}
        for found in best:
            for concept, score in found:
                totals[concept] = totals.get(concept, 0) + score
        return sorted(totals.items(), key=lambda total: -total[1])

    def focus(self, model: Model, recent: Sequence[str]) -> Ranking:
        return self._nearest(recent[-FOCUS:], model)

    def _nearest(self, concepts: Sequence[str], model: Model) -> Ranking:
        known = [concept for concept in concepts if concept in self._vectors]
        similar = self._vectors.most_similar(known, topn=PER_CONCEPT + len(model.neighbours)) if known else []
        return [(concept, score) for concept, score in similar if concept not in model.neighbours][:PER_CONCEPT]
