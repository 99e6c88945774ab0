import json
import re

from tests.review.example import NS, TR, annotate_example, annotate_markup, write_entry
from tests.support import run

REPORTS = ("report.json", "report.html", "report.md")


def rerun(mapping, *options):
    run("annotate", "--out", mapping.parent, *options)
    return (mapping.parent / "report.md").read_text(encoding="utf-8")


def entries_of(mapping):
    report = json.loads((mapping.parent / "report.json").read_bytes())
    assert report["format"] == 1
    return {(entry["type"], entry["member"]): entry for entry in report["entries"]}


def test_each_type_and_declared_member_has_an_entry_with_candidates(annotated):
    entries = entries_of(annotated)

    assert {("Passenger", None), ("Passenger", "@Id"), ("Card", "@Token"), ("Segment", "Source")} <= entries.keys()
    assert ("TrainSegment", "Source") not in entries
    for entry in entries.values():
        confidences = [candidate["confidence"] for candidate in entry["candidates"]]
        assert entry["status"] in ("accepted", "unresolved")
        assert len({candidate["target"] for candidate in entry["candidates"]}) >= 5
        assert confidences == sorted(confidences, reverse=True)
        assert entry["candidates"][0].keys() == {"target", "links", "confidence", "reasons"}
        assert entry["candidates"][0]["target"].startswith(TR)


def test_entries_say_what_the_user_decided(mapping):
    write_entry(mapping, "Segment/ArrivalTime", f"{{property: {TR}scheduledTime, links: [{TR}arrival]}}")
    write_entry(mapping, "Segment/Carrier", "none")
    write_entry(mapping, "Segment/Source", "ignored")
    rerun(mapping)
    arrival, carrier, source = (entries_of(mapping)["Segment", name] for name in ("ArrivalTime", "Carrier", "Source"))

    assert (arrival["status"], carrier["status"], source["status"]) == ("confirmed", "none", "ignored")
    assert arrival["key"] == NS + "Segment/ArrivalTime"
    assert arrival["decision"] == {"target": TR + "scheduledTime", "links": [TR + "arrival"]}


def test_reports_have_the_same_bytes_in_another_folder(annotated, tmp_path):
    elsewhere = annotate_example(tmp_path)

    for name in REPORTS:
        assert (elsewhere.parent / name).read_bytes() == (annotated.parent / name).read_bytes()


def test_reports_hold_no_values_of_the_samples(annotated):
    for name in REPORTS:
        assert not re.search("K7Q2MX|Family A|8301700|C1001", (annotated.parent / name).read_text(encoding="utf-8"))


def test_the_summary_names_what_is_open_lost_and_changed(mapping):
    schema = mapping.parent.parent / "xsd/prebooking.xsd"
    added = '<xs:attribute name="Zzyzx" type="xs:string"/><xs:attribute name="Token"'
    schema.write_text(schema.read_text().replace('<xs:attribute name="Token"', added))
    write_entry(mapping, "Segment/Carrier", "ignored")

    sections = dict(part.split("\n", 1) for part in rerun(mapping).split("### "))

    assert "| Type or member | Best candidate | Confidence |" in sections["Needs a decision"]
    assert "dropped from every output: `Segment/Carrier`" in sections["Would be lost"]
    assert "New in the schema: `Payment(Card)/@Zzyzx`" in sections["Changed since the last run"]


def test_the_summary_counts_as_the_entries_do(annotated):
    report = json.loads((annotated.parent / "report.json").read_bytes())
    statuses = [entry["status"] for entry in report["entries"] + report["texts"]]

    counts = f"| 0 | {statuses.count('accepted')} | {statuses.count('unresolved')} | 0 | 0 |"
    assert counts in (annotated.parent / "report.md").read_text(encoding="utf-8")


def test_names_are_not_markdown_in_the_summary(tmp_path):
    summary = (annotate_markup(tmp_path).parent / "report.md").read_text(encoding="utf-8")

    assert summary.startswith(r"## trip\_\[1\].xsd → terms.ttl")
