"""What can be said about values without keeping them: their shapes, their magnitudes and their data class."""

import math
import re
from collections import Counter
from typing import Literal

DataClass = Literal["number", "bag of words", "identifier", "text"]

MOSTLY = 0.8  # the share of its values that decides what a column is, and the paper's bar for a good fit
STEPS = 2**14  # of the scale that numbers are rounded to
STEPS_PER_E = 200  # so neighbouring steps are 0.5% apart
SHAPE_LENGTH = 24
CUT = "…"  # ends a shape that was too long

_NUMBER = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?", re.ASCII)
_DATE_TIME = re.compile(r"\d{4}-\d\d-\d\dT", re.ASCII)
_REPEATED_LETTER = re.compile(r"a(?=a)|A(?=A)")
_DIGIT_RUN = re.compile(r"99+")


class _CharacterKinds(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        if character.isalpha():
            kind = "A" if character.isupper() else "a"
        else:
            kind = "9" if character.isdecimal() else " " if character.isspace() else character
        self[code] = kind
        return kind


_KINDS = _CharacterKinds()


def shape_of(value: str) -> str:
    """`Via Roma 12` has the shape `Aa Aa 99`: a run of letters shrinks to one, and every digit is a nine."""
    shape = _REPEATED_LETTER.sub("", value.translate(_KINDS))
    return shape if len(shape) <= SHAPE_LENGTH else shape[:SHAPE_LENGTH] + CUT


def outline_of(shape: str) -> str:
    """A shape without the lengths of its numbers."""
    return _DIGIT_RUN.sub("9", shape)


def spellings_of(value: str) -> tuple[str, ...]:
    """What another standard's value has to equal. One that has a moment where this has a day describes the same."""
    return (value, value[:10]) if _DATE_TIME.match(value) else (value.casefold(),)


def step_of(value: str) -> int | None:
    """Round a number to a logarithmic scale, on which a telephone number keeps two digits. None for any other text."""
    if not _NUMBER.fullmatch(value):
        return None
    middle = STEPS // 2
    return round(middle + max(1 - middle, min(middle - 1, math.asinh(100 * float(value)) * STEPS_PER_E)))


def data_class_of(values: Counter[str]) -> DataClass:
    """Sort a column into the four classes of Pomp et al., who did it by hand."""
    size = values.total()
    if sum(count for value, count in values.items() if _NUMBER.fullmatch(value)) >= MOSTLY * size:
        return "identifier" if _are_numeric_codes(values) else "number"
    if sum(len(value.split()) * count for value, count in values.items()) >= 6 * size:
        return "text"
    return "bag of words" if 3 * len(values) <= size else "identifier"


def _are_numeric_codes(values: Counter[str]) -> bool:
    """Quantities have no leading zeros, and long ones differ in length."""
    if not all(value.isdecimal() for value in values):
        return False
    lengths = {len(value) for value in values}
    return any(len(value) > 1 and value[0] == "0" for value in values) or (len(lengths) == 1 and min(lengths) >= 5)
