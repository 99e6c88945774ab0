"""The product works outside the checkout, with its templates and data, however it was installed."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.projects import PREBOOKING, TRAVEL, contents
from tests.support import REPOSITORY, need_program, run

PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--quiet"]


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the working tree, so that uncommitted work is tested too."""
    folder = tmp_path_factory.mktemp("repository")
    for name in ("st4rt_annot", "templates"):
        shutil.copytree(REPOSITORY / name, folder / name)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(REPOSITORY / name, folder)
    git = [need_program("git"), "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for arguments in (["init", "--quiet"], ["add", "."], ["commit", "--quiet", "--message", "All"]):
        subprocess.run([*git, *arguments], check=True)
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_writes_the_same_files(repository, tmp_path, source):
    requirement = f"git+{repository.as_uri()}"
    if source == "wheel":
        subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", tmp_path, repository], check=True)
        (requirement,) = tmp_path.glob("*.whl")
    site = tmp_path / "site"
    subprocess.run([*PIP, "install", "--no-deps", "--target", site, requirement], check=True)
    installed = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}, "check": True, "capture_output": True}
    where = subprocess.run([sys.executable, "-c", "import st4rt_annot; print(st4rt_annot.__file__)"], **installed)
    assert where.stdout.decode().startswith(str(site))

    arguments = ["annotate", PREBOOKING, "--ontology", TRAVEL, "--out"]
    subprocess.run([sys.executable, site / "bin/st4rt-annot", *arguments, "installed"], **installed)
    run(*arguments, tmp_path / "checkout")
    theirs, ours = contents(tmp_path / "installed"), contents(tmp_path / "checkout")
    assert {name for name in ours if ours[name] != theirs[name]} <= {".st4rt-annot.json"}
