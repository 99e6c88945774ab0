"""Annotations that people wrote, read into decisions."""

import pytest

from st4rt_annot.errors import InputError
from st4rt_annot.mapping.model import Constant, Decision, Link, Meaning, Term
from st4rt_annot.schema.reader import read_schema
from st4rt_annot.sources.decisions import read_annotated, read_decisions
from st4rt_annot.sources.parser import MAX_NESTING
from tests.projects import TRIP, write_xsd

REF = "https://example.org/ref#"
PACKAGE = """@jakarta.xml.bind.annotation.XmlSchema(namespace = "urn:trip", elementFormDefault = XmlNsForm.QUALIFIED)
package a.b;"""
# No Java name here has anything to do with its XML name.
JAVA = """package a.b;

/** Größe */
@XmlAccessorType(XmlAccessType.FIELD)
@XmlType(name = "Trip")
@Namespaces({"ref", "https://example.org/ref#"})
@RdfsClass("ref:Journey")
public class Reise {
    @XmlElement(name = "Destination") @RdfProperty(propertyName = "ref:to", language = "de") String origin;
    @XmlElement(name = "Origin")
    @RdfProperty(propertyName = "ref:name", links = {@Link(propertyName = "ref:from", rdfType = "ref:Stop")})
    String destination;
    @XmlElement(name = "Fare") Preis preis;
    @XmlElement(name = "Leg") @RdfProperty(propertyName = "st4rt:ignore") List<Teil> teile;
    @XmlAttribute(name = "Id") @RdfId(namespace = "urn:trips:") String nummer;
    @XmlTransient @RdfProperty(propertyName = "ref:mode") String mode = "rail";

    @XmlType(name = "Fare")
    public static class Preis {
        @XmlElement(name = "Amount") BigDecimal betrag;
        @RdfProperty(propertyName = "ref:amount", datatype = "xsd:decimal") public BigDecimal getBetrag() { }
    }

    @XmlType(name = "Leg")
    public static class Teil {
        @XmlElement(name = "Train") String zug;
    }
}
"""
DECISIONS = {
    "{urn:trip}Trip": Decision(
        "confirmed",
        rdf_class=REF + "Journey",
        iri="urn:trips:{@Id}",
        constants=(Constant(Meaning(REF + "mode"), Term("rail")),),
    ),
    "{urn:trip}Trip/Destination": Decision("confirmed", meaning=Meaning(REF + "to", language="de")),
    "{urn:trip}Trip/Origin": Decision("confirmed", meaning=Meaning(REF + "name", (Link(REF + "from", REF + "Stop"),))),
    "{urn:trip}Trip/Fare": Decision("confirmed", flatten=True),
    "{urn:trip}Trip/Leg": Decision("ignored"),
    "{urn:trip}Fare/Amount": Decision(
        "confirmed", meaning=Meaning(REF + "amount", datatype="http://www.w3.org/2001/XMLSchema#decimal")
    ),
}


def read(folder, content, body=TRIP):
    (folder / "package-info.java").write_text(PACKAGE)
    (folder / "Reise.java").write_bytes(content)
    return read_decisions(folder, read_schema([write_xsd(folder / "trip.xsd", body)], []))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_members_are_found_by_their_xml_names(tmp_path, encoding, line_end):
    assert read(tmp_path, JAVA.replace("\n", line_end).encode(encoding)) == DECISIONS


def test_without_a_schema_types_and_members_have_their_xml_names(tmp_path):
    read(tmp_path, JAVA.encode())
    trip, fare, _ = read_annotated(tmp_path)
    assert (trip.xml_name, fare.xml_name) == ("Trip", "Fare")
    assert [(member.label, member.type, member.decision.route) for member in trip.members[:3]] == [
        ("Destination", None, (REF + "to",)),
        ("Origin", None, (REF + "from", REF + "name")),
        ("Fare", fare.name, ()),
    ]


def test_a_faulty_name_is_no_decision(tmp_path, caplog):
    decisions = read(tmp_path, JAVA.replace('"ref:to"', '"product:to"').encode())
    assert decisions.keys() == DECISIONS.keys() - {"{urn:trip}Trip/Destination"}
    assert 'Reise.java:9: "product:to" is no term' in caplog.text


def test_the_meaning_of_a_catch_all_list_is_no_members(tmp_path, caplog):
    java = """package a.b; @XmlType(name = "Trip") class Trip {
        @XmlElementRefs({@XmlElementRef(name = "Origin", namespace = "urn:trip", type = JAXBElement.class),
                         @XmlElementRef(name = "Destination", namespace = "urn:trip", type = JAXBElement.class)})
        @RdfProperty(propertyName = "https://example.org/ref#from") List<JAXBElement<String>> content; }"""
    assert read(tmp_path, java.encode()) == {}
    assert "content holds several members" in caplog.text


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (JAVA.encode("utf-16"), "UTF-16"),
        (b"class A {\n int ( }", "Reise.java:2: cannot be read as Java"),
        (b"class A extends B { } class B extends A { @XmlElement String x; }", "extends itself"),
        (b"class A {" * (MAX_NESTING + 2) + b"}" * (MAX_NESTING + 2), "nest more than"),
    ],
    ids=["utf-16", "syntax", "cycle", "nesting"],
)
def test_bad_sources_are_refused(tmp_path, content, told):
    with pytest.raises(InputError, match=told):
        read(tmp_path, content)
        read_annotated(tmp_path)


def test_a_skipped_field_has_the_meaning_of_the_getter_that_unwraps_it(tmp_path):
    getter = '@RdfProperty(propertyName = "ref:leg") public List<Teil> getLegs() { return unwrapped(teile); }'
    decisions = read(tmp_path, JAVA.replace("class Reise {", "class Reise {" + getter).encode())
    assert decisions["{urn:trip}Trip/Leg"] == Decision("confirmed", meaning=Meaning(REF + "leg"))


def test_a_flattening_that_no_mapping_can_state_is_left_open(tmp_path):
    body = TRIP.replace('type="Fare" minOccurs="0"', 'type="Fare" nillable="true"')
    assert read(tmp_path, JAVA.encode(), body).keys() == DECISIONS.keys() - {"{urn:trip}Trip/Fare"}


def test_a_node_without_a_property_is_flattened_as_by_the_converter_once_its_parent_is_annotated(tmp_path):
    java = JAVA.replace('@XmlType(name = "Fare")', '@XmlType(name = "Fare") @RdfsClass("ref:Fare")')
    assert read(tmp_path, java.encode())["{urn:trip}Trip/Fare"].flatten
    untouched = """@XmlType(name = "Trip") @Namespaces({"ref", "https://example.org/ref#"})
        class Reise { @XmlElement(name = "Fare") Preis preis;"""
    java = "package a.b; " + untouched + java[java.index('@XmlType(name = "Fare")') :]
    assert read(tmp_path, java.encode()).keys() == {"{urn:trip}Fare", "{urn:trip}Fare/Amount"}
