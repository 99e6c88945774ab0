from collections.abc import Sequence
from pathlib import Path

import click

from st4rt_annot import generating
from st4rt_annot.cli.options import FILE, IN_PLACE, NEW_FOLDER

_MOST_LISTED = 20


@click.command()
@click.argument("mapping", type=FILE)
@click.option("--out", type=NEW_FOLDER, required=True, help="The folder for java/, resources/, specs/ and the rest.")
@click.option("--check", is_flag=True, help="Write nothing, and fail if the folder is not up to date.")
@click.option("--require-resolved", is_flag=True, help="Write nothing, and fail, while anything is unresolved.")
@IN_PLACE
def generate(mapping: Path, out: Path, check: bool, **options: bool) -> None:
    """Write Java and specs from a mapping file.

    It reads the mapping and its XSDs, and no ontology, model or network. Files that would not change are not touched.
    """
    changes, unresolved = generating.generate(mapping, out, check=check, **options)
    if unresolved:
        cure = f"Decide them with `st4rt-annot review {mapping}`; `none` is a decision too."
        _fail(
            [f"{place} is unresolved" for place in unresolved],
            f"Types and members to decide: {len(unresolved)}. {cure}",
        )
    elif check and changes:
        lines = [f"{out / name} {change}" for name, change in sorted(changes.items())]
        _fail(lines, f"Files out of date: {len(changes)}. Run `st4rt-annot generate {mapping} --out {out}`.")
    elif changes:
        removed = sum(change == "is stale" for change in changes.values())
        click.echo(f"{out} is now up to date. Files written: {len(changes) - removed}, removed: {removed}.")
    else:
        click.echo(f"{out} is up to date.")


def _fail(findings: Sequence[str], conclusion: str) -> None:
    more = [f"... and {len(findings) - _MOST_LISTED} more"] if len(findings) > _MOST_LISTED else []
    click.echo("\n".join([*findings[:_MOST_LISTED], *more, conclusion]))
    raise click.exceptions.Exit(1)
