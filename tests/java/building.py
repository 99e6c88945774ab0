"""Render and compile the Java of plans, and compare what it lifts with what `lift` gives."""

import re
from itertools import zip_longest

from lxml import etree
from msgspec.structs import replace
from pyoxigraph import Literal, NamedNode, RdfFormat, parse, serialize

from st4rt_annot.convert.standard import Standard
from st4rt_annot.convert.turtle import NODES
from st4rt_annot.java.render import render_java
from st4rt_annot.mapping.plan import INSTANCES, LAYOUT
from st4rt_annot.names import RDFS
from tests.java.stand_in import Compiled, round_trips
from tests.jvm import javac, jaxb_jars
from tests.specs.graphs import assert_same_graph, content

_OURS = (LAYOUT + "empty", LAYOUT + "order")
_MADE_UP = re.compile(rf"(?:{INSTANCES}|urn:uuid:)([0-9a-f-]{{32,}})".encode())


def with_settings(plan, **settings):
    return replace(plan, settings=replace(plan.settings, **settings))


def compiled(plans, folder):
    """A Compiled for each plan, by one run of javac. Their packages have to differ."""
    for number, plan in enumerate(plans):
        for name, text in render_java(plan).encoded().items():
            path = folder / name.replace("resources/", f"resources-{number}/", 1)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text)
    jaxb = plans[0].settings.jaxb
    classes = javac([folder / "java"], folder / "classes", jaxb_jars(jaxb), options=["-encoding", "ascii", "-Werror"])
    return [
        Compiled([classes], folder / f"resources-{number}", plan.settings.package, jaxb)
        for number, plan in enumerate(plans)
    ]


def within_jaxb(message):
    """Without the white space that JAXB itself does not keep.

    That is a tab in an attribute, a bare space between the children of a root, and indentation in an empty element.
    """
    root = etree.fromstring(message, etree.XMLParser(remove_comments=True, remove_pis=True))
    for element in root.iter():
        element.attrib.update({name: text.replace("\t", " ") for name, text in element.items()})
        if not len(element) and re.fullmatch(r"\s*\n\s*", element.text or ""):
            element.text = None
    root.text = None if len(root) and root.text == " " else root.text
    for child in root:
        child.tail = None if child.tail == " " else child.tail
    return etree.tostring(root, encoding="utf-8")


def assert_round_trips(jobs):
    """Each job is a plan, its Compiled and a message. The message has to survive, and to lift as `lift` does."""
    trips = round_trips([job[1:] for job in jobs])
    for (plan, _, message), trip in zip(jobs, trips, strict=True):
        expected = content(message.read_bytes())
        _assert_same(trip.marshalled, expected, f"{message} through JAXB")
        standard = Standard.of_plan(plan)
        turtle = standard.lift(message.read_bytes()).turtle.encode()
        assert_lifts_alike(trip.graph, turtle, plan)
        if any(decision.status == "ignored" for decision in plan.decisions.values()):
            expected = content(standard.lower(turtle).xml.encode())
        _assert_same(trip.lowered, expected, f"{message} through RDF")
    return trips


def assert_lifts_alike(graph, turtle, plan):
    assert_same_graph(_comparable(graph, plan), _comparable(turtle, plan))


def _assert_same(xml, expected, what):
    for number, (found, wanted) in enumerate(zip_longest(content(xml), expected)):
        assert found == wanted, f"{what}: element {number} is {found}, not {wanted}"


def _comparable(graph, plan):
    """Without what the converter forces on the Java: a class for every node, its chains, and no empty literal."""
    crutches = {own.local_class for own in plan.types.values() if own.rdf_class != own.local_class}
    crutches = set(map(NamedNode, {*crutches, RDFS + "Resource"}))
    triples = [quad.triple for quad in parse(_MADE_UP.sub(NODES.encode() + rb"\1", graph), RdfFormat.TURTLE)]
    triples = [
        triple
        for triple in triples
        if triple.object != Literal("") and triple.object not in crutches and triple.predicate.value not in _OURS
    ]
    subjects = {triple.subject for triple in triples}
    dead_ends = {triple.object for triple in triples if triple.object.value.startswith(NODES)} - subjects
    return serialize((triple for triple in triples if triple.object not in dead_ends), format=RdfFormat.N_TRIPLES)
