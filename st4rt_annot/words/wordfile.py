"""Word vectors from a word2vec, GloVe or fastText file, read by gensim."""

import gzip
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from st4rt_annot.console import progress
from st4rt_annot.errors import InputError
from st4rt_annot.words.vectors import Floats, unit

_FASTTEXT = (793712314).to_bytes(4, "little")
_HEADER = re.compile(rb"(\d+) +(\d+)\s*\n")
_TEXT_ROW = re.compile(rb"\S+( +[-+.\de]+){2}", re.IGNORECASE)
_MOST_COMPRESSION = 1000
_CURE = "Give word2vec vectors (text or binary), GloVe text, or fastText .vec or .bin, in UTF-8, plain or as .gz."


class WordFile:
    def __init__(self, file: Path) -> None:
        try:
            with progress("Reading vectors"):
                self.keyed = _load(file)
        except (ValueError, EOFError, NotImplementedError, AssertionError, gzip.BadGzipFile) as error:
            raise InputError(f"cannot be read as word vectors: {error}", cure=_CURE, file=file) from None
        if not len(self.keyed) or not np.isfinite(self.keyed.vectors.sum()):
            raise InputError("holds no vectors, or some that are not numbers", cure=_CURE, file=file)

    def knows(self, word: str) -> bool:
        return self._spelling(word) in self.keyed.key_to_index

    def embed(self, texts: Sequence[str]) -> Floats:
        rows = np.zeros((len(texts), self.keyed.vector_size), np.float32)
        for row, text in enumerate(texts):
            for word in map(self._spelling, text.split()):
                if word in self.keyed:  # fastText has a vector for any word
                    rows[row] += unit(self.keyed[word])
        return unit(rows)

    def _spelling(self, word: str) -> str:
        return next((each for each in (word, word.title(), word.upper()) if each in self.keyed.key_to_index), word)


def _load(file: Path) -> Any:
    from gensim.models import KeyedVectors, fasttext

    is_packed = file.suffix == ".gz"
    with gzip.open(file) if is_packed else file.open("rb") as stream:
        start = stream.read(4096)
    name = str(file.resolve())  # gensim would fetch a name that looks like a URL
    if start.startswith(_FASTTEXT):
        return fasttext.load_facebook_vectors(name)
    unmarked = start.removeprefix(b"\xef\xbb\xbf")
    header = _HEADER.match(unmarked)
    is_text = bool(_TEXT_ROW.match(unmarked, header.end() if header else 0))
    if not header and not is_text:
        raise ValueError("it starts neither with two counts nor with a word and its numbers")
    # gensim takes memory for what the header says before it reads on.
    if header and int(header[1]) * int(header[2]) > file.stat().st_size * (_MOST_COMPRESSION if is_packed else 1):
        raise ValueError("it is shorter than its first line says")
    encoding = "utf-8-sig" if is_text else "utf-8"
    return KeyedVectors.load_word2vec_format(name, binary=not is_text, no_header=not header, encoding=encoding)
