"""Write a made-up standard and ontology of any size. Scale 1 has about as many types as SIRI and terms as IT2Rail."""

import random
from pathlib import Path

TYPES, CLASSES, PROPERTIES, INDIVIDUALS = 900, 250, 430, 530
NAMESPACE = "https://example.org/made-up"

_WORDS = """access accessibility aimed arrival authority bay berth block boarding booking cabin calendar call cancelled
capacity card carrier class coach connection contact country crew currency cycle day delay departure depot destination
direction discount distance driver duty entrance equipment estimated event facility fare ferry flexible frequency gate
group headway holiday interchange journey leg licence line link location luggage meal mode monitored network notice
offer operating operator origin parking passenger path pattern payment period place platform point price product quay
refund request reservation response route sales schedule seat section service shelter situation station stop tariff
terminal ticket timetable timing track train transfer travel trip validity vehicle via wagon zone"""
_VALUES = {
    "Name": ("string", "Central"),
    "Code": ("token", "A7"),
    "Count": ("integer", "12"),
    "Time": ("dateTime", "2030-05-01T08:30:00"),
    "Date": ("date", "2030-05-01"),
    "Amount": ("decimal", "4.25"),
    "Allowed": ("boolean", "true"),
}


def write_standard(folder: Path, scale: int) -> tuple[Path, Path]:
    """The XSD, and a message that uses each type that is not recursive once. The types form a tree of degree 4."""
    chance = random.Random(scale)
    names = _names(chance, TYPES * scale)
    values = [{word + chance.choice(list(_VALUES)): None for word in _names(chance, 3, 1)} for _ in names]
    children = [range(4 * number + 1, min(4 * number + 5, len(names))) for number in range(len(names))]

    def kind(member: str) -> tuple[str, str]:
        return next(_VALUES[ending] for ending in _VALUES if member.endswith(ending))

    def element(name: str, type_name: str, occurs: str = "") -> str:
        return f'<xs:element name="{name}" type="{type_name}" minOccurs="0"{occurs}>{_documented(chance)}</xs:element>'

    def definition(number: int) -> str:
        members = [element(member, "xs:" + kind(member)[0]) for member in values[number]]
        repeats = ' maxOccurs="unbounded"'
        members += [element(names[child], names[child], repeats * (child % 2)) for child in children[number]]
        if number % 2:
            members.append(element("Related", chance.choice(names)))
        body = f"<xs:sequence>{''.join(members)}</xs:sequence>"
        if number % 3 == 0:
            body = f'<xs:complexContent><xs:extension base="Entity">{body}</xs:extension></xs:complexContent>'
        return f'<xs:complexType name="{names[number]}">{_documented(chance)}{body}</xs:complexType>\n'

    def content(number: int) -> str:
        own = (f"<{member}>{kind(member)[1]}</{member}>" for member in values[number])
        return "".join((*own, *(f"<{names[child]}>{content(child)}</{names[child]}>" for child in children[number])))

    schema, message = folder / f"standard-{scale}.xsd", folder / f"message-{scale}.xml"
    schema.write_text(
        f'<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns="{NAMESPACE}" targetNamespace="{NAMESPACE}" '
        f'elementFormDefault="qualified"><xs:element name="Message" type="{names[0]}"/>'
        '<xs:complexType name="Entity"><xs:attribute name="id" type="xs:string"/></xs:complexType>'
        f"{''.join(map(definition, range(len(names))))}</xs:schema>"
    )
    message.write_text(f'<Message xmlns="{NAMESPACE}">{content(0)}</Message>')
    return schema, message


def write_ontology(folder: Path, scale: int) -> Path:
    chance = random.Random(-scale)
    classes = _names(chance, CLASSES * scale)
    lines = [f"@prefix : <{NAMESPACE}/ontology#> .", "@prefix owl: <http://www.w3.org/2002/07/owl#> ."]
    lines += [
        "@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .",
        "@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .",
    ]
    for number, name in enumerate(classes):
        above = f"; rdfs:subClassOf :{classes[chance.randrange(number)]} " if number % 2 else ""
        lines.append(f':{name} a owl:Class {above}; rdfs:comment "{_sentence(chance)}" .')
    for number, name in enumerate(_names(chance, PROPERTIES * scale)):
        ending = chance.choice(list(_VALUES))
        head = f":has{name} a owl:ObjectProperty ; rdfs:range :{chance.choice(classes)}"
        if number % 2:
            head = f":has{name}{ending} a owl:DatatypeProperty ; rdfs:range xsd:{_VALUES[ending][0]}"
        lines.append(f'{head} ; rdfs:domain :{chance.choice(classes)} ; rdfs:comment "{_sentence(chance)}" .')
    for name in _names(chance, INDIVIDUALS * scale):
        lines.append(f":the{name} a owl:NamedIndividual, :{chance.choice(classes[::10])} .")
    path = folder / f"ontology-{scale}.ttl"
    path.write_text("\n".join(lines))
    return path


def _names(chance: random.Random, count: int, words: int = 0) -> list[str]:
    names: dict[str, None] = {}
    while len(names) < count:
        names["".join(chance.sample(_WORDS.title().split(), words or chance.choice((2, 3))))] = None
    return list(names)


def _sentence(chance: random.Random) -> str:
    return "The {} {} of a {} at the {} {}.".format(*chance.sample(_WORDS.split(), 5))


def _documented(chance: random.Random) -> str:
    return f"<xs:annotation><xs:documentation>{_sentence(chance)}</xs:documentation></xs:annotation>"
