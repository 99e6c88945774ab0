"""The mirrors are filled when the converter asks for an id, also in objects that JAXB has never seen."""

from st4rt_annot.convert.standard import Standard
from st4rt_annot.project import open_project
from tests.java.building import assert_lifts_alike, compiled
from tests.java.stand_in import built_trips
from tests.jvm import javac, jaxb_jars
from tests.projects import TRIP, write_mapping
from tests.specs.graphs import content

BODY = TRIP.replace(
    '<xs:element name="Train" type="xs:string"/>',
    '<xs:element name="Train" type="xs:string" minOccurs="0"/><xs:element name="Fare" type="Fare" minOccurs="0"/>'
    '<xs:element name="Kind" type="xs:QName" minOccurs="0"/>',
)
DECISIONS = (
    "Trip: ref:Trip",
    "Trip/Origin: {property: ref:name, links: [{property: ref:from}]}",
    "Trip/Fare: {flatten: true}",
    "Trip/Leg: ref:leg",
    "Leg/Train: {property: ref:train, individuals: {ICE: ref:Fast}}",
    "Leg/Fare: ref:fare",
    "Fare/Amount: {property: ref:amount, datatype: xsd:decimal}",
)
BUILDER = """
import org.example.trip.*;

public class Builder implements java.util.function.Supplier<Object> {
    public Object get() {
        Trip trip = new Trip();
        trip.setOrigin("early");
        Leg leg = new Leg();
        trip.getLeg().add(leg);
        leg.setTrain("early");
        trip.getRdfId(); // what is set after this must not find stale mirrors
        leg.getRdfId();
        trip.setOrigin("Bern");
        trip.setDestination("Chur");
        trip.setFare(fare("12.10"));
        trip.getLeg().add(0, new Leg());
        leg.setTrain("ICE");
        leg.setFare(fare("03"));
        leg.setKind(new javax.xml.namespace.QName("urn:p", "Night", "p"));
        return trip;
    }

    private static Fare fare(String amount) {
        Fare fare = new Fare();
        fare.setAmount(amount);
        return fare;
    }
}
"""
MESSAGE = (
    b'<Trip xmlns="urn:trip" xmlns:p="urn:p"><Origin>Bern</Origin><Destination>Chur</Destination>'
    b"<Fare><Amount>12.10</Amount></Fare><Leg/>"
    b"<Leg><Train>ICE</Train><Fare><Amount>03</Amount></Fare><Kind>p:Night</Kind></Leg></Trip>"
)


def test_objects_built_through_setters_lift_as_their_message_does(tmp_path):
    plan = open_project(write_mapping(tmp_path, *DECISIONS, body=BODY)).plan
    (classes,) = compiled([plan], tmp_path)
    (tmp_path / "Builder.java").write_text(BUILDER)
    javac([tmp_path / "Builder.java"], classes.classpath[0], jaxb_jars())
    (trip,) = built_trips([(classes, "Builder")])
    assert_lifts_alike(trip.graph, Standard.of_plan(plan).lift(MESSAGE).turtle.encode(), plan)
    assert content(trip.marshalled) == content(trip.lowered) == content(MESSAGE)
