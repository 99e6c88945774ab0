import random

import pytest
from msgspec.structs import replace
from pyoxigraph import RdfFormat, parse, serialize

from st4rt_annot.convert.standard import Standard
from st4rt_annot.mapping.model import Constant, Decision, Meaning, Term
from st4rt_annot.mapping.plan import ELEMENT
from st4rt_annot.project import Project, open_project
from tests.convert.messages import PEOPLE, people_and_contact
from tests.specs.cases import CASES, DEPOT, REFERENCE, lifted, project_and_messages, specs_and_messages, write_specs
from tests.specs.engines import lift_with_rmlmapper, lower_with_mapping_template, mapping_template
from tests.specs.graphs import assert_same_graph, content
from tests.support import run

D = "@prefix d: <https://example.org/d$ref'#> . @prefix layout: <urn:st4rt-annot:layout#> .\n"


def saved(path, text):
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def assert_lowered_alike(jobs, scratch):
    """Each job is a folder of specs and a graph."""
    files = [saved(scratch / f"graph{number}.ttl", graph) for number, (_, graph) in enumerate(jobs)]
    templates = [specs / "lowering.vm" for specs, _ in jobs]
    results = lower_with_mapping_template(list(zip(templates, files, strict=True)), scratch)
    assert results
    for (specs, _), file, xml in zip(jobs, files, results, strict=True):
        assert xml.decode() == Standard.open(specs / "spec.json").lower(file).xml
    return results


def as_if_foreign(turtle):
    """Without local forms and element names, lowering has to go by the meanings and the classes."""
    quads = parse(turtle, RdfFormat.TURTLE)
    kept = [quad for quad in quads if "local#" not in quad.predicate.value and quad.predicate.value != ELEMENT]
    return serialize(kept, format=RdfFormat.N_TRIPLES)


@pytest.fixture(scope="module")
def depot(tmp_path_factory):
    out = tmp_path_factory.mktemp("depot")
    run("generate", DEPOT / "mapping.yaml", "--out", out)
    return out / "specs"


@pytest.mark.parametrize(("name", "seed"), CASES)
def test_mapping_template_gives_the_xml_of_lower(name, seed, tmp_path):
    specs, messages = specs_and_messages(name, seed, tmp_path)
    assert_lowered_alike([(specs, lifted(specs, message)) for message in messages], tmp_path)


def test_it_does_so_whatever_is_decided_and_from_meanings_alone(tmp_path):
    jobs = []
    for name, seed in [(name, seed) for name in ("depot", "reservation") for seed in (None, *range(10))]:
        specs, messages = specs_and_messages(name, seed, tmp_path / f"{name}{seed}")
        graph = lifted(specs, messages[-1])
        jobs += [(specs, graph), (specs, as_if_foreign(graph))]
    assert_lowered_alike(jobs, tmp_path)


@pytest.mark.parametrize(
    ("source", "target"), [("prebooking", "reservation"), ("reservation", "prebooking"), ("fsm", "918")]
)
def test_the_two_engines_together_convert_as_convert_does(source, target, tmp_path):
    ours, messages = specs_and_messages(source, None, tmp_path / source)
    theirs, _ = specs_and_messages(target, None, tmp_path / target)
    graphs = lift_with_rmlmapper([(ours / "lifting.rml.ttl", message) for message in messages], tmp_path)
    for message, xml in zip(messages, assert_lowered_alike([(theirs, g) for g in graphs], tmp_path), strict=True):
        assert content(xml) == content(run("convert", ours / "spec.json", theirs / "spec.json", message).stdout_bytes)


def test_members_with_one_link_are_read_from_one_node(tmp_path):
    people, contact = people_and_contact(tmp_path)
    specs = write_specs(open_project(contact.with_name("mapping.yaml")), tmp_path / "specs")
    jobs = [(specs, Standard.open(people).lift(message.encode()).turtle) for message, _ in PEOPLE]
    assert list(map(content, assert_lowered_alike(jobs, tmp_path))) == [content(expected) for _, expected in PEOPLE]


def test_a_shuffled_graph_gives_the_message_back(depot, tmp_path):
    quads = list(parse(lifted(depot, DEPOT / "sparse.xml"), RdfFormat.TURTLE))
    random.Random(1).shuffle(quads)
    (xml,) = assert_lowered_alike([(depot, serialize(quads, format=RdfFormat.N_TRIPLES))], tmp_path)
    assert content(xml) == content((DEPOT / "sparse.xml").read_bytes())


def test_deep_circular_and_invalid_input(depot, tmp_path):
    deep = f'<Depot xmlns="urn:depot" version="2">{"<Item>" * 200}{"</Item>" * 200}</Depot>'
    invalid = (
        '<Depot xmlns="urn:depot">stray<Unknown a="1"/><Address odd="1"><Town>A</Town><Town>B</Town></Address></Depot>'
    )
    circle = D + "[] a d:Depot ; d:track <urn:a> . <urn:a> d:siding <urn:b> . <urn:b> d:siding <urn:a> ."
    graphs = [lifted(depot, saved(tmp_path / "message.xml", message)) for message in (deep, invalid)]
    results = assert_lowered_alike([(depot, graph) for graph in (*graphs, circle)], tmp_path)
    assert [content(xml) for xml in results[:2]] == [content(deep), content(invalid)]
    assert results[2].count(b"<Item") == 2


def test_the_users_text_stays_text_in_both_engines(tmp_path):
    signs = [
        "'",
        '"',
        "\\",
        "$xml",
        "${",
        "#end",
        "##",
        "#*",
        "*#",
        "#[[",
        "]]#",
        "\\u0041",
        "^^",
        "{",
        "}",
        "(:",
        "\n",
    ]
    signs += ["\r", "\t", " ", "&amp;", "<", "@en", "é", "𝄞", "01", "1"]
    chance, project, cases = random.Random(4), project_and_messages("depot")[0], []
    message = saved(tmp_path / "message.xml", '<Depot xmlns="urn:depot" version="2" code="a"/>')
    for number in range(2 * len(signs)):
        text = "".join([*chance.sample(signs, 3 * (number % 2)), signs[number // 2]])
        decisions = {
            "{urn:depot}Depot": Decision("confirmed", constants=(Constant(Meaning(REFERENCE + "c"), Term(text)),)),
            "{urn:depot}Depot/@code": Decision("confirmed", meaning=Meaning(REFERENCE + "p", codes={"a": Term(text)})),
            "{urn:depot}Depot/Title": Decision("none", default=text),
        }
        changed = Project(replace(project.mapping, decisions=decisions), project.schema)
        cases.append((write_specs(changed, tmp_path / str(number)), text))
    graphs = lift_with_rmlmapper([(specs / "lifting.rml.ttl", message) for specs, _ in cases], tmp_path)
    results = assert_lowered_alike([(specs, graph) for (specs, _), graph in zip(cases, graphs, strict=True)], tmp_path)
    for (specs, text), graph, xml in zip(cases, graphs, results, strict=True):
        assert_same_graph(graph, lifted(specs, message))
        assert content(xml)[1][3] == [text]


def test_it_runs_with_strict_references_and_the_xml_format(depot, tmp_path):
    graph, out = saved(tmp_path / "graph.ttl", lifted(depot, DEPOT / "full.xml")), tmp_path / "out.xml"
    mapping_template(depot / "lowering.vm", graph, out, "--fail-invalid-ref")
    assert out.read_bytes() == run("lower", depot / "spec.json", graph).stdout_bytes
    saved(graph, D + '[] a d:Depot ; d:wash "a & b" .')
    mapping_template(depot / "lowering.vm", graph, out, "--format", "xml")
    assert content(out.read_bytes())[-1][3] == ["a & b"]


def test_a_query_lowers_each_message_of_a_graph(depot, tmp_path):
    graph = saved(tmp_path / "graph.ttl", D + '<urn:a> a d:Depot ; d:wash "one" . [] a d:Depot ; d:wash "two" .')
    query = saved(tmp_path / "roots.rq", "SELECT ?root WHERE { ?root a ?class }")
    mapping_template(depot / "lowering.vm", graph, tmp_path / "out.xml", "--query", query)
    assert sorted(content(file.read_bytes())[-1][3] for file in tmp_path.glob("out*.xml")) == [["one"], ["two"]]


@pytest.mark.parametrize(
    ("turtle", "problem"),
    [
        ("[] a d:Ship .", "no node of the graph fits"),
        ("[] a d:Depot . [] a d:Depot .", "holds 2 messages"),
        ('[] a d:Depot ; d:wash "\\u0001" .', "control character"),
        (
            '[] layout:root "true" ; layout:element "{urn:depot}Depot" ; layout:attribute [ layout:element "a=b" ] .',
            "is not an XML name",
        ),
        (
            "[] a d:Depot ; d:track _:n0 . " + "".join(f"_:n{n} d:siding _:n{n + 1} . " for n in range(300)),
            "nest more than 256 deep",
        ),
    ],
    ids=lambda value: value[:24],
)
def test_a_graph_that_cannot_be_lowered_gives_an_error_and_no_file(depot, turtle, problem, tmp_path):
    graph, out = saved(tmp_path / "graph.ttl", D + turtle), tmp_path / "out.xml"
    assert problem in mapping_template(depot / "lowering.vm", graph, out, status=1).stderr
    assert not out.exists()
