"""Work out the plan from a schema and its mapping."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from st4rt_annot.errors import InputError, did_you_mean
from st4rt_annot.mapping.contests import settle
from st4rt_annot.mapping.literals import with_datatype
from st4rt_annot.mapping.local_terms import LocalTerms
from st4rt_annot.mapping.model import Link, Mapping
from st4rt_annot.mapping.patterns import Pattern
from st4rt_annot.mapping.plan import LAYOUT, Composite, Join, Plan, Slot, TypePlan, walk
from st4rt_annot.mapping.slots import Context, SlotMaker, Unfit, find_member, pattern_of
from st4rt_annot.names import STANDARD_PREFIXES, local_of
from st4rt_annot.schema.model import ComplexType, Schema


def build_plan(schema: Schema, mapping: Mapping) -> Plan:
    """Raises InputError for a decision of the user's that cannot apply."""
    terms = LocalTerms(schema, mapping)
    maker = SlotMaker(schema, mapping, terms)
    roots = resolve_roots(schema, mapping.settings.roots, mapping.path)
    types: dict[str, TypePlan] = {}
    for owner in covered_types(schema, roots):
        try:
            types[owner.id] = _type_plan(owner, schema, maker, terms.classes[owner.id], types)
        except Unfit as unfit:
            raise maker.error(owner.id, unfit) from None
    return Plan(
        schema,
        replace(mapping.settings, roots=roots),
        settle(schema, types),
        roots or tuple(name for name, element in schema.elements.items() if not element.abstract),
        STANDARD_PREFIXES | mapping.prefixes | {"local": mapping.settings.namespace, "layout": LAYOUT},
        mapping.decisions,
    )


def resolve_roots(schema: Schema, names: Sequence[str], file: Path | None) -> tuple[str, ...]:
    """The global elements with these names. A local name will do, and of several the main namespace's wins."""
    concrete = [name for name, element in schema.elements.items() if not element.abstract]
    main = f"{{{schema.main_namespace}}}"
    roots = []
    for name in names:
        local = local_of(name).rpartition(":")[2]
        alike = [known for known in concrete if local_of(known) == local]
        prefixed = {f"{schema.prefixes.get(known[1:].rpartition('}')[0])}:{local}": known for known in alike}
        found = [known for known in alike if known in (name, prefixed.get(name))]
        found = found or [known for known in alike if known.startswith(main)] or alike
        if not found:
            cure = did_you_mean(local, map(local_of, concrete), "Name a global element that is not abstract.")
            raise InputError(f"the schema has no root element {local}", cure=cure, file=file)
        if len(found) > 1:
            raise InputError(f"several namespaces have {local}", cure=f"Write {' or '.join(prefixed)}.", file=file)
        roots.append(found[0])
    return tuple(dict.fromkeys(roots))


def covered_types(schema: Schema, roots: Sequence[str]) -> list[ComplexType]:
    reached = schema.reachable(roots) if roots else schema.types.keys()
    return [owner for owner in schema.types.values() if owner.id in reached]


def _type_plan(
    owner: ComplexType, schema: Schema, maker: SlotMaker, local_class: str, planned: dict[str, TypePlan]
) -> TypePlan:
    decision, context = maker.decision(owner.id), Context(local_class, (owner.id,))
    slots = tuple(maker.slot(member, context, maker.decision(member.key)) for member in owner.members)
    identity = planned[owner.base].identity if owner.base else None
    joins: list[Join] = []
    if decision.key or decision.iri or decision.joins:
        every_slot = [*(slot for above in schema.lineage(owner.id)[:-1] for slot in planned[above.id].slots), *slots]
        if decision.key or decision.iri:
            identity = _composite(maker.identity(owner.id), every_slot)
        joins += _joins(owner.id, every_slot, (), maker)
    for slot in walk(slots):
        if slot.kind == "flatten":
            for ancestor in schema.lineage(slot.member.type or ""):
                joins += _joins(ancestor.id, slot.children, maker.flattened_links[slot.local], maker)
    constants = tuple(maker.constant(constant, ()) for constant in decision.constants)
    return TypePlan(owner.id, decision.rdf_class or local_class, local_class, slots, identity, constants, tuple(joins))


def _joins(type_id: str, slots: Sequence[Slot], links: tuple[Link, ...], maker: SlotMaker) -> list[Join]:
    try:
        return [
            Join(_composite(pattern_of(source), slots), maker.meaning(with_datatype(meaning, None), links))
            for source, meaning in maker.decision(type_id).joins.items()
        ]
    except Unfit as unfit:
        raise maker.error(type_id, unfit) from None


def _composite(pattern: Pattern, slots: Sequence[Slot]) -> Composite:
    return Composite(pattern, tuple(_single_literal(field, slots).local for field in pattern.fields))


def _single_literal(path: str, slots: Sequence[Slot]) -> Slot:
    for step in path.split("/"):
        member = find_member([slot.member for slot in slots], step)
        slot = next(slot for slot in slots if slot.member is member)
        slots = slot.children
    slot = next((child for child in slot.children if child.member.kind == "text"), slot)
    if slot.kind != "literal" or slot.member.repeated:
        cure = "Name a simple member that does not repeat. Flatten an element to reach inside it."
        raise Unfit(f"{path} is not a single value", cure)
    return slot
