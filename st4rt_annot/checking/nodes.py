"""Check what the converter asks of a class that it lifts as a node."""

from collections.abc import Iterator

from st4rt_annot.checking.findings import Fault, Finding
from st4rt_annot.java.names import CONVERTER
from st4rt_annot.sources.converter import Converter, is_skipped, statement_of
from st4rt_annot.sources.model import JavaClass


def value_classes(converter: Converter) -> list[JavaClass]:
    """The declared classes of the fields whose values are nodes."""
    found: dict[str, JavaClass] = {}
    for source in converter.classes:
        for bean in converter.own_beans(source):
            statement = statement_of(bean)
            if statement and not (statement.text("value") or statement.text("datatype") or is_skipped(bean)):
                found |= {content.qualified: content for content in converter.contents(bean)}
    return list(found.values())


def check_nodes(converter: Converter) -> Iterator[Finding]:
    roots = [source for source in converter.classes if _is_root(converter, source)]
    values = value_classes(converter)
    nodes = {node.qualified: node for top in values for node in (top, *converter.descendants(top))}
    for node in (nodes | {root.qualified: root for root in roots}).values():
        if "abstract" not in node.modifiers:
            yield from (fault.at(node.path, node.line) for fault in _node(converter, node))
    for root in roots:
        for bean in converter.beans(root):
            if bean.name == "handler" and bean.field and converter.sees(bean):
                fault = Fault(
                    "not-a-node", f"{bean.label}: a root with a field named handler throws", "Rename the field."
                )
                yield fault.at(bean.owner.path, bean.line)
    for source in converter.classes:
        if graph := source.annotation("NamedGraph"):
            cause = f"{source.name} is lowered from one named graph, and comes back empty if its triples are elsewhere"
            yield Fault("named-graph", cause, "Remove @NamedGraph: then the whole store is read.").at(
                source.path, graph.line
            )
        for held in converter.jaxb.properties(source) if converter.codebase.implements(source, "SupportsRdfId") else ():
            if held.bean.type.simple in ("RdfKey", "SupportsRdfId", "SupportsRdfIdImpl"):
                fault = Fault("not-a-node", f"JAXB refuses the id holder {held.bean.label}", "Make it @XmlTransient.")
                yield fault.at(source.path, held.bean.line)


def _is_root(converter: Converter, source: JavaClass) -> bool:
    is_held, is_element = source.qualified in converter.held_classes, bool(source.annotation("XmlRootElement"))
    if source.annotation("RdfsClass"):
        return is_element or not is_held
    return is_element and not is_held and source.qualified in converter.carriers


def _node(converter: Converter, node: JavaClass) -> Iterator[Fault]:
    if not node.annotation("RdfsClass"):
        yield Fault("not-a-node", f"{node.name} has no @RdfsClass, so lifting throws", "Add one: it is not inherited.")
    top = converter.codebase.lineage(node)[-1]
    if not converter.codebase.implements(node, "SupportsRdfId") and top.extends in (None, "Object"):
        cure = "Implement it, with an @XmlTransient field for the id."
        yield Fault("not-a-node", f"{node.name} does not implement SupportsRdfId, so lifting throws", cure)
    imports = (
        name for heir in converter.codebase.lineage(node) for name in converter.codebase.files[heir.path].imports
    )
    for name in imports:
        if name.endswith(".SupportsRdfId") and name != f"{CONVERTER}.SupportsRdfId":
            cure = f"Import {CONVERTER}.SupportsRdfId."
            yield Fault("not-a-node", f"{node.name} has {name}, which the converter does not look for", cure)
    is_inner = node.nesting[1:] and "static" not in node.modifiers
    if "final" in node.modifiers or is_inner or not node.has_default_constructor:
        cure = "It needs a public constructor without arguments, and must be neither final nor an inner class."
        yield Fault("not-a-node", f"lowering cannot make an instance of {node.name}", cure)
