"""Word what is wrong with a message, in few lines however large it is."""

from lxml import etree

MAX_KINDS = 100  # of warnings that are listed


class Warnings:
    """Counts each kind of fault, so that memory does not grow with the message."""

    def __init__(self) -> None:
        self._first: dict[tuple[object, ...], tuple[int | None, str]] = {}
        self._counts: dict[tuple[object, ...], int] = {}
        self._unlisted = 0

    def add(self, element: etree._Element, problem: str, *kind: object) -> None:
        key = (element.tag, *kind) if kind else (element.tag, problem)
        if key in self._counts:
            self._counts[key] += 1
        elif len(self._counts) < MAX_KINDS:
            self._first[key], self._counts[key] = (element.sourceline, problem), 1
        else:
            self._unlisted += 1

    def lines(self, file: str) -> list[str]:
        lines = [
            f"{file}:{line}: {problem}" + (f" (and {more} more like it)" if (more := self._counts[key] - 1) else "")
            for key, (line, problem) in self._first.items()
        ]
        return [*lines, f"{file}: {self._unlisted} further faults"] if self._unlisted else lines


def excerpt(text: str) -> str:
    """A value as one short line."""
    text = " ".join(text.split())
    return f'"{text}"' if len(text) <= 80 else f'"{text[:77]}..."'
