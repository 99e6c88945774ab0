"""What tests of every part share: the command line, the real standards, and skipping."""

import json
import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from st4rt_annot.cli import main

REPOSITORY = Path(__file__).parent.parent
SHARED = REPOSITORY.parent / "shared"


def run(*arguments, status=0):
    """Run the command line in this process and return click's result, with `stdout` and `stderr` apart."""
    result = CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def need(present, what):
    """Skip where something is absent, except in CI, where every test has to run."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


def need_program(name):
    need(shutil.which(name), f"{name} on the PATH")
    return shutil.which(name)


def need_shared():
    need(SHARED.is_dir(), "the real standards in ../shared")
    return SHARED


def shared_folders(*groups):
    """Test parameters such as `standards/siri`. Without ../shared there is one per group, which `standard` skips."""
    if not SHARED.is_dir():
        return list(groups)
    return [f"{group}/{path.name}" for group in groups for path in sorted((SHARED / group).iterdir()) if path.is_dir()]


def standard(name):
    """The `schema`, `ontology` and `samples` of a folder of ../shared, each a list of paths."""
    folder = need_shared() / name
    described = folder / "case.json"
    case = json.loads(described.read_bytes()) if described.exists() else _PITFALL
    return {part: [folder / file for file in case.get(part, [])] for part in ("schema", "ontology", "samples")}


_PITFALL = {"schema": ["schema.xsd"], "samples": ["sample.xml"]}
