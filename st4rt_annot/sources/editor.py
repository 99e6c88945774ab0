"""Work out what each class of the user's gains, and put it into the files."""

import re
from collections.abc import Iterator
from pathlib import Path

from st4rt_annot.errors import InputError
from st4rt_annot.java.model import Mirrored
from st4rt_annot.java.records import record
from st4rt_annot.java.text import INDENT, literals
from st4rt_annot.mapping.model import UNRESOLVED
from st4rt_annot.mapping.plan import Plan
from st4rt_annot.sources import additions
from st4rt_annot.sources.beans import Bean
from st4rt_annot.sources.converter import Converter
from st4rt_annot.sources.edits import Insertion, insert
from st4rt_annot.sources.holding import is_theirs
from st4rt_annot.sources.hosts import Hosts, overwritten
from st4rt_annot.sources.model import JavaClass, JavaFile, Method
from st4rt_annot.sources.naming import Naming

_IGNORE = '@RdfProperty(propertyName = "st4rt:ignore")'
_INHERITED = "super.describe(shape);"
_STORED = ("Id", "Basic", "Column", "Embedded", "ElementCollection", "OneToOne", "OneToMany", "ManyToOne", "ManyToMany")
# The converter or JAXB may call these while an object is only half filled.
_CALLED_EARLY = ("equals", "hashCode", "toString", "beforeUnmarshal")
_OF_THE_SUPPORT = re.compile(r"layout(Attribute|Element|Empty|Nil|Position|Root|Type)|rdfIri")

# The decisions as comments, by the field that holds their member. Those under None stand above the class.
_Records = dict[str | None, list[str]]


class Editor:
    def __init__(self, plan: Plan, hosts: Hosts, converter: Converter, mirrored: Mirrored) -> None:
        self._plan, self._hosts, self._converter, self._mirrored = plan, hosts, converter, mirrored
        self._types = {source.qualified: type_id for type_id, source in hosts.classes.items()}
        # By class, also for a superclass that stands for no type: the first type at or below it.
        self._nodes = {
            ancestor.qualified: type_id
            for type_id, source in reversed(hosts.classes.items())
            for ancestor in converter.codebase.lineage(source)
        }

    def edited_files(self) -> dict[Path, bytes]:
        codebase = self._converter.codebase
        edited = {}
        for path, file in codebase.files.items():
            naming = Naming(file, codebase, self._plan.settings)
            nodes = (source for source in file.classes if source.qualified in self._nodes)
            if insertions := [insertion for source in nodes for insertion in self._class(file, source, naming)]:
                edited[path] = insert(file.content, [*additions.imports(file, naming.imports), *insertions])
        return edited

    def _class(self, file: JavaFile, source: JavaClass, naming: Naming) -> Iterator[Insertion]:
        if not self._converter.codebase.parent(source):
            yield additions.superclass(source, naming("XmlNode"))
        yield from self._methods(source)
        yield from self._namespaces(file, source, naming)
        if not (type_id := self._types.get(source.qualified)):
            return
        parts, records = self._mirrored.classes[type_id], self._records(type_id)
        lines = records[None]
        if not source.annotation("XmlType"):  # JAXB takes it as given, but the support classes look for it
            lines.append(naming("@XmlType"))
        for name, ours in parts.annotations.items():
            if not (theirs := source.annotation(name)) and name != "Namespaces":
                lines += naming(ours).splitlines()
            elif theirs and name == "Queries":
                yield from additions.first_items(file, theirs, naming(_items(ours)))
        yield from additions.above(file, source, lines)
        yield from self._fields(file, source, type_id, records, naming)
        members = "\n".join(filter(None, [*(field for own in parts.mirrors.values() for field in own), *parts.rest]))
        for member in overwritten(self._plan.schema, type_id):
            if holder := self._hosts.holders.get(member.key):
                call = f"withhold(shape, {literals([holder.bean.name, member.name])});"
                members = members.replace(_INHERITED, f"{_INHERITED}\n{INDENT}{call}", 1)
        if members:
            yield additions.at_end(file, source, naming(members))

    def _namespaces(self, file: JavaFile, source: JavaClass, naming: Naming) -> Iterator[Insertion]:
        """They are inherited, so ours go on the top class, and into each list of theirs that would hide them."""
        top = self._plan.schema.lineage(self._nodes[source.qualified])[0]
        ours = self._mirrored.classes[top.id].annotations["Namespaces"]
        if theirs := source.annotation("Namespaces"):
            yield from additions.first_items(file, theirs, _items(ours))
        elif not self._converter.codebase.parent(source):
            yield from additions.above(file, source, naming(ours).splitlines())

    def _fields(
        self, file: JavaFile, source: JavaClass, type_id: str, records: _Records, naming: Naming
    ) -> Iterator[Insertion]:
        in_place, holders = self._mirrored.classes[type_id].in_place, self._hosts.holders
        lifted = {slot.member.key for slot in self._plan.types[type_id].slots}
        keys: dict[str, list[str]] = {}
        for member in self._plan.schema.types[type_id].members:
            if member.key in holders:
                keys.setdefault(holders[member.key].bean.name, []).append(member.key)
        seen = {bean.name for kin in self._kin(source) for bean in self._converter.own_beans(kin) if bean.getter}
        annotated = set()  # `int a, b;` takes one annotation for both
        for bean in (held.bean for held in self._converter.jaxb.properties(source)):
            if not bean.field:
                continue
            _refuse_unfit(bean)
            own = keys.get(bean.name, [])
            lines = records.get(bean.name, [])
            is_ours = not is_theirs(bean, self._converter) and not (own and lifted.isdisjoint(own))
            if is_ours and bean.name in seen and bean.field.start not in annotated:
                annotated.add(bean.field.start)
                hidden = _IGNORE if bean.annotation("Transient") else f"@Transient {_IGNORE}"
                lines += naming(in_place.get(own[0], hidden) if own else hidden).splitlines()
            yield from additions.above(file, bean.field, lines)

    def _records(self, type_id: str) -> _Records:
        decisions, holders = self._plan.decisions, self._hosts.holders
        records: _Records = {None: []}
        if text := record(decisions.get(type_id, UNRESOLVED)):
            records[None].append(text)
        for member in self._plan.schema.types[type_id].members:
            if text := record(decisions.get(member.key, UNRESOLVED), member.id):
                holder = holders.get(member.key)
                records.setdefault(holder.bean.name if holder else None, []).append(text)
        return records

    def _methods(self, source: JavaClass) -> Iterator[Insertion]:
        early = {*_CALLED_EARLY, *self._called_while_lowering(source)}
        for method in source.methods:
            if not (method.returns and any(method.body)) or "static" in method.modifiers:
                continue
            # Where the class keeps its id itself, the support classes still have to hear of it.
            if method.name in ("getRdfId", "setRdfId"):
                yield additions.first_statement(method, f"super.{method.name}({', '.join(method.parameter_names)});")
            elif method.name not in early:
                yield additions.first_statement(method, "settleXml();")

    def _kin(self, source: JavaClass) -> list[JavaClass]:
        return [*self._converter.codebase.lineage(source), *self._converter.descendants(source)]

    def _called_while_lowering(self, source: JavaClass) -> set[str]:
        """The names in the setters that people annotated, here or in a relative, and in the methods that they call."""
        methods = [(method, owner) for owner in self._kin(source) for method in owner.methods]
        pending = [pair for pair in methods if _is_lowering_setter(pair[0]) or pair[0].name in _CALLED_EARLY]
        names = {method.name for method, _ in pending}
        for method, owner in pending:
            fresh = self._converter.codebase.words_in(method, owner) - names
            names |= fresh
            pending += [pair for pair in methods if pair[0].name in fresh]
        return names


def _is_lowering_setter(method: Method) -> bool:
    return bool(method.parameters and (method.annotation("RdfProperty") or method.annotation("Query")))


def _items(annotation: str) -> str:
    """What stands in the array of an annotation, on one line."""
    return " ".join(map(str.strip, annotation[annotation.index("{") + 1 : annotation.rindex("}")].strip().split("\n")))


def _refuse_unfit(bean: Bean) -> None:
    file, line = bean.owner.path, bean.line
    if any(map(bean.annotation, _STORED)):
        cure = "Annotate classes that JPA does not store, or leave out --java-sources to generate them."
        raise InputError(
            f"JPA stores {bean.label}, and would no longer once it is @Transient", cure=cure, file=file, line=line
        )
    if _OF_THE_SUPPORT.fullmatch(bean.name):
        cure = "Rename the field; for xjc, with <jaxb:property name=...> in a binding file."
        raise InputError(
            f"{bean.label} has the name of a field of the support classes", cure=cure, file=file, line=line
        )
