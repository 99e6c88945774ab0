"""The command line. A command's module is imported only when it runs, which keeps start-up short."""

import logging
import sys
from importlib import import_module
from typing import Any

import click

from st4rt_annot.console import log
from st4rt_annot.errors import InputError

# Command: the module of this package that defines it, and its line in the overview.
COMMANDS = {
    "annotate": ("annotate", "Match XSDs to an ontology; write the mapping, Java, specs and report."),
    "review": ("review", "Decide the doubtful members in a browser."),
    "generate": ("generate", "Write Java and specs from a mapping file."),
    "check": ("check", "Find faults in a mapping file or in annotated Java."),
    "lift": ("convert", "Turn XML messages into RDF."),
    "lower": ("convert", "Turn RDF into an XML message."),
    "convert": ("convert", "Turn messages of one standard into another."),
    "validate": ("convert", "Convert pairs of equivalent messages both ways and compare."),
    "learn": ("knowledge", "Add earlier mappings and sample values to a knowledge folder."),
    "recommend": ("knowledge", "Suggest the concepts that a model lacks."),
    "label": ("knowledge", "Suggest what columns of values mean."),
    "sssom": ("sssom", "Take decisions from an SSSOM table into a mapping file."),
    "evaluate": ("evaluate", "Score the matcher on cases with known answers."),
    "vectors": ("vectors", "Train word vectors on your own documents."),
    "init": ("init", "Hook generation and checks into a Maven or Gradle build."),
    "inputs": ("init", "List the files that generate reads, for a build tool."),
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{COMMANDS[cmd_name][0]}"), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        handler = _StandardError()
        log.addHandler(handler)
        log.setLevel(logging.INFO)
        try:
            return super().invoke(ctx)
        except InputError as error:
            click.echo(f"error: {error}", err=True)
        except BrokenPipeError:
            raise
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            cure = "Check the path, its permissions and the free space, then run the command again."
            click.echo(f"error: {place}{error.strerror or error}\n  {cure}", err=True)
        finally:
            log.removeHandler(handler)
        raise click.exceptions.Exit(2)


class _StandardError(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # sys.stderr is looked up each time, because a progress bar swaps it to print above itself.
        print(("warning: " if record.levelno >= logging.WARNING else "") + record.getMessage(), file=sys.stderr)


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="st4rt-annot")
def main() -> None:
    """Map XML standards to a reference ontology, for the ST4RT converter and beyond.

    Exit status: 0 done, 1 a check failed, 2 bad input.
    """
