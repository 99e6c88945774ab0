import pytest

from tests.convert.messages import spec_file
from tests.support import REPOSITORY


@pytest.fixture(scope="session")
def booking(tmp_path_factory):
    """The specs of the two bundled standards."""
    folder, mappings = tmp_path_factory.mktemp("booking"), REPOSITORY / "examples/booking"
    return [
        spec_file(mappings / f"{name}.mapping.yaml", folder / f"{name}.json") for name in ("prebooking", "reservation")
    ]
