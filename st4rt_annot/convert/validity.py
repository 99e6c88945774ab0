"""Validate a message against the XSDs that its spec carries."""

import re
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from lxml import etree

from st4rt_annot.errors import InputError
from st4rt_annot.names import XS, local_of
from st4rt_annot.specs.spec_format import Spec
from st4rt_annot.xmlfile import SAFE_PARSING, parse_xml_bytes

Fault = tuple[int | None, str]  # a line, and what is wrong there
_Validate = Callable[[etree._Element], list[Fault]]

MANY_SUBSTITUTES = 500  # NeTEx has 1,500 and SIRI 120

_NAMESPACE = re.compile(r"\{[^{}\s]*[:/][^{}\s]*\}")


class _Embedded(etree.Resolver):
    def __init__(self, documents: dict[str, str]) -> None:
        self._documents = documents

    def resolve(self, url: str | None, public_id: str | None, context: Any, /) -> Any:
        # Whatever the spec does not carry is empty, so that nothing is looked for on disk or on the network.
        name = (url or "").rpartition("/")[2]
        return self.resolve_string(self._documents.get(name, "<absent/>"), context, base_url=name)


class Validator:
    def __init__(self, spec: Spec) -> None:
        self._spec = spec.name
        self._documents = {f"{number}.xsd": text for number, text in enumerate(spec.schemas())}
        has_many = sum(text.count(" substitutionGroup=") for text in self._documents.values()) > MANY_SUBSTITUTES
        self._groups = _Groups(self._documents) if has_many else None
        self._validate: _Validate | None = None

    def faults(self, root: etree._Element) -> list[Fault]:
        has_grown = self._groups and self._groups.admit(local_of(str(inner.tag)) for inner in root.iter())
        if has_grown or self._validate is None:
            self._validate = _strict_validator(self._groups.documents() if self._groups else self._documents)
        if self._validate is None:
            self._validate, self._groups = _tolerant_validator(self._documents, self._spec), None
        return self._validate(root)


class _Groups:
    """Substitution groups with only the elements that messages have used, which leaves their verdicts as they are.

    libxml2 needs 14 s for the automata of NeTEx's full groups.
    """

    def __init__(self, documents: dict[str, str]) -> None:
        self._roots = {name: parse_xml_bytes(text.encode(), name) for name, text in documents.items()}
        self._left_out: dict[str, list[tuple[etree._Element, str]]] = {}  # by local name, each with its heads
        for root in self._roots.values():
            for member in root.findall(f"{{{XS}}}element[@substitutionGroup]"):
                namesakes = self._left_out.setdefault(member.get("name", "").strip(), [])
                namesakes.append((member, member.attrib.pop("substitutionGroup", "")))

    def admit(self, names: Iterable[str]) -> bool:
        """Put these elements and their heads back into their groups. Returns whether any was left out."""
        pending, before = list(set(names)), len(self._left_out)
        while pending:
            for member, heads in self._left_out.pop(pending.pop(), ()):
                member.set("substitutionGroup", heads)
                pending += [head.rpartition(":")[2] for head in heads.split()]
        return len(self._left_out) < before

    def documents(self) -> dict[str, str]:
        return {name: etree.tostring(root, encoding="unicode") for name, root in self._roots.items()}


def _strict_validator(documents: dict[str, str]) -> _Validate | None:
    parser = etree.XMLParser(**SAFE_PARSING)
    parser.resolvers.add(_Embedded(documents))
    try:
        schema = etree.XMLSchema(etree.fromstring(documents.get("0.xsd", ""), parser, base_url="0.xsd"))
    except etree.LxmlError:
        return None

    def validate(root: etree._Element) -> list[Fault]:
        return [] if schema.validate(root) else [(fault.line, _plain(fault.message)) for fault in schema.error_log]

    return validate


def _tolerant_validator(documents: dict[str, str], spec: str) -> _Validate:
    """For what libxml2 refuses: XSD 1.1, and schemas that break a rule of XSD 1.0."""
    from tempfile import TemporaryDirectory

    import xmlschema

    with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        for name, text in documents.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        try:
            entry = str(Path(folder, "0.xsd"))
            schema = xmlschema.XMLSchema11(entry, validation="lax", allow="sandbox", defuse="always")
        except (xmlschema.XMLSchemaException, OSError, SyntaxError) as error:
            cause = str(error).partition("\n")[0]
            cure = "Mend the XSDs, and generate the spec again."
            raise InputError(f"its schema cannot be used for validation: {cause}", cure=cure, file=spec) from None

    def validate(root: etree._Element) -> list[Fault]:
        faults = schema.iter_errors(xmlschema.XMLResource(root, allow="none"))  # type: ignore[arg-type]
        return [(fault.sourceline, _plain(f"{fault.path}: {fault.reason or fault.message}")) for fault in faults]

    return validate


def _plain(message: str) -> str:
    return " ".join(_NAMESPACE.sub("", message).split())
