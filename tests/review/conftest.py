import shutil

import pytest

from tests.review.example import annotate_example
from tests.support import need_program


@pytest.fixture(scope="session")
def annotated(tmp_path_factory):
    """The example's mapping file after a first run. Tests only read it."""
    return annotate_example(tmp_path_factory.mktemp("example"))


@pytest.fixture
def mapping(annotated, tmp_path):
    shutil.copytree(annotated.parent.parent, tmp_path / "example")
    return tmp_path / "example/out/mapping.yaml"


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    program = need_program("chromium")
    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    """A tab in which an uncaught error, or a breach of the page's own policy, fails the test."""
    faults = []
    with browser.new_context(viewport={"width": 1440, "height": 900}) as context:
        tab = context.new_page()
        tab.on("pageerror", lambda error: faults.append(error.stack))
        tab.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        yield tab
    assert not faults
