"""Choose classes, and then properties, around what people have settled. All terms are numbers of `Concepts` here."""

from collections import defaultdict

import numpy as np
from msgspec import Struct

from st4rt_annot.console import progress
from st4rt_annot.mapping.model import Decision, Method
from st4rt_annot.matching.class_signals import ClassSignals
from st4rt_annot.matching.concepts import Belief, Concepts
from st4rt_annot.matching.member_signals import MemberSignals
from st4rt_annot.matching.routes import Routes
from st4rt_annot.matching.scoring import Options, Scorer
from st4rt_annot.matching.shapes import Shapes
from st4rt_annot.matching.surroundings import Surroundings, belief_of
from st4rt_annot.matching.tails import Tails
from st4rt_annot.matching.wording import Wording
from st4rt_annot.odds import softmax
from st4rt_annot.ontology.model import Ontology
from st4rt_annot.words.lexicon import Glossary
from st4rt_annot.words.vectors import Floats, Vectors

RULED_OUT = -40.0  # a score that no option recovers from


class Settled(Struct, frozen=True):
    """The user's decisions."""

    beliefs: dict[str, Belief] = {}  # by type id; empty for a type that has no class
    rejected: dict[str, list[int]] = {}  # classes, by type id
    chosen: dict[str, tuple[int, int]] = {}  # the first and the last property, by member key
    precedents: dict[str, tuple[int, ...]] = {}  # properties, by `Shapes.likes`


class Solver:
    def __init__(
        self, shapes: Shapes, ontology: Ontology, method: Method, vectors: Vectors, glossary: Glossary
    ) -> None:
        self.shapes, self.concepts = shapes, Concepts(ontology)
        self.wording = Wording(shapes, self.concepts, vectors, glossary)
        self.tails = Tails(self.concepts, self.wording.properties.words)
        self.classes: ClassSignals | Routes
        self.members: MemberSignals | Routes
        with progress("Comparing names"):
            if method == "routes":
                self.classes = self.members = routes = Routes(shapes, self.concepts, self.wording, vectors)
                self._roots = routes.roots
            else:
                self.classes = ClassSignals(shapes, self.concepts, self.wording)
                self.members = MemberSignals(shapes, self.concepts, self.wording, self.tails)
                self._roots = {}

    def surroundings(self, beliefs: dict[str, Belief], settled: Settled) -> Surroundings:
        things = {type_id for type_id, belief in settled.beliefs.items() if belief}
        return Surroundings(self.shapes, self.wording.naming, beliefs, things, settled.precedents, self._roots)

    def settled(self, decisions: dict[str, Decision]) -> Settled:
        classes, properties = self.concepts.class_number, self.concepts.property_number
        beliefs: dict[str, Belief] = {}
        rejected, chosen, precedents = {}, {}, defaultdict(set)
        for key, decision in decisions.items():
            if key in self.wording.type_row:
                if decision.rejected:
                    rejected[key] = [classes[route[-1]] for route in decision.rejected if route[-1] in classes]
                # A type that only has a key or constants has not been given a class, nor denied one.
                if decision.is_users and (decision.rdf_class or decision.flatten or decision.status != "confirmed"):
                    beliefs[key] = ((classes[decision.rdf_class], 1.0),) if decision.rdf_class in classes else ()
            elif decision.is_users and key in self.wording.member_row:
                route = decision.route
                if route and all(step in properties for step in route):
                    chosen[key] = (properties[route[0]], properties[route[-1]])
                    precedents[self.shapes.likes(key)].add(chosen[key][1])
        return Settled(beliefs, rejected, chosen, {label: tuple(sorted(each)) for label, each in precedents.items()})

    def class_shares(self, options: Options, scorer: Scorer, settled: Settled) -> Floats:
        scores = scorer.scores(options.signals)
        for type_id, numbers in settled.rejected.items():
            row = self.wording.type_row[type_id]
            scores[row, np.isin(options.heads[row], numbers)] = RULED_OUT
        return softmax(scores) if scores.size else scores

    def beliefs(self, options: Options, shares: Floats, settled: Settled) -> dict[str, Belief]:
        best = np.argsort(-shares, axis=1, kind="stable")[:, :4]
        numbers, values = (np.take_along_axis(table, best, axis=1).tolist() for table in (options.heads, shares))
        guessed = (belief_of(zip(*row, strict=True)) for row in zip(numbers, values, strict=True))
        return dict(zip(self.wording.type_row, guessed, strict=True)) | settled.beliefs
