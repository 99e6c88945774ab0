import os
import subprocess
import sys

import pytest

from st4rt_annot.mapping.file import read_mapping
from tests.projects import PREBOOKING, TRAVEL, TRIP, contents, draft, entries, write_mapping, write_xsd
from tests.support import need, run

COMMAND = [sys.executable, "-m", "st4rt_annot"]


def annotate(out, *options, status=0):
    return run("annotate", PREBOOKING, "--ontology", TRAVEL, "--out", out, *options, status=status)


def test_the_example_is_matched_and_everything_is_written(tmp_path):
    assert "accepted" in annotate(tmp_path).stdout
    written = contents(tmp_path)
    assert {"mapping.yaml", "specs/spec.json", "extension.ttl", "report.html", "report.json"} <= written.keys()
    assert b"@RdfsClass" in written["java/org/example/prebooking/Passenger.java"]
    birth = entries(tmp_path)["Passenger/BirthDate"]
    assert birth["candidates"][0]["target"] == "https://example.org/travel#dateOfBirth"
    assert len({candidate["target"] for candidate in birth["candidates"]}) >= 5


def test_two_processes_give_the_same_bytes_and_so_does_a_rerun(tmp_path):
    for seed in ("1", "2"):
        arguments = ["annotate", PREBOOKING, "--ontology", TRAVEL, "--out", tmp_path / seed]
        subprocess.run([*COMMAND, *arguments], check=True, env=os.environ | {"PYTHONHASHSEED": seed})
    run("annotate", "--out", tmp_path / "2")
    assert contents(tmp_path / "1") == contents(tmp_path / "2")


def test_a_rerun_keeps_decisions_comments_and_options(tmp_path):
    annotate(tmp_path, "--package", "org.rail", "--jaxb", "jakarta")
    path = tmp_path / "mapping.yaml"
    ours = "  # Agreed with the carrier.\n  Passenger/BirthDate: tr:remark  # for now\n"
    lines = path.read_text().splitlines(keepends=True)
    path.write_text("".join(ours if line.startswith("  Passenger/BirthDate:") else line for line in lines))
    annotate(tmp_path)
    assert ours in path.read_text()
    assert entries(tmp_path)["Passenger/BirthDate"]["status"] == "confirmed"
    assert "jakarta.xml.bind" in (tmp_path / "java/org/rail/Passenger.java").read_text()


def test_a_rerun_warns_of_a_misspelt_term(tmp_path):
    annotate(tmp_path)
    path = tmp_path / "mapping.yaml"
    lines = path.read_text().splitlines()
    number = next(number for number, line in enumerate(lines) if line.startswith("  Passenger/BirthDate:"))
    lines[number] = "  Passenger/BirthDate: tr:dateOfBrith"
    path.write_text("\n".join(lines))
    warning = annotate(tmp_path).stderr
    line = path.read_text().splitlines().index(lines[number]) + 1
    assert f"{path}:{line}: " in warning
    assert "Did you mean dateOfBirth" in warning


def test_namesakes_without_a_namespace_get_different_ones_of_their_own(tmp_path):
    for name, body in (("a", TRIP), ("b", TRIP.replace("Origin", "Start"))):
        draft(write_xsd(tmp_path / name / "schema.xsd", body, namespace=""), tmp_path / name)
    first, second = (read_mapping(tmp_path / name / "mapping.yaml").settings.namespace for name in "ab")
    assert first != second


def test_a_rerun_removes_its_stale_files_and_no_other(tmp_path):
    schema, out = write_xsd(tmp_path / "trip.xsd", TRIP), tmp_path / "out"
    draft(schema, out, "--package", "first")
    (out / "java/first/Mine.java").write_text("class Mine {}")
    draft(schema, out, "--package", "second")
    assert list(contents(out / "java/first")) == ["Mine.java"]
    assert (out / "java/second/Trip.java").exists()


def test_a_file_of_the_users_is_never_overwritten(tmp_path):
    (tmp_path / "report.html").write_text("mine")
    assert "is in the way" in draft(PREBOOKING, tmp_path, status=2).stderr
    assert contents(tmp_path) == {"report.html": b"mine"}


def test_a_root_limits_what_is_covered(tmp_path):
    draft(write_xsd(tmp_path / "trip.xsd", TRIP + '<xs:element name="Part" type="Leg"/>'), tmp_path, "--root", "Part")
    assert list(entries(tmp_path)) == ["Leg", "Leg/Train"]


@pytest.mark.parametrize("fault", ["root", "ontology"])
def test_bad_input_leaves_earlier_output_as_it_was(tmp_path, fault):
    out, empty = tmp_path / "out", tmp_path / "empty.ttl"
    empty.write_text("<urn:a> <urn:b> <urn:c> .")
    draft(PREBOOKING, out)
    before = contents(out)
    options, message = {
        "root": (["--ontology", TRAVEL, "--root", "PreBoking"], "Did you mean PreBooking?"),
        "ontology": (["--ontology", empty], "no classes and no properties"),
    }[fault]
    assert message in run("annotate", PREBOOKING, *options, "--out", out, status=2).stderr
    assert contents(out) == before


def test_a_new_version_of_the_standard_is_announced_and_loses_no_decision(tmp_path):
    path = write_mapping(tmp_path, "Trip/Origin: ref:from", "Trip/@Id: ref:id", "Leg/Train: ref:train  # checked")
    arguments = ["annotate", "--mapping", path, "--no-match", "--out", tmp_path / "out"]
    run(*arguments)
    body = TRIP.replace('"Origin"', '"OriginStop"').replace('<xs:attribute name="Id" type="xs:string"/>', "")
    write_xsd(tmp_path / "trip.xsd", body + '<xs:complexType name="Note"/>', namespace="urn:trip:2")
    said = run(*arguments).stderr
    for line in ("New: Note", "Gone: Trip/@Id", "Probably renamed: Trip/Origin -> Trip/OriginStop", "decision is kept"):
        assert line in said
    for line in ("urn:trip:2", "Trip/Origin: ref:from", "Trip/@Id: ref:id", "Leg/Train: ref:train  # checked"):
        assert line in path.read_text()
    assert entries(tmp_path / "out")["Leg/Train"]["status"] == "confirmed"


def test_other_encodings_prefixes_and_paths_give_the_same_result(tmp_path):
    body = TRIP.replace("Origin", "Départ")
    draft(write_xsd(tmp_path / "clean/trip.xsd", body), tmp_path / "clean/out")
    saved = write_xsd(tmp_path / "as saved é/trip.xsd", body)
    text = saved.read_text(encoding="utf-8").replace("xs:", "s:").replace("xmlns:xs", "xmlns:s")
    saved.write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    draft(saved, saved.parent / "out")
    clean, other = contents(tmp_path / "clean/out"), contents(saved.parent / "out")
    # The manifest has the digest of the schema, and the spec its text.
    assert {name for name in clean if clean[name] != other[name]} <= {".st4rt-annot.json", "specs/spec.json"}


def test_a_terminal_shows_progress(tmp_path):
    need(os.name == "posix", "a pseudo-terminal")
    import pty

    ours, theirs = pty.openpty()
    arguments = ["annotate", PREBOOKING, "--no-match", "--out", tmp_path]
    with subprocess.Popen([*COMMAND, *arguments], stderr=theirs, env=os.environ | {"TERM": "xterm"}) as process:
        shown = os.read(ours, 4096)
        while b"Writing the report" not in shown and process.poll() is None:
            shown += os.read(ours, 4096)
    assert b"Reading the schema" in shown
    assert process.returncode == 0
