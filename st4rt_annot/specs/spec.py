"""Write the plan as spec.json, which `lift`, `lower` and `convert` run without the XSDs or the ontology."""

from collections.abc import Iterable
from functools import cache

import msgspec

from st4rt_annot.mapping.plan import Plan, Slot
from st4rt_annot.rendering import Rendered
from st4rt_annot.schema.model import Element, Member, Particle
from st4rt_annot.specs.spec_format import FORMAT, Content, Group, Head, Parts, SlotSpec, Spec, TypeSpec
from st4rt_annot.specs.spec_schemas import embedded_schemas


def render_spec(plan: Plan) -> Rendered:
    spec, encode = spec_of(plan), msgspec.json.Encoder().encode
    elements = {*plan.roots}.union(
        *(slot.member.substitutes or () for own in plan.types.values() for slot in own.slots)
    )

    def section(name: bytes, brackets: bytes, lines: Iterable[bytes]) -> bytes:
        # One line for each type keeps a diff readable.
        return b',\n"%s":%c\n%s\n%c' % (name, brackets[0], b",\n".join(lines), brackets[1])

    parts = (
        encode(spec.head)[:-1],
        section(b"elements", b"{}", (encode({name: spec.elements.get(name)})[1:-1] for name in sorted(elements))),
        section(b"types", b"{}", (encode({name: spec.types.get(name)})[1:-1] for name in plan.types)),
        section(b"schemas", b"[]", map(encode, spec.schemas())),
        b"}\n",
    )
    return Rendered({"specs/spec.json": b"".join(parts)})


def spec_of(plan: Plan) -> Spec:
    schema = plan.schema

    @cache
    def runs_of(type_id: str) -> dict[str, int]:
        above = sum(len(ancestor.runs) for ancestor in schema.lineage(type_id)[:-1])
        return {member: number for number, run in enumerate(schema.types[type_id].runs, above) for member in run}

    def slot_spec(slot: Slot) -> SlotSpec:
        member = slot.member
        return SlotSpec(
            id=member.id,
            member=member.kind,
            kind=slot.kind,
            local=slot.local,
            name=member.name,
            content=_content(member),
            substitutes=member.substitutes,
            run=runs_of(member.owner).get(member.id, 0),
            required=member.required,
            repeated=member.repeated,
            implied=member.default if member.fixed is None else member.fixed,
            fixed=member.fixed is not None,
            keeps_local=slot.keeps_local,
            stable=slot.stable,
            entries=slot.entries,
            ordered=slot.ordered,
            meanings=slot.meanings,
            split=slot.split,
            tokens=slot.tokens,
            inner=tuple(step.id for step in slot.inner),
            contested=slot.contested,
            lowers=slot.lowers,
            marker=slot.marker,
            count=slot.count,
            default=slot.default,
            children=tuple(map(slot_spec, slot.children)),
            constants=slot.constants,
        )

    def type_spec(type_id: str) -> TypeSpec:
        own, declared = plan.types[type_id], schema.types[type_id]
        derived = (name for name in schema.children[type_id] if name in plan.types and not schema.types[name].anonymous)
        return TypeSpec(
            rdf_class=own.rdf_class,
            decided=own.rdf_class != own.local_class,
            base=declared.base,
            derived=tuple(derived),
            abstract=declared.abstract,
            any_attribute=declared.any_attribute,
            removed=tuple(sorted(schema.members[key].id for key in declared.removed)),
            group=_group(declared.particle) if declared.particle and _has_conditions(declared.particle) else None,
            slots=tuple(map(slot_spec, own.slots)),
            identity=own.identity,
            constants=own.constants,
            joins=own.joins,
        )

    return Spec(
        plan.settings.schemas[0].name,
        Head(FORMAT, plan.prefixes, schema.prefixes, plan.roots),
        Parts(schema.elements.__contains__, lambda name: _content(schema.elements[name])),
        Parts(plan.types.__contains__, type_spec),
        lambda: embedded_schemas(schema, plan.settings.schemas),
    )


_ANYTHING = Content()


def _content(holder: Member | Element) -> Content:
    if simple := holder.simple:
        return Content(
            None, simple.builtin, simple.is_list, tuple(code.value for code in simple.codes), holder.nillable
        )
    return Content(holder.type, nillable=holder.nillable) if holder.type or holder.nillable else _ANYTHING


def _has_conditions(particle: Particle, optional: bool = False) -> bool:
    """Whether some member is required only in one branch, or only if its group is present."""
    if particle.kind == "member":
        return optional and particle.min_occurs > 0
    optional = optional or particle.kind == "choice" or not particle.min_occurs
    return any(_has_conditions(child, optional) for child in particle.children)


def _group(particle: Particle) -> Group:
    if particle.kind == "member":
        return Group("sequence", (particle.member,), not particle.min_occurs)
    parts = tuple(child.member if child.member and child.min_occurs else _group(child) for child in particle.children)
    return Group("choice" if particle.kind == "choice" else "sequence", parts, not particle.min_occurs)
