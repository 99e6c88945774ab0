from collections import Counter
from pathlib import Path
from typing import Any, get_args

import click

from st4rt_annot.cli.options import FILE, FILE_OR_FOLDER, FOLDER, IN_PLACE, NEW_FILE, NEW_FOLDER
from st4rt_annot.mapping.model import Jaxb, Method, Status


@click.command()
@click.argument("schemas", metavar="XSD...", type=FILE, nargs=-1)
@click.option("--ontology", "ontologies", type=FILE, multiple=True, help="The reference ontology. Repeatable.")
@click.option("--out", type=NEW_FOLDER, required=True, help="The folder for all that is written.")
@click.option("--root", "roots", metavar="ELEMENT", multiple=True, help="Cover only what it reaches. Repeatable.")
@click.option("--sample", "samples", type=FILE, multiple=True, help="A message of the standard. Repeatable.")
@click.option("--mapping", type=NEW_FILE, help="The mapping file to write or update.  [default: OUT/mapping.yaml]")
@click.option("--knowledge", type=FOLDER, help="A folder that `learn` has filled.")
@click.option("--java-sources", type=FOLDER, help="Annotate these JAXB classes instead of generating new ones.")
@IN_PLACE
@click.option("--method", type=click.Choice(get_args(Method)), help="How to match.  [default: ranker]")
@click.option("--vectors", type=FILE, help="Word vectors to use instead of the default model.")
@click.option("--glossary", "glossaries", type=FILE, multiple=True, help="Your own abbreviations. Repeatable.")
@click.option("--catalog", "catalogs", type=FILE_OR_FOLDER, multiple=True, help="Where remote imports are. Repeatable.")
@click.option("--package", metavar="NAME", help="The Java package.  [default: from the XML namespace]")
@click.option("--jaxb", type=click.Choice(get_args(Jaxb)), help="The JAXB API.  [default: javax]")
@click.option(
    "--annotation-types/--no-annotation-types",
    default=None,
    help="Also declare the converter's annotations. Leave them out if you have its jar.  [default: declare]",
)
@click.option("--match/--no-match", default=True, help="With --no-match nothing is suggested, and no model is needed.")
def annotate(out: Path, **options: Any) -> None:
    """Match XSDs to an ontology; write the mapping, Java, specs and report.

    Your decisions and comments in the mapping file are kept. So are the options of earlier runs: to run again,
    --out or --mapping is enough.
    """
    from st4rt_annot import annotating

    result = annotating.annotate(out=out, **options)
    project = result.project
    for kind, keys in (("Types", project.schema.types), ("Members", project.schema.members)):
        counts = Counter(
            {status: sum(key in keys for key in project.with_status(status)) for status in get_args(Status)}
        )
        shares = ", ".join(f"{count} {status}" for status, count in counts.items() if count)
        click.echo(f"{kind + ':':8} {counts.total()}" + (f" ({shares})" if shares else ""))
    click.echo(f"Mapping: {project.mapping.path}\nReport:  {out / 'report.html'}")
    if project.with_status("unresolved") and project.mapping.settings.ontologies:
        click.echo(f"Next:    st4rt-annot review {project.mapping.path}")
