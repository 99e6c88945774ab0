"""The default model, all-MiniLM-L6-v2, run by ONNX Runtime. It is downloaded once, and its results are cached."""

import hashlib
import json
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from st4rt_annot.console import log, progress
from st4rt_annot.errors import InputError
from st4rt_annot.locations import cache_folder
from st4rt_annot.output import write_atomically
from st4rt_annot.words.vectors import Floats, unit

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"  # the ranker's weights were fitted to this one
FOLDER_VARIABLE = "ST4RT_ANNOT_MODEL"
_NETWORK, _TOKENIZER = "onnx/model_quantized.onnx", "tokenizer.json"
_DIMENSIONS = 384
_MAX_TOKENS = 32
_BATCH_TOKENS = 512
_CACHED_FILES = 200

_OFFLINE = (
    f"To work offline, copy {_NETWORK} and {_TOKENIZER} from https://huggingface.co/{REPOSITORY} into a folder and set"
    f" {FOLDER_VARIABLE} to it. Or give word vectors of your own with --vectors."
)


class MiniLm:
    def __init__(self) -> None:
        self._network = _model_file(_NETWORK)
        tokenizer_file = _model_file(_TOKENIZER)
        try:
            tokenizer = Tokenizer.from_file(str(tokenizer_file))
        except Exception as error:  # the library has no error class of its own
            raise _damaged(tokenizer_file) from error
        tokenizer.padding = None
        self._tokenizer = tokenizer.compile()

    def knows(self, word: str) -> bool:
        return self._tokenizer.token_to_id(word) is not None

    def embed(self, texts: Sequence[str]) -> Floats:
        # A quantized vector depends slightly on its batch. Caching whole lists keeps warm runs equal to cold ones.
        distinct = sorted(set(texts))
        request = json.dumps([REVISION, self._network.stat().st_size, _MAX_TOKENS, _BATCH_TOKENS, distinct]).encode()
        file = cache_folder() / "vectors" / hashlib.sha256(request).hexdigest()
        content = _read_cached(file)
        if content is None:
            content = self._run(distinct).astype("<f2").tobytes()
            _write_cached(file, content)
        rows = np.frombuffer(content, "<f2").reshape(-1, _DIMENSIONS)
        row_of = {text: row for row, text in enumerate(distinct)}
        return rows[[row_of[text] for text in texts]].astype(np.float32)

    def _run(self, texts: list[str]) -> Floats:
        tokens = [_shortened(list(encoding.ids)) for encoding in self._tokenizer.encode_batch(texts)]
        vectors = np.zeros((len(texts), _DIMENSIONS), np.float32)
        with progress("Reading names", len(texts)) as advance:
            for rows in _batches(tokens):
                ids = np.array([tokens[row] for row in rows], np.int64)
                inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
                vectors[rows] = unit(self._session.run(None, inputs)[0].mean(axis=1))
                advance(len(rows))
        vectors[[not text for text in texts]] = 0
        return vectors

    @cached_property
    def _session(self) -> Any:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        options.intra_op_num_threads = min(4, os.cpu_count() or 1)
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            return onnxruntime.InferenceSession(self._network, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # its error classes share no base
            raise _damaged(self._network) from error


def _shortened(ids: list[int]) -> list[int]:
    return ids if len(ids) <= _MAX_TOKENS else [*ids[: _MAX_TOKENS - 1], ids[-1]]


def _batches(tokens: list[list[int]]) -> Iterator[list[int]]:
    """Rows of equal length go together, so that no time is spent on padding."""
    by_length = sorted(range(len(tokens)), key=lambda row: len(tokens[row]))
    for length, group in groupby(by_length, key=lambda row: len(tokens[row])):
        rows, size = list(group), _BATCH_TOKENS // length
        yield from (rows[start : start + size] for start in range(0, len(rows), size))


def _model_file(name: str) -> Path:
    if folder := os.environ.get(FOLDER_VARIABLE):
        for file in (Path(folder, name), Path(folder, Path(name).name)):
            if file.is_file():
                return file
        raise InputError(f"{FOLDER_VARIABLE} names this folder, which lacks {name}", cure=_OFFLINE, file=folder)
    from huggingface_hub import constants

    # Looking there directly spares every run the import of an HTTP client.
    cached = Path(constants.HF_HUB_CACHE, "models--" + REPOSITORY.replace("/", "--"), "snapshots", REVISION, name)
    return cached if cached.is_file() else _download(name)


def _download(name: str) -> Path:
    from huggingface_hub import hf_hub_download

    log.info(f"Downloading {name} of {REPOSITORY}. This happens once.")
    try:
        return Path(hf_hub_download(REPOSITORY, name, revision=REVISION))
    except Exception as error:  # whatever its HTTP client raises
        problem = f"the model {REPOSITORY} is not on this machine, and cannot be downloaded ({type(error).__name__})"
        raise InputError(problem, cure=_OFFLINE) from error


def _damaged(file: Path) -> InputError:
    return InputError("is damaged", cure=f"Delete it, and it is downloaded again. {_OFFLINE}", file=file)


def _read_cached(file: Path) -> bytes | None:
    with suppress(OSError):
        stored = file.read_bytes()
        if stored[:32] == _checksum(file, stored[32:]):
            return stored[32:]
    return None


def _write_cached(file: Path, content: bytes) -> None:
    with suppress(OSError):  # a cache that cannot be written only costs time
        write_atomically(file, _checksum(file, content) + content)
        for old in sorted(file.parent.iterdir(), key=lambda path: path.stat().st_mtime)[:-_CACHED_FILES]:
            old.unlink()


def _checksum(file: Path, content: bytes) -> bytes:
    return hashlib.sha256(file.name.encode() + content).digest()
