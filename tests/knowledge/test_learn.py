"""What `learn` takes from each kind of source, and what it leaves in the folder."""

import base64
import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress

import pytest
from lxml import etree

from st4rt_annot.knowledge.graphs import MAX_CHAINS
from tests.knowledge.lessons import (
    BOOKING,
    SCHEMAS,
    TR,
    column,
    labels,
    learn,
    stored,
    write_columns,
    write_lines,
    write_models,
)
from tests.projects import contents, write_mapping
from tests.support import run

REF = "https://example.org/ref#"
JAVA = """package a;
@XmlAccessorType(XmlAccessType.FIELD) @XmlType(name = "Trip", namespace = "urn:trip")
@Namespaces({"ref", "https://example.org/ref#"}) @RdfsClass("ref:Journey")
public class Reise {
    @XmlElement(name = "Origin", namespace = "urn:trip")
    @RdfProperty(propertyName = "ref:name", links = {@Link(propertyName = "ref:from", rdfType = "ref:Stop")})
    String start;
    @XmlElement(name = "Destination", namespace = "urn:trip") String ziel;
}
"""
GRAPH = """@prefix tr: <https://example.org/travel#> .
[] a tr:Leg ; tr:trainNumber "9611" ;
   tr:departure [ a tr:StopEvent ; tr:scheduledTime "2027-03-15T08:10:00" ] ;
   tr:arrival [ a tr:StopEvent ; tr:scheduledTime "2027-03-16T11:20:00" ] .
"""
PRIVATE = ["Quirinella Vanterpool", "Via Zabaglione 47", "1987-06-23", "q.vanterpool@example.org", "393471234567"]


def routes(source):
    """The chain of each precedent, by the name of its member."""
    return {
        each["traits"].get("name"): [*(link["property"] for link in meaning.get("links", ())), meaning["property"]]
        for each in source["precedents"]
        for meaning in [each["meaning"]]
    }


def with_setting(mapping, line):
    mapping.write_text(mapping.read_text().replace("decisions:", f"{line}\ndecisions:"))
    return mapping


def every_kind(folder):
    (folder / "Reise.java").write_text(JAVA)
    (folder / "legs.ttl").write_text(GRAPH)
    files = [folder / "Reise.java", folder / "legs.ttl", write_columns(folder / "columns.jsonl")]
    return [*files, write_models(folder / "models"), BOOKING / "prebooking.mapping.yaml"]


def readable(knowledge):
    """All text of the folder, with what is in Base64 decoded too."""
    text = b"".join(contents(knowledge).values())
    for encoded in re.findall(rb'"([A-Za-z0-9+/]+=*)"', text):
        with suppress(ValueError):
            text += base64.b64decode(encoded)
    return text.lower()


def test_learning_twice_changes_nothing(tmp_path, knowledge):
    sources = every_kind(tmp_path)
    assert "9 new" in learn(knowledge, *sources).stderr
    before = contents(knowledge), {path: path.stat().st_mtime_ns for path in knowledge.rglob("*")}
    assert "0 new, 0 changed, 9 known" in learn(knowledge, *reversed(sources)).stderr
    assert before == (contents(knowledge), {path: path.stat().st_mtime_ns for path in knowledge.rglob("*")})


def test_two_processes_write_the_same_bytes(tmp_path):
    command = [sys.executable, "-m", "st4rt_annot", "learn", *every_kind(tmp_path), "--into"]
    for seed in ("1", "2"):
        subprocess.run([*command, tmp_path / seed], check=True, env=os.environ | {"PYTHONHASHSEED": seed})
    assert contents(tmp_path / "1") == contents(tmp_path / "2")


def test_another_checkout_has_the_same_files(tmp_path):
    for checkout in (tmp_path / "one", tmp_path / "my checkout"):
        checkout.mkdir()
        learn(checkout / "knowledge", write_columns(checkout / "columns.jsonl"))
    assert contents(tmp_path / "one") == contents(tmp_path / "my checkout")


def test_a_copy_of_a_source_does_not_count_again(tmp_path, corpus):
    before = contents(corpus)
    learn(corpus, shutil.copy(tmp_path / "columns.jsonl", tmp_path / "copy.jsonl"))
    assert contents(corpus) == before


def test_a_changed_source_replaces_what_it_taught(tmp_path, knowledge):
    learn(knowledge, write_mapping(tmp_path, "Trip/Origin: ref:wrong"))
    assert "1 changed" in learn(knowledge, write_mapping(tmp_path, "Trip/Origin: ref:from")).stderr
    assert [routes(source) for source in stored(knowledge)] == [{"Origin": [REF + "from"]}]
    assert "no confirmed decision" in learn(knowledge, write_mapping(tmp_path, "Trip/Origin: unresolved")).stderr
    assert stored(knowledge) == []


def test_only_confirmed_decisions_are_learned(tmp_path, knowledge):
    decisions = ["Trip: ref:Journey", "Trip/Origin: {property: ref:name, links: [ref:from]}", "Trip/@Id: none"]
    decisions += ["Leg: {class: ref:Leg, status: accepted}", "Leg/Train: {property: ref:number, status: accepted}"]
    assert "2 decisions are only accepted" in learn(knowledge, write_mapping(tmp_path, *decisions)).stderr
    (source,) = stored(knowledge)
    assert source["classes"] == {"Trip": REF + "Journey"}
    assert routes(source) == {"Origin": [REF + "from", REF + "name"]}


def test_a_label_is_the_whole_chain(prebooking):
    times = ["2027-03-15T08:10:00+01:00", "2027-08-01T17:45:00+02:00"]
    assert labels(prebooking, [times])[0][0] == f"{TR}departure / {TR}scheduledTime"


def test_annotated_java_is_learned_without_its_schema(tmp_path, knowledge):
    (tmp_path / "src/a").mkdir(parents=True)
    (tmp_path / "src/a/Reise.java").write_text(JAVA)
    learn(knowledge, tmp_path / "src")
    (source,) = stored(knowledge)
    assert source["classes"] == {"Trip": REF + "Journey"}
    assert routes(source) == {"Origin": [REF + "from", REF + "name"]}
    assert [REF + "Journey", REF + "from", REF + "Stop"] in source["models"][0]["triples"]


def test_java_that_a_mapping_names_is_learned_with_the_samples(tmp_path, knowledge):
    (tmp_path / "src").mkdir()
    (tmp_path / "src/Reise.java").write_text(JAVA)
    (tmp_path / "trip.xml").write_text('<Trip xmlns="urn:trip"><Origin>Milano</Origin></Trip>')
    mapping = write_mapping(tmp_path, "Leg/Train: ref:number")
    learn(knowledge, with_setting(mapping, "java_sources: src\nsamples: [trip.xml]"))
    assert routes(stored(knowledge)[0]) == {"Origin": [REF + "from", REF + "name"], "Train": [REF + "number"]}
    assert labels(knowledge, [["Milano"]]) == [[f"{REF}from / {REF}name"]]


def test_generated_java_teaches_the_chains_of_its_mapping(tmp_path, knowledge, prebooking):
    run("generate", BOOKING / "prebooking.mapping.yaml", "--out", tmp_path / "out")
    learn(knowledge, tmp_path / "out/java")
    (from_java,), (from_mapping,) = stored(knowledge), stored(prebooking)
    assert from_java["classes"] == from_mapping["classes"]
    assert from_java["models"] == from_mapping["models"]
    assert routes(from_java).keys() == routes(from_mapping).keys()


def test_a_graph_teaches_chains_through_roles(tmp_path, knowledge):
    (tmp_path / "legs.ttl").write_text(GRAPH)
    learn(knowledge, tmp_path / "legs.ttl")
    train, arrival = labels(knowledge, [["9611"], ["2027-03-16T11:20:00"]])
    assert train[0] == TR + "trainNumber"
    assert arrival.index(f"{TR}arrival / {TR}scheduledTime") < arrival.index(f"{TR}departure / {TR}scheduledTime")


def test_a_dense_graph_teaches_a_bounded_number_of_chains(tmp_path, knowledge):
    roles = "; ".join(f"<urn:role{number}> <urn:a>" for number in range(100))
    (tmp_path / "dense.ttl").write_text(f'<urn:a> a <urn:A> ; <urn:name> "x" ; {roles} .')
    learn(knowledge, tmp_path / "dense.ttl")
    assert len(stored(knowledge)[0]["precedents"]) == 101 + MAX_CHAINS


def test_a_folder_stands_for_its_mappings_and_not_for_what_they_generated(tmp_path, knowledge):
    mapping = write_mapping(tmp_path / "project", "Trip/Origin: ref:from")
    run("generate", mapping, "--out", tmp_path / "project/build")
    assert "1 new" in learn(knowledge, tmp_path / "project").stderr


def test_the_knowledge_folder_may_lie_inside_the_source(tmp_path):
    models = write_models(tmp_path)
    learn(tmp_path / "knowledge", models)
    assert "0 new, 0 changed, 5 known" in learn(tmp_path / "knowledge", models).stderr


def test_the_folder_is_versioned_json_and_nothing_else(tmp_path, knowledge):
    learn(knowledge, *every_kind(tmp_path))
    files = contents(knowledge)
    assert json.loads(files.pop("knowledge.json")) == {"format": 1}
    for name, content in files.items():
        assert re.fullmatch(r"sources/[a-z0-9-]+\.json", name)
        assert json.loads(content)["name"]
        assert str(tmp_path).encode() not in content


@pytest.mark.parametrize("kind", ["message", "columns", "graph"])
def test_no_value_is_stored(tmp_path, knowledge, kind):
    if kind == "message":
        legs = "".join(f"<Leg><Train>{value}</Train></Leg>" for value in PRIVATE * 2)
        (tmp_path / "trip.xml").write_text(f'<Trip xmlns="urn:trip">{legs}</Trip>')
        mapping = write_mapping(tmp_path, "Leg: ref:Leg", "Trip/Leg: ref:leg", "Leg/Train: ref:note")
        source = with_setting(mapping, "samples: [trip.xml]")
    elif kind == "columns":
        source = write_lines(tmp_path / "people.jsonl", [{"label": REF + "note", "values": PRIVATE * 2}])
    else:
        source = tmp_path / "people.ttl"
        source.write_text("".join(f'<urn:Vanterpool> a <{REF}Leg> ; <{REF}note> "{each}" .' for each in PRIVATE))
    learn(knowledge, source)
    assert labels(knowledge, [PRIVATE]) == [[REF + "note"]]
    words = {word.lower().encode() for value in PRIVATE for word in (value, *re.findall(r"\w{8,}", value))}
    assert [word for word in words if word in readable(knowledge)] == []


def test_no_value_of_the_example_is_stored(prebooking):
    messages = [etree.parse(path) for path in (SCHEMAS / "prebooking/messages").iterdir()]
    values = {text.strip() for message in messages for text in message.xpath("//text() | //@*")}
    named = (BOOKING / "prebooking.mapping.yaml").read_text()
    private = {value.lower().encode() for value in values if len(value) >= 5 and value not in named}
    assert len(private) > 30
    assert [value for value in private if value in readable(prebooking)] == []


def test_runs_at_once_lose_nothing(tmp_path, knowledge):
    files = [write_lines(tmp_path / f"{n}.jsonl", [{"label": str(n), "values": column("city", n)}]) for n in range(4)]
    runs = [subprocess.Popen([sys.executable, "-m", "st4rt_annot", "learn", f, "--into", knowledge]) for f in files]
    assert [each.wait() for each in runs] == [0] * 4
    assert [source["name"] for source in stored(knowledge)] == ["0", "1", "2", "3"]
