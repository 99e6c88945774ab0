"""Read model files (JSON) and column files (JSON Lines)."""

import json
from collections.abc import Iterator
from io import StringIO
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from st4rt_annot.errors import InputError
from st4rt_annot.recommender.model import Model, Triple
from st4rt_annot.textfile import decode, read_limited

MAX_COLUMN_BYTES = 200_000_000
MAX_MODEL_BYTES = 5_000_000
MAX_MAPPED = 2000  # a Steiner tree takes a search for each

_MODEL = 'A model is {"triples": [["station", "has", "name"]], "mapped": ["name"]}.'
_COLUMN = 'Each line is {"label": "city", "values": ["Milano", "Roma"]}. Only `learn` needs the label.'

_Shape = TypeVar("_Shape")


class _WrittenModel(Struct):
    triples: tuple[Triple, ...] | None = None
    mapped: tuple[str, ...] | None = None


class WrittenColumn(Struct, frozen=True):
    values: list[str | bool | None]  # numbers arrive as they were spelled
    label: str | None = None
    source: str | None = None  # the table that it is from; by default, all of a file are from one

    @property
    def trimmed_label(self) -> str:
        return (self.label or "").strip()

    @property
    def texts(self) -> list[str]:
        return [value if isinstance(value, str) else json.dumps(value) for value in self.values if value is not None]


def read_model(path: Path) -> Model:
    written = _parsed(_text(path, MAX_MODEL_BYTES), _WrittenModel, _MODEL, path)
    if written.triples is None and written.mapped is None:
        raise InputError("is no model: it has neither triples nor mapped", cure=_MODEL, file=path)
    mapped = tuple(sorted(set(written.mapped or ())))
    if len(mapped) > MAX_MAPPED:
        raise InputError(f"maps more than {MAX_MAPPED} concepts", cure="Split it into several models.", file=path)
    return Model(tuple(sorted(written.triples or ())), mapped)


def read_columns(path: Path, labelled: bool) -> Iterator[WrittenColumn]:
    # Not splitlines: a JSON string may hold U+2028 as it is.
    for number, line in enumerate(StringIO(_text(path, MAX_COLUMN_BYTES), newline=None), 1):
        if line.strip():
            column = _parsed(line, WrittenColumn, _COLUMN, path, number)
            if labelled and not column.trimmed_label:
                raise InputError("the column has no label", cure=_COLUMN, file=path, line=number)
            yield column


def _text(path: Path, limit: int) -> str:
    return decode(read_limited(path, limit, "Split it into several files."), path)


def _parsed(text: str, shape: type[_Shape], cure: str, path: Path, line: int | None = None) -> _Shape:
    try:
        written = json.loads(text, parse_int=str, parse_float=str, parse_constant=lambda _: None)
        # Through bytes, which refuses the lone surrogates that JSON can escape but nothing can print.
        return msgspec.json.decode(msgspec.json.encode(written), type=shape)
    except json.JSONDecodeError as error:
        raise InputError(f"is not JSON: {error.msg}", cure=cure, file=path, line=line or error.lineno) from None
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise InputError(f"cannot be read: {error}", cure=cure, file=path, line=line) from None
