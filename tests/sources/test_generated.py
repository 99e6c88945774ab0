"""The classes that we generate are read back into the same decisions, and `check` finds nothing in them."""

import pytest

from st4rt_annot import check
from st4rt_annot.java.render import render_java
from st4rt_annot.mapping.file import read_mapping
from st4rt_annot.mapping.model import UNRESOLVED
from st4rt_annot.sources.decisions import read_decisions
from tests.projects import contents, draft, write_mapping
from tests.specs.cases import FSM_918, OWN, project_and_messages, with_random_decisions
from tests.support import run, shared_folders

AT_RANDOM = [
    "cases/st4rt-fsm",
    "standards/siri",
    "standards/darwin",
    "standards/datex2-v3",
    *shared_folders("pitfalls"),
]


@pytest.mark.parametrize("name", [*OWN, *FSM_918, *AT_RANDOM])
def test_decisions_come_back_and_check_finds_nothing(tmp_path, name):
    project, _ = project_and_messages(name)
    if name in AT_RANDOM:
        project = with_random_decisions(project, 2)
    for path, text in render_java(project.plan).encoded().items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(text)
    decided = {key: project.mapping.decisions.get(key, UNRESOLVED) for key in project.keys}
    decided = {key: decision for key, decision in decided.items() if decision != UNRESOLVED}
    assert decided
    assert read_decisions(tmp_path / "java", project.schema) == decided
    assert check([tmp_path], project.mapping.settings.ontologies) == []


def test_generated_classes_as_sources_give_the_mapping_and_the_classes_again(tmp_path):
    mapping = write_mapping(tmp_path, "Trip: {class: ref:Journey, key: '@Id'}", "Trip/Fare: flatten", "Leg/Train: none")
    run("generate", mapping, "--out", tmp_path / "out")
    draft(
        tmp_path / "trip.xsd",
        tmp_path / "again",
        "--java-sources",
        tmp_path / "out/java",
        "--package",
        "org.example.trip",
    )
    again = read_mapping(tmp_path / "again/mapping.yaml").decisions
    assert {key: one for key, one in again.items() if one.is_users} == read_mapping(mapping).decisions
    assert contents(tmp_path / "again/java").keys() == contents(tmp_path / "out/java").keys()
