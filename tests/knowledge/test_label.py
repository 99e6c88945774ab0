import json
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import ks_2samp

from st4rt_annot.labeler.expressions import induce_expression, share_matched
from st4rt_annot.labeler.likeness import RESPECTS, ColumnIndex
from st4rt_annot.labeler.profile import Column, profile_of, sample_of
from st4rt_annot.labeler.representatives import Representatives
from tests.knowledge.lessons import MAKERS, answers, column, labels, learn, write_columns, write_lines
from tests.support import need_shared, run

columns = st.lists(st.text(max_size=30).filter(str.strip), min_size=1, max_size=12)
numbers = st.lists(st.integers(-99, 99), min_size=1, max_size=20)


def known(label, values, facets=()):
    return Column(label, profile_of(values), facets=facets)


def kinds(labeler, label):
    return [(type(each).__name__, each.columns) for each in labeler.concepts[label]]


@pytest.mark.parametrize("method", ["nearest", "representatives"])
def test_new_values_get_the_label_of_their_kind(corpus, method):
    asked = [kind for kind in MAKERS if kind != "remark" or method == "nearest"]  # a histogram needs equal values
    found = labels(corpus, [column(kind, seed=1) for kind in asked], "--method", method)
    assert [best[0] for best in found] == asked


def test_the_four_data_classes_are_detected(tmp_path, corpus):
    found = answers("label", "--knowledge", corpus, tmp_path / "columns.jsonl")
    expected = ["bag of words", "identifier", "identifier", "number", "number", "text"]
    assert [answer["data_class"] for answer in found] == expected
    assert "Column 1: bag of words\n" in run("label", "--knowledge", corpus, tmp_path / "columns.jsonl").stdout


def test_a_column_without_values_keeps_its_line(corpus):
    assert labels(corpus, [[], column("city"), [" ", None]], "--top", 1) == [[], ["city"], []]


def test_a_label_in_the_question_is_not_used(tmp_path, corpus):
    asked = write_lines(tmp_path / "new.jsonl", [{"label": "price", "name": "price", "values": column("date", 1)}])
    assert answers("label", "--knowledge", corpus, asked)[0]["labels"][0] == "date"


def test_answers_keep_the_order_of_lines_from_several_tables(tmp_path, corpus):
    lines = [{"source": str(row % 2), "values": column(kind, 1)} for row, kind in enumerate(MAKERS)]
    found = answers("label", "--knowledge", corpus, write_lines(tmp_path / "new.jsonl", lines))
    assert [answer["labels"][0] for answer in found] == list(MAKERS)


def test_more_of_a_concept_can_be_learned_later(tmp_path, corpus):
    learn(corpus, write_lines(tmp_path / "german.jsonl", [{"label": "date", "values": ["01.02.2027", "24.12.2026"]}]))
    learn(corpus, write_columns(tmp_path / "more.jsonl", seed=2))
    assert [best[0] for best in labels(corpus, [["15.03.2027"], ["2027-03-15"]])] == ["date", "date"]


def test_the_three_update_cases():
    labeler = Representatives([known("date", column("date"))])
    assert kinds(labeler, "date") == [("RegularExpression", 1)]
    labeler.learn(known("date", ["Monday", "Friday"] * 5))
    assert kinds(labeler, "date") == [("RegularExpression", 1), ("ValueHistogram", 1)]
    labeler.learn(known("date", ["Monday", "Friday"] * 4))
    assert kinds(labeler, "date") == [("ValueHistogram", 2), ("RegularExpression", 1)]


@pytest.mark.parametrize(("strays", "representatives"), [(8, 1), (9, 2)])
def test_a_representative_is_extended_from_a_fit_of_eighty_percent(strays, representatives):
    mixed = column("date", 1, size=40 - strays) + column("locator", size=strays)
    labeler = Representatives([known("date", column("date")), known("date", mixed)])
    assert len(labeler.concepts["date"]) == representatives


def test_a_new_concept_changes_no_other_score():
    labeler, asked = Representatives(known(kind, column(kind)) for kind in MAKERS), [column("price", 1)]
    assert kinds(labeler, "price") == [("OneClassMachine", 1)]
    (before,) = labeler.rank(asked, 9)
    labeler.learn(known("fee", column("price", 2)))
    assert [pair for pair in labeler.rank(asked, 9)[0] if pair[0] != "fee"] == before


def test_a_facet_is_read_as_xsd_reads_it():
    labeler = Representatives([known("code", ["BC1"], (r"[A-Z-[AEIOU]]+\d",)), known("other", ["x"], ("[",))])
    assert labeler.rank([["XYZ7"], ["AE1"], ["XYZ7 "] * 3 + ["XYZ77"]], 5) == [[("code", 1)], [], [("code", 0.75)]]


def test_a_facet_that_backtracks_without_end_is_not_used():
    labeler = Representatives([known("name", ["Roma Termini"], (r"(\w+ ?)*",))])
    assert kinds(labeler, "name") == [("ValueHistogram", 1)]
    assert labeler.rank([["The train to Napoli Centrale leaves from another platform today!"]], 5) == [[]]


@given(columns)
def test_an_induced_expression_matches_the_values_it_came_from(values):
    for value in values:
        assert re.fullmatch(induce_expression(profile_of([value]).shapes), value.strip())
    assert share_matched(induce_expression(profile_of(values).shapes), sample_of(values)) >= 5 / 12


@given(columns, st.randoms())
def test_the_order_of_values_does_not_matter(values, random):
    assert profile_of(random.sample(values, len(values))) == profile_of(values)


@given(st.lists(numbers, min_size=1, max_size=3), numbers)
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_numbers_are_compared_by_the_ks_statistic(earlier, asked):
    index = ColumnIndex([profile_of(list(map(str, each))) for each in earlier])
    agreement = index.compare(profile_of(list(map(str, asked)), query=True))[:, RESPECTS.index("numbers")]
    assert np.allclose(agreement, [1 - ks_2samp(each, asked).statistic for each in earlier])


@pytest.mark.parametrize(("domain", "least"), [("soccer", 0.90), ("weather", 43 / 44)])
def test_mrr_on_a_source_that_was_left_out(tmp_path, domain, least):
    with (need_shared() / f"corpora/labelled-columns/{domain}.jsonl").open(encoding="utf-8") as lines:
        everything, ranks = list(map(json.loads, lines)), []
    for number, source in enumerate(sorted({each["source"] for each in everything})):
        others = write_lines(tmp_path / "others.jsonl", [each for each in everything if each["source"] != source])
        learn(tmp_path / str(number), others)
        asked = [each for each in everything if each["source"] == source]
        found = labels(tmp_path / str(number), [each["values"] for each in asked], "--top", 4)
        for each, best in zip(asked, found, strict=True):
            ranks.append(1 / (best.index(each["label"]) + 1) if each["label"] in best else 0)
    assert sum(ranks) / len(ranks) >= least
