"""Make up a schema, valid messages and a mapping from a source of randomness."""

from dataclasses import dataclass, field
from itertools import count

from lxml import etree

from st4rt_annot.names import XSI, qualified

TEXTS = [
    "",
    " ",
    "plain",
    " two  words ",
    'a "quote" \\ <&> ]]>',
    "line\nbreak\r\ttab",
    "Zürich 東京 🚆",
    "\u2028",
    "A",
    "B-7",
]
SIMPLE = {
    "xs:string": TEXTS,
    "xs:int": ["0", "7", "-12", "007", "+5", " 3 "],
    "xs:decimal": ["1.5", "1.50", "2", ".5", "-0.25"],
    "xs:double": ["1e3", "1.0", "INF"],
    "xs:boolean": ["true", "false", "1", "0"],
    "xs:dateTime": ["2027-01-02T03:04:05", "2027-01-02T03:04:05Z", "2027-01-02T03:04:05.50+02:00"],
    "xs:date": ["2027-01-02", "2027-01-02Z"],
    "xs:NMTOKENS": ["A", "B A", " A  A "],
}


@dataclass
class Element:
    name: str
    type: "Type | str | None"  # None is xs:anyType
    low: int = 1
    high: int = 1
    nillable: bool = False
    substitutes: "list[Element] | None" = None


@dataclass
class Group:
    kind: str
    parts: list
    low: int = 1
    high: int = 1


@dataclass
class Type:
    name: str
    base: "Type | None" = None
    text: str | None = None
    mixed: bool = False
    group: Group | None = None
    attributes: list = field(default_factory=list)
    elements: list = field(default_factory=list)
    is_open: bool = False
    derived: list = field(default_factory=list)


class Invented:
    def __init__(self, random):
        self.random, self._numbers = random, count()
        self.namespace = random.choice(["", "urn:made-up"])
        self.types, self._globals = [], []
        self.root = Element("Root", self._type(3))

    def _chance(self, probability):
        return self.random.random() < probability

    def _occurs(self):
        return self.random.choice([(1, 1), (1, 1), (0, 1), (0, 1), (0, 3), (1, 3)])

    def _type(self, depth, base=None):
        made = Type(f"T{next(self._numbers)}", base)
        for _ in range(self.random.randrange(3)):
            simple = self.random.choice(list(SIMPLE))
            made.attributes.append(Element(f"a{next(self._numbers)}", simple, low=int(self._chance(0.4))))
        made.is_open = self._chance(0.1)
        if base:
            made.text, made.mixed = base.text, base.mixed
        elif depth < 3 and self._chance(0.25):
            made.text = self.random.choice(list(SIMPLE))
        else:
            made.mixed = self._chance(0.12)
        if not made.text:
            made.group = self._group(made, depth, 1)
            if not base and self._chance(0.1):
                made.group = Group("sequence", [made.group, Element("*", None, 0, 3)])
        self.types.append(made)
        if not base and self._chance(0.25):
            made.derived.append(self._type(depth - 1, made))
        return made

    def _group(self, owner, depth, nesting):
        parts = [
            self._group(owner, depth, nesting - 1) if nesting and self._chance(0.25) else self._element(owner, depth)
            for _ in range(self.random.randint(1, 3))
        ]
        low, high = self._occurs() if self._chance(0.3) else (1, 1)
        return Group(self.random.choice(["sequence", "sequence", "choice"]), parts, low, high)

    def _element(self, owner, depth):
        if depth > 0 and self._chance(0.5):
            content = self.random.choice(self.types) if self.types and self._chance(0.3) else self._type(depth - 1)
        else:
            content = self.random.choice([*SIMPLE, None])
        made = Element(f"E{next(self._numbers)}", content, *self._occurs(), nillable=self._chance(0.1))
        if self._chance(0.12):
            special = content.derived[0] if isinstance(content, Type) and content.derived else content
            made.substitutes = [Element(f"S{next(self._numbers)}", special)]
            self._globals.append(made)
        owner.elements.append(made)
        return made

    def xsd(self):
        def declared(element, extra=""):
            kind = f' type="{getattr(element.type, "name", element.type)}"' if element.type else ""
            return f'<xs:element name="{element.name}"{kind} nillable="{str(element.nillable).lower()}" {extra}/>'

        def particle(part):
            occurs = f'minOccurs="{part.low}" maxOccurs="{"unbounded" if part.high > 1 else 1}"'
            if isinstance(part, Group):
                return f"<xs:{part.kind} {occurs}>{''.join(map(particle, part.parts))}</xs:{part.kind}>"
            if part.name == "*":
                return f'<xs:any namespace="urn:other" processContents="skip" {occurs}/>'
            return f'<xs:element ref="{part.name}" {occurs}/>' if part.substitutes else declared(part, occurs)

        def defined(own):
            body = particle(own.group) if own.group else ""
            for attribute in own.attributes:
                use = "required" if attribute.low else "optional"
                body += f'<xs:attribute name="{attribute.name}" type="{attribute.type}" use="{use}"/>'
            body += '<xs:anyAttribute processContents="skip"/>' * own.is_open
            if base := (own.base.name if own.base else own.text):
                kind = "simpleContent" if own.text else "complexContent"
                body = f'<xs:{kind}><xs:extension base="{base}">{body}</xs:extension></xs:{kind}>'
            return f'<xs:complexType name="{own.name}" mixed="{str(own.mixed).lower()}">{body}</xs:complexType>'

        substitutes = (declared(head.substitutes[0], f'substitutionGroup="{head.name}"') for head in self._globals)
        return "".join([*map(declared, [self.root, *self._globals]), *substitutes, *map(defined, self.types)])

    def message(self):
        root = etree.Element(qualified(self.namespace, "Root"), nsmap={"m": self.namespace} if self.namespace else None)
        self._fill(root, self.root)
        return etree.tostring(root, encoding="utf-8")

    def _fill(self, xml, element):
        own, is_nil = element.type, element.nillable and self._chance(0.4)
        if is_nil:
            xml.set(f"{{{XSI}}}nil", "true")
        if not isinstance(own, Type):
            if not is_nil:
                xml.text = self.random.choice(SIMPLE[own or "xs:string"]) or None
                if own is None and self._chance(0.5):
                    etree.SubElement(xml, "free", {"any": "thing"}).tail = "tail"
            return
        if self._chance(0.5 if own.derived else 0.05):
            own = self.random.choice([own, *own.derived])
            xml.set(f"{{{XSI}}}type", f"m:{own.name}" if self.namespace else own.name)
        for part in filter(None, (own.base, own)):
            for attribute in part.attributes:
                if attribute.low or self._chance(0.6):
                    xml.set(attribute.name, self.random.choice(SIMPLE[attribute.type]))
            if part.is_open and self._chance(0.5):
                xml.set("{urn:other}extra", self.random.choice(TEXTS))
            if part.group and not is_nil:
                self._particle(xml, part.group)
        if own.text and not is_nil:
            xml.text = self.random.choice(SIMPLE[own.text]) or None
        if own.mixed and not is_nil:
            xml.text = self.random.choice(TEXTS) or None
            for child in xml:
                child.tail = self.random.choice(TEXTS) or None

    def _particle(self, xml, part):
        for _ in range(self.random.randint(part.low, part.high)):
            if isinstance(part, Group):
                for inner in part.parts if part.kind == "sequence" else [self.random.choice(part.parts)]:
                    self._particle(xml, inner)
            elif part.name == "*":
                etree.SubElement(etree.SubElement(xml, "{urn:other}any"), "inside").text = "text"
            else:
                chosen = self.random.choice([part, *(part.substitutes or ())])
                self._fill(etree.SubElement(xml, qualified(self.namespace, chosen.name)), chosen)

    def decisions(self):
        """With so few terms, many members compete for one. Some decisions cannot apply, which the planner says."""
        decided = {}
        for own in self.types:
            members = {element.name: element.type for element in own.elements}
            members |= {f"@{attribute.name}": attribute.type for attribute in own.attributes}
            if not own.base and (own.text or own.mixed):
                members["text()"] = "xs:string"
            entry = {"class": f"r:C{self.random.randrange(3)}"} if self._chance(0.5) else {}
            if self._chance(0.15):
                entry["constants"] = [{"property": self._property(), "value": "A"}]
            if len(members) > 1 and self._chance(0.2):
                entry["joins"] = {"{{{}}}-{{{}}}".format(*self.random.sample(sorted(members), 2)): self._property()}
            decided |= {own.name: entry} if entry else {}
            decided |= {
                f"{own.name}/{name}": self._decision(kind) for name, kind in members.items() if self._chance(0.7)
            }
        return decided

    def _property(self):
        return f"r:p{self.random.randrange(8)}"

    def _decision(self, content):
        link = self.random.choice([self._property(), {"property": self._property(), "where": {"r:p0": "A"}}])
        entry = {"property": self._property(), "links": [link] * self._chance(0.3)}
        if isinstance(content, Type):
            inside = [element.name for element in content.elements] + [f"@{a.name}" for a in content.attributes]
            if self._chance(0.4):
                entry = {"flatten": True, "links": entry["links"]}
            elif inside and self._chance(0.3):
                entry["value"] = self.random.choice(inside)
        elif self._chance(0.4):
            entry = self.random.choice(
                [
                    entry | {"codes": {"A": "a", "7": "a", "true": "b"}},
                    entry | {"individuals": {"A": "r:A", "0": "r:Zero"}},
                    entry | {"reference": "https://example.org/thing/{}"},
                    entry | {"language": "en"},
                    {"split": "{one:1}{rest}", "parts": {"one": self._property(), "rest": self._property()}},
                ]
            )
        if self._chance(0.1):
            entry["marker"] = {"property": self._property(), "value": self.random.choice("AB")}
        if self._chance(0.1):
            entry["count"] = self._property()
        return entry
