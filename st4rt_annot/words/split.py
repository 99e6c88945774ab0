"""Cut names and prose into words."""

import re
import unicodedata
from functools import lru_cache

# Matched against a name's shape: A for a capital, a for any other letter, 0 for a digit. `AAa` is a plural, as in IDs.
_WORD_SHAPE = re.compile(r"AA+s(?![as])|A+(?![as])|A?[as]+|0+")


def _shape(character: str) -> str:
    if character.isalpha():
        return "A" if character.isupper() else "s" if character == "s" else "a"
    return "0" if character.isdigit() else " "


@lru_cache(maxsize=2**16)
def split_name(name: str) -> tuple[str, ...]:
    """The words of `PreBooking`, `stop_id` or `XMLHttpIDs`, in lower case and without accents."""
    plain = "".join(char for char in unicodedata.normalize("NFKD", name) if not unicodedata.combining(char))
    shape = "".join(map(_shape, plain))
    return tuple(plain[found.start() : found.end()].lower() for found in _WORD_SHAPE.finditer(shape))


def split_text(text: str) -> list[str]:
    return [word for token in text.split() if "://" not in token for word in split_name(token)]


@lru_cache(maxsize=2**16)
def singular(word: str) -> str:
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word[:-1]


def singulars(name: str) -> tuple[str, ...]:
    return tuple(map(singular, split_name(name)))


@lru_cache(maxsize=2**16)
def words_of(name: str) -> frozenset[str]:
    """Equal for names that differ only in style, in the order of their words, or in plurals."""
    return frozenset(singulars(name))


@lru_cache(maxsize=2**16)
def stem(word: str) -> str:
    """What `terminated` and `termination` have in common. It need not be a word."""
    return re.sub(r"(?<=\w{4})(ations?|ated|ates?|ating|ions?|ments?|ing|ed|al|e|y)$", "", singular(word))
