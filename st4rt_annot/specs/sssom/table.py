"""The SSSOM/TSV file: a YAML head in comment lines, then rows whose cells stay text in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import yaml
from msgspec import Struct
from msgspec.structs import astuple

from st4rt_annot.errors import InputError
from st4rt_annot.mapping.file import MAX_BYTES
from st4rt_annot.mapping.yaml_text import parse
from st4rt_annot.textfile import decode, read_limited

FORMAT = 1
_FORMAT_NOTE = "st4rt-annot table format="  # in the head's `other`

# What a spreadsheet could take for a formula, a number, a date or a truth value. An apostrophe goes before it.
_NOT_SURELY_TEXT = re.compile(r"[\W\d_]|(true|false)\s*$|[a-z]{3,9}\W*\d[\W\d]*$", re.IGNORECASE)


class Row(Struct, frozen=True):
    subject_id: str = ""
    subject_label: str = ""  # the key, as in the mapping file
    predicate_id: str = ""
    predicate_modifier: str = ""
    object_id: str = ""
    mapping_justification: str = ""
    comment: str = ""
    links: str = ""  # the properties before `object_id`, between bars
    details: str = ""  # the entry's other fields, as JSON
    seal: str = ""


class Table(Struct, frozen=True):
    curie_map: dict[str, str]
    rows: dict[int, Row]  # by line


def as_text(cell: str) -> str:
    return "'" + cell if _NOT_SURELY_TEXT.match(cell) else cell


def table_text(head: dict[str, Any], rows: Iterable[Row]) -> str:
    text = io.StringIO()
    metadata = yaml.safe_dump(
        head | {"other": f"{_FORMAT_NOTE}{FORMAT}"}, sort_keys=False, allow_unicode=True, width=10**6
    )
    text.writelines(f"#{line}\n" for line in metadata.splitlines())
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerow(Row.__struct_fields__)
    writer.writerows(map(astuple, rows))
    return text.getvalue()


def read_table(path: Path) -> Table:
    records = _records(decode(read_limited(path, MAX_BYTES, "Split the table."), path), path)
    head: list[str] = []
    line, cells = next(records, (1, []))
    while cells and cells[0].startswith("#"):
        head += [""] * (line - 1 - len(head)) + [cells[0][1:]]
        line, cells = next(records, (line, []))
    names = _column_names(cells, path, line)
    curie_map, is_ours = _metadata("\n".join(head), path)
    if (is_ours or "seal" in names) and (lost := [name for name in ("links", "details") if name not in names]):
        problem = f"has lost its column {lost[0]}, without which its rows mean something else"
        raise InputError(problem, cure="Edit the table with a tool that keeps all columns.", file=path, line=line)
    rows = {}
    for line, cells in records:
        if any(cell.strip() for cell in cells[len(names) :]):
            cure = "Put a cell that holds a tab in double quotes."
            raise InputError("the row has more cells than there are columns", cure=cure, file=path, line=line)
        named = {name: cell.strip() for name, cell in zip(names, cells, strict=False) if name in Row.__struct_fields__}
        rows[line] = Row(**named | {"comment": named.get("comment", "").removeprefix("'")})
    return Table(curie_map, rows)


def _records(text: str, path: Path) -> Iterator[tuple[int, list[str]]]:
    """The rows that hold anything, each with its first line. The head is among them, as spreadsheets quote it too."""
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    reader = csv.reader(io.StringIO(text, newline=None), delimiter="\t", strict=True)
    line = 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        cure = "Separate cells with tabs. Put one that holds a quote in quotes, and double the quotes inside it."
        raise InputError("the row's double quotes do not pair up", cure=cure, file=path, line=line) from None


def _column_names(cells: list[str], path: Path, line: int) -> list[str]:
    names = [cell.strip().lower().replace(" ", "_") for cell in cells]
    if "object_id" not in names or not {"subject_id", "subject_label"} & set(names):
        cure = "Save the table as text with tabs between the cells, and the column names in its first row."
        problem = "has no tab-separated columns subject_id and object_id"
        raise InputError(problem, cure=cure, file=path, line=line)
    if twice := [name for name in Row.__struct_fields__ if names.count(name) > 1]:
        raise InputError(f"has the column {twice[0]} twice", cure="Keep one of the two.", file=path, line=line)
    return names


def _metadata(head: str, path: Path) -> tuple[dict[str, str], bool]:
    """The prefixes, and whether st4rt-annot wrote the table."""
    metadata = (parse(head, path) if head.strip() else None) or {}
    curie_map = metadata.get("curie_map") or {} if isinstance(metadata, dict) else None
    if not isinstance(curie_map, dict) or not all(isinstance(namespace, str) for namespace in curie_map.values()):
        cure = "The lines that start with # are YAML, in which curie_map gives each prefix its namespace."
        raise InputError("its head is not SSSOM metadata", cure=cure, file=path, line=1)
    _, is_ours, found = str(metadata.get("other")).partition("|")[0].partition(_FORMAT_NOTE)
    if is_ours and found != str(FORMAT):
        problem = f"has format {found}, and this release reads format {FORMAT}"
        raise InputError(problem, cure="Upgrade st4rt-annot.", file=path)
    return dict(curie_map), bool(is_ours)
