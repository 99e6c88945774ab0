"""Read an input file up to a size, and take its bytes as text."""

import json
from pathlib import Path

from st4rt_annot.errors import InputError


def read_limited(path: Path, limit: int, cure: str) -> bytes:
    if path.stat().st_size > limit:
        raise InputError(f"is larger than {limit // 10**6} MB", cure=cure, file=path)
    return path.read_bytes()


def decode(content: bytes, file: Path | str) -> str:
    """In any encoding of JSON, which YAML has too: UTF-8, UTF-16 or UTF-32, with or without a BOM."""
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError("is not UTF-8 text", cure="Save it as UTF-8.", file=file, line=line) from None


def read_text(path: Path) -> str:
    """A small file that a person wrote, with a line feed for each line end."""
    return decode(path.read_bytes(), path).replace("\r\n", "\n").replace("\r", "\n")
