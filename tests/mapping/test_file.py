import json

import jsonschema
import pytest
import yaml

from st4rt_annot.mapping.file import read_mapping
from st4rt_annot.mapping.syntax import json_schema
from tests.projects import contents, write_mapping
from tests.support import REPOSITORY, run

PUBLISHED = REPOSITORY / "docs/mapping.schema.json"

FAULTS = {
    "Trip/Origin: rf:from": "Did you mean ref?",
    "Trip/Origin: ignroed": "Did you mean ignored",
    "Trip/Origin: {proprety: ref:from}": "Did you mean property?",
    "Trip/Origin: {class: ref:Place}": "does not apply to a member",
    "Trip/Origin: {property: ref:from, links: ref:via}": "expected a list",
    "Trip/Origin: {property: ref:from, status: maybe}": "Write one of confirmed",
    "Trip/Origin: 'ref:a b'": "not a valid IRI",
    "Trip/Origin: flatten": "no members to flatten",
    "Trip/Leg: flatten": "it repeats",
    "Trip/Fare: {property: ref:price, value: Amuont}": "Did you mean Amount?",
    "Trip/Origin: {split: '{a}{b}', parts: {a: ref:a, b: ref:b}}": "nothing says where {a} ends",
    "Trip/Origin: {property: ref:from, reference: Leg}": "not a type with a single key",
    "Trip: {class: ref:Trip, key: Leg}": "not a single value",
    "other:Trip: ref:Trip": "XML prefix other is not declared",
    "Trip: @Id": "put quotes around",
    "\tTrip: none": "not tabs",
    "Trip:\xa0{class: ref:Trip, key: Origin}": "no-break space",
    "Trip: *alias": "YAML alias",
    "Trip: " + "[" * 50 + "]" * 50: "more than 20 deep",
}


@pytest.mark.parametrize(("line", "message"), FAULTS.items())
def test_a_bad_decision_is_named_with_its_line_and_leaves_the_output(tmp_path, line, message):
    out = tmp_path / "out"
    run("generate", write_mapping(tmp_path), "--out", out)
    before = contents(out)
    error = run("generate", write_mapping(tmp_path, line), "--out", out, status=2).stderr.partition("error: ")[2]
    assert error.startswith(f"{tmp_path / 'mapping.yaml'}:8: ")
    assert message in error
    assert contents(out) == before


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format: 1", "format: 2", "Upgrade st4rt-annot"),
        ("format: 1", "", "is not a mapping file"),
        ("trip.xsd", "gone.xsd", "relative to the mapping file"),
        ("namespace: urn:local#\npackage: org.example.trip", "", "lacks namespace, package"),
        ("package:", "pakage:", "Did you mean package?"),
        ("org.example.trip", "../../elsewhere", "package"),
        ("decisions:", "decisions:\n  Trip: none\n  Trip: ignored", "given twice"),
        ("decisions:", "decisions:\n<<<<<<< HEAD\n  Trip: none\n=======\n>>>>>>> other", "merge conflict"),
    ],
)
def test_a_bad_head(tmp_path, old, new, message):
    path = write_mapping(tmp_path)
    path.write_text(path.read_text().replace(old, new))
    assert message in run("generate", path, "--out", tmp_path / "out", status=2).stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_encodings_and_line_ends_give_the_same_output_and_survive(tmp_path, encoding):
    path = write_mapping(tmp_path, "Trip/Origin: {property: ref:départ, note: Zürich}")
    run("annotate", "--mapping", path, "--no-match", "--out", tmp_path / "clean")
    saved = path.read_text(encoding="utf-8").replace("\n", "\r\n")
    path.write_bytes(saved.replace("  Leg/Train: unresolved\r\n", "").encode(encoding))
    run("annotate", "--mapping", path, "--no-match", "--out", tmp_path / "saved")
    assert path.read_bytes() == saved.encode(encoding)
    for part in ("java", "specs"):
        assert contents(tmp_path / "saved" / part) == contents(tmp_path / "clean" / part)


def test_codes_stay_text(tmp_path):
    path = write_mapping(tmp_path, "Trip/Origin: {property: ref:from, codes: {01: NO, 1.50: null}}")
    codes = read_mapping(path).decisions["{urn:trip}Trip/Origin"].meaning.codes
    assert {value: term.value for value, term in codes.items()} == {"01": "NO", "1.50": "null"}


def test_the_published_json_schema_is_current():
    assert json.loads(PUBLISHED.read_bytes()) == json_schema(), "write json_schema() to docs/mapping.schema.json"


@pytest.mark.parametrize("path", sorted(REPOSITORY.glob("examples/*/*mapping.yaml")), ids=lambda path: path.name)
def test_the_examples_fit_the_published_json_schema(path):
    validator = jsonschema.Draft202012Validator(json.loads(PUBLISHED.read_bytes()))
    assert [error.message for error in validator.iter_errors(yaml.safe_load(path.read_bytes()))] == []
