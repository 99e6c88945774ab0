"""The types of a spec made ready to run. Each is prepared when a message first uses it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from sys import intern

from st4rt_annot.convert.chains import Chain, Fact
from st4rt_annot.convert.datatypes import check_of, tokens_of
from st4rt_annot.convert.terms import LAYOUT_FACTS, XML_SPACE, iri
from st4rt_annot.errors import InputError
from st4rt_annot.names import local_of, namespace_of
from st4rt_annot.specs.spec_format import Content, Group, SlotSpec, Spec, TypeSpec

MAX_REMEMBERED = 1000  # answers to one question, for one type

Agenda = list[tuple["Field", str | None]]  # each with its `Field.shortcut`


class Form:
    """An element that can stand for a member, or the member itself if it is an attribute or text."""

    def __init__(self, name: str, content: Content) -> None:
        self.name, self.content, self.type = name, content, content.type
        self.check = check_of(content) if content.builtin else None
        self.has_prefixes = content.builtin == "QName"


def is_routed(slot: SlotSpec) -> bool:
    """Whether it takes one value, through links that it may share with other members of its node."""
    is_single = not (slot.repeated or slot.tokens or slot.inner or slot.contested)
    return is_single and any(meaning.links for meaning in slot.meanings)


class Field:
    """A slot. Subtypes share the fields of their base."""

    def __init__(self, slot: SlotSpec, number: int, shapes: "Shapes") -> None:
        self.slot, self.bit, self.local = slot, 1 << number, intern(iri(slot.local))
        self.label = ("@" if slot.member == "attribute" else "") + (local_of(slot.name) or slot.id)
        self.form = Form(slot.name, slot.content)
        builtin = shapes.builtin_inside(slot) if slot.meanings and not slot.split else None
        self.chains = [Chain(meaning, builtin) for meaning in slot.meanings]
        self.number = self.chains[0].number if self.chains else None
        # What the schema supplies for an empty element. The prefix of an xs:QName would be the schema's own.
        self.supplied = slot.implied if slot.member == "element" and not self.form.has_prefixes else None
        self.stable = re.compile(slot.stable).fullmatch if slot.stable else None
        self.marker = Fact(slot.marker) if slot.marker else None
        self.count = Chain(slot.count) if slot.count else None
        self.constants = [Fact(constant) for constant in slot.constants]
        self.is_routed = is_routed(slot)
        # All that is said of it is its local form, directly on the node.
        self.is_undecided = slot.keeps_local and not (slot.entries or slot.meanings or self.form.has_prefixes)
        self.inside = shapes.flattened(slot) if slot.kind == "flatten" else None
        self._shapes = shapes

    @cached_property
    def forms(self) -> dict[str, Form]:
        if self.slot.substitutes is None:
            return {self.slot.name: self.form}
        return {name: self._shapes.element(name) for name in self.slot.substitutes}

    def pieces(self, text: str) -> list[tuple[Chain, str]]:
        """What its meanings state of a text: each part of a split, each item of a list, or the whole."""
        if self.slot.split:
            return list(zip(self.chains, self.slot.split.split(text.strip(XML_SPACE)) or (), strict=False))
        return [(self.chains[0], piece) for piece in (tokens_of(text) if self.slot.tokens else [text])]

    def may_be_in(self, properties: frozenset[str]) -> bool:
        """Whether a node with these properties can give it a value, leaving joins and keys aside."""
        slot = self.slot
        is_stated = self.local in properties or (self.chains and self.chains[0].start in properties)
        return bool(is_stated or self.inside or slot.marker or slot.fixed or slot.default is not None)

    def shortcut(self, properties: frozenset[str]) -> str | None:
        """The property whose objects are its values just as they are, if there is one."""
        slot = self.slot
        if slot.marker or slot.count or slot.entries or slot.kind not in ("literal", "node"):
            return None
        if self.local in properties:
            return self.local
        if not self.chains or slot.contested or slot.split or slot.tokens or slot.inner:
            return None
        chain = self.chains[0]
        is_direct = not (chain.hops or chain.codes or chain.reference or chain.language)
        return chain.property if is_direct and chain.property in properties else None


class Shape:
    """A complex type with all that it inherits."""

    def __init__(self, type_id: str, lineage: Sequence[TypeSpec], fields: list[Field]) -> None:
        own = lineage[-1]
        self.id, self.rdf_class, self.fields = type_id, iri(own.rdf_class), fields
        self.is_decided = own.decided
        self.removed = sum(field.bit for field in fields if field.slot.id in own.removed) if own.removed else 0
        self.any_attribute = any(ancestor.any_attribute for ancestor in lineage)
        self.identity = own.identity
        self.constants = [Fact(constant) for ancestor in lineage for constant in ancestor.constants]
        self.joins = [(join.source, Chain(join.meaning)) for ancestor in lineage for join in ancestor.joins]
        self.attributes = {field.slot.name: field for field in fields if field.slot.member == "attribute"}
        self.text = next((field for field in fields if field.slot.member == "text"), None)
        self.children = [field for field in fields if field.slot.member in ("element", "wildcard")]
        self.children.sort(key=lambda field: field.slot.run)
        self.has_composites = bool(self.identity or self.joins)
        self.contested = [field for field in self.every_field() if field.slot.contested]
        self.contested_locals = frozenset(field.local for field in self.contested)
        self.announcers = [field for field in fields if field.marker or field.count]
        self.by_name: dict[str, Field] = {}
        for field in reversed(self.children):
            for name in (field.slot.name,) if field.slot.substitutes is None else field.slot.substitutes:
                self.by_name[name] = field
        self._groups = [ancestor.group for ancestor in lineage if ancestor.group]
        self._removed_ids = own.removed
        self._missing: dict[int, list[str]] = {}
        self._agendas: dict[frozenset[str], Agenda] = {}

    def every_field(self) -> Iterator[Field]:
        """Each field, followed by those flattened into it."""
        for field in self.fields:
            yield field
            if field.inside:
                yield from field.inside.every_field()

    @cached_property
    def restated(self) -> list[Field]:
        """The simple members that have meanings, which a local form may repeat."""
        return [field for field in self.every_field() if field.chains and field.slot.kind == "literal"]

    @cached_property
    def defaulted(self) -> list[Field]:
        """The attributes with a meaning whose value the schema supplies where a message leaves them out."""
        return [field for field in self.attributes.values() if field.chains and field.slot.implied]

    @cached_property
    def properties(self) -> frozenset[str]:
        """The properties of a node that lowering looks at."""
        chains = [chain for field in self.every_field() for chain in field.chains] + [chain for _, chain in self.joins]
        return frozenset({field.local for field in self.every_field()} | {chain.start for chain in chains})

    def agenda(self, properties: frozenset[str], everything: bool) -> Agenda:
        """What lowering has to look at on a node with these properties, in document order.

        Nodes of one type mostly have the same few of its many members, so this is worked out once for them.
        """
        if everything:
            fields = sorted(self.fields, key=lambda field: field.slot.run)
            return [(field, None) for field in fields if field.local in properties or not self.removed & field.bit]
        if (found := self._agendas.get(properties)) is None:
            fields = [field for field, _ in self.agenda(properties, True) if field.may_be_in(properties)]
            found = [(field, field.shortcut(properties)) for field in fields]
            if len(self._agendas) < MAX_REMEMBERED:
                self._agendas[properties] = found
        return found

    def missing(self, present: int) -> list[str]:
        """What an element needs beside the fields whose bits are set."""
        if (found := self._missing.get(present)) is None:
            ids = {field.slot.id for field in self.fields if field.bit & present}
            lacking: list[tuple[str, ...]]
            lacking = [(field.slot.id,) for field in self.fields if field.slot.required and field.slot.id not in ids]
            lacking += [choice for group in self._groups for choice in _lacking(group, ids)]
            labels = {field.slot.id: field.label for field in self.fields}
            found = [
                " or ".join(labels.get(member, member) for member in choice)
                for choice in dict.fromkeys(lacking)
                if not any(member in self._removed_ids for member in choice)
            ]
            if len(self._missing) < MAX_REMEMBERED:
                self._missing[present] = found
        return found


def _lacking(part: Group | str, present: set[str]) -> list[tuple[str, ...]]:
    """The members that a part of a content model still needs; of those in one tuple, any will do."""
    if isinstance(part, str):
        return [] if part in present else [(part,)]
    begun = [inner for inner in part.parts if _is_begun(inner, present)]
    if part.optional and not begun:
        return []
    if part.kind == "sequence":
        return [choice for inner in part.parts for choice in _lacking(inner, present)]
    branches = [_lacking(inner, present) for inner in begun or part.parts]
    if begun or not all(branches):
        return min(branches, key=len)
    return [tuple(dict.fromkeys(member for branch in branches for member in branch[0]))] if branches else []


def _is_begun(part: Group | str, present: set[str]) -> bool:
    return part in present if isinstance(part, str) else any(_is_begun(inner, present) for inner in part.parts)


class Shapes(dict[str, Shape]):
    """By type id."""

    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        self.roots = frozenset(spec.head.roots)
        self.type = cache(spec.types.get)
        self.element = cache(lambda name: Form(name, spec.elements.get(name)))
        self.known = set(LAYOUT_FACTS)  # the properties that the shapes so far state
        self._fields: dict[str | None, list[Field]] = {None: []}

    def __missing__(self, type_id: str) -> Shape:
        shape = Shape(type_id, self.lineage(type_id), self._fields_of(type_id))
        chains = [*(chain for _, chain in shape.joins), *(constant.chain for constant in shape.constants)]
        for field in shape.every_field():
            self.known.add(field.local)
            facts = (field.marker, *field.constants)
            chains += filter(None, (*field.chains, field.count, *(fact.chain for fact in facts if fact)))
        self.known.update(*(chain.properties for chain in chains))
        self[type_id] = shape
        return shape

    def _fields_of(self, type_id: str | None) -> list[Field]:
        if type_id and type_id not in self._fields:
            inherited = self._fields_of(self.type(type_id).base)
            slots = enumerate(self.type(type_id).slots, len(inherited))
            self._fields[type_id] = inherited + [Field(slot, number, self) for number, slot in slots]
        return self._fields[type_id]

    def type_named(self, name: str) -> str | None:
        """The id of the type that a qualified name in xsi:type stands for, if the spec has it."""
        type_id = f"{{{namespace_of(name)}}}{local_of(name)}"
        return type_id if self.spec.types.has(type_id) else None

    def lineage(self, type_id: str) -> list[TypeSpec]:
        """The type's ancestors from the top down, then the type."""
        ids = [type_id]
        while base := self.type(ids[-1]).base:
            if base in ids:
                raise InputError(f"{base} derives from itself", cure="Generate the spec again.", file=self.spec.name)
            ids.append(base)
        return [self.type(ancestor) for ancestor in reversed(ids)]

    def family(self, type_id: str) -> list[str]:
        """The type and all that xsi:type can put in its place."""
        family = [type_id]
        for relative in family:
            family += [derived for derived in self.type(relative).derived if derived != type_id]
        return family

    def builtin_inside(self, slot: SlotSpec) -> str | None:
        """The built-in type of a member, or of the value in it if it is a wrapper."""
        content = slot.content
        for step in slot.inner:
            lineage = self.lineage(content.type) if content.type else ()
            content = next((inner.content for own in lineage for inner in own.slots if inner.id == step), Content())
        return content.builtin

    def flattened(self, slot: SlotSpec) -> Shape:
        type_id = slot.content.type or ""
        fields = [Field(child, number, self) for number, child in enumerate(slot.children)]
        return Shape(type_id, self.lineage(type_id), fields)
