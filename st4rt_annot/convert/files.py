"""Read a message or a graph, whether it is given as a path, as bytes or as an open file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedIOBase, BytesIO
from pathlib import Path

from st4rt_annot.errors import InputError

# What is held whole takes many times its size in memory: see docs/converting.md.
MAX_MESSAGE_BYTES = 64_000_000
MAX_GRAPH_BYTES = 256_000_000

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
        try:
            file = BytesIO(source) if isinstance(source, bytes) else Path(source).open("rb")  # noqa: SIM115
        except OSError as error:
            cure = "Check the path and its permissions."
            raise InputError(f"cannot be opened: {error.strerror}", cure=cure, file=name_of(source)) from None
        with file:
            yield file


def read_whole(source: Input, limit: int = MAX_MESSAGE_BYTES) -> tuple[bytes, str]:
    """The content, and its name for messages."""
    if not isinstance(content := source, bytes):
        with _opened(source) as file:
            content = file.read(limit + 1)
    if len(content) > limit:
        cure = "Split it. Only lift without --check (lift_to in Python) takes input of any size."
        raise InputError(f"is larger than {limit // 10**6} MB", cure=cure, file=name_of(source))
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
