from pathlib import Path

import click

from st4rt_annot.builds.setup import BuildTool, build_inputs, init_build
from st4rt_annot.cli.options import FILE, NEW_FOLDER


@click.command()
@click.argument("tool", type=click.Choice(["maven", "gradle"]))
@click.option("--project", type=NEW_FOLDER, default=".", help="The folder of the build file.  [default: this one]")
@click.option("--mapping", type=FILE, help="The mapping file.  [default: the only one in the project]")
@click.option("--require-resolved", is_flag=True, help="Fail the build while members are unresolved.")
@click.option("--in-place", is_flag=True, help="Let the build annotate the mapping's Java sources where they are.")
def init(tool: BuildTool, project: Path, mapping: Path | None, require_resolved: bool, in_place: bool) -> None:
    """Hook generation and checks into a Maven or Gradle build.

    Lines are added to an existing build file, and none is changed. Without one, a new project is written.
    """
    written = init_build(tool, project, mapping, require_resolved=require_resolved, in_place=in_place)
    for path in written:
        click.echo(f"Wrote {path}")
    if not written:
        click.echo("The build already runs st4rt-annot, so nothing was changed. Edit it to name another mapping file.")


@click.command()
@click.argument("mapping", type=FILE)
def inputs(mapping: Path) -> None:
    """List the files and folders that `generate` reads, one a line, for a build tool to watch."""
    click.echo("\n".join(map(str, build_inputs(mapping))))
