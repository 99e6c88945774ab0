"""Put links before a property, and choose the IRI of each step."""

from collections.abc import Callable, Iterator
from functools import cache
from math import sqrt

from msgspec import Struct

from st4rt_annot.mapping.model import Link, Route
from st4rt_annot.matching import kinds
from st4rt_annot.matching.concepts import Belief, Concepts, Hop
from st4rt_annot.matching.shapes import ValueKind
from st4rt_annot.ontology.model import Term
from st4rt_annot.words.lexicon import meaningful
from st4rt_annot.words.split import split_name

_UNPLACED = 0.08  # the weight of giving a property to the owner whatever its class, against chains from likely ones
_ASTRAY = 0.05  # what is left of the weight of links before a general property
_NESTED = 0.6  # the same for the owner being one link further out than the property's domain
_CLEARLY = 0.2  # of a link's words; smaller differences do not choose between links
_MAX_PARALLEL = 8
_MAX_ENTRANCES = 4  # where more properties lead to a class, any choice among them would be arbitrary


class Chain(Struct, frozen=True):
    start: int | None  # the class that it starts at; None if the property is simply given to the owner
    hops: tuple[Hop, ...]  # before the head
    links: tuple[Link, ...]
    route: Route


class Chains:
    def __init__(self, concepts: Concepts) -> None:
        self._concepts = concepts
        # `name` or `hasIdentifier`, which many classes have. A link before it would name some other thing.
        self._general = {
            number
            for number, each in enumerate(concepts.properties)
            if len(concepts.domains[number]) > 2 and len(meaningful(split_name(each.term.name))) == 1
        }
        self._chain, self._term = cache(self._build), cache(self._choose_term)
        self._variants = cache(self._find_variants)

    def to(
        self, head: int, target: int, kind: ValueKind, classes: Belief, rdf_class: int | None
    ) -> Iterator[tuple[float, Chain]]:
        """The chains from the classes that the owner may have, the best first, each with its weight against that one.

        `rdf_class` is the class that the owner has in the mapping, if it has one.
        """
        reach = self._concepts.reach
        ways: list[tuple[float, int | None, tuple[Hop, ...]]] = [
            (share * sqrt(way[0]), number, way[1]) for number, share in classes if (way := reach(number).way_to(head))
        ]
        way = None if rdf_class is None else reach(rdf_class).way_to(head)
        if way:
            ways.append((1.0, rdf_class, way[1]))
        if head in self._general:
            ways = [(weight * (_ASTRAY if hops else 1), start, hops) for weight, start, hops in ways]
        ways.append((_UNPLACED if way or rdf_class is None else 1.0, None, ()))
        ways.sort(key=lambda way: -way[0])
        return ((weight / ways[0][0], self._chain(start, hops, head, target, kind)) for weight, start, hops in ways)

    def worded(
        self, chain: Chain, head: int, target: int, kind: ValueKind, named: Callable[[int], float]
    ) -> list[Chain]:
        """Where several links lead the same way, the chains whose links the member `named` best. Often just one."""
        variants = self._variants(chain.start, chain.hops)
        if not variants:
            return [chain]
        scored = [(sum(named(link) for link, _ in hops), hops) for hops in (chain.hops, *variants)]
        best = max(score for score, _ in scored)
        return [self._chain(chain.start, hops, head, target, kind) for score, hops in scored if score > best - _CLEARLY]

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

    def _find_variants(self, start: int | None, hops: tuple[Hop, ...]) -> list[tuple[Hop, ...]]:
        variants, holder = [], start
        for place, (link, reached) in enumerate(hops):
            rivals = [] if holder is None else self._concepts.parallel(holder, link)[:_MAX_PARALLEL]
            variants += [(*hops[:place], (rival, reached), *hops[place + 1 :]) for rival in rivals]
            holder = reached
        return variants

    def _build(self, start: int | None, hops: tuple[Hop, ...], head: int, target: int, kind: ValueKind) -> Chain:
        concepts = self._concepts
        onward = ((head, concepts.meeting(head, target)),) if target != head else ()
        links, holder = [], start
        for number, reached in hops + onward:
            links.append(Link(self._term(number, holder, "node").iri, concepts.classes[reached].term.iri))
            holder = reached
        return Chain(
            start, hops, tuple(links), (*(link.property for link in links), self._term(target, holder, kind).iri)
        )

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
