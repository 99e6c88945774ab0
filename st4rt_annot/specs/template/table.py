"""What the macros need to know of one standard, as Velocity maps. A key that is left out counts as false."""

from collections.abc import Iterator
from typing import Any

from st4rt_annot.convert import terms
from st4rt_annot.convert.lowering import MAX_DEPTH, MAX_GROWTH, SPARE_ELEMENTS
from st4rt_annot.convert.shapes import is_routed
from st4rt_annot.mapping import plan as layout
from st4rt_annot.mapping.model import Constant, Meaning, Term
from st4rt_annot.mapping.patterns import Pattern, reference_pattern
from st4rt_annot.mapping.plan import Composite, Plan, walk
from st4rt_annot.names import RDF, XS, XSI
from st4rt_annot.specs.spec import spec_of
from st4rt_annot.specs.spec_format import Content, SlotSpec, TypeSpec

_Map = dict[str, Any]

_FACTS = ("value", "position", "element", "type", "nil", "markup", "attribute", "root", "extra", "within")
_CONSTANTS = {
    "layout": {"a": RDF + "type", "entry": layout.ENTRY} | {name: layout.LAYOUT + name for name in _FACTS},
    "xsi": {"type": terms.XSI_TYPE, "nil": terms.XSI_NIL},
    "xmlns": terms.XMLNS,
    "limits": {"depth": MAX_DEPTH, "growth": MAX_GROWTH, "spare": SPARE_ELEMENTS},
}


def assignments(plan: Plan) -> Iterator[str]:
    spec = spec_of(plan)
    own = {"prefixes": plan.schema.prefixes | {XSI: "xsi", XS: "xs"}, "roots": {"substitutes": plan.roots}}
    for name, value in (_CONSTANTS | own).items():
        yield f"#set(${name} = {_velocity(value)})\n"
    slots = (slot for own_plan in plan.types.values() for slot in walk(own_plan.slots))
    for name in sorted({*plan.roots}.union(*(slot.member.substitutes or () for slot in slots))):
        yield f"#set($elements[{_velocity(name)}] = {_velocity(_form(name, spec.elements.get(name)))})\n"
    for type_id in plan.types:
        yield f"#set($types[{_velocity(type_id)}] = {_velocity(_type(spec.types.get(type_id)))})\n"


def _velocity(value: Any) -> str:
    """In single quotes, Velocity gives no meaning to $, # or a backslash."""
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    if isinstance(value, dict):
        start = "\n  {" if "local" in value else "{"  # a line for each slot
        return start + ", ".join([f"{_velocity(key)}: {_velocity(item)}" for key, item in value.items()]) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_velocity, value))}]"
    return str(value).lower()


def _given(**fields: Any) -> _Map:
    return {name: value for name, value in fields.items() if value}


def _form(name: str, content: Content) -> _Map:
    return _given(name=name, type=content.type, nillable=content.nillable)


def _type(own: TypeSpec) -> _Map:
    return _given(
        rdfClass=own.rdf_class,
        decided=own.decided,
        base=own.base,
        derived=own.derived,
        abstract=own.abstract,
        removed=own.removed,
        identity=own.identity and _composite(own.identity),
        ownConstants=[_constant(constant) for constant in own.constants],
        ownJoins=[_composite(join.source) | {"chain": _chain(join.meaning)} for join in own.joins],
        slots=[_slot(slot) for slot in own.slots],
    )


def _slot(slot: SlotSpec) -> _Map:
    fields = {"id": slot.id, "local": slot.local, "run": slot.run} | _form(slot.name, slot.content)
    if slot.substitutes is not None:
        fields["substitutes"] = slot.substitutes
    if slot.default is not None:
        fields["default"] = slot.default
    if slot.fixed and slot.required:
        fields["fixed"] = slot.implied
    is_flattened = slot.kind == "flatten"
    return fields | _given(
        isAttribute=slot.member == "attribute",
        isText=slot.member == "text",
        takesNodes=slot.kind == "node",
        wildcard=slot.kind == "wildcard",
        ignored=slot.kind == "ignored",
        flattened=is_flattened,
        required=is_flattened and slot.required,
        repeated=slot.repeated,
        ordered=slot.ordered,
        # Something other than its local form, a join or a key can give it a value.
        active=bool(slot.meanings or is_flattened or slot.marker or slot.fixed or slot.default is not None),
        chains=[_chain(meaning) for meaning in slot.meanings],
        split=slot.split and {"texts": slot.split.texts, "widths": [width or 0 for width in slot.split.widths]},
        oneHolder=bool(slot.split) and len({meaning.links for meaning in slot.meanings}) == 1,
        routed=is_routed(slot),
        tokens=slot.tokens,
        inner=slot.inner,
        contested=slot.contested,
        silent=not slot.lowers,
        marker=slot.marker and _constant(slot.marker),
        children=[_slot(child) for child in slot.children],
    )


def _chain(meaning: Meaning) -> _Map:
    return _given(
        links=[
            _given(property=link.property, where=[(name, _term(term)) for name, term in link.where])
            for link in meaning.links
        ],
        property=meaning.property,
        language=(meaning.language or "").lower(),
        codes={_term(term): text for text, term in reversed(meaning.codes.items())},
        reference=meaning.reference and _pattern(reference_pattern(meaning.reference)),
    )


def _constant(constant: Constant) -> _Map:
    return _chain(constant.meaning) | {"term": _term(constant.term)}


def _term(term: Term) -> str:
    """The `id` that the macros give it."""
    return term.value if term.is_iri else '"' + term.value


def _composite(composite: Composite) -> _Map:
    return _pattern(composite.pattern) | {"slots": composite.slots}


def _pattern(pattern: Pattern) -> _Map:
    groups = [f"${number}" for number, _ in enumerate(pattern.fields, 1)]
    return {"regex": rf"(?d)\A{pattern.regex}\z", "groups": groups}
