"""The knowledge folder: a format marker, and one JSON file for each source, so that a team's commits merge."""

import os
import re
from pathlib import Path
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from st4rt_annot.errors import InputError
from st4rt_annot.freshness import relative
from st4rt_annot.knowledge.model import FORMAT, Source
from st4rt_annot.output import digest, locked, write_atomically
from st4rt_annot.textfile import decode

MARKER = "knowledge.json"
SOURCES = "sources"

Outcome = Literal["learned", "replaced", "known", "empty"]

_Stored = TypeVar("_Stored")


class _Marker(Struct):
    format: int


def read_knowledge(folder: Path) -> list[Source]:
    return list(_read_sources(folder).values())


def store(folder: Path, sources: dict[Path, Source]) -> dict[Path, Outcome]:
    """Add each source under its path. It replaces what that path taught before; a copy of a known one is left out."""
    with locked(folder):
        is_new = not (folder / MARKER).exists() and not (folder / SOURCES).exists()
        if is_new:
            write_atomically(folder / MARKER, _encoded(_Marker(FORMAT)))
        lessons = {file: _lesson(source) for file, source in _read_sources(folder).items()}
        outcomes: dict[Path, Outcome] = {}
        for path, source in sources.items():
            file, lesson = _file_for(path, folder), _lesson(source)
            if lessons.get(file) == lesson:
                outcomes[path] = "known"
            elif source == Source(source.name) or lesson in lessons.values():
                outcomes[path] = "known" if lesson in lessons.values() else "empty"
                file.unlink(missing_ok=True)
                lessons.pop(file, None)
            else:
                outcomes[path] = "replaced" if file in lessons else "learned"
                write_atomically(file, _encoded(source))
                lessons[file] = lesson
        return outcomes


def _read_sources(folder: Path) -> dict[Path, Source]:
    if not (folder / MARKER).is_file():
        cure = "Name a folder that `st4rt-annot learn SOURCE --into DIR` has made, or give `learn` a new one."
        raise InputError(f"is no knowledge folder: it has no {MARKER}", cure=cure, file=folder)
    found = _decoded(folder / MARKER, _Marker, f'Restore it. It holds {{"format": {FORMAT}}} and no more.').format
    if found != FORMAT:
        raise InputError(f"has format {found}, not {FORMAT}", cure="Upgrade st4rt-annot.", file=folder / MARKER)
    files = sorted((folder / SOURCES).glob("[!.]*.json"), key=lambda file: file.name)
    return {file: _decoded(file, Source, "Restore it, or delete it and learn its source again.") for file in files}


def _decoded(file: Path, shape: type[_Stored], cure: str) -> _Stored:
    try:
        return msgspec.json.decode(decode(file.read_bytes(), file), type=shape)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"is damaged: {error}", cure=cure, file=file) from None


def _encoded(stored: Struct) -> bytes:
    return msgspec.json.format(msgspec.json.encode(stored), indent=1) + b"\n"


def _lesson(source: Source) -> str:
    return digest(msgspec.json.encode(replace(source, name="")))


def _file_for(path: Path, folder: Path) -> Path:
    """Named by the way from the folder to the source, which is the same in every checkout of one repository."""
    path = path.resolve()
    way = relative(path, folder.resolve())
    stem = re.sub(r"[^a-z0-9]+", "-", path.stem.lower())[:40].strip("-") or "source"
    return folder / SOURCES / f"{stem}-{digest(os.fsencode(way))[:12]}.json"
