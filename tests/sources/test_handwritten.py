"""Classes that people wrote, with and without annotations, run through JAXB and the stand-in for the converter."""

from st4rt_annot import check
from st4rt_annot.project import open_project
from tests.java.stand_in import contract_faults, lowered, round_trips
from tests.jvm import java, javac, jaxb_jars
from tests.projects import TRIP, draft, write_mapping, write_xsd
from tests.sources.handwritten import ANNOTATED, MESSAGE, PLAIN, write_sources
from tests.sources.running import assert_round_trips, compiled, statements, write_annotated
from tests.specs.graphs import content

REF = "https://example.org/ref#"
CALLER = """package a.b;
public class Caller {
    public static void main(String[] arguments) {
        Reise.Teil made = new Reise.Teil();
        made.zug = "IC 5";
        made.getRdfId();
        Reise lowered = new Reise() {{ vonRdf = "Chur"; }};
        lowered.setRdfId(new Reise.URIKey(java.net.URI.create("urn:t")));
        System.out.print(made.getZugRdf() + ", " + lowered.strecke().von());
    }
}"""


def built(folder, **options):
    (folder / "message.xml").write_bytes(MESSAGE.encode())
    (folder / "out/classes/a/b").mkdir(parents=True)
    (folder / "out/classes/a/b/jaxb.index").write_text("Reise\n")
    return compiled(folder / "out", **options)


def test_latin_1_with_crlf_a_record_and_a_text_block(tmp_path):
    decisions = ("Trip/Origin: ref:von-ü", "Trip/Fare: flatten", "Fare/Amount: ref:amount", "Trip/Leg: ref:leg")
    plan = open_project(write_mapping(tmp_path, *decisions, "Leg/Train: ref:train")).plan
    sources = write_sources(tmp_path / "src", PLAIN.replace("\n", "\r\n").encode("latin-1"))
    write_annotated(plan, sources, tmp_path / "out")
    classes = built(tmp_path, release=17, encoding="ISO-8859-1")
    assert contract_faults(classes) == {}
    assert check([tmp_path / "out"]) == []
    (trip,) = assert_round_trips(plan, classes, [tmp_path / "message.xml"], REF)
    assert content(trip.lowered) == content(MESSAGE.encode())

    foreign = f"""@prefix ref: <{REF}> .
        <urn:t> <urn:st4rt-annot:layout#root> "true"; ref:von-ü "Chur"; ref:amount 7.10; ref:leg <urn:l> .
        <urn:l> ref:train "RE 3" ."""
    expected = "<Origin>Chur</Origin><Fare><Amount>7.10</Amount></Fare><Leg><Train>RE 3</Train></Leg>"
    (xml,) = lowered([(classes, foreign.encode(), "a.b.Reise")])
    assert content(xml) == content(f'<Trip xmlns="urn:trip">{expected}</Trip>'.encode())

    # An object that code filled with no setter is lifted, and any method sees what was lowered.
    (tmp_path / "Caller.java").write_text(CALLER)
    classpath = [*classes.classpath, *jaxb_jars()]
    caller = javac([tmp_path / "Caller.java"], tmp_path / "caller", classpath, release=17)
    assert java("a.b.Caller", classpath=[caller, *classpath]).stdout == "IC 5, Chur"


def test_annotations_state_what_they_did_and_the_rest_now_survives_too(tmp_path):
    sources = write_sources(tmp_path / "src", ANNOTATED)
    draft(write_xsd(tmp_path / "trip.xsd", TRIP), tmp_path / "out", "--java-sources", sources)
    (trip,) = round_trips([(built(tmp_path), tmp_path / "message.xml")])
    stated = {("from", None): 1, ("name", "Basel"): 1, ("amount", "12.10"): 1, ("leg", None): 3}
    assert statements(trip.graph, REF) == stated
    assert (tmp_path / "out/java/a/b/Reise.java").read_text().count("@RdfId") == 1
    assert content(trip.lowered) == content(MESSAGE.encode())
