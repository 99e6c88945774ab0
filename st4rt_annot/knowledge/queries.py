"""Ask a knowledge folder directly: for the concepts that models lack, and for the labels of columns."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from st4rt_annot.arguments import Names, Paths, names_in, paths_in
from st4rt_annot.errors import InputError, did_you_mean
from st4rt_annot.knowledge.corpus import read_columns, read_model
from st4rt_annot.knowledge.folder import read_knowledge
from st4rt_annot.labeler.nearest import NearestColumns
from st4rt_annot.labeler.profile import sample_of
from st4rt_annot.labeler.representatives import Representatives
from st4rt_annot.labeler.values import DataClass, data_class_of
from st4rt_annot.odds import Ranking
from st4rt_annot.recommender.model import FOCUS, Model, Recommender, Triple
from st4rt_annot.recommender.relations import Relations


class Recommendation(Struct, frozen=True):
    """The lists run side by side, the best first."""

    concepts: list[str]
    scores: list[float]
    triples: list[Triple | None]  # how each concept joins the model; None where no relation is known


class Labelling(Struct, frozen=True):
    labels: list[str]  # the best first
    scores: list[float]
    data_class: DataClass | None  # None for a column without values


def recommend(
    models: Paths,
    *,
    knowledge: Path | str | None = None,
    ontologies: Paths = (),
    focus: Names = (),
    method: Literal["counts", "node2vec"] = "counts",
    vectors: Path | str | None = None,
    top: int = 10,
) -> list[Recommendation]:
    """Do what `st4rt-annot recommend` does."""
    asked, focus = [(path, read_model(path)) for path in paths_in(models)], names_in(focus)
    for path, model in asked:
        for concept in focus:
            if concept not in model.neighbours:
                cure = did_you_mean(concept, model.neighbours, "Name concepts of the model, the newest last.")
                raise InputError(f"has no concept {concept} to focus on", cure=cure, file=path)
    history = [model for source in read_knowledge(Path(knowledge)) for model in source.models] if knowledge else []
    relations = _relations(history, paths_in(ontologies), knowledge)
    recommender = _recommender(history, [model for _, model in asked], method, vectors) if history else None
    recent = focus[-FOCUS:]
    answers = []
    for _, model in asked:
        ranking: Ranking = []
        if recommender:
            ranking = recommender.focus(model, recent) if recent else recommender.general(model)
        beside = relations.beside_in_ontology(recent or model.neighbours, model)
        is_known = any(concept in each.neighbours for each in history for concept in model.neighbours)
        # History speaks first, unless it has nothing in common with the model.
        best = _joined(ranking, beside, top) if is_known else _joined(beside, ranking, top)
        triples = [relations.attachment(concept, model, recent) for concept, _ in best]
        answers.append(Recommendation([concept for concept, _ in best], _scores(best), triples))
    return answers


def label(
    columns: Path | str,
    *,
    knowledge: Path | str,
    method: Literal["nearest", "representatives"] = "nearest",
    top: int = 5,
) -> list[Labelling]:
    """Do what `st4rt-annot label` does."""
    asked = list(read_columns(Path(columns), labelled=False))
    known = [
        replace(column, table=f"{number} {column.table}")
        for number, source in enumerate(read_knowledge(Path(knowledge)))
        for column in source.all_columns
    ]
    if not known:
        cure = "Learn a column file, an RDF graph, or a mapping file that lists samples."
        raise InputError("knows no values", cure=cure, file=knowledge)
    labeler = NearestColumns(known) if method == "nearest" else Representatives(known)
    tables: dict[str | None, dict[int, list[str]]] = {}
    for row, column in enumerate(asked):
        tables.setdefault(column.source, {})[row] = column.texts
    answers = {}
    for table in tables.values():
        for (row, texts), best in zip(table.items(), labeler.rank(list(table.values()), top), strict=True):
            sample = sample_of(texts)
            answers[row] = Labelling(
                [name for name, _ in best], _scores(best), data_class_of(sample) if sample else None
            )
    return [answers[row] for row in range(len(asked))]


def _relations(history: Sequence[Model], ontologies: Sequence[Path], knowledge: Path | str | None) -> Relations:
    if ontologies:
        from st4rt_annot.ontology.reader import read_ontology

        return Relations(history, read_ontology(ontologies))
    if not history:
        cure = "Give --knowledge that has learned models, mapping files or RDF graphs, or else an --ontology."
        raise InputError("there are no earlier models to recommend from", cure=cure, file=knowledge)
    return Relations(history)


def _recommender(history: list[Model], asked: list[Model], method: str, vectors: Path | str | None) -> Recommender:
    if method == "node2vec":
        from st4rt_annot.recommender.node2vec import Node2Vec

        return Node2Vec(history)
    from st4rt_annot.recommender.counts import Counts, name_vectors
    from st4rt_annot.words.vectors import open_vectors

    words = open_vectors(Path(vectors) if vectors else None)
    # Apart, so that the vectors of the history come from the cache whatever is asked.
    names = name_vectors((concept for model in history for concept in model.neighbours), words)
    names |= name_vectors({concept for model in asked for concept in model.neighbours} - names.keys(), words)
    return Counts(history, names)


def _joined(first: Ranking, second: Ranking, top: int) -> Ranking:
    """The second ranking only fills the first up, with scores of zero."""
    if not first:
        return second[:top]
    best = dict(first[:top])
    return [*best.items(), *((concept, 0.0) for concept, _ in second if concept not in best)][:top]


def _scores(ranking: Ranking) -> list[float]:
    return [round(score, 4) for _, score in ranking]
