"""What holds for the suggestions of either method, on the bundled example."""

import random

import pytest
from msgspec.structs import replace

from st4rt_annot.mapping.model import Decision, Settings
from st4rt_annot.matching.matcher import open_matcher
from st4rt_annot.ontology.reader import read_ontology
from st4rt_annot.schema.reader import read_schema
from st4rt_annot.schema.samples import observe
from tests.matching.support import first
from tests.projects import PREBOOKING, TRAVEL, contents, entries
from tests.support import run

pytestmark = pytest.mark.parametrize("method", ["ranker", "routes"])


def annotated(out, method):
    run("annotate", PREBOOKING, "--ontology", TRAVEL, "--out", out, "--method", method)
    return entries(out)


def test_each_entry_has_five_targets_in_order_with_reasons(tmp_path, method):
    found = annotated(tmp_path, method)
    for entry in found.values():
        confidences = [each["confidence"] for each in entry["candidates"]]
        assert len({each["target"] for each in entry["candidates"]}) >= 5
        assert confidences == sorted(confidences, reverse=True)
        assert 0 <= confidences[-1] <= confidences[0] <= 1
        assert all(each["reasons"] for each in entry["candidates"])
    assert (first(found["PreBooking"]), first(found["Passenger/BirthDate"])) == ("Booking", "dateOfBirth")


def test_a_warm_cache_gives_the_bytes_of_a_cold_one(tmp_path, monkeypatch, method):
    monkeypatch.setenv("ST4RT_ANNOT_CACHE", str(tmp_path / "cache"))
    annotated(tmp_path / "cold", method)
    annotated(tmp_path / "warm", method)
    assert contents(tmp_path / "cold") == contents(tmp_path / "warm")


@pytest.mark.parametrize("seed", range(3))
def test_after_any_decisions_a_used_matcher_answers_as_a_fresh_one(method, seed):
    schema, ontology = read_schema([PREBOOKING]), read_ontology([TRAVEL])
    settings = Settings((PREBOOKING,), "urn:local#", "example", method=method)

    def opened():
        return open_matcher(schema, ontology, settings, observe(schema, ()))

    chance, used, decisions = random.Random(seed), opened(), {}
    suggestions = used.suggest(decisions)
    for key in chance.choices(sorted(suggestions), k=12):
        chosen = chance.choice(suggestions[key].candidates[:3]).decision
        ways = [replace(chosen, status="confirmed"), Decision(rejected=(chosen.route,)), Decision("none"), Decision()]
        decisions = decisions | {key: chance.choices(ways, [4, 2, 1, 1])[0]}
        suggestions = used.suggest(decisions)
    assert suggestions == opened().suggest(decisions)
