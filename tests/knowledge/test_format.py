"""The folder `format-1` was learned by the first release. Every later one has to read it: never write it again."""

import shutil
from pathlib import Path

import pytest

from st4rt_annot.knowledge.folder import read_knowledge
from st4rt_annot.labeler.profile import profile_of
from tests.knowledge.lessons import POSITION, TR, annotated, answers, first_route, labels, learn, write_model
from tests.projects import contents, write_xsd

RIDE = """<xs:element name="t1"><xs:complexType>
  <xs:attribute name="a"/><xs:attribute name="b"/><xs:attribute name="c"/>
</xs:complexType></xs:element>"""


@pytest.fixture
def old(knowledge):
    return shutil.copytree(Path(__file__).parent / "format-1", knowledge)


def test_values_are_still_summed_up_as_they_were_stored(old):
    """Another hash or scale would read well and silently match nothing."""
    city, latitude = read_knowledge(old)[-1].columns
    assert city.profile == profile_of(["Milano", "Milano Centrale", "Roma", "Roma Termini"])
    assert latitude.profile == profile_of(["45.48", "41.90"])


@pytest.mark.parametrize("method", ["nearest", "representatives"])
def test_label(old, method):
    found = labels(old, [["Roma"], ["45.48", "41.90"], ["EC 317"]], "--method", method)
    assert [best[0] for best in found][1:] == ["latitude", TR + "trainNumber"]
    assert "city" in found[0]


def test_recommend(tmp_path, old):
    model = write_model(tmp_path / "model.json", POSITION[:2], ["latitude", "longitude"])
    assert answers("recommend", "--knowledge", old, model)[0]["triples"][0] == list(POSITION[2])


def test_annotate(tmp_path, old):
    (tmp_path / "ride.xml").write_text('<t1 xmlns="urn:trip" a="K1" b="2027-03-15T08:10:00" c="EC 317"/>')
    schema = write_xsd(tmp_path / "ride.xsd", RIDE)
    found = annotated(tmp_path / "out", schema, [tmp_path / "ride.xml"], "--knowledge", old)
    routes = [first_route(found[f"t1/@{name}"]) for name in "abc"]
    assert routes == [("travelClass",), ("departure", "scheduledTime"), ("trainNumber",)]


def test_learning_more_leaves_the_old_files_as_they_are(tmp_path, old):
    before = contents(old)
    learn(old, write_model(tmp_path / "model.json", POSITION[:2]))
    assert before.items() < contents(old).items()
