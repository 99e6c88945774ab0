"""A flat target takes its members from one of the source's several nodes, never from a mixture."""

import pytest

from st4rt_annot import Standard, convert_message
from tests.convert.messages import PEOPLE, outline, people_and_contact


@pytest.mark.parametrize(("message", "expected"), PEOPLE)
def test_members_with_one_link_are_read_from_one_node(tmp_path, message, expected):
    result = convert_message(*map(Standard.open, people_and_contact(tmp_path)), message.encode())
    assert outline(result.xml) == outline(expected)
    assert result.lost
    assert all(lost.path.startswith("/M/Person[1]/") for lost in result.lost)
