"""Real xjc output is annotated, compiled, and run through JAXB and the stand-in for the converter."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from st4rt_annot import check
from st4rt_annot.project import Project, open_project
from st4rt_annot.sources.annotate import annotate_sources
from st4rt_annot.sources.decisions import read_decisions
from st4rt_annot.sources.marks import without_additions
from tests.java.stand_in import contract_faults, round_trips
from tests.jvm import xjc
from tests.projects import contents, write_mapping
from tests.sources.running import assert_round_trips, compiled, statements, write_annotated
from tests.sources.standards import xjc_sources
from tests.specs.cases import REFERENCE, project_and_messages, with_random_decisions
from tests.specs.graphs import content

DATA = Path(__file__).with_name("data")
REF = "https://example.org/ref#"
LOST_BY_XJC = {
    "{http://www.ifopt.org.uk/ifopt}(Extensions)/text()",  # it has no field
    "{http://www.vdv.de/ojp}OJPAvailabilityRequestStructure",  # it declares an inherited element again
}


def deciding(project, seed):
    """Decisions of every kind, but none that drops a member."""
    decisions = with_random_decisions(project, seed).mapping.decisions
    kept = {key: one for key, one in decisions.items() if one.status not in ("ignored", "unresolved")}
    return Project(replace(project.mapping, decisions=kept), project.schema)


@pytest.mark.parametrize("jaxb", ["javax", "jakarta"])
@pytest.mark.parametrize("name", ["cases/st4rt-fsm", "standards/siri", "standards/ojp", "standards/transxchange"])
def test_a_real_standard(tmp_path, name, jaxb):
    project, messages = project_and_messages(name)
    if jaxb == "jakarta":  # and javax has the mapping of the first day, which decides nothing
        project = deciding(project, 1)
    sources = xjc_sources(name, jaxb)
    rendered = write_annotated(project.plan, sources, tmp_path)
    left_out = {limit.key for limit in rendered.limits if "a sibling type has the same class" not in limit.message}
    assert left_out <= LOST_BY_XJC
    for path, original in contents(sources).items():
        assert without_additions(rendered.files[f"java/{path}"]) == original
    classes = compiled(tmp_path, jaxb)
    assert contract_faults(classes) == {}
    assert_round_trips(project.plan, classes, messages, REFERENCE)
    if jaxb == "jakarta":
        assert annotate_sources(project.plan, tmp_path / "java").encoded() == rendered.encoded()
        assert read_decisions(tmp_path / "java", project.schema) == project.mapping.decisions
        assert check([tmp_path]) == []


@pytest.mark.parametrize(("jaxb", "options"), [("javax", []), ("jakarta", []), ("javax", ["-b", DATA / "yard.xjb"])])
def test_every_kind_of_field_that_xjc_writes(tmp_path, jaxb, options):
    plan = open_project(DATA / "yard.mapping.yaml").plan
    write_annotated(plan, xjc([DATA / "yard.xsd"], tmp_path / "xjc", jaxb, options=options), tmp_path / "out")
    classes = compiled(tmp_path / "out", jaxb)
    assert contract_faults(classes) == {}
    assert check([tmp_path / "out"]) == []
    (trip,) = assert_round_trips(plan, classes, [DATA / "yard.xml"], REF)
    assert content(trip.lowered) == content((DATA / "yard.xml").read_bytes())
    stated = statements(trip.graph, REF)
    assert stated["price", "12.10"] == stated["checkedAt", "2026-03-29T01:30:00.250+05:30"] == 1
    # From, Via and To share one list.
    assert [pair for pair in sorted(stated, key=str) if pair[0] in ("from", "to")] == [
        ("from", "Basel"),
        ("to", "Bern"),
    ]


TWICE = """
<xs:element name="Base" type="Base"/>
<xs:complexType name="Base"><xs:sequence><xs:element name="Note" type="xs:string"/></xs:sequence></xs:complexType>
<xs:element name="Derived"><xs:complexType><xs:complexContent><xs:extension base="Base"><xs:sequence>
  <xs:element name="Mid" type="xs:string"/><xs:element name="Note" type="xs:string"/>
</xs:sequence></xs:extension></xs:complexContent></xs:complexType></xs:element>"""


def test_an_element_that_jaxb_takes_for_an_inherited_one_does_not_get_its_meaning(tmp_path):
    plan = open_project(write_mapping(tmp_path, "Base/Note: ref:first", "(Derived)/Mid: ref:mid", body=TWICE)).plan
    rendered = write_annotated(plan, xjc([tmp_path / "trip.xsd"], tmp_path / "xjc"), tmp_path / "out")
    assert [limit.key for limit in rendered.limits] == ["{urn:trip}(Derived)"]
    (tmp_path / "a.xml").write_text('<Base xmlns="urn:trip"><Note>1</Note></Base>')
    (tmp_path / "b.xml").write_text('<Derived xmlns="urn:trip"><Note>1</Note><Mid>m</Mid><Note>2</Note></Derived>')
    classes = compiled(tmp_path / "out")
    trips = round_trips([(classes, tmp_path / "a.xml"), (classes, tmp_path / "b.xml")])
    assert [statements(trip.graph, REF) for trip in trips] == [{("first", "1"): 1}, {("mid", "m"): 1}]
    assert all(content(trip.lowered) == content(trip.marshalled) for trip in trips)
