import csv
import io
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from st4rt_annot.mapping.file import read_mapping
from st4rt_annot.mapping.keys import full_key
from st4rt_annot.project import open_project
from st4rt_annot.specs.sssom import render_sssom
from st4rt_annot.specs.sssom.table import Row, as_text, read_table, table_text
from tests.support import REPOSITORY, run, standard

TRAVEL = "https://example.org/travel#"
DRAFT = """
  Segment: tr:Leg
  Segment/Carrier: {property: tr:operatedBy, status: accepted, note: "=1+1"}  # ask the carrier
  Segment/Source: {property: tr:stationCode, links: [{property: tr:departure, class: tr:StopEvent}, tr:stopPlace]}
  Segment/ArrivalTime: {rejected: [tr:createdAt, [tr:departure, tr:scheduledTime]], note: "007"}
  BusSegment/Line: {status: ignored, default: "0"}
  Seat: none
  Seat/@Coach: <http://other.example/2027/coach>
"""


def example(folder, name="prebooking", decisions=None):
    """A copy of an example's mapping file, with other decisions if they are given."""
    text = (REPOSITORY / f"examples/booking/{name}.mapping.yaml").read_text().replace("../..", REPOSITORY.as_posix())
    folder.mkdir(exist_ok=True)
    path = folder / "mapping.yaml"
    path.write_text(text if decisions is None else text.partition("decisions:")[0] + "decisions:" + decisions)
    return path


def export(mapping):
    project = open_project(mapping)
    table = mapping.with_name("table.sssom.tsv")
    table.write_bytes(render_sssom(project.mapping, project.schema).files["specs/mapping.sssom.tsv"].encode())
    return table


def edit(table, label, **cells):
    """Change a row and save the table as a spreadsheet does: all lines equally wide, the head's too, with CRLF."""
    rows = list(csv.reader(io.StringIO(table.read_text(encoding="utf-8-sig")), delimiter="\t"))
    names = next(row for row in rows if row[0] == "subject_id")
    row = next(row for row in rows if row[1:2] == [label])
    for name, value in cells.items():
        row[names.index(name)] = value
    with table.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter="\t").writerows(row + [""] * (len(names) - len(row)) for row in rows)


def decision(mapping, key):
    read = read_mapping(mapping)
    return read.decisions[full_key(key, read.xml_prefixes)]


@pytest.fixture
def draft(tmp_path):
    return example(tmp_path, decisions=DRAFT)


def assert_valid(table):
    from sssom.parsers import parse_sssom_table
    from sssom.validators import validate

    parsed = parse_sssom_table(table)
    assert len(parsed.df) == len(read_table(table).rows)  # it drops rows that it cannot read
    assert not any(report.results for report in validate(parsed).values())


@pytest.mark.parametrize(("name", "decisions"), [("prebooking", None), ("reservation", None), ("prebooking", DRAFT)])
def test_the_export_is_valid_and_holds_every_decision(tmp_path, name, decisions):
    mapping = example(tmp_path / "full", name, decisions)
    empty = example(tmp_path / "empty", name, "\n")
    table = export(mapping)
    assert_valid(table)
    run("sssom", table, "--into", empty)
    assert read_mapping(empty).decisions == read_mapping(mapping).decisions


def test_annotate_writes_a_valid_table_for_a_real_standard(tmp_path):
    run("annotate", *standard("cases/st4rt-fsm")["schema"], "--no-match", "--out", tmp_path)
    table = tmp_path / "specs/mapping.sssom.tsv"
    assert_valid(table)
    assert "changed in" in (said := run("sssom", table, "--into", tmp_path / "mapping.yaml").stdout)
    assert said.endswith(": 0.\n")


def test_a_table_of_format_1_still_opens(tmp_path):
    empty = example(tmp_path / "empty", decisions="\n")
    run("sssom", Path(__file__).with_name("format-1.sssom.tsv"), "--into", empty)
    assert read_mapping(empty).decisions == read_mapping(example(tmp_path / "full", decisions=DRAFT)).decisions


def test_an_unedited_table_changes_nothing(draft):
    before = draft.read_bytes()
    table = export(draft)
    edit(table, "Segment")
    run("sssom", table, "--into", draft)
    assert draft.read_bytes() == before


def test_edited_rows_are_confirmed_and_comments_stay(draft):
    table = export(draft)
    edit(table, "Segment/Carrier", object_id="tr:lineName")
    edit(table, "Seat/@Number", object_id="tr:seatNumber", links="tr:seatReservation")
    edit(table, "Segment", object_id="tr:Journey")
    edit(table, "BusSegment/Line", object_id="tr:lineName")
    edit(table, "Path", mapping_justification="semapv:ManualMappingCuration")
    run("sssom", table, "--into", draft)
    assert decision(draft, "Seat/@Number").route == (TRAVEL + "seatReservation", TRAVEL + "seatNumber")
    assert decision(draft, "Segment").rdf_class == TRAVEL + "Journey"
    assert decision(draft, "Path").status == "none"
    assert {decision(draft, key).status for key in ("Segment/Carrier", "BusSegment/Line")} == {"confirmed"}
    assert decision(draft, "Segment/Carrier").note == "=1+1"
    assert "# ask the carrier" in draft.read_text()


def test_rows_can_flatten_ignore_and_undo(draft):
    table = export(draft)
    edit(table, "Passenger/Name", details='{"flatten": true}')
    edit(table, "PreBooking/Email", details='{"status": "ignored"}')
    edit(table, "Segment/Source", object_id="")
    run("sssom", table, "--into", draft)
    for entry in ("Passenger/Name: flatten", "PreBooking/Email: ignored", "Segment/Source: unresolved"):
        assert f"  {entry}\n" in draft.read_text()


def test_a_new_comment_confirms_nothing(draft):
    table = export(draft)
    edit(table, "Segment/Carrier", comment='Doubtful,\nask\t"them".')
    before = decision(draft, "Segment/Carrier")
    run("sssom", table, "--into", draft)
    assert decision(draft, "Segment/Carrier") == replace(before, note='Doubtful,\nask\t"them".')


def test_not_rejects_a_suggestion(draft):
    table = export(draft)
    edit(table, "Segment/Carrier", predicate_modifier="Not")
    run("sssom", table, "--into", draft)
    after = decision(draft, "Segment/Carrier")
    assert (after.status, after.rejected) == ("unresolved", ((TRAVEL + "operatedBy",),))


def test_an_old_table_undoes_no_later_work(draft):
    table = export(draft)
    later = "{property: tr:lineName, note: later}"
    draft.write_text(draft.read_text().replace('{property: tr:operatedBy, status: accepted, note: "=1+1"}', later))
    before = draft.read_bytes()
    run("sssom", table, "--into", draft, "--overwrite")
    assert draft.read_bytes() == before


def test_a_conflict_keeps_the_mapping_files_decision_unless_told(draft):
    table = export(draft)
    edit(table, "Segment", object_id="tr:Journey")
    edit(table, "Path", object_id="tr:Journey")
    draft.write_text(draft.read_text().replace("Segment: tr:Leg", "Segment: tr:TrainLeg"))
    assert ": Segment is decided otherwise" in run("sssom", table, "--into", draft, status=1).stdout
    assert decision(draft, "Segment").rdf_class == TRAVEL + "TrainLeg"
    assert decision(draft, "Path").rdf_class == TRAVEL + "Journey"
    before = draft.read_bytes()
    assert run("sssom", table, "--into", draft, "--overwrite", "--dry-run").stdout.startswith("Segment\n")
    assert draft.read_bytes() == before
    run("sssom", table, "--into", draft, "--overwrite")
    assert decision(draft, "Segment").rdf_class == TRAVEL + "Journey"


def test_a_table_from_elsewhere(draft):
    table = draft.with_name("theirs.tsv")
    table.write_text(
        "# curie_map:\n#   x: https://example.org/prebooking/local#\n#   o: https://other.example/\n"
        "object_id\tsubject_id\tpredicate_id\tmapping_justification\tconfidence\n"
        "o:Trip\tx:Path\towl:equivalentClass\tsemapv:ManualMappingCuration\t1\n"
        "o:mail\tx:PreBooking.Email\tskos:exactMatch\tsemapv:LexicalMatching\t0.9\n"
        "o:Thing\tx:Price\tskos:broadMatch\tsemapv:ManualMappingCuration\t1\n"
        "o:Ship\tx:Ferry\tskos:exactMatch\tsemapv:ManualMappingCuration\t1\n"
    )
    warnings = run("sssom", table, "--into", draft).stderr
    assert "theirs.tsv:7: skos:broadMatch" in warnings
    assert "theirs.tsv:8: the schema has no x:Ferry" in warnings
    assert "Path: o:Trip" in draft.read_text()
    assert decision(draft, "PreBooking/Email").status == "accepted"


@pytest.mark.parametrize(
    ("label", "cells", "problem"),
    [
        ("Path", {"object_id": "nowhere:Trip"}, "under curie_map"),
        ("Path", {"object_id": "tr:Journey", "details": "{"}, "not a JSON object"),
        ("Path", {"object_id": "tr:Journey", "details": '{"colour": 1}'}, "colour"),
        ("Path", {"object_id": "tr:Journey", "details": '{"key": "Missing"}'}, "no member Missing"),
        ("Path", {"subject_label": "Price"}, "not the same member"),
        ("Path/Segment", {"details": '{"flatten": true}'}, "cannot be flattened"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_written(draft, label, cells, problem):
    table, before = export(draft), draft.read_bytes()
    line = next(line for line, row in read_table(table).rows.items() if row.subject_label == label)
    edit(table, "Seat/@Number", object_id="tr:seatNumber")
    edit(table, label, **cells)
    error = run("sssom", table, "--into", draft, status=2).stderr
    assert f"{table.name}:{line}: " in error
    assert problem in error
    assert draft.read_bytes() == before


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("", "no tab-separated columns"),
        ("subject_id,object_id\nlocal:Path,tr:Journey\n", "no tab-separated columns"),
        ('subject_id\tobject_id\n"local:Path\ttr:Journey\n', "quotes do not pair up"),
        ("#other: st4rt-annot table format=2\nsubject_id\tobject_id\n", "Upgrade"),
        ("#other: st4rt-annot table format=1\nsubject_id\tobject_id\n", "has lost its column links"),
        ("subject_label\tobject_id\nPaht\ttr:Journey\n", "Did you mean Path"),
        ("subject_label\tobject_id\nPath\ttr:Journey\nPath\ttr:Leg\n", "line 2 decides Path otherwise"),
    ],
)
def test_a_bad_table_is_refused(draft, text, problem):
    table = draft.with_name("bad.tsv")
    table.write_text(text)
    assert problem in run("sssom", table, "--into", draft, status=2).stderr


def test_a_decision_that_left_the_schema_is_a_limit(tmp_path):
    project = open_project(example(tmp_path, decisions="\n  Segment/Gone: tr:remark\n"))
    (limit,) = render_sssom(project.mapping, project.schema).limits
    assert limit.key.endswith("Segment/Gone")


@pytest.mark.parametrize("note", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "007", "1/2", "TRUE", "Mar 1", "'quoted'"])
def test_a_note_that_a_spreadsheet_would_compute_is_marked_as_text(note):
    assert as_text(note) == "'" + note


@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\r")).map(str.strip))
def test_any_note_comes_back(tmp_path_factory, note):
    table = tmp_path_factory.getbasetemp() / "note.tsv"
    table.write_bytes(table_text({}, [Row("local:Path", comment=as_text(note))]).encode())
    assert [row.comment for row in read_table(table).rows.values()] == [note]
