"""Validate a message against the XSDs that its spec carries."""

import re
import warnings
from collections.abc import Callable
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
        self._prunes = sum(text.count(" substitutionGroup=") for text in self._documents.values()) > MANY_SUBSTITUTES
        self._names: set[str] = set()  # of the elements that the compiled schema is good for
        self._validate: _Validate | None = None

    def faults(self, root: etree._Element) -> list[Fault]:
        if self._prunes and not self._names.issuperset(names := {local_of(str(inner.tag)) for inner in root.iter()}):
            self._names |= names
            self._validate = None
        if self._validate is None:
            documents = _pruned(self._documents, self._names) if self._prunes else self._documents
            if not (validate := _strict_validator(documents)):
                validate, self._prunes = _tolerant_validator(self._documents, self._spec), False
            self._validate = validate
        return self._validate(root)


def _pruned(documents: dict[str, str], names: set[str]) -> dict[str, str]:
    """Take the elements that a message does not use out of their substitution groups, which leaves its verdict as is.

    libxml2 needs 14 s for the automata of NeTEx's full groups.
    """
    roots = {name: parse_xml_bytes(text.encode(), name) for name, text in documents.items()}
    members = [element for root in roots.values() for element in root.iterfind(f"{{{XS}}}element[@substitutionGroup]")]
    heads: dict[str, list[str]] = {}
    for member in members:
        own = heads.setdefault(member.get("name", "").strip(), [])
        own += [head.rpartition(":")[2] for head in member.get("substitutionGroup", "").split()]
    needed, pending = set(names), list(names)
    while pending:
        fresh = set(heads.get(pending.pop(), ())) - needed
        needed |= fresh
        pending += fresh
    for member in members:
        if member.get("name", "").strip() not in needed:
            del member.attrib["substitutionGroup"]
    return {name: etree.tostring(root, encoding="unicode") for name, root in roots.items()}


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
