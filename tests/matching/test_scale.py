"""The shortcuts that large inputs take lose nothing."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.made_up import write_ontology
from st4rt_annot.matching.scoring import best_columns
from tests.matching.support import annotate, first, rdf_class, xsd_type


@given(seed=st.integers(0, 99), width=st.integers(1, 5000), count=st.integers(1, 40))
def test_the_best_columns_are_those_that_sorting_gives(seed, width, count):
    scores = np.random.default_rng(seed).permuted(np.tile(np.arange(width, dtype=np.float32), (3, 1)), axis=1)
    assert np.array_equal(best_columns(scores, count), np.sort(np.argsort(-scores)[:, :count]))


def test_the_right_terms_are_found_among_fifty_thousand(tmp_path):
    ontology = (
        write_ontology(tmp_path, 42).read_text().replace("@prefix : <https://example.org/made-up/ontology#> .", "")
    )
    ontology += rdf_class("Passenger", dateOfBirth="date", holdsTicket="Ticket") + rdf_class("Ticket", barcode="string")
    found = annotate(tmp_path, xsd_type("Passenger", BirthDate="date", Barcode="string"), ontology)
    assert [*map(first, found.values())] == ["Passenger", "dateOfBirth", "holdsTicket/barcode"]
