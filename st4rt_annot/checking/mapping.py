"""Check a mapping file against its schema and its ontology."""

from collections.abc import Iterator, Sequence

from st4rt_annot.checking.findings import Fault, Finding
from st4rt_annot.checking.vocabulary import LITERAL, Role, Vocabulary, stray_colon
from st4rt_annot.mapping.entries import Notation
from st4rt_annot.mapping.keys import short_key
from st4rt_annot.mapping.merge import has_users_work
from st4rt_annot.mapping.model import UNRESOLVED, Constant, Decision, Link, Meaning, Term
from st4rt_annot.mapping.plan import Plan, Slot, TypePlan, walk
from st4rt_annot.project import Project

Located = tuple[str, Fault]  # with the key of the decision


def check_mapping(project: Project, vocabulary: Vocabulary | None) -> Iterator[Finding]:
    mapping = project.mapping
    shorten = Notation(mapping.xml_prefixes, mapping.prefixes).shorten
    faults = [*_gone(project), *_never_lowered(project)]
    for key, decision in mapping.decisions.items():
        for iri, role in terms_of(decision):
            if stray := stray_colon(shorten(iri).strip("<>")):
                faults.append((key, stray))
            elif vocabulary and not iri.startswith(mapping.settings.namespace):
                faults += [(key, fault) for fault in vocabulary.term(iri, role, shorten)]
    if vocabulary:
        faults += [
            (key, fault)
            for node in project.plan.types.values()
            for key, meaning, value in _statements(project.plan, node)
            # How well a suggestion fits is part of its confidence, and the next run decides it again.
            if mapping.decisions.get(key, UNRESOLVED).status == "confirmed"
            for fault in vocabulary.chain(
                _classes(project.plan, node.id), (*meaning.links, Link(meaning.property)), value, shorten
            )
        ]
    for key, fault in faults:
        named = Fault(fault.rule, f"{short_key(key, mapping.xml_prefixes)}: {fault.cause}", fault.cure)
        yield named.at(mapping.path, mapping.lines.get(key, 1))


def _gone(project: Project) -> Iterator[Located]:
    for key, decision in project.mapping.decisions.items():
        if has_users_work(decision) and key not in project.schema.types and key not in project.schema.members:
            yield (
                key,
                Fault("gone-member", "the schema has no such key", "Move the decision to its new name, or delete it."),
            )


def _never_lowered(project: Project) -> Iterator[Located]:
    for node in project.plan.types.values():
        for slot in walk(node.slots):
            if not slot.lowers and project.mapping.decisions.get(slot.member.key, UNRESOLVED).status == "confirmed":
                cause = "an earlier member of the node has the same chain, and takes all values from another standard"
                yield slot.member.key, Fault("never-lowered", cause, "Tell the two apart by a property, or by `where`.")


def terms_of(decision: Decision) -> Iterator[tuple[str, Role]]:
    meanings = decision.all_meanings
    links = [*decision.flatten_links, *(link for meaning in meanings for link in meaning.links)]
    values: list[Term] = [constant.term for constant in (*decision.constants, decision.marker) if constant]
    values += [term for meaning in meanings for term in meaning.codes.values()]
    values += [term for link in links for _, term in link.where]
    yield from ((iri, "class") for iri in (decision.rdf_class, *(link.rdf_class for link in links)) if iri)
    yield from ((link.property, "property") for link in links)
    yield from ((meaning.property, "property") for meaning in meanings)
    yield from ((name, "property") for link in links for name, _ in link.where)
    yield from ((meaning.datatype, "datatype") for meaning in meanings if meaning.datatype)
    yield from ((term.value, "individual") for term in values if term.is_iri)


def _classes(plan: Plan, type_id: str) -> list[str]:
    """The classes that the nodes of a type may have. Those of an abstract one are its heirs'."""
    heirs = plan.schema.descendants(type_id) if plan.schema.types[type_id].abstract else ()
    return [plan.types[own].rdf_class for own in (type_id, *(heir.id for heir in heirs)) if own in plan.types]


def _statements(plan: Plan, node: TypePlan) -> Iterator[tuple[str, Meaning, Sequence[str]]]:
    """Each chain that starts at a node, with the key that decides it and what it ends in."""

    def stated(key: str, constants: Sequence[Constant | None]) -> Iterator[tuple[str, Meaning, Sequence[str]]]:
        return ((key, own.meaning, () if own.term.is_iri else (LITERAL,)) for own in constants if own)

    yield from stated(node.id, node.constants)
    yield from ((node.id, join.meaning, _text(join.meaning)) for join in node.joins)
    for slot in walk(node.slots):
        key = slot.member.key
        yield from ((key, meaning, _value(plan, slot, meaning)) for meaning in slot.meanings)
        yield from stated(key, (slot.marker, *slot.constants))
        if slot.count:
            yield key, slot.count, (LITERAL,)


def _value(plan: Plan, slot: Slot, meaning: Meaning) -> Sequence[str]:
    holder = slot.inner[-1] if slot.inner else slot.member
    return _classes(plan, holder.type) if holder.type else _text(meaning)


def _text(meaning: Meaning) -> Sequence[str]:
    return () if meaning.reference or any(term.is_iri for term in meaning.codes.values()) else (LITERAL,)
