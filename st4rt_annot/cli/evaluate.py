"""The `evaluate` command."""

from pathlib import Path
from typing import get_args

import click

from st4rt_annot.cli.options import FILE, FOLDER
from st4rt_annot.mapping.model import Method


@click.command()
@click.argument("folders", metavar="CASE_DIR...", nargs=-1, required=True, type=FOLDER)
@click.option("--method", type=click.Choice(get_args(Method)), default="ranker", show_default=True)
@click.option("--vectors", type=FILE, help="word2vec, GloVe or fastText vectors, in place of the default model.")
@click.option(
    "--glossary", "glossaries", type=FILE, multiple=True, help="More abbreviations, one `short = long` a line."
)
@click.option("--knowledge", type=FOLDER, help="A folder that `learn` has filled.")
@click.option(
    "--misses/--no-misses", default=True, show_default=True, help="List the items whose first candidate is wrong."
)
def evaluate(
    folders: tuple[Path, ...],
    method: Method,
    vectors: Path | None,
    glossaries: tuple[Path, ...],
    knowledge: Path | None,
    misses: bool,
) -> None:
    """Score the matcher on cases with known answers, and print its misses.

    A case is a folder with case.json, which lists its "schema", "ontology" and "samples" files, and gold.tsv, with
    the columns type, member, links and target.
    """
    from st4rt_annot.matching.cases import read_case
    from st4rt_annot.matching.evaluation import describe_misses, evaluate_case, figures_of, tabulate

    figures = []
    for case in [read_case(folder) for folder in folders]:
        outcomes = evaluate_case(case, method=method, vectors=vectors, glossaries=glossaries, knowledge=knowledge)
        figures.append((case.name, figures_of(outcomes)))
        if misses and (lines := describe_misses(outcomes)):
            click.echo("\n".join([f"Misses in {case.name}:", *lines, ""]))
    click.echo(tabulate(figures))
