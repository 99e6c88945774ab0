"""An RDF graph as lowering reads it."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from st4rt_annot.convert.chains import Chain, Fact
from st4rt_annot.convert.nodes import Node
from st4rt_annot.convert.terms import ENTRY, POSITION, VALUE, A, Triple, bare, text_of

Properties = dict[str, list[str]]
Reached = tuple[str, tuple[Triple, ...]]  # a term, and the statements that led to it
_Item = TypeVar("_Item")

NOTHING: Properties = {}


def triples_of(nodes: Iterable[Node]) -> Iterator[Triple]:
    for node in nodes:
        for block in (node, *node.blocks):
            for name, term in block.pairs:
                yield block.subject, name, term


def parse_graph(content: bytes, file: Path | str) -> "Graph":
    from st4rt_annot.ontology.rdffile import parse_rdf

    lines = dict.fromkeys([str(quad.triple) for quad in parse_rdf(content, file).quads])
    return Graph([line.split(" ", 2) for line in lines])


class Graph:
    def __init__(self, triples: Iterable[Iterable[str]]) -> None:
        """The triples have to be distinct. Their order is kept, for values that have no position."""
        nodes: dict[str, Properties] = {}
        self.nodes, self.size = nodes, 0
        for subject, name, term in triples:
            self.size += 1
            if (properties := nodes.get(subject)) is None:
                nodes[subject] = {name: [term]}
            elif name in properties:
                properties[name].append(term)
            else:
                properties[name] = [term]

    def holders(self, node: str, chain: Chain) -> list[Reached]:
        """The nodes at the end of the chain's links."""
        reached: list[Reached] = [(node, ())]
        for hop in chain.hops:
            following: dict[str, tuple[Triple, ...]] = {}
            for subject, trail in reached:
                for target in self.objects(subject, hop.property):
                    signs = [self._stated(target, name, term) for name, term in hop.where]
                    if target[0] != '"' and None not in signs:
                        following.setdefault(target, (*trail, (subject, hop.property, target), *filter(None, signs)))
            reached = list(following.items())
        return reached

    def follow(self, node: str, chain: Chain) -> list[Reached]:
        return [
            (term, (*trail, (holder, chain.property, term)))
            for holder, trail in self.holders(node, chain)
            for term in self.objects(holder, chain.property)
        ]

    def proof(self, node: str, fact: Fact) -> tuple[Triple, ...]:
        """The statements by which a node has a constant or marker; none if it does not."""
        return next((trail for term, trail in self.follow(node, fact.chain) if bare(term) == fact.bare), ())

    def objects(self, subject: str, name: str) -> list[str]:
        terms = self.nodes.get(subject, NOTHING).get(name, [])
        return in_order([(self.position(term, subject), term) for term in terms]) if terms[1:] else terms

    def position(self, term: str, holder: str) -> int | None:
        """Where a value stood in its message, which may be of another standard."""
        if (own := position_in(self.nodes.get(term, NOTHING))) is not None:
            return own
        places = self._entries.get(bare(term), {})
        # A node that stands in one place has that position, however many links now lead to it.
        return next(iter(places.values())) if len(places) == 1 and term[0] != '"' else places.get(holder)

    @cached_property
    def _entries(self) -> dict[str, dict[str, int]]:
        """For each value of an entry, its position by the node that has the entry."""
        entries = {
            subject: (bare(properties[VALUE][0]), place)
            for subject, properties in self.nodes.items()
            if VALUE in properties and (place := position_in(properties)) is not None
        }
        found: dict[str, dict[str, int]] = {}
        for subject, properties in self.nodes.items() if entries else ():
            for term in (term for terms in properties.values() for term in terms if term in entries):
                value, place = entries[term]
                places = found.setdefault(value, {})
                places[subject] = min(place, places.get(subject, place))
        return found

    def _stated(self, subject: str, name: str, wanted: str) -> Triple | None:
        terms = self.nodes.get(subject, NOTHING).get(name, ())
        return next(((subject, name, term) for term in terms if bare(term) == wanted), None)


def is_entry(properties: Properties) -> bool:
    return ENTRY in properties.get(A, ())


def fact_in(properties: Properties, name: str) -> str | None:
    terms = properties.get(name)
    return text_of(terms[0]) if terms and terms[0][0] == '"' else None


def position_in(properties: Properties) -> int | None:
    text = fact_in(properties, POSITION)
    return int(text) if text and text.isdecimal() and len(text) < 19 else None


def in_order(items: list[tuple[int | None, _Item]]) -> list[_Item]:
    """Sort by position, unless some have none or share one: those were never counted together."""
    places = {place for place, _ in items}
    if len(places) == len(items) and None not in places:
        items = sorted(items, key=lambda item: item[0] or 0)
    return [item for _, item in items]
