"""Whether a text fits its built-in type, and whether two texts are the same value."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, time
from decimal import Decimal
from functools import cache

from st4rt_annot.convert.terms import XML_SPACE, text_of
from st4rt_annot.names import XSD
from st4rt_annot.specs.spec_format import Content

_ZONE = r"(Z|[+-]\d\d:\d\d)?"
_DATE = r"-?\d{4,}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])"
_TIME = r"([01]\d|2[0-4]):[0-5]\d:[0-5]\d(\.\d+)?"
_DECIMAL = r"[+-]?(\d+(\.\d*)?|\.\d+)"
XML_NAME = r"[^\x00-\x40\[-^`{-\x7f][^\x00-,/:-@\[-^`{-\x7f]*"  # any character beyond ASCII passes
_NUMBERS = {
    **dict.fromkeys(("integer", "long", "int", "short", "byte"), r"[+-]?\d+"),
    **dict.fromkeys(("unsignedLong", "unsignedInt", "unsignedShort", "unsignedByte"), r"\+?\d+"),
    **dict.fromkeys(("float", "double"), _DECIMAL + r"([eE][+-]?\d+)?|[+-]?INF|NaN"),
    "nonNegativeInteger": r"\+?\d+|-0+",
    "positiveInteger": r"\+?0*[1-9]\d*",
    "nonPositiveInteger": r"-\d+|\+?0+",
    "negativeInteger": r"-0*[1-9]\d*",
    "decimal": _DECIMAL,
}
_NAMES = {**dict.fromkeys(("ID", "IDREF", "NCName"), XML_NAME), "NMTOKEN": r"[^\x00-,/;-@\[-^`{-\x7f]+"}
_SPELLINGS = {
    **_NUMBERS,
    **_NAMES,
    "boolean": "true|false|1|0",
    "date": _DATE + _ZONE,
    "time": _TIME + _ZONE,
    "dateTime": f"{_DATE}T{_TIME}{_ZONE}",
    "duration": r"-?P(?=.)(\d+Y)?(\d+M)?(\d+D)?(T(?=.)(\d+H)?(\d+M)?(\d+(\.\d+)?S)?)?",
}
EXACT_NUMBERS = frozenset(_NUMBERS) - {"float", "double"}
_MAX_EXPONENT = 400  # beyond any xs:double; such a number is not written out

Check = Callable[[str], object]  # true for a text that fits
tokens_of = re.compile(f"[^{XML_SPACE}]+").findall


@cache
def _spelling(builtin: str) -> Check:
    return re.compile(rf"\s*({_SPELLINGS[builtin]})\s*", re.ASCII).fullmatch


def check_of(content: Content) -> Check | None:
    """A test of the built-in type and the enumeration. Other facets are left to the XSD validator."""
    builtin = content.builtin or ""
    fits: Check
    if content.codes and (builtin in _NAMES or builtin not in _SPELLINGS):
        codes = frozenset(" ".join(tokens_of(code)) for code in content.codes)

        def fits(text: str) -> bool:
            return text in codes or " ".join(tokens_of(text)) in codes
    elif builtin in _SPELLINGS:
        fits = _spelling(builtin)
    else:
        return None
    return (lambda text: fits(text) or all(map(fits, tokens_of(text)))) if content.is_list else fits


def expectation(content: Content) -> str:
    return "one of the schema's codes" if content.codes else f"a valid xs:{content.builtin}"


def canonical(text: str, builtin: str | None) -> str | None:
    """One spelling for each number or boolean, with no exponent and never rounded. None for any other text."""
    if not (builtin and (builtin in _NUMBERS or builtin == "boolean") and _spelling(builtin)(text)):
        return None
    value = value_of(text, builtin)
    if not isinstance(value, Decimal):
        return str(value)
    if abs(value.adjusted()) > _MAX_EXPONENT:
        return None
    digits = f"{value:f}" if value else "0"
    return digits.rstrip("0").rstrip(".") if "." in digits else digits


def builtin_of(term: str) -> str | None:
    """The XSD type of a typed literal."""
    if term[-1] != ">" or term[0] != '"':
        return None
    return term[term.rindex('"') :].partition(f"^^<{XSD}")[2][:-1] or None


def stands_for(term: str, wanted: str) -> bool:
    """Whether a typed literal is the number or boolean that a literal of the mapping spells in another way."""
    if wanted[0] != '"' or not (builtin := builtin_of(term)):
        return False
    value = canonical(text_of(term), builtin)
    # The mapping's `12.0` is also the xs:int 12.
    return value is not None and value == canonical(text_of(wanted), "double" if builtin in _NUMBERS else builtin)


def spelled_for(term: str, number: str) -> str:
    """The text of a literal for a member of this numeric type: as it is, unless only another spelling fits."""
    text, fits = text_of(term), _spelling(number)
    if fits(text):
        return text
    plain = canonical(text, builtin_of(term))
    return plain if plain and fits(plain) else text


def value_of(text: str, builtin: str | None) -> object:
    """Something that is equal for all spellings of a value: `1.50` and `1.5`, or one instant in two time zones."""
    text = " ".join(tokens_of(text))
    with suppress(ValueError, ArithmeticError):
        if builtin in _NUMBERS and (number := Decimal(text)).is_finite():
            return number
        if builtin in ("dateTime", "time"):
            return (datetime if builtin == "dateTime" else time).fromisoformat(text)
    return {"1": "true", "0": "false"}.get(text, text) if builtin == "boolean" else text
