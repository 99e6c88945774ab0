"""Compile annotated sources, and run them through JAXB and the stand-in for the converter."""

from collections import Counter

from pyoxigraph import Literal, RdfFormat, parse

from st4rt_annot.convert.standard import Standard
from st4rt_annot.sources.annotate import annotate_sources
from tests.java.stand_in import Compiled, round_trips
from tests.jvm import javac, jaxb_jars
from tests.specs.graphs import content


def write_annotated(plan, sources, out):
    rendered = annotate_sources(plan, sources)
    for name, text in rendered.encoded().items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(text)
    return rendered


def compiled(out, jaxb="javax", *, release=8, encoding="UTF-8"):
    classes = javac([out / "java"], out / "classes", jaxb_jars(jaxb), release=release, options=["-encoding", encoding])
    indexes = (*classes.rglob("ObjectFactory.class"), *classes.rglob("jaxb.index"))
    packages = sorted(".".join(index.parent.relative_to(classes).parts) for index in indexes)
    return Compiled([classes], out / "resources", ":".join(packages), jaxb)


def statements(graph, namespace):
    """How often each property of a namespace is stated with each literal, or with any node."""
    triples = set(parse(graph, RdfFormat.TURTLE))
    return Counter(
        (name.value.removeprefix(namespace), value.value if isinstance(value, Literal) else None)
        for _, name, value, _ in triples
        if name.value.startswith(namespace)
    )


def assert_round_trips(plan, classes, messages, namespace):
    """Each message comes back as JAXB alone writes it, and says in the reference ontology what `lift` says."""
    trips = round_trips([(classes, message) for message in messages])
    standard = Standard.of_plan(plan)
    for message, trip in zip(messages, trips, strict=True):
        assert content(trip.lowered) == content(trip.marshalled), message
        expected = statements(standard.lift(trip.marshalled).turtle.encode(), namespace)
        assert statements(trip.graph, namespace) == expected, message
    return trips
