"""Check that a value which a graph states twice, in its local form and by its meanings, is still one value.

Lowering writes the local form, so it would pass over a change that a query or a person made in the ontology's terms.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from functools import cache

from st4rt_annot.convert.chains import Chain
from st4rt_annot.convert.datatypes import value_of
from st4rt_annot.convert.graph import NOTHING, Graph, fact_in
from st4rt_annot.convert.shapes import Field, Shape
from st4rt_annot.convert.terms import VALUE, XML_SPACE, bare, iri, short_name, text_of
from st4rt_annot.convert.wording import excerpt
from st4rt_annot.errors import InputError


def check_agreement(graph: Graph, written: Sequence[tuple[str, Shape]]) -> list[str]:
    """Refuse a meaning that was changed, and return warnings about those that were removed or added."""
    warnings: dict[str, None] = {}

    @cache
    def defaults_of_texts() -> set[str]:
        """That of simple content belongs to the element, which its node does not know."""
        fields = (field for shape in {shape for _, shape in written} for field in shape.every_field())
        return {field.supplied for field in fields if field.supplied and field.form.type}

    for node, shape in written:
        for local, chain, pieces, is_shared in _restated(graph, node, shape) if shape.restated or shape.joins else ():
            found = graph.ends(node, chain)
            expected = {term: piece for piece in pieces if (term := chain.encode(piece))}
            if found.issuperset(expected) and (is_shared or len(found) == len(expected)):
                continue
            stated, wanted = ({_rough(term, chain): term for term in terms} for terms in (sorted(found), expected))
            gone = [expected[term] for value, term in wanted.items() if value not in stated]
            supplied = _supplied(graph, node, shape, chain, defaults_of_texts)
            other = [term for value, term in stated.items() if value not in wanted and value not in supplied]
            own, meant = short_name(local), short_name(chain.property)
            if gone and other:
                problem = f"{node} has {excerpt(gone[0])} under {own}, but {bare(other[0])} under {meant}"
                cure = f"Both state one value. Change them together, or delete {own} so that {meant} counts."
                raise InputError(problem, cure=cure, file=graph.file)
            if gone:
                warnings[f"{graph.file}: a value is written from {own}, although {meant} does not state it"] = None
            elif other and not is_shared:
                warnings[f"{graph.file}: a value under {meant} is not written, since {own} lacks it"] = None
    return list(warnings)


def _restated(graph: Graph, node: str, shape: Shape) -> Iterator[tuple[str, Chain, list[str], bool]]:
    """Each local property with a chain, the texts that lifting stated along it, and whether others may use it too."""
    properties = graph.nodes.get(node, NOTHING)
    for field in shape.restated:
        if field.local in properties:
            pieces: dict[Chain, list[str]] = {}
            for term in properties[field.local]:
                for chain, piece in field.pieces(_text(graph, term)):
                    pieces.setdefault(chain, []).append(piece)
            for chain, texts in pieces.items():
                yield field.local, chain, texts, field.slot.contested
    for composite, chain in shape.joins:
        parts = [properties.get(iri(local), ()) for local in composite.slots]
        texts = [text for terms in parts if len(terms) == 1 and (text := _text(graph, terms[0]).strip(XML_SPACE))]
        if len(texts) == len(parts):
            yield iri(composite.slots[0]), chain, [composite.pattern.join(texts) or ""], True


def _supplied(graph: Graph, node: str, shape: Shape, chain: Chain, of_texts: Callable[[], set[str]]) -> set[object]:
    """The values along a chain that the schema's default accounts for, because the element is empty."""

    def defaults(field: Field) -> set[str]:
        if all(_text(graph, term) for term in graph.nodes[node].get(field.local, ())):
            return set()
        return of_texts() if field.slot.member == "text" else {field.supplied or ""}

    fields = (field for field in shape.restated if chain in field.chains)
    pieces = (piece for field in fields for default in defaults(field) for piece in field.pieces(default))
    return {_rough(term, chain) for own, text in pieces if own is chain and (term := chain.encode(text))}


def _text(graph: Graph, term: str) -> str:
    """Of a local form, which may be an entry."""
    return text_of(term) if term[0] == '"' else fact_in(graph.nodes.get(term, NOTHING), VALUE) or ""


def _rough(term: str, chain: Chain) -> object:
    """What is left of a term after a store has respelled or rounded it. Of rarer datatypes, nothing is certain."""
    if term[0] != '"' or not chain.suffix.startswith("^^"):
        return bare(term)
    builtin = short_name(chain.suffix[2:])
    if builtin in ("float", "double"):
        with suppress(ValueError):
            return f"{float(text_of(term)) + 0.0:.5e}"  # the sum drops the sign of a zero
    value = value_of(text_of(term), builtin)
    if isinstance(value, Decimal):
        return value
    if isinstance(value, datetime):
        return value.replace(microsecond=0)
    return text_of(term)[:10] if builtin == "date" else None
