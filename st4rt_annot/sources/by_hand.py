"""What the annotations that people wrote say, as decisions."""

from collections.abc import Iterator

from st4rt_annot.console import log
from st4rt_annot.mapping.model import UNRESOLVED, Constant, Decision, Link, Meaning, Term
from st4rt_annot.mapping.plan import INSTANCES
from st4rt_annot.names import is_iri
from st4rt_annot.sources.beans import Bean
from st4rt_annot.sources.converter import Converter, is_ignore
from st4rt_annot.sources.jaxb import XmlProperty
from st4rt_annot.sources.model import Annotation, JavaClass


class _NoTerm(Exception):
    pass


class ByHand:
    def __init__(self, converter: Converter) -> None:
        self._converter = converter
        self._has_statements = any(
            self._statement(bean) for one in converter.classes for bean in converter.own_beans(one)
        )

    def annotation(self, holder: JavaClass | Bean, name: str) -> Annotation | None:
        """An annotation, unless it is one that we added."""
        annotation, scope = holder.annotation(name), holder.owner if isinstance(holder, Bean) else holder
        return None if self._converter.is_ours(scope, annotation) else annotation

    def of_class(self, source: JavaClass) -> Decision:
        rdf_class = self.annotation(source, "RdfsClass")
        if not rdf_class:
            return UNRESOLVED
        try:
            iri, constants = self._iri(rdf_class.text(), source), tuple(self._constants(source))
        except _NoTerm as name:
            return _skipped(name, source, rdf_class)
        return Decision("confirmed", rdf_class=iri, iri=self._identity(source), constants=constants)

    def of_property(self, held: XmlProperty) -> Decision:
        bean = held.bean
        statement = self.statement_for(bean)
        if not statement:
            if self.annotation(bean, "RdfProperty"):
                return Decision("ignored")
            return Decision("confirmed", flatten=True) if self._is_flattened(bean) else UNRESOLVED
        if len(held.names) > 1:
            place = f"{bean.owner.path}:{statement.line}"
            log.warning(f"{place}: {bean.name} holds several members, so its meaning is taken for none of them.")
            return UNRESOLVED
        try:
            meaning = self._meaning(statement, bean.owner)
        except _NoTerm as name:
            return _skipped(name, bean.owner, statement)
        if marker := statement.text("value"):
            return Decision("confirmed", flatten=True, marker=Constant(meaning, Term(marker)))
        return Decision("confirmed", meaning=meaning)

    def statement_for(self, bean: Bean) -> Annotation | None:
        """The `@RdfProperty` under which the values of a field are lifted."""
        return self._statement(bean) or self._on_accessors(bean)

    def _statement(self, bean: Bean) -> Annotation | None:
        statement = self.annotation(bean, "RdfProperty")
        return statement if statement and not is_ignore(statement) else None

    def _on_accessors(self, skipped: Bean) -> Annotation | None:
        """The meaning of a skipped field that one annotated getter unwraps, as is usual for a JAXBElement."""
        if not self.annotation(skipped, "RdfProperty"):
            return None
        owner = skipped.owner
        fields = [held.bean for held in self._converter.jaxb.properties(owner)]
        found = []
        for bean in self._converter.own_beans(owner):
            if bean.getter and not bean.field and (statement := self._statement(bean)):
                words = self._converter.codebase.words_in(bean.getter, owner)
                used = [one.name for one in fields if any(part.name in words for part in one.declarations)]
                found += [statement] if used == [skipped.name] else []
        return found[0] if len(found) == 1 else None

    def _is_flattened(self, bean: Bean) -> bool:
        """Whether a field without annotations leads to fields that people annotated."""
        return self._has_statements and any(map(self._statement, self.flattened_in(bean)))

    def flattened_in(self, bean: Bean) -> list[Bean]:
        """The properties that a field without annotations brings onto its own node, at any depth."""
        found = [bean]
        seen: set[str] = set()
        for outer in found:
            held = self._converter.held(outer)
            is_plain = not (self.annotation(outer, "RdfProperty") or outer.annotation("XmlTransient"))
            if held and is_plain and held.qualified not in seen and not self._awaits_property(outer, held):
                seen.add(held.qualified)
                found += self._converter.beans(held)
        return found[1:]

    def _awaits_property(self, bean: Bean, held: JavaClass) -> bool:
        """Whether a field holds a node, in a class that nobody has come to yet."""
        owner = bean.owner
        is_begun = self.annotation(owner, "RdfsClass") or any(map(self._statement, self._converter.beans(owner)))
        return bool(self.annotation(held, "RdfsClass")) and not is_begun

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
            rdf_id, content = self.annotation(held.bean, "RdfId"), self._converter.contents(held.bean)
            if rdf_id and len(held.names) == 1 and not (held.bean.type.is_list or content):
                namespace = self._converter.expand(rdf_id.text("namespace", INSTANCES), source)
                return f"{namespace}{{{held.names[0].label}}}" if namespace and is_iri(namespace) else None
        return None

    def _constants(self, source: JavaClass) -> Iterator[Constant]:
        for bean in self._converter.own_beans(source):
            statement, value = self._statement(bean), bean.field and bean.field.initial
            if statement and bean.annotation("XmlTransient") and value and isinstance(value, str):
                yield Constant(self._meaning(statement, source), Term(value))

    def _optional(self, name: str, scope: JavaClass) -> str | None:
        return self._iri(name, scope) if name else None

    def _iri(self, name: str, scope: JavaClass) -> str:
        iri = self._converter.expand(name, scope)
        if not iri or not is_iri(iri) or iri.endswith(":"):
            raise _NoTerm(name)
        return iri


def _skipped(name: _NoTerm, source: JavaClass, annotation: Annotation) -> Decision:
    place = f"{source.path}:{annotation.line}"
    log.warning(f'{place}: "{name}" is no term, so it is no decision. `st4rt-annot check` tells why.')
    return UNRESOLVED
