"""What arrives in another standard, and what is said about the rest."""

import pytest

from st4rt_annot.convert.conversion import convert_message
from st4rt_annot.convert.standard import Standard
from st4rt_annot.names import XSI
from tests.convert.messages import made_up, outline, root_of


def text(name, occurs=""):
    return f'<xs:element name="{name}" type="xs:string" {occurs}/>'


def of(name, kind, occurs=""):
    return f'<xs:element name="{name}" type="{kind}" {occurs}/>'


def kind(name, content="", base=None, extra=""):
    body = f"<xs:sequence>{content}</xs:sequence>"
    body = f'<xs:complexContent><xs:extension base="{base}">{body}</xs:extension></xs:complexContent>' if base else body
    return f'<xs:complexType name="{name}" {extra}>{body}</xs:complexType>'


OPTIONAL, MANY = 'minOccurs="0"', 'minOccurs="0" maxOccurs="9"'


@pytest.fixture
def between(tmp_path):
    """Converts from a standard with the root M to one with the root N. Each is its content, types and decisions."""

    def run(source, target, message):
        standards = [
            Standard.open(made_up(tmp_path / name, root_of(content, name=name) + types, f"{{T: r:Message, {decided}}}"))
            for name, (content, types, decided) in (("M", source), ("N", target))
        ]
        return convert_message(*standards, message.encode())

    return run


def lost(result):
    return {entry.path: entry.reason for entry in result.lost}


def test_each_value_that_stays_behind_is_named_with_its_reason(between):
    source = (
        "".join(map(text, "ABCD")) + text("E", MANY) + of("F", "Flag"),
        kind("Flag"),
        "T/B: ignored, T/C: r:c, T/D: {property: r:d, codes: {x: y}}, T/E: r:e",
    )
    message = f'<M xmlns:i="{XSI}" i:noNamespaceSchemaLocation="m.xsd" new="n"><A>a</A><B>b</B><C>c</C><D>d</D>'
    result = between(source, (text("E"), "", "T/E: r:e"), message + "<E>1</E><E>2</E><F/><G>g</G></M>")
    assert outline(result.xml) == outline("<N><E>1</E></N>")
    assert lost(result) == {
        "/M/@new": "the schema does not declare it",
        "/M/A": "no meaning in the ontology",
        "/M/B": "the mapping ignores it",
        "/M/C": "the target does not take c here",
        "/M/D": "outside the mapping's codes or pattern",
        "/M/E[2]": "the target does not take e here",
        "/M/F": "no meaning in the ontology",
        "/M/G": "the schema does not declare it",
    }


def test_a_repeated_value_that_rdf_states_once_is_named(between):
    both = (text("A", MANY), "", "T/A: r:a")
    result = between(both, both, "<M><A>y</A><A>x</A><A>y</A></M>")
    assert outline(result.xml) == outline("<N><A>y</A><A>x</A></N>")
    assert list(lost(result)) == ["/M/A[3]"]


def test_nothing_is_invented_but_defaults_and_fixed_values_are_written(between):
    content = text("A") + text("B", 'default="schema"') + text("C", 'fixed="1.0"') + text("D") + of("W", "W", OPTIONAL)
    content += f"<xs:choice>{text('X')}{text('Y')}</xs:choice>"
    decisions = "T/A: r:a, T/D: {status: none, default: mine}, T/W: flatten, W/E: {status: none, default: unused}"
    result = between((text("A"), "", "T/A: r:a"), (content, kind("W", text("E")), decisions), "<M><A>a</A></M>")
    assert outline(result.xml) == outline("<N><A>a</A><C>1.0</C><D>mine</D></N>")
    assert (result.missing, result.is_valid) == (["/N/B", "/N/X or Y"], False)


def test_a_text_goes_to_the_member_of_its_language(between):
    def names(*languages):
        decisions = ", ".join(f"T/{language}: {{property: r:name, language: {language}}}" for language in languages)
        return "".join(text(language, OPTIONAL) for language in languages), "", decisions

    result = between(names("de", "it"), names("fr", "de"), "<M><de>Genf</de><it>Ginevra</it></M>")
    assert (outline(result.xml), list(lost(result))) == (outline("<N><de>Genf</de></N>"), ["/M/it"])


def test_a_list_and_repeated_wrappers_carry_the_same_values(between):
    tokens = (of("L", "xs:NMTOKENS"), "", "T/L: r:tag")
    wrappers = (of("W", "W", MANY), kind("W", text("V")), "T/W: {property: r:tag, value: V}")
    assert outline(between(tokens, wrappers, "<M><L>b a</L></M>").xml) == outline(
        "<N><W><V>b</V></W><W><V>a</V></W></N>"
    )
    result = between(wrappers, tokens, "<M><W><V>b</V></W><W><V>a</V></W></M>")
    assert (outline(result.xml), result.lost) == (outline("<N><L>b a</L></N>"), [])


def test_parts_of_different_values_are_never_joined(between):
    source = (text("C", MANY) + text("L", MANY), "", "T/C: r:country, T/L: r:code")
    target = (text("S", MANY), "", 'T/S: {split: "{c:2}{l}", parts: {c: r:country, l: r:code}}')
    result = between(source, target, "<M><C>83</C><L>1</L><L>2</L></M>")
    assert outline(result.xml) == outline("<N><S>831</S><S>832</S></N>")
    result = between(source, target, "<M><C>83</C><C>87</C><L>1</L><L>2</L></M>")
    assert (outline(result.xml), len(result.lost)) == (outline("<N/>"), 4)


def test_a_reference_fills_the_key_of_a_node(between):
    source = (text("Ref"), "", 'T/Ref: {property: r:stop, reference: "https://example.org/stop/{}"}')
    target = (of("Stop", "S"), kind("S", text("Code")), 'T/Stop: r:stop, S: {iri: "https://example.org/stop/{Code}"}')
    result = between(source, target, "<M><Ref>a/b é</Ref></M>")
    assert (outline(result.xml), result.lost) == (outline("<N><Stop><Code>a/b é</Code></Stop></N>"), [])
    result = between(target, source, "<M><Stop><Code>a/b é</Code></Stop></M>")
    assert (outline(result.xml), result.lost) == (outline("<N><Ref>a/b é</Ref></N>"), [])


def test_a_marker_carries_an_element_that_holds_nothing(between):
    flag = (
        of("Cancelled", "F", OPTIONAL),
        kind("F"),
        "T/Cancelled: {flatten: true, marker: {property: r:state, value: X}}",
    )
    code = (text("State", OPTIONAL), "", "T/State: r:state")
    result = between(flag, code, "<M><Cancelled/></M>")
    assert (outline(result.xml), result.lost) == (outline("<N><State>X</State></N>"), [])
    assert outline(between(code, flag, "<M><State>X</State></M>").xml) == outline("<N><Cancelled/></N>")
    assert outline(between(code, flag, "<M><State>Y</State></M>").xml) == outline("<N/>")


LEGS = (
    f'<xs:choice maxOccurs="9">{of("Bus", "B")}{of("Train", "R")}</xs:choice>',
    kind("B", text("No")) + kind("R", text("No")),
    "B: r:Bus, R: r:Train, T/Bus: r:leg, T/Train: r:leg, B/No: r:number, R/No: r:number",
)
JOURNEY = "<M><Train><No>1</No></Train><Bus><No>2</No></Bus><Train><No>3</No></Train></M>"


def test_members_that_read_one_property_share_its_nodes_by_class_and_in_order(between):
    assert outline(between(LEGS, LEGS, JOURNEY).xml) == outline(JOURNEY.replace("M>", "N>"))


def test_a_bus_is_not_made_the_only_subtype_which_is_a_train(between):
    types = kind("Leg", text("No"), extra='abstract="true"') + kind("Rail", base="Leg")
    result = between(LEGS, (of("Leg", "Leg", MANY), types, "T/Leg: r:leg, Rail: r:Train, Leg/No: r:number"), JOURNEY)
    assert (result.xml.count('xsi:type="Rail"'), list(lost(result)), result.errors) == (2, ["/M/Bus/No"], [])


def test_a_node_that_is_written_as_another_class_is_warned_of(between):
    target = (of("Ride", "R", MANY), kind("R", text("No")), "T/Ride: r:leg, R: r:Train, R/No: r:number")
    [warning] = between(LEGS, target, JOURNEY).warnings
    assert "ref#Bus> is written as Ride" in warning


def test_where_no_root_has_the_class_the_user_names_one(tmp_path):
    source = Standard.open(made_up(tmp_path / "one", root_of(text("A")), "{T/A: r:a}"))
    target = Standard.open(made_up(tmp_path / "two", root_of(text("A"), name="N") + of("O", "T"), "{T/A: r:a}"))
    result = convert_message(source, target, b"<M><A>a</A></M>")
    assert (result.xml, list(lost(result))) == (None, ["/M/A"])
    assert "--root" in result.errors[0]
    assert outline(convert_message(source, target, b"<M><A>a</A></M>", "O").xml) == outline("<O><A>a</A></O>")


def test_a_value_is_traced_to_the_element_that_kept_it_from_arriving(between):
    types = kind("O", of("In", "I")) + kind("I", text("A"))
    source = (of("One", "O") + of("Two", "O") + text("B"), types, "T/Two: r:two, O/In: r:in, I/A: r:a, T/B: r:b")
    message = "<M><One><In><A>1</A></In></One><Two><In><A>2</A></In></Two><B/></M>"
    assert lost(between(source, (text("B", OPTIONAL), "", "T/B: r:b"), message)) == {
        "/M/One/In/A": "it lies in /M/One, which has no meaning",
        "/M/Two/In/A": "it lies in /M/Two, whose two the target does not take",
        "/M/B": "it is empty, so nothing is stated",
    }


def test_equal_values_of_two_members_do_not_both_count_as_arrived(between):
    source = (text("First") + text("Second"), "", "T/First: r:age, T/Second: r:age")
    result = between(source, (text("Age", MANY), "", "T/Age: r:age"), "<M><First>7</First><Second>7</Second></M>")
    assert (outline(result.xml), list(lost(result))) == (outline("<N><Age>7</Age></N>"), ["/M/Second"])


@pytest.mark.parametrize(("assumed", "paths"), [("EUR", []), ("GBP", ["/M/Fare/@currency"])])
def test_a_default_of_the_source_is_named_unless_the_target_assumes_the_same(between, assumed, paths):
    def fare(default):
        types = f'<xs:complexType name="F"><xs:attribute name="currency" default="{default}"/></xs:complexType>'
        return of("Fare", "F"), types, "T/Fare: r:fare, F/@currency: r:currency"

    assert list(lost(between(fare("EUR"), fare(assumed), "<M><Fare/></M>"))) == paths


def test_it_warns_where_the_mappings_leave_open_where_something_belongs(between):
    days = (text("Mon", OPTIONAL) + text("Tue", OPTIONAL), "", "T/Mon: r:runs, T/Tue: r:runs")
    [warning] = between(days, days, "<M><Tue>yes</Tue></M>").warnings
    assert "Tue stays empty" in warning
    types = kind("Leg", extra='abstract="true"') + kind("Day", base="Leg") + kind("Night", base="Leg")
    target = (of("Leg", "Leg"), types, "T/Leg: r:leg, Day: r:Train, Night: r:Train")
    [warning] = between(LEGS, target, "<M><Train><No>1</No></Train></M>").warnings
    assert "Leg of type Day is written, but Leg of type Night" in warning
