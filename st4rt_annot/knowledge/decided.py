"""Learn from confirmed decisions, whether they stand in a mapping file or in annotated Java."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from st4rt_annot.console import log
from st4rt_annot.knowledge.model import Precedent, Source, Traits, model_of
from st4rt_annot.knowledge.traits import Describer
from st4rt_annot.labeler.profile import profile_of
from st4rt_annot.mapping.model import UNRESOLVED, Decision, Meaning
from st4rt_annot.mapping.patterns import parse_pattern
from st4rt_annot.matching.shapes import Shapes
from st4rt_annot.project import open_project, require_files
from st4rt_annot.schema.model import ComplexType, Schema
from st4rt_annot.schema.samples import observe


class _Type(Struct, frozen=True):
    name: str
    base: str | None
    decision: Decision


class _Member(Struct, frozen=True):
    owner: str
    decision: Decision
    traits: Traits
    holds: str | None = None  # the type of its node; None for a value
    values: Sequence[str] = ()


def learn_mapping(path: Path) -> Source:
    project = open_project(path)
    schema, settings = project.schema, project.mapping.settings
    require_files(path, *settings.samples, settings.java_sources)
    shapes = Shapes(schema, ())
    describer = Describer(shapes, observe(schema, settings.samples))
    written = project.mapping.decisions
    if settings.java_sources:
        from st4rt_annot.sources.decisions import adopt_from_java

        written = adopt_from_java(written, settings.java_sources, schema)
    decisions = {key: each for key, each in written.items() if each.status == "confirmed"}
    if accepted := sum(each.status == "accepted" for each in written.values()):
        log.info(f"{path}: {accepted} decisions are only accepted, and teach nothing until you confirm them.")
    types = {each.id: _Type(each.name, each.base, decisions.get(each.id, UNRESOLVED)) for each in shapes.types}
    members: list[_Member] = []
    for owner in shapes.types:
        members += _joins(owner, types[owner.id].decision, schema, describer)
        for member in owner.members:
            if decision := decisions.get(member.key):
                has_class = member.type and types[member.type].decision.rdf_class
                is_node = decision.flatten or (has_class and not decision.value)
                value = shapes.value(member)
                holds = member.type if is_node else value.type if value.kind == "node" else None
                traits = describer.traits(member, decision.value)
                members.append(_Member(owner.id, decision, traits, holds, describer.values(member, decision.value)))
            elif member.type and types[member.type].decision.flatten:
                members.append(_Member(owner.id, UNRESOLVED, Traits(), member.type))
    name = path.stem.removesuffix(".mapping")
    return _source(settings.schemas[0].stem if name == "mapping" else name, types, members)


def learn_java(path: Path) -> Source:
    from st4rt_annot.sources.decisions import read_annotated

    annotated = read_annotated(path)
    types = {each.name: _Type(each.xml_name, each.base, _confirmed(each.decision)) for each in annotated}
    members = []
    for owner in annotated:
        for member in owner.members:
            held = types.get(member.type or "")
            traits = Traits(owner.xml_name, member.label, held.name if held else "")
            holds = member.type if held and not member.decision.value else None
            members.append(_Member(owner.name, _confirmed(member.decision), traits, holds))
    return _source(path.resolve().stem, types, members)


def _confirmed(decision: Decision) -> Decision:
    return decision if decision.status == "confirmed" else UNRESOLVED


def _joins(owner: ComplexType, decision: Decision, schema: Schema, describer: Describer) -> Iterator[_Member]:
    """A join is learned as the one member that another standard may have in its place."""
    for written, meaning in decision.joins.items():
        pattern = parse_pattern(written)
        by_label = {member.label: member for member in schema.all_members(owner.id)}
        columns = [describer.values(by_label[field]) if field in by_label else [] for field in pattern.fields]
        rows = zip(*columns, strict=True) if len(set(map(len, columns))) == 1 else ()
        profile = profile_of([text for row in rows if (text := pattern.join(row))])
        yield _Member(owner.id, Decision(meaning=meaning), Traits(owner.name, profile=profile))


def _source(name: str, types: dict[str, _Type], members: Sequence[_Member]) -> Source:
    classes = {type_id: each.decision.rdf_class for type_id, each in types.items() if each.decision.rdf_class}
    meanings = [(member, *found) for member in members for found in _meanings(member)]
    # A mapping names the class of a shared node once, and a precedent has to stand alone.
    named = {link.property: link.rdf_class for _, meaning, _ in meanings for link in meaning.links if link.rdf_class}
    flattening = {
        member.holds: member
        for member in members
        if member.holds in types and (member.decision.flatten or types[member.holds].decision.flatten)
    }
    precedents = []
    for member, meaning, traits in meanings:
        links = tuple(replace(link, rdf_class=link.rdf_class or named.get(link.property)) for link in meaning.links)
        # A reference to a type means nothing in another schema; one by IRI template does.
        reference = meaning.reference if meaning.reference and "{}" in meaning.reference[1:] else None
        hops = member.decision.flatten_links
        precedents.append(
            Precedent(
                replace(meaning, links=links, reference=reference),
                traits,
                start=_class_of_node(member.owner, types, flattening),
                flattened=member.owner not in classes,
                to_node=member.holds is not None,
                end=hops[-1].rdf_class if hops else classes.get(member.holds or ""),
            )
        )
    by_name = {types[type_id].name: rdf_class for type_id, rdf_class in classes.items()}
    return Source(name, model_of(precedents), classes=by_name, precedents=tuple(precedents))


def _meanings(member: _Member) -> Iterator[tuple[Meaning, Traits]]:
    decision = member.decision
    if decision.meaning:
        yield decision.meaning, member.traits
    if decision.marker and member.traits.kind in ("flag", "option"):
        yield decision.marker.meaning, member.traits
    if decision.flatten_links:
        yield Meaning(decision.flatten_links[-1].property, decision.flatten_links[:-1]), member.traits
    if decision.split:
        pattern = parse_pattern(decision.split)
        pieces = list(filter(None, map(pattern.split, member.values)))
        for position, field in enumerate(pattern.fields):
            profile = profile_of([piece[position] for piece in pieces])
            yield decision.parts[field], Traits(member.traits.owner, field, profile=profile)


def _class_of_node(type_id: str, types: dict[str, _Type], flattening: dict[str, _Member]) -> str | None:
    """The class of the node that a type's members go on: its own, its base's, or that of what it is flattened into."""
    current: str | None = type_id
    for _ in types:  # a bound, since Java sources may hold cycles
        if current not in types:
            return None
        holder = flattening.get(current)
        if types[current].decision.rdf_class:
            return types[current].decision.rdf_class
        if holder and holder.decision.flatten_links:
            return holder.decision.flatten_links[-1].rdf_class
        current = holder.owner if holder else types[current].base
    return None
