"""Schemas and mappings on which plain JAXB classes lose data or do not compile. They share one javac and one JVM."""

from html import escape

import pytest

from st4rt_annot.java.render import render_java
from st4rt_annot.names import XSI
from st4rt_annot.project import open_project
from tests.java.building import assert_round_trips, compiled, with_settings
from tests.java.stand_in import contract_faults, round_trips
from tests.projects import write_mapping
from tests.specs.graphs import content

HOSTILE = r"*/ int x; /* \u002a/ \u000a \uZZ C:\users {@code @deprecated <b> ??this Zürich 🚆 " + '" \\'


def text(name, occurs=""):
    return f'<xs:element name="{name}" type="xs:string" {occurs}/>'


def complex_type(name, particles, base=None, mixed=False):
    body = f"<xs:sequence>{particles}</xs:sequence>"
    if base:
        body = f'<xs:complexContent><xs:extension base="{base}">{body}</xs:extension></xs:complexContent>'
    return f'<xs:complexType name="{name}" mixed="{str(mixed).lower()}">{body}</xs:complexType>'


def root(particles):
    return '<xs:element name="M" type="T"/>' + complex_type("T", particles)


OPTIONAL, MANY = 'minOccurs="0"', 'minOccurs="0" maxOccurs="unbounded"'
ITEMS = root(f'<xs:element name="I" type="Base" {MANY}/>')
ANY = '<xs:any namespace="urn:other" processContents="skip"/>'
DOCUMENTED = f"<xs:annotation><xs:documentation>{escape(HOSTILE)}</xs:documentation></xs:annotation>"
CODES = ", ".join(f"C{number}: ref:Code{number}" for number in range(6000))

# A schema's body, the content of the root M (or whole messages), and decisions.
CASES = {
    "declared_again": (
        ITEMS
        + complex_type("Base", text("Note", OPTIONAL) + text("Name"))
        + complex_type("Sub", text("Code") + text("Note", MANY), "Base")
        + complex_type("Other", text("Code") + text("Last"), "Base"),
        '<I xsi:type="Sub"><Name>n</Name><Code>c</Code><Note>2</Note><Note>3</Note></I>'
        '<I xsi:type="Sub"><Note>1</Note><Name>n</Name><Code>c</Code><Note>2</Note></I>'
        '<I xsi:type="Other"><Note>1</Note><Name>n</Name><Code>c</Code><Last>l</Last></I>',
        ["Sub/Note: ref:late", "Base/Note: ref:early"],
    ),
    "two_wildcards": (
        root(ANY + text("Between") + ANY),
        '<a xmlns="urn:other">1</a><Between>b</Between><a xmlns="urn:other"><b x="y"/></a>',
        [],
    ),
    "mixed_subtype": (
        ITEMS + complex_type("Base", text("A", MANY), mixed=True) + complex_type("Sub", text("B"), "Base", mixed=True),
        '<I xsi:type="Sub">one<A>a</A> two <B>b</B>three</I><I>alone</I>',
        [],
    ),
    "siblings_with_one_class": (
        ITEMS + complex_type("Base", "") + complex_type("P", text("X"), "Base") + complex_type("Q", text("Y"), "Base"),
        '<I xsi:type="Q"><Y>y</Y></I><I/><I xsi:type="P"><X>x</X></I>',
        ["Base: ref:Item", "P: ref:Item", "Q: ref:Item", "T/I: ref:item"],
    ),
    "roots_with_one_type": (
        root(text("A")) + '<xs:element name="N" type="T"/>',
        ['<M xmlns="urn:trip"><A>m</A></M>', '<N xmlns="urn:trip"><A>n</A></N>'],
        [],
    ),
    "two_languages_and_mixed_codes": (
        root(text("De") + text("En") + text("Kind", MANY)),
        "<De>Zug</De><En>train</En><Kind>2</Kind><Kind>1</Kind><Kind>2</Kind>",
        [
            "T/De: {property: ref:name, language: de}",
            "T/En: {property: ref:name, language: en}",
            'T/Kind: {property: ref:kind, codes: {"1": one}, individuals: {"2": ref:Two}}',
        ],
    ),
    "hostile_text": (
        f'<xs:element name="M" type="T"/><xs:complexType name="T">{DOCUMENTED}<xs:sequence>'
        f'<xs:element name="A" type="xs:string" default="{escape(HOSTILE)}">{DOCUMENTED}</xs:element>'
        f'<xs:element name="B" type="xs:int" {MANY}/></xs:sequence></xs:complexType>',
        "<A>a</A><B>1</B>",
        [
            f"T/A: {{property: ref:a, codes: {{a: '{HOSTILE}'}}, note: '{HOSTILE}'}}",
            f"T/B: {{property: ref:b, links: [{{property: ref:via, where: {{ref:key: '{HOSTILE}'}}}}]}}",
        ],
    ),
    "empty_with_a_default": (
        root(text("A", 'default="EUR"') + text("B", f'default="x y" nillable="true" {MANY}') + text("C", 'fixed="1"')),
        '<A/><B/><B xsi:nil="true"/><B>b</B><C/>',
        ["T/A: ref:a", "T/B: ref:b", 'T/C: {property: ref:c, codes: {"1": one}}'],
    ),
    "more_than_a_method_holds": (
        root("".join(text(f"E{number}", OPTIONAL) for number in range(1500))),
        "<E0>C5999</E0><E1499>last</E1499>",
        [f"T/E0: {{property: ref:code, individuals: {{{CODES}}}}}"],
    ),
}


def test_each_message_survives(tmp_path):
    plans, messages = [], []
    for name, (body, inside, decisions) in CASES.items():
        mapping = write_mapping(tmp_path / name, *(decisions or ["T: ref:Thing"]), body=body)
        plans.append(with_settings(open_project(mapping).plan, package=name))
        texts = [f'<M xmlns="urn:trip" xmlns:xsi="{XSI}">{inside}</M>'] if isinstance(inside, str) else inside
        messages.append([tmp_path / name / f"{number}.xml" for number in range(len(texts))])
        for path, xml in zip(messages[-1], texts, strict=True):
            path.write_text(xml)
    classes = compiled(plans, tmp_path)
    assert contract_faults(*classes) == {}
    jobs = zip(plans, classes, messages, strict=True)
    assert_round_trips([(plan, own, message) for plan, own, listed in jobs for message in listed])
    assert "*&#47; int x;" in (tmp_path / "java/hostile_text/T.java").read_text()


def test_a_simple_substitute_among_nodes_survives_and_is_listed(tmp_path):
    body = root(f'<xs:element ref="Head" {MANY}/>') + complex_type("Node", text("A"))
    body += '<xs:element name="Head" abstract="true"/><xs:element name="N" type="Node" substitutionGroup="Head"/>'
    body += text("S", 'substitutionGroup="Head"')
    plan = open_project(write_mapping(tmp_path, "T/Head: ref:part", body=body)).plan
    assert [limit.key for limit in render_java(plan).limits] == ["{urn:trip}T/Head"]
    (message := tmp_path / "m.xml").write_text('<M xmlns="urn:trip"><S>s</S><N><A>a</A></N></M>')
    (trip,) = round_trips([(*compiled([plan], tmp_path), message)])
    assert content(trip.lowered) == content(message.read_bytes())


def test_a_subtype_at_a_shared_root_is_refused_and_not_cut_short(tmp_path):
    body = root(text("A")) + '<xs:element name="N" type="T"/>' + complex_type("Sub", text("B"), "T")
    plan = open_project(write_mapping(tmp_path, "T: ref:Thing", body=body)).plan
    message = tmp_path / "m.xml"
    message.write_text(f'<M xmlns="urn:trip" xmlns:xsi="{XSI}" xsi:type="Sub"><A>a</A><B>b</B></M>')
    classes = compiled([plan], tmp_path)
    with pytest.raises(AssertionError, match="cannot stand for xsi:type"):
        round_trips([(*classes, message)])
