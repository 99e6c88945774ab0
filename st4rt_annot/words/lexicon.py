"""Read names as the words they mean, with a glossary and with what the names at hand reveal."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from msgspec import Struct

from st4rt_annot.errors import InputError
from st4rt_annot.textfile import read_text
from st4rt_annot.words.split import singular, singulars, split_name, split_text

Words = tuple[str, ...]
Abbreviations = dict[Words, Words]

FILLERS = frozenset({"has", "have", "is", "are", "of", "the", "a", "an", "and", "or"})
_PLAIN = FILLERS.union(
    split_name("as at be been by can for from if in into it its may must not on should such that their these this to"),
    split_name("used was when where whether which will with"),
)
_PROSE_LETTERS = 200
_INTRODUCED = re.compile(r"\(([A-Z]{2,6})s?\)")
_LONGEST_RUN = 30  # letters; anything longer is no compound


class Glossary(Struct, frozen=True):
    abbreviations: Abbreviations
    kin: list[Words]  # groups of words that schemas use for much the same
    opposites: list[Words]  # which vectors take for alike, since they occur in the same places


def read_glossary(files: Iterable[Path] = ()) -> Glossary:
    glossary = Glossary({}, [], [])
    for file in (Path(__file__).with_name("glossary.txt"), *files):
        for number, line in enumerate(read_text(file).splitlines(), 1):
            entry = line.partition("#")[0].strip()
            short, _, long = map(singulars, entry.partition("="))
            group = [*map(singulars, re.split("[~/]", entry))]
            if 1 <= len(short) <= 2 and long:
                glossary.abbreviations[short] = long
            elif len(group) > 1 and all(len(word) == 1 for word in group):
                (glossary.kin if "~" in entry else glossary.opposites).append(tuple(word for (word,) in group))
            elif entry:
                cure = "Write `pax = passenger` for a meaning, `coach ~ wagon` for kin, `up / down` for opposites."
                raise InputError(f"cannot read `{entry[:80]}`", cure=cure, file=file, line=number)
    return glossary


class Lexicon:
    def __init__(self, names: Iterable[str], glossary: Abbreviations, is_word: Callable[[str], bool]) -> None:
        self._glossary, self._is_word = glossary, is_word
        self._seen = {singular(word) for name in set(names) for word in split_name(name)}
        self._seen.update(short[0] for short in glossary)
        self._parts = cache(self._find_parts)
        self.words, self.prose = cache(self._read), cache(self._read_prose)

    def _read_prose(self, text: str) -> Words:
        """The distinct words that a text begins with, but for those that any text has."""
        written = [singular(word) for word in split_text(text[:_PROSE_LETTERS])]
        words = self._expanded(written) + written
        return tuple(
            dict.fromkeys(word for word in words if len(word) > 1 and word not in _PLAIN and not word.isdigit())
        )

    def _read(self, name: str) -> Words:
        words = self._expanded([singular(part) for word in split_name(name) for part in self._parts(word)])
        if len(words) > 1 and words[-1] == "no":  # `LotNo`, but not `NoOptions`
            words[-1] = "number"
        return tuple(words)

    def _expanded(self, written: list[str]) -> list[str]:
        words: list[str] = []
        place = 0
        while place < len(written):
            length = 2 if tuple(written[place : place + 2]) in self._glossary else 1
            words += self._glossary.get(tuple(written[place : place + length]), (written[place],))
            place += length
        return words

    def _find_parts(self, word: str) -> Words:
        """Take run-together words such as `OFFICIALNAME` or `SOLIM` apart, into at most three."""
        plain = singular(word)
        if not 4 <= len(word) <= _LONGEST_RUN or word.isdigit() or self._is_word(plain) or (plain,) in self._glossary:
            return (word,)
        cuts = range(2, len(word) - 1)
        ways: list[Words] = [(word[:cut], word[cut:]) for cut in cuts]
        ways += [(word[:one], word[one:two], word[two:]) for one in cuts for two in cuts if two - one > 2 and one > 2]
        possible = [way for way in ways if all(map(self._is_part, way))]
        return max(possible, key=self._plausibility, default=(word,))

    def _is_part(self, part: str) -> bool:
        return singular(part) in self._seen or (len(part) > 3 and self._is_word(part))

    def _plausibility(self, parts: Words) -> tuple[int, int, int]:
        return -len(parts), sum(singular(part) in self._seen for part in parts), min(map(len, parts))


def meaningful(words: Words) -> Words:
    """Without fillers and numbers, unless that leaves nothing."""
    return tuple(word for word in words if word not in FILLERS and not word.isdigit()) or words


def initials(words: Words) -> str:
    return "".join(word[0] for word in words)


def spelled_out(texts: Iterable[str]) -> Abbreviations:
    """The abbreviations that prose introduces, as in `Dynamic Purchase System (DPS)`."""
    found: Abbreviations = {}
    for text in texts:
        for match in _INTRODUCED.finditer(text):
            short = match[1].lower()
            before = meaningful(tuple(map(singular, split_text(text[max(0, match.start() - 120) : match.start()]))))
            if initials(before[-len(short) :]) == short:
                found.setdefault((short,), before[-len(short) :])
    return found
