"""The datatype that a value gets, and the spellings that RDF tools leave alone."""

from msgspec.structs import replace

from st4rt_annot.mapping.model import Meaning
from st4rt_annot.names import XSD
from st4rt_annot.schema.model import SimpleType

_INTEGERS = """integer long int short byte nonNegativeInteger positiveInteger nonPositiveInteger negativeInteger
unsignedLong unsignedInt unsignedShort unsignedByte""".split()  # noqa: SIM905
_TIME = r"([01][0-9]|2[0-3]):[0-9]{2}:[0-9]{2}"
_DATE = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"

# Written in what Python, Java and XPath expressions have in common.
_STABLE: dict[str | None, str] = {
    None: r"[\s\S]+",
    **{XSD + name: r"0|-?[1-9][0-9]*" for name in _INTEGERS},
    XSD + "decimal": r"-?(0|[1-9][0-9]*)\.[0-9]{0,5}[1-9]",
    XSD + "boolean": r"true|false",
    XSD + "date": _DATE,
    XSD + "time": _TIME,
    XSD + "dateTime": f"{_DATE}T{_TIME}",
    XSD + "anyURI": r"[!-~]+",
}
_ALSO_TYPED = """float double duration dayTimeDuration yearMonthDuration dateTimeStamp gYear gYearMonth gMonth gMonthDay
gDay base64Binary hexBinary""".split()  # noqa: SIM905
_TYPED = {*_STABLE, *(XSD + name for name in _ALSO_TYPED)}


def with_datatype(meaning: Meaning, simple: SimpleType | None) -> Meaning:
    """Give a meaning its member's XSD type, unless it says what form the value takes. Strings get none."""
    if meaning.datatype == XSD + "string":
        return replace(meaning, datatype=None)
    if meaning.datatype or meaning.language or meaning.codes or meaning.reference or not simple:
        return meaning
    return replace(meaning, datatype=XSD + simple.builtin) if XSD + simple.builtin in _TYPED else meaning


def stable_spelling(meaning: Meaning) -> str | None:
    """An expression for the texts that the meaning alone gives back unchanged; None if there is no such guarantee."""
    return None if meaning.codes or meaning.reference else _STABLE.get(meaning.datatype)
