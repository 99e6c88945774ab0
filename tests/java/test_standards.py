import re

import pytest

from tests.java.building import assert_round_trips, compiled, with_settings, within_jaxb
from tests.java.stand_in import contract_faults
from tests.specs.cases import FSM_918, OWN, project_and_messages, with_random_decisions
from tests.support import shared_folders

# Two known limits in the depot's messages: a simple substitute among nodes, and xsi:type on a simple element.
BEYOND_JAVA = re.compile(rb'<x:Handcart>blue</x:Handcart>| \w+:type="\w+:token"')


def check(plan, messages, folder):
    (classes,) = compiled([plan], folder)
    assert contract_faults(classes) == {}
    messages = [message for message in messages if message.name != "ping.xml"]  # its root has a simple type
    for message in messages:
        (folder / message.name).write_bytes(within_jaxb(BEYOND_JAVA.sub(b"", message.read_bytes())))
    if messages:
        assert_round_trips([(plan, classes, folder / message.name) for message in messages])


@pytest.mark.parametrize("name", [*OWN, *FSM_918, *shared_folders("pitfalls", "standards", "cases")])
def test_the_java_keeps_the_contract_and_every_sample(name, tmp_path):
    project, messages = project_and_messages(name)
    check(project.plan, messages, tmp_path)


@pytest.mark.parametrize("name", ["cases/st4rt-fsm", "standards/siri", "standards/darwin", "standards/datex2-v3"])
def test_samples_survive_decisions_made_at_random(name, tmp_path):
    project, messages = project_and_messages(name)
    check(with_random_decisions(project, 1).plan, messages, tmp_path)


@pytest.mark.parametrize("name", ["prebooking", "depot", "standards/darwin"])
def test_jakarta_does_the_same(name, tmp_path):
    project, messages = project_and_messages(name)
    assert messages
    check(with_settings(project.plan, jaxb="jakarta"), messages, tmp_path)
