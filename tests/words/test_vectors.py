"""The default model and its cache, files of word vectors, and `vectors train`."""

import gzip

import huggingface_hub
import numpy as np
import pytest
from gensim.models import FastText, KeyedVectors, fasttext

from st4rt_annot.words import minilm
from st4rt_annot.words.vectors import open_vectors
from tests.matching.support import annotate, first, rdf_class, xsd_type
from tests.projects import PREBOOKING, TRAVEL, entries
from tests.support import run

GLOVE = "zug 1.0 0.1 0.0\ntrain 1.0 0.0 0.0\npreis 0.0 1.0 0.1\nprice 0.0 1.0 0.0\ntrip 0.0 0.0 1.0\n"
WORD2VEC = "5 3\n" + GLOVE
WORDS = ["train", "railway", "banana", ""]


def annotate_example(out, *options, status=0):
    return run("annotate", PREBOOKING, "--ontology", TRAVEL, "--out", out, *options, status=status)


def test_the_model_puts_related_words_close():
    train, railway, banana, nothing = open_vectors(None).embed(WORDS)
    assert train @ railway > train @ banana + 0.2
    assert not nothing.any()


@pytest.mark.parametrize("damage", ["none", "empty", "cut", "flipped", "another's", "unwritable"])
def test_no_state_of_the_cache_changes_a_vector(tmp_path, monkeypatch, damage):
    monkeypatch.setenv("ST4RT_ANNOT_CACHE", str(tmp_path))
    cold = open_vectors(None).embed(WORDS)
    (file,) = (tmp_path / "vectors").iterdir()
    open_vectors(None).embed(["four", "other", "words", "here"])
    (other,) = set(file.parent.iterdir()) - {file}
    content = file.read_bytes()
    contents = {"empty": b"", "cut": content[:-2], "flipped": content[:-1] + b"\x55", "another's": other.read_bytes()}
    file.write_bytes(contents.get(damage, content))
    if damage == "unwritable":
        monkeypatch.setenv("ST4RT_ANNOT_CACHE", str(other))
    assert np.array_equal(open_vectors(None).embed(WORDS), cold)


def test_a_model_that_cannot_be_had_is_an_error_that_names_the_offline_way(tmp_path, monkeypatch):
    def offline(*arguments, **options):
        raise OSError

    monkeypatch.delenv(minilm.FOLDER_VARIABLE, raising=False)
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", offline)
    message = annotate_example(tmp_path / "out", status=2).stderr
    assert "cannot be downloaded" in message
    assert minilm.FOLDER_VARIABLE in message


def test_the_model_can_come_from_a_folder_and_damage_there_is_named(tmp_path, monkeypatch):
    expected = open_vectors(None).embed(WORDS)
    for file in map(minilm._model_file, ("onnx/model_quantized.onnx", "tokenizer.json")):
        (tmp_path / file.name).write_bytes(file.read_bytes())
    monkeypatch.setenv(minilm.FOLDER_VARIABLE, str(tmp_path))
    monkeypatch.setenv("ST4RT_ANNOT_CACHE", str(tmp_path / "cache"))
    assert np.array_equal(open_vectors(None).embed(WORDS), expected)
    (tmp_path / "model_quantized.onnx").write_bytes(b"half a download")
    assert "model_quantized.onnx: is damaged" in annotate_example(tmp_path / "out", status=2).stderr


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("glove.txt", GLOVE.encode()),
        ("windows.txt", GLOVE.replace("\n", "\r\n").encode("utf-8-sig")),
        ("word2vec.vec", WORD2VEC.encode()),
        ("word2vec.vec.gz", gzip.compress(WORD2VEC.encode())),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.parametrize("method", ["ranker", "routes"])
def test_a_file_of_vectors_matches_words_of_another_language(tmp_path, name, content, method):
    (tmp_path / name).write_bytes(content)
    schema, ontology = xsd_type("Trip", Zug="string", Preis="string"), rdf_class("Trip", price="string", train="string")
    found = annotate(tmp_path, schema, ontology, "--vectors", tmp_path / name, "--method", method)
    assert (first(found["Trip/Zug"]), first(found["Trip/Preis"])) == ("train", "price")


def test_binary_word2vec_and_fasttext_are_read(tmp_path):
    (tmp_path / "text.vec").write_text(WORD2VEC)
    KeyedVectors.load_word2vec_format(str(tmp_path / "text.vec")).save_word2vec_format(tmp_path / "w.bin", binary=True)
    assert np.allclose(open_vectors(tmp_path / "w.bin").embed(["train", "unknown"]), [[1, 0, 0], [0, 0, 0]])
    model = FastText([["train", "price"]], vector_size=4, min_count=1, bucket=50, workers=1)
    fasttext.save_facebook_model(model, str(tmp_path / "f.bin"))
    assert open_vectors(tmp_path / "f.bin").embed(["train", "trains"]).any(axis=1).all()


@pytest.mark.parametrize("content", ["", "plain prose here", "9 3\n" + GLOVE, "900000000 300\n", GLOVE + "odd 1 2\n"])
def test_a_bad_file_of_vectors_is_named(tmp_path, content):
    (tmp_path / "bad.vec").write_text(content)
    message = annotate_example(tmp_path / "out", "--vectors", tmp_path / "bad.vec", status=2).stderr
    assert "bad.vec: cannot be read as word vectors" in message


def test_training_adds_words_and_keeps_those_it_started_from(tmp_path):
    (tmp_path / "start.vec").write_text(WORD2VEC)
    (tmp_path / "manual.txt").write_text("The railjet is a train.")
    inputs = ("--vectors", tmp_path / "start.vec", "--text", tmp_path / "manual.txt")
    for name in ("one.bin", "two.bin"):
        assert "9 words, 4 of them new" in run("vectors", "train", *inputs, "--out", tmp_path / name).stdout
    assert (tmp_path / "one.bin").read_bytes() == (tmp_path / "two.bin").read_bytes()
    trained = open_vectors(tmp_path / "one.bin")
    assert trained.knows("railjet")
    assert np.allclose(trained.embed(["train", "price"]), [[1, 0, 0], [0, 1, 0]])
    assert "is an input too" in run("vectors", "train", *inputs, "--out", tmp_path / "start.vec", status=2).stderr


def test_vectors_trained_on_the_example_match_it(tmp_path):
    sample = PREBOOKING.parent / "messages/family.xml"
    run("vectors", "train", PREBOOKING, "--ontology", TRAVEL, "--sample", sample, "--out", tmp_path / "own.bin")
    annotate_example(tmp_path / "out", "--vectors", tmp_path / "own.bin", "--method", "routes")
    assert first(entries(tmp_path / "out")["Passenger/BirthDate"]) == "dateOfBirth"
