"""Put links before a property, and choose the IRI of each step."""

from functools import cache
from math import sqrt

from msgspec import Struct

from st4rt_annot.mapping.model import Link, Route
from st4rt_annot.matching import kinds
from st4rt_annot.matching.concepts import Belief, Concepts, Hop
from st4rt_annot.matching.shapes import ValueKind
from st4rt_annot.ontology.model import Term

_UNPLACED = 0.08  # the weight of giving a property to the owner whatever its class, against chains from likely ones
_NESTED = 0.6  # the same for the owner being one link further out than the property's domain
_MAX_ENTRANCES = 4  # where more properties lead to a class, any choice among them would be arbitrary


class Chain(Struct, frozen=True):
    start: int | None  # the class that it starts at; None if the property is simply given to the owner
    links: tuple[Link, ...]
    route: Route


class Chains:
    def __init__(self, concepts: Concepts) -> None:
        self._concepts = concepts
        self._chain, self._term = cache(self._build), cache(self._choose_term)

    def to(
        self, head: int, target: int, kind: ValueKind, classes: Belief, rdf_class: int | None
    ) -> list[tuple[float, Chain]]:
        """The chains from the classes that the owner may have, the best first, each with its weight against that one.

        `rdf_class` is the class that the owner has in the mapping, if it has one.
        """
        reach = self._concepts.reach
        ways: list[tuple[float, int | None, tuple[Hop, ...]]] = [
            (share * sqrt(way[0]), number, way[1]) for number, share in classes if (way := reach(number).way_to(head))
        ]
        if rdf_class is not None and (way := reach(rdf_class).way_to(head)):
            ways.append((1.0, rdf_class, way[1]))
        else:
            ways.append((_UNPLACED if rdf_class is None else 1.0, None, ()))
        ways.sort(key=lambda way: -way[0])
        return [(weight / ways[0][0], self._chain(start, hops, head, target, kind)) for weight, start, hops in ways]

    def nested(self, head: int, target: int, kind: ValueKind) -> list[tuple[float, Chain]]:
        """Chains for an owner that merges two nodes, as a party with the fields of its address."""
        concepts = self._concepts
        entrances = [
            (link, domain) for domain in concepts.domains[head] for link in concepts.entrances(domain) if link != head
        ]
        if len(entrances) > _MAX_ENTRANCES:
            return []
        return [
            (_NESTED, self._chain(next(iter(concepts.domains[hop[0]]), None), (hop,), head, target, kind))
            for hop in entrances
        ]

    def _build(self, start: int | None, hops: tuple[Hop, ...], head: int, target: int, kind: ValueKind) -> Chain:
        concepts = self._concepts
        if target != head:
            hops += ((head, concepts.meeting(head, target)),)
        links, holder = [], start
        for number, reached in hops:
            links.append(Link(self._term(number, holder, "node").iri, concepts.classes[reached].term.iri))
            holder = reached
        return Chain(start, tuple(links), (*(link.property for link in links), self._term(target, holder, kind).iri))

    def _choose_term(self, number: int, holder: int | None, kind: ValueKind) -> Term:
        """Of the properties with one name, that which the class has and which takes this kind of value."""
        concepts = self._concepts
        terms = concepts.properties[number].terms
        if len(terms) == 1:
            return terms[0]
        relatives = {} if holder is None else concepts.relatives(holder)
        wanted = {term.stands_for for term in terms}

        def merit(term: Term) -> float:
            domain = max((relatives.get(concepts.class_number[iri], 0) for iri in term.domains), default=0.3)
            standing = (
                3 * (term.iri in wanted) - term.deprecated - term.is_bare - (not term.ranges and not term.datatypes) / 2
            )
            return domain + kinds.fit(kind, term, concepts.ontology) + standing

        return max(terms, key=merit)
