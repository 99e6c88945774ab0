"""Read a case: a schema, an ontology, and the mapping that people made between them."""

import csv
import io
from collections import defaultdict
from pathlib import Path

import msgspec
from msgspec import Struct

from st4rt_annot.errors import InputError
from st4rt_annot.mapping.model import Route
from st4rt_annot.textfile import read_text

_COLUMNS = ("type", "member", "links", "target")
_UNKNOWN_LINKS = "?"


class Item(Struct, frozen=True):
    """A type or a member, by local names, with all its right answers."""

    type: str
    member: str  # empty for the type itself
    targets: tuple[str, ...]
    chains: tuple[Route, ...]  # the answers that have links, where these are known

    @property
    def name(self) -> str:
        return f"{self.type}/{self.member}" if self.member else self.type


class Case(Struct, frozen=True):
    name: str
    schemas: tuple[Path, ...]
    ontologies: tuple[Path, ...]
    samples: tuple[Path, ...]
    items: tuple[Item, ...]


class _Files(Struct):
    schema: list[str]
    ontology: list[str]
    samples: list[str] = []


def read_case(folder: Path) -> Case:
    described = folder / "case.json"
    for file in (described, folder / "gold.tsv"):
        if not file.is_file():
            raise InputError(f"has no {file.name}", cure="A case holds case.json and gold.tsv.", file=folder)
    try:
        files = msgspec.json.decode(read_text(described), type=_Files)
    except msgspec.DecodeError as error:
        cure = 'It needs lists of files under "schema" and "ontology", and may have one under "samples".'
        raise InputError(f"cannot be read: {error}", cure=cure, file=described) from None
    schemas, ontologies, samples = (
        tuple(folder / name for name in names) for names in (files.schema, files.ontology, files.samples)
    )
    return Case(folder.resolve().name, schemas, ontologies, samples, _read_gold(folder / "gold.tsv"))


def _read_gold(file: Path) -> tuple[Item, ...]:
    rows = csv.DictReader(io.StringIO(read_text(file)), delimiter="\t", restval="")
    rows.fieldnames = [name.strip().lower() for name in rows.fieldnames or ()]
    cure = f"Give tab-separated rows under a header with {', '.join(_COLUMNS)}."
    if missing := [column for column in _COLUMNS if column not in rows.fieldnames]:
        raise InputError(f"has no column {missing[0]}", cure=cure, file=file, line=1)
    answers = defaultdict(list)
    for row in rows:
        owner, member, links, target = (row[column].strip() for column in _COLUMNS)
        if owner and target:
            answers[owner, member].append((*links.split(), target))
        elif owner or member or target:
            raise InputError("has a row without a type or a target", cure=cure, file=file, line=rows.line_num)
    if not answers:
        raise InputError("has no rows", cure=cure, file=file)
    return tuple(
        Item(
            owner,
            member,
            tuple(dict.fromkeys(route[-1] for route in routes)),
            tuple(route for route in routes if len(route) > 1 and _UNKNOWN_LINKS not in route),
        )
        for (owner, member), routes in answers.items()
    )
