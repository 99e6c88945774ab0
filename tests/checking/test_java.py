"""`check` on Java that people annotated. Each case is one change to a sound program, on the line that says HERE."""

import json
from pathlib import Path

import pytest

from tests.support import run

ONTOLOGY = Path(__file__).parent / "data/rail.ttl"
PREFIXES = '"r", "https://example.org/rail#", "geo", "https://example.org/geo#"'
PROGRAM = """package trips;
import st4rt.convertor.empire.annotation.*;

@XmlRootElement @XmlAccessorType(XmlAccessType.FIELD)
@Namespaces({{{prefixes}}})
@RdfsClass("{rdf_class}")
{on_class}
public class Trip extends Node {{
    @RdfProperty(propertyName = "r:name") String name;
    public String getName() {{ return name; }}
{members}
}}
@XmlAccessorType(XmlAccessType.FIELD) abstract class Node implements SupportsRdfId {{ @XmlTransient RdfKey id; }}
@RdfsClass("r:Stop") class Stop extends Node {{ {in_stop} }}
enum Mode {{ BUS, RAIL }}
{classes}
"""


def field(name, annotation, java="String"):
    getter = f"public {java} get{name.capitalize()}() {{ return {name}; }}"
    return f"{annotation} {java} {name}; {getter}"


def stating(name, term, java="String", more=""):
    return field(name, f'@RdfProperty(propertyName = "{term}"{", " * bool(more)}{more})', java)


def through(link, more=""):
    return f'links = @Link(propertyName = "{link}"{", " * bool(more)}{more})'


def write(folder, *, prefixes=PREFIXES, rdf_class="r:Trip", on_class="", members="", in_stop="", classes=""):
    (folder / "java").mkdir()
    parts = {"on_class": on_class, "members": members, "in_stop": in_stop, "classes": classes}
    (folder / "java/Trip.java").write_text(PROGRAM.format(prefixes=prefixes, rdf_class=rdf_class, **parts))
    return folder / "java"


def findings(*paths, status):
    return json.loads(run("check", *paths, "--ontology", ONTOLOGY, "--format", "json", status=status).stdout)[
        "findings"
    ]


SHARED = 'nodeType = Link.NodeType.Shared, sharedID = "s"'
PART = f"class Part {{ {stating('text', 'r:remark')} }}"
HALT = '@RdfsClass("r:Halt") class Halt extends Stop { }'

# The rule, what its cause or cure must say, a word on its line, and the change.
ERRORS = [
    ("unknown-term", "Did you mean remark", "remak", {"members": stating("a", "r:remak")}),
    ("unknown-term", "dateTime", "datetime", {"members": stating("a", "r:remark", more='datatype = "xsd:datetime"')}),
    ("wrong-namespace", "Write geo:latitude", "r:latitude", {"members": stating("a", "r:latitude")}),
    ("wrong-kind", "not as a property", '"r:Service"', {"members": stating("a", "r:Service")}),
    ("undeclared-prefix", "product:name", "product:", {"members": stating("a", "product:name")}),
    ("shifted-namespaces", "item 1", "@Namespaces", {"prefixes": f'"https://example.org/", {PREFIXES}'}),
    ("shifted-namespaces", "item 2", "@Namespaces", {"prefixes": f'"rail", {PREFIXES}'}),
    ("shifted-namespaces", "ends in", "@Namespaces", {"prefixes": f'{PREFIXES}, "x"'}),
    ("prefix-clash", '"geo"', "urn:x", {"classes": '@Namespaces({"geo", "urn:x#"}) class Other { }'}),
    ("prefix-clash", "preset", "@Namespaces", {"prefixes": f'{PREFIXES}, "rdf", "https://example.org/geo#"'}),
    ("malformed-name", 'Write "geo:GeoCoordinates"', "GeoCoordinates:", {"rdf_class": "geo:GeoCoordinates:"}),
    ("malformed-name", "not a name", "Trip ", {"rdf_class": "r:Trip "}),
    ("missing-query", "findStops", "findStops", {"on_class": '@Queries({@Query(name = "findStops")})'}),
    ("domain", "through the link r:runBy", "r:number", {"members": stating("a", "r:number")}),
    ("domain", "not on r:Stop", "r:number", {"members": stating("a", "r:number", more=through("r:callsAt"))}),
    ("range", "not to r:Stop", "r:runBy", {"members": stating("a", "r:runBy", "Stop")}),
    ("range", "not to a literal", "r:runBy", {"members": stating("a", "r:runBy")}),
    ("range", "takes a literal", "r:price", {"members": stating("a", "r:remark", more=through("r:price"))}),
    (
        "range",
        "not to r:Stop",
        "r:runBy",
        {"members": stating("a", "r:remark", more=through("r:runBy", 'rdfType = "r:Stop"'))},
    ),
    *(
        ("hidden-field", cure, "r:remark", {"members": f'@RdfProperty(propertyName = "r:remark") {declared}'})
        for cure, declared in {
            "getOpen()": "Boolean open; public Boolean isOpen() { return open; }",
            "getUrl()": "String url; public String getURL() { return url; }",
            "getxCoord()": "String xCoord; public String getXCoord() { return xCoord; }",
            "get_default()": "String _default; public String getDefault() { return _default; }",
        }.items()
    ),
    ("lossy-literal", "float", "r:price", {"members": stating("a", "r:price", "BigDecimal")}),
    ("lossy-literal", "time zone", "r:remark", {"members": stating("a", "r:remark", "XMLGregorianCalendar")}),
    ("unsupported-type", "Duration", "r:remark", {"members": stating("a", "r:remark", "Duration")}),
    ("unsupported-type", "JAXBElement", "r:remark", {"members": stating("a", "r:remark", "JAXBElement<String>")}),
    ("unsupported-type", "enums", "r:remark", {"members": stating("a", "r:remark", "List<Mode>")}),
    ("unsupported-type", "Object", "r:remark", {"members": stating("a", "r:remark", "Object")}),
    ("rdf-list", "isList", "r:callsAt", {"members": stating("a", "r:callsAt", "List<Stop>", "isList = true")}),
    ("same-property", "Trip.a and Trip.name", "String a", {"members": stating("a", "r:name", more='language = "de"')}),
    (
        "same-property",
        "twice",
        "class Part",
        {"members": field("a", "", "Part") + field("b", "", "Part"), "classes": PART},
    ),
    (
        "same-link",
        "r:runBy",
        "r:remark",
        {"members": "\n".join(stating(name, f"r:{name}", more=through("r:runBy")) for name in ("number", "remark"))},
    ),
    (
        "shared-link",
        "repeated",
        "Shared",
        {
            "members": stating("a", "r:callsAt", "List<Stop>"),
            "in_stop": stating("b", "r:name", more=through("rdfs:seeAlso", SHARED)),
        },
    ),
    ("not-indexed", "Halt", "class Halt", {"members": stating("a", "r:callsAt", "Stop"), "classes": HALT}),
    (
        "not-a-node",
        "no @RdfsClass",
        "class Halt",
        {"members": stating("a", "r:callsAt", "Stop"), "classes": "class Halt extends Stop { }"},
    ),
    ("not-a-node", "SupportsRdfId", "class Lone", {"classes": '@RdfsClass("r:Stop") class Lone { }'}),
    ("not-a-node", "final", "class Lone", {"classes": '@RdfsClass("r:Stop") final class Lone extends Node { }'}),
    ("not-a-node", "handler", "handler", {"members": stating("handler", "r:remark")}),
    ("not-a-node", "id holder", "RdfKey key", {"members": "RdfKey key;"}),
    ("bad-flattening", "is a list", "List<Part>", {"members": field("a", "", "List<Part>"), "classes": PART}),
    ("bad-flattening", "abstract", "Part a", {"members": field("a", "", "Part"), "classes": f"abstract {PART}"}),
    ("bad-flattening", "contains itself", "Trip a", {"members": field("a", "", "Trip")}),
    ("bad-marker", "no object", "r:remark", {"members": stating("a", "r:remark", more='value = "X"')}),
    (
        "bad-marker",
        "without data",
        "r:remark",
        {"members": stating("a", "r:remark", "Empty", 'value = "X"'), "classes": "class Empty { }"},
    ),
    (
        "catch-all",
        "2 members",
        "r:remark",
        {
            "members": '@XmlElements({@XmlElement(name = "A"), @XmlElement(name = "B")}) '
            + stating("a", "r:remark", "List<String>")
        },
    ),
]
WARNINGS = [
    ("deprecated-term", "r:note", "r:note", {"members": stating("a", "r:note")}),
    ("lost-order", "any order", "r:callsAt", {"members": stating("a", "r:callsAt", "List<Stop>")}),
    ("dropped-field", "Trip.a", "String a", {"members": field("a", "")}),
    ("named-graph", "empty", "@NamedGraph", {"on_class": "@NamedGraph"}),
    (
        "never-lowered",
        "getter alone",
        "r:remark",
        {"members": '@RdfProperty(propertyName = "r:remark") public String getA() { return ""; }'},
    ),
]


def test_a_sound_program_has_no_findings(tmp_path):
    members = [
        stating("stop", "r:callsAt", "Stop"),
        stating("price", "r:price", more='datatype = "xsd:decimal"'),
        *(stating(name, f"r:{name}", more=through("r:runBy", SHARED)) for name in ("number", "remark")),
        field("part", "", "Part"),
        "@Transient " + stating("skipped", "st4rt:ignore", "Duration"),
    ]
    assert findings(write(tmp_path, members="\n".join(members), classes=PART), status=0) == []


@pytest.mark.parametrize(("rule", "told", "word", "change"), ERRORS + WARNINGS, ids=lambda value: str(value)[:20])
def test_a_fault_is_found_at_its_line(tmp_path, rule, told, word, change):
    severity = "error" if (rule, told, word, change) in ERRORS else "warning"
    found = findings(write(tmp_path, **change), status=int(severity == "error"))
    (finding,) = [finding for finding in found if finding["rule"] == rule]
    assert finding["severity"] == severity
    assert told in f"{finding['cause']} {finding['cure']}"
    assert word in Path(finding["file"]).read_text().splitlines()[finding["line"] - 1]
    assert {other["rule"] for other in found} <= {rule, "lost-order", "dropped-field"}


def test_queries_and_the_index_are_read_from_the_resources_beside_the_sources(tmp_path):
    queries = '@Queries({@Query(name = "stops"), @Query(name = "stop"), @Query(name = "stops", inputs = "nme")})'
    members = stating("a", "r:callsAt", "Stop") + field("b", '@Query(name = "stops")')
    java = write(tmp_path, on_class=queries, members=members, classes=HALT)
    resources = tmp_path / "resources"
    resources.mkdir()
    (resources / "sparql_queries.xml").write_text("<queries><query><name>stops</name></query></queries>")
    (resources / "classes.index").write_text("st4rt.convertor.empire.annotation.RdfsClass = trips.Trip,\\\n trips.Halt")
    assert [(finding["rule"], finding["cure"]) for finding in findings(java, status=1)] == [
        ("bad-query", "Did you mean name?"),
        ("missing-query", "Did you mean stops?"),
        ("bad-query", "Move it into @Queries on the class."),
    ]


def test_names_made_of_constants_are_followed(tmp_path):
    members = field("a", '@RdfProperty(propertyName = Terms.RAIL + "remak")')
    java = write(tmp_path, members=members, classes='interface Terms { String RAIL = "https://example.org/rail#"; }')
    assert [finding["cure"] for finding in findings(java, status=1)] == ["Did you mean remark?"]


def test_text_looks_like_a_compilers_and_a_rule_can_be_left_out(tmp_path):
    java = write(tmp_path, members=stating("a", "zz:name"))
    assert run("check", java, status=1).stdout == (
        f'{java / "Trip.java"}:11: error: the prefix of "zz:name" is not declared, so the name is taken for an IRI'
        ' [undeclared-prefix]\n  Add "zz" and its IRI to @Namespaces on the root class.\n'
    )
    passed = run("check", java, "--ignore", "undeclared-prefix")
    assert not passed.stdout
    assert "not checked without an ontology" in passed.stderr


def test_sarif_names_files_relative_to_the_checkout(tmp_path, monkeypatch):
    (tmp_path / "my project").mkdir()
    java = write(tmp_path / "my project", members=stating("a", "zz:name"))
    monkeypatch.chdir(tmp_path)
    log = json.loads(run("check", java, "--format", "sarif", status=1).stdout)
    (result,) = log["runs"][0]["results"]
    assert log["version"] == "2.1.0"
    assert result["ruleId"] in [rule["id"] for rule in log["runs"][0]["tool"]["driver"]["rules"]]
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20project/java/Trip.java"},
        "region": {"startLine": 11},
    }


def test_broken_java_and_an_empty_folder_are_bad_input(tmp_path):
    assert "holds no mapping file and no Java" in run("check", tmp_path, status=2).stderr
    assert "Trip.java:11: cannot be read as Java" in run("check", write(tmp_path, members="int ("), status=2).stderr
