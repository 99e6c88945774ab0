"""Describe existing classes to the Java generator, which then writes what they need for the converter."""

from st4rt_annot.java.model import Binding, Held
from st4rt_annot.mapping.plan import Plan, Slot
from st4rt_annot.schema.model import Member, Schema
from st4rt_annot.sources.beans import Bean
from st4rt_annot.sources.converter import Converter
from st4rt_annot.sources.hosts import Hosts
from st4rt_annot.sources.jaxb import XmlProperty

_WHITESPACE_ADAPTERS = ("CollapsedStringAdapter", "NormalizedStringAdapter")


def binding_of(plan: Plan, hosts: Hosts, converter: Converter) -> Binding:
    forbidden = {key for type_id in plan.types for key in plan.schema.types[type_id].removed}
    held = {}
    for slot in (slot for planned in plan.types.values() for slot in planned.slots if slot.member.substitutes != ()):
        member, holder = slot.member, hosts.holders[slot.member.key]
        bean, is_shared = holder.bean, len(holder.names) > 1
        held[member.key] = Held(
            member.label if is_shared else bean.name,
            bean.name,
            member.element_names,
            _run(plan.schema, member) if is_shared or member.substitutes or bean.annotation("XmlMixed") else -1,
            is_plain=member.key not in forbidden and _is_plain(slot, holder, hosts, converter),
        )
    codebase = converter.codebase
    # A nested class of ours would hide a class of theirs, so the names of all these are taken too.
    imported = (name.rpartition(".")[2] for file in codebase.files.values() for name in file.imports)
    classes = {name: name for name in (*imported, *codebase.simple_names)}
    classes |= {type_id: source.qualified for type_id, source in hosts.classes.items()}
    taken = {type_id: [bean.name for bean in converter.beans(source)] for type_id, source in hosts.classes.items()}
    binaries = {type_id: source.binary for type_id, source in hosts.classes.items()}
    return Binding(classes, binaries, held, taken)


def is_theirs(bean: Bean, converter: Converter) -> bool:
    """Whether people have told the converter what to do with a field."""
    is_annotated = any(map(bean.annotation, ("RdfProperty", "RdfId", "Query")))
    return is_annotated or bean.name in converter.query_fields(bean.owner)


def _run(schema: Schema, member: Member) -> int:
    return next((number for number, run in enumerate(schema.types[member.owner].runs) if member.id in run), 0)


def _is_plain(slot: Slot, holder: XmlProperty, hosts: Hosts, converter: Converter) -> bool:
    """Whether the converter can read and fill the field itself, with no loss."""
    member, bean = slot.member, holder.bean
    if member.nillable or member.substitutes is not None or slot.marker or len(holder.names) > 1:
        return False
    if not bean.field or bean.field.shares_declaration or bean.field.initial is not None or not bean.getter:
        return False
    adapter = bean.annotation("XmlJavaTypeAdapter")
    if adapter and adapter.constant() not in _WHITESPACE_ADAPTERS:
        return False
    if is_theirs(bean, converter) or any(map(bean.annotation, ("Transient", "XmlElementRef", "XmlIDREF"))):
        return False
    if not member.type:
        return bool(member.simple) and not member.repeated and bean.type.name == "String"
    is_list = bean.type.simple == "List"
    return is_list == bean.type.is_list == member.repeated and converter.held(bean) is hosts.classes[member.type]
