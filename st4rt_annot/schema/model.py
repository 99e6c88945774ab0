"""The schema graph: complex types, their members, and the global elements.

A *type id* is `{namespace}Name`, with braces even where the namespace is empty. An anonymous type adds its element in
brackets to whatever holds it: `{ns}(Booking)`, `{ns}Segment(Leg)`, and `{ns}LegGroup~(Leg)` inside a named group.
A *member id* is `Origin`, `@Id`, `text()` or `any()`, with `{namespace}` before a name from a foreign namespace.
A *key* names what a decision is about: a type id, or a type id, a slash and a member id.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Literal

from msgspec import Struct

from st4rt_annot.names import local_of

TEXT = "text()"
WILDCARD = "any()"

MemberKind = Literal["element", "attribute", "text", "wildcard"]


class Code(Struct, frozen=True):
    """One value of an enumeration."""

    value: str
    documentation: str = ""


class SimpleType(Struct, frozen=True):
    builtin: str  # the nearest built-in ancestor (of the items, for a list); "string" for a union of unlike types
    name: str = ""  # local name; empty if anonymous or built in
    is_list: bool = False
    codes: tuple[Code, ...] = ()
    patterns: tuple[str, ...] = ()  # XSD regular expressions, of which a value matches one
    documentation: str = ""


class Element(Struct, frozen=True):
    """An element declaration. With neither `type` nor `simple` it is xs:anyType, and may hold anything."""

    name: str  # qualified
    type: str | None = None  # a type id
    simple: SimpleType | None = None
    nillable: bool = False
    abstract: bool = False
    documentation: str = ""


class Member(Struct, frozen=True):
    """All that one type says about one name, however many branches of its content model repeat the name."""

    owner: str  # the id of the type that declares it
    id: str
    kind: MemberKind
    name: str = ""  # qualified; empty for text and wildcards
    type: str | None = None  # as in Element
    simple: SimpleType | None = None
    required: bool = False  # occurs in every valid instance of the owner
    repeated: bool = False  # for text: the content is mixed, so the text comes in pieces
    nillable: bool = False
    # For the head of a substitution group: every concrete global element that may stand here, itself included.
    # None for any other member. No element name belongs to two members that one type declares.
    substitutes: tuple[str, ...] | None = None
    default: str | None = None
    fixed: str | None = None
    documentation: str = ""

    @property
    def key(self) -> str:
        return f"{self.owner}/{self.id}"

    @property
    def label(self) -> str:
        """The name without its namespace: `Origin`, `@Id`, `text()` or `any()`."""
        if not self.name:
            return self.id
        return "@" + local_of(self.name) if self.kind == "attribute" else local_of(self.name)

    @property
    def element_names(self) -> tuple[str, ...]:
        """The qualified names of the elements that can stand for it; none for an attribute, a text or a wildcard."""
        if self.kind != "element":
            return ()
        return (self.name,) if self.substitutes is None else self.substitutes


class Particle(Struct, frozen=True):
    """A content model with its named groups expanded."""

    kind: Literal["sequence", "choice", "all", "member"]
    min_occurs: int = 1
    max_occurs: int | None = 1  # None is unbounded
    children: tuple["Particle", ...] = ()
    member: str = ""  # a member id, where kind is "member"


class ComplexType(Struct, frozen=True):
    id: str
    name: str  # local name; an anonymous type takes its element's
    namespace: str
    anonymous: bool = False
    abstract: bool = False
    base: str | None = None
    # Only those declared here, through groups too. A restriction declares none that its base has.
    # An extension may declare an element name again that its base has: document order tells the two apart.
    members: tuple[Member, ...] = ()
    # The ids of the declared elements and wildcards in document order, after those of the base.
    # Members that share a run can occur in any order among each other.
    runs: tuple[tuple[str, ...], ...] = ()
    particle: Particle | None = None  # of the declared members
    removed: frozenset[str] = frozenset()  # keys of inherited members that a restriction, here or above, forbids
    any_attribute: bool = False  # declared here
    documentation: str = ""
    file: str = ""
    line: int = 0


class Schema(Struct, frozen=True, dict=True):
    types: dict[str, ComplexType]  # by id, each after its base
    elements: dict[str, Element]  # the global ones, by qualified name
    files: tuple[Path, ...] = ()  # every file read, the entry files first
    # For each file and each schemaLocation or imported namespace in it, the file that it led to.
    references: dict[Path, dict[str, Path]] = {}
    prefixes: dict[str, str] = {}  # namespace to a prefix, the authors' own where they have one; main namespace first

    @property
    def main_namespace(self) -> str:
        return next(iter(self.prefixes), "")

    @cached_property
    def members(self) -> dict[str, Member]:
        """Every member by key."""
        return {member.key: member for owner in self.types.values() for member in owner.members}

    @cached_property
    def children(self) -> dict[str, list[str]]:
        """The ids of the types derived directly from each type."""
        children: dict[str, list[str]] = {type_id: [] for type_id in self.types}
        for derived in self.types.values():
            if derived.base:
                children[derived.base].append(derived.id)
        return children

    def lineage(self, type_id: str) -> list[ComplexType]:
        """The type's ancestors from the top down, then the type."""
        chain = [self.types[type_id]]
        while base := chain[-1].base:
            chain.append(self.types[base])
        return chain[::-1]

    def descendants(self, type_id: str) -> Iterator[ComplexType]:
        for child in self.children[type_id]:
            yield self.types[child]
            yield from self.descendants(child)

    def all_members(self, type_id: str) -> list[Member]:
        """The members that an instance may have, the inherited ones first."""
        removed = self.types[type_id].removed
        members = [member for ancestor in self.lineage(type_id) for member in ancestor.members]
        return [member for member in members if member.key not in removed] if removed else members

    def alternatives(self, member: Member) -> list[Element]:
        """The elements that can stand where an element member is declared."""
        if member.substitutes is None:
            return [Element(member.name, member.type, member.simple, member.nillable)]
        return [self.elements[name] for name in member.substitutes]

    def reachable(self, roots: Iterable[str]) -> set[str]:
        """The ids of the types that messages with these root elements can use, by xsi:type too, with their bases."""
        pending = [type_id for root in roots if (type_id := self.elements[root].type)]
        declared: set[str] = set()
        found: set[str] = set()
        while pending:
            type_id = pending.pop()
            if type_id in declared:
                continue
            declared.add(type_id)
            pending += [child for child in self.children[type_id] if not self.types[child].anonymous]
            for owner in self.lineage(type_id):
                if owner.id not in found:
                    found.add(owner.id)
                    for member in owner.members:
                        pending += [element.type for element in self.alternatives(member) if element.type]
        return found
