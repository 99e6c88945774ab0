"""Pair the values of an enumeration with the individuals that a property takes."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache

from st4rt_annot.mapping.model import Term
from st4rt_annot.names import split_iri
from st4rt_annot.ontology.model import Ontology
from st4rt_annot.schema.model import Code
from st4rt_annot.words.split import words_of

Spelling = frozenset[str]

_SCHEME_WORDS = words_of("concept scheme code list")


class CodeLists:
    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        self.individuals, self.shares = cache(self._find_individuals), cache(self._find_shares)
        self._spellings_in = cache(self._find_spellings)

    def spellings(self, iri: str) -> dict[Spelling, str]:
        """The individuals that a property takes, by each way to write them. Ambiguous ways lead nowhere."""
        return self._spellings_in(self._groups(iri))

    def may_take_some(self, iri: str) -> bool:
        """Whether the ontology has individuals that could be values of the property."""
        return bool(self.spellings(iri) or (self._takes_any_concept(iri) and self._schemes))

    def _takes_any_concept(self, iri: str) -> bool:
        return bool(self._ontology.properties[iri].ranges) and not self._groups(iri)

    @cached_property
    def _schemes(self) -> list[str]:
        """The concept schemes. Without any, all concepts count as one."""
        groups = {group for each in self._ontology.individuals.values() for group in each.parents}
        concepts = {group for group in groups if split_iri(group)[1] == "Concept"}
        return sorted(groups - concepts - self._ontology.classes.keys() or concepts)

    def _groups(self, iri: str) -> tuple[str, ...]:
        term = self._ontology.properties[iri]
        return term.schemes or tuple(each for each in term.ranges if split_iri(each)[1] != "Concept")

    def _find_spellings(self, groups: tuple[str, ...]) -> dict[Spelling, str]:
        found: dict[Spelling, str] = {}
        for group in groups:
            implied = words_of(split_iri(group)[1])
            for each in self._ontology.individuals_of(group):
                spellings = {words_of(text) for text in (each.name, each.label, *each.synonyms)}
                for spelling in filter(None, spellings | {words - implied for words in spellings}):
                    found[spelling] = each.iri if found.get(spelling, each.iri) == each.iri else ""
        return found

    def _find_individuals(self, codes: Sequence[Code], iri: str) -> dict[str, Term]:
        """The individual for each code, by its value or its documentation. A few chance matches do not count."""
        if not codes or not self.may_take_some(iri):
            return {}
        if self._takes_any_concept(iri):
            return self._from_best_scheme(codes, iri)
        return _paired(codes, self.spellings(iri))

    def _from_best_scheme(self, codes: Sequence[Code], iri: str) -> dict[str, Term]:
        """The ontology does not say which scheme is meant: one named like the property, or else the values must."""
        term, offers = self._ontology.properties[iri], defaultdict(list)
        for scheme in self._schemes:
            if found := _paired(codes, self._spellings_in((scheme,))):
                name = words_of(split_iri(scheme.rstrip("/#"))[1]) - _SCHEME_WORDS
                is_named = bool(name) and name <= words_of(term.name) | words_of(term.label)
                telling = sum(not value.isdigit() for value in found)
                if is_named or (telling > 1 and 2 * telling > len(codes)):
                    offers[is_named, len(found)].append(found)
        best = offers[max(offers)] if offers else []
        return best[0] if best and all(each == best[0] for each in best) else {}

    def _find_shares(self, codes: Sequence[Code]) -> dict[str, float]:
        """For the properties that take some of these codes, how many of them. Numbers match by chance, so not those."""
        telling = ([way for way in ways if not "".join(way).isdigit()] for ways in _ways(codes))
        counts = Counter(iri for ways in telling for iri in {iri for way in ways for iri in self._taking.get(way, ())})
        return {iri: count / (len(codes) + 1) for iri, count in counts.items() if count > 1}

    @cached_property
    def _taking(self) -> dict[Spelling, list[str]]:
        """The properties that take an individual of each spelling."""
        taking = defaultdict(list)
        for iri in self._ontology.properties if self._ontology.individuals else ():
            for spelling in self.spellings(iri):
                taking[spelling].append(iri)
        return taking


def _paired(codes: Sequence[Code], individuals: dict[Spelling, str]) -> dict[str, Term]:
    found = {}
    for code, ways in zip(codes, _ways(codes), strict=True):
        if individual := next(filter(None, map(individuals.get, ways)), None):
            found[code.value] = Term(individual, is_iri=True)
    return found if 2 * len(found) >= min(len(codes), len(set(individuals.values()))) else {}


@lru_cache(maxsize=1)  # one enumeration is tried against many schemes
def _ways(codes: Sequence[Code]) -> list[tuple[Spelling, ...]]:
    """Each code as it is, without the words that all have, and as its documentation says."""
    values = [words_of(code.value) for code in codes]
    shared = frozenset.intersection(*values) if len(codes) > 1 else frozenset()
    return [
        (value, value - shared, words_of(code.documentation[:200])) for code, value in zip(codes, values, strict=True)
    ]
