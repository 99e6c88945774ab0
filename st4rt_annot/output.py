"""Put rendered files on disk, so that a failed run leaves nothing half written and nobody else's file is touched.

A manifest in the output folder lists the files that are ours, with their digests. It says `complete` only when all of
them are in place.
"""

import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import Any, BinaryIO

from st4rt_annot.console import log
from st4rt_annot.errors import InputError

MANIFEST = ".st4rt-annot.json"
_STAGING = ".st4rt-annot.staging"


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:32]


def digest_of_file(path: Path | str) -> str | None:
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123 - making a Path takes longer than reading the file
            return digest(file.read())
    except (FileNotFoundError, NotADirectoryError):
        return None


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write piece by piece. It takes the place of `path` only when it is complete."""
    path = path.resolve()  # so that a symbolic link stays one
    path.parent.mkdir(parents=True, exist_ok=True)
    staged = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        with staged.open("xb") as file:
            yield file
        if path.exists():
            shutil.copymode(path, staged)
        staged.replace(path)
    except OSError as error:
        if error.filename not in (None, str(staged)):
            raise
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        staged.unlink(missing_ok=True)


def write_atomically(path: Path, content: bytes) -> None:
    """Also safe against a loss of power, for what cannot be generated again."""
    with replacing(path) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other runs away from a file or folder. The lock lies elsewhere, so that it is never committed."""
    from getpass import getuser
    from tempfile import gettempdir

    from filelock import FileLock

    owner = os.getuid() if hasattr(os, "getuid") else getuser()
    with FileLock(Path(gettempdir(), f"st4rt-annot-{owner}-{digest(os.fsencode(path.resolve()))}.lock")):
        yield


def read_manifest(out: Path) -> dict[str, Any]:
    """What the last run recorded. A damaged manifest counts as none."""
    with suppress(OSError, ValueError, TypeError, KeyError, AttributeError):
        manifest: dict[str, Any] = json.loads((out / MANIFEST).read_bytes())
        if all(_stays_inside(name) for group in manifest["files"].values() for name in group.keys()):  # noqa: SIM118
            return manifest
    return {"files": {}}


def drift(out: Path, group: str, files: dict[str, bytes]) -> dict[str, str]:
    """For each file that publishing would touch, whether it is missing, differs or is stale."""
    found = {name: digest_of_file(out / name) for name in files}
    changes = {name: "differs" if found[name] else "is missing" for name in files if found[name] != digest(files[name])}
    earlier = read_manifest(out)["files"].get(group, {})
    return changes | {name: "is stale" for name in earlier if name not in files and (out / name).exists()}


@contextmanager
def publishing(
    out: Path, groups: dict[str, dict[str, bytes]], inputs: dict[str, Any], edits: dict[Path, bytes]
) -> Iterator[dict[str, str]]:
    """Stage the files that changed, run the block, then move them in and remove the groups' stale files.

    Whatever can fail for lack of space does so before the first file in `out` is replaced. `edits` are to files
    elsewhere, each of which is replaced whole or not at all. Yields the drift.
    """
    with locked(out):
        earlier = read_manifest(out)["files"]
        files = {name: content for group in groups.values() for name, content in group.items()}
        _refuse_outside(out, files)
        changes = {name: change for group in groups for name, change in drift(out, group, groups[group]).items()}
        _refuse_foreign(out, [name for name in changes if changes[name] == "differs"], earlier)
        digests = {group: {name: digest(content) for name, content in groups[group].items()} for group in groups}
        unfinished = {"complete": False, "files": earlier | {g: earlier.get(g, {}) | digests[g] for g in groups}}
        finished = {"complete": True, "inputs": inputs, "files": earlier | digests}
        moves = [(name, files[name]) for name in changes if name in files]
        moves = [(MANIFEST, _encoded(unfinished)), *moves, (MANIFEST, _encoded(finished))]
        staging = out / _STAGING
        shutil.rmtree(staging, ignore_errors=True)
        try:
            staging.mkdir(parents=True)
            _stage(staging, out, moves)
            yield changes
            for path, content in edits.items():
                write_atomically(path, content)
            _set_aside_edited_tables(out, changes, earlier)
            (staging / "0").replace(out / MANIFEST)
            _remove(out, (name for name in changes if name not in files))
            for folder in {(out / name).parent for name, _ in moves}:
                folder.mkdir(parents=True, exist_ok=True)
            for number, (name, _) in enumerate(moves[1:], 1):
                (staging / str(number)).replace(out / name)
        finally:
            shutil.rmtree(staging, ignore_errors=True)


def _encoded(manifest: dict[str, Any]) -> bytes:
    return (json.dumps(manifest, indent=1, sort_keys=True) + "\n").encode()


def _stage(staging: Path, out: Path, moves: list[tuple[str, bytes]]) -> None:
    for number, (name, content) in enumerate(moves):
        try:
            (staging / str(number)).write_bytes(content)
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(out / name)) from None


def _stays_inside(name: str) -> bool:
    return not name.startswith("/") and ".." not in name.split("/") and "\\" not in name and ":" not in name


def _refuse_outside(out: Path, names: Iterable[str]) -> None:
    for name in names:
        if not _stays_inside(name):
            raise InputError(f"{name} would lie outside this folder", cure="Use plain names.", file=out)


def _refuse_foreign(out: Path, replaced: list[str], earlier: dict[str, dict[str, str]]) -> None:
    for name in replaced:
        if not any(name in group for group in earlier.values()):
            cure = f"Move it away, or choose another --out. ({MANIFEST} lists the files that are; keep it with them.)"
            raise InputError("is in the way, and is not known to be generated", cure=cure, file=out / name)


def _set_aside_edited_tables(out: Path, changes: dict[str, str], earlier: dict[str, dict[str, str]]) -> None:
    """People edit the SSSOM table where it is, and a build may run before they have imported it."""
    written = {name: known for group in earlier.values() for name, known in group.items()}
    for name in changes:
        if name.endswith(".tsv") and digest_of_file(out / name) not in (None, written.get(name)):
            kept = (out / name).with_suffix(f".edited-{str(digest_of_file(out / name))[:6]}.tsv")
            (out / name).replace(kept)
            log.warning("%s was edited, and is kept as %s. Import it with `st4rt-annot sssom`.", out / name, kept.name)


def _remove(out: Path, names: Iterable[str]) -> None:
    for name in names:
        if (out / name).parent.resolve().is_relative_to(out.resolve()):
            (out / name).unlink(missing_ok=True)
            with suppress(OSError):  # a folder that is not empty stays
                for folder in PurePosixPath(name).parents[:-1]:
                    (out / folder).rmdir()
