"""What the benchmarks of the recommender, the labeler and the hints share."""

from pathlib import Path

from click.testing import CliRunner

from st4rt_annot.cli import main

REPOSITORY = Path(__file__).resolve().parent.parent
SHARED = REPOSITORY.parent / "shared"
CORPORA = SHARED / "corpora"


def cli(*arguments):
    """Run a command in this process, and give its standard output."""
    result = CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)
    if result.exit_code:
        raise SystemExit(result.output)
    return result.stdout


def table(heads, rows):
    for row in (heads, ["---"] * len(heads), *rows):
        print("| " + " | ".join(map(str, row)) + " |")
    print(flush=True)
