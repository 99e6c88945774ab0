"""Name each value of a message that did not arrive in another standard, and say why."""

from collections.abc import Iterator

from lxml import etree
from msgspec import Struct

from st4rt_annot.convert.lifting import Lifting
from st4rt_annot.convert.lowering import Lowering
from st4rt_annot.convert.nodes import Node, Source
from st4rt_annot.convert.shapes import Field
from st4rt_annot.convert.terms import XML_SPACE, Triple, bare, short_name
from st4rt_annot.convert.wording import excerpt
from st4rt_annot.convert.xmltext import steps_of
from st4rt_annot.names import local_of

_Carrier = tuple[Triple, ...]


class Lost(Struct, frozen=True):
    """A value of the source that did not arrive. Its text is empty if it is an element that holds nothing."""

    path: str
    line: int | None
    text: str
    reason: str

    def __str__(self) -> str:
        return f"{self.path}{f' = {excerpt(self.text)}' if self.text else ''} ({self.reason})"


def lost_values(lifting: Lifting, lowering: Lowering | None) -> list[Lost]:
    account = _Account(lifting, lowering)
    return [
        Lost(account.paths.of(source), source.element.sourceline, source.text, reason)
        for source, reason in (*account.written_out(), *account.implied())
    ]


class _Paths(dict[etree._Element, str]):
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


class _Account:
    def __init__(self, lifting: Lifting, lowering: Lowering | None) -> None:
        self._lifting, self.paths = lifting, _Paths()
        self._used = set(lowering.used if lowering else ())
        self._written = lowering.nodes if lowering else []
        self._reached = {term for subject, _, term in self._used for term in (subject, term)}

    def written_out(self) -> Iterator[tuple[Source, str]]:
        """Of the values that the message spells out, those that are lost."""
        taken: set[tuple[object, ...]] = set()
        for source in self._lifting.sources or ():
            if source.local and (source.local[0].subject, *source.local[1:]) in self._used:
                continue
            if not source.text.strip(XML_SPACE) and _is_blank_text(source):
                continue
            arrived = next(filter(self._used.issuperset, _carriers(source)), None)
            if arrived is None:
                yield source, self._reason(source)
            elif source.text:
                # Equal values of one chain are one statement, which brings only one of them across. The fields of a
                # join or a key share theirs by design.
                field = source.field
                is_own = field and field.chains and arrived[-1][1] == field.chains[-1].property
                key = (source.node, None if is_own else field, arrived)
                if key in taken or len(set(arrived)) < len(arrived):
                    yield source, "it repeats a value, which RDF states once"
                taken.add(key)

    def implied(self) -> Iterator[tuple[Source, str]]:
        """Of the values that the source's schema supplies, those that the target does not assume too."""
        shapes = {shape for _, shape in self._written} if self._lifting.implied else ()
        assumed = {
            statement
            for shape in shapes
            for field in shape.restated
            for statement in _statements(field, field.slot.default or field.slot.implied or "")
        }
        for source in self._lifting.implied:
            is_assumed = source.field and assumed.issuperset(_statements(source.field, source.text))
            if not is_assumed and source.node.subject in self._reached:
                yield source, "it is the schema's default, which is not lifted"

    def _reason(self, source: Source) -> str:
        if source.field is None:
            return "the schema does not declare it"
        if source.field.slot.kind == "ignored":
            return "the mapping ignores it"
        if source.carriers:
            link = self._broken_link(source.node)
            if ((link or source).node, (link or source).field) in self._lifting.keys.repeated:
                return "it repeats an earlier element with the same key"
            if link is None:
                return f"the target does not take {self._unread(source)} here"
            cause = f"whose {self._unread(link)} the target does not take" if link.carriers else "which has no meaning"
            return f"it lies in {self.paths.of(link)}, {cause}"
        if source.obstacle and not source.field.chains:
            return source.obstacle if source.text.strip() else "it is empty, so nothing is stated"
        if not (source.form and source.field.chains):
            return "no meaning in the ontology"
        return "outside the mapping's codes or pattern" if source.text.strip() else "it is empty, so nothing is stated"

    def _broken_link(self, node: Node) -> Source | None:
        """The outermost of the elements around a value that the target took nothing of."""
        broken = None
        while node.subject not in self._reached and node in self._lifting.links:
            broken = self._lifting.links[node]
            node = broken.node
        return broken

    def _unread(self, source: Source) -> str:
        unread = dict.fromkeys(statement[1] for statement in _carriers(source)[0] if statement not in self._used)
        return ", ".join(short_name(name) if name[0] == "<" else "the node's IRI" for name in unread)


def _carriers(source: Source) -> list[_Carrier]:
    return [tuple((block.subject, name, term) for block, name, term in carrier) for carrier in source.carriers]


def _statements(field: Field, text: str) -> Iterator[tuple[str, str]]:
    return ((chain.property, bare(term)) for chain, piece in field.pieces(text) if (term := chain.encode(piece)))


def _is_blank_text(source: Source) -> bool:
    """Whether it is the space between mixed elements, or the absent text of an element that has attributes."""
    is_text = source.field is not None and source.field.slot.member == "text"
    return is_text and bool(len(source.element) or source.element.keys())
