"""Compare graphs up to node names, and XML up to prefixes and indentation."""

from collections import Counter

from lxml import etree
from pyoxigraph import BlankNode, CanonicalizationAlgorithm, Dataset, Literal, NamedNode, Quad, RdfFormat, parse

from st4rt_annot.convert.turtle import NODES
from st4rt_annot.mapping.plan import MARKUP
from st4rt_annot.names import XSI, qualified


def quads(turtle):
    """The statements, with blank nodes for the names that `lift` makes up, and markup in one spelling."""

    def term(node):
        is_made_up = isinstance(node, NamedNode) and node.value.startswith(NODES)
        return BlankNode(node.value.removeprefix(NODES).replace(":", "n")) if is_made_up else node

    return {
        Quad(term(subject), name, Literal(repr(content(value.value))) if name.value == MARKUP else term(value))
        for subject, name, value, _ in parse(turtle, RdfFormat.TURTLE)
    }


def assert_same_graph(found, expected):
    def outline(graph):
        return Counter(" ".join("_" if isinstance(term, BlankNode) else str(term) for term in q.triple) for q in graph)

    graphs = [Dataset(quads(turtle)) for turtle in (found, expected)]
    ours, theirs = map(outline, graphs)
    assert ours == theirs, f"only found: {ours - theirs}\nonly expected: {theirs - ours}"
    for graph in graphs:
        graph.canonicalize(CanonicalizationAlgorithm.UNSTABLE)
    assert set(graphs[0]) == set(graphs[1])


def content(xml):
    """Each element's path, attributes and texts, in document order."""
    lines = []
    for element in etree.fromstring(xml, etree.XMLParser(remove_comments=True, remove_pis=True)).iter():
        attributes = dict(element.attrib)
        if written := attributes.get(f"{{{XSI}}}type"):
            prefix, _, name = written.strip().rpartition(":")
            attributes[f"{{{XSI}}}type"] = qualified(element.nsmap.get(prefix or None, ""), name)
        texts = [element.text or "", *(child.tail or "" for child in element)]
        is_indented = len(element) and not "".join(texts).strip()
        depth = sum(1 for _ in element.iterancestors())
        lines.append((depth, element.tag, sorted(attributes.items()), [] if is_indented else texts))
    return lines
