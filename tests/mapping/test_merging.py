"""Properties of writing decisions into a mapping file, and of merging suggestions into them."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from st4rt_annot.mapping.editing import mapping_text, with_decisions
from st4rt_annot.mapping.file import parse_mapping
from st4rt_annot.mapping.merge import merge
from st4rt_annot.mapping.model import Constant, Decision, Link, Meaning, Term
from st4rt_annot.matching.model import Suggestion
from st4rt_annot.project import open_project
from tests.projects import write_mapping

PATH = Path("mapping.yaml")
HEAD = """format: 1
schemas: [trip.xsd]  # ours
namespace: urn:local#
package: trip
xml_prefixes: {default: 'urn:trip'}
prefixes: {ref: 'https://example.org/ref#'}
decisions:
"""
KEYS = ["{urn:trip}" + name for name in ("Trip/Origin", "Trip/Destination", "Trip/@Id", "Leg/Train", "Trip/Gone")]

texts = st.text(max_size=30) | st.sampled_from(["# x", "a: b", "a #b", "null", "01", "- a", "{a}", "a, b", "a ", "a:"])
iris = st.sampled_from(["https://example.org/ref#a", "https://example.org/ref#b.c", "urn:x:é", "mailto:a", "http://x/"])
terms = st.builds(Term, texts.filter(bool)) | st.builds(Term, iris, st.just(True))
links = st.builds(Link, iris, st.none() | iris, st.lists(st.tuples(iris, terms), max_size=1).map(tuple))
meanings = st.builds(
    Meaning, iris, st.lists(links, max_size=3).map(tuple), codes=st.dictionaries(texts, terms, max_size=3)
)
remarks = {
    "note": texts,
    "rejected": st.lists(st.lists(iris, min_size=1, max_size=2).map(tuple), max_size=2).map(tuple),
}
decisions = st.builds(Decision, st.sampled_from(["none", "ignored", "unresolved"]), **remarks) | st.builds(
    Decision,
    st.sampled_from(["confirmed", "accepted"]),
    meaning=meanings,
    marker=st.none() | st.builds(Constant, st.builds(Meaning, iris), terms),
    default=st.none() | texts,
    **remarks,
)
changes = st.dictionaries(st.sampled_from(KEYS), decisions)
suggestions = st.dictionaries(
    st.sampled_from(KEYS[:-1]), st.builds(Suggestion, st.just(()), st.none() | st.builds(Decision, meaning=meanings))
)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return open_project(write_mapping(tmp_path_factory.mktemp("trip")))


@given(changes, changes)
def test_what_is_written_is_read_back(first, second):
    text = with_decisions(with_decisions(HEAD, PATH, first), PATH, second)
    assert parse_mapping(text, PATH).decisions == first | second


@given(changes, changes)
def test_every_comment_survives_an_edit(first, second):
    lines = with_decisions(HEAD, PATH, first).removesuffix("\n").split("\n")
    text = "".join(f"# above {number}.\n{line}  # beside {number}.\n" for number, line in enumerate(lines))
    edited = with_decisions(text, PATH, second)
    assert parse_mapping(edited, PATH).decisions == first | second
    for number in range(len(lines)):
        assert edited.count(f"# above {number}.") == edited.count(f"# beside {number}.") == 1


@given(changes, suggestions)
def test_merging_keeps_the_users_work_and_settles(project, earlier, suggested):
    merged = merge(project.schema, project.keys, earlier, suggested)
    for key, decision in earlier.items():
        if decision.is_users:
            assert merged[key] == decision
        elif decision.note or decision.rejected:
            assert (merged[key].note, merged[key].rejected) == (decision.note, decision.rejected)
            assert key not in suggested or merged[key].route not in decision.rejected
    assert merge(project.schema, project.keys, merged, suggested) == merged
    mapping = replace(parse_mapping(HEAD, PATH), decisions=merged)
    text = mapping_text(mapping, with_decisions(HEAD, PATH, earlier))
    assert parse_mapping(text, PATH).decisions == merged
    assert mapping_text(mapping, text) == text


def test_an_edited_suggestion_becomes_the_users():
    text = with_decisions(HEAD, PATH, {KEYS[0]: Decision("accepted", meaning=Meaning("https://example.org/ref#a"))})
    assert parse_mapping(text, PATH).decisions[KEYS[0]].status == "accepted"
    assert parse_mapping(text.replace("ref:a", "ref:b"), PATH).decisions[KEYS[0]].status == "confirmed"
