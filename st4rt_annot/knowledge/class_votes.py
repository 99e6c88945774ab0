"""Earlier classes for a type: by its name, and by the precedents of its members and of those that hold it."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from st4rt_annot.knowledge.evidence import Weigher
from st4rt_annot.knowledge.model import Source
from st4rt_annot.knowledge.odds import Scores, softmax
from st4rt_annot.knowledge.precedents import Precedents, words_of
from st4rt_annot.mapping.model import Decision
from st4rt_annot.matching.model import Hint
from st4rt_annot.matching.shapes import Shapes
from st4rt_annot.ontology.model import Ontology

FEATURES = ("same name", "share of its members", "number of its members", "its holders", "not a wrapper", "bias")
# Fitted by `benchmarks/knowledge.py --fit`. That no earlier class applies has the score 0.
WEIGHTS = np.array([4, 4, 2, 3, 2, -4])

_NOTICEABLE = 0.05


class ClassVotes:
    def __init__(
        self, shapes: Shapes, ontology: Ontology, sources: Sequence[Source], precedents: Precedents, weigher: Weigher
    ) -> None:
        self._shapes = shapes
        self._named: dict[frozenset[str], dict[str, str]] = defaultdict(dict)  # each class with its reason
        for source in sources:
            for name, rdf_class in source.classes.items():
                if rdf_class in ontology.classes:
                    self._named[_type_words(name)][rdf_class] = f"mapped this way in {source.name}: {name}"
        self._by_members: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        self._by_holders: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        self._sources: dict[tuple[str, str], str] = {}
        for key, evidence in weigher.evidence.items():
            member, shares = evidence.member, weigher.shares(key)
            for place in np.flatnonzero(shares > _NOTICEABLE):
                precedent, source = precedents.all[evidence.rows[place]], precedents.sources[evidence.rows[place]]
                if precedent.start and not precedent.flattened:
                    self._by_members[member.owner][precedent.start] += shares[place]
                    self._sources.setdefault((member.owner, precedent.start), source)
                if precedent.end and member.type:
                    self._by_holders[member.type][precedent.end] += shares[place]
                    self._sources.setdefault((member.type, precedent.end), source)

    def options(self, type_id: str) -> tuple[list[str], Scores]:
        """The classes that anything speaks for, each with a row of FEATURES."""
        named = self._named[_type_words(self._shapes.schema.types[type_id].name)]
        members, holders = self._by_members[type_id], self._by_holders[type_id]
        classes = sorted({*named, *members, *holders})
        size, is_value = len(self._shapes.members[type_id]) or 1, self._shapes.is_value(type_id)
        rows = [
            (each in named, members[each] / size, np.tanh(members[each] / 2), min(holders[each], 1), -is_value, 1)
            for each in classes
        ]
        return classes, np.array(rows, dtype=float).reshape(-1, len(FEATURES))

    def hints(self, type_id: str, weights: Scores) -> list[Hint]:
        classes, features = self.options(type_id)
        named = self._named[_type_words(self._shapes.schema.types[type_id].name)]
        hints = []
        for rdf_class, share in zip(classes, softmax(features @ weights, otherwise=0), strict=True):
            reason = named.get(rdf_class) or f"is built and used like this class in {self._sources[type_id, rdf_class]}"
            hints.append(Hint(Decision(rdf_class=rdf_class), float(share), (reason,)))
        return hints


def _type_words(name: str) -> frozenset[str]:
    """Without the words that schema authors put on the name of any type."""
    return words_of(name) - {"type", "structure"} or words_of(name)
