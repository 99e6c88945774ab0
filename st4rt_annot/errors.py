"""The one error that users see, and the help that goes into it."""

from collections.abc import Iterable
from pathlib import Path


class InputError(Exception):
    """Bad input. The command line prints it without a traceback and exits with status 2."""

    def __init__(self, problem: str, *, cure: str, file: Path | str | None = None, line: int | None = None) -> None:
        self.problem, self.cure, self.file, self.line = problem, cure, file, line
        place = "" if file is None else f"{file}:{line}: " if line else f"{file}: "
        super().__init__(f"{place}{problem}\n  {cure}")


def did_you_mean(name: str, known: Iterable[str], otherwise: str) -> str:
    """Word a cure that offers the known names closest to a misspelt one."""
    from difflib import get_close_matches

    by_lower_case = {candidate.lower(): candidate for candidate in known}
    close = get_close_matches(name.lower(), by_lower_case, n=3)
    return f"Did you mean {' or '.join(by_lower_case[match] for match in close)}?" if close else otherwise
