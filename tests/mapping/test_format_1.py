"""A stored mapping file with every field opens whole, and means what it meant."""

import shutil
from pathlib import Path

import pytest
from rdflib import Graph

from tests.projects import entries
from tests.support import run

MEANING = """
PREFIX ref: <https://example.org/ref#>
ASK {
  <http://it2rail.org/id/Trip/7> a ref:Trip ; ref:mode ref:Rail ; ref:title "Night train"@en ;
    ref:day "2030-05-01"^^xsd:date ; ref:legs 1 ; ref:calls ?stop ;
    ref:offer [ a ref:Offer ; ref:amount 4.25 ; ref:class ref:First ; ref:kind "FLEX" ] ;
    ref:leg [ a ref:Leg ; ref:to ?stop ; ref:service [ ref:number "81" ] ; ref:coach "3" ; ref:seat "41" ;
      ref:sleeps "yes" ; ref:option [ ref:key "BERTH" ; ref:value "upper" ] ; <urn:local#Leg.Remark> "quiet" ] .
  ?stop a ref:Stop ; ref:uic "8308409" .
  FILTER (?stop = <https://example.org/stop/8308409>)
  FILTER NOT EXISTS { ?node ?property "secret" }
}"""


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "stored")


def test_it_lifts_to_the_same_statements(stored):
    run("generate", stored / "mapping.yaml", "--out", stored / "out")
    lifted = run("lift", stored / "out/specs/spec.json", stored / "message.xml").stdout
    assert Graph().parse(data=lifted).query(MEANING).askAnswer


def test_a_rerun_leaves_it_as_it_is_and_keeps_each_status(stored):
    before = (stored / "mapping.yaml").read_bytes()
    run("annotate", "--mapping", stored / "mapping.yaml", "--no-match", "--out", stored / "out")
    assert (stored / "mapping.yaml").read_bytes() == before
    listed = entries(stored / "out")
    statuses = [listed[key]["status"] for key in ("Leg", "Fare/@Amount", "Leg/Remark", "Trip/@Id", "Trip/Token")]
    assert statuses == ["confirmed", "accepted", "unresolved", "none", "ignored"]
