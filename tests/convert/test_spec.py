import json
import shutil
from pathlib import Path

import pytest

from st4rt_annot.convert.standard import Standard
from st4rt_annot.names import XS
from tests.convert.messages import made_up, outline, root_of, round_trip, spec_file, spec_for
from tests.support import REPOSITORY, run

FORMAT_1 = Path(__file__).parent / "format-1"


def test_a_spec_is_the_same_from_any_folder_and_needs_no_other_file(booking, tmp_path):
    for folder in ("schemas", "examples/booking"):
        shutil.copytree(REPOSITORY / folder, tmp_path / "copy" / folder)
    spec = spec_file(tmp_path / "copy/examples/booking/reservation.mapping.yaml", tmp_path / "spec.json")
    shutil.rmtree(tmp_path / "copy")
    assert spec.read_bytes() == booking[1].read_bytes()
    assert "documentation" not in spec.read_text()
    run("convert", booking[0], spec, REPOSITORY / "schemas/prebooking/messages/single.xml")


def test_a_spec_and_a_graph_of_format_1_still_work():
    spec, message, graph = (FORMAT_1 / name for name in ("spec.json", "message.xml", "message.ttl"))
    assert run("lift", spec, message, "--check").stdout == graph.read_text(encoding="utf-8")
    assert outline(run("lower", spec, graph).stdout) == outline(message.read_bytes())


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda text: text[: len(text) // 2], "is not a usable spec"),
        (lambda text: "format: 1\n", "Give the specs/spec.json"),
        (lambda text: '{"format": 1, "entries": []}', "is not a usable spec"),
        (lambda text: '{"format": 2}', "Upgrade st4rt-annot"),
        (lambda text: text.replace('Passenger":{', 'Gone":{'), "it lacks"),
        (lambda text: text.replace('"kind":"node"', '"kind":7'), "is not a usable spec"),
    ],
)
def test_a_damaged_or_newer_spec_is_refused(booking, tmp_path, change, said):
    (tmp_path / "spec.json").write_text(change(booking[0].read_text()))
    message = REPOSITORY / "schemas/prebooking/messages/single.xml"
    assert said in run("lift", tmp_path / "spec.json", message, status=2).stderr


def test_a_spec_saved_as_utf_16_opens(booking, tmp_path):
    (tmp_path / "spec.json").write_text(booking[0].read_text(), encoding="utf-16")
    round_trip(tmp_path / "spec.json", (REPOSITORY / "schemas/prebooking/messages/single.xml").read_bytes())


def test_xsd_1_1_is_validated(tmp_path):
    body = root_of("", '<xs:attribute name="n" type="xs:int"/><xs:assert test="@n lt 5"/>')
    standard = Standard.open(made_up(tmp_path, body))
    assert standard.check(b'<M n="4"/>') == []
    assert "assert" in standard.check(b'<M n="5"/>')[0]


def test_a_namespace_imported_from_two_files_and_xml_lang_are_validated(tmp_path):
    for name in ("One", "Two"):
        element = f'<element name="{name}" type="int"/>'
        (tmp_path / f"{name}.xsd").write_text(f'<schema xmlns="{XS}" targetNamespace="urn:o">{element}</schema>')
    imports = "".join(f'<xs:import namespace="urn:o" schemaLocation="{name}.xsd"/>' for name in ("One", "Two"))
    imports += '<xs:import namespace="http://www.w3.org/XML/1998/namespace"/>'
    body = root_of('<xs:element ref="o:One"/><xs:element ref="o:Two"/>', '<xs:attribute ref="xml:lang"/>')
    (tmp_path / "main.xsd").write_text(f'<xs:schema xmlns:xs="{XS}" xmlns:o="urn:o">{imports}{body}</xs:schema>')
    standard = Standard.open(spec_for(tmp_path, ["main.xsd"], ""))
    message = b'<M xmlns:o="urn:o" xml:lang="de"><o:One>1</o:One><o:Two>2</o:Two></M>'
    round_trip(standard, message)
    assert standard.check(message) == []
    assert "Element 'Two': 'x' is not a valid value" in standard.check(message.replace(b">2<", b">x<"))[0]


def test_validation_reads_no_file_that_a_spec_names(tmp_path):
    spec = made_up(tmp_path, root_of(""))
    (tmp_path / "outside.xsd").write_text(f'<schema xmlns="{XS}"><element name="Outside"/></schema>')
    stored = json.loads(spec.read_text())
    stored["schemas"] = [f'<schema xmlns="{XS}"><include schemaLocation="{tmp_path / "outside.xsd"}"/></schema>']
    spec.write_text(json.dumps(stored))
    (tmp_path / "m.xml").write_text("<M/>")
    assert "cannot be used for validation" in run("lift", spec, tmp_path / "m.xml", "--check", status=2).stderr
