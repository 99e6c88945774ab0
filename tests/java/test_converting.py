"""One standard's classes lift a message, and the other's lower it."""

import pytest

from st4rt_annot.convert.standard import Standard
from tests.java.building import compiled
from tests.java.stand_in import lowered, round_trips
from tests.specs.cases import project_and_messages
from tests.specs.graphs import content

ROOTS = {
    "prebooking": "org.example.prebooking.PreBooking",
    "reservation": "org.example.reservation.ReservationType",
    "918": "org.example.tap918.ReservationRequest",
}


@pytest.mark.parametrize("pair", [("prebooking", "reservation"), ("fsm", "918")], ids="-".join)
def test_the_java_converts_as_lift_and_lower_do(pair, tmp_path):
    projects, messages = zip(*map(project_and_messages, pair), strict=True)
    classes = compiled([project.plan for project in projects], tmp_path)
    standards = [Standard.of_plan(project.plan) for project in projects]
    jobs = [(side, 1 - side, message) for side in (0, 1) if pair[1 - side] in ROOTS for message in messages[side]]
    trips = round_trips([(classes[source], message) for source, _, message in jobs])
    results = lowered(
        [(classes[target], trip.graph, ROOTS[pair[target]]) for (_, target, _), trip in zip(jobs, trips, strict=True)]
    )
    for (source, target, message), result in zip(jobs, results, strict=True):
        expected = standards[target].lower(standards[source].lift(message.read_bytes()).turtle.encode()).xml
        assert content(result) == content(expected.encode()), message
        assert standards[target].check(result) == []
