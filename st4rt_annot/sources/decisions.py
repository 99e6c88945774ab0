"""Read annotated Java into decisions. What people annotated is confirmed; what we wrote has the status it had."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from st4rt_annot.console import log
from st4rt_annot.errors import InputError
from st4rt_annot.java.records import read_records
from st4rt_annot.mapping.local_terms import LocalTerms
from st4rt_annot.mapping.merge import adopt
from st4rt_annot.mapping.model import UNRESOLVED, Decision, Mapping, Settings
from st4rt_annot.mapping.slots import Context, SlotMaker
from st4rt_annot.names import local_of
from st4rt_annot.schema.model import Schema
from st4rt_annot.sources.binding import BoundClass, bind
from st4rt_annot.sources.by_hand import ByHand
from st4rt_annot.sources.codebase import java_paths, read_codebase
from st4rt_annot.sources.converter import Converter
from st4rt_annot.sources.model import JavaClass


class AnnotatedMember(Struct, frozen=True):
    label: str  # `Origin`, `@Id` or `text()`
    decision: Decision
    type: str | None  # the `name` of the AnnotatedType of its values


class AnnotatedType(Struct, frozen=True):
    """What annotated Java tells without its schema."""

    name: str  # the qualified name of the class, which is unique
    xml_name: str  # the local name of its XML type, or else of its element
    base: str | None
    decision: Decision
    members: tuple[AnnotatedMember, ...]  # those that it declares, the unresolved ones too


def adopt_from_java(decisions: dict[str, Decision], folder: Path, schema: Schema) -> dict[str, Decision]:
    """What we wrote into the Java from a mapping counts only for a new one, or no decision could be taken back."""
    return adopt(decisions, read_decisions(folder, schema, recorded=not decisions))


def read_decisions(folder: Path, schema: Schema, *, recorded: bool = True) -> dict[str, Decision]:
    """The decisions in a folder of Java sources, by key. Unresolved types and members are left out.

    Without `recorded`, only what people annotated counts, and not what st4rt-annot wrote there from a mapping.
    """
    converter = Converter(read_codebase(java_paths(folder)))
    by_hand = ByHand(converter)
    written: dict[str, Decision] = {}
    annotated: dict[str, Decision] = {}
    for bound in bind(converter.jaxb, schema).values():
        annotated |= _annotated(bound, by_hand)
        if recorded:
            written |= {f"{bound.type}/{own}" if own else bound.type: found for own, found in _records(bound.source)}
    written = {key: decision for key, decision in written.items() if key in schema.types or key in schema.members}
    # A record beside an annotation that agrees with it tells more: a key, codes, a note.
    fresh = {key: found for key, found in annotated.items() if not (key in written and agree(written[key], found))}
    return written | _applicable(fresh, schema, folder)


def agree(decision: Decision, annotated: Decision) -> bool:
    """Whether a decision names the same terms as an annotation."""
    if annotated.flatten and not annotated.marker:  # all that it shows is the lack of an annotation
        return True
    return (decision.route, decision.status == "ignored") == (annotated.route, annotated.status == "ignored")


def _annotated(bound: BoundClass, by_hand: ByHand) -> dict[str, Decision]:
    decisions = {bound.type: by_hand.of_class(bound.source)}
    for held, members in bound.properties:
        decision = by_hand.of_property(held)
        decisions |= {member.key: decision for _, member in members}
    return {key: decision for key, decision in decisions.items() if decision != UNRESOLVED}


def _applicable(decisions: dict[str, Decision], schema: Schema, folder: Path) -> dict[str, Decision]:
    """Leave out what annotations can say but a mapping cannot, such as a flattened list."""
    if not decisions:
        return decisions
    mapping = Mapping(folder, Settings((), "urn:local#", ""), decisions)
    maker = SlotMaker(schema, mapping, LocalTerms(schema, mapping))
    for key in [key for key in decisions if key in schema.members]:
        member, decision = schema.members[key], decisions[key]
        try:
            maker.slot(member, Context(member.owner, (member.owner,)), decision)
        except InputError as error:
            if decision.marker:
                decisions[key] = replace(decision, flatten=False)
                continue
            del decisions[key]
            if not decision.flatten:
                log.warning(f"{folder}: an annotation is not taken as a decision: {error.problem}")
    return decisions


def read_annotated(path: Path) -> list[AnnotatedType]:
    """The JAXB classes in a folder or a file, with their decisions."""
    converter = Converter(read_codebase(java_paths(path)))
    by_hand, jaxb = ByHand(converter), converter.jaxb
    names = (name for source in converter.classes for held in jaxb.properties(source) for name in held.names)
    elements = {name.content.qualified: name.name for name in names if name.content}
    elements |= {source.qualified: name for (_, name), source in jaxb.elements.items()}
    types = []
    for source in converter.classes:
        xml_name = jaxb.type_name(source) or elements.get(source.qualified)
        if xml_name or by_hand.annotation(source, "RdfsClass") or any(_records(source)):
            records = {own and _label(own): decision for own, decision in _records(source)}
            decision = _either(by_hand.of_class(source), records.get(None))
            members = tuple(_members(source, converter, by_hand, records))
            base = converter.codebase.parent(source)
            name = local_of(xml_name or source.name)
            types.append(AnnotatedType(source.qualified, name, base.qualified if base else None, decision, members))
    return types


def _members(
    source: JavaClass, converter: Converter, by_hand: ByHand, records: dict[str | None, Decision]
) -> Iterator[AnnotatedMember]:
    for held in converter.jaxb.properties(source):
        annotated = by_hand.of_property(held)
        for name in held.names:
            content = name.content.qualified if name.content else None
            yield AnnotatedMember(name.label, _either(annotated, records.get(name.label)), content)


def _records(source: JavaClass) -> Iterator[tuple[str | None, Decision]]:
    for declaration in (source, *source.members):
        yield from read_records(declaration.remarks, source.path, declaration.line)


def _either(annotated: Decision, record: Decision | None) -> Decision:
    return record if record and (annotated == UNRESOLVED or agree(record, annotated)) else annotated


def _label(member_id: str) -> str:
    return "@" * member_id.startswith("@") + local_of(member_id.removeprefix("@"))
