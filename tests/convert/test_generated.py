import os
from random import Random

import pytest

from st4rt_annot.convert import standard as standard_module
from st4rt_annot.convert import stream
from st4rt_annot.convert.conversion import convert_message
from st4rt_annot.convert.standard import Standard
from st4rt_annot.errors import InputError
from tests.convert.generated import Invented
from tests.convert.messages import graph_of, made_up, outline, round_trip

SEEDS = range(int(os.environ.get("ST4RT_ANNOT_SEEDS", "60")))


def decided(folder, invented):
    """The standard under a made-up mapping, less the decisions that the planner refuses."""
    decisions = invented.decisions()
    while True:
        try:
            return Standard.open(made_up(folder, invented.xsd(), decisions, invented.namespace))
        except InputError as error:
            del decisions[error.problem.partition(": ")[0]]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_valid_message_survives_an_unreviewed_mapping_without_warnings(seed, tmp_path):
    invented = Invented(Random(seed))
    standard = Standard.open(made_up(tmp_path, invented.xsd(), None, invented.namespace))
    for _ in range(3):
        message = invented.message()
        assert standard.check(message) == []
        assert round_trip(standard, message).warnings == []


@pytest.mark.parametrize("seed", SEEDS)
def test_a_message_survives_any_mapping_and_converts_to_itself(seed, tmp_path):
    invented = Invented(Random(seed))
    standard = decided(tmp_path, invented)
    for _ in range(3):
        message = invented.message()
        round_trip(standard, message)
        result = convert_message(standard, standard, message)
        assert (result.errors, result.missing) == ([], [])
        assert outline(result.xml) == outline(message)
        assert result.lost == []


@pytest.mark.parametrize("seed", SEEDS[::3])
def test_any_two_standards_convert_to_a_result_that_is_judged(seed, tmp_path):
    one, other = Invented(Random(seed)), Invented(Random(-seed - 1))
    other.namespace = "urn:another"
    source, target = decided(tmp_path / "one", one), decided(tmp_path / "other", other)
    result = convert_message(source, target, one.message(), "Root")
    assert result.xml.startswith("<?xml")
    assert not (result.missing and result.is_valid)


@pytest.mark.parametrize("seed", SEEDS[::3])
def test_streaming_gives_the_same_statements_wherever_the_chunks_end(seed, tmp_path, monkeypatch):
    invented = Invented(Random(seed))
    standard = decided(tmp_path, invented)
    (message := tmp_path / "message.xml").write_bytes(invented.message())
    monkeypatch.setattr(standard_module, "STREAMED_FROM", 0)
    monkeypatch.setattr(stream, "CHUNK", 1 + seed % 40)
    pieces = []
    standard.lift_to(message, pieces.append)

    def statements(turtle):
        return set(graph_of("@prefix node: <urn:node:> .\n" + turtle.replace("@prefix node:", "@prefix unused:")))

    assert statements("".join(pieces)) == statements(standard.lift(message).turtle)
