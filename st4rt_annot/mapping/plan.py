"""The plan: the RDF that a mapping makes of a message. Java, specs and the converter only render it.

An element of a complex type is a *node* with one class, unless it is flattened. Each member of a node is a *slot*,
which is written in one or both of two forms:

- Its *meanings*, in the reference ontology. Another standard reads these.
- Its *local form*, directly on the node under `Slot.local`. It loses nothing, so it is all that an undecided member
  needs. A decided member has it too where the meanings alone would not give the XML back.

Lowering takes a slot's local form where the node has one, and else its meanings.

The object of a local form is the child node, or the text as a plain literal, spelled as in the message. With
`Slot.entries` it is instead an *entry*: a node of class ENTRY with that object as its VALUE, beside layout facts.
A child node that is not behind an entry bears its layout facts itself. The layout facts are:

- POSITION, if `Slot.ordered`: an xsd:int that counts from 1 within the member's run. A piece of mixed text has the
  number of elements before it.
- ELEMENT, on a root and where the member has substitutes: the element's qualified name.
- TYPE, where the element has an xsi:type: that type's qualified name.
- NIL, where the element has an xsi:nil: its text.
- MARKUP, in place of VALUE: the whole element as XML, for a wildcard, and for xs:anyType with attributes or children.

A node also has an ATTRIBUTE entry (ELEMENT is the name, VALUE the text) for each attribute that its type does not
declare, such as xsi:schemaLocation. The root node has ROOT, with the text "true".
"""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from st4rt_annot.mapping.model import Constant, Decision, Meaning, Settings
from st4rt_annot.mapping.patterns import Pattern
from st4rt_annot.schema.model import Member, Schema

# One namespace for all mappings, so that the order of nodes carries over from one standard to another.
LAYOUT = "urn:st4rt-annot:layout#"
ENTRY = LAYOUT + "Entry"
VALUE = LAYOUT + "value"
POSITION = LAYOUT + "position"
ELEMENT = LAYOUT + "element"
TYPE = LAYOUT + "type"
NIL = LAYOUT + "nil"
MARKUP = LAYOUT + "markup"
ATTRIBUTE = LAYOUT + "attribute"
ROOT = LAYOUT + "root"

INSTANCES = "http://it2rail.org/id/"  # where the ST4RT converter puts its nodes

SlotKind = Literal[
    "literal",  # an attribute, text, or an element of a simple type or xs:anyType
    "node",  # an element of a complex type; substitutes of another kind go into entries as for "literal"
    "flatten",  # one element of one complex type, whose members are `children`; its local form is the text "true"
    "wildcard",
    "ignored",
]


class Slot(Struct, frozen=True):
    member: Member
    kind: SlotKind
    local: str  # the property of the local form
    keeps_local: bool = True  # the local form is always written
    # Otherwise it is written only for a text that does not match this expression in full, because RDF tools respell
    # such typed literals (`01` as `1`). With None it is never written.
    stable: str | None = None
    entries: bool = False
    ordered: bool = False
    # Links include those of the flattened elements above. A chain is written only when it has a value to carry.
    # A text is trimmed first if the meaning has a datatype, codes or a reference, or the slot has `tokens` or `split`.
    # One that is then empty, or does not fit the codes or the pattern, gives no statement.
    # An element that is empty and not nil stands for the schema's default, and its local form stays the empty text.
    meanings: tuple[Meaning, ...] = ()
    split: Pattern | None = None  # its fields go to `meanings`, one each; without it there is at most one meaning
    tokens: bool = False  # an xs:list: each item is a value of its own
    # For a wrapper that cannot be flattened (it repeats, or its type varies): it is a node in the local form, and the
    # meaning's values are the texts or nodes that these members lead to. Lowering makes a wrapper for each value
    # where the wrapper repeats, and else one for all.
    inner: tuple[Member, ...] = ()
    # Another slot of the node may write where this one reads. If any contested slot of the node has a local form,
    # no contested slot is lowered from its meanings.
    contested: bool = False
    lowers: bool = True  # False where an earlier slot takes the values of the very same chain
    marker: Constant | None = None  # stated if the member is present; without it or a local form, nothing is lowered
    count: Meaning | None = None  # lifted as an xsd:integer unless the member is absent; never lowered
    default: str | None = None  # lowered if there is no value, into an element that is written anyway
    children: tuple["Slot", ...] = ()  # of "flatten": all the members of its type, inherited ones first
    constants: tuple[Constant, ...] = ()  # of "flatten": those of its type, stated if the element is present

    @property
    def supplied(self) -> str | None:
        """The default that its meanings state for an empty element, in the plain case that every engine runs."""
        member = self.member
        is_plain = member.kind == "element" and member.simple and member.simple.builtin != "QName"
        return (member.fixed or member.default) if self.meanings and is_plain and member.substitutes is None else None


class Composite(Struct, frozen=True):
    """A text made of several single literal slots of a node. It exists only if all of them have a value."""

    pattern: Pattern
    slots: tuple[str, ...]  # `Slot.local` for each field of the pattern; they may be children of flattened slots


class Join(Struct, frozen=True):
    """Several members stated as one value. Their slots keep the local form, and lowering fills those still empty."""

    source: Composite
    meaning: Meaning


class TypePlan(Struct, frozen=True):
    """How instances of one complex type are lifted. Slots, constants and joins add to those of its base."""

    id: str
    rdf_class: str  # the decided class, or else `local_class`; relatives may share a decided class
    local_class: str  # unique to the type
    slots: tuple[Slot, ...]  # one for each declared member, in the same order
    # The node's IRI, own or inherited, with each field trimmed and percent-encoded (all but letters, digits, `-._~`).
    # Lowering fills fields that are still empty from an IRI that fits. Without it, any unique IRI will do.
    identity: Composite | None = None
    constants: tuple[Constant, ...] = ()
    joins: tuple[Join, ...] = ()


class Plan(Struct, frozen=True):
    schema: Schema
    settings: Settings
    types: dict[str, TypePlan]  # by id, each after its base; only those that the roots reach
    roots: tuple[str, ...]  # the concrete global elements that a message may start with
    prefixes: dict[str, str]  # prefix to RDF namespace: the mapping's, the standard ones, "local" and "layout"
    decisions: dict[str, Decision] = {}  # not to be rendered: Java records them, so that it can be read back

    def all_slots(self, type_id: str) -> list[Slot]:
        """The slots of a type, the inherited ones first, whether or not a restriction forbids them."""
        return [slot for ancestor in self.schema.lineage(type_id) for slot in self.types[ancestor.id].slots]


def walk(slots: Iterable[Slot]) -> Iterator[Slot]:
    """Each slot, followed by those flattened into it."""
    for slot in slots:
        yield slot
        if slot.children:
            yield from walk(slot.children)
