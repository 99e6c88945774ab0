from pathlib import Path

import click

from st4rt_annot.cli.options import FILE
from st4rt_annot.console import log
from st4rt_annot.specs.sssom.importing import import_sssom


@click.command()
@click.argument("table", type=FILE)
@click.option("--into", "mapping", type=FILE, required=True, help="The mapping file to change.")
@click.option("--overwrite", is_flag=True, help="Let the table win where people decided differently in the two.")
@click.option("--dry-run", is_flag=True, help="Write nothing, and list the entries that would change.")
def sssom(table: Path, mapping: Path, overwrite: bool, dry_run: bool) -> None:
    """Take decisions from an SSSOM table into a mapping file.

    TABLE is specs/mapping.sssom.tsv after you have edited it, or a table from elsewhere. Where it contradicts a
    decision that a person made in the mapping file, that decision stays and the exit status is 1.
    """
    imported = import_sssom(table, mapping, overwrite=overwrite, dry_run=dry_run)
    for row in imported.skipped:
        log.warning("%s, so the row is skipped", row)
    for key in imported.changed if dry_run else ():
        click.echo(key)
    click.echo(f"Entries {'to change' if dry_run else 'changed'} in {mapping}: {len(imported.changed)}.")
    if imported.conflicts:
        for row in imported.conflicts:
            click.echo(f"{row} is decided otherwise in {mapping.name}")
        click.echo(f"Rows not taken: {len(imported.conflicts)}. Run again with --overwrite to take them.")
        raise click.exceptions.Exit(1)
