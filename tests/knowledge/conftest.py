import pytest

from tests.knowledge.lessons import BOOKING, learn, write_columns, write_models


@pytest.fixture
def knowledge(tmp_path):
    """A knowledge folder that is yet to be made."""
    return tmp_path / "knowledge"


@pytest.fixture
def corpus(tmp_path, knowledge):
    """One that has learned models and columns."""
    learn(knowledge, write_models(tmp_path / "models"), write_columns(tmp_path / "columns.jsonl"))
    return knowledge


@pytest.fixture(scope="session")
def prebooking(tmp_path_factory):
    """One that has learned the PreBooking mapping with its messages."""
    folder = tmp_path_factory.mktemp("prebooking") / "knowledge"
    learn(folder, BOOKING / "prebooking.mapping.yaml")
    return folder
