"""Find the sources that the user named, read each by its kind, and add them to a knowledge folder."""

from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from st4rt_annot.arguments import Paths, paths_in
from st4rt_annot.console import progress
from st4rt_annot.errors import InputError
from st4rt_annot.knowledge.corpus import read_columns, read_model
from st4rt_annot.knowledge.folder import MARKER, Outcome, store
from st4rt_annot.knowledge.model import Source
from st4rt_annot.labeler.profile import Column, profile_of

_MAPPINGS = (".yaml", ".yml")
_GRAPHS = (".ttl", ".nt", ".nq", ".trig", ".rdf", ".owl", ".jsonld")
_COLUMNS = (".jsonl", ".ndjson")
_KINDS = "Name a mapping file (.yaml), annotated Java, an RDF graph (.ttl), a model (.json) or columns (.jsonl)."


class Lesson(Struct, frozen=True):
    path: Path
    outcome: Outcome
    source: Source


def learn(sources: Paths, *, into: Path | str) -> list[Lesson]:
    """Do what `st4rt-annot learn` does. Nothing is written unless every source can be read."""
    paths = list(dict.fromkeys(found for path in paths_in(sources) for found in _sources_in(path)))
    read = {}
    with progress("Learning", len(paths)) as advance:
        for path in paths:
            read[path] = _read(path)
            advance(1)
    return [Lesson(path, outcome, read[path]) for path, outcome in store(Path(into), read).items()]


def _sources_in(path: Path) -> list[Path]:
    """A folder stands for its mapping files if it has any, since the rest is then generated from them."""
    if not path.is_dir():
        return [path]
    files = sorted(_files_in(path))
    if mappings := [file for file in files if file.suffix in _MAPPINGS and file.stem.endswith("mapping")]:
        return mappings
    if any(file.suffix == ".java" for file in files):
        return [path]
    if data := [file for file in files if file.suffix.lower() in (".json", *_COLUMNS, *_GRAPHS)]:
        return data
    raise InputError("holds nothing to learn from", cure=_KINDS, file=path)


def _files_in(folder: Path) -> Iterable[Path]:
    if not (folder / MARKER).exists():
        for path in folder.iterdir():
            if not path.name.startswith(".") and not (path.is_dir() and path.is_symlink()):
                yield from _files_in(path) if path.is_dir() else [path]


def _read(path: Path) -> Source:
    suffix = ".java" if path.is_dir() else path.suffix.lower()
    if suffix == ".json":
        model = read_model(path)
        return Source(path.stem, models=(model,) if model.neighbours else ())
    if suffix in _COLUMNS:
        profiles = ((column, profile_of(column.texts)) for column in read_columns(path, labelled=True))
        columns = (Column(each.trimmed_label, profile, each.source or "") for each, profile in profiles if profile)
        return Source(path.stem, columns=tuple(columns))
    if suffix in _GRAPHS:
        from st4rt_annot.knowledge.graphs import learn_graph

        return learn_graph(path)
    if suffix in (*_MAPPINGS, ".java"):
        from st4rt_annot.knowledge.decided import learn_java, learn_mapping

        return learn_java(path) if suffix == ".java" else learn_mapping(path)
    cure = "List a message under `samples` in its mapping file, and learn that." if suffix == ".xml" else _KINDS
    raise InputError("is of no kind that can be learned from", cure=cure, file=path)
