"""What each step of a review does to the mapping file."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from st4rt_annot.errors import InputError
from st4rt_annot.mapping.file import read_mapping
from st4rt_annot.mapping.model import Link
from st4rt_annot.review.actions import Action
from st4rt_annot.review.search import Query
from st4rt_annot.review.session import Review
from tests.review.example import NS, TR, decision, write_entry
from tests.support import run


def accept(key, *names, classes=()):
    return Action("accept", NS + key, tuple(TR + name for name in names), tuple(TR + name for name in classes))


def routes(review, key):
    return [candidate.decision.route for candidate in review.suggestions[NS + key].candidates]


def test_the_queue_starts_with_the_root_and_puts_classes_and_sampled_members_first(mapping):
    review = Review(mapping)
    queued = [review.rows[number] for number in review.queue]
    groups = [(not row.occurrences, not row.is_type) for row in queued]

    assert queued[0].name == "PreBooking"
    assert groups == sorted(groups)
    assert sorted(row.key for row in queued) == sorted(review.project.keys)


def test_a_class_moves_its_properties_up_for_the_members(mapping):
    review = Review(mapping)

    def confidence_under(rdf_class):
        review.act([accept("Seat", rdf_class)])
        review.rerank()
        candidates = review.suggestions[NS + "Seat/@Number"].candidates
        return sum(each.confidence for each in candidates if each.decision.route == (TR + "seatNumber",))

    assert confidence_under("SeatReservation") > confidence_under("Payment")


def test_the_recommender_follows_the_last_choices(mapping):
    def followers(review):
        reasons = {key: str([each.reasons for each in found.candidates]) for key, found in review.suggestions.items()}
        return {key for key, text in reasons.items() if "your last choices" in text}

    review = Review(mapping)
    review.act([accept("Path", "Journey")])
    review.rerank()

    assert NS + "Path/Segment" in followers(review)
    assert not followers(Review(mapping))


def test_a_rejected_candidate_does_not_come_back(mapping):
    review = Review(mapping)
    first = routes(review, "Passenger/BirthDate")[0]

    review.act([Action("reject", NS + "Passenger/BirthDate", first)])
    review.rerank()

    assert decision(mapping, "Passenger/BirthDate").rejected == (first,)
    assert decision(mapping, "Passenger/BirthDate").route != first
    assert first not in routes(Review(mapping), "Passenger/BirthDate")


def test_a_chain_built_by_hand_keeps_its_classes(mapping):
    Review(mapping).act([accept("Segment/Source", "departure", "stopPlace", "stationCode", classes=["StopEvent"])])

    links = decision(mapping, "Segment/Source").meaning.links
    assert links == (Link(TR + "departure", TR + "StopEvent"), Link(TR + "stopPlace"))


def test_another_class_keeps_what_was_written_by_hand(mapping):
    write_entry(mapping, "Passenger", f'{{class: {TR}Booking, key: "@Id", note: Ask}}  # mine')

    Review(mapping).act([accept("Passenger", "Traveller")])

    saved = decision(mapping, "Passenger")
    assert (saved.rdf_class, saved.key, saved.note) == (TR + "Traveller", "@Id", "Ask")
    assert "# mine" in mapping.read_text()


@pytest.mark.parametrize(
    ("action", "problem"),
    [
        (Action("flatten", NS + "PreBooking/Passenger"), "it repeats"),
        (accept("Passenger", "dateOfBirth"), "neither a candidate nor a term that fits"),
        (accept("Passenger/BirthDate", "invented"), "neither a candidate nor a term that fits"),
        (Action("none", NS + "Nothing"), "does not cover"),
    ],
)
def test_a_step_with_an_unfit_action_changes_nothing(mapping, action, problem):
    review, before = Review(mapping), mapping.read_bytes()

    with pytest.raises(InputError, match=problem):
        review.act([Action("none", NS + "Segment/Carrier"), action])

    assert mapping.read_bytes() == before
    assert review.undo().keys == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_file_keeps_its_encoding_and_line_ends(mapping, encoding):
    mapping.write_bytes(mapping.read_text().replace("\n", "\r\n").encode(encoding))
    start = mapping.read_bytes()[:100]

    Review(mapping).act([Action("note", NS + "Seat", text="Größe: #1\nprüfen")])

    assert decision(mapping, "Seat").note == "Größe: #1\nprüfen"
    assert mapping.read_bytes().startswith(start)
    assert "\n" not in mapping.read_bytes().decode(encoding).replace("\r\n", "")


def test_annotate_changes_nothing_after_a_review(mapping):
    review = Review(mapping)
    review.act([accept("Segment", "Leg"), accept("Path", "Journey")])
    review.rerank()
    reviewed = mapping.read_text()

    run("annotate", "--out", mapping.parent)

    assert mapping.read_text() == reviewed


STEPS = st.tuples(
    st.sampled_from(["accept", "reject", "none", "ignore", "flatten", "reopen", "note"]), st.integers(0, 999)
)


@given(st.lists(STEPS, min_size=1, max_size=6), st.text(max_size=20))
@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_the_file_follows_any_steps_and_undo_takes_them_all_back(mapping, steps, note):
    review, before = Review(mapping), read_mapping(mapping).decisions
    for verb, number in steps:
        key = review.rows[number % len(review.rows)].key
        route = review.suggestions[key].candidates[number % 3].decision.route
        try:
            review.act([Action(verb, key, route, text=note)])
        except InputError:
            assert verb == "flatten"
        review.rerank()
        assert read_mapping(mapping).decisions == review.project.mapping.decisions

    while review.undo().keys:
        pass
    review.rerank()

    assert read_mapping(mapping).decisions == before


def test_search_finds_names_before_definitions_and_offers_what_fits(mapping):
    finder = Review(mapping).finder

    def names(**query):
        return [found.term.name for found in finder.search(Query(**query))]

    assert names(kind="property", text="train number")[0] == "trainNumber"
    assert "departure" in names(kind="property", text="travellers board")
    assert {"departure", "trainNumber"} <= set(names(kind="property", on=TR + "TrainLeg"))
    assert "dateOfBirth" not in names(kind="property", on=TR + "TrainLeg")
    assert names(kind="class", on=TR + "Leg", via=TR + "departure") == ["StopEvent"]


def test_terms_of_one_name_in_namespaces_that_end_alike_can_be_told_apart(mapping):
    others = ("https://one.example/rail#", "https://two.example/rail#")
    with (mapping.parent.parent / "travel.ttl").open("a") as ontology:
        ontology.writelines(f"<{namespace}Wagon> a owl:Class .\n" for namespace in others)

    found = Review(mapping).finder.search(Query(kind="class", text="wagon"))

    assert sorted(each.term.prefix for each in found) == ["rail", "rail2"]


def test_a_preview_shows_what_a_candidate_would_give_and_saves_nothing(mapping):
    review, before = Review(mapping), mapping.read_bytes()

    preview = review.preview(NS + "Segment/Carrier", accept("Segment/Carrier", "departure", "lineName"))

    said = {predicate: (subject, value) for subject, predicate, value in preview.triples}
    assert said["tr:lineName"] == (said["tr:departure"][1], '"1183"')
    assert "tr:lineName" in preview.java
    assert preview.sample == "single.xml"
    assert mapping.read_bytes() == before


def test_a_mapping_without_an_ontology_says_what_to_do(annotated, tmp_path):
    run("annotate", annotated.parent.parent / "xsd/prebooking.xsd", "--no-match", "--out", tmp_path)

    assert "Run annotate with --ontology" in run("review", tmp_path / "mapping.yaml", status=2).stderr
