"""Check the fields that meet on one node, its own and those flattened into it, and the chains that leave it."""

from collections.abc import Iterator

from st4rt_annot.checking.findings import Fault, Finding
from st4rt_annot.checking.names import shortener
from st4rt_annot.checking.vocabulary import LITERAL, Vocabulary
from st4rt_annot.mapping.model import Link
from st4rt_annot.sources.beans import Bean
from st4rt_annot.sources.converter import Converter, statement_of
from st4rt_annot.sources.model import Annotation, JavaClass

Stated = tuple[Bean, Annotation]


def check_structure(converter: Converter, vocabulary: Vocabulary | None) -> Iterator[Finding]:
    nodes = [source for source in converter.classes if source.annotation("RdfsClass")]
    for node in nodes:
        stated, findings = _gather(converter, node)
        yield from findings
        yield from _collisions(converter, stated)
        if vocabulary and "abstract" not in node.modifiers:
            yield from _chains(converter, vocabulary, node, stated)
    yield from _shared_links(converter)


def _gather(converter: Converter, node: JavaClass) -> tuple[list[Stated], list[Finding]]:
    """The annotated fields that write on a node, and the faults of the flattening that brings them there."""
    stated: list[Stated] = []
    findings = []
    entered: dict[str, int] = {}
    pending = [(node, frozenset([node.qualified]))]
    for source, above in pending:
        for bean in converter.beans(source):
            if statement := statement_of(bean):
                stated.append((bean, statement))
            if not (inner := converter.flattened(bean)):
                continue
            if inner.qualified in above or "abstract" in inner.modifiers:
                trouble = "contains itself" if inner.qualified in above else "is abstract"
                cause = f"{bean.label} flattens {inner.name}, which {trouble}, so lowering throws"
                findings.append(
                    Fault("bad-flattening", cause, "Give the field a property.").at(bean.owner.path, bean.line)
                )
            elif entered.setdefault(inner.qualified, 0) < 2:  # a second time shows every collision that a third would
                entered[inner.qualified] += 1
                pending.append((inner, above | {inner.qualified}))
    return stated, findings


def _collisions(converter: Converter, stated: list[Stated]) -> Iterator[Finding]:
    """Lowering follows properties alone, so on each node a property must lead to one field, or to one shared node."""
    first: dict[tuple[str, ...], tuple[Bean, str | None, str]] = {}
    for bean, statement in stated:
        hops = [*statement.nested("links"), statement]
        route: tuple[str, ...] = ()
        for hop in hops:
            name = hop.text("propertyName")
            route += (converter.expand(name, bean.owner) or name,)
            shared, marker = _shared_id(hop), hop.text("value")
            if route not in first:
                first[route] = (bean, shared, marker)
                continue
            other, others_shared, others_marker = first[route]
            if (shared is not None and shared == others_shared) or (
                marker and others_marker and marker != others_marker
            ):
                continue
            if not converter.is_ours(bean.owner, statement) or not converter.is_ours(other.owner, statement_of(other)):
                yield _collision(bean, other, name, is_link=hop is not statement).at(bean.owner.path, statement.line)
            break


def _collision(bean: Bean, other: Bean, name: str, *, is_link: bool) -> Fault:
    if bean is other:
        cause = f"{bean.label} is flattened into one node twice, so both places get the same value"
        return Fault("same-property", cause, f"Give a property to the fields that hold {bean.owner.name}.")
    if is_link:
        cause = f"{bean.label} and {other.label} each make their own node behind {name}, and lowering reads only one"
        return Fault("same-link", cause, "Move both fields into one class that is the node, or make the link Shared.")
    cause = f"{bean.label} and {other.label} both have {name} on one node, so each gets the values of both"
    return Fault("same-property", cause, "Give one of them another property.")


def _shared_id(link: Annotation) -> str | None:
    return link.text("sharedID") if link.constant("nodeType") == "Shared" else None


def _shared_links(converter: Converter) -> Iterator[Finding]:
    lists = (bean for source in converter.classes for bean in converter.own_beans(source) if bean.type.is_list)
    items = [content for bean in lists if statement_of(bean) for content in converter.contents(bean)]
    for source in converter.reached(heir for item in items for heir in (item, *converter.descendants(item))):
        for bean in converter.own_beans(source):
            statement = statement_of(bean)
            for link in statement.nested("links") if statement else ():
                if _shared_id(link) is not None:
                    cause = f"{bean.label} lies in a repeated element, so all its items meet in the one Shared node"
                    cure = "Make the link Anonymous, or move the fields that share it into a class of their own."
                    yield Fault("shared-link", cause, cure).at(source.path, link.line)


def _chains(converter: Converter, vocabulary: Vocabulary, node: JavaClass, stated: list[Stated]) -> Iterator[Finding]:
    def iri(annotation: Annotation | None, element: str, scope: JavaClass) -> str:
        return (converter.expand(annotation.text(element), scope) if annotation else None) or ""

    def class_of(source: JavaClass) -> str:
        return iri(source.annotation("RdfsClass"), "value", source)

    for bean, statement in stated:
        if converter.is_ours(bean.owner, statement):
            continue  # the mapping file is the place to check these, and to mend them
        hops = [
            Link(iri(hop, "propertyName", bean.owner), iri(hop, "rdfType", bean.owner))
            for hop in (*statement.nested("links"), statement)
        ]
        contents = [] if statement.text("value") else converter.contents(bean)
        value = [class_of(heir) for content in contents for heir in (content, *converter.descendants(content))]
        if not contents and bean.type.item.simple not in ("URI", "Object", "JAXBElement"):
            value = [LITERAL]
        for fault in vocabulary.chain([class_of(node)], hops, value, shortener(converter, bean.owner)):
            yield Fault(fault.rule, f"{bean.label}: {fault.cause}", fault.cure).at(bean.owner.path, statement.line)
