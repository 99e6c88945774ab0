"""Which class stands for which type of a schema, and which of its properties holds which member."""

from collections import deque

from msgspec import Struct

from st4rt_annot.schema.declarations import type_id
from st4rt_annot.schema.model import Member, Schema
from st4rt_annot.sources.jaxb import XmlName, XmlProperty, XmlView
from st4rt_annot.sources.model import JavaClass


class BoundClass(Struct, frozen=True):
    source: JavaClass
    type: str  # a type id
    # Each property that the class declares, with the member for each of its names that the schema has.
    properties: tuple[tuple[XmlProperty, tuple[tuple[XmlName, Member], ...]], ...]


def bind(jaxb: XmlView, schema: Schema) -> dict[str, BoundClass]:
    """The classes that stand for a type, by qualified name.

    A named type is found by its name. An anonymous one is found from the element that has it.
    """
    named = [(source, jaxb.type_name(source)) for source in jaxb.codebase.classes.values()]
    pending = deque((source, type_id(name)) for source, name in named if name and type_id(name) in schema.types)
    for (scope, element_name), source in jaxb.elements.items():
        element = schema.elements.get(element_name)
        if not scope and element and element.type and _may_stand_for(jaxb, source, schema, element.type):
            pending.append((source, element.type))
    bound: dict[str, BoundClass] = {}
    while pending:
        source, own_type = pending.popleft()
        if source.qualified in bound:
            continue
        members = _by_name(schema, own_type)
        properties = []
        for held in jaxb.properties(source):
            found = tuple((name, member) for name in held.names if (member := members.get((name.kind, name.name))))
            properties.append((held, found))
            for name, member in found:
                inner = member.type if member.name == name.name else schema.elements[name.name].type
                if inner and name.content and _may_stand_for(jaxb, name.content, schema, inner):
                    pending.append((name.content, inner))
        bound[source.qualified] = BoundClass(source, own_type, tuple(properties))
    return bound


def _may_stand_for(jaxb: XmlView, source: JavaClass, schema: Schema, own_type: str) -> bool:
    """Whether a class that holds an element is the class of the element's type, and not that of a supertype."""
    name = jaxb.type_name(source)
    if source.kind != "class" or (name and type_id(name) in schema.types):
        return False
    declared = source.annotation("XmlType")
    return schema.types[own_type].anonymous or not (declared and declared.texts("name"))


def _by_name(schema: Schema, own_type: str) -> dict[tuple[str, str], Member]:
    """A type's members by kind and XML name. Its own hide inherited ones of the same name."""
    members: dict[tuple[str, str], Member] = {}
    for member in schema.all_members(own_type):
        members |= {(member.kind, name): member for name in (*(member.substitutes or ()), member.name)}
    return members
