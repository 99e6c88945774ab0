"""Read a small text file that a person wrote."""

import json
from pathlib import Path

from st4rt_annot.errors import InputError


def read_text(file: Path) -> str:
    content = file.read_bytes()
    try:
        return content.decode(json.detect_encoding(content)).replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError("is not UTF-8 text", cure="Save it as UTF-8.", file=file, line=line) from None
