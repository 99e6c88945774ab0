"""The `vectors` commands."""

from pathlib import Path

import click

from st4rt_annot.cli.options import FILE, FILE_OR_FOLDER, NEW_FILE
from st4rt_annot.errors import InputError


@click.group()
def vectors() -> None:
    """Work with word vectors."""


@vectors.command()
@click.argument("schemas", metavar="[XSD]...", nargs=-1, type=FILE)
@click.option("--ontology", "ontologies", type=FILE, multiple=True, help="Train on its labels and definitions.")
@click.option("--sample", "samples", type=FILE, multiple=True, help="Train on this XML message, flattened.")
@click.option("--text", "documents", type=FILE, multiple=True, help="Train on plain text, such as a manual.")
@click.option("--catalog", "catalogs", type=FILE_OR_FOLDER, multiple=True, help="Where remote imports of the XSDs are.")
@click.option("--vectors", "start", type=FILE, help="The vectors to go on from, in place of the default model.")
@click.option("--epochs", type=click.IntRange(1, 1000), default=20, show_default=True, help="Passes over the texts.")
@click.option("--out", type=NEW_FILE, required=True, help="The file to write, in word2vec's binary format.")
def train(
    schemas: tuple[Path, ...],
    ontologies: tuple[Path, ...],
    samples: tuple[Path, ...],
    documents: tuple[Path, ...],
    catalogs: tuple[Path, ...],
    start: Path | None,
    epochs: int,
    out: Path,
) -> None:
    """Learn vectors for the words of your domain from names, documentation and messages.

    Words that have vectors keep them. Use the result with `annotate --vectors`.
    """
    from st4rt_annot.ontology.reader import read_ontology
    from st4rt_annot.schema.reader import read_schema
    from st4rt_annot.textfile import read_text
    from st4rt_annot.words import training
    from st4rt_annot.words.vectors import open_vectors
    from st4rt_annot.xmlfile import parse_xml

    inputs = (*schemas, *ontologies, *samples, *documents)
    if not inputs:
        raise click.UsageError("Give an XSD, --ontology, --sample or --text to train on.")
    if out.exists() and any(out.samefile(file) for file in (*inputs, start) if file):
        raise InputError("is an input too", cure="Name another file with --out.", file=out)
    if out.suffix in (".gz", ".bz2"):
        raise InputError("would not be compressed", cure="End the name with .bin.", file=out)
    texts: list[str] = []
    if schemas:
        texts += training.schema_texts(read_schema(schemas, catalogs))
    if ontologies:
        texts += training.ontology_texts(read_ontology(ontologies))
    for sample in samples:
        texts += training.message_texts(parse_xml(sample))
    for document in documents:
        texts += training.paragraphs(read_text(document))
    trained = training.train_vectors(texts, open_vectors(start), out, epochs)
    click.echo(f"{out}: {trained.words} words, {trained.learned} of them new")
