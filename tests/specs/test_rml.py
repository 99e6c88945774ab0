import pytest
from msgspec.structs import replace
from pyoxigraph import NamedNode, RdfFormat, parse

from st4rt_annot.mapping.model import Decision
from st4rt_annot.names import XSI
from st4rt_annot.project import Project, open_project
from st4rt_annot.specs.rml import render_rml, selection
from tests.convert.messages import made_up, root_of
from tests.specs.cases import CASES, DEPOT, lifted, project_and_messages, specs_and_messages, write_specs
from tests.specs.engines import lift_with_rmlmapper
from tests.specs.graphs import assert_same_graph, content
from tests.support import run


def assert_lifted_alike(cases, scratch):
    jobs = [(specs, message) for specs, messages in cases for message in messages]
    graphs = lift_with_rmlmapper([(specs / "lifting.rml.ttl", message) for specs, message in jobs], scratch)
    assert graphs
    for (specs, message), graph in zip(jobs, graphs, strict=True):
        assert_same_graph(graph, lifted(specs, message))


@pytest.mark.parametrize(("name", "seed"), CASES)
def test_rmlmapper_gives_the_graph_of_lift(name, seed, tmp_path):
    assert_lifted_alike([specs_and_messages(name, seed, tmp_path)], tmp_path)


def test_it_does_so_whatever_is_decided(tmp_path):
    names = [(name, seed) for name in ("depot", "reservation") for seed in range(20)]
    assert_lifted_alike([specs_and_messages(name, seed, tmp_path / f"{name}{seed}") for name, seed in names], tmp_path)


def test_nothing_is_lifted_from_an_ignored_element_whatever_it_holds(tmp_path):
    project, messages = project_and_messages("depot")
    ignored = dict.fromkeys(["{urn:depot}Depot/Extensions", "{urn:depot}Depot/Wash"], Decision("ignored"))
    mapping = replace(project.mapping, decisions=project.mapping.decisions | ignored)
    assert_lifted_alike([(write_specs(Project(mapping, project.schema), tmp_path), messages)], tmp_path)


def test_an_empty_element_states_its_default_unless_it_is_nil(tmp_path):
    declared = """<xs:element name="A" type="xs:string" default="it's" nillable="true" maxOccurs="9"/>
    <xs:element name="B" type="xs:int" default="1"/><xs:element name="C" type="xs:int" default="2" nillable="true"/>"""
    made_up(tmp_path, root_of(declared), "{T/A: r:a, T/B: {property: r:b, links: [r:via], codes: {1: one}}, T/C: r:c}")
    (message := tmp_path / "message.xml").write_text(f'<M xmlns:i="{XSI}"><A/><A>a</A><B/><C i:nil="1"/></M>')
    specs = write_specs(open_project(tmp_path / "mapping.yaml"), tmp_path)
    assert '"one"' in lifted(specs, message)
    assert_lifted_alike([(specs, [message])], tmp_path)


def test_generated_rules_give_a_graph_that_lowers_to_the_message_and_has_no_made_up_iris(tmp_path):
    run("generate", DEPOT / "mapping.yaml", "--out", tmp_path)
    (graph,) = lift_with_rmlmapper([(tmp_path / "specs/lifting.rml.ttl", DEPOT / "sparse.xml")], tmp_path)
    assert not any(isinstance(quad.subject, NamedNode) for quad in parse(graph, RdfFormat.N_TRIPLES))
    (tmp_path / "graph.nt").write_bytes(graph)
    xml = run("lower", tmp_path / "specs/spec.json", tmp_path / "graph.nt").stdout_bytes
    assert content(xml) == content((DEPOT / "sparse.xml").read_bytes())
    assert "rml: all: elements, attributes and texts that the schema does not" in (tmp_path / "limits.txt").read_text()


def test_open_content_that_is_too_costly_to_guard_is_a_limit(monkeypatch):
    plan = project_and_messages("depot")[0].plan
    assert not any(limit.key for limit in render_rml(plan).limits)
    monkeypatch.setattr(selection, "MAX_GUARDS", 0)
    keys = {limit.key for limit in render_rml(plan).limits if "open content" in limit.message}
    assert keys == {"{urn:depot}Depot/Anything", "{urn:depot}Depot/Extensions"}


def test_namesakes_that_only_their_depth_tells_apart_are_a_limit():
    limits = render_rml(project_and_messages("standards/datex2-v3")[0].plan).limits
    assert any(limit.key.endswith("/displayAreaSettings") and "namesake" in limit.message for limit in limits)


def test_the_rules_for_netex_grow_with_its_members_and_not_with_its_routes():
    plan = project_and_messages("standards/netex")[0].plan
    (rules,) = render_rml(plan).files.values()
    assert len(rules) < 2000 * len(plan.schema.members)
    assert sum(1 for _ in parse(rules, RdfFormat.TURTLE)) > len(plan.schema.members)
