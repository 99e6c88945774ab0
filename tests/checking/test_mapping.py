"""`check` on mapping files. The first decision of each stands on line 8."""

import json

import pytest

from st4rt_annot import check
from tests.projects import write_mapping
from tests.support import REPOSITORY, need_shared, run

ONTOLOGY = REPOSITORY / "tests/checking/data/rail.ttl"


def findings(folder, *decisions, status=1):
    path = write_mapping(folder, *decisions)
    path.write_text(path.read_text().replace("example.org/ref#", "example.org/rail#"))
    found = json.loads(run("check", path, "--ontology", ONTOLOGY, "--format", "json", status=status).stdout)
    return [(one["line"], one["rule"], f"{one['cause']} {one['cure']}") for one in found["findings"]]


@pytest.mark.parametrize(
    ("decision", "rule", "told"),
    [
        ("Trip/Origin: ref:remak", "unknown-term", "Did you mean remark?"),
        ("Trip/Origin: {property: ref:name, individuals: {A: ref:Frist}}", "unknown-term", "Did you mean First?"),
        ("Trip/Origin: ref:latitude", "wrong-namespace", "Write https://example.org/geo#latitude."),
        ("Fare: ref:name", "wrong-kind", "not as a class"),
        ("Trip/Origin: rail:name", "undeclared-prefix", "rail:name"),
        ("Fare: 'ref:Stop:'", "malformed-name", 'Write "ref:Stop".'),
        ("Trip/Origin: ref:number", "domain", "through the link ref:runBy"),
        ("Trip/Origin: {property: ref:number, links: [ref:callsAt]}", "domain", "not on ref:Stop"),
        ("Trip/Leg: ref:runBy", "range", "not to ref:Stop"),
        ("Trip/Origin: ref:callsAt", "range", "not to a literal"),
        ("Trip/Leg: flatten", "invalid-mapping", "it repeats"),
        ("Trip/Origin: {proprety: ref:name}", "invalid-mapping", "Did you mean property?"),
    ],
)
def test_a_fault_is_found_at_its_line(tmp_path, decision, rule, told):
    ((line, found, text),) = findings(tmp_path, "Trip: ref:Trip", "Leg: ref:Stop", decision)
    assert (line, found) == (10, rule)
    assert told in text


def test_one_run_shows_every_fault(tmp_path):
    decisions = ["Trip: a:Trip", "Trip/Origin: ref:remak", "Trip/Leg: flatten", "Leg: b:Stop", "Trip/@Id: flatten"]
    assert [found[:2] for found in findings(tmp_path, *decisions)] == [
        (8, "undeclared-prefix"),
        (9, "unknown-term"),
        (10, "invalid-mapping"),
        (11, "undeclared-prefix"),
        (12, "invalid-mapping"),
    ]


def test_warnings_do_not_fail_the_check(tmp_path):
    decisions = ["Trip/Origin: ref:name", "Trip/Destination: ref:name", "Trip/Via: ref:remark", "Trip/@Id: ref:note"]
    assert [found[:2] for found in findings(tmp_path, *decisions, status=0)] == [
        (9, "never-lowered"),
        (10, "gone-member"),
        (11, "deprecated-term"),
    ]


@pytest.mark.parametrize("example", sorted(folder.name for folder in (REPOSITORY / "examples").iterdir()))
def test_the_bundled_mappings_are_sound(example):
    if example == "fsm-918":
        need_shared()
    mappings = sorted((REPOSITORY / "examples" / example).rglob("*mapping.yaml"))
    assert mappings
    assert run("check", *mappings).stdout == ""


def test_a_file_that_is_no_mapping_is_bad_input(tmp_path):
    (tmp_path / "mapping.yaml").write_text("format: [1\n")
    assert "is not valid YAML" in run("check", tmp_path, status=2).stderr


def test_python_takes_one_path_for_a_list_of_one(tmp_path):
    path = write_mapping(tmp_path, "Trip/Origin: ref:remak")
    assert [finding.rule for finding in check(path, ONTOLOGY)] == ["unknown-term"]
    assert check(str(path), str(ONTOLOGY), ignore="unknown-term") == []
