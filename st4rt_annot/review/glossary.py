"""Ontology terms as the page shows them."""

from itertools import chain, count

from msgspec import Struct

from st4rt_annot.mapping.model import Mapping
from st4rt_annot.names import STANDARD_PREFIXES, split_iri
from st4rt_annot.ontology.model import Ontology


class TermView(Struct, frozen=True, omit_defaults=True):
    iri: str
    name: str
    prefix: str
    label: str = ""
    definition: str = ""
    signature: str = ""  # a property's domains and ranges, or a class's superclasses
    warning: str = ""


class Glossary:
    """Describes the terms of one ontology."""

    def __init__(self, ontology: Ontology, mapping: Mapping) -> None:
        self.ontology = ontology
        self._prefixes: dict[str, str] = {}  # by namespace
        for prefix, namespace in (*mapping.prefixes.items(), *STANDARD_PREFIXES.items(), *ontology.prefixes.items()):
            if prefix and namespace not in self._prefixes:
                self._name(namespace, prefix)

    def prefix_of(self, iri: str) -> str:
        # Ontologies repeat local names, so even a namespace without a prefix needs something to be known by.
        namespace = split_iri(iri)[0]
        return self._prefixes.get(namespace) or self._name(namespace, split_iri(namespace.rstrip("/#"))[1])

    def _name(self, namespace: str, wanted: str) -> str:
        numbered = chain([wanted], (f"{wanted}{number}" for number in count(2)))
        taken = set(self._prefixes.values())
        return self._prefixes.setdefault(namespace, next(prefix for prefix in numbered if prefix not in taken))

    def describe(self, iri: str) -> TermView:
        name, prefix = split_iri(iri)[1], self.prefix_of(iri)
        term = self.ontology.terms.get(iri)
        if not term:
            is_foreign = bool(self.ontology.terms) and prefix not in STANDARD_PREFIXES
            return TermView(iri, name, prefix, warning="not in the ontology" if is_foreign else "")
        label = "" if term.label.replace(" ", "").lower() == term.name.lower() else term.label
        if term.kind == "class":
            signature = term.parents and f"a kind of {_names(term.parents)}"
        else:
            ranges = term.ranges + term.datatypes
            signature = (term.domains or ranges) and f"{_names(term.domains)} → {_names(ranges)}"
        warning = "deprecated" if term.deprecated else ""
        return TermView(iri, term.name, prefix, label, term.definition, signature or "", warning)


def _names(iris: tuple[str, ...]) -> str:
    return ", ".join(dict.fromkeys(split_iri(iri)[1] for iri in iris)) or "anything"
