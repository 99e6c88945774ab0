"""How concepts are related: as earlier models related them, or else as the ontology allows."""

from collections import Counter
from collections.abc import Iterable, Sequence

from st4rt_annot.odds import Ranking
from st4rt_annot.ontology.model import Ontology
from st4rt_annot.recommender.model import Model, Triple

MAX_HOPS = 2
MAX_PATHS = 4  # to one concept


class Relations:
    def __init__(self, history: Sequence[Model], ontology: Ontology | None = None) -> None:
        self._ontology = ontology or Ontology({}, {})
        self._around: dict[str, list[Triple]] = {}  # the commonest first
        for triple, _ in Counter(triple for model in history for triple in sorted(set(model.triples))).most_common():
            for concept in {triple[0], triple[2]}:
                self._around.setdefault(concept, []).append(triple)

    def attachment(self, concept: str, model: Model, recent: Sequence[str] = ()) -> Triple | None:
        """The triple that best joins a new concept to the model, and to its last additions if it can."""
        for anchors in (recent, model.neighbours):
            for triple in self._around.get(concept, ()):
                if triple[2 if triple[0] == concept else 0] in anchors:
                    return triple
        allowed = (triple for anchor in (*recent, *model.neighbours) for triple in self.allowed(anchor))
        return next((triple for triple in allowed if triple[2] == concept), None)

    def used(self, concept: str) -> list[Triple]:
        """The triples that earlier models start at this concept or at a superclass, the commonest first."""
        starts = self._ontology.ancestors(concept)
        return [triple for start in starts for triple in self._around.get(start, ()) if triple[0] == start]

    def leading_to(self, concept: str) -> list[Triple]:
        return [triple for triple in self._around.get(concept, ()) if triple[2] == concept]

    def allowed(self, concept: str) -> list[Triple]:
        """The triples that the ontology allows from this class to another."""
        ontology = self._ontology
        relations = ontology.properties_of(concept)
        return [(concept, term.iri, target) for term in relations for target in ontology.ranges_on(concept, term.iri)]

    def paths(self, start: str) -> dict[str, list[tuple[Triple, ...]]]:
        """The shortest ways to each concept nearby. Only a single hop may rest on the ontology alone."""
        paths: dict[str, list[tuple[Triple, ...]]] = {start: [()]}
        last = dict(paths)
        for _ in range(MAX_HOPS):
            reached: dict[str, list[tuple[Triple, ...]]] = {}
            for concept, ways in last.items():
                for triple in self.used(concept):
                    reached.setdefault(triple[2], []).extend((*way, triple) for way in ways)
            last = {concept: ways[:MAX_PATHS] for concept, ways in reached.items() if concept not in paths}
            paths |= last
        for triple in self.allowed(start):
            paths.setdefault(triple[2], [(triple,)])
        return paths

    def beside_in_ontology(self, present: Iterable[str], model: Model) -> Ranking:
        """The classes that the present ones can lead to. A class with few ways out votes more strongly."""
        votes: dict[str, float] = {}
        for concept in present:
            targets = {triple[2] for triple in self.allowed(concept)} - model.neighbours.keys() - {concept}
            for target in sorted(targets):
                votes[target] = votes.get(target, 0) + 1 / len(targets)
        total = sum(votes.values())
        return [(concept, votes[concept] / total) for concept in sorted(votes, key=lambda c: (-votes[c], c))]
