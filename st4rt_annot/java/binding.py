"""Name a class for each type and root element, and a field for each member."""

from collections import Counter
from typing import Literal

from msgspec import Struct

from st4rt_annot.java.content import Content, XmlField
from st4rt_annot.java.fields import is_qname, keeps_namespaces
from st4rt_annot.java.model import Binding, Held
from st4rt_annot.java.names import MAX_LENGTH, RESERVED_CLASSES, RESERVED_FIELDS, Names, class_name, field_name
from st4rt_annot.mapping.plan import Plan
from st4rt_annot.names import local_of, namespace_of
from st4rt_annot.schema.model import ComplexType, Member


class Roots(Struct, frozen=True):
    """A root needs a class with @XmlRootElement, for the converter's writer and to know its own name."""

    of_type: dict[str, str]  # by type id: the only root element that has the type
    subclasses: dict[str, str]  # by element, where several have one type: the name of a class of its own


def name_classes(plan: Plan) -> tuple[dict[str, str], Roots]:
    schema = plan.schema
    names = Names(RESERVED_CLASSES)
    main = schema.main_namespace
    owners = [schema.types[type_id] for type_id in plan.types]
    # Named types choose first, then those of global elements.
    owners.sort(key=lambda owner: (owner.anonymous, "}(" not in owner.id, owner.namespace != main, owner.id))
    uses = Counter(owner.name for owner in owners)
    classes = {owner.id: names.fresh(*_wishes(plan, owner, uses[owner.name] > 1)) for owner in owners}
    by_type: dict[str, list[str]] = {}
    for root in plan.roots:
        if (type_id := schema.elements[root].type) and not schema.types[type_id].abstract:
            by_type.setdefault(type_id, []).append(root)
    subclasses = {
        root: names.fresh(
            name := class_name(local_of(root)), name + "Element", _prefix(plan, namespace_of(root)) + name
        )
        for roots in by_type.values()
        for root in (roots if roots[1:] else ())
    }
    return classes, Roots({type_id: roots[0] for type_id, roots in by_type.items() if not roots[1:]}, subclasses)


def _wishes(plan: Plan, owner: ComplexType, is_ambiguous: bool) -> list[str]:
    name = class_name(owner.name)
    if not is_ambiguous:
        return [name, name + "Type"]
    if owner.anonymous and "}(" not in owner.id:
        return [class_name(local_of(owner.id.rpartition("(")[0]))[-MAX_LENGTH // 2 :].lstrip("0123456789") + name]
    return [name, name + "Element" if owner.anonymous else _prefix(plan, owner.namespace) + name, name + "Type"]


def _prefix(plan: Plan, namespace: str) -> str:
    return class_name(plan.schema.prefixes.get(namespace, ""))


def bind(plan: Plan, content: Content, classes: dict[str, str]) -> tuple[Binding, dict[XmlField, str]]:
    """The binding, and the name of the property for each field."""
    schema = plan.schema
    scopes: dict[str | None, Names] = {None: Names(RESERVED_FIELDS)}
    properties: dict[XmlField, str] = {}
    held: dict[str, Held] = {}
    taken: dict[str, list[str]] = {}
    for type_id, fields in content.fields.items():
        names = scopes[type_id] = Names(outer=scopes[schema.types[type_id].base])
        properties |= {field: names.fresh(*_field_wishes(field)) for field in fields}
        taken[type_id] = []
        for field in fields:
            name = properties[field]
            hidden = names.fresh(name + "Xml")
            taken[type_id] += [name, hidden]
            for member in field.members:
                elements = member.element_names
                qnames: Literal["names", "texts"] = "names" if keeps_namespaces(schema, field, member) else "texts"
                if field.is_shared:
                    held[member.key] = Held(
                        _member_name(member), hidden, elements, content.runs[member.key], qnames=qnames
                    )
                else:
                    held[member.key] = Held(name, hidden, elements, is_plain=_is_plain(member), qnames=qnames)
    binaries = {type_id: f"{plan.settings.package}.{name}" for type_id, name in classes.items()}
    return Binding(classes, binaries, held, taken), properties


def _is_plain(member: Member) -> bool:
    is_string = member.simple and not member.nillable and not is_qname(member.simple)
    return member.substitutes is None and bool(member.type or is_string)


def _field_wishes(field: XmlField) -> list[str]:
    first = field.members[0]
    if field.is_shared:
        labels = [local_of(member.name) or "any" for member in field.members]
        return ["content" if field.is_mixed or labels[3:] else field_name(" or ".join(labels))]
    name = _member_name(first)
    return [name, field_name(name + (" attribute" if first.kind == "attribute" else " value"))]


def _member_name(member: Member) -> str:
    if member.name:
        return field_name(local_of(member.name))
    return "any" if member.kind == "wildcard" else "text" if member.repeated else "value"
