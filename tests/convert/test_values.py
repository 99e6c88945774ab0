"""Values cross by what they are, however they are spelled, and never come out as another element's."""

import pytest

from st4rt_annot.convert import standard as standard_module
from st4rt_annot.convert import stream
from st4rt_annot.convert.conversion import convert_message
from st4rt_annot.convert.standard import Standard
from st4rt_annot.errors import InputError
from st4rt_annot.names import XSI
from tests.convert.messages import made_up, outline, root_of, round_trip
from tests.convert.test_conversion import MANY, OPTIONAL, kind, lost, of, text


@pytest.fixture
def opened(tmp_path):
    def run(name, content, types, decided):
        return Standard.open(made_up(tmp_path / name, root_of(content, name=name) + types, f"{{T: r:Msg, {decided}}}"))

    return run


@pytest.fixture
def carried(opened):
    """What B holds after a conversion, or None. The message must also come back from its own standard as it is."""

    def run(source, decision, content, builtin="string", reading="r:a", types=""):
        one = opened("M", source, types, decision)
        other = opened("N", of("B", f"xs:{builtin}", OPTIONAL), "", f"T/B: {reading}")
        message = f'<M xmlns:i="{XSI}">{content}</M>'
        turtle = round_trip(one, message).turtle.encode()
        xml = convert_message(one, other, message.encode()).xml
        if "<B>" in xml:
            assert other.lower(turtle).xml == xml
        return next((texts[0] for _, _, texts, _ in outline(xml)[3]), None)

    return run


@pytest.mark.parametrize(
    ("builtin", "codes", "value", "expected"),
    [
        ("int", "{1: one}", "01", "one"),
        ("int", "{01: one}", "+1", "one"),
        ("decimal", "{1.5: some}", "1.50", "some"),
        ("boolean", "{true: yes}", "1", "yes"),
        ("int", "{1: one, 01: padded}", "01", "padded"),
        ("int", "{1: one, 01: padded}", "001", None),
        ("int", "{10: ten}", "1_0", None),
        ("string", "{1: one}", "01", None),
    ],
)
def test_the_codes_of_the_source_go_by_value(carried, builtin, codes, value, expected):
    decision = f"T/A: {{property: r:a, codes: {codes}}}"
    assert carried(of("A", f"xs:{builtin}"), decision, f"<A>{value}</A>") == expected


def test_the_codes_of_a_wrapper_go_by_the_value_inside(carried):
    decision, types = "T/W: {property: r:a, value: V, codes: {1: one}}", kind("W", of("V", "xs:int"))
    assert carried(of("W", "W", MANY), decision, "<W><V>01</V></W>", types=types) == "one"


@pytest.mark.parametrize(
    ("builtin", "value", "expected"),
    [("boolean", "1", "Y"), ("int", "07", "S"), ("double", "7E0", "S"), ("int", "1", None), ("string", "07", None)],
)
def test_the_codes_of_the_target_go_by_value(carried, builtin, value, expected):
    reading = "{property: r:a, codes: {Y: true, S: 7}}"
    assert carried(of("A", f"xs:{builtin}"), "T/A: r:a", f"<A>{value}</A>", reading=reading) == expected


@pytest.mark.parametrize(("value", "expected"), [("1", ""), ("0", None)])
def test_a_marker_goes_by_value(carried, value, expected):
    reading = "{status: confirmed, marker: {property: r:a, value: true}}"
    assert carried(of("A", "xs:boolean"), "T/A: r:a", f"<A>{value}</A>", reading=reading) == expected


@pytest.mark.parametrize("meaning", ["r:a", "{property: r:a, links: [r:via]}"])
@pytest.mark.parametrize(
    ("source", "value", "target", "expected"),
    [
        ("decimal", "120.00", "int", "120"),
        ("decimal", "-0.0", "unsignedInt", "0"),
        ("decimal", "1234567890" * 4 + ".0", "integer", "1234567890" * 4),
        ("double", "1E3", "decimal", "1000"),
        ("double", "-1.5e-7", "decimal", "-0.00000015"),
        ("decimal", "12.00", "decimal", "12.00"),
        ("int", "007", "decimal", "007"),
        ("double", "1E3", "string", "1E3"),
        ("decimal", "12.50", "int", "12.50"),
        ("double", "INF", "decimal", "INF"),
        ("double", "1E999999999", "decimal", "1E999999999"),
        ("string", "12.00", "int", "12.00"),
    ],
)
def test_a_number_is_respelled_only_to_fit_and_never_rounded(carried, meaning, source, value, target, expected):
    assert carried(of("A", f"xs:{source}"), f"T/A: {meaning}", f"<A>{value}</A>", target, meaning) == expected


PRICE = """<xs:complexType name="P"><xs:simpleContent><xs:extension base="xs:string"><xs:attribute name="unit"/>
</xs:extension></xs:simpleContent></xs:complexType>"""


@pytest.mark.parametrize(
    ("element", "decision", "content", "expected"),
    [
        (text("A", 'default="EUR"'), "T/A: r:a", "<A/>", "EUR"),
        (text("A", 'fixed="EUR"'), "T/A: r:a", "<A/>", "EUR"),
        (text("A", f'default="EUR" {MANY}'), "T/A: {property: r:a, codes: {EUR: euro}}", "<A/>", "euro"),
        (of("A", "P", 'default="EUR"'), "T/A: r:a", "<A unit=''/>", "EUR"),
        (of("A", "P", f'default="EUR" {MANY}'), "T/A: r:a", "<A/>", "EUR"),
        (text("A", 'default="EUR"'), "T/A: r:a", "<A> </A>", " "),
        (text("A", f'default="EUR" {OPTIONAL}'), "T/A: r:a", "", None),
        (text("A", 'default="EUR" nillable="true"'), "T/A: r:a", "<A i:nil='true'/>", None),
    ],
)
def test_an_empty_element_brings_its_default(carried, element, decision, content, expected):
    assert carried(element, decision, content, types=PRICE) == expected


def test_the_text_of_a_node_brings_the_default_of_its_element(carried):
    decision, reading = "T/A: r:price, P: r:Price, P/text(): r:a", "{property: r:a, links: [r:price]}"
    assert carried(of("A", "P", 'default="EUR"'), decision, "<A/>", reading=reading, types=PRICE) == "EUR"


def test_a_default_that_was_changed_in_the_graph_is_not_dropped_in_silence(opened):
    standard = opened("M", text("A", 'default="EUR"'), "", "T/A: r:a")
    [warning] = standard.lower(standard.lift(b"<M><A/></M>").turtle.replace("EUR", "CHF").encode()).warnings
    assert "is not written" in warning


def test_a_join_that_cannot_be_made_is_given_as_the_reason(tmp_path):
    decisions = '{T: {class: r:Msg, joins: {"{C:2}{L}": r:code}}}'
    source = Standard.open(made_up(tmp_path / "M", root_of(text("C") + text("L", OPTIONAL)), decisions))
    target = Standard.open(made_up(tmp_path / "N", root_of(text("S"), name="N"), "{T: r:Msg, T/S: r:code}"))
    message = b"<M><C>CHE</C><L>1</L></M>"
    [warning] = round_trip(source, message).warnings
    assert 'M joins C "CHE", L "1", which' in warning
    reason = "its join is outside the mapping's codes or pattern"
    assert lost(convert_message(source, target, message)) == {"/M/C": reason, "/M/L": reason}
    assert lost(convert_message(source, target, b"<M><C>CH</C></M>")) == {"/M/C": "its join lacks a part"}


STOPS = (
    of("Stop", "S", MANY),
    kind("S", text("Id") + of("No", "xs:int", OPTIONAL) + text("Own", OPTIONAL) + of("At", "P", MANY))
    + '<xs:complexType name="P"><xs:attribute name="x"/><xs:attribute name="own"/></xs:complexType>',
    "T/Stop: r:stop, S: {class: r:Stop, key: Id}, S/No: r:number, S/At: r:at, P/@x: r:x",
)


def stops(first, second):
    return f"<M><Stop><Id>BRN</Id>{first}</Stop>\n<Stop><Id>BRN</Id>{second}</Stop></M>".encode()


@pytest.mark.parametrize(
    ("first", "second", "member"), [("<No>1</No>", "<No>7</No>", "No"), ("<At x='1'/>", "<At x='2'/>", "At")]
)
def test_elements_that_share_a_key_and_differ_are_warned_of_and_not_converted(
    opened, monkeypatch, first, second, member
):
    source, message = opened("M", *STOPS), stops(first, second)
    problem = f'Stop shares the key "BRN" with an element on line 1, but differs in {member}'
    [warning] = source.lift(message).warnings
    assert warning.startswith(f"input:2: {problem}")
    with pytest.raises(InputError, match=problem):
        convert_message(source, opened("N", *STOPS), message)
    monkeypatch.setattr(standard_module, "STREAMED_FROM", 0)
    monkeypatch.setattr(stream, "CHUNK", 7)
    assert source.lift_to(message, len) == [warning]


def test_a_clash_in_what_the_target_does_not_read_does_not_stop_a_conversion(opened):
    result = convert_message(opened("M", *STOPS), opened("N", *STOPS), stops("<Own>a</Own>", "<Own>b</Own>"))
    assert (result.is_valid, len(result.warnings)) == (True, 1)
    assert set(lost(result).values()) == {"no meaning in the ontology"}


@pytest.mark.parametrize(
    ("first", "second"), [("<No>1</No>", ""), ("<No>1</No>", "<No>01</No>"), ("<At x='1'/>", "<At x='1'/>")]
)
def test_elements_that_share_a_key_and_agree_are_one_thing(opened, first, second):
    result = convert_message(opened("M", *STOPS), opened("N", *STOPS), stops(first, second))
    assert outline(result.xml)[3][0] == outline(f"<Stop><Id>BRN</Id>{first}</Stop>")
    assert result.warnings == []
    assert list(lost(result).values()) == ["it repeats an earlier element with the same key"] * bool(second)
