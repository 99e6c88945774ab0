"""Validate a message against the XSDs that its spec carries."""

import re
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lxml import etree

from st4rt_annot.errors import InputError
from st4rt_annot.specs.spec_format import Spec
from st4rt_annot.xmlfile import SAFE_PARSING

Fault = tuple[int | None, str]  # a line, and what is wrong there
Validator = Callable[[etree._Element], list[Fault]]

_NAMESPACE = re.compile(r"\{[^{}\s]*[:/][^{}\s]*\}")


class _Embedded(etree.Resolver):
    def __init__(self, documents: dict[str, str]) -> None:
        self._documents = documents

    def resolve(self, url: str | None, public_id: str | None, context: Any, /) -> Any:
        # Whatever the spec does not carry is empty, so that nothing is looked for on disk or on the network.
        name = (url or "").rpartition("/")[2]
        return self.resolve_string(self._documents.get(name, "<absent/>"), context, base_url=name)


def validator_of(spec: Spec) -> Validator:
    documents = {f"{number}.xsd": text for number, text in enumerate(spec.schemas())}
    parser = etree.XMLParser(**SAFE_PARSING)
    parser.resolvers.add(_Embedded(documents))
    try:
        schema = etree.XMLSchema(etree.fromstring(documents.get("0.xsd", ""), parser, base_url="0.xsd"))
    except etree.LxmlError:
        return _tolerant_validator(documents, spec.name)

    def validate(root: etree._Element) -> list[Fault]:
        return [] if schema.validate(root) else [(fault.line, _plain(fault.message)) for fault in schema.error_log]

    return validate


def _tolerant_validator(documents: dict[str, str], spec: str) -> Validator:
    """For what libxml2 refuses: XSD 1.1, and schemas that break a rule of XSD 1.0."""
    from tempfile import TemporaryDirectory

    import xmlschema

    with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        for name, text in documents.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        try:
            schema = xmlschema.XMLSchema11(Path(folder, "0.xsd"), validation="lax", allow="sandbox", defuse="always")
        except (xmlschema.XMLSchemaException, OSError, SyntaxError) as error:
            cause = str(error).partition("\n")[0]
            cure = "Mend the XSDs, and generate the spec again."
            raise InputError(f"its schema cannot be used for validation: {cause}", cure=cure, file=spec) from None

    def validate(root: etree._Element) -> list[Fault]:
        faults = schema.iter_errors(root)  # type: ignore[arg-type]  # it takes lxml's elements too
        return [(fault.sourceline, _plain(f"{fault.path}: {fault.reason or fault.message}")) for fault in faults]

    return validate


def _plain(message: str) -> str:
    return " ".join(_NAMESPACE.sub("", message).split())
