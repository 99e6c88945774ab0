import re

from st4rt_annot.checking.run import check
from st4rt_annot.locations import TEMPLATES
from st4rt_annot.project import open_project
from st4rt_annot.sources.decisions import read_decisions
from tests.java.stand_in import Compiled, contract_faults
from tests.jvm import javac, jaxb_jars, xjc
from tests.projects import PREBOOKING, write_mapping, write_xsd
from tests.support import REPOSITORY, run

TRAPS = """
<xs:element name="Fare" type="Fare"/>
<xs:complexType name="Fare">
  <xs:sequence>
    <xs:element name="Amount" type="xs:decimal"/>
    <xs:element name="URL" type="xs:string"/>
    <xs:element name="Handler" type="xs:string"/>
    <xs:element name="Zone" type="xs:string" maxOccurs="unbounded"/>
    <xs:element name="Rule" type="Rule"/>
  </xs:sequence>
</xs:complexType>
<xs:complexType name="Rule"/>
<xs:complexType name="AgeRule"><xs:complexContent><xs:extension base="Rule"/></xs:complexContent></xs:complexType>
"""
BOOKING = REPOSITORY / "examples/booking/prebooking.mapping.yaml"


def generated(mapping, out):
    run("generate", mapping, "--out", out)
    return out / "java"


def test_plain_xjc_output_with_the_two_annotations_breaks_the_contract(tmp_path):
    sources = xjc([write_xsd(tmp_path / "fare.xsd", TRAPS)], tmp_path / "xjc", options=["-p", "plain"])
    converter = "@st4rt.convertor.empire.annotation"
    for name in ("Fare", "Rule", "AgeRule"):
        file = sources / f"plain/{name}.java"
        text = file.read_text().replace("public class", f'{converter}.RdfsClass("ref:{name}") public class')
        file.write_text(
            re.sub(r"protected \S+ (\w+);", rf'{converter}.RdfProperty(propertyName = "ref:\1") \g<0>', text)
        )
    classes = javac([sources, TEMPLATES / "java/converter"], tmp_path / "classes", jaxb_jars())
    faults = contract_faults(Compiled([classes], tmp_path, "plain"))
    assert faults.keys() == {
        *("no-rdf-id", "undeclared-prefix", "hidden-field", "handler", "value-type", "lost-order", "not-indexed")
    }
    assert faults["hidden-field"] == ["protected java.lang.String plain.Fare.url"]


def test_ours_keeps_it_for_the_same_schema(tmp_path):
    mapping = write_mapping(tmp_path, "Fare/Amount: ref:amount", "Fare/URL: ref:url", "Fare/Zone: ref:zone", body=TRAPS)
    classes = javac([generated(mapping, tmp_path / "out")], tmp_path / "classes", jaxb_jars())
    assert contract_faults(Compiled([classes], tmp_path / "out/resources", "org.example.trip")) == {}


def test_check_finds_nothing_and_the_decisions_can_be_read_back(tmp_path):
    sources, project = generated(BOOKING, tmp_path), open_project(BOOKING)
    assert check([sources], project.mapping.settings.ontologies) == []
    assert read_decisions(sources, project.schema) == project.mapping.decisions


def test_the_annotations_show_the_decided_terms(tmp_path):
    decisions = (
        "Trip: ref:Journey",
        "Trip/Origin: {property: ref:name, links: [{property: ref:from, class: ref:Stop}]}",
        "Trip/Leg: ref:leg",
    )
    trip = (generated(write_mapping(tmp_path, *decisions), tmp_path / "out") / "org/example/trip/Trip.java").read_text()
    assert '@RdfsClass("ref:Journey")' in trip
    assert '@RdfProperty(propertyName = "ref:leg")\n    protected List<Leg> leg;' in trip
    link = '@Link(propertyName = "ref:from", rdfType = "ref:Stop")'
    assert f'@RdfProperty(propertyName = "ref:name", links = {{{link}}})\n    protected String origin;' in trip


def test_the_annotation_types_can_be_left_out(tmp_path):
    mapping = tmp_path / "mapping.yaml"
    head = f"format: 1\nschemas: [{PREBOOKING}]\nnamespace: urn:local#\npackage: a.b\nxml_prefixes: {{}}\n"
    mapping.write_text(head + "annotation_types: false\n")
    sources = generated(mapping, tmp_path / "out")
    assert [path.name for path in sources.iterdir()] == ["a"]
    javac([sources, TEMPLATES / "java/converter"], tmp_path / "classes", jaxb_jars())
