"""The `evaluate` command, and the accuracy that it finds on real standards."""

import json

import pytest

from tests.matching.support import REF, rdf_class, write_ontology, xsd_type
from tests.projects import write_xsd
from tests.support import need_shared, run

HEADER = "kind\ttype\tmember\tlinks\ttarget\n"
GOLD = HEADER + (
    f"class\tStop\t\t\t{REF}Stop\n"
    f"property\tStop\tName\t\t{REF}code\n"
    f"property\tStop\tCode\t\t{REF}name\n"
    f"property\tStop\tCode\t\t{REF}code\n"
    f"property\tStop\tGone\t\t{REF}code\n"
)


@pytest.fixture
def case(tmp_path):
    write_xsd(tmp_path / "trip.xsd", xsd_type("Stop", Name="string", Code="string"))
    write_ontology(tmp_path, rdf_class("Stop", name="string", code="string"))
    (tmp_path / "case.json").write_text(json.dumps({"schema": ["trip.xsd"], "ontology": ["ref.ttl"]}))
    (tmp_path / "gold.tsv").write_text(GOLD)
    return tmp_path


def percentages(line):
    return [int(cell[:-1]) for cell in line.split() if cell.endswith("%")]


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_items_are_scored_and_misses_listed(case, encoding, end):
    (case / "gold.tsv").write_bytes(GOLD.replace("\n", end).encode(encoding))
    printed = run("evaluate", case).stdout
    assert "Stop/Name: wanted code, in place 2; accepted name" in printed
    assert "Stop/Gone: wanted code, not offered; the schema has no such item" in printed
    assert percentages(printed.splitlines()[-1])[:2] == [50, 75]


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("gold.tsv", "type,member,links,target\n", "gold.tsv:1: has no column type"),
        ("gold.tsv", HEADER, "has no rows"),
        ("gold.tsv", HEADER + "class\tStop\n", "gold.tsv:2: has a row without a type or a target"),
        ("case.json", '{"schema": "trip.xsd"}', "case.json: cannot be read"),
        ("case.json", '{"schema": ["trip.xsd"], "ontology": ["lost.ttl"]}', "lost.ttl"),
    ],
)
def test_a_bad_case_is_named(case, file, content, message):
    (case / file).write_text(content)
    assert message in run("evaluate", case, status=2).stderr


def test_the_real_cases_keep_their_accuracy():
    mean = run("evaluate", "--no-misses", *sorted((need_shared() / "cases").iterdir())).stdout.splitlines()[-1]
    floors = {"hit@1": 73, "hit@5": 87, "accepted": 40, "of those right": 90, "whole chain": 40}
    assert [name for name, share in zip(floors, percentages(mean), strict=True) if share < floors[name]] == []
