"""Hold terms and chains against the ontology, wherever they are written."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Literal

from st4rt_annot.checking.findings import Fault
from st4rt_annot.errors import did_you_mean
from st4rt_annot.mapping.model import Link
from st4rt_annot.mapping.plan import LAYOUT
from st4rt_annot.names import STANDARD_PREFIXES, XSD, split_iri
from st4rt_annot.ontology.model import Ontology, Term
from st4rt_annot.schema.simple_types import BUILTINS
from st4rt_annot.sources.converter import is_full_iri

Role = Literal["class", "property", "individual", "datatype"]
Shorten = Callable[[str], str]

LITERAL = "literal"  # in place of a value's class


def stray_colon(name: str) -> Fault | None:
    """The fault of a name such as `ref:Place:` or `ref::Place`."""
    prefix, _, local = name.partition(":")
    mended = name.rstrip(":") if is_full_iri(name) else f"{prefix}:{local.strip(':')}"
    return None if mended == name else Fault("malformed-name", f'"{name}" has a stray colon', f'Write "{mended}".')


class Vocabulary:
    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        self._by_role = {"class": ontology.classes, "property": ontology.properties, "individual": ontology.individuals}
        self._misspelt: dict[tuple[str, Role], str] = {}

    def term(self, iri: str, role: Role, shorten: Shorten) -> Iterator[Fault]:
        namespace, name = split_iri(iri)
        if role == "datatype":
            if namespace == XSD and name not in BUILTINS:
                yield Fault("unknown-term", f"xsd:{name} is no datatype", did_you_mean(name, BUILTINS, "Name one."))
        elif term := self._by_role[role].get(iri):
            if term.deprecated:
                yield Fault("deprecated-term", f"{shorten(iri)} is deprecated", "Take the term that replaces it.")
        elif namespace not in (LAYOUT, *STANDARD_PREFIXES.values()):
            yield from self._undeclared(iri, role, shorten)

    def _undeclared(self, iri: str, role: Role, shorten: Shorten) -> Iterator[Fault]:
        name = split_iri(iri)[1]
        if iri in self._ontology.terms:
            if role != "individual":  # any term can be a value
                cure = self._closest(name, role, f"Name a {role}.")
                yield Fault("wrong-kind", f"the ontology has {shorten(iri)}, but not as a {role}", cure)
        elif elsewhere := self._by_name[role].get(name):
            cure = f"Write {' or '.join(shorten(term.iri) for term in elsewhere)}."
            yield Fault(
                "wrong-namespace", f"the ontology declares {name} in another namespace than {shorten(iri)}", cure
            )
        else:
            cure = self._closest(name, role, "Take a term that it has, or add the file that declares this one.")
            yield Fault("unknown-term", f"the ontology does not declare the {role} {shorten(iri)}", cure)

    def _closest(self, name: str, role: Role, otherwise: str) -> str:
        if (name, role) not in self._misspelt:
            self._misspelt[name, role] = did_you_mean(name, self._by_name[role], "")
        return self._misspelt[name, role] or otherwise

    @cached_property
    def _by_name(self) -> dict[str, dict[str, list[Term]]]:
        by_name: dict[str, dict[str, list[Term]]] = {role: {} for role in self._by_role}
        for role, terms in self._by_role.items():
            for term in terms.values():
                by_name[role].setdefault(term.name, []).append(term)
        return by_name

    def chain(
        self, start: Sequence[str], hops: Sequence[Link], value: Sequence[str], shorten: Shorten
    ) -> Iterator[Fault]:
        """Follow hops from a node of any of the `start` classes. The last one leads to LITERAL or to any of `value`.

        A class that the ontology lacks says nothing, and a node without a class may be of any class in the range.
        """
        here = self._known(start)
        for number, hop in enumerate(hops, 1):
            term = self._ontology.properties.get(hop.property)
            is_last = number == len(hops)
            stated = self._known(value if is_last else [hop.rdf_class or ""])
            if not term:
                here = stated
                continue
            name = shorten(term.iri)
            if here and not self._fits(here, term.domains):
                cause = f"{name} belongs on {_either(term.domains, shorten)}, not on {_either(here, shorten)}"
                yield Fault("domain", cause, self._bridge(here, term, shorten))
            ranges = self._ontology.ranges_on(here[0] if len(here) == 1 else None, term.iri)
            if is_last and LITERAL in value:
                if ranges and not term.datatypes:
                    cure = "Make it a link, and add the property that holds the text; or map the values to individuals."
                    yield Fault("range", f"{name} leads to {_either(ranges, shorten)}, not to a literal", cure)
            elif term.kind == "datatype" and (value or not is_last):
                yield Fault("range", f"{name} takes a literal, not a node", "Take a property that leads to a class.")
            elif stated and not self._fits(stated, ranges):
                cause = f"{name} leads to {_either(ranges, shorten)}, not to {_either(stated, shorten)}"
                yield Fault("range", cause, "Change the property, or the class of what it leads to.")
            here = stated or [below for above in ranges for below in self._ontology.descendants(above)]

    def _known(self, classes: Sequence[str]) -> list[str]:
        return [iri for iri in dict.fromkeys(classes) if iri in self._ontology.classes]

    def _fits(self, classes: Sequence[str], allowed: Sequence[str]) -> bool:
        return not allowed or any(above in allowed for iri in classes for above in self._ontology.ancestors(iri))

    def _bridge(self, here: Sequence[str], wanted: Term, shorten: Shorten) -> str:
        """Word a cure that offers the links which would make a property fit."""
        offered = self._ontology.properties_of(here[0])
        links = [term.iri for term in offered if term.ranges and self._fits(term.ranges, wanted.domains)]
        return f"Reach it through the link {_either(links, shorten)}." if links else "Change the property or the class."


def _either(iris: Sequence[str], shorten: Shorten) -> str:
    return " or ".join([*map(shorten, iris[:3]), *["others"] * (len(iris) > 3)])
