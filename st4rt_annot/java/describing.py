"""Write the method `describe`, which tells the support classes how the fields of JAXB and their mirrors correspond."""

from collections.abc import Iterator

from msgspec import Struct

from st4rt_annot.java.declarations import Declarations
from st4rt_annot.java.kinship import common_type, family
from st4rt_annot.java.model import Binding
from st4rt_annot.java.queries import node_query, text_query
from st4rt_annot.java.spots import (
    IRI,
    LINK,
    RDF_TYPE,
    TEXT,
    Form,
    Spot,
    Spots,
    exact_class,
    form_of,
    form_of_constant,
    form_of_count,
    meanings_of,
)
from st4rt_annot.java.text import body, indented, literal, literals
from st4rt_annot.mapping.model import Constant, Meaning
from st4rt_annot.mapping.patterns import Pattern
from st4rt_annot.mapping.plan import Composite, Plan, Slot
from st4rt_annot.schema.model import Member

_KINDS = {"literal": "text", "node": "node", "flatten": "flattened", "wildcard": "wildcard", "ignored": "ignored"}
_LONGEST_METHOD = 30_000  # characters, each of which gives less than 2 of the 65,535 bytes that a method may have


class Shared(Struct, frozen=True):
    """What the descriptions of all classes have in common."""

    plan: Plan
    binding: Binding
    spots: Spots
    in_place: dict[str, str]  # by member key: the annotation on the field of JAXB
    locals: dict[str, str] = {}  # by `Slot.local`: the name of its mirror
    queries: dict[str, str] = {}


class Description:
    def __init__(self, shared: Shared, type_id: str, declarations: Declarations) -> None:
        self._shared, self._plan, self._type_id, self._declarations = shared, shared.plan, type_id, declarations
        self.class_queries: list[str] = []  # the @Query annotations that the class needs

    def methods(self, is_look_alike: bool) -> list[str]:
        """`describe`, and the methods that it goes on in if it is long."""
        chunks = [""]
        for statement in self._statements(is_look_alike):
            chunks += [""] if len(chunks[-1]) + len(statement) > _LONGEST_METHOD else []
            chunks[-1] += statement
        if not chunks[-1]:
            return []
        more = {f"describe{number}": chunk for number, chunk in enumerate(chunks[1:], 2)}
        first = "super.describe(shape);\n" + chunks[0] + "".join(f"{name}(shape);\n" for name in more)
        return [
            f"@Override\nprotected void describe(Shape shape) {body([first])}",
            *(f"private void {name}(Shape shape) {body([chunk])}" for name, chunk in more.items()),
        ]

    def _statements(self, is_look_alike: bool) -> Iterator[str]:
        plan, type_id, held = self._plan, self._type_id, self._shared.binding.held
        planned, base = plan.types[type_id], plan.schema.types[type_id].base
        for slot in planned.slots:
            if slot.member.key in held:
                yield f"shape.add({self._slot(slot, slot.member.key)});\n"
        for constant in planned.constants:
            yield f"shape.constant({self._constant(constant)});\n"
        if is_look_alike:
            only = self._shared.binding.classes[type_id]
            yield f"shape.constant({only}.class, {self._constant(exact_class(plan, type_id))});\n"
        for join in planned.joins:
            meaning = self._value(join.meaning, form_of(plan, join.meaning), type_id, is_read=True)
            yield f"shape.join({meaning}, {self._composite(join.source)});\n"
        if planned.identity and not (base and plan.types[base].identity == planned.identity):
            yield f"shape.identity({self._composite(planned.identity)});\n"
        if base and (removed := plan.schema.types[type_id].removed - plan.schema.types[base].removed):
            slots = (slot for slot in plan.all_slots(base) if slot.member.key in removed and slot.member.key in held)
            names = [self._shared.locals.get(slot.local) or self._field(slot.member) for slot in slots]
            yield f"shape.forbid({literals(names)});\n"

    def _composite(self, composite: Composite) -> str:
        return literals([_template(composite.pattern), *(self._shared.locals[local] for local in composite.slots)])

    def _field(self, member: Member) -> str:
        held = self._shared.binding.held[member.key]
        return held.name if member.key in self._shared.in_place else held.field

    def _place(self, kind: str, member: Member, children: str = "") -> str:
        """The slot as far as JAXB is concerned."""
        held = self._shared.binding.held[member.key]
        text = f"Slot.{kind}({literal(self._field(member))}{children})"
        if member.substitutes is not None:
            text += f".substitutes({literals(held.elements)})"
        elif held.elements and not held.is_plain:
            text += f".elements({literals(held.elements)})"
        text += f".run({held.run})" if held.run >= 0 else ""
        return text + ".repeated()" * member.repeated

    def _slot(self, slot: Slot, key: str) -> str:
        member, held = slot.member, self._shared.binding.held
        children = "".join(f",\n{self._slot(child, key)}" for child in slot.children if child.member.key in held)
        text = self._place(_KINDS[slot.kind], member, children.replace("\n", "\n    "))
        text += ".ordered()" * (slot.ordered and not member.repeated)
        if slot.keeps_local or slot.stable or slot.kind == "flatten":
            text += f".{'local' if slot.keeps_local else 'localIfNeeded'}({literal(self._local(slot, key))})"
        text += f".iri({literal(slot.local)})" if slot.kind == "flatten" else ""
        text += f".stable({literal(slot.stable)})" if slot.stable else ""
        text += f".split({literal(_template(slot.split))})" if slot.split else ""
        text += ".tokens()" * slot.tokens + ".contested()" * slot.contested + ".yielding()" * (not slot.lowers)
        text += f".orElse({literal(slot.default)})" if slot.default is not None else ""
        text += f".ifEmpty({literal(slot.supplied)})" if slot.supplied else ""
        calls = "".join(f"{call}\n" for call in self._calls(slot, key))
        return f"{text}\n{indented(calls)[:-1]}" if calls else text

    def _calls(self, slot: Slot, key: str) -> Iterator[str]:
        if all(step.key in self._shared.binding.held for step in slot.inner):
            if slot.inner:
                yield f".inner({', '.join(self._place('node' if step.type else 'text', step) for step in slot.inner)})"
            for meaning in meanings_of(slot):
                form = form_of(self._plan, meaning, slot)
                yield f".means({self._value(meaning, form, key, is_read=slot.lowers, slot=slot)})"
        if slot.marker:
            yield f".marker({self._constant(slot.marker, key, is_read=True)})"
        if slot.count:
            yield f".count({self._value(slot.count, form_of_count(slot.count), key)})"
        for constant in slot.constants:
            yield f".constant({self._constant(constant)})"

    def _local(self, slot: Slot, key: str) -> str:
        """Declare the mirror of the local form, unless the field of JAXB serves."""
        shared, declarations = self._shared, self._declarations
        if slot.local not in shared.locals:
            name = shared.binding.held[slot.member.key].name
            java_type, held_type = "String", common_type(self._plan.schema, slot.member)
            if slot.entries:
                java_type = declarations.entry_class(name, held_type) if slot.kind == "node" else "TextEntry"
            elif slot.kind == "node":
                java_type = declarations.node_class(held_type)
            java_type = f"List<{java_type}>" if slot.entries or slot.member.repeated else java_type
            field = declarations.fresh(name + "Local")
            shared.locals[slot.local] = declarations.field(key, field, java_type, declarations.statement(slot.local))
        return shared.locals[slot.local]

    def _constant(self, constant: Constant, key: str = "", *, is_read: bool = False) -> str:
        at = self._at(constant.meaning, form_of_constant(constant), key, is_read, None)
        return f"{at}.is({literal(constant.term.value)})"

    def _value(self, meaning: Meaning, form: Form, key: str, *, is_read: bool = False, slot: Slot | None = None) -> str:
        text = self._at(meaning, form, key, is_read, slot)
        if meaning.codes:
            codes = (pair for pair in meaning.codes.items() if pair[1].is_iri == (form == IRI))
            return f"{text}.codes({literals([part for code, term in codes for part in (code, term.value)])})"
        if meaning.reference:
            return f"{text}.reference({literal(meaning.reference)})"
        return text + ".trimmed()" * bool(meaning.datatype)

    def _at(self, meaning: Meaning, form: Form, key: str, is_read: bool, slot: Slot | None) -> str:
        path = self._shared.spots.path(self._type_id, meaning)
        steps = [*((spot, LINK) for spot in path[:-1]), (path[-1], form)]
        text = f"Meaning.at({literals([spot.mirrors[own].name for spot, own in steps])})"
        text += ".inPlace()" * path[0].is_in_place
        for hop, (spot, link) in enumerate(zip(path[:-1], meaning.links, strict=False)):
            for name, term in link.where:
                mirror = spot.below[name].mirrors[IRI if term.is_iri else TEXT]
                text += f".where({hop}, {literals([mirror.name, term.value])})"
            if link.rdf_class and len(spot.link_classes) > 1:
                text += f".typed({hop}, {literals([spot.below[RDF_TYPE].mirrors[IRI].name, link.rdf_class])})"
        signs = (
            spot.below[name] for spot, link in zip(path[:-1], meaning.links, strict=False) for name, _ in link.where
        )
        is_lowered = all(spot.is_lowered(own) for spot, own in steps) and all(len(s.mirrors) == 1 for s in signs)
        if is_read and (form.language or not is_lowered):
            text += f".queried({literal(self._query(meaning, form, key, path[0], slot))})"
        return text + ".unreadable()" * (not is_lowered)

    def _query(self, meaning: Meaning, form: Form, key: str, spot: Spot, slot: Slot | None) -> str:
        """Declare a query and the field for its answer, whose name is returned."""
        shared, declarations = self._shared, self._declarations
        field = declarations.fresh((shared.binding.held[slot.member.key].name if slot else "value") + "Found")
        name = f"{shared.binding.binaries[self._type_id]}.{field}"
        query = f"@Query(name = {literal(name)}, outputs = {{{{}}}}, type = Query.QueryType.Lowering)"
        if not slot or form.kind != "node":
            shared.queries[name] = text_query(meaning, form, field, is_contested=bool(slot and slot.contested))
            self.class_queries.append(query.replace("{{}}", f"{{{literal(field)}}}"))
            return declarations.field(key, field, "String", "")
        rival_locals = (claim.slot.local for claim in spot.claims if claim.slot and claim.slot.contested)
        shared.queries[name] = node_query(
            meaning, self._rival_classes(meaning, form, spot), dict.fromkeys(rival_locals if slot.contested else ())
        )
        # The query stands in for this property, which nothing ever has.
        annotations = declarations.statement(slot.local + "-found") + query.replace("{{}}", '{"value"}') + "\n"
        return declarations.field(key, field, f"List<{declarations.node_class(form.type)}>", annotations)

    def _rival_classes(self, meaning: Meaning, form: Form, spot: Spot) -> list[str]:
        def classes(type_id: str | None) -> set[str]:
            return {self._plan.types[kin].rdf_class for kin in family(self._plan, type_id)}

        rivals = (claim.form for claim in spot.claims if claim.meaning.property == meaning.property)
        return sorted({iri for rival in rivals if rival.type for iri in classes(rival.type)} - classes(form.type))


def _template(pattern: Pattern) -> str:
    fields = (f"{{{width or ''}}}" for width in pattern.widths)
    return "".join(text + field for text, field in zip(pattern.texts, (*fields, ""), strict=True))
