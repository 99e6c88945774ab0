import json
import os
import subprocess
import sys

import pytest

from st4rt_annot.output import MANIFEST
from tests.projects import TRIP, contents, write_mapping, write_xsd
from tests.support import need, run

JAVA = "java/org/example/trip/Trip.java"


@pytest.fixture
def mapping(tmp_path):
    return write_mapping(tmp_path, "Trip/Origin: ref:from")


@pytest.fixture
def out(mapping):
    run("generate", mapping, "--out", mapping.parent / "out")
    return mapping.parent / "out"


def start(preamble, *arguments):
    """Run the command line in a new process, after some statements that change its surroundings."""
    script = f"import os, sys\n{preamble}\nfrom st4rt_annot.cli import main\nmain()"
    return subprocess.Popen([sys.executable, "-c", script, *arguments], stdout=-1, stderr=-1, text=True)


def test_it_needs_no_ontology_model_or_network(mapping, tmp_path):
    mapping.write_text(mapping.read_text() + "ontologies: [absent.ttl]\nvectors: absent.bin\n")
    barred = ("numpy", "onnxruntime", "huggingface_hub", "gensim", "pyoxigraph", "st4rt_annot.ontology.reader")
    preamble = f"sys.modules.update(dict.fromkeys({barred}))\n"
    preamble += "sys.addaudithook(lambda event, _: event.startswith('socket.') and os._exit(9))"
    assert start(preamble, "generate", mapping, "--out", tmp_path / "out").wait() == 0
    assert "from" in (tmp_path / "out" / JAVA).read_text()


def test_unchanged_files_are_not_touched(mapping, out):
    before = {path: path.stat().st_mtime_ns for path in out.rglob("*.java")}
    assert "is up to date" in run("generate", mapping, "--out", out).stdout
    mapping.write_text(mapping.read_text().replace("ref:from", "ref:start"))
    run("generate", mapping, "--out", out)
    assert [path for path in before if path.stat().st_mtime_ns != before[path]] == [out / JAVA]


@pytest.mark.parametrize("change", ["mapping", "schema", "edited", "deleted"])
def test_check_fails_on_drift_and_generate_mends_it(mapping, out, change):
    run("generate", mapping, "--out", out, "--check")
    {
        "mapping": lambda: write_mapping(mapping.parent, "Trip/Origin: ref:to"),
        "schema": lambda: write_xsd(mapping.parent / "trip.xsd", TRIP.replace("Destination", "Destinatiom")),
        "edited": lambda: (out / JAVA).write_text("edited"),
        "deleted": (out / JAVA).unlink,
    }[change]()
    before = contents(out)
    assert "Trip.java" in run("generate", mapping, "--out", out, "--check", status=1).stdout
    assert contents(out) == before
    run("generate", mapping, "--out", out)
    run("generate", mapping, "--out", out.with_name("fresh"))
    assert contents(out) == contents(out.with_name("fresh"))


def test_require_resolved_fails_until_all_is_decided(mapping, out):
    listed = run("generate", mapping, "--out", out, "--require-resolved", status=1).stdout.splitlines()[:-1]
    keys = [line.split()[-3] for line in listed]
    assert "Trip/Destination" in keys
    assert "Trip/Origin" not in keys
    write_mapping(mapping.parent, "Trip/Origin: ref:from", *(f"{key}: none" for key in keys))
    run("generate", mapping, "--out", out, "--require-resolved")


def test_decisions_follow_a_new_namespace(mapping, out):
    write_xsd(mapping.parent / "trip.xsd", TRIP, namespace="urn:trip:2")
    assert "still apply" in run("generate", mapping, "--out", out).stderr
    assert "ref:from" in (out / JAVA).read_text()


@pytest.mark.parametrize("damage", ["", "[]", '{"files": {"generated": {"../mapping.yaml": "0"}}}'])
def test_a_damaged_manifest_is_replaced_and_removes_nothing(mapping, out, damage):
    before = contents(mapping.parent)
    (out / MANIFEST).write_text(damage)
    run("generate", mapping, "--out", out)
    assert contents(mapping.parent) == before


def test_a_killed_run_does_not_look_complete_and_the_next_one_finishes(mapping, out):
    mapping.write_text(mapping.read_text().replace("org.example.trip", "other"))
    dying = "sys.addaudithook(lambda event, given: event == 'os.rename' and 'Trip.java' in given[1] and os._exit(9))"
    assert start(dying, "generate", mapping, "--out", out).wait() == 9
    assert json.loads((out / MANIFEST).read_bytes())["complete"] is False
    run("generate", mapping, "--out", out, "--check", status=1)
    run("generate", mapping, "--out", out)
    run("generate", mapping, "--out", out.with_name("fresh"))
    assert contents(out) == contents(out.with_name("fresh"))


def test_a_full_disk_changes_nothing(mapping, out):
    need(os.name == "posix", "limits on file size")
    before = contents(mapping.parent)
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)); sys.dont_write_bytecode = True"
    process = start(full, "annotate", "--mapping", mapping, "--no-match", "--package", "other", "--out", out)
    error = process.communicate()[1]
    assert process.returncode == 2
    assert "free space" in error
    assert "Traceback" not in error
    assert contents(mapping.parent) == before


def test_runs_at_once_leave_one_whole_result(mapping, tmp_path):
    mappings = [mapping.with_name(f"{name}.yaml") for name in "abc"]
    for path in mappings:
        path.write_text(mapping.read_text().replace("org.example.trip", path.stem))
        run("generate", path, "--out", tmp_path / path.stem)
    processes = [start("", "generate", path, "--out", tmp_path / "out") for path in mappings]
    assert [process.wait() for process in processes] == [0, 0, 0]
    assert contents(tmp_path / "out") in [contents(tmp_path / path.stem) for path in mappings]


def test_an_edited_sssom_table_is_kept_aside(mapping, out):
    table = out / "specs/mapping.sssom.tsv"
    edited = table.read_bytes().replace(b"ref:from", b"ref:start")
    table.write_bytes(edited)
    assert "was edited" in run("generate", mapping, "--out", out).stderr
    assert [path.read_bytes() for path in out.glob("specs/*.edited-*.tsv")] == [edited]
    assert b"ref:from" in table.read_bytes()


def test_what_a_handwritten_mapping_leaves_out_is_not_called_new(mapping, tmp_path):
    assert run("generate", mapping, "--out", tmp_path / "out").stderr == ""
