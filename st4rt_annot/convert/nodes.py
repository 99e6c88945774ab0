"""What lifting makes: statements grouped by subject, and on request where each value of the message went."""

from lxml import etree
from msgspec import Struct

from st4rt_annot.convert.chains import name_from
from st4rt_annot.convert.shapes import Field, Form, Shape
from st4rt_annot.convert.terms import XML_SPACE, Pair
from st4rt_annot.mapping.plan import Composite
from st4rt_annot.names import XSI, local_of, namespace_of


class Block(Struct, eq=False):
    subject: str
    pairs: list[Pair]


class Node(Block, eq=False):
    """The node of an element, with the entries and link nodes that belong to it."""

    shape: Shape | None
    blocks: list[Block]
    hops: dict[str, Block] | None = None
    texts: dict[str, str] | None = None  # by `Slot.local`, where a key or a join needs them
    is_open: bool = True
    prefixes: dict[str, str] | None = None  # that its xs:QName values use, with their namespaces
    digests: dict[Field, int] | None = None  # of what each member holds, if it has a key or lies in a node that does

    def digest(self, field: Field, content: object) -> None:
        if self.digests is not None:
            self.digests[field] = hash((self.digests.get(field), content))

    def fields_of(self, composite: Composite) -> list[str] | None:
        texts = [(self.texts or {}).get(local, "").strip(XML_SPACE) for local in composite.slots]
        return texts if all(texts) else None

    def identity(self) -> str | None:
        composite = self.shape.identity if self.shape else None
        texts = self.fields_of(composite) if composite else None
        return name_from(composite.pattern, *texts) if composite and texts else None


Statement = tuple[Block, str, str]  # a node gets its name only when its key has been read


class Source(Struct, eq=False):
    """One value of a message, or an element that says something by being there."""

    element: etree._Element
    step: str  # `@name` for an attribute
    text: str
    node: Node
    field: Field | None = None
    form: Form | None = None
    local: Statement | None = None
    carriers: list[list[Statement]] = []  # each list carries the whole value
    obstacle: str | None = None  # why the join or key that it is part of does not carry it


def values_in(element: etree._Element) -> list[tuple[etree._Element, str, str]]:
    """Each attribute and text in an element, as the first three fields of a Source."""
    values = []
    for inner in element.iter():
        values += [(inner, "@" + local_of(name), text) for name, text in inner.items() if namespace_of(name) != XSI]
        texts = (inner.text, *(child.tail for child in inner))
        values += [(inner, "", text) for text in texts if text and text.strip(XML_SPACE)]
    return values
