"""Find terms by name and definition, first those that fit where the reviewer stands."""

from collections.abc import Collection
from functools import cached_property
from typing import Literal

from msgspec import Struct

from st4rt_annot.ontology.model import Term
from st4rt_annot.review.glossary import Glossary, TermView

MOST_RESULTS = 100


class Query(Struct, frozen=True, forbid_unknown_fields=True):
    kind: Literal["class", "property"]
    text: str = ""
    on: str | None = None  # the class of the node that the chain has reached
    via: str | None = None  # for a class: the property that leads to it


class Found(Struct, frozen=True):
    term: TermView
    fits: bool  # a property by its domain, a class by the range of `via`
    is_literal: bool  # a property that no chain can go through


class Finder:
    def __init__(self, glossary: Glossary) -> None:
        self._glossary, self._ontology = glossary, glossary.ontology

    def search(self, query: Query) -> list[Found]:
        terms = self._ontology.classes if query.kind == "class" else self._ontology.properties
        fitting = dict.fromkeys(self._fitting(query))
        words = query.text.lower().split()
        if words:
            found = [iri for iri in terms if all(word in self._texts[iri][1] for word in words)]
            found.sort(key=lambda iri: self._rank(terms[iri], words, fitting))
        else:
            found = [iri for iri in fitting or terms if iri in terms]
        describe = self._glossary.describe
        return [Found(describe(iri), iri in fitting, terms[iri].kind == "datatype") for iri in found[:MOST_RESULTS]]

    def _fitting(self, query: Query) -> list[str]:
        if query.kind == "property":
            return [term.iri for term in self._ontology.properties_of(query.on)] if query.on else []
        ranges = self._ontology.ranges_on(query.on, query.via) if query.via in self._ontology.properties else ()
        return [below for top in ranges for below in self._ontology.descendants(top)]

    def _rank(self, term: Term, words: list[str], fitting: Collection[str]) -> tuple[bool, bool, bool, bool, int]:
        names = self._texts[term.iri][0]
        is_named = all(word in names for word in words)
        is_exact = "".join(words) == term.name.lower()
        return not is_exact, not is_named, term.iri not in fitting, term.deprecated, len(term.name)

    @cached_property
    def _texts(self) -> dict[str, tuple[str, str]]:
        """For each term, in lower case, its names; and those with its definition."""
        texts = {}
        for iri, term in (self._ontology.classes | self._ontology.properties).items():
            names = " ".join((f"{self._glossary.prefix_of(iri)}:{term.name}", term.label, *term.synonyms)).lower()
            texts[iri] = names, f"{names} {term.definition.lower()}"
        return texts
