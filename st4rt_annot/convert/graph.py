"""An RDF graph as lowering reads it."""

import itertools
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from operator import itemgetter
from sys import intern
from typing import TypeVar

from st4rt_annot.convert.chains import Chain, Fact
from st4rt_annot.convert.datatypes import stands_for
from st4rt_annot.convert.nodes import Node
from st4rt_annot.convert.terms import ENTRY, POSITION, VALUE, A, Pair, Triple, bare, text_of

Properties = dict[str, list[str]]
Reached = tuple[str, tuple[Triple, ...]]  # a term, and the statements that led to it
Route = dict[str, str]  # by `Hop.key`: the link nodes that the single members of a node are read from
_Item = TypeVar("_Item")

NOTHING: Properties = {}


def triples_of(nodes: Iterable[Node]) -> Iterator[Triple]:
    for node in nodes:
        for block in (node, *node.blocks):
            for name, term in block.pairs:
                yield block.subject, name, term


def parse_graph(content: bytes, file: str) -> "Graph":
    from pyoxigraph import RdfFormat, parse, serialize

    try:
        # N-Triples come back in one piece, which takes half the time of fetching each statement.
        written = serialize(parse(content, RdfFormat.TURTLE, lenient=True), format=RdfFormat.N_TRIPLES) or b""
        return Graph(_split(itertools.chain.from_iterable(_batches(written))), file)
    except (SyntaxError, UnicodeDecodeError):  # another syntax or encoding, or a fault to be worded
        from st4rt_annot.ontology.rdffile import parse_rdf

        return Graph(_split(str(quad.triple) for quad in parse_rdf(content, file).quads), file)


def _batches(written: bytes) -> Iterator[list[str]]:
    """The lines, a megabyte at a time, so that they are never all in memory beside the graph."""
    start = 0
    while start < len(written):
        end = written.find(b"\n", start + 2**20) + 1 or len(written)
        yield written[start:end].decode().split(" .\n")[:-1]
        start = end


def _split(lines: Iterable[str]) -> Iterator[list[str]]:
    return map(str.split, lines, itertools.repeat(" "), itertools.repeat(2))


class Graph:
    def __init__(self, triples: Iterable[Iterable[str]], file: str) -> None:
        """The order of the triples is kept, for values that have no position."""
        nodes: dict[str, Properties] = {}
        properties, last, size = NOTHING, None, 0
        several: list[list[str]] = []
        for subject, name, term in triples:
            size += 1
            if subject != last:
                last, properties = subject, nodes.setdefault(subject, {})
            if name not in properties:
                properties[intern(name)] = [term]
                continue
            if len(terms := properties[name]) == 1:
                several.append(terms)
            terms.append(term)
        for terms in several:  # a statement made twice is one statement
            terms[:] = dict.fromkeys(terms)
        self.nodes, self.size, self.file = nodes, size, file

    def _holders(self, node: str, chain: Chain) -> list[Reached]:
        """The nodes at the end of the chain's links."""
        reached: list[Reached] = [(node, ())]
        for hop in chain.hops:
            following: dict[str, tuple[Triple, ...]] = {}
            for subject, trail in reached:
                for target in self.objects(subject, hop.property):
                    signs = self._stated(target, hop.where) if hop.where else ()
                    if signs is not None and target not in following and target[0] != '"':
                        following[target] = (*trail, (subject, hop.property, target), *signs)
            reached = list(following.items())
        return reached

    def follow(self, node: str, chain: Chain, route: Route | None = None) -> list[Reached]:
        if not chain.hops:
            return [(term, ((node, chain.property, term),)) for term in self.objects(node, chain.property)]
        reached = [
            (term, (*trail, (holder, chain.property, term)))
            for holder, trail in self._holders(node, chain)
            for term in self.objects(holder, chain.property)
        ]
        return reached if route is None else along(route, chain, reached)

    def ends(self, node: str, chain: Chain) -> set[str]:
        """The terms that `follow` reaches, without the cost of their order and their trails."""
        nodes, reached = self.nodes, {node}
        for name, where in chain.steps:
            subjects, reached = reached, set()
            for subject in subjects:
                reached.update(nodes.get(subject, NOTHING).get(name, ()))
            if where:
                reached = {term for term in reached if self._stated(term, where)}
        return reached

    def proof(self, node: str, fact: Fact) -> tuple[Triple, ...]:
        """The statements by which a node has a constant or marker; none if it does not."""
        reached = self.follow(node, fact.chain)
        return next((trail for term, trail in reached if bare(term) == fact.bare or stands_for(term, fact.bare)), ())

    def objects(self, subject: str, name: str) -> list[str]:
        terms = self.nodes.get(subject, NOTHING).get(name, [])
        return in_order([(self.position(term, subject), term) for term in terms]) if len(terms) > 1 else terms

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

    def _stated(self, subject: str, wanted: tuple[Pair, ...]) -> tuple[Triple, ...] | None:
        """The statements that say all that is wanted, if there are such."""
        properties, found = self.nodes.get(subject, NOTHING), []
        for name, wanted_term in wanted:
            for term in properties.get(name, ()):
                if term == wanted_term or bare(term) == wanted_term or stands_for(term, wanted_term):
                    found.append((subject, name, term))
                    break
            else:
                return None
        return tuple(found)


def along(route: Route, chain: Chain, reached: list[Reached]) -> list[Reached]:
    """Keep to the link nodes that earlier members took, so that values of different things are never put together."""

    def on_route(found: Reached) -> bool:
        return all(route.get(key, node) == node for key, node in steps_in(chain, found[1]).items())

    if first := next(filter(on_route, reached), None):
        route.update(steps_in(chain, first[1]))
    return list(filter(on_route, reached))


def steps_in(chain: Chain, trail: tuple[Triple, ...]) -> Route:
    steps, place = {}, 0
    for hop in chain.hops:
        steps[hop.key] = trail[place][2]
        place += 1 + len(hop.where)
    return steps


def is_entry(properties: Properties) -> bool:
    return ENTRY in properties.get(A, ())


def fact_in(properties: Properties, name: str) -> str | None:
    terms = properties.get(name)
    return text_of(terms[0]) if terms and terms[0][0] == '"' else None


def position_in(properties: Properties) -> int | None:
    return _number(properties[POSITION][0]) if POSITION in properties else None


@lru_cache(4096)
def _number(term: str) -> int | None:
    text = text_of(term) if term[0] == '"' else ""
    return int(text) if text.isdecimal() and len(text) < 19 else None


def in_order(items: list[tuple[int | None, _Item]]) -> list[_Item]:
    """Sort by position, unless some have none or share one: those were never counted together."""
    if len(items) == 1:
        return [items[0][1]]
    places = {place for place, _ in items}
    if len(places) == len(items) and None not in places:
        items = sorted(items, key=itemgetter(0))
    return [item for _, item in items]
