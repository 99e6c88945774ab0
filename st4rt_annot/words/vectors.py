"""Vectors for words and short texts: from the default model, or from a file of word vectors."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


class Vectors(Protocol):
    def knows(self, word: str) -> bool:
        """Whether it is a whole word of the language."""
        ...

    def embed(self, texts: Sequence[str]) -> Floats:
        """A row of length 1 for each text; of length 0 where nothing is known about it."""
        ...


def open_vectors(file: Path | None) -> Vectors:
    if file:
        from st4rt_annot.words.wordfile import WordFile

        return WordFile(file)
    from st4rt_annot.words.minilm import MiniLm

    return MiniLm()


def unit(rows: NDArray[np.floating]) -> Floats:
    lengths = np.linalg.norm(rows, axis=-1, keepdims=True)
    return np.asarray(rows / np.maximum(lengths, 1e-9), dtype=np.float32)
