import pytest
from hypothesis import given
from hypothesis import strategies as st

import st4rt_annot
from st4rt_annot.knowledge.corpus import read_model
from st4rt_annot.recommender.counts import Counts
from st4rt_annot.recommender.model import Model
from st4rt_annot.recommender.node2vec import WALK_LENGTH, WALKS_PER_NODE, random_walks, weighted_graph
from tests.knowledge.lessons import FARE, POSITION, TR, answers, learn, write_model, write_models
from tests.projects import TRAVEL
from tests.support import need_shared, run

STOP = [("bus_stop", "locatedAt", "position"), *POSITION[:2]]

concepts = st.sampled_from("abcdefg")
models = st.builds(
    Model, st.lists(st.tuples(concepts, st.just("has"), concepts), max_size=8).map(tuple), st.tuples(concepts, concepts)
)


def recommended(tmp_path, triples, mapped, *options):
    return answers("recommend", write_model(tmp_path / "asked.json", triples, mapped), *options)[0]


@pytest.mark.parametrize("method", ["counts", "node2vec"])
def test_the_missing_context_is_offered_with_its_relation(tmp_path, corpus, method):
    answer = recommended(tmp_path, STOP, ["latitude", "longitude"], "--knowledge", corpus, "--method", method)
    place = answer["concepts"].index("wgs84")
    assert place <= (0 if method == "counts" else 3)
    assert answer["triples"][place] == ["latitude", "definedBy", "wgs84"]
    assert not {"position", "latitude", "longitude"} & set(answer["concepts"])
    assert answer["scores"] == sorted(answer["scores"], reverse=True)


def test_each_model_gets_its_own_line(tmp_path, corpus):
    stop = write_model(tmp_path / "stop.json", STOP, ["latitude"])
    ticket = write_model(tmp_path / "ticket.json", FARE[:1], ["price"])
    lines = answers("recommend", "--knowledge", corpus, ticket, stop, ticket, "--top", 1)
    assert [line["concepts"] for line in lines] == [["euro"], ["wgs84"], ["euro"]]
    assert "euro  (price measuredIn euro)" in run("recommend", "--knowledge", corpus, ticket).stdout


def test_the_focus_decides_which_part_is_followed_up(tmp_path, corpus):
    for focus, expected in (("price", "euro"), ("latitude", "wgs84")):
        answer = recommended(tmp_path, [*STOP, FARE[0]], ["price", "latitude"], "--knowledge", corpus, "--focus", focus)
        assert answer["concepts"][0] == expected


def test_a_focus_outside_the_model_is_refused(tmp_path, corpus):
    model = write_model(tmp_path / "stop.json", STOP)
    assert "latitude" in run("recommend", "--knowledge", corpus, model, "--focus", "latitud", status=2).stderr


def test_unseen_concepts_are_judged_by_their_names(tmp_path, corpus):
    answer = recommended(tmp_path, [("fare", "has", "ticket_price")], ["ticket_price"], "--knowledge", corpus)
    assert answer["concepts"][0] in ("euro", "ticket", "price")


@pytest.mark.parametrize("with_history", [False, True])
def test_the_ontology_stands_in_where_history_has_nothing(tmp_path, corpus, with_history):
    options = ["--ontology", TRAVEL, *(["--knowledge", corpus] if with_history else [])]
    answer = recommended(tmp_path, [], [TR + "Journey"], *options)
    assert answer["triples"][0] == [TR + "Journey", TR + "leg", TR + "Leg"]


def test_a_mapping_is_history(tmp_path, prebooking):
    answer = recommended(tmp_path, [], [TR + "StopEvent"], "--knowledge", prebooking, "--focus", TR + "StopEvent")
    assert [TR + "StopEvent", TR + "stopPlace", TR + "StopPlace"] in answer["triples"][:5]


def test_edges_weigh_as_their_share_of_a_concepts_triples():
    history = [Model((("a", "has", "b"), ("a", "has", "c"))), Model((("a", "is", "b"), ("b", "has", "a")))]
    graph = weighted_graph(history)
    assert graph == {"a": {"b": 2 / 3, "c": 1 / 3}, "b": {"a": 1}, "c": {}}
    walks = list(random_walks(graph))
    assert len(walks) == 3 * WALKS_PER_NODE
    assert all(walk[-1] == "c" or len(walk) == WALK_LENGTH for walk in walks)
    second = [walk[1] for walk in walks if walk[0] == "a"]
    assert second.count("b") / len(second) == pytest.approx(2 / 3, abs=0.06)


def test_context_is_what_a_steiner_tree_leaves_out():
    assert Model((*STOP, POSITION[2]), ("latitude", "longitude")).context == {"bus_stop", "wgs84"}


@given(st.lists(models, min_size=1, max_size=4), models)
def test_all_that_is_absent_shares_the_odds(history, model):
    recommender = Counts(history, {})
    absent = {concept for each in history for concept in each.neighbours} - model.neighbours.keys()
    for ranking in (recommender.general(model), recommender.focus(model, model.mapped)):
        assert {concept for concept, _ in ranking} == absent
        assert sum(score for _, score in ranking) == pytest.approx(1 if absent else 0)


def test_recall_on_held_out_vc_slam_models(tmp_path):
    files, recalls = sorted((need_shared() / "corpora/vc-slam").glob("*.json")), []
    for fold in range(10):
        learn(tmp_path / str(fold), *(file for position, file in enumerate(files) if position % 10 != fold))
        held_out = [model for model in map(read_model, files[fold::10]) if model.context]
        trees = [
            write_model(
                tmp_path / f"{n}.json", [t for t in each.triples if not each.context & {t[0], t[2]}], each.mapped
            )
            for n, each in enumerate(held_out)
        ]
        lines = answers("recommend", "--knowledge", tmp_path / str(fold), "--top", 5, *trees)
        for model, line in zip(held_out, lines, strict=True):
            recalls.append(len(model.context.intersection(line["concepts"])) / len(model.context))
    assert sum(recalls) / len(recalls) >= 0.48


def test_python_takes_one_path_or_concept_for_a_list_of_one(tmp_path, knowledge, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_models(tmp_path / "models")
    write_model(tmp_path / "asked.json", STOP, ["latitude", "longitude"])
    assert len(st4rt_annot.learn("models", into=knowledge)) == 5
    answers = st4rt_annot.recommend("asked.json", knowledge=knowledge, focus="latitude")
    assert answers == st4rt_annot.recommend(["asked.json"], knowledge=knowledge, focus=["latitude"])
