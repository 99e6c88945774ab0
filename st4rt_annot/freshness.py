"""Tell whether an output folder is up to date, without reading the mapping or importing what renders it."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from st4rt_annot.locations import PACKAGE, TEMPLATES
from st4rt_annot.output import digest, digest_of_file, read_manifest

_INPUT_SUFFIXES = (".java", ".xsd", ".xml")  # what we read from a folder that a mapping names


def fingerprint(mapping_path: Path, mapping_content: bytes, inputs: Iterable[Path]) -> dict[str, Any]:
    """Digests of all that the output depends on. They are the same on every machine."""
    folder = mapping_path.parent.resolve()
    files = {relative(path, folder): _digest_of_input(path) for path in inputs}
    return {"tool": _digest_of_tool(), "mapping": digest(mapping_content), "files": files}


def recorded_if_fresh(mapping_path: Path, out: Path, group: str) -> dict[str, Any] | None:
    """What the last run recorded, if neither its inputs nor the files of the group have changed since."""
    manifest = read_manifest(out)
    try:
        recorded: dict[str, Any] = manifest["inputs"]
        inputs = [(mapping_path.parent / name).resolve() for name in recorded["files"]]
        current = fingerprint(mapping_path, mapping_path.read_bytes(), inputs)
        fresh = manifest["complete"] and current.items() <= recorded.items()
        written = manifest["files"][group].items()
    except (KeyError, TypeError, AttributeError):
        return None
    return recorded if fresh and all(digest_of_file(f"{out}/{name}") == known for name, known in written) else None


def relative(path: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # on another Windows drive
        return path.as_posix()


def _digest_of_input(path: Path) -> str | None:
    return _digest_of_folder(path, _INPUT_SUFFIXES) if path.is_dir() else digest_of_file(path)


def _digest_of_tool() -> str:
    """Of the code itself, since an install from git changes without a new version number."""
    return digest(f"{_digest_of_folder(PACKAGE, ('.py',))} {_digest_of_folder(TEMPLATES, ('',))}".encode())


def _digest_of_folder(top: Path, suffixes: tuple[str, ...]) -> str:
    start = len(str(top))
    listing = sorted(
        f"{folder[start:]}/{name} {digest_of_file(f'{folder}/{name}')}".replace(os.sep, "/")
        for folder, _, names in os.walk(top)
        for name in names
        if name.endswith(suffixes)
    )
    return digest(os.fsencode("\n".join(listing)))
