import pytest
import xmlschema
from lxml import etree

from st4rt_annot.schema.reader import read_schema
from st4rt_annot.schema.samples import observe
from tests.projects import TRIP, write_xsd
from tests.support import shared_folders, standard


def read(tmp_path, body, **options):
    return read_schema([write_xsd(tmp_path / "main.xsd", body, **options)])


def labels(schema, name):
    return [member.label for member in schema.all_members("{urn:trip}" + name)]


def sequence(*names):
    return (
        "<xs:sequence>" + "".join(f'<xs:element name="{name}" type="xs:string"/>' for name in names) + "</xs:sequence>"
    )


def test_circular_and_repeated_references_load_each_file_once(tmp_path):
    write_xsd(tmp_path / "sub dir/a.xsd", '<xs:include schemaLocation="../main.xsd"/><xs:complexType name="A"/>')
    write_xsd(tmp_path / "b.xsd", '<xs:complexType name="B"/>', namespace="")
    references = ("sub%20dir/a.xsd", r"sub dir\a.xsd", "./sub dir/../b.xsd")
    schema = read(tmp_path, "".join(f'<xs:include schemaLocation="{name}"/>' for name in references))
    assert list(schema.types) == ["{urn:trip}A", "{urn:trip}B"]
    assert len(schema.files) == 3


@pytest.mark.parametrize("catalog", ["copies", "catalog.xml"])
def test_a_remote_import_resolves_through_a_folder_or_a_catalog(tmp_path, catalog):
    write_xsd(tmp_path / "copies/geo.xsd", '<xs:complexType name="Point"/>', namespace="urn:geo")
    (tmp_path / "catalog.xml").write_text(
        '<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">'
        '<rewriteSystem systemIdStartString="https://example.org/" rewritePrefix="copies/"/></catalog>'
    )
    body = '<xs:import namespace="urn:geo" schemaLocation="https://example.org/geo.xsd"/>'
    assert list(read_schema([write_xsd(tmp_path / "main.xsd", body)], [tmp_path / catalog]).types) == ["{urn:geo}Point"]


def test_groups_give_their_members_to_the_type_that_uses_them(tmp_path):
    schema = read(
        tmp_path,
        f"""<xs:group name="Ends">{sequence("From", "To")}</xs:group>
        <xs:attributeGroup name="Ids"><xs:attribute name="Id" use="required"/></xs:attributeGroup>
        <xs:complexType name="Leg"><xs:group ref="Ends" minOccurs="0"/>
        <xs:attributeGroup ref="Ids"/></xs:complexType>""",
    )
    members = schema.types["{urn:trip}Leg"].members
    assert [(member.label, member.required) for member in members] == [("From", False), ("To", False), ("@Id", True)]


def test_an_extension_inherits_and_a_restriction_removes(tmp_path):
    def derived(name, how, *names):
        return f"""<xs:complexType name="{name}"><xs:complexContent>
        <xs:{how} base="Base">{sequence(*names)}</xs:{how}></xs:complexContent></xs:complexType>"""

    base = f'<xs:complexType name="Base">{sequence("A", "B")}</xs:complexType>'
    schema = read(tmp_path, derived("More", "extension", "C") + derived("Less", "restriction", "A") + base)
    assert labels(schema, "More") == ["A", "B", "C"]
    assert labels(schema, "Less") == ["A"]
    assert schema.types["{urn:trip}Less"].members == ()


def test_substitution_is_transitive_and_leaves_out_abstract_heads(tmp_path):
    schema = read(
        tmp_path,
        """<xs:element name="Head" type="xs:string" abstract="true"/>
        <xs:element name="Middle" substitutionGroup="Head"/><xs:element name="End" substitutionGroup="Middle"/>
        <xs:complexType name="T"><xs:sequence><xs:element ref="Head"/></xs:sequence></xs:complexType>""",
    )
    assert schema.members["{urn:trip}T/Head"].substitutes == ("{urn:trip}End", "{urn:trip}Middle")


def test_members_of_a_repeated_choice_share_a_run(tmp_path):
    schema = read(
        tmp_path,
        """<xs:complexType name="T" mixed="true"><xs:sequence><xs:element name="First"/>
        <xs:choice maxOccurs="unbounded"><xs:element name="A" nillable="true"/><xs:element name="B"/></xs:choice>
        <xs:any namespace="##other"/></xs:sequence></xs:complexType>""",
    )
    assert schema.types["{urn:trip}T"].runs == (("First",), ("A", "B"), ("any()",))
    assert schema.members["{urn:trip}T/A"].nillable
    assert schema.members["{urn:trip}T/text()"].repeated


def test_simple_types_keep_lists_codes_and_documentation(tmp_path):
    schema = read(
        tmp_path,
        """<xs:simpleType name="Class"><xs:restriction base="xs:token"><xs:enumeration value="01">
        <xs:annotation><xs:documentation>First
          class</xs:documentation></xs:annotation></xs:enumeration></xs:restriction></xs:simpleType>
        <xs:complexType name="T">
          <xs:attribute name="Classes"><xs:simpleType><xs:list itemType="Class"/></xs:simpleType></xs:attribute>
          <xs:attribute name="Any"><xs:simpleType><xs:union memberTypes="Class xs:int"/></xs:simpleType></xs:attribute>
          <xs:attribute name="Legs" type="xs:IDREFS"/></xs:complexType>""",
    )
    classes, union, legs = (member.simple for member in schema.types["{urn:trip}T"].members)
    assert classes.is_list
    assert [(code.value, code.documentation) for code in classes.codes] == [("01", "First class")]
    assert (union.builtin, union.codes) == ("string", ())
    assert (legs.builtin, legs.is_list) == ("IDREF", True)


def test_xsd_1_1_is_read(tmp_path):
    write_xsd(tmp_path / "old.xsd", f'<xs:complexType name="Leg">{sequence("Old")}</xs:complexType>')
    schema = read(
        tmp_path,
        f"""<xs:override schemaLocation="old.xsd"><xs:complexType name="Leg">
        <xs:openContent><xs:any namespace="##other"/></xs:openContent>{sequence("New")}
        <xs:attribute name="At" type="xs:dateTimeStamp"/><xs:assert test="@At"/></xs:complexType></xs:override>
        <xs:attributeGroup name="Common"><xs:attribute name="Id"/></xs:attributeGroup>""",
        attributes='defaultAttributes="Common"',
    )
    assert labels(schema, "Leg") == ["New", "any()", "@At", "@Id"]


def test_samples_show_what_occurs(tmp_path):
    sample = tmp_path / "trip.xml"
    sample.write_text('<Trip xmlns="urn:trip" Id=" 7 "><Leg><Train>A</Train></Leg><Leg><Train>B</Train></Leg></Trip>')
    observed = observe(read(tmp_path, TRIP), [sample])
    assert observed.values == {"{urn:trip}Trip/@Id": ["7"], "{urn:trip}Leg/Train": ["A", "B"]}
    assert observed.routes["{urn:trip}Trip/Leg", "{urn:trip}Leg/Train"] == ["A", "B"]
    assert observed.occurrences["{urn:trip}Leg"] == 2


@pytest.mark.parametrize(
    "name", ["standards/darwin", "standards/tap-tsi-918", "cases/st4rt-fsm", "standards/datex2-v3"]
)
def test_named_types_have_the_members_that_xmlschema_finds(name):
    paths = standard(name)["schema"]
    schema = read_schema(paths)
    theirs = xmlschema.XMLSchema([str(path) for path in paths], validation="lax", allow="local").maps.types
    named = [owner for owner in schema.types.values() if not owner.anonymous]
    assert named
    for owner in named:
        other = theirs[owner.id.removeprefix("{}")]
        elements = other.content.iter_elements() if other.has_complex_content() or other.has_mixed_content() else ()
        expected = {element.name for element in elements} | set(other.attributes)
        assert {member.name for member in schema.all_members(owner.id)} - {""} == expected - {None}, owner.id


@pytest.mark.parametrize("name", shared_folders("standards", "cases", "pitfalls"))
def test_real_standards_are_read_and_know_their_samples(name):
    files = standard(name)
    schema = read_schema(files["schema"])
    assert schema.members
    assert set(observe(schema, files["samples"]).roots) == {
        etree.parse(path).getroot().tag for path in files["samples"]
    }
