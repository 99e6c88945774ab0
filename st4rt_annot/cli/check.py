from pathlib import Path

import click

from st4rt_annot.checking import run
from st4rt_annot.checking.findings import RULES
from st4rt_annot.checking.formats import FORMATS
from st4rt_annot.cli.options import FILE, FILE_OR_FOLDER
from st4rt_annot.console import log


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=FILE_OR_FOLDER)
@click.option("--ontology", "ontologies", multiple=True, type=FILE, help="By default, those of the mapping file.")
@click.option("--format", "form", type=click.Choice(list(FORMATS)), default="text", show_default=True)
@click.option("--ignore", multiple=True, type=click.Choice(list(RULES)), metavar="RULE", help="Leave a rule out.")
def check(paths: tuple[Path, ...], ontologies: tuple[Path, ...], form: str, ignore: tuple[str, ...]) -> None:
    """Find faults in mapping files or in annotated Java.

    A PATH is a mapping file, a Java file, a folder of sources, or the converter's sparql_queries.xml or class index.
    The exit status is 1 if there is an error.
    """
    findings = run.check(paths, ontologies, ignore)
    click.echo(FORMATS[form](findings), nl=False)
    errors = sum(finding.severity == "error" for finding in findings)
    log.info(f"Errors: {errors}. Warnings: {len(findings) - errors}." if findings else "No faults found.")
    if errors:
        raise SystemExit(1)
