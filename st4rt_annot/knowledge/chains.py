"""Make an earlier chain start at the class of another standard's type."""

from functools import cache
from typing import Literal

from msgspec import Struct

from st4rt_annot.knowledge.model import Precedent
from st4rt_annot.mapping.model import Link
from st4rt_annot.ontology.model import Ontology
from st4rt_annot.recommender.model import Triple, route_in
from st4rt_annot.recommender.relations import Relations

Fit = Literal["unknown", "same", "nearby", "apart"]


class Start(Struct, frozen=True):
    fit: Fit
    ways: tuple[tuple[Link, ...], ...]  # the links before the property; several where they are equally short


class Chains:
    def __init__(self, ontology: Ontology, relations: Relations) -> None:
        self._ontology, self._relations = ontology, relations
        self._ancestors = cache(lambda rdf_class: frozenset(ontology.ancestors(rdf_class)))
        self._paths, self._ways = cache(relations.paths), cache(self._find_ways)

    def related(self, one: str, other: str) -> bool:
        return one in self._ancestors(other) or other in self._ancestors(one)

    def above(self, rdf_class: str | None) -> list[str]:
        """The classes from which earlier models lead to this one."""
        return [
            triple[0] for triple in self._relations.leading_to(rdf_class or "") if triple[0] in self._ontology.classes
        ]

    def start_at(self, rdf_class: str | None, precedent: Precedent) -> Start:
        """Keep the chain, cut its first links off, or put links before it."""
        links, properties = precedent.meaning.links, self._ontology.properties
        first = properties[links[0].property if links else precedent.meaning.property]
        starts = [precedent.start] if precedent.start else first.domains
        if not rdf_class:
            return Start("unknown", (links,))
        if any(self.related(rdf_class, start) for start in starts):
            return Start("same", (links,))
        for position, link in enumerate(links, 1):
            ends = [link.rdf_class] if link.rdf_class else properties[link.property].ranges
            if any(self.related(rdf_class, end) for end in ends):
                return Start("same", (links[position:],))
        if not starts:
            return Start("unknown", (links,))
        if not self._ancestors(rdf_class).isdisjoint(first.domains):  # the ontology allows it here too
            return Start("nearby", (links,))
        for start in starts:
            if ways := self._ways(rdf_class, start):
                return Start("nearby", tuple((*way, *links) for way in ways))
        return Start("apart", (links,))

    def _find_ways(self, start: str, end: str) -> list[list[Link]]:
        """Earlier models may be in other ontologies too."""
        ways = map(_links, self._paths(start).get(end, ()))
        return [way for way in ways if all(link.property in self._ontology.properties for link in way)]


def _links(path: tuple[Triple, ...]) -> list[Link]:
    links = []
    for _, relation, concept in path:
        *before, last = route_in(relation)
        links += [*map(Link, before), Link(last, concept)]
    return links
