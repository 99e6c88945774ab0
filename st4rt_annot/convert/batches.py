"""Find the messages that a command was given, and give each a file for its result."""

from collections.abc import Container, Iterable, Iterator
from pathlib import Path

from st4rt_annot.errors import InputError

STANDARD_INPUT = Path("-")


def find_messages(
    paths: Iterable[Path], out: Path | None = None, suffixes: tuple[str, ...] = (".xml",)
) -> dict[Path, Path]:
    """Each file, with its name below the folder that it was found in. Hidden files and results are not messages."""
    found: dict[Path, Path] = {}
    for path in paths:
        if path == STANDARD_INPUT or not path.is_dir():
            found[path] = Path("message" if path == STANDARD_INPUT else path.name)
            continue
        files = sorted(file for file in _visible(path, out and out.resolve()) if file.suffix.lower() in suffixes)
        if not files:
            raise InputError(f"holds no {' or '.join(suffixes)} file", cure="Name a folder that does.", file=path)
        found |= {file: file.relative_to(path) for file in files}
    return found


def _visible(folder: Path, out: Path | None) -> Iterator[Path]:
    for path in folder.iterdir():
        if path.name.startswith("."):
            continue
        if not path.is_dir():
            yield path
        elif not path.is_symlink() and path.resolve() != out:
            yield from _visible(path, out)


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


def numbered(target: Path, count: int, taken: Container[Path | None], file: str) -> list[Path]:
    """The files for the messages of one graph. `taken` are those for the results of all graphs."""
    if count == 1:
        return [target]
    targets = [target.with_stem(f"{target.stem}-{number}") for number in range(1, count + 1)]
    if clash := next((path for path in targets if path in taken), None):
        problem = f"one of its {count} messages would replace {clash}, the result of another graph"
        raise InputError(problem, cure="Rename one of the two graphs.", file=file)
    return targets
