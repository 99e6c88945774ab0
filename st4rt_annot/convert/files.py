"""Find and read the messages that a command was given, and write its results."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from io import BufferedIOBase, BytesIO
from pathlib import Path

from st4rt_annot.errors import InputError

# What is held whole takes memory: up to 100 times the size of a message, and 15 times that of a graph.
MAX_MESSAGE_BYTES = 64 * 2**20
MAX_GRAPH_BYTES = 256 * 2**20
STANDARD_INPUT = Path("-")

Input = bytes | str | os.PathLike[str] | BufferedIOBase  # the content, a path, or a file opened in binary mode


def name_of(source: Input) -> str:
    return "input" if isinstance(source, bytes | BufferedIOBase) else os.fspath(source)


@contextmanager
def _opened(source: Input) -> Iterator[BufferedIOBase]:
    if isinstance(source, BufferedIOBase):
        yield source
    elif isinstance(source, str) and source.lstrip().startswith(("<", "@prefix")):
        raise TypeError("A str is taken for a path. Give content as bytes.")
    else:
        with BytesIO(source) if isinstance(source, bytes) else Path(source).open("rb") as file:
            yield file


def read_whole(source: Input, limit: int = MAX_MESSAGE_BYTES) -> tuple[bytes, str]:
    """The content, and its name for messages."""
    if not isinstance(content := source, bytes):
        with _opened(source) as file:
            content = file.read(limit + 1)
    if len(content) > limit:
        cure = "Split it. Only lift without --check (lift_to in Python) takes input of any size."
        raise InputError(f"is larger than {limit // 2**20} MB", cure=cure, file=name_of(source))
    return content, name_of(source)


@contextmanager
def rewindable(source: Input) -> Iterator[BufferedIOBase]:
    """The input as a file that can be read twice. What comes through a pipe is copied to a temporary one."""
    with _opened(source) as file:
        if file.seekable() and not file.tell():
            yield file
            return
        from shutil import copyfileobj
        from tempfile import TemporaryFile

        with TemporaryFile() as copy:
            copyfileobj(file, copy)
            copy.seek(0)
            yield copy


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


@contextmanager
def staged(path: Path) -> Iterator[Callable[[str], object]]:
    """Write a file piece by piece. It appears only when it is complete."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        with partial.open("x", encoding="utf-8", newline="") as file:
            yield file.write
        partial.replace(path)
    except OSError as error:
        is_ours = error.filename in (None, str(partial))
        raise OSError(error.errno, error.strerror, str(path) if is_ours else error.filename) from None
    finally:
        partial.unlink(missing_ok=True)
