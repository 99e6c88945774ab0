"""Give vectors to the words of a domain, by going on with word2vec's training on its documents."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from lxml import etree
from msgspec import Struct

from st4rt_annot.console import progress
from st4rt_annot.errors import InputError
from st4rt_annot.names import local_of
from st4rt_annot.ontology.model import Ontology
from st4rt_annot.output import write_atomically
from st4rt_annot.schema.model import Schema
from st4rt_annot.words.split import singular, split_text
from st4rt_annot.words.vectors import Vectors, unit
from st4rt_annot.words.wordfile import WordFile

_VALUE_LETTERS = 200


class Trained(Struct, frozen=True):
    words: int  # in the file
    learned: int  # of these, those that the starting vectors lacked


def schema_texts(schema: Schema) -> Iterator[str]:
    """Each name beside its documentation, so that an abbreviation stands among the words that explain it."""
    for owner in schema.types.values():
        yield f"{owner.name} {owner.documentation}"
        for member in owner.members:
            yield f"{owner.name} {member.label} {member.documentation}"
            codes = member.simple.codes if member.simple else ()
            yield from (f"{member.label} {code.value} {code.documentation}" for code in codes if code.documentation)


def ontology_texts(ontology: Ontology) -> Iterator[str]:
    return (" ".join((term.name, term.label, *term.synonyms, term.definition)) for term in ontology.terms.values())


def message_texts(root: etree._Element) -> Iterator[str]:
    """A message flattened: each value after the names on the way to it."""
    for element in root.iter(etree.Element):
        route = " ".join(local_of(str(step.tag)) for step in (*reversed([*element.iterancestors()][:3]), element))
        yield from (f"{route} {local_of(name)} {value[:_VALUE_LETTERS]}" for name, value in element.items())
        if text := (element.text or "").strip():
            yield f"{route} {text[:_VALUE_LETTERS]}"


def paragraphs(text: str) -> list[str]:
    return re.split(r"\n\s*\n", text)


def train_vectors(texts: Iterable[str], start: Vectors, out: Path, epochs: int) -> Trained:
    """Write word2vec's binary format. Known words keep their vectors, so the new ones settle in the same space."""
    from gensim.models import Word2Vec

    cut = ([singular(word) for word in split_text(text) if not word.isdigit()] for text in dict.fromkeys(texts))
    sentences = [sentence for sentence in cut if len(sentence) > 1]
    if not sentences:
        raise InputError("the inputs hold no words to train on", cure="Give a schema, an ontology or some text.")
    words = sorted({word for sentence in sentences for word in sentence})
    first = start.embed(words)
    # A second worker would make the result differ from run to run.
    model = Word2Vec(vector_size=first.shape[1], sg=1, min_count=1, sample=0, seed=1, workers=1)
    model.build_vocab(sentences)
    rows = np.array([model.wv.key_to_index[word] for word in words])
    has_vector, is_new = first.any(axis=1), np.array([not start.knows(word) for word in words])
    model.wv.vectors[rows[has_vector]] = first[has_vector]
    model.wv.vectors_lockf = np.zeros(len(words), np.float32)
    model.wv.vectors_lockf[rows[is_new]] = 1
    with progress("Training"):
        model.train(sentences, total_examples=len(sentences), epochs=epochs)

    table = dict(zip(words, unit(model.wv.vectors[rows]), strict=True))
    if isinstance(start, WordFile):
        table |= {word: row for word, row in zip(start.keyed.index_to_key, start.keyed.vectors, strict=True) if word}
    lines = (b"%s %s\n" % (word.encode(), row.astype("<f4").tobytes()) for word, row in table.items())
    write_atomically(out, b"".join((b"%d %d\n" % (len(table), first.shape[1]), *lines)))
    return Trained(len(table), int(is_new.sum()))
