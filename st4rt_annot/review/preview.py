"""What a decision gives: its annotation in Java, and the triples that the samples lift to."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from lxml import etree
from msgspec import Struct

from st4rt_annot.convert.lifting import Lifting
from st4rt_annot.convert.nodes import Node
from st4rt_annot.convert.shapes import Shapes
from st4rt_annot.convert.standard import STREAMED_FROM, Standard
from st4rt_annot.convert.terms import VALUE, XSI_TYPE, A, Pair, Triple, iri
from st4rt_annot.errors import InputError
from st4rt_annot.java.excerpts import annotations_of
from st4rt_annot.mapping.entries import Notation
from st4rt_annot.mapping.model import Meaning, route_of
from st4rt_annot.mapping.plan import LAYOUT, Plan, Slot, walk
from st4rt_annot.names import split_iri
from st4rt_annot.review.glossary import Glossary
from st4rt_annot.xmlfile import parse_xml

_MOST_OF_KEY = 16  # triples
_MOST_OF_SAMPLE = 2000
_MOST_VALUES = 3  # of one property on one node

_Graph = dict[str, list[Pair]]


class Preview(Struct, frozen=True):
    java: str
    triples: list[Triple] = []  # as in Turtle
    sample: str = ""


class SampleTriples(Struct, frozen=True):
    samples: list[str]
    triples: list[Triple] = []
    is_cut: bool = False


class Previewer:
    def __init__(self, samples: Sequence[Path], occurring: Iterable[str], glossary: Glossary) -> None:
        self._samples, self._occurring, self._glossary = samples, set(occurring), glossary
        self._thinned = cache(_thinned)

    def of_key(self, plan: Plan, key: str) -> Preview:
        """The triples are those of the first node in the samples that the type or member says something about."""
        java = annotations_of(plan, [key]).get(key, "")
        if key not in self._occurring:
            return Preview(java)
        shapes = Standard.of_plan(plan).shapes
        for path in self._samples:
            nodes = _lifted(shapes, self._thinned(path), path)
            graph = _graph(nodes)
            for node in nodes:
                if node.shape and (triples := _about(key, node.subject, node.shape.id, graph, plan)):
                    return Preview(java, _readable(triples[:_MOST_OF_KEY], plan, self._glossary), path.name)
        return Preview(java)

    def of_sample(self, plan: Plan, number: int) -> SampleTriples:
        if not self._samples:
            return SampleTriples([])
        if number not in range(len(self._samples)):
            raise InputError("there is no such sample", cure="Reload the page.")
        path = self._samples[number]
        is_large = path.stat().st_size > STREAMED_FROM
        root = self._thinned(path) if is_large else parse_xml(path)
        graph = _graph(_lifted(Standard.of_plan(plan).shapes, root, path))
        triples = [(subject, *pair) for subject, pairs in graph.items() for pair in pairs]
        shown = _readable(triples[:_MOST_OF_SAMPLE], plan, self._glossary)
        is_cut = is_large or len(triples) > _MOST_OF_SAMPLE
        return SampleTriples([sample.name for sample in self._samples], shown, is_cut)


def _thinned(path: Path) -> etree._Element:
    """A message without the repetitions that show nothing new, so that its size does not slow a preview."""
    seen: set[tuple[object, ...]] = set()

    def thin(element: etree._Element, route: tuple[object, ...]) -> None:
        route = (*route, element.tag, element.get(XSI_TYPE))
        seen.update((*route, name) for name in ("", *element.keys()))
        counts: Counter[object] = Counter()
        for child in list(element):
            known = len(seen)
            thin(child, route)
            counts[child.tag] += 1
            if counts[child.tag] > _MOST_VALUES and len(seen) == known:
                element.remove(child)

    root = parse_xml(path)
    thin(root, ())
    return root


def _lifted(shapes: Shapes, root: etree._Element, path: Path) -> list[Node]:
    lifting = Lifting(shapes)
    lifting.message(root, path.name)
    return lifting.nodes


def _graph(nodes: list[Node]) -> _Graph:
    graph: _Graph = {}
    for node in nodes:
        for block in (node, *node.blocks):
            graph.setdefault(block.subject, []).extend(block.pairs)
    return graph


def _about(key: str, subject: str, type_id: str, graph: _Graph, plan: Plan) -> list[Triple]:
    def along(start: str, route: Sequence[str]) -> list[Triple]:
        """The statements on the way, with the class of each node; none unless the route leads to its end."""
        objects = [term for name, term in graph.get(start, ()) if name == iri(route[0])]
        triples = []
        for term in objects[:_MOST_VALUES]:
            rest = along(term, route[1:]) if route[1:] else []
            if rest or not route[1:]:
                described = [(term, *pair) for pair in graph.get(term, ()) if pair[0] in (A, VALUE)]
                triples += [(start, iri(route[0]), term), *described, *rest]
        return triples

    def of_slot(slot: Slot) -> list[Triple]:
        local = along(subject, [slot.local])
        if slot.keeps_local and not local:  # the member is absent, whatever others wrote to its properties
            return []
        meant = [triple for meaning in _meanings(slot) for triple in along(subject, route_of(meaning))]
        return meant + [triple for child in slot.children for triple in of_slot(child)] or local

    own = [(subject, *pair) for pair in graph[subject] if not pair[0].startswith(f"<{LAYOUT}")]
    if key == type_id:
        return own
    for slot in walk(plan.all_slots(type_id)):
        if (slot.member.key == key or (slot.children and slot.member.type == key)) and (triples := of_slot(slot)):
            return [triple for triple in own if triple[1] == A] + triples
    return []


def _meanings(slot: Slot) -> Iterator[Meaning]:
    yield from slot.meanings
    yield from (constant.meaning for constant in (slot.marker, *slot.constants) if constant)
    yield from filter(None, [slot.count])


def _readable(triples: list[Triple], plan: Plan, glossary: Glossary) -> list[Triple]:
    """With prefixes, and grouped by subject."""
    shorten = Notation({}, plan.prefixes).shorten

    @cache
    def short(term: str) -> str:
        if term[0] == '"' and term[-1] == ">":
            text, _, datatype = term.rpartition("^^")
            return f"{text}^^{short(datatype)}"
        if term[0] != "<":
            return term
        if term == A:
            return "a"
        if (full := term[1:-1]) in glossary.ontology.terms:
            return f"{glossary.prefix_of(full)}:{split_iri(full)[1]}"
        return term if shorten(full) == full else shorten(full)

    places = {subject: place for place, subject in enumerate(dict.fromkeys(triple[0] for triple in triples))}
    grouped = sorted(dict.fromkeys(triples), key=lambda triple: places[triple[0]])
    return [(short(subject), short(name), short(term)) for subject, name, term in grouped]
