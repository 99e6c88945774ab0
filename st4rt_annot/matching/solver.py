"""Choose classes, and then properties, around what people have settled. All terms are numbers of `Concepts` here."""

from collections import defaultdict

import numpy as np
from msgspec import Struct

from st4rt_annot.mapping.model import Decision
from st4rt_annot.matching.class_signals import ClassSignals
from st4rt_annot.matching.concepts import Belief, Concepts
from st4rt_annot.matching.member_signals import MemberSignals
from st4rt_annot.matching.scoring import Options, Scorer, softmax
from st4rt_annot.matching.shapes import Shapes
from st4rt_annot.matching.surroundings import belief_of
from st4rt_annot.matching.wording import Wording
from st4rt_annot.words.vectors import Floats

RULED_OUT = -40.0  # a score that no option recovers from


class Settled(Struct, frozen=True):
    """The user's decisions."""

    beliefs: dict[str, Belief] = {}  # by type id; empty for a type that has no class
    rejected: dict[str, list[int]] = {}  # classes, by type id
    chosen: dict[str, tuple[int, int]] = {}  # the first and the last property, by member key
    precedents: dict[str, tuple[int, ...]] = {}  # properties, by a member's label


class Solver:
    def __init__(self, shapes: Shapes, concepts: Concepts, wording: Wording) -> None:
        self.shapes, self.concepts, self.wording = shapes, concepts, wording
        self.classes = ClassSignals(shapes, concepts, wording)
        self.members = MemberSignals(concepts, wording)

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
                    precedents[self.shapes.schema.members[key].label].add(chosen[key][1])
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
