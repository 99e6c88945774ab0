"""Find in a graph the values of one member of a node."""

from itertools import product
from math import prod

from msgspec import Struct

from st4rt_annot.convert.chains import Chain, fields_from
from st4rt_annot.convert.graph import NOTHING, Graph, Properties, Reached, Route, fact_in, is_entry, position_in
from st4rt_annot.convert.shapes import Field, Shape
from st4rt_annot.convert.terms import NAMED, VALUE, Triple, language_of, text_of


class Value(Struct):
    """A text or a node. It has neither if its facts hold markup."""

    text: str | None = None
    node: str | None = None
    facts: Properties = NOTHING  # where its layout facts are
    position: int | None = None
    trail: tuple[Triple, ...] = ()  # the statements that have arrived once it is written


class Shared(Struct):
    """A value that a join or a node's IRI holds for several members."""

    texts: dict[str, str]  # by `Slot.local`
    trail: tuple[Triple, ...]


def local_values(graph: Graph, node: str, field: Field, terms: list[str]) -> list[Value]:
    values = []
    for term in terms:
        trail = ((node, field.local, term),)
        if term[0] == '"':
            values.append(Value(text_of(term), None, NOTHING, None, trail))
            continue
        facts = graph.nodes.get(term, NOTHING)
        value = Value(None, term, facts, position_in(facts) if field.slot.ordered else None, trail)
        if is_entry(facts):
            value.text = fact_in(facts, VALUE)
            value.node = facts[VALUE][0] if value.text is None and VALUE in facts else None
        values.append(value)
    return values


def meant_values(graph: Graph, node: str, field: Field, route: Route | None) -> list[Value]:
    slot, chain = field.slot, field.chains[0]
    if slot.split:
        return _rejoined(graph, node, field, route)
    values = []
    for term, trail in _in_language(graph.follow(node, chain, route), chain, slot.contested):
        place = graph.position(term, trail[-1][0]) if slot.ordered else None
        if (text := chain.decode(term)) is not None:
            values.append(Value(text, None, NOTHING, place, (*trail, (term, NAMED, "")) if chain.reference else trail))
        elif slot.kind == "node" and term[0] != '"':
            values.append(Value(None, term, graph.nodes.get(term, NOTHING), place, trail))
    if slot.tokens and values:
        text = " ".join(value.text or "" for value in values)
        return [Value(text, trail=tuple(statement for value in values for statement in value.trail))]
    return values


def _in_language(reached: list[Reached], chain: Chain, is_contested: bool) -> list[Reached]:
    """Prefer the chain's language. A text in another never stands for it; one in none does, unless a rival reads it."""
    if not (chain.language or is_contested or reached[1:]):
        return reached
    tagged = [(language_of(found[0]) if found[0][0] == '"' else "", found) for found in reached]
    exact = [found for language, found in tagged if language == chain.language]
    if exact or is_contested:
        return exact
    if not chain.language:
        return reached
    return [found for language, found in tagged if not language or language.startswith(chain.language + "-")]


def _rejoined(graph: Graph, node: str, field: Field, route: Route | None) -> list[Value]:
    """Put the parts of a split value together, but only those that are known to belong together."""
    pattern, chains = field.slot.split, field.chains
    one_holder = len({chain.holder for chain in chains}) == 1
    groups: dict[str, list[dict[str, tuple[Triple, ...]]]] = {}
    for number, chain in enumerate(chains):
        for term, trail in graph.follow(node, chain, route):
            if (text := chain.decode(term)) is not None:
                parts = groups.setdefault(trail[-1][0] if one_holder else "", [{} for _ in chains])
                parts[number][text] = parts[number].get(text, ()) + trail
    values = []
    for parts in groups.values():
        if prod(map(len, parts)) == max(map(len, parts)):  # at most one part has several values
            for texts in product(*parts):
                if pattern and (whole := pattern.join(texts)):
                    trails = (part[text] for part, text in zip(parts, texts, strict=True))
                    values.append(Value(whole, trail=sum(trails, ())))
    return values


def shared_values(graph: Graph, node: str, shape: Shape, route: Route | None) -> list[Shared]:
    found = []
    for composite, chain in shape.joins:
        for term, trail in graph.follow(node, chain, route):
            if texts := composite.pattern.split(chain.decode(term) or ""):
                found.append(Shared(dict(zip(composite.slots, texts, strict=True)), trail))
                break
    if shape.identity and (fields := fields_from(shape.identity.pattern, node)):
        found.append(Shared(dict(zip(shape.identity.slots, fields, strict=True)), ((node, NAMED, ""),)))
    return found
