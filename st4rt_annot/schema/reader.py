"""Read XSD 1.0 and 1.1 files into the schema graph.

Only structure is read, straight from the XML: a validator's model of NeTEx takes a hundred times as long to build.
"""

import re
from collections.abc import Container, Sequence
from pathlib import Path

from st4rt_annot.errors import InputError
from st4rt_annot.names import XML, local_of, namespace_of, qualified
from st4rt_annot.schema.content import occurrences, runs
from st4rt_annot.schema.declarations import (
    ATTRIBUTES,
    MODEL_GROUPS,
    WILDCARD_DECLARATION,
    Content,
    Declarations,
    Declared,
    type_id,
)
from st4rt_annot.schema.documents import Documents, Node, load_documents
from st4rt_annot.schema.model import TEXT, WILDCARD, ComplexType, Member, MemberKind, Particle, Schema, SimpleType
from st4rt_annot.schema.simple_types import FACETS, MAX_DERIVATION, STRING

MAX_MEMBERS = 1_000_000  # in all types together; NeTEx has about 6,000

_BODY = (*MODEL_GROUPS, *ATTRIBUTES, "assert", "openContent")


def read_schema(paths: Sequence[Path], catalogs: Sequence[Path] = ()) -> Schema:
    documents = load_documents(paths, catalogs)
    declarations = Declarations(documents)
    reader = _TypeReader(documents, declarations)
    for (_, name), definition in documents.definitions.items():
        if definition.kind == "complexType":
            reader.named(name, definition, 0)
    while declarations.anonymous:
        pending = declarations.anonymous.popleft()
        reader.read(pending.id, pending.element.name(), pending.definition, pending.element, 0)
    if not reader.types and not declarations.elements:
        raise InputError("declares no element and no complex type", cure="Name the standard's main XSD.", file=paths[0])
    files = tuple(dict.fromkeys(document.path for document in documents.loaded))
    return Schema(reader.types, declarations.elements, files, documents.references, _prefixes(documents))


class _TypeReader:
    def __init__(self, documents: Documents, declarations: Declarations) -> None:
        self.types: dict[str, ComplexType] = {}
        self._documents = documents
        self._declarations = declarations
        self._inherited: dict[str | None, tuple[Member, ...]] = {None: ()}  # all members of each type
        self._member_count = 0

    def named(self, name: str, user: Node, depth: int) -> ComplexType:
        if type_id(name) not in self.types:
            self.read(type_id(name), local_of(name), self._documents.find("type", name, user), None, depth)
        return self.types[type_id(name)]

    def read(self, own_id: str, name: str, definition: Node, element: Node | None, depth: int) -> None:
        body = list(definition.children("simpleContent", "complexContent", *_BODY))
        mixed, base, text, restricts = definition.flag("mixed"), None, None, False
        if body and body[0].kind.endswith("Content") and body[0].kind != "openContent":
            mixed = mixed or body[0].flag("mixed")
            derivation = next(body[0].children("extension", "restriction"), None)
            if derivation is None:
                raise body[0].error(f"xs:{body[0].kind} is empty", "Add an extension or a restriction.")
            base, text = self._base(derivation, depth)
            restricts = base is not None and derivation.kind == "restriction"
            body = list(derivation.children(*_BODY, "simpleType", *FACETS))
            if derivation.kind == "extension" and not base and not text:  # of xs:anyType, which holds anything
                mixed = True
        inherited = self._inherited[base.id if base else None]
        content, attributes = self._content(body, own_id), self._attributes(body, definition)
        removed = base.removed if base else frozenset()
        if restricts:
            removed |= _forbidden(inherited, content, attributes)
        namespace = definition.document.namespace
        members, particle = _element_members(own_id, namespace, content, inherited if restricts else ())
        order = runs(particle, [member.id for member in members]) if particle else ()
        if (text or mixed) and not any(member.kind == "text" for member in inherited):
            members.append(Member(own_id, TEXT, "text", simple=text or STRING, required=bool(text), repeated=not text))
        known = {"", *(member.name for member in inherited if member.kind == "attribute")}
        members += [
            _member(own_id, "@" + _member_id(name, namespace, attributes), "attribute", declared)
            for name, declared in attributes.items()
            if name not in known and declared.use != "prohibited"
        ]
        self._count(len(members), definition)
        self._inherited[own_id] = (*inherited, *members)
        self.types[own_id] = ComplexType(
            id=own_id,
            name=name,
            namespace=namespace,
            anonymous=element is not None,
            abstract=definition.flag("abstract"),
            base=base.id if base else None,
            members=tuple(members),
            runs=order,
            particle=particle,
            removed=removed,
            any_attribute="" in attributes,
            documentation=definition.documentation() or (element.documentation() if element else ""),
            file=str(definition.document.path),
            line=definition.xml.sourceline or 0,
        )

    def _base(self, derivation: Node, depth: int) -> tuple[ComplexType | None, SimpleType | None]:
        name = derivation.resolve(derivation.get("base"))
        complex_type, simple = self._declarations.type_named(name, derivation)
        base = self.named(name, derivation, depth + 1) if complex_type and depth < MAX_DERIVATION else None
        ancestor, steps = base, 0
        while ancestor and ancestor.base:
            ancestor, steps = self.types[ancestor.base], steps + 1
        if max(depth, steps) >= MAX_DERIVATION:
            problem = f"this type derives from itself, or in more than {MAX_DERIVATION} steps"
            raise derivation.error(problem, "Derive it from another type.")
        return base, simple

    def _content(self, body: list[Node], own_id: str) -> Content:
        model = next((node for node in body if node.kind in MODEL_GROUPS), None)
        content = self._declarations.content(model, own_id) if model else Content("sequence")
        opening = next((node.xml for node in body if node.kind == "openContent"), None)
        if opening is None and model:
            opening = model.document.default_open_content
        if opening is None or opening.get("mode") == "none":
            return content
        wildcard = Content("member", 0, None, declarations=(WILDCARD_DECLARATION,))
        declarations = (*content.declarations, WILDCARD_DECLARATION)
        return Content(
            "sequence" if opening.get("mode") == "suffix" else "all", 1, 1, (content, wildcard), declarations
        )

    def _attributes(self, body: list[Node], definition: Node) -> dict[str, Declared]:
        attributes = self._declarations.attributes(body)
        defaults = definition.document.root.get("defaultAttributes")
        if defaults and definition.get("defaultAttributesApply") not in ("false", "0"):
            return attributes | self._declarations.attribute_group(definition.resolve(defaults), definition)
        return attributes

    def _count(self, members: int, definition: Node) -> None:
        self._member_count += members
        if self._member_count > MAX_MEMBERS:
            cure = "Name only the schema files that your messages need."
            raise definition.error(f"the schema has more than {MAX_MEMBERS:,} members", cure)


def _names(declared: Declared) -> tuple[str, ...]:
    return (declared.element.name, *(declared.substitutes or ()))


def _forbidden(inherited: tuple[Member, ...], content: Content, attributes: dict[str, Declared]) -> set[str]:
    """A restriction forbids the elements that it does not repeat, and the attributes that it prohibits."""
    kept = {declared.element.name for declared in content.declarations}
    return {
        member.key
        for member in inherited
        if (member.kind == "attribute" and member.name in attributes and attributes[member.name].use == "prohibited")
        or (
            member.kind in ("element", "wildcard")
            and member.name not in kept
            and kept.isdisjoint(member.substitutes or ())
        )
    }


def _element_members(
    owner: str, namespace: str, content: Content, restricted: tuple[Member, ...]
) -> tuple[list[Member], Particle | None]:
    """One member for each name in a content model, but for those that a restriction only repeats."""
    repeated = {member.name for member in restricted if member.kind in ("element", "wildcard")}
    by_name: dict[str, Declared] = {}
    for declared in content.declarations:
        name = declared.element.name
        if name not in repeated and not any(name in (member.substitutes or ()) for member in restricted):
            by_name.setdefault(name, declared)
    if not by_name:
        return [], None
    ids = {name: _member_id(name, namespace, by_name) if name else WILDCARD for name in by_name}
    # An element that could stand for two members belongs to the more specific one.
    holder = dict(ids)
    for name, declared in sorted(by_name.items(), key=lambda item: len(_names(item[1]))):
        for substitute in declared.substitutes or ():
            holder.setdefault(substitute, ids[name])

    def particle_of(part: Content) -> Particle:
        if part.kind != "member":
            return Particle(part.kind, part.min_occurs, part.max_occurs, tuple(map(particle_of, part.children)))
        if part.declarations[0].element.name not in ids:
            return Particle("sequence")
        holders = list(dict.fromkeys(holder[name] for name in _names(part.declarations[0])))
        if len(holders) == 1:
            return Particle("member", part.min_occurs, part.max_occurs, member=holders[0])
        return Particle(
            "choice", part.min_occurs, part.max_occurs, tuple(Particle("member", member=id_) for id_ in holders)
        )

    particle = particle_of(content)
    occurs = occurrences(particle)
    nillable = {declared.element.name for declared in content.declarations if declared.element.nillable}
    members = []
    for name, declared in by_name.items():
        own = None if declared.substitutes is None else tuple(s for s in declared.substitutes if holder[s] == ids[name])
        kind: MemberKind = "element" if name else "wildcard"
        members.append(_member(owner, ids[name], kind, declared, occurs[ids[name]], name in nillable, own))
    return members, particle


def _member_id(name: str, namespace: str, siblings: Container[str]) -> str:
    if namespace_of(name) == namespace:
        return local_of(name)
    if not namespace_of(name) and qualified(namespace, name) in siblings:
        return "{}" + name
    return name


def _member(
    owner: str,
    member_id: str,
    kind: MemberKind,
    declared: Declared,
    occurs: tuple[bool, bool] | None = None,
    nillable: bool = False,
    substitutes: tuple[str, ...] | None = None,
) -> Member:
    element = declared.element
    required, repeated = occurs or (declared.use == "required", False)
    return Member(
        owner=owner,
        id=member_id,
        kind=kind,
        name=element.name,
        type=element.type,
        simple=element.simple,
        required=required,
        repeated=repeated,
        nillable=nillable,
        substitutes=substitutes,
        default=declared.default,
        fixed=declared.fixed,
        documentation=element.documentation,
    )


def _prefixes(documents: Documents) -> dict[str, str]:
    authors = {XML: "xml"}
    for document in documents.loaded:
        for prefix, namespace in document.root.nsmap.items():
            if prefix and not re.fullmatch(r"tns|ns\d*|default", prefix):
                authors.setdefault(namespace, prefix)
    prefixes: dict[str, str] = {}
    for namespace in dict.fromkeys([*(document.namespace for document in documents.loaded), XML]):
        words = re.findall(r"[A-Za-z][A-Za-z0-9]{2,}", namespace)
        prefix = wanted = authors.get(namespace) or (words[-1].lower() if words else "plain")
        number = 1
        while prefix in ("default", *prefixes.values()):
            prefix = f"{wanted}{(number := number + 1)}"
        prefixes[namespace] = prefix
    return prefixes
