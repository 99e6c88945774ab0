"""Arguments of the Python API that take one value or many."""

from collections.abc import Iterable
from pathlib import Path

Names = str | Iterable[str]
Paths = Path | str | Iterable[Path | str]


def names_in(given: Names) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)


def paths_in(given: Paths) -> tuple[Path, ...]:
    return (Path(given),) if isinstance(given, Path | str) else tuple(map(Path, given))
