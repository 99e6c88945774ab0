"""Existing classes gain annotations, and nothing else changes."""

import re
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from st4rt_annot.mapping.file import read_mapping
from st4rt_annot.sources.marks import without_additions
from tests.projects import TRIP, contents, draft, entries, write_mapping, write_xsd
from tests.sources.handwritten import ANNOTATED, PLAIN, write_sources
from tests.support import run

DECISIONS = ("Trip: ref:Journey", "Trip/Origin: ref:from", "Fare/Amount: {property: ref:amount, note: Größe}")
REISE = "a/b/Reise.java"


def project(folder, content, *decisions, body=TRIP):
    write_sources(folder / "src", content)
    mapping = write_mapping(folder, *decisions, body=body)
    mapping.write_text(mapping.read_text("utf-8") + "java_sources: src\n", "utf-8")
    return mapping


def annotated(folder, content, *decisions, body=TRIP):
    run("generate", project(folder, content, *decisions, body=body), "--out", folder / "out")
    return (folder / "out/java" / REISE).read_bytes()


def is_within(original, edited):
    rest = iter(edited)
    return all(byte in rest for byte in original)


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("latin-1", "\r\n"), ("latin-1", "\r")]
)
def test_every_byte_stays_and_the_additions_are_the_same(tmp_path, encoding, line_end):
    original = PLAIN.replace("\n", line_end).encode(encoding)
    edited = annotated(tmp_path, original, *DECISIONS)
    assert is_within(original, edited)
    assert (tmp_path / "src" / REISE).read_bytes() == original
    clean = annotated(tmp_path / "clean", PLAIN, *DECISIONS).decode()
    assert edited.decode(encoding) == clean.replace("\n", line_end)
    assert '@RdfsClass("ref:Journey")' in clean
    assert re.findall('""".*?"""|public record.*?}', clean, re.S) == re.findall(
        '""".*?"""|public record.*?}', PLAIN, re.S
    )


@pytest.mark.parametrize("content", [PLAIN, ANNOTATED], ids=["plain", "annotated"])
def test_a_second_run_in_place_changes_nothing(tmp_path, content):
    mapping = project(tmp_path, content, *DECISIONS)
    run("generate", mapping, "--out", tmp_path / "out", "--in-place")
    first = contents(tmp_path / "src")
    assert first[REISE] != content.encode()
    assert not (tmp_path / "out/java").exists()
    shutil.rmtree(tmp_path / "out")
    run("generate", mapping, "--out", tmp_path / "out", "--in-place")
    assert contents(tmp_path / "src") == first
    run("generate", mapping, "--out", tmp_path / "out", "--in-place", "--check")


def test_a_changed_decision_replaces_what_we_wrote_and_keeps_what_people_added(tmp_path):
    mapping = project(tmp_path, PLAIN, *DECISIONS)
    run("generate", mapping, "--out", tmp_path / "out", "--in-place")
    source = tmp_path / "src" / REISE
    source.write_bytes(source.read_bytes().replace(b"\tpublic record", b"\tstatic int mine;\n\tpublic record"))
    mapping.write_bytes(mapping.read_bytes().replace(b"ref:from", b"ref:start"))
    run("generate", mapping, "--out", tmp_path / "out", "--in-place")
    text = source.read_text("utf-8")
    assert "ref:start" in text
    assert "ref:from" not in text
    assert "static int mine;" in text


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([" ", "\n", "\r\n\t", " /* } */ ", " // {\n"]), min_size=1, max_size=7))
def test_any_layout_is_annotated_once(tmp_path_factory, gaps):
    words = ANNOTATED.split()
    content = "".join(word + gaps[number % len(gaps)] for number, word in enumerate(words)).encode()
    first = annotated(tmp_path_factory.mktemp("first"), content)
    assert without_additions(first) == content
    assert annotated(tmp_path_factory.mktemp("second"), first) == first


def test_annotations_become_confirmed_decisions_and_stay_as_they_are(tmp_path):
    sources = write_sources(tmp_path / "src", ANNOTATED)
    draft(write_xsd(tmp_path / "trip.xsd", TRIP), tmp_path / "out", "--java-sources", sources)
    confirmed = {key for key, entry in entries(tmp_path / "out").items() if entry["status"] == "confirmed"}
    assert confirmed == {"Trip", "Trip/Origin", "Trip/Fare", "Trip/Leg", "Fare/Amount"}
    edited = (tmp_path / "out/java" / REISE).read_bytes()
    assert without_additions(edited) == ANNOTATED.encode()
    assert edited.count(b'#name"') == 1  # in the record; the annotation is not written a second time
    assert "\njava:" not in (tmp_path / "out/limits.txt").read_text()


def test_what_we_wrote_is_read_back_into_a_new_mapping(tmp_path):
    mapping = project(tmp_path, PLAIN, *DECISIONS, "Trip/Destination: none", "Leg/Train: ignored")
    run("generate", mapping, "--out", tmp_path / "out")
    draft(tmp_path / "trip.xsd", tmp_path / "again", "--java-sources", tmp_path / "out/java")
    again = read_mapping(tmp_path / "again/mapping.yaml").decisions
    assert {key: one for key, one in again.items() if one.is_users} == read_mapping(mapping).decisions


@pytest.mark.parametrize(
    ("content", "decision", "told"),
    [
        (PLAIN.replace("static class Preis", "static final class Preis"), "", "Fare: a.b.Reise.Preis is left as it is"),
        (PLAIN.replace("class Teil", "class Teil extends org.lib.Base"), "", "org.lib.Base is not among the sources"),
        (PLAIN.replace('"Destination"', '"Goal"'), "", "Trip/Destination: no field holds it"),
        (PLAIN.replace('"Destination"', '"Goal"'), "", "Reise.nach holds Goal, which is not declared here"),
        (ANNOTATED, "Trip/Leg: ref:part", "Trip/Leg: its annotation stays in force"),
        (ANNOTATED.replace('"Fare")\n    public', '"Fare") @RdfsClass("old:Fare") public'), "", "Preis is now a node"),
    ],
    ids=["final", "superclass", "no field", "no member", "conflict", "was flattened"],
)
def test_what_cannot_be_annotated_is_listed(tmp_path, content, decision, told):
    result = run("generate", project(tmp_path, content, decision), "--out", tmp_path / "out")
    assert told in (tmp_path / "out/limits.txt").read_text()
    assert told in result.stderr


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (PLAIN.replace("\tPreis preis", "\t@OneToOne Preis preis"), "Reise.java:19: JPA stores Reise.preis"),
        (PLAIN.replace("String nummer", "String layoutType"), "has the name of a field of the support classes"),
        ("package a.b; public class Reise { }", "has no JAXB class for a type of the schema"),
        (PLAIN[:-1], "cannot be read as Java"),
    ],
    ids=["jpa", "name", "no jaxb", "syntax"],
)
def test_sources_that_would_be_harmed_are_refused_and_untouched(tmp_path, content, told):
    mapping = project(tmp_path, content)
    before = contents(tmp_path)
    assert told in run("generate", mapping, "--out", tmp_path / "out", "--in-place", status=2).stderr
    assert contents(tmp_path) == before


def test_sources_inside_the_output_folder_are_not_changed_unasked(tmp_path):
    sources = write_sources(tmp_path / "out/java", PLAIN)
    draft(write_xsd(tmp_path / "trip.xsd", TRIP), tmp_path / "out", "--java-sources", sources, status=2)
    assert (sources / REISE).read_bytes() == PLAIN.encode()


def test_their_queries_are_never_hidden_by_ours(tmp_path):
    content = ANNOTATED.replace("public class", '@Queries(@Query(name = "theirs"))\npublic class')
    edited = annotated(tmp_path, content, "Trip/Destination: {property: ref:to, language: de}").decode()
    assert edited.count("@Queries") == 1
    assert edited.count("@Query(") == 2
    assert [path.name for path in (tmp_path / "out/resources").glob("*.xml")] == ["sparql_queries.st4rt-annot.xml"]
