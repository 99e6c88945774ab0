"""The ontology as the matcher walks it: numbered classes and properties, and the chains between them.

Terms of one name in several namespaces of one publisher count as one concept here, because real ontologies scatter
what they say about a term over its old and new IRIs. The IRI is chosen last.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from heapq import heappop, heappush
from math import log

import numpy as np
from msgspec import Struct

from st4rt_annot.matching.code_lists import CodeLists
from st4rt_annot.odds import Indices
from st4rt_annot.ontology.model import Ontology, Term, closure
from st4rt_annot.words.split import split_name
from st4rt_annot.words.vectors import Floats

MAX_LINKS = 3
_MAX_REACHED = 150  # classes, from one start
_MAX_SUBCLASSES = 40  # a class with more says too little to guess which one is meant
_HOP = 0.55  # what is left of a chain's plausibility after each link
_NARROWING = 0.7  # and after assuming that a node is of a subclass

Hop = tuple[int, int]  # a property, and the class that it leads to
Belief = tuple[tuple[int, float], ...]  # classes with their probabilities, the likeliest first


class Concept(Struct, frozen=True):
    terms: tuple[Term, ...]  # namesakes, the best described first

    @property
    def term(self) -> Term:
        return self.terms[0]


class Rated(Struct, frozen=True):
    """A few terms in the order of their numbers, each with a value. All others have 0."""

    numbers: Indices
    values: Floats

    @staticmethod
    def of(values: dict[int, float]) -> "Rated":
        numbers = sorted(values)
        return Rated(np.array(numbers, np.intp), np.array([values[number] for number in numbers], np.float32))


class Reach(Struct, frozen=True):
    """What chains from one class lead to. The class's own properties have a plausibility of 1."""

    properties: Rated
    classes: Rated  # as the values of properties
    chains: list[tuple[Hop, ...]]  # the links before each of the properties

    def way_to(self, number: int) -> tuple[float, tuple[Hop, ...]] | None:
        numbers = self.properties.numbers.data
        place = bisect_left(numbers, number)
        is_reached = place < len(numbers) and numbers[place] == number
        return (self.properties.values.item(place), self.chains[place]) if is_reached else None


def blend(belief: Belief, rate: Callable[[int], Rated], size: int) -> Floats:
    """A value for every term: the mean of what the believed classes give it."""
    total = np.zeros(size, np.float32)
    for number, share in belief:
        rated = rate(number)
        total[rated.numbers] += share * rated.values
    return total


class Concepts:
    def __init__(self, ontology: Ontology) -> None:
        self.ontology, self.code_lists = ontology, CodeLists(ontology)
        self.classes, self.properties = _grouped(ontology.classes.values()), _with_stand_ins(ontology)
        self.class_number, self.property_number = _numbers(self.classes), _numbers(self.properties)
        self.names = {
            iri: term.name for terms in (ontology.classes, ontology.properties) for iri, term in terms.items()
        }
        self.domains = [self._numbered(iri for term in each.terms for iri in term.domains) for each in self.properties]
        self.ranges = [self._numbered(iri for term in each.terms for iri in term.ranges) for each in self.properties]
        self.declared: dict[int, list[int]] = defaultdict(list)
        for number, domains in enumerate(self.domains):
            for domain in domains:
                self.declared[domain].append(number)
        self._parents = {
            number: self._numbered(iri for term in each.terms for iri in term.parents)
            for number, each in enumerate(self.classes)
        }
        self._children: dict[int, list[int]] = defaultdict(list)
        for number, parents in self._parents.items():
            for parent in parents:
                self._children[parent].append(number)
        self._narrowed = {
            (self.class_number[owner], self.property_number[iri]): self._numbered(fillers)
            for owner, restricted in ontology.restrictions.items()
            for iri, fillers in restricted.items()
            if fillers
        }
        self.ancestors = cache(lambda number: closure(number, self._parents))
        self.descendants = cache(lambda number: closure(number, self._children))
        self.relatives = cache(self._relatives)
        self._offered = cache(self._find_offered)
        self._incoming: dict[int, list[int]] = defaultdict(list)
        for number, ranges in enumerate(self.ranges):
            for target in ranges:
                self._incoming[target].append(number)
        self.reach, self._arrivals = cache(self._explore), cache(self._arrive)
        self.below = cache(lambda number: Rated.of(dict.fromkeys(self.descendants(number), 1)))
        self.above = cache(lambda number: Rated.of(dict.fromkeys(self.ancestors(number)[1:3], 1)))
        self.holding = cache(self._holding)

    def properties_from(self, belief: Belief) -> Floats:
        """For each property, how plausibly a node of the believed class has it or leads to it."""
        return blend(belief, lambda number: self.reach(number).properties, len(self.properties))

    def classes_from(self, belief: Belief) -> Floats:
        return blend(belief, lambda number: self.reach(number).classes, len(self.classes))

    def leading_to(self, belief: Belief) -> Floats:
        """For each property, how well its range goes with a node of the believed class."""
        return blend(belief, self._arrivals, len(self.properties))

    def leading_to_any(self, classes: Iterable[tuple[int, float]]) -> Floats:
        best = np.zeros(len(self.properties), np.float32)
        for number, weight in classes:
            fits = self._arrivals(number)
            best[fits.numbers] = np.maximum(best[fits.numbers], weight * fits.values)
        return best

    def entrances(self, number: int) -> list[int]:
        """The properties that lead to this class or to a direct superclass."""
        return [offer for above in (number, *self._parents[number]) for offer in self._incoming.get(above, ())]

    def parallel(self, holder: int, link: int) -> list[int]:
        """The other properties of a class that lead where this one does, as `arrival` beside `departure`."""
        rivals = (offer for target in self.ranges[link][:1] for offer in self._incoming[target])
        offered = self._offered(holder)
        return [offer for offer in rivals if offer != link and offer in offered and offered[offer][0] == 1]

    def meeting(self, head: int, tail: int) -> int:
        """The class of the node between two properties."""
        domains = set(self.domains[tail])
        having = (target for target in self.ranges[head] if not domains.isdisjoint(self.ancestors(target)))
        return next(having, self.ranges[head][0])

    def _arrive(self, number: int) -> Rated:
        relatives = sorted(self.relatives(number).items(), key=lambda pair: pair[1])
        fits = {offer: 0.75 * fit for relative, fit in relatives for offer in self._incoming.get(relative, ())}
        return Rated.of(fits | dict.fromkeys(self._incoming.get(number, ()), 1))

    def _holding(self, number: int) -> Rated:
        """1 for each class that has a property which leads to this one."""
        offers = [offer for above in self.ancestors(number)[:3] for offer in self._incoming.get(above, ())]
        domains = {domain for offer in offers for domain in self.domains[offer]}
        return Rated.of({each: 1 for domain in domains for each in self.descendants(domain)[:_MAX_SUBCLASSES]})

    def _numbered(self, classes: Iterable[str]) -> list[int]:
        return sorted({self.class_number[iri] for iri in classes})

    def _relatives(self, number: int) -> dict[int, float]:
        """What else a node of this class is, or may be."""
        below = self.descendants(number)
        narrower = dict.fromkeys(below, _NARROWING) if len(below) <= _MAX_SUBCLASSES else {}
        return narrower | dict.fromkeys(self.ancestors(number), 1.0)

    def _find_offered(self, number: int) -> dict[int, tuple[float, int]]:
        """The properties that a node of this class may have, each with its plausibility and the class that has it."""
        offered: dict[int, tuple[float, int]] = {}
        for holder, plausibility in sorted(self.relatives(number).items(), key=lambda pair: -pair[1]):
            for offer in self.declared.get(holder, ()):
                offered.setdefault(offer, (plausibility, holder))
        return offered

    def _explore(self, start: int) -> Reach:
        """Dijkstra's search. A link costs more where it is one of many."""
        chains: dict[int, tuple[Hop, ...]] = {}
        properties: dict[int, float] = {}
        classes: dict[int, float] = {}
        queue: list[tuple[float, int, tuple[Hop, ...]]] = [(-1.0, start, ())]
        visited: set[int] = set()
        while queue and len(visited) < _MAX_REACHED:
            negative, current, chain = heappop(queue)
            if current in visited:
                continue
            visited.add(current)
            offered = self._offered(current)
            hop = _HOP / (1 + 0.1 * log(1 + len(offered)))
            for offer, (narrowing, holder) in offered.items():
                plausibility = -negative * narrowing
                if plausibility <= properties.get(offer, 0):
                    continue
                # A link's node gets the subclass that has the next property.
                links = (*chain[:-1], (chain[-1][0], holder)) if chain and narrowing < 1 else chain
                properties[offer], chains[offer] = plausibility, links
                for target in self._narrowed.get((holder, offer)) or self.ranges[offer]:
                    classes[target] = max(classes.get(target, 0), plausibility)
                    if len(chain) < MAX_LINKS and target not in visited:
                        heappush(queue, (-plausibility * hop, target, (*links, (offer, target))))
        for target, plausibility in list(classes.items()):
            below = self.descendants(target)
            for narrower in below[1:] if len(below) <= _MAX_SUBCLASSES else ():
                classes[narrower] = max(classes.get(narrower, 0), plausibility * _NARROWING)
        return Reach(Rated.of(properties), Rated.of(classes), [chains[offer] for offer in sorted(chains)])


def _grouped(terms: Iterable[Term]) -> list[Concept]:
    namesakes = defaultdict(list)
    for term in terms:
        namesakes[split_name(term.name) if any(map(str.isalpha, term.name)) else (term.iri,)].append(term)
    concepts = []
    for group in namesakes.values():
        by_publisher: dict[str, list[Term]] = {}
        for term in sorted(group, key=_obscurity):
            publisher = term.iri.partition("//")[2].partition("/")[0]
            by_publisher.setdefault(next(iter(by_publisher), publisher) if term.is_bare else publisher, []).append(term)
        concepts += [Concept(tuple(each)) for each in by_publisher.values()]
    return concepts


def _with_stand_ins(ontology: Ontology) -> list[Concept]:
    """A property that stands for another lends it its name and domains, and comes after it."""
    properties = ontology.properties
    stand_ins = defaultdict(list)
    for term in properties.values():
        if term.stands_for in properties and not properties[term.stands_for].stands_for:
            stand_ins[term.stands_for].append(term)
    merged = {term.iri for terms in stand_ins.values() for term in terms}
    return [
        Concept((*each.terms, *(other for term in each.terms for other in stand_ins.get(term.iri, ()))))
        for each in _grouped(term for term in properties.values() if term.iri not in merged)
    ]


def _obscurity(term: Term) -> tuple[bool, bool, bool, int]:
    described = sum(map(bool, (term.label, term.definition, term.domains, term.ranges or term.datatypes)))
    return (
        term.is_bare,
        term.deprecated,
        term.kind == "annotation",
        -described - (len(term.parents) > 1) - bool(term.parents),
    )


def _numbers(concepts: list[Concept]) -> dict[str, int]:
    return {term.iri: number for number, concept in enumerate(concepts) for term in concept.terms}
