from collections import Counter
from pathlib import Path
from typing import Any

import click
import msgspec

from st4rt_annot.cli.options import FILE, FILE_OR_FOLDER, FOLDER, NEW_FOLDER
from st4rt_annot.console import log

_JSON = click.option("--json", "as_json", is_flag=True, help="Write a line of JSON for each.")


@click.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True, type=FILE_OR_FOLDER)
@click.option("--into", required=True, type=NEW_FOLDER, help="The knowledge folder. It is made if need be.")
def learn(sources: tuple[Path, ...], into: Path) -> None:
    """Add earlier mappings and sample values to a knowledge folder.

    A SOURCE is a mapping file with its samples, annotated Java, an RDF graph, a model (.json), columns (.jsonl), or a
    folder of these. Only confirmed decisions are learned, and no sample value is stored.
    """
    from st4rt_annot.knowledge import learning

    lessons = learning.learn(sources, into=into)
    for lesson in lessons:
        if lesson.outcome == "empty":
            log.warning(f"{lesson.path} has no confirmed decision, no concept and no value to learn from.")
    outcomes = Counter(lesson.outcome for lesson in lessons)
    new = [lesson.source for lesson in lessons if lesson.outcome in ("learned", "replaced")]
    log.info(f"Sources: {outcomes['learned']} new, {outcomes['replaced']} changed, {outcomes['known']} known already.")
    if new:
        meanings = sum(len(source.classes) + len(source.precedents) for source in new)
        models, columns = sum(len(source.models) for source in new), sum(len(source.all_columns) for source in new)
        log.info(f"Learned into {into}: decisions {meanings}, models {models}, columns of values {columns}.")


@click.command()
@click.argument("models", metavar="MODEL.json...", nargs=-1, required=True, type=FILE)
@click.option("--knowledge", type=FOLDER, help="A folder that `learn` has made.")
@click.option("--ontology", "ontologies", multiple=True, type=FILE, help="Its graph stands in where history has none.")
@click.option("--focus", multiple=True, metavar="CONCEPT", help="Follow up the concepts added last, the newest last.")
@click.option("--method", type=click.Choice(["counts", "node2vec"]), default="counts", show_default=True)
@click.option("--vectors", type=FILE, help="Word vectors to use in place of the default model.")
@click.option("--top", type=click.IntRange(1), default=10, show_default=True, help="How many concepts to offer.")
@_JSON
def recommend(models: tuple[Path, ...], as_json: bool, **options: Any) -> None:
    """Suggest the concepts that a model lacks, each with the relation that joins it to the model.

    A model is {"triples": [["station", "has", "name"]], "mapped": ["name"]}.
    """
    from st4rt_annot.knowledge import queries

    for path, answer in zip(models, queries.recommend(models, **options), strict=True):
        if as_json:
            click.echo(msgspec.json.encode(answer))
            continue
        click.echo(path)
        for concept, score, triple in zip(answer.concepts, answer.scores, answer.triples, strict=True):
            click.echo(f"  {score:5.2f}  {concept}" + (f"  ({' '.join(triple)})" if triple else ""))


@click.command()
@click.argument("columns", metavar="COLUMNS.jsonl", type=FILE)
@click.option("--knowledge", required=True, type=FOLDER, help="A folder that `learn` has made.")
@click.option("--method", type=click.Choice(["nearest", "representatives"]), default="nearest", show_default=True)
@click.option("--top", type=click.IntRange(1), default=5, show_default=True, help="How many labels to offer.")
@_JSON
def label(columns: Path, as_json: bool, **options: Any) -> None:
    """Suggest what columns of values mean.

    Each line is a column: {"values": ["Milano", "Roma"]}. Lines with the same "source", or with none, are one table.
    """
    from st4rt_annot.knowledge import queries

    for number, answer in enumerate(queries.label(columns, **options), 1):
        if as_json:
            click.echo(msgspec.json.encode(answer))
            continue
        click.echo(f"Column {number}: {answer.data_class or 'no values'}")
        for name, score in zip(answer.labels, answer.scores, strict=True):
            click.echo(f"  {score:5.2f}  {name}")
