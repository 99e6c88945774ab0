"""Convert a message from one standard to another, and account for each of its values."""

from collections.abc import Iterator

from lxml import etree
from msgspec import Struct

from st4rt_annot.convert.files import Input, read_whole
from st4rt_annot.convert.graph import Graph, triples_of
from st4rt_annot.convert.lifting import Lifting
from st4rt_annot.convert.nodes import Source, excerpt
from st4rt_annot.convert.standard import Standard, collector_paused
from st4rt_annot.convert.terms import XML_SPACE, Triple
from st4rt_annot.convert.xmltext import steps_of
from st4rt_annot.names import local_of, split_iri
from st4rt_annot.xmlfile import parse_xml_bytes


class Lost(Struct, frozen=True):
    """A value of the source that did not arrive. Its text is empty if it is an element that holds nothing."""

    path: str
    line: int | None
    text: str
    reason: str

    def __str__(self) -> str:
        return f"{self.path}{f' = {excerpt(self.text)}' if self.text else ''} ({self.reason})"


class Conversion(Struct, frozen=True):
    xml: str | None  # None if no root element of the target fits
    lost: list[Lost]
    missing: list[str]  # the path of each required member of the target that stayed empty
    errors: list[str]  # why the result is invalid
    warnings: list[str]  # where the source is invalid, or a node is written as a type of another class

    @property
    def is_valid(self) -> bool:
        return not self.errors


@collector_paused()
def convert_message(source: Standard, target: Standard, message: Input, root: str | None = None) -> Conversion:
    """`root` names the target's root element, for where the classes leave that open."""
    content, file = read_whole(message)
    lifting = traced(source, content, file)
    graph = Graph(triples_of(lifting.nodes), file)
    warnings = lifting.warnings.lines(file)
    node, choice = target.chooser.roots(graph, target.root_named(root))[0]
    if choice is None:
        error = f"{target.no_root(graph, [node])}: give both roots one class, or name the element with --root"
        return Conversion(None, list(_lost(lifting.sources or [], set())), [], [error], warnings)
    lowered, lowering = target.lower_from(graph, node, choice)
    lost = list(_lost(lifting.sources or [], set(lowering.used)))
    warnings += lowering.recast
    return Conversion(lowered.xml, lost, lowered.missing, target.check(lowered.xml.encode()), warnings)


def traced(standard: Standard, content: bytes, file: str) -> Lifting:
    lifting = Lifting(standard.shapes, traced=True)
    lifting.message(parse_xml_bytes(content, file), file)
    return lifting


class Paths(dict[etree._Element, str]):
    """The path of each element, worked out for all siblings at once."""

    def __missing__(self, element: etree._Element) -> str:
        parent = element.getparent()
        if parent is None:
            return "/" + local_of(str(element.tag))
        above, siblings = self[parent], list(parent)
        steps = steps_of([str(sibling.tag) for sibling in siblings])
        self.update((sibling, f"{above}/{step}") for sibling, step in zip(siblings, steps, strict=True))
        return self[element]

    def of(self, source: Source) -> str:
        return self[source.element] + (f"/{source.step}" if source.step else "")


def _lost(sources: list[Source], used: set[Triple]) -> Iterator[Lost]:
    paths = Paths()
    taken: set[tuple[object, ...]] = set()
    for source in sources:
        if source.local and (source.local[0].subject, *source.local[1:]) in used:
            continue
        if not source.text.strip(XML_SPACE) and _is_blank_text(source):
            continue
        carriers = [tuple((block.subject, name, term) for block, name, term in carrier) for carrier in source.carriers]
        arrived = next((carrier for carrier in carriers if used.issuperset(carrier)), None)
        if arrived:
            # Equal values of a repeated member are one statement, which brings only one of them across.
            key = (source.node, source.field, arrived)
            if (key not in taken and len(set(arrived)) == len(arrived)) or not source.text:
                taken.add(key)
                continue
        reason = "it repeats a value, which RDF states once" if arrived else _reason(source, carriers, used)
        yield Lost(paths.of(source), source.element.sourceline, source.text, reason)


def _is_blank_text(source: Source) -> bool:
    """Whether it is the space between mixed elements, or the absent text of an element that has attributes."""
    is_text = source.field is not None and source.field.slot.member == "text"
    return is_text and bool(len(source.element) or source.element.keys())


def _reason(source: Source, carriers: list[tuple[Triple, ...]], used: set[Triple]) -> str:
    if source.field is None:
        return "the schema does not declare it"
    if source.field.slot.kind == "ignored":
        return "the mapping ignores it"
    if not carriers:
        is_unfit = source.form and source.field.chains and source.text.strip()
        return "outside the mapping's codes or pattern" if is_unfit else "no meaning in the ontology"
    unread = dict.fromkeys(statement[1] for statement in carriers[0] if statement not in used)
    names = ", ".join(split_iri(name[1:-1])[1] if name[0] == "<" else "the node's IRI" for name in unread)
    return f"the target does not take {names} here"
