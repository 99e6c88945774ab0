"""The precedents that fit one ontology, and how much a member is like each of them."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from st4rt_annot.knowledge.model import Precedent, Source, Traits
from st4rt_annot.labeler.expressions import facet_expression, share_matched
from st4rt_annot.labeler.likeness import RESPECTS, ColumnIndex, EqualValues
from st4rt_annot.labeler.profile import Profile, sample_of, unpack
from st4rt_annot.mapping.model import Link, Meaning, route_of
from st4rt_annot.matching.shapes import Value
from st4rt_annot.odds import Indices, Scores
from st4rt_annot.ontology.model import Ontology
from st4rt_annot.recommender.model import route_in
from st4rt_annot.words.split import words_of

# Each is signed so that more is better.
BY_MEMBER = (
    "same name",
    "similar name",
    "similar type",
    "same value type",
    "same place",
    "same facets",
    "same kind of value",
    "not another kind of value",
    "not a node for a value",
    "equal values inside",
    "no other has more of them",
)
BY_VALUES = (
    "not unlike by values",
    "equal value",
    "equal long value",
    "similar pieces",
    "similar shape",
    "similar length",
    "similar numbers",
    "fits its facets",
    "no other has an equal value",
)
LIKENESS = (*BY_MEMBER, *BY_VALUES)

MANY_INSIDE = 0.4  # fewer equal values below two elements may be chance

_ANYTHING = ("", "text")  # the kinds of value that rule no other out
_LONG = 8  # the length from which a value is not equal by chance


class Precedents:
    def __init__(self, sources: Sequence[Source], ontology: Ontology) -> None:
        usable = [(number, each) for number, source in enumerate(sources) for each in _usable(source, ontology)]
        self.all = [each for _, each in usable]
        self.sources = [sources[number].name for number, _ in usable]
        self.routes = _numbered([route_of(each.meaning) for each in self.all])
        # Precedents of one group stood side by side: in a type, at a class, or in a table.
        self.groups = _numbered([(number, each.traits.owner or each.start) for number, each in usable])
        traits = [each.traits for each in self.all]
        self._names, self._owners = _Names([each.name for each in traits]), _Names([each.owner for each in traits])
        self._types, self._places = _Equals([each.type for each in traits]), _Equals([each.place for each in traits])
        self._facets = _Equals([each.facets for each in traits])
        self._kinds = _Equals([each.kind for each in traits])
        self._inside = EqualValues([each.inside for each in traits])
        self._to_node = np.array([each.to_node for each in self.all], dtype=bool)
        self._has_kind = np.array([each.kind not in _ANYTHING for each in traits], dtype=bool)
        self._profiles = [each.profile for each in traits if each.profile]
        self._with_values = np.flatnonzero([bool(each.profile) for each in traits])
        self._sizes = np.array([each.size for each in self._profiles])
        self._marks = list(map(_marks, self._profiles))
        self._columns = ColumnIndex(self._profiles)
        self._expressions = [facet_expression(each.facets) for each in traits if each.profile]

    def compare(self, traits: Traits, value: Value, values: Sequence[str]) -> Scores:
        """A row for each of LIKENESS, with a column for each precedent."""
        likeness = np.zeros((len(LIKENESS), len(self.all)))
        name, owner = self._names.cosines(traits.name), self._owners.cosines(traits.owner)
        same_kind = self._kinds.to(traits.kind)
        inside = np.sqrt(np.minimum(self._inside.to(traits.inside), 1))
        likeness[: len(BY_MEMBER)] = [
            name > 0.999,
            name,
            owner,
            self._types.to(traits.type),
            self._places.to(traits.place),
            self._facets.to(traits.facets),
            same_kind,
            -1.0 * (self._has_kind & ~same_kind & (traits.kind not in _ANYTHING)),
            -1.0 * (~self._to_node if value.kind == "node" else self._to_node & (not value.path)),
            inside,
            (inside / inside.max(initial=MANY_INSIDE)) ** 4,
        ]
        if traits.profile and self._profiles:
            likeness[len(BY_MEMBER) :, self._with_values] = self._by_values(traits.profile, values)
        return likeness

    def _by_values(self, profile: Profile, values: Sequence[str]) -> list[Scores]:
        respects = dict(zip(RESPECTS, self._columns.compare(profile).T, strict=True))
        equal = np.sqrt(np.minimum(respects["values"], 1))
        marks = _marks(profile)
        for row in np.flatnonzero(equal):
            equal[row] *= not marks.isdisjoint(self._marks[row])
        texts = sample_of(values)
        matched = cache(lambda expression: share_matched(expression, texts) if expression else 1.0)
        sizes = np.minimum(self._sizes, profile.size)
        weight = sizes / (sizes + 1)  # two single values are easily alike
        shape = weight * (respects["shapes"] + respects["outlines"]) / 2
        return [
            np.maximum(respects["outlines"], equal) - 1,
            equal,
            equal * min(1, float(np.median([len(text) for text in texts])) / _LONG),
            weight * (respects["words"] + respects["ngrams"] + respects["edges"] + respects["characters"]) / 4,
            shape,
            (respects["lengths"] + respects["mean length"]) / 2 * shape,
            weight * (respects["numbers"] + respects["magnitude"]) / 2,
            np.array([matched(expression) for expression in self._expressions]) - 1,
            equal**2 / (equal.sum() or 1),
        ]


def _marks(profile: Profile) -> set[tuple[str, int]]:
    """Fingerprints are short, so they often agree by chance. Equal values also have one of these in common."""
    lengths = unpack(profile.lengths)[0].tolist()
    starts = {shape.lower().replace("aa", "a")[:10] for shape in profile.shapes}
    return {(start, length) for start in starts for length in ([0] if start == "9999-99-99" else lengths)}


def _usable(source: Source, ontology: Ontology) -> Iterator[Precedent]:
    def known(rdf_class: str | None) -> str | None:
        return rdf_class if rdf_class in ontology.classes else None

    for each in source.precedents:
        if all(step in ontology.properties for step in route_of(each.meaning)):
            links = tuple(replace(link, rdf_class=known(link.rdf_class)) for link in each.meaning.links)
            yield replace(
                each, meaning=replace(each.meaning, links=links), start=known(each.start), end=known(each.end)
            )
    spellings = _spellings(ontology) if source.columns else {}
    for column in source.columns:
        *steps, last = (spellings.get(step, "") for step in route_in(column.label))
        if last and all(steps):
            yield Precedent(
                Meaning(last, tuple(map(Link, steps))), Traits(facets=column.facets, profile=column.profile)
            )


def _spellings(ontology: Ontology) -> dict[str, str]:
    """The ways in which a column's label may name a property: by IRI, with a prefix, or by a name that is unique."""
    spellings = {iri: iri for iri in ontology.properties}
    for term in ontology.properties.values():
        spellings[term.name] = "" if term.name in spellings else term.iri
    for prefix, namespace in ontology.prefixes.items():
        spellings |= {
            f"{prefix}:{iri[len(namespace) :]}": iri for iri in ontology.properties if iri.startswith(namespace)
        }
    return spellings


def _numbered(things: Sequence[object]) -> Indices:
    numbers: dict[object, int] = {}
    return np.array([numbers.setdefault(thing, len(numbers)) for thing in things], dtype=np.intp)


class _Equals:
    """Which of many things equal another. An empty one equals nothing."""

    def __init__(self, things: Sequence[object]) -> None:
        self._numbers = _numbered(things)
        self._number_of = {thing: number for thing, number in zip(things, self._numbers, strict=True) if thing}

    def to(self, thing: object) -> NDArray[np.bool_]:
        same: NDArray[np.bool_] = self._numbers == self._number_of.get(thing, -1)
        return same


class _Names:
    def __init__(self, names: Sequence[str]) -> None:
        self._lengths = np.sqrt([len(words_of(name)) or 1 for name in names])
        rows: dict[str, list[int]] = {}
        for row, name in enumerate(names):
            for word in words_of(name):
                rows.setdefault(word, []).append(row)
        self._rows = {word: np.array(found) for word, found in rows.items()}

    def cosines(self, name: str) -> Scores:
        words, shared = words_of(name), np.zeros(len(self._lengths))
        for word in self._rows.keys() & words:
            shared[self._rows[word]] += 1
        cosines: Scores = shared / self._lengths / (len(words) or 1) ** 0.5
        return cosines
