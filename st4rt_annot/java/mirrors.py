"""All that the converter needs in the classes of a plan: annotations, mirror fields, queries and the class index."""

from collections.abc import Iterator

from st4rt_annot.java.declarations import Declarations
from st4rt_annot.java.describing import Description, Shared
from st4rt_annot.java.fields import is_qname
from st4rt_annot.java.kinship import look_alikes
from st4rt_annot.java.model import Binding, ConverterParts, Mirrored
from st4rt_annot.java.names import RESERVED_CLASSES, RESERVED_FIELDS, Names
from st4rt_annot.java.spots import LINK, Spots, form_of, meanings_of
from st4rt_annot.java.text import Terms, array, javadoc, literal
from st4rt_annot.mapping.plan import Plan, walk
from st4rt_annot.rendering import Limit

_RDF_ID = "/** The IRI that the key gives. */\n@XmlTransient\n@RdfId\nprotected String rdfIri;\n"
_EXACT = javadoc("A sibling has the same class in the ontology, so the class index tells the two apart by this.")
_QNAME_LIMITS = {
    "names": "the xs:QName keeps its namespace, but gets another prefix where its prefix or namespace is already bound",
    "texts": "the xs:QName values keep their spelling, but not the namespaces of their prefixes",
    "existing": "the xs:QName is lifted without its prefix's declaration, and from a QName field as {namespace}local",
}


def mirror_classes(plan: Plan, binding: Binding) -> Mirrored:
    terms, alike = Terms(plan), look_alikes(plan)
    shared = Shared(plan, binding, Spots(plan, binding, alike), {})
    declarations = dict(_declarations(plan, binding, terms))
    # A description names fields of other classes too, so every class settles which of its fields bear annotations.
    for type_id, own in declarations.items():
        _annotate_in_place(shared, type_id, own)
    classes: dict[str, ConverterParts] = {}
    queries: dict[str | None, list[str]] = {None: []}
    for type_id, own in declarations.items():
        planned, base = plan.types[type_id], plan.schema.types[type_id].base
        for spot in shared.spots.declared[type_id]:
            if not spot.is_in_place:
                own.spot(spot)
        description = Description(shared, type_id, own)
        methods = description.methods(type_id in alike)
        queries[type_id] = queries[base] + description.class_queries  # @Queries is not inherited
        annotations = {"RdfsClass": f"@RdfsClass({terms.quoted(planned.rdf_class)})\n"}
        if not base:
            annotations["Namespaces"] = _namespaces(terms)
        if queries[type_id]:
            annotations["Queries"] = f"@Queries({array(queries[type_id])})\n"
        if planned.identity and not (base and plan.types[base].identity):
            own.fields.setdefault(type_id, []).append(_RDF_ID)
        if type_id in alike:
            head = f"{_EXACT}@RdfsClass({terms.quoted(planned.local_class)})\n{annotations.get('Queries', '')}"
            own.classes.append(f"{head}public static class Exact extends {binding.classes[type_id]} {{\n}}\n")
        keys = (slot.member.key for slot in planned.slots)
        in_place = {key: shared.in_place[key] for key in keys if key in shared.in_place}
        rest = ["".join(own.getters), *methods, *own.classes]
        classes[type_id] = ConverterParts(annotations, in_place, own.fields, _meanings(shared, type_id), rest)
    indexed = [
        binding.binaries[type_id] + "$Exact" * (type_id in alike)
        for type_id in plan.types
        if not plan.schema.types[type_id].abstract
    ]
    return Mirrored(classes, shared.queries, indexed, list(dict.fromkeys(_limits(plan, binding, alike))))


def _declarations(plan: Plan, binding: Binding, terms: Terms) -> Iterator[tuple[str, Declarations]]:
    """A mirror must not take a name that JAXB has in any subclass, so a whole family starts from the same names."""
    tops: dict[str, str] = {}
    taken: dict[str, list[str]] = {}
    for type_id in plan.types:
        base = plan.schema.types[type_id].base
        tops[type_id] = tops[base] if base else type_id
        taken.setdefault(tops[type_id], list(RESERVED_FIELDS)).extend(binding.taken[type_id])
    scopes: dict[str, Names] = {}
    class_names = Names([*RESERVED_CLASSES, *binding.classes.values()])
    for type_id, top in tops.items():
        base = plan.schema.types[type_id].base
        scopes[type_id] = Names(outer=scopes[base]) if base else Names(taken[top])
        yield type_id, Declarations(terms, binding, scopes[type_id], Names(outer=class_names))


def _annotate_in_place(shared: Shared, type_id: str, own: Declarations) -> None:
    held = shared.binding.held
    for spot in shared.spots.declared[type_id]:
        if spot.is_in_place:
            claim = spot.claims[0]
            spot.mirrors[claim.form].name = held[claim.key].name
            shared.in_place[claim.key] = own.spot_statement(spot, claim.form)
    for slot in shared.plan.types[type_id].slots:
        key = slot.member.key
        is_local_only = slot.kind in ("literal", "node") and not (slot.entries or slot.meanings)
        if is_local_only and key in held and held[key].is_plain:
            shared.in_place[key], shared.locals[slot.local] = own.statement(slot.local), held[key].name


def _meanings(shared: Shared, type_id: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for slot in shared.plan.types[type_id].slots:
        key = slot.member.key
        for meaning in meanings_of(slot) if key in shared.binding.held else ():
            *links, last = shared.spots.path(type_id, meaning)
            mirrors = [*(spot.mirrors[LINK] for spot in links), last.mirrors[form_of(shared.plan, meaning, slot)]]
            found.setdefault(key, []).extend(mirror.declaration for mirror in mirrors if mirror.declaration)
    return found


def _namespaces(terms: Terms) -> str:
    return f"@Namespaces({array([f'{literal(prefix)}, {literal(iri)}' for prefix, iri in terms.declared.items()])})\n"


def _limits(plan: Plan, binding: Binding, alike: set[str]) -> Iterator[Limit]:
    for type_id, planned in plan.types.items():
        if type_id in alike:
            message = "a sibling type has the same class, so a node from another standard is lowered as the base type"
            yield Limit(type_id, "java", message)
        if planned.identity:
            yield Limit(type_id, "java", "of several elements with one key, the converter lifts only the first")
        for slot in walk(planned.slots):
            held = binding.held.get(slot.member.key)
            if (
                held
                and slot.kind != "ignored"
                and any(is_qname(e.simple) for e in plan.schema.alternatives(slot.member))
            ):
                yield Limit(slot.member.key, "java", _QNAME_LIMITS[held.qnames])
            is_meant = slot.kind == "node" and slot.meanings and not slot.inner
            if is_meant and not all(element.type for element in plan.schema.alternatives(slot.member)):
                yield Limit(slot.member.key, "java", "its substitutes of a simple type are lifted without the property")
        coded = [(type_id, join.meaning) for join in planned.joins]
        coded += [(slot.member.key, part) for slot in walk(planned.slots) if slot.split for part in meanings_of(slot)]
        for key, meaning in coded:
            if len({term.is_iri for term in meaning.codes.values()}) > 1:
                yield Limit(
                    key, "java", "a part or a join has both codes and individuals, and only the latter are used"
                )
