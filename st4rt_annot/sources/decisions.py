"""Read annotated Java into decisions. What people annotated is confirmed; what we wrote has the status it had."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from st4rt_annot.console import log
from st4rt_annot.mapping.model import UNRESOLVED, Constant, Decision, Link, Meaning, Term
from st4rt_annot.mapping.plan import INSTANCES
from st4rt_annot.names import is_iri, local_of
from st4rt_annot.schema.model import Member, Schema
from st4rt_annot.sources.beans import Bean
from st4rt_annot.sources.binding import bind
from st4rt_annot.sources.codebase import java_paths, read_codebase
from st4rt_annot.sources.converter import Converter, is_ignore
from st4rt_annot.sources.jaxb import XmlProperty
from st4rt_annot.sources.model import Annotation, JavaClass
from st4rt_annot.sources.recorded import records_at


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


def read_decisions(folder: Path, schema: Schema, *, recorded: bool = True) -> dict[str, Decision]:
    """The decisions in a folder of Java sources, by key. Unresolved types and members are left out.

    Without `recorded`, only what people annotated counts, and not what st4rt-annot wrote there from a mapping.
    """
    converter = Converter(read_codebase(java_paths(folder)))
    reader = DecisionReader(converter, recorded)
    decisions: dict[str, Decision] = {}
    for bound in bind(converter.jaxb, schema).values():
        decisions[bound.type] = reader.of_class(bound.source)
        for held, members in bound.properties:
            for _, member in members:
                decisions[member.key] = _fitted(reader.of_property(held, member.id), member)
    return {key: decision for key, decision in decisions.items() if decision != UNRESOLVED}


def read_annotated(path: Path) -> list[AnnotatedType]:
    """The JAXB classes in a folder or a file, with their decisions."""
    converter = Converter(read_codebase(java_paths(path)))
    reader, jaxb = DecisionReader(converter), converter.jaxb
    properties = {source.qualified: jaxb.properties(source) for source in converter.classes}
    names = (name for listed in properties.values() for held in listed for name in held.names)
    elements = {name.content.qualified: name.name for name in names if name.content}
    elements |= {source.qualified: name for (_, name), source in jaxb.elements.items()}
    types = []
    for source in converter.classes:
        xml_name = jaxb.type_name(source) or elements.get(source.qualified)
        if not xml_name and not source.annotation("RdfsClass"):
            continue
        members = tuple(
            AnnotatedMember(name.label, reader.of_property(held, name.label), _key(name.content))
            for held in properties[source.qualified]
            for name in held.names
        )
        base = _key(converter.codebase.parent(source))
        types.append(
            AnnotatedType(source.qualified, local_of(xml_name or source.name), base, reader.of_class(source), members)
        )
    return types


def _key(source: JavaClass | None) -> str | None:
    return source.qualified if source else None


def _fitted(decision: Decision, member: Member) -> Decision:
    """Leave out a flattening that no mapping file can state."""
    is_single = member.type and not member.repeated
    if not decision.flatten or is_single:
        return decision
    return replace(decision, flatten=False) if decision.marker else UNRESOLVED


class _Unreadable(Exception):
    pass


class DecisionReader:
    def __init__(self, converter: Converter, recorded: bool = True) -> None:
        self._converter, self._recorded = converter, recorded

    def by_hand(self, holder: JavaClass | Bean, name: str) -> Annotation | None:
        """An annotation, unless it is one that we added."""
        annotation = holder.annotation(name)
        return (
            None
            if self._converter.is_ours(holder.owner if isinstance(holder, Bean) else holder, annotation)
            else annotation
        )

    def of_class(self, source: JavaClass) -> Decision:
        written = next((decision for _, decision in records_at(source, source.path)), UNRESOLVED)
        rdf_class = self.by_hand(source, "RdfsClass")
        if not rdf_class:
            return written
        try:
            iri = self._iri(rdf_class.text(), source)
            if written.rdf_class == iri:
                return written
            return Decision(
                "confirmed", rdf_class=iri, iri=self._identity(source), constants=(*self._constants(source),)
            )
        except _Unreadable as name:
            return _skipped(name, source, rdf_class)

    def of_property(self, held: XmlProperty, member_id: str) -> Decision:
        bean = held.bean
        statement = self.by_hand(bean, "RdfProperty")
        if not statement:
            records = (record for part in bean.declarations for record in records_at(part, bean.owner.path))
            written = (decision for own, decision in records if member_id in (own, _label(own or "")))
            return next(written, Decision("confirmed", flatten=True) if self.is_flattened(bean) else UNRESOLVED)
        if is_ignore(statement):
            return Decision("ignored")
        if len(held.names) > 1:
            log.warning(
                f"{bean.owner.path}:{statement.line}: {bean.name} holds several members, so its meaning is no one's."
            )
            return UNRESOLVED
        return self._stated(statement, bean)

    def is_flattened(self, bean: Bean) -> bool:
        """Whether a field without annotations leads to a class that people annotated, but not as a node."""
        held = self._converter.held(bean)
        if not held or bean.annotation("RdfProperty") or self.by_hand(held, "RdfsClass"):
            return False
        return any(self.by_hand(inner, "RdfProperty") for inner in self._converter.beans(held))

    def _stated(self, statement: Annotation, bean: Bean) -> Decision:
        try:
            meaning = self._meaning(statement, bean.owner)
        except _Unreadable as name:
            return _skipped(name, bean.owner, statement)
        if marker := statement.text("value"):
            return Decision("confirmed", flatten=True, marker=Constant(meaning, Term(marker)))
        return Decision("confirmed", meaning=meaning)

    def _meaning(self, statement: Annotation, scope: JavaClass) -> Meaning:
        links = tuple(
            Link(self._iri(link.text("propertyName"), scope), self._optional(link.text("rdfType"), scope))
            for link in statement.nested("links")
        )
        datatype = self._optional(statement.text("datatype"), scope)
        language = None if datatype else statement.text("language") or None
        return Meaning(self._iri(statement.text("propertyName"), scope), links, datatype, language)

    def _identity(self, source: JavaClass) -> str | None:
        for held in self._converter.jaxb.properties(source):
            if (rdf_id := self.by_hand(held.bean, "RdfId")) and len(held.names) == 1:
                return f"{self._iri(rdf_id.text('namespace', INSTANCES), source)}{{{held.names[0].label}}}"
        return None

    def _constants(self, source: JavaClass) -> Iterator[Constant]:
        for bean in self._converter.own_beans(source):
            statement, value = self.by_hand(bean, "RdfProperty"), bean.field and bean.field.initial
            if (
                statement
                and not is_ignore(statement)
                and bean.annotation("XmlTransient")
                and value
                and isinstance(value, str)
            ):
                yield Constant(self._meaning(statement, source), Term(value))

    def _optional(self, name: str, scope: JavaClass) -> str | None:
        return self._iri(name, scope) if name else None

    def _iri(self, name: str, scope: JavaClass) -> str:
        iri = self._converter.expand(name, scope)
        if not iri or not is_iri(iri) or iri.endswith(":"):
            raise _Unreadable(name)
        return iri


def _label(member_id: str) -> str:
    return "@" * member_id.startswith("@") + local_of(member_id.removeprefix("@"))


def _skipped(name: _Unreadable, source: JavaClass, annotation: Annotation) -> Decision:
    log.warning(
        f'{source.path}:{annotation.line}: "{name}" is no term, so it is no decision. `st4rt-annot check` tells why.'
    )
    return UNRESOLVED
