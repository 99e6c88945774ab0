"""The statements of several RDF files, indexed by predicate, with OWL's lists and class expressions read out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from pyoxigraph import Literal, NamedNode, Quad

from st4rt_annot.names import OWL, RDF

_COMBINERS = (OWL + "unionOf", OWL + "intersectionOf")


def is_blank(node: str) -> bool:
    return node.startswith("_:")


class Statements:
    """Nodes are IRIs, or `_:` and an id. Both indexes go from predicate to subject to values."""

    def __init__(self) -> None:
        self.links: dict[str, dict[str, list[str]]] = defaultdict(dict)
        self.literals: dict[str, dict[str, list[Literal]]] = defaultdict(dict)

    def add(self, quads: Iterable[Quad]) -> None:
        for quad in quads:
            subject, target = _node(quad.subject), quad.object
            if isinstance(target, Literal):
                self.literals[quad.predicate.value].setdefault(subject, []).append(target)
            else:
                self.links[quad.predicate.value].setdefault(subject, []).append(_node(target))

    def objects(self, subject: str, *predicates: str) -> list[str]:
        return [target for predicate in predicates for target in self.links[predicate].get(subject, ())]

    def pairs(self, *predicates: str) -> Iterator[tuple[str, str]]:
        for predicate in predicates:
            for subject, targets in self.links[predicate].items():
                for target in targets:
                    yield subject, target

    def texts(self, subject: str, predicates: Iterable[str]) -> list[str]:
        """The texts in English or in no language, if there are any, and else the others; in the predicates' order."""
        found = [
            (not (literal.language or "en").lower().startswith("en"), position, text)
            for position, predicate in enumerate(predicates)
            for literal in self.literals[predicate].get(subject, ())
            if (text := " ".join(literal.value.split()))
        ]
        found.sort()
        return list(dict.fromkeys(text for foreign, _, text in found if foreign == found[0][0]))

    def items(self, head: str) -> list[str]:
        """The members of an rdf:List."""
        cells, seen = [head], {head}
        for cell in cells:
            cells += [rest for rest in self.objects(cell, RDF + "rest")[:1] if rest not in seen]
            seen.add(cells[-1])
        return [item for cell in cells for item in self.objects(cell, RDF + "first")]

    def operands(self, expressions: Iterable[str], combiners: tuple[str, ...] = _COMBINERS) -> list[str]:
        """The expressions, and all that the anonymous unions and intersections among them are made of."""
        reached = list(dict.fromkeys(expressions))
        seen = set(reached)
        for node in reached:
            if is_blank(node):
                parts = [item for head in self.objects(node, *combiners) for item in self.items(head)]
                parts += self.objects(node, OWL + "onDatatype")
                reached += [part for part in parts if part not in seen]
                seen.update(parts)
        return reached

    def named(self, expressions: Iterable[str]) -> set[str]:
        """The named classes and datatypes in class expressions."""
        return {node for node in self.operands(expressions) if not is_blank(node)}


def _node(term: object) -> str:
    return term.value if isinstance(term, NamedNode) else str(term)
