import json
import re
import shutil
import subprocess
import sys
import tracemalloc

import pytest
from rdflib import Literal, URIRef

from st4rt_annot.convert import standard as standard_module
from st4rt_annot.convert.standard import Standard
from st4rt_annot.project import open_project
from tests.convert.messages import graph_of, outline, people_and_contact, reshuffled, round_trip
from tests.support import REPOSITORY, run

PREBOOKING, RESERVATION = (REPOSITORY / "schemas" / name / "messages" for name in ("prebooking", "reservation"))
FAMILY = PREBOOKING / "family.xml"
NAMES = sorted(path.name for path in PREBOOKING.iterdir())
TRAVEL = "https://example.org/travel#"


def changed(tmp_path, old, new, message=FAMILY):
    text = message.read_text()
    assert old in text
    (tmp_path / message.name).write_text(text.replace(old, new))
    return tmp_path / message.name


def test_lift_states_the_meanings(booking):
    result = run("lift", booking[0], FAMILY)
    graph, subject = graph_of(result.stdout), URIRef("https://example.org/id/booking/R4T8ZD")
    assert graph.value(subject, URIRef(TRAVEL + "partySize")) == Literal(2)
    assert graph.value(subject, URIRef(TRAVEL + "status")) == URIRef(TRAVEL + "Provisional")
    assert graph.value(subject, URIRef(TRAVEL + "remark")).language == "en"
    assert {str(code) for code in graph.objects(None, URIRef(TRAVEL + "countryCode"))} == {"80", "81", "83"}
    assert result.stderr == ""


@pytest.mark.parametrize("name", NAMES)
def test_the_bundled_messages_survive_in_every_syntax(booking, name):
    for spec, folder in zip(booking, (PREBOOKING, RESERVATION), strict=True):
        round_trip(spec, (folder / name).read_bytes(), ("nt", "turtle", "xml", "json-ld", "trig"))


@pytest.mark.parametrize("name", NAMES)
def test_each_bundled_message_converts_to_its_counterpart_with_nothing_lost(booking, name):
    for specs, source, target in ((booking, PREBOOKING, RESERVATION), (booking[::-1], RESERVATION, PREBOOKING)):
        result = run("convert", *specs, source / name, "--strict")
        assert (outline(result.stdout), result.stderr) == (outline((target / name).read_bytes()), "")


def test_order_reaches_the_other_standard_through_shuffled_rdf(booking, tmp_path):
    for seed in range(5):
        (tmp_path / "graph.nt").write_bytes(reshuffled(run("lift", booking[0], FAMILY).stdout, seed=seed))
        lowered = run("lower", booking[1], tmp_path / "graph.nt", "--check").stdout
        assert outline(lowered) == outline((RESERVATION / "family.xml").read_bytes())


def test_lift_pipes_into_lower_whatever_the_encoding_of_the_terminal(booking, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    message, command = changed(tmp_path, "Given B", "Zoë"), [sys.executable, "-m", "st4rt_annot"]
    turtle = subprocess.check_output([*command, "lift", booking[0], message])
    assert outline(subprocess.check_output([*command, "lower", booking[0], "-"], input=turtle)) == outline(
        message.read_bytes()
    )


def test_encoding_line_ends_and_prefixes_change_nothing(booking, tmp_path):
    text = FAMILY.read_text().replace("UTF-8", "UTF-16").replace("\n", "\r\n").replace("xsi", "other")
    (tmp_path / "saved.xml").write_bytes(text.encode("utf-16"))
    assert run("lift", booking[0], tmp_path / "saved.xml").stdout == run("lift", booking[0], FAMILY).stdout


def test_folders_go_there_and_back(booking, tmp_path):
    run("lift", booking[0], PREBOOKING, "--out", tmp_path / "rdf")
    run("lower", booking[0], tmp_path / "rdf", "--out", tmp_path / "xml")
    for name in NAMES:
        assert outline((tmp_path / "xml" / name).read_bytes()) == outline((PREBOOKING / name).read_bytes())
    assert "--out" in run("lower", booking[0], tmp_path / "rdf", status=2).stderr


def test_messages_in_one_graph_stay_apart(booking, tmp_path):
    (tmp_path / "all.ttl").write_text(run("lift", booking[0], PREBOOKING).stdout)
    assert "holds 4 messages" in run("lower", booking[0], tmp_path / "all.ttl", status=2).stderr
    run("lower", booking[0], tmp_path / "all.ttl", "--out", tmp_path / "xml")
    for number, name in enumerate(NAMES, 1):
        assert outline((tmp_path / f"xml/all-{number}.xml").read_bytes()) == outline((PREBOOKING / name).read_bytes())


def test_an_invalid_result_fails_and_says_what_is_lost_and_missing(booking, tmp_path):
    message = changed(tmp_path, 'Currency="EUR"', 'Currency="CHF"')
    run("convert", *booking, FAMILY, "--out", tmp_path / "out")
    result = run("convert", *booking, message, "--out", tmp_path / "out", "--report", tmp_path / "r.json", status=1)
    assert 'did not arrive: /PreBooking/Price = "187.50"' in result.stderr
    assert "required but empty: /Reservation/Settlement/TotalEuro" in result.stderr
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["family.xml.invalid"]
    [entry] = json.loads((tmp_path / "r.json").read_text())["messages"]
    assert (entry["valid"], [lost["text"] for lost in entry["lost"]]) == (False, ["CHF", "187.50"])
    run("convert", *booking, FAMILY, "--out", tmp_path / "out")
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["family.xml"]


def test_a_value_that_contradicts_a_constant_of_the_target_is_named(booking, tmp_path):
    message = changed(tmp_path, "HELD", "SOLD", RESERVATION / "family.xml")
    assert '/Reservation/@state = "SOLD"' in run("convert", *booking[::-1], message).stderr
    run("convert", *booking[::-1], message, "--strict", status=1)


def test_one_unreadable_message_does_not_stop_the_others(booking, tmp_path):
    shutil.copytree(PREBOOKING, tmp_path / "in")
    (tmp_path / "in/broken.xml").write_text("<PreBooking>\n<oops>")
    result = run("convert", *booking, tmp_path / "in", "--out", tmp_path / "out", status=2)
    assert "broken.xml:2: cannot be read as XML" in result.stderr
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == NAMES


def test_a_file_that_cannot_be_opened_does_not_stop_the_others(booking, tmp_path):
    shutil.copytree(PREBOOKING, tmp_path / "in")
    (tmp_path / "in/a.xml").symlink_to(tmp_path / "gone.xml")
    result = run("lift", booking[0], tmp_path / "in", "--out", tmp_path / "out", status=2)
    assert "a.xml: cannot be opened" in result.stderr
    assert len(list((tmp_path / "out").iterdir())) == len(NAMES)


def test_a_numbered_result_never_meets_that_of_another_graph(booking, tmp_path):
    first, second = (run("lift", booking[0], PREBOOKING / name).stdout for name in NAMES[:2])
    (tmp_path / "day.ttl").write_text(first + second)
    (tmp_path / "day-1.ttl").write_text(second)
    result = run("lower", booking[0], tmp_path, "--out", tmp_path / "out", status=2)
    assert "day.ttl: one of its 2 messages would replace" in result.stderr
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["day-1.xml"]
    assert outline((tmp_path / "out/day-1.xml").read_bytes()) == outline((PREBOOKING / NAMES[1]).read_bytes())


def test_a_result_never_replaces_an_input_or_another_result(booking, tmp_path):
    shutil.copy(FAMILY, tmp_path)
    assert "would replace the input" in run("convert", *booking, tmp_path, "--out", tmp_path, status=2).stderr
    assert (tmp_path / "family.xml").read_bytes() == FAMILY.read_bytes()
    assert "would replace that of" in run("lift", booking[0], FAMILY, tmp_path, "--out", tmp_path, status=2).stderr


def test_a_message_of_another_standard_or_version_is_refused(booking, tmp_path):
    assert "is not a root of the spec" in run("lift", booking[1], FAMILY, status=2).stderr
    newer = changed(tmp_path, "example.org/prebooking", "example.org/prebooking/2")
    assert "another version" in run("lift", booking[0], newer, status=2).stderr


def test_check_finds_what_only_the_xsds_say(booking, tmp_path):
    message = changed(tmp_path, 'Currency="EUR"', 'Currency="euro"')
    run("lift", booking[0], message)
    assert "'euro'" in run("lift", booking[0], message, "--check", status=1).stderr


def test_validate_passes_both_ways_on_the_bundled_standards(booking):
    assert run("validate", *booking, REPOSITORY / "schemas").stdout.endswith("8 of 8 conversions pass.\n")


@pytest.mark.parametrize("names", [("x.a.xml", "x.b.xml"), ("z_1.xml", "a_1.xml"), ("p/one.xml", "p/two.xml")])
def test_validate_finds_pairs_and_compares_values_not_spellings(booking, tmp_path, names):
    (tmp_path / "p").mkdir()
    shutil.copy(FAMILY, tmp_path / names[0])
    other = (RESERVATION / "family.xml").read_text().replace("187.50", "187.5").replace("18:05:41+02:00", "16:05:41Z")
    (tmp_path / names[1]).write_text(other)
    assert run("validate", *booking, tmp_path).stdout.endswith("2 of 2 conversions pass.\n")


def test_validate_names_each_difference(booking, tmp_path):
    changed(tmp_path, "<Train>85<", "<Train>86<").rename(tmp_path / "x.a.xml")
    assert "has no counterpart" in run("validate", *booking, tmp_path, status=2).stderr
    shutil.copy(RESERVATION / "family.xml", tmp_path / "x.b.xml")
    lines = run("validate", *booking, tmp_path, status=1).stdout.splitlines()
    assert [line.strip() for line in lines] == [
        "FAIL  x.a.xml -> x.b.xml",
        'differs: /Reservation/RailLeg[2]/ServiceNo: expected "85", got "86"',
        "FAIL  x.b.xml -> x.a.xml",
        'differs: /PreBooking/Path/Segment[2]/Train: expected "86", got "85"',
        "0 of 2 conversions pass.",
    ]


def test_validate_sees_legs_of_different_kinds_in_another_order(booking, tmp_path):
    text = (RESERVATION / "family.xml").read_text()
    road = text[text.index("<RoadLeg") : text.index("<Party")]
    (tmp_path / "x.b.xml").write_text(text.replace(road, "").replace("<RailLeg", road + "<RailLeg", 1))
    shutil.copy(FAMILY, tmp_path / "x.a.xml")
    said = run("validate", *booking, tmp_path, status=1).stdout
    assert '/Reservation/*: expected "RoadLeg RailLeg RailLeg", got "RailLeg RailLeg RoadLeg"' in said


def repeated_segments(tmp_path, times):
    text = FAMILY.read_text()
    segments = text[text.index("<Segment") : text.index("</Path>")]
    return changed(tmp_path, segments, segments * times)


def test_a_streamed_message_comes_back_whole(booking, tmp_path, monkeypatch):
    monkeypatch.setattr(standard_module, "STREAMED_FROM", 0)
    message = repeated_segments(tmp_path, 200)
    turtle = run("lift", booking[0], message).stdout
    assert outline(Standard.open(booking[0]).lower(turtle.encode()).xml) == outline(message.read_bytes())


def test_memory_stays_flat_as_a_message_grows(booking, tmp_path, monkeypatch):
    monkeypatch.setattr(standard_module, "STREAMED_FROM", 0)
    monkeypatch.setattr("st4rt_annot.convert.turtle.REMEMBERED", 100)

    def peak(times):
        standard, message = Standard.open(booking[0]), repeated_segments(tmp_path, times)
        tracemalloc.start()
        try:
            standard.lift_to(message, len)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(600) < 1.3 * peak(150)


def test_a_large_message_that_breaks_off_leaves_no_file(booking, tmp_path):
    message = repeated_segments(tmp_path, 2500)
    message.write_bytes(message.read_bytes()[:-300])
    assert "cannot be read as XML" in run("lift", booking[0], message, "--out", tmp_path / "out", status=2).stderr
    assert list((tmp_path / "out").iterdir()) == []


def test_what_a_broken_off_lift_left_in_a_pipe_is_not_lowered(booking, tmp_path):
    message = repeated_segments(tmp_path, 2500)
    message.write_bytes(message.read_bytes()[:-300])
    (tmp_path / "part.ttl").write_bytes(run("lift", booking[0], message, status=2).stdout_bytes)
    assert (tmp_path / "part.ttl").stat().st_size > 10**6
    assert "cannot be read as Turtle" in run("lower", booking[0], tmp_path / "part.ttl", status=2).stderr


@pytest.mark.parametrize("times", [1, 2500])
def test_a_message_may_come_through_a_pipe(booking, tmp_path, times):
    message = repeated_segments(tmp_path, times)
    for arguments in [("lift", booking[0])] + [("lift", "--check", booking[0]), ("convert", *booking)] * (times == 1):
        command = [sys.executable, "-m", "st4rt_annot", *arguments, "-"]
        assert subprocess.check_output(command, input=message.read_bytes()) == run(*arguments, message).stdout_bytes


def test_hidden_files_and_earlier_results_are_not_messages(booking, tmp_path):
    shutil.copy(FAMILY, tmp_path)
    (tmp_path / "._family.xml").write_bytes(b"\0\5\26\7")
    for _ in range(2):
        run("convert", *booking, tmp_path, "--out", tmp_path / "out")
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["family.xml"]


def test_the_report_lists_an_unreadable_message_and_replaces_none(booking, tmp_path):
    (broken := tmp_path / "broken.xml").write_text("<oops>")
    run("convert", *booking, broken, FAMILY, "--report", tmp_path / "r.json", status=2)
    assert [entry["valid"] for entry in json.loads((tmp_path / "r.json").read_text())["messages"]] == [False, True]
    assert "would be replaced" in run("convert", *booking, "--report", broken, FAMILY, status=2).stderr
    assert broken.read_text() == "<oops>"


def test_a_full_disk_keeps_the_earlier_result_and_names_it(booking, tmp_path):
    resource = pytest.importorskip("resource")
    (tmp_path / "family.ttl").write_text("earlier")
    done = subprocess.run(
        [sys.executable, "-B", "-m", "st4rt_annot", "lift", booking[0], FAMILY, "--out", tmp_path],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, f"{tmp_path / 'family.ttl'}: " in done.stderr) == (2, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def lowered_after(edits, source, target, tmp_path, status=0, message=FAMILY):
    turtle = run("lift", source, message).stdout
    for old, new in edits.items():
        turtle, count = re.subn(old, new, turtle)
        assert count
    (tmp_path / "edited.ttl").write_text(turtle)
    return run("lower", target, tmp_path / "edited.ttl", status=status)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("tr:SecondClass", "tr:FirstClass"),
        ('Class "SECOND"', 'Class "FIRST"'),
        ('countryCode "80"', 'countryCode "85"'),
        (r'amount "187\.50"', 'amount "187.51"'),
        ('createdAt "2027-04-12', 'createdAt "2027-04-13'),
    ],
)
def test_a_value_that_was_changed_in_only_one_of_its_forms_is_refused(booking, tmp_path, old, new):
    assert "Change them together" in lowered_after({old: new}, booking[0], booking[0], tmp_path, status=2).stderr


def test_a_joined_value_that_was_changed_is_refused(tmp_path):
    contact, message = people_and_contact(tmp_path)[1], tmp_path / "n.xml"
    message.write_text("<N><X>x</X><Y>y</Y></N>")
    assert '"xz" under code' in lowered_after({'"xy"': '"xz"'}, contact, contact, tmp_path, 2, message).stderr


def test_a_changed_meaning_counts_once_its_local_form_is_deleted(booking, tmp_path):
    def after(edits):
        return lowered_after(edits, booking[0], booking[0], tmp_path)

    deleted = {r'local:TrainSegment.Class "SECOND" ;': ""}
    result = after(deleted | {"tr:SecondClass": "tr:FirstClass", r"18:05:41\+02:00\"\^": '16:05:41.000Z"^'})
    assert (result.stdout.count("<Class>FIRST<"), result.stderr) == (2, "")
    assert "Class stays empty" in after(deleted | {"tr:SecondClass": "tr:Sleeper"}).stderr
    assert "travelClass is not written" in after({"tr:SecondClass": "tr:SecondClass, tr:FirstClass"}).stderr
    assert "travelClass does not state it" in after({"tr:travelClass tr:SecondClass": "a tr:TrainLeg"}).stderr


def test_an_individual_that_another_standard_cannot_take_is_named(booking, tmp_path):
    result = lowered_after({"tr:SecondClass": "tr:Sleeper"}, *booking, tmp_path)
    assert f"values in <{TRAVEL}> that are not read: 2, under travelClass" in result.stderr


def test_a_plan_in_memory_lifts_like_its_spec(booking):
    plan = open_project(REPOSITORY / "examples/booking/prebooking.mapping.yaml").plan
    assert Standard.of_plan(plan).lift(FAMILY) == Standard.open(booking[0]).lift(FAMILY)
