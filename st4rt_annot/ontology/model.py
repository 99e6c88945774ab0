"""The concept graph: classes, properties and individuals, each by its full IRI."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Literal, TypeVar

from msgspec import Struct

from st4rt_annot.names import split_iri

# "object" and "datatype" are properties declared as such; "property" is one that may take either kind of value.
TermKind = Literal["class", "object", "datatype", "property", "annotation", "individual"]
Node = TypeVar("Node")


class Term(Struct, frozen=True):
    iri: str
    kind: TermKind
    label: str = ""  # in English where there is a choice
    synonyms: tuple[str, ...] = ()  # its other labels, and an individual's notations
    definition: str = ""
    # Direct superclasses and equivalent classes; superproperties and equivalent ones;
    # an individual's classes and concept schemes.
    parents: tuple[str, ...] = ()
    deprecated: bool = False

    # Properties only. Any one of the domains and any one of the ranges will do; none means that nothing is said.
    domains: tuple[str, ...] = ()
    ranges: tuple[str, ...] = ()  # classes
    datatypes: tuple[str, ...] = ()  # ranges that are literals, also where an "object" property names one
    schemes: tuple[str, ...] = ()  # the SKOS concept schemes that its values come from
    functional: bool = False
    stands_for: str = ""  # the property that the ontology wants used in its place

    @property
    def name(self) -> str:
        return split_iri(self.iri.rstrip("/#"))[1]

    @property
    def is_bare(self) -> bool:
        """Whether the ontology only mentions the term, and says nothing about it."""
        return not (self.label or self.definition or self.parents or self.domains or self.ranges or self.datatypes)


class Ontology(Struct, frozen=True, dict=True):
    # Each is sorted by IRI. One IRI may be in several of them.
    classes: dict[str, Term]
    properties: dict[str, Term]
    individuals: dict[str, Term] = {}  # SKOS concepts too
    # For a class, the properties whose values it narrows, and the classes that it narrows them to.
    restrictions: dict[str, dict[str, tuple[str, ...]]] = {}
    prefixes: dict[str, str] = {}  # prefix to namespace, as the files declare them
    files: tuple[Path, ...] = ()  # every file read, imported ones too

    @cached_property
    def terms(self) -> dict[str, Term]:
        return self.individuals | self.classes | self.properties

    @cached_property
    def subclasses(self) -> dict[str, list[str]]:
        """The direct subclasses of each class that has some."""
        return _grouped((parent, term.iri) for term in self.classes.values() for parent in term.parents)

    @cached_property
    def declared_on(self) -> dict[str, list[str]]:
        """The properties that have each class as a domain, without those that it inherits."""
        return _grouped((domain, term.iri) for term in self.properties.values() for domain in term.domains)

    @cached_property
    def _members(self) -> dict[str, list[str]]:
        return _grouped((parent, term.iri) for term in self.individuals.values() for parent in term.parents)

    @cached_property
    def _superclasses(self) -> dict[str, tuple[str, ...]]:
        return {iri: term.parents for iri, term in self.classes.items()}

    def ancestors(self, rdf_class: str) -> list[str]:
        """The class and all its superclasses, the nearest first."""
        return closure(rdf_class, self._superclasses)

    def descendants(self, rdf_class: str) -> list[str]:
        """The class and all its subclasses, the nearest first."""
        return closure(rdf_class, self.subclasses)

    def properties_of(self, rdf_class: str) -> list[Term]:
        """The properties whose domain the class has, its own first. Those without any domain are not listed."""
        found = (iri for ancestor in self.ancestors(rdf_class) for iri in self.declared_on.get(ancestor, ()))
        return [self.properties[iri] for iri in dict.fromkeys(found)]

    def ranges_on(self, rdf_class: str | None, rdf_property: str) -> tuple[str, ...]:
        """The classes that a property leads to from a node of this class."""
        for ancestor in self.ancestors(rdf_class) if rdf_class else ():
            if narrowed := self.restrictions.get(ancestor, {}).get(rdf_property):
                return narrowed
        return self.properties[rdf_property].ranges

    def individuals_of(self, group: str) -> list[Term]:
        """The individuals of a class and its subclasses, or the concepts of a scheme."""
        found = (iri for below in self.descendants(group) for iri in self._members.get(below, ()))
        return [self.individuals[iri] for iri in dict.fromkeys(found)]


def closure(start: Node, edges: Mapping[Node, Iterable[Node]]) -> list[Node]:
    """All that can be reached from the start, itself first and then breadth first. Cycles do no harm."""
    reached, seen = [start], {start}
    for node in reached:
        for following in edges.get(node, ()):
            if following not in seen:
                seen.add(following)
                reached.append(following)
    return reached


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return groups
