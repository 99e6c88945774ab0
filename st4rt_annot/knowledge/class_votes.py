"""Earlier classes for a type: by its name, and by the precedents of its members and of those that hold it."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from st4rt_annot.knowledge.chains import Chains
from st4rt_annot.knowledge.evidence import Weigher
from st4rt_annot.knowledge.model import Source
from st4rt_annot.knowledge.precedents import Precedents
from st4rt_annot.mapping.model import Decision, Route, route_of
from st4rt_annot.matching.model import Hint
from st4rt_annot.matching.shapes import Shapes
from st4rt_annot.odds import Scores, softmax
from st4rt_annot.ontology.model import Ontology
from st4rt_annot.words.split import words_of

FEATURES = (
    "same name",
    "its members' chains start there",
    "their last properties belong to it",
    "they are within its reach",
    "none of them is out of its reach",
    "its holders lead there",
    "its members stay apart there",
    "bias",
)
# Fitted by `benchmarks/knowledge.py --fit`. That no earlier class applies has the score 0.
WEIGHTS = np.array([2.5, 0.6, 2.9, 3.1, 0.6, 2.5, 1.7, -2.2])

_NOTICEABLE = 0.05


class ClassVotes:
    def __init__(
        self,
        shapes: Shapes,
        ontology: Ontology,
        sources: Sequence[Source],
        precedents: Precedents,
        weigher: Weigher,
        chains: Chains,
    ) -> None:
        self._types, self._precedents, self._weigher, self._chains = shapes.schema.types, precedents, weigher, chains
        self._named: dict[frozenset[str], dict[str, str]] = defaultdict(dict)  # each class with its reason
        for source in sources:
            for name, rdf_class in source.classes.items():
                if rdf_class in ontology.classes:
                    self._named[_type_words(name)][rdf_class] = f"mapped this way in {source.name}: {name}"
        # For each type, the share of each precedent. One that several members are like counts once.
        self._members: dict[str, dict[int, float]] = defaultdict(dict)
        self._holders: dict[str | None, dict[int, float]] = defaultdict(dict)
        self._firsts: dict[str, dict[int, float]] = defaultdict(dict)  # only the best of each member
        for key, evidence in weigher.evidence.items():
            shares = weigher.shares(key)
            self._firsts[evidence.member.owner][int(evidence.rows[shares.argmax()])] = float(shares.max())
            for row, share in zip(evidence.rows.tolist(), shares.tolist(), strict=True):
                if share > _NOTICEABLE:
                    for votes in (self._members[evidence.member.owner], self._holders[evidence.member.type]):
                        votes[row] = max(share, votes.get(row, 0))

    def options(self, type_id: str) -> tuple[dict[str, str], Scores]:
        """The classes that anything speaks for, each with its reason and with a row of FEATURES."""
        known, members, holders = self._precedents.all, self._members[type_id], self._holders[type_id]
        voters = [(known[row].start, row) for row in members] + [(known[row].end, row) for row in holders]
        voters += [(link.rdf_class, row) for row in members for link in known[row].meaning.links]
        voters += [(above, row) for row in members for above in self._chains.above(known[row].start)]
        reasons = {
            each: f"is built or used like this class in {self._precedents.sources[row]}" for each, row in voters if each
        }
        named = self._named[_type_words(self._types[type_id].name)]
        reasons |= named
        rows = [
            (each in named, *self._votes(each, members, holders), -self._merged(each, type_id), 1) for each in reasons
        ]
        return reasons, np.array(rows, dtype=float).reshape(-1, len(FEATURES))

    def hints(self, type_id: str, weights: Scores) -> list[Hint]:
        reasons, features = self.options(type_id)
        shares = softmax(features @ weights, otherwise=0).tolist()
        return [
            Hint(Decision(rdf_class=each), share, (reasons[each],)) for each, share in zip(reasons, shares, strict=True)
        ]

    def _votes(self, rdf_class: str, members: dict[int, float], holders: dict[int, float]) -> Scores:
        votes = np.zeros(4)
        for row, share in members.items():
            precedent, fit = self._precedents.all[row], self._weigher.start(row, rdf_class).fit
            last = precedent.meaning.links[-1].rdf_class if precedent.meaning.links else precedent.start
            is_own = not precedent.flattened
            votes += share * np.array(
                [
                    is_own and precedent.start == rdf_class,
                    is_own and last == rdf_class,
                    fit in ("same", "nearby"),
                    -(fit == "apart"),
                ]
            )
        held = sum(share for row, share in holders.items() if self._precedents.all[row].end == rdf_class)
        return np.append(np.tanh(votes / 2), min(held, 1))

    def _merged(self, rdf_class: str, type_id: str) -> float:
        """A type with a departure time and an arrival time is no stop: there, both chains would be cut to one."""
        by_route: dict[Route, dict[Route, float]] = defaultdict(dict)
        for row, share in self._firsts[type_id].items():
            meaning = self._precedents.all[row].meaning
            there = replace(meaning, links=self._weigher.start(row, rdf_class).ways[0])
            by_route[route_of(there)][route_of(meaning)] = share
        return float(np.tanh(2 * sum(sum(sorted(shares.values())[:-1]) for shares in by_route.values())))


def _type_words(name: str) -> frozenset[str]:
    """Without the words that schema authors put on the name of any type."""
    return words_of(name) - {"type", "structure"} or words_of(name)
