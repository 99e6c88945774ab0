"""A standard as its spec describes it: the Python API for lifting and lowering."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property
from hashlib import file_digest, sha256
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from st4rt_annot.convert.agreement import check_agreement
from st4rt_annot.convert.choosing import Choice, Chooser
from st4rt_annot.convert.files import MAX_GRAPH_BYTES, Input, name_of, read_whole, rewindable
from st4rt_annot.convert.graph import Graph, parse_graph
from st4rt_annot.convert.lifting import Lifting
from st4rt_annot.convert.lowering import Lowering
from st4rt_annot.convert.shapes import Shapes
from st4rt_annot.convert.stream import Stream
from st4rt_annot.convert.terms import LAYOUT_FACTS, A, Triple
from st4rt_annot.convert.turtle import END, Turtle
from st4rt_annot.convert.xmltext import missing_in, to_xml
from st4rt_annot.errors import InputError, did_you_mean
from st4rt_annot.garbage import collector_paused
from st4rt_annot.names import local_of, split_iri
from st4rt_annot.specs.spec_format import Spec, read_spec
from st4rt_annot.xmlfile import parse_xml_bytes

if TYPE_CHECKING:
    from st4rt_annot.convert.validity import Validator
    from st4rt_annot.mapping.plan import Plan

STREAMED_FROM = 2_000_000  # bytes


class Lifted(Struct, frozen=True):
    turtle: str
    warnings: list[str]  # where the message is invalid, or a value is outside the mapping's codes or pattern


class Lowered(Struct, frozen=True):
    xml: str
    missing: list[str]  # the path of each required member that stayed empty
    warnings: list[str]


class Standard:
    """Open it once and use it for many messages."""

    def __init__(self, spec: Spec) -> None:
        self.spec, self.shapes = spec, Shapes(spec)
        self.chooser = Chooser(self.shapes)
        self._turtle = Turtle(spec.head.prefixes)
        # The walks take up to six calls for each of the 256 levels that a message may have.
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 3000))

    @classmethod
    def open(cls, path: str | PathLike[str]) -> "Standard":
        return cls(read_spec(Path(path)))

    @classmethod
    def of_plan(cls, plan: "Plan") -> "Standard":
        from st4rt_annot.specs.spec import spec_of

        return cls(spec_of(plan))

    def lift(self, message: Input) -> Lifted:
        return self._lift(*read_whole(message))

    @collector_paused()
    def _lift(self, content: bytes, file: str) -> Lifted:
        lifting = Lifting(self.shapes)
        lifting.message(parse_xml_bytes(content, file), file)
        body = self._turtle.body(lifting.nodes)
        return Lifted(self._turtle.head(sha256(body.encode()).hexdigest()[:16]) + body, lifting.warnings.lines(file))

    def lift_to(self, message: Input, write: Callable[[str], object]) -> list[str]:
        """Hand out the Turtle of a message of any size piece by piece, in flat memory. Returns the warnings."""
        file = name_of(message)
        with rewindable(message) as source:
            if len(start := source.read(STREAMED_FROM)) < STREAMED_FROM:
                lifted = self._lift(start, file)
                write(lifted.turtle)
                return lifted.warnings
            source.seek(0)
            lifting, held = Lifting(self.shapes), self._turtle.head(file_digest(source, "sha256").hexdigest()[:16])

            def flush() -> None:
                # The last statement stays unfinished, so that no reader takes a run that broke off for a whole one.
                nonlocal held
                if body := self._turtle.body(lifting.take_named()):
                    write(held + body.removesuffix(END))
                    held = END

            source.seek(0)
            lifting.stream = Stream(source, file, flush)
            lifting.message(lifting.stream.root(), file)
            lifting.stream.finish()
        flush()
        write(held)
        return lifting.warnings.lines(file)

    def lower(self, rdf: Input | Graph, root: str | None = None) -> Lowered:
        """Lower a graph that holds one message. `root` names its element, for where the graph leaves that open."""
        messages = self.lower_all(rdf, root)
        if messages[1:]:
            cure = "Name a folder for them with --out, or call lower_all."
            file = rdf.file if isinstance(rdf, Graph) else name_of(rdf)
            raise InputError(f"holds {len(messages)} messages", cure=cure, file=file)
        return messages[0]

    @collector_paused()
    def lower_all(self, rdf: Input | Graph, root: str | None = None) -> list[Lowered]:
        graph = rdf if isinstance(rdf, Graph) else read_graph(rdf)
        starts = self.chooser.roots(graph, self.root_named(root))
        if not starts or not all(choice for _, choice in starts):
            cure = "Give RDF that this spec or one with the same classes lifted, or name the root element with --root."
            raise InputError(self.no_root(graph, [node for node, _ in starts]), cure=cure, file=graph.file)
        results = [self.lower_from(graph, node, choice) for node, choice in starts if choice]
        for lowered, lowering in results:
            lowered.warnings.extend(check_agreement(graph, lowering.nodes))
        unread: set[str] = set().union(*graph.nodes.values())
        if all(lowering.is_native for _, lowering in results):
            # Where a local form was lowered, the meanings beside it say the same.
            unread -= self.shapes.known
        if unread := unread - LAYOUT_FACTS:
            used = {statement for _, lowering in results for statement in lowering.used}
            if not used:
                cure = "Give the spec that lifted it, or one whose mapping uses the same ontology."
                raise InputError(f"has no statement that {self.spec.name} reads", cure=cure, file=graph.file)
            results[-1][0].warnings.extend(_unused(graph, unread, used))
        return [lowered for lowered, _ in results]

    def lower_from(self, graph: Graph, node: str, choice: Choice) -> tuple[Lowered, Lowering]:
        lowering = Lowering(self.shapes, self.chooser, graph)
        tree = lowering.message(node, choice)
        surplus = (f"{label} holds one value, and got the first of several" for label in lowering.surplus)
        warnings = [f"{graph.file}: {warning}" for warning in (*surplus, *lowering.doubts)]
        xml = to_xml(tree, self.spec.head.xml_prefixes, lowering.bound, graph.file)
        return Lowered(xml, [] if lowering.is_complete else list(missing_in(tree)), warnings), lowering

    def check(self, message: Input) -> list[str]:
        """All that makes a message invalid against the standard's XSDs."""
        content, file = read_whole(message)
        return [f"line {line}: {problem}" for line, problem in self._validator.faults(parse_xml_bytes(content, file))]

    @cached_property
    def _validator(self) -> "Validator":
        from st4rt_annot.convert.validity import Validator

        return Validator(self.spec)

    def root_named(self, name: str | None) -> str | None:
        roots = self.spec.head.roots
        if name is None or name in roots:
            return name
        found = [root for root in roots if local_of(root) == name]
        if len(found) == 1:
            return found[0]
        cure = (
            f"Write {' or '.join(found)}."
            if found
            else did_you_mean(name, map(local_of, roots), "Name one of its roots.")
        )
        raise InputError(f"has {'several roots' if found else 'no root'} named {name}", cure=cure, file=self.spec.name)

    def no_root(self, graph: Graph, nodes: list[str]) -> str:
        classes = " or ".join(dict.fromkeys(name for node in nodes for name in graph.nodes[node].get(A, ())))
        return f"no root element of {self.spec.name} has the class {classes or 'of any node in it'}"


@collector_paused()
def read_graph(rdf: Input) -> Graph:
    """Parse RDF once, to lower it with several standards."""
    return parse_graph(*read_whole(rdf, MAX_GRAPH_BYTES))


def _unused(graph: Graph, unread: set[str], used: set[Triple]) -> Iterator[str]:
    """A warning for each namespace, since another mapping's own mostly repeats what was read."""
    left: dict[str, Counter[str]] = {}
    for subject, properties in graph.nodes.items():
        for name in unread.intersection(properties):
            if count := sum(term not in graph.nodes and (subject, name, term) not in used for term in properties[name]):
                namespace, local = split_iri(name[1:-1])
                left.setdefault(namespace, Counter())[local] += count
    for namespace, counts in sorted(left.items()):
        names = ", ".join(sorted(counts)[:10]) + (", ..." if len(counts) > 10 else "")
        yield f"{graph.file}: values in <{namespace}> that are not read: {counts.total()}, under {names}"
