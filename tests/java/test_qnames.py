"""An xs:QName means nothing without the namespace of its prefix."""

import pytest
from lxml import etree

from st4rt_annot.convert.standard import Standard
from st4rt_annot.java.render import render_java
from st4rt_annot.names import XSI
from st4rt_annot.project import open_project
from tests.java.building import assert_lifts_alike, compiled, with_settings
from tests.java.stand_in import contract_faults, round_trips
from tests.projects import write_mapping
from tests.specs.graphs import content

BODY = """
<xs:element name="M" type="T"/>
<xs:element name="Head" type="xs:QName"/>
<xs:element name="Sub" type="xs:QName" substitutionGroup="Head"/>
<xs:simpleType name="Names"><xs:list itemType="xs:QName"/></xs:simpleType>
<xs:complexType name="T">
  <xs:sequence>
    <xs:element name="One" type="xs:QName" minOccurs="0" default="xs:int"/>
    <xs:element name="Many" type="xs:QName" minOccurs="0" maxOccurs="unbounded"/>
    <xs:element name="Nil" type="xs:QName" nillable="true" minOccurs="0" maxOccurs="unbounded"/>
    <xs:element name="List" type="Names" minOccurs="0"/>
    <xs:element ref="Head" minOccurs="0"/>
    <xs:choice minOccurs="0" maxOccurs="unbounded">
      <xs:element name="Either" type="xs:QName" default="xs:int" nillable="true"/>
      <xs:element name="Or" type="xs:string"/>
    </xs:choice>
    <xs:element name="Coded" type="Coded" nillable="true" minOccurs="0" maxOccurs="unbounded"/>
    <xs:element name="Flat" type="Coded" minOccurs="0"/>
    <xs:element name="Listed" type="Listed" minOccurs="0"/>
    <xs:element name="Lists" type="Names" minOccurs="0" maxOccurs="unbounded"/>
  </xs:sequence>
  <xs:attribute name="q" type="xs:QName"/>
  <xs:attribute name="qs" type="Names"/>
</xs:complexType>
<xs:complexType name="Coded">
  <xs:simpleContent>
    <xs:extension base="xs:QName"><xs:attribute name="q" type="xs:QName"/></xs:extension>
  </xs:simpleContent>
</xs:complexType>
<xs:complexType name="Listed"><xs:simpleContent><xs:extension base="Names"/></xs:simpleContent></xs:complexType>
"""
DECISIONS = {
    "undecided": ["T: ref:Thing"],
    "decided": ["T/One: ref:one", "T/Many: ref:many", "T/Flat: {flatten: true}"],
}
HEAD = f'<M xmlns="urn:trip" xmlns:xsi="{XSI}" xmlns:p="urn:p" xmlns:r="urn:r"'
SPELLED = [
    f'{HEAD} q="p:a" qs="r:b p:c r:d"><One xmlns:o="urn:o">o:e</One><Many>r:f</Many><Many>xml:lang</Many>'
    '<Nil>p:g</Nil><Nil xsi:nil="true"/><List xmlns:l="urn:l">l:h p:i</List><Sub xmlns:s="urn:s">s:j</Sub>'
    '<Or>k</Or><Either xmlns:e="urn:e">e:l</Either><Coded xmlns:c="urn:c" q="r:m">c:n</Coded>'
    '<Flat xmlns:f="urn:f" q="f:o">p:p</Flat><Listed xmlns:d="urn:d">d:q r:r</Listed></M>',
    f'{HEAD} qs=""><One/><List/><Either/><Either xsi:nil="true"/><Coded xsi:nil="true"/><Listed/></M>',
    '<t:M xmlns:t="urn:trip" q="a"><t:One>b</t:One></t:M>',
]
# JAXB has its own prefix for the schema's namespace, and does not bind a prefix twice.
RESPELLED = [
    f'{HEAD} q="a"><One>b</One><Many xmlns:own="urn:trip">own:c</Many></M>',
    f'{HEAD}><One xmlns:trip="urn:else">trip:a</One></M>',
    '<t:M xmlns:t="urn:trip"><t:One xmlns="urn:else">a</t:One></t:M>',
]
# The graph has one table of prefixes for a node.
CLASHING = [
    f'{HEAD} q="p:a"><Many xmlns:p="urn:1">p:b</Many><Many xmlns:p="urn:2">p:c</Many></M>',
    '<t:M xmlns:t="urn:trip"><t:One xmlns="urn:else">a</t:One><t:Many>b</t:Many></t:M>',
]


def names_in(xml):
    """The namespace and the local name of each value."""
    names = []
    for element in etree.fromstring(xml).iter():
        texts = [element.get("q"), element.get("qs"), None if element.tag.endswith("}Or") else element.text]
        for token in " ".join(filter(None, texts)).split():
            prefix, _, local = token.rpartition(":")
            names.append(({None: "", "xml": "xml", **element.nsmap}[prefix or None], local))
    return names


@pytest.mark.parametrize("jaxb", ["javax", "jakarta"])
def test_a_qname_keeps_its_namespace_and_where_jaxb_allows_its_prefix(jaxb, tmp_path):
    plans = [
        with_settings(open_project(write_mapping(tmp_path / name, *lines, body=BODY)).plan, package=name, jaxb=jaxb)
        for name, lines in DECISIONS.items()
    ]
    classes = compiled(plans, tmp_path)
    assert contract_faults(*classes) == {}
    files = {xml: tmp_path / f"{number}.xml" for number, xml in enumerate([*SPELLED, *RESPELLED, *CLASHING])}
    for xml, file in files.items():
        file.write_text(xml)
    jobs = [(plan, own, xml) for plan, own in zip(plans, classes, strict=True) for xml in files]
    trips = round_trips([(own, files[xml]) for _, own, xml in jobs])
    for (plan, _, xml), trip in zip(jobs, trips, strict=True):
        for written in (trip.marshalled, trip.lowered):
            assert names_in(written) == names_in(xml), written
            assert xml not in SPELLED or content(written) == content(xml)
        if xml not in CLASHING:
            assert_lifts_alike(trip.graph, Standard.of_plan(plan).lift(xml.encode()).turtle.encode(), plan)


def test_each_qname_member_has_its_limit(tmp_path):
    plan = open_project(write_mapping(tmp_path, "T: ref:Thing", body=BODY)).plan
    limits = {limit.key.removeprefix("{urn:trip}"): limit.message for limit in render_java(plan).limits if limit.key}
    assert "not the namespaces" in limits.pop("T/Lists")
    members = ["One", "Many", "Nil", "List", "Head", "Either", "@q", "@qs"]
    assert set(limits) == {*(f"T/{member}" for member in members), "Coded/text()", "Coded/@q", "Listed/text()"}
    assert all("keeps its namespace" in message for message in limits.values())
