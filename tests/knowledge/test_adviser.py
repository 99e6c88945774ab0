"""The recommender during a review, where the last choices are its focus."""

from msgspec.structs import replace

from st4rt_annot.knowledge.adviser import open_adviser
from st4rt_annot.mapping.model import Decision, Meaning
from st4rt_annot.ontology.reader import read_ontology
from st4rt_annot.project import open_project
from st4rt_annot.schema.samples import Observed
from tests.knowledge.lessons import TR, learn, write_model
from tests.projects import TRAVEL, write_mapping

TRIP = "{urn:trip}Trip"
CLASSES = {TRIP: TR + "Booking"}
DECISIONS = {TRIP: Decision("confirmed", rdf_class=TR + "Booking")}


def adviser(folder, knowledge=None):
    project = open_project(write_mapping(folder, "Trip: unresolved"))
    settings = replace(project.mapping.settings, knowledge=knowledge)
    return open_adviser(project.schema, read_ontology([TRAVEL]), settings, Observed())


def offered(hints, member):
    return {hint.decision.route: hint.probability for hint in hints.get(f"{TRIP}/{member}", ())}


def test_without_knowledge_annotate_gets_no_hint(tmp_path):
    assert adviser(tmp_path).hints(DECISIONS, CLASSES, ()) == {}


def test_without_knowledge_the_ontology_follows_up_a_choice(tmp_path):
    hints = adviser(tmp_path).hints(DECISIONS, CLASSES | {"{urn:trip}Fare": TR + "MonetaryAmount"}, (TRIP,))
    assert list(offered(hints, "Fare")) == [(TR + "totalPrice",)]


def test_earlier_models_weigh_more_in_focus_and_offer_nothing_that_is_taken(tmp_path, knowledge):
    learn(knowledge, write_model(tmp_path / "model.json", [(TR + "Booking", TR + "journey", TR + "Journey")]))
    advice, journey = adviser(tmp_path, knowledge), (TR + "journey",)
    general, focused = (offered(advice.hints(DECISIONS, CLASSES, recent), "Leg") for recent in ((), (TRIP,)))
    assert 0 < general[journey] < focused[journey] < 0.5
    taken = DECISIONS | {f"{TRIP}/Fare": Decision("confirmed", meaning=Meaning(TR + "journey"))}
    assert journey not in offered(advice.hints(taken, CLASSES, (TRIP,)), "Leg")
