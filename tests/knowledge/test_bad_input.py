"""Bad input names its file and a cure, and changes nothing. A file saved in another way means the same."""

import json

import pytest

from st4rt_annot.knowledge import corpus as readers
from tests.knowledge.lessons import POSITION, answers, labels, learn, stored, write_columns, write_lines, write_model
from tests.projects import PREBOOKING, TRAVEL, contents, write_mapping
from tests.support import run

GOOD_LINE = '{"label": "a", "values": ["x"]}\n'
BAD_SOURCES = {
    "cut.json": ('{"triples": [\n["a", "b"', "cut.json:2: is not JSON"),
    "empty.json": ("", "is not JSON"),
    "other.json": ('{"name": "x"}', "neither triples nor mapped"),
    "pair.json": ('{"triples": [["a", "b"]]}', "$.triples[0]"),
    "list.json": ("[]", "Expected `object`"),
    "deep.json": ("[" * 100_000, "deep.json"),
    "wide.json": (json.dumps({"mapped": list(map(str, range(2001)))}), "more than 2000"),
    "unlabelled.jsonl": (GOOD_LINE + '{"values": ["x"]}', "unlabelled.jsonl:2: the column has no label"),
    "valueless.jsonl": (GOOD_LINE + '\n{"label": "b"}', "valueless.jsonl:3"),
    "nested.jsonl": ('{"label": "a", "values": [["x"]]}', "$.values[0]"),
    "surrogate.jsonl": ('{"label": "a", "values": ["\\ud800"]}', "surrogate.jsonl:1"),
    "broken.ttl": ("<urn:a> <urn:b> .", "broken.ttl:1"),
    "broken.yaml": ("format: [", "broken.yaml"),
    "message.xml": ("<Trip/>", "under `samples`"),
    "table.csv": ("a,b", "of no kind"),
}
SAVED_AS = [("utf-8-sig", "\n"), ("utf-16", "\r\n"), ("utf-8", "\r\n")]


@pytest.mark.parametrize("name", BAD_SOURCES)
def test_one_bad_source_stops_all_learning(tmp_path, knowledge, name):
    text, expected = BAD_SOURCES[name]
    (tmp_path / name).write_text(text)
    result = learn(knowledge, write_columns(tmp_path / "good.jsonl"), tmp_path / name, status=2)
    assert name in result.stderr
    assert expected in result.stderr
    assert not knowledge.exists()


def test_a_folder_without_sources_is_refused(tmp_path, knowledge):
    assert "holds nothing to learn from" in learn(knowledge, tmp_path, status=2).stderr


def test_a_missing_sample_is_named(tmp_path, knowledge):
    mapping = write_mapping(tmp_path, "Trip/Origin: ref:from")
    mapping.write_text(mapping.read_text() + "samples: [gone.xml]\n")
    assert "gone.xml, which does not exist" in learn(knowledge, mapping, status=2).stderr


def test_a_file_past_the_limit_is_refused_unread(tmp_path, knowledge):
    with (tmp_path / "huge.jsonl").open("wb") as file:
        file.truncate(readers.MAX_COLUMN_BYTES + 1)
    assert "larger than 200 MB" in learn(knowledge, tmp_path / "huge.jsonl", status=2).stderr


def test_somebody_elses_sources_folder_is_left_alone(tmp_path):
    theirs = write_model(tmp_path / "project/sources/station.json", POSITION)
    before = contents(tmp_path / "project")
    assert "is no knowledge folder" in learn(tmp_path / "project", theirs, status=2).stderr
    assert contents(tmp_path / "project") == before


def newer(folder):
    (folder / "knowledge.json").write_text('{"format": 2}')
    return "Upgrade st4rt-annot"


def unmarked(folder):
    (folder / "knowledge.json").unlink()
    return "is no knowledge folder"


def conflicted(folder):
    (file,) = folder.glob("sources/columns-*")
    file.write_text("<<<<<<< HEAD\n" + file.read_text())
    return f"{file.name}: is damaged"


def cut_profile(folder):
    (file,) = folder.glob("sources/columns-*")
    source = json.loads(file.read_bytes())
    source["columns"][0]["profile"]["values"] = "AAA="
    file.write_text(json.dumps(source))
    return "the profile is incomplete"


@pytest.mark.parametrize("damage", [newer, unmarked, conflicted, cut_profile])
def test_every_command_refuses_a_damaged_folder(tmp_path, corpus, damage):
    expected, before, model = damage(corpus), contents(corpus), write_model(tmp_path / "new.json", POSITION)
    for command in (
        ["learn", model, "--into"],
        ["recommend", model, "--knowledge"],
        ["label", tmp_path / "columns.jsonl", "--knowledge"],
        ["annotate", PREBOOKING, "--ontology", TRAVEL, "--out", tmp_path / "out", "--knowledge"],
    ):
        assert expected in run(*command, corpus, status=2).stderr
    assert contents(corpus) == before
    assert not (tmp_path / "out").exists()


def test_asking_for_what_was_not_learned_says_what_to_learn(tmp_path):
    model, columns = write_model(tmp_path / "model.json", POSITION), write_columns(tmp_path / "columns.jsonl")
    learn(tmp_path / "models", model)
    learn(tmp_path / "values", columns)
    assert "knows no values" in run("label", "--knowledge", tmp_path / "models", columns, status=2).stderr
    assert "no earlier models" in run("recommend", "--knowledge", tmp_path / "values", model, status=2).stderr


@pytest.mark.parametrize(("encoding", "line_end"), SAVED_AS)
def test_sources_saved_in_another_way_teach_the_same(tmp_path, encoding, line_end):
    sources = write_columns(tmp_path / "columns.jsonl"), write_model(tmp_path / "Gare à vélos.json", POSITION)
    learn(tmp_path / "clean", *sources)
    for path in sources:
        path.write_text(path.read_text(encoding="utf-8") + "\n", encoding=encoding, newline=line_end)
    learn(tmp_path / "saved", *sources)
    assert stored(tmp_path / "saved") == stored(tmp_path / "clean")


@pytest.mark.parametrize(("encoding", "line_end"), SAVED_AS)
def test_a_folder_that_git_or_an_editor_rewrote_is_still_known(tmp_path, corpus, encoding, line_end):
    asked = ("label", "--knowledge", corpus, write_columns(tmp_path / "new.jsonl", seed=1))
    before = answers(*asked)
    for path in corpus.rglob("*.json"):
        path.write_text(path.read_text(encoding="utf-8"), encoding=encoding, newline=line_end)
    assert answers(*asked) == before
    assert "1 known" in learn(corpus, tmp_path / "columns.jsonl").stderr


def test_json_numbers_and_nulls_are_values_as_they_are_spelled(tmp_path):
    (tmp_path / "typed.jsonl").write_text('{"label": "a", "values": [1.50, 7, null, true, NaN]}')
    learn(tmp_path / "typed", tmp_path / "typed.jsonl")
    texts = write_lines(tmp_path / "texts.jsonl", [{"label": " a ", "values": ["7", " 1.50 ", "true", ""]}])
    learn(tmp_path / "texts", texts)
    assert stored(tmp_path / "typed")[0]["columns"] == stored(tmp_path / "texts")[0]["columns"]


@pytest.mark.parametrize("method", ["nearest", "representatives"])
def test_extreme_values_are_labelled(tmp_path, knowledge, method):
    odd = {"huge": ["1e999", "-1e999", "9" * 5000], "long": ["x" * 200_000], "marks": ["\u2028(", "[\\\0", "🚆"]}
    learn(knowledge, write_lines(tmp_path / "odd.jsonl", [{"label": name, "values": odd[name]} for name in odd]))
    assert [best[0] for best in labels(knowledge, odd.values(), "--method", method)] == list(odd)
