"""Annotated classes as the ST4RT converter sees them: nodes, the fields that it reads, and the prefixes in force."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise

from st4rt_annot.names import STANDARD_PREFIXES
from st4rt_annot.ontology.model import closure
from st4rt_annot.sources.beans import Bean
from st4rt_annot.sources.codebase import Codebase
from st4rt_annot.sources.jaxb import XmlView
from st4rt_annot.sources.marks import our_lines
from st4rt_annot.sources.model import Annotation, Declaration, JavaClass

_START = ""  # stands for no class, and leads to those from which a search starts
_FULL_IRI = re.compile(r"[A-Za-z][\w+.-]*://|(?:urn|tag|mailto):")
_OWN_PREFIX = re.compile(r"local_[0-9a-f]{4}")
_IGNORE = re.compile(r"st4rt:ignore|https?://st4rt\.eu/.*[#/]ignore")


def is_full_iri(name: str) -> bool:
    return _FULL_IRI.match(name) is not None


def is_ignore(statement: Annotation) -> bool:
    """Whether an `@RdfProperty` has the name that, by convention, nothing is expected to match."""
    return _IGNORE.fullmatch(statement.text("propertyName")) is not None


def is_skipped(bean: Bean) -> bool:
    """Whether lifting passes over a field."""
    return bool(bean.annotation("Transient") or (bean.field and "transient" in bean.field.modifiers))


def statement_of(bean: Bean) -> Annotation | None:
    """The `@RdfProperty` that gives a property a meaning."""
    statement = bean.annotation("RdfProperty")
    return statement if statement and not is_ignore(statement) else None


def queries_of(declaration: Declaration) -> list[Annotation]:
    return [inner for outer in declaration.annotations for inner in outer.walk() if inner.name == "Query"]


def has_queries(source: JavaClass) -> bool:
    return any(map(queries_of, (source, *source.members)))


def declared_prefixes(namespaces: Annotation) -> dict[str, str]:
    """The pairs that the author meant, also where the list is shifted."""
    pairs = pairwise(namespaces.texts())
    return {prefix: namespace for prefix, namespace in pairs if ":" not in prefix and ":" in namespace}


class Converter:
    def __init__(self, codebase: Codebase) -> None:
        self.codebase, self.jaxb = codebase, XmlView(codebase)
        self.classes = [source for source in codebase.classes.values() if source.kind == "class"]
        self._query_fields: dict[str, set[str]] = {}
        self._ours = {path: our_lines(file) for path, file in codebase.files.items()}

    def is_ours(self, scope: JavaClass, annotation: Annotation | None) -> bool:
        """Whether st4rt-annot wrote an annotation."""
        return annotation is not None and annotation.line in self._ours[scope.path]

    def own_beans(self, source: JavaClass) -> list[Bean]:
        return self.jaxb.beans(source) if source.kind == "class" else []

    def beans(self, source: JavaClass) -> list[Bean]:
        """The properties of an instance, the inherited ones first."""
        return [bean for ancestor in self.codebase.lineage(source)[::-1] for bean in self.own_beans(ancestor)]

    def sees(self, bean: Bean) -> bool:
        """A field is seen only through a public getter that yields exactly its name."""
        return any(other.getter for other in self.beans(bean.owner) if other.name == bean.name) or bool(
            bean.setter and not bean.field
        )

    def held(self, bean: Bean) -> JavaClass | None:
        """The declared class of a property's values, if it is among the sources."""
        return self.codebase.find(bean.type.item.name, bean.owner)

    def contents(self, bean: Bean) -> list[JavaClass]:
        """Each class, other than enums, that the declaration of a property names for its values."""
        item = bean.type.item
        declared = self.codebase.find((item.argument if item.simple == "JAXBElement" else item).name, bean.owner)
        bound = (held for held in self.jaxb.properties(bean.owner) if held.bean.name == bean.name)
        named = [declared, *(name.content for held in bound for name in held.names)]
        return list({found.qualified: found for found in named if found and found.kind == "class"}.values())

    def flattened(self, bean: Bean) -> JavaClass | None:
        """The class whose annotated fields a property puts on its own node."""
        statement, held = bean.annotation("RdfProperty"), self.held(bean)
        if not (statement or bean.field):  # accessors alone count only if they are annotated
            return None
        if (statement and not statement.text("value")) or is_skipped(bean) or not self.sees(bean):
            return None
        return held if held and held.qualified in self.carriers else None

    def query_fields(self, source: JavaClass) -> set[str]:
        """The fields that the queries of a class read or fill."""
        if source.qualified not in self._query_fields:
            named = (query.texts(element) for query in queries_of(source) for element in ("inputs", "outputs"))
            self._query_fields[source.qualified] = set().union(*named)
        return self._query_fields[source.qualified]

    @cached_property
    def carriers(self) -> set[str]:
        """The classes that state something: by a field of their own or of a superclass, or by one flattened in."""
        users: dict[str, list[str]] = {_START: [], **{name: [*heirs] for name, heirs in self._children.items()}}
        for source in self.classes:
            for bean in self.own_beans(source):
                if statement_of(bean):
                    users[_START].append(source.qualified)
                elif not (bean.annotation("RdfProperty") or is_skipped(bean)):
                    for content in self.contents(bean):
                        users.setdefault(content.qualified, []).append(source.qualified)
        return set(closure(_START, users)[1:])

    @cached_property
    def held_classes(self) -> set[str]:
        """The classes that some field can hold."""
        beans = (bean for source in self.classes for bean in self.own_beans(source))
        return set(
            closure(
                _START, self._children | {_START: [held.qualified for bean in beans for held in self.contents(bean)]}
            )
        )

    def descendants(self, source: JavaClass) -> list[JavaClass]:
        return [self.codebase.classes[name] for name in closure(source.qualified, self._children)[1:]]

    def reached(self, starts: Iterable[JavaClass]) -> list[JavaClass]:
        """The classes whose fields a message can bring along below these, themselves included."""
        edges = self._edges | {_START: [start.qualified for start in starts]}
        return [self.codebase.classes[name] for name in closure(_START, edges)[1:]]

    def expand(self, name: str, scope: JavaClass) -> str | None:
        """The IRI that the author meant by a name; None if no class declares its prefix."""
        if is_full_iri(name):
            return name
        prefix, colon, local = name.partition(":")
        namespace = self.prefixes_at(scope).get(prefix) or self.all_prefixes.get(prefix)
        return namespace + local if colon and namespace else None

    def is_local(self, iri: str, scope: JavaClass) -> bool:
        """Whether a term is in the namespace that st4rt-annot keeps for what has no counterpart."""
        own = (namespace for prefix, namespace in self.prefixes_at(scope).items() if _OWN_PREFIX.fullmatch(prefix))
        return bool(self._ours[scope.path]) and iri.startswith(tuple(own))

    def prefixes_at(self, scope: JavaClass) -> dict[str, str]:
        """The prefixes that are registered by the time that the converter comes to a class."""
        return self._prefixes.get(scope.qualified) or self._registered

    @cached_property
    def all_prefixes(self) -> dict[str, str]:
        declared = filter(None, (source.annotation("Namespaces") for source in self.classes))
        return {prefix: iri for listed in declared for prefix, iri in declared_prefixes(listed).items()}

    @cached_property
    def _tables(self) -> dict[tuple[tuple[str, str], ...], list[JavaClass]]:
        """Each list of prefixes, with the nodes that register it. On a class that is no node it has no effect."""
        tables: dict[tuple[tuple[str, str], ...], list[JavaClass]] = {}
        for source in self.classes:
            inherited = (ancestor.annotation("Namespaces") for ancestor in self.codebase.lineage(source))
            if source.annotation("RdfsClass") and (listed := next(filter(None, inherited), None)):
                tables.setdefault(tuple(declared_prefixes(listed).items()), []).append(source)
        return tables

    @cached_property
    def _registered(self) -> dict[str, str]:
        return STANDARD_PREFIXES | {prefix: iri for table in self._tables for prefix, iri in table}

    @cached_property
    def _prefixes(self) -> dict[str, dict[str, str]]:
        prefixes: dict[str, dict[str, str]] = {}
        for table, nodes in self._tables.items():
            for source in self.reached(nodes):
                prefixes.setdefault(source.qualified, dict(STANDARD_PREFIXES)).update(table)
        for table, nodes in self._tables.items():  # a node's own list is the last one registered
            for source in nodes:
                prefixes[source.qualified].update(table)
        return prefixes

    @cached_property
    def _children(self) -> dict[str, list[str]]:
        children: dict[str, list[str]] = {}
        for source in self.classes:
            if parent := self.codebase.parent(source):
                children.setdefault(parent.qualified, []).append(source.qualified)
        return children

    @cached_property
    def _edges(self) -> dict[str, list[str]]:
        return {source.qualified: [found.qualified for found in self._next(source)] for source in self.classes}

    def _next(self, source: JavaClass) -> Iterator[JavaClass]:
        yield from self.codebase.lineage(source)[1:2]
        for bean in self.own_beans(source):
            for content in self.contents(bean):
                yield content
                yield from self.descendants(content)
