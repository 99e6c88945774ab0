"""Odd, invalid and oversized input."""

import pytest
from lxml import etree

from st4rt_annot.convert.standard import Standard
from st4rt_annot.errors import InputError
from st4rt_annot.names import XS, XSI
from tests.convert.messages import REF, made_up, outline, root_of, round_trip

PAIR = '<xs:element name="A" type="xs:int"/><xs:element name="B" type="xs:string" minOccurs="0"/>'
NESTED = root_of('<xs:element name="M" type="T" minOccurs="0" maxOccurs="9"/>', '<xs:attribute name="id"/>')
ROOT = '<urn:st4rt-annot:layout#root> "true"'


def opened(tmp_path, body, decisions=None, namespace=""):
    return Standard.open(made_up(tmp_path, body, decisions, namespace))


@pytest.mark.parametrize("decisions", [None, "{T/W: flatten, W/A: r:a, W/B: r:b}"])
@pytest.mark.parametrize(
    ("inside", "warning"),
    [
        ("><A>x</A>", 'A is "x", which is not a valid xs:int'),
        ("><B/>", "W lacks A"),
        (">", "W lacks A"),
        ("><A>1</A><New n='1'>v</New><B/>", "New is not declared here"),
        ("><A>1</A><A>2</A>", "A occurs too often"),
        ("><A>1</A><B xmlns='urn:x'/>", 'B belongs in the namespace ""'),
        (" new='1'><A>1</A>", "W has the undeclared attribute new"),
        ("><A>1</A>stray<B/>", 'W should hold no text, but has "stray"'),
        ("><A>1</A><B unit='m'>2<i/></B>", "B should hold text alone"),
    ],
)
def test_a_slightly_invalid_message_is_lifted_with_a_warning_and_comes_back(tmp_path, decisions, inside, warning):
    body = root_of('<xs:element name="W" type="W"/>')
    body += f'<xs:complexType name="W"><xs:sequence>{PAIR}</xs:sequence></xs:complexType>'
    [said] = round_trip(opened(tmp_path, body, decisions), f"<M>\n<W{inside}</W></M>").warnings
    assert said.startswith(f"input:2: {warning}")


def test_elements_out_of_order_come_back_in_the_order_of_the_schema(tmp_path):
    standard = opened(tmp_path, root_of(PAIR))
    lifted = standard.lift(b"<M><B>b</B><A>1</A></M>")
    assert lifted.warnings == ["input:1: A stands later than the schema allows"]
    assert outline(standard.lower(lifted.turtle.encode()).xml) == outline("<M><A>1</A><B>b</B></M>")


def test_a_fault_that_repeats_is_said_once(tmp_path):
    standard = opened(tmp_path, root_of('<xs:element name="A" type="xs:int" maxOccurs="99"/>'))
    [said] = standard.lift(b"<M><A>x</A><A>y</A><A>z</A></M>").warnings
    assert said.endswith("(and 2 more like it)")


def test_a_name_that_an_extension_declares_again_keeps_its_place(tmp_path):
    body = f"""<xs:element name="M" type="T"/><xs:complexType name="Base"><xs:sequence>{PAIR}</xs:sequence>
    </xs:complexType><xs:complexType name="T"><xs:complexContent><xs:extension base="Base"><xs:sequence>
    <xs:element name="A" type="xs:int"/></xs:sequence></xs:extension></xs:complexContent></xs:complexType>"""
    assert round_trip(opened(tmp_path, body), "<M><A>2</A><B/><A>1</A></M>").warnings == []


def test_a_qname_value_keeps_its_prefix_even_if_the_writer_wanted_it(tmp_path):
    standard = opened(tmp_path, root_of('<xs:element name="Q" type="xs:QName"/>'), namespace="urn:made")
    lifted = round_trip(standard, '<M xmlns="urn:made" xmlns:made="urn:else"><Q>made:x</Q></M>')
    assert etree.fromstring(standard.lower(lifted.turtle.encode()).xml.encode())[0].nsmap["made"] == "urn:else"


def test_qname_values_that_bind_one_prefix_differently_keep_their_namespaces(tmp_path):
    standard = opened(tmp_path, root_of('<xs:element name="Q" type="xs:QName" maxOccurs="2"/>'))
    lifted = standard.lift(b'<M><Q xmlns:p="urn:1">p:a</Q><Q xmlns:p="urn:2">p:b</Q></M>')
    lowered = etree.fromstring(standard.lower(lifted.turtle.encode()).xml.encode())
    assert [(each.text, each.nsmap[each.text.split(":")[0]]) for each in lowered] == [
        ("p:a", "urn:1"),
        ("p2:b", "urn:2"),
    ]


def test_xsi_type_on_a_simple_element_and_a_simple_root_survive(tmp_path):
    standard = opened(tmp_path, root_of(PAIR) + '<xs:element name="Ping" type="xs:string"/>')
    round_trip(standard, f'<M xmlns:i="{XSI}" xmlns:s="{XS}"><A i:type="s:short">1</A></M>')
    round_trip(standard, "<Ping>now</Ping>")


def test_elements_with_one_key_are_one_node_and_each_comes_back(tmp_path):
    standard = opened(tmp_path, NESTED, '{T: {key: "@id"}, T/M: r:part}')
    round_trip(standard, '<M id="a/b"><M id="2"><M id="x"/><M/></M><M id="1"/><M id="2"><M id="x"/><M/></M></M>')


def test_the_deepest_message_survives_and_a_deeper_one_is_refused(tmp_path):
    standard = opened(tmp_path, NESTED)
    round_trip(standard, "<M>" * 256 + "</M>" * 256)
    with pytest.raises(InputError, match="nest more than 256"):
        standard.lift(b"<M>" * 300 + b"</M>" * 300)


def test_a_message_too_large_to_hold_is_refused_before_it_is_read(tmp_path):
    with (tmp_path / "large.xml").open("wb") as file:
        file.truncate(65 * 2**20)
    with pytest.raises(InputError, match="larger than 64 MB"):
        opened(tmp_path, NESTED).lift(tmp_path / "large.xml")


def test_an_external_entity_is_not_expanded(tmp_path):
    (tmp_path / "secret").write_text("secret")
    message = f'<!DOCTYPE M [<!ENTITY e SYSTEM "{(tmp_path / "secret").as_uri()}">]><M><A>1</A><B>&e;</B></M>'
    with pytest.raises(InputError, match="never expanded"):
        opened(tmp_path, root_of(PAIR)).lift(message.encode())


@pytest.fixture
def parts(tmp_path):
    return opened(tmp_path, NESTED, "{T: r:Thing, T/M: r:part, T/@id: r:id}")


def test_a_graph_from_another_tool_needs_no_layout_facts(parts):
    lowered = parts.lower(
        f'@prefix : <{REF}> . [] a :Thing; :id 1; :colour "red"; :part [a :Thing; :id "2"] .'.encode()
    )
    assert outline(lowered.xml) == outline('<M id="1"><M id="2"/></M>')
    assert lowered.warnings == [f"input: values in <{REF}> that are not read: 1, under colour"]


def test_a_statement_added_to_a_lifted_graph_is_not_dropped_in_silence(parts):
    turtle = parts.lift(b'<M id="1"/>').turtle + 'node:1 r:id "2"; r:colour "red" .'
    first, second = parts.lower(turtle.encode()).warnings
    assert "@id holds one value" in first
    assert "under colour" in second


def test_a_circle_of_links_ends(parts):
    lowered = parts.lower(f"@prefix : <{REF}> . :a {ROOT}; :part :b . :b :part :a, :b .".encode())
    assert outline(lowered.xml) == outline("<M><M/></M>")


@pytest.mark.parametrize(
    ("statements", "said"),
    [
        ("".join(f":n{n} :part :n{n + 1} ." for n in range(400)), "nest more than 256"),
        (
            "".join(f":n{n} :part :a{n}, :b{n} . :a{n} :part :n{n + 1} . :b{n} :part :n{n + 1} ." for n in range(60)),
            "shared",
        ),
        (':n0 :id "\\u0001" .', "U\\+0001"),
        (':n0 :unknown "x" .', "has no statement that"),
        (":n0 :id", "cannot be read as Turtle"),
    ],
    ids=["deep", "doubling", "control character", "unrelated", "broken"],
)
def test_a_graph_that_cannot_be_a_message_is_refused(parts, statements, said):
    with pytest.raises(InputError, match=said):
        parts.lower(f"@prefix : <{REF}> . :n0 {ROOT} . {statements}".encode())


@pytest.mark.parametrize(("old", "new"), [('"new"', '"a=\\"1\\" b"'), ("<New/>", "</M><M>")])
def test_layout_facts_cannot_break_the_xml(parts, old, new):
    turtle = parts.lift(b'<M new="1"><New/></M>').turtle
    with pytest.raises(InputError, match="XML"):
        parts.lower(turtle.replace(old, new).encode())
