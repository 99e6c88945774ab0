"""Learn from an RDF graph: which properties its classes use, and what their values look like."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path

from pyoxigraph import Literal, NamedNode

from st4rt_annot.knowledge.model import Precedent, Source, Traits, model_of
from st4rt_annot.labeler.profile import profile_of
from st4rt_annot.mapping.model import Link, Meaning
from st4rt_annot.mapping.plan import LAYOUT
from st4rt_annot.names import OWL, RDF, RDFS, split_iri
from st4rt_annot.ontology.rdffile import read_rdf

MAX_LINKS = 2
MAX_CHAINS = 24  # from one class, the shortest and commonest. A dense graph has thousands.

_NOT_DATA = (OWL, RDF, RDFS, LAYOUT)  # the namespaces of classes whose instances describe a vocabulary or a document

Node = object


def learn_graph(path: Path) -> Source:
    graph = _Graph(path)
    by_class: dict[str, list[Node]] = defaultdict(list)
    for node in graph.statements:
        by_class[graph.classes.get(node, "")].append(node)
    precedents = [
        precedent
        for start, nodes in sorted(by_class.items())
        if not start.startswith(_NOT_DATA)
        for precedent in graph.precedents(start or None, nodes)
    ]
    return Source(path.stem, model_of(precedents), precedents=tuple(precedents))


class _Graph:
    def __init__(self, path: Path) -> None:
        self.statements: dict[Node, set[tuple[str, Node]]] = defaultdict(set)
        types: dict[Node, set[str]] = defaultdict(set)
        for quad in read_rdf(path).quads:
            predicate = quad.predicate.value
            if predicate == RDF + "type" and isinstance(quad.object, NamedNode):
                types[quad.subject].add(quad.object.value)
            elif not predicate.startswith(LAYOUT):
                self.statements[quad.subject].add((predicate, quad.object))
        # Of a node's classes, the rarest is the most specific.
        sizes = Counter(each for classes in types.values() for each in classes)
        self.classes = {
            node: min(classes, key=lambda each: (each.startswith(_NOT_DATA), sizes[each], each))
            for node, classes in types.items()
        }

    def precedents(self, start: str | None, nodes: list[Node]) -> Iterator[Precedent]:
        """Chains are followed only through roles, such as departure and arrival, which lead to one class."""
        pending: list[tuple[tuple[Link, ...], Collection[Node]]] = [((), nodes)]
        for links, here in pending:
            values, targets = self._objects_of(here)
            for predicate, texts in sorted(values.items()):
                yield Precedent(Meaning(predicate, links), Traits(profile=profile_of(texts)), start)
            roles = Counter(end for _, end in targets)
            for (predicate, end), reached in sorted(targets.items(), key=lambda each: (-len(each[1]), each[0])):
                if end.startswith(_NOT_DATA):
                    continue
                if not links:
                    yield Precedent(Meaning(predicate), Traits(), start, to_node=True, end=end or None)
                if (links or roles[end] > 1) and end and len(links) < MAX_LINKS and len(pending) <= MAX_CHAINS:
                    pending.append(((*links, Link(predicate, end)), reached))

    def _objects_of(self, nodes: Collection[Node]) -> tuple[dict[str, list[str]], dict[tuple[str, str], set[Node]]]:
        """The values by property, and the nodes by property and class."""
        values: dict[str, list[str]] = defaultdict(list)
        targets: dict[tuple[str, str], set[Node]] = defaultdict(set)
        for node in nodes:
            for predicate, target in self.statements.get(node, ()):
                if target in self.classes or target in self.statements:
                    targets[predicate, self.classes.get(target, "")].add(target)
                elif isinstance(target, Literal | NamedNode):  # a node of which nothing is said is a code
                    text = target.value if isinstance(target, Literal) else split_iri(target.value)[1]
                    values[predicate].append(text)
        return values, targets
