"""Find the messages that a command was given, and write its results."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from st4rt_annot.errors import InputError


def find_messages(paths: Iterable[Path], suffixes: tuple[str, ...] = (".xml",)) -> dict[Path, Path]:
    """Each file, with its name below the folder that it was found in."""
    found: dict[Path, Path] = {}
    for path in paths:
        if not path.is_dir():
            found[path] = Path(path.name)
            continue
        files = sorted(file for file in path.rglob("*") if file.suffix.lower() in suffixes and file.is_file())
        if not files:
            raise InputError(f"holds no {' or '.join(suffixes)} file", cure="Name a folder that does.", file=path)
        found |= {file: file.relative_to(path) for file in files}
    return found


def outputs_for(inputs: dict[Path, Path], out: Path | None, suffix: str) -> list[tuple[Path, Path | None]]:
    """Each input with the file for its result, which never replaces an input or another result."""
    if out is None:
        return [(path, None) for path in inputs]
    targets = {path: out / name.with_suffix(suffix) for path, name in inputs.items()}
    taken = {path.resolve(): f"the input {path}" for path in inputs}
    for path, target in targets.items():
        if other := taken.get(target.resolve()):
            cure = "Choose another --out, or run the command for each folder."
            raise InputError(f"its result would replace {other}", cure=cure, file=path)
        taken[target.resolve()] = f"that of {path}"
    return list(targets.items())


@contextmanager
def staged(path: Path) -> Iterator[Callable[[str], object]]:
    """Write a file piece by piece. It appears only when it is complete."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        with partial.open("x", encoding="utf-8", newline="") as file:
            yield file.write
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
