"""What the README and the API page tell a new user to run does run, and the links of the docs lead somewhere."""

import re
import shlex
import shutil

import pytest

import st4rt_annot
from tests.support import REPOSITORY, run

PAGES = [REPOSITORY / "README.md", *sorted(REPOSITORY.glob("docs/*.md")), *sorted(REPOSITORY.glob("examples/*/*.md"))]


@pytest.fixture
def clone(tmp_path, monkeypatch):
    for name in ("schemas", "ontologies", "examples/booking"):
        shutil.copytree(REPOSITORY / name, tmp_path / name)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def text_of(page):
    return (REPOSITORY / page).read_text(encoding="utf-8")


def test_the_commands_of_the_readme(clone):
    commands = re.findall(r"^st4rt-annot (?!review)(.*)", text_of("README.md").replace("\\\n", ""), re.MULTILINE)
    for command in commands:
        run(*shlex.split(command, comments=True))
    assert b"@RdfsClass" in (clone / "build/draft/java/org/example/prebooking/Passenger.java").read_bytes()


def test_the_example_of_the_api_page(clone, capsys):
    exec(re.search(r"```python\n(.*?)```", text_of("docs/python-api.md"), re.DOTALL)[1], {})
    assert "https://example.org/travel#" in capsys.readouterr().out


@pytest.mark.parametrize("name", st4rt_annot.__all__)
def test_each_public_name_exists_and_is_documented(name):
    assert getattr(st4rt_annot, name).__name__ == name
    assert f"`{name}" in text_of("docs/python-api.md")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(REPOSITORY).as_posix())
def test_links_lead_to_files_and_headings(page):
    for target, heading in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", text_of(page)):
        linked = page.parent / (target or page.name)
        assert linked.exists(), target
        if heading:
            titles = re.findall(r"^#+ (.*)", text_of(linked), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]
