"""From names to words."""

import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from st4rt_annot.errors import InputError
from st4rt_annot.words.lexicon import Lexicon, read_glossary, spelled_out
from st4rt_annot.words.split import singular, split_name

# Of three letters or more, since `AsBs` and `IDs` cannot both be read as they are meant.
WORDS = st.lists(st.text(string.ascii_lowercase, min_size=3, max_size=9), min_size=1, max_size=6)
STYLES = {
    "PascalCase": lambda words: "".join(map(str.title, words)),
    "camelCase": lambda words: words[0] + "".join(map(str.title, words[1:])),
    "snake_case": "_".join,
    "kebab-case": "-".join,
    "UPPER_CASE": lambda words: "_".join(words).upper(),
    "ACRONYMFirst": lambda words: words[0].upper() + "".join(map(str.title, words[1:])),
}


@pytest.mark.parametrize("style", STYLES)
@given(words=WORDS)
def test_any_style_of_name_gives_back_its_words(style, words):
    assert list(split_name(STYLES[style](words))) == words


@given(st.text(string.printable))
def test_no_letter_or_digit_is_lost_or_moved(name):
    assert "".join(split_name(name)) == "".join(filter(str.isalnum, name)).lower()


@given(st.text())
def test_any_text_splits_into_words_that_split_no_further(name):
    words = split_name(name)
    assert all(words)
    assert split_name(" ".join(words)) == words


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("XMLHttpIDs", "xml http ids"),
        ("@stop_id", "stop id"),
        ("Line2Ref", "line 2 ref"),
        ("GareDépart", "gare depart"),
        ("НомерПоезда", "номер поезда"),
    ],
)
def test_names_as_standards_write_them(name, words):
    assert " ".join(split_name(name)) == words


def test_plurals_are_undone_and_other_words_kept():
    words = ["stops", "facilities", "coaches", "addresses", "address", "status", "bus"]
    assert [*map(singular, words)] == ["stop", "facility", "coach", "address", "address", "status", "bus"]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("OFFICIALNAME", "official name"),
        ("DepStnCd", "departure station code"),
        ("SeatNo", "seat number"),
        ("NoSeats", "no seat"),
        ("passport", "passport"),
    ],
)
def test_abbreviations_and_run_together_words_are_read(name, words):
    known = {"official", "name", "seat", "pass", "port", "passport"}
    lexicon = Lexicon([name], read_glossary().abbreviations, known.__contains__)
    assert " ".join(lexicon.words(name)) == words


def test_documentation_teaches_its_abbreviations():
    texts = ["Use of a Dynamic Purchase System (DPS).", "Some other words (XYZ)."]
    assert spelled_out(texts) == {("dps",): ("dynamic", "purchase", "system")}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_users_glossary_wins_over_the_built_in_one(tmp_path, encoding):
    (tmp_path / "own.txt").write_bytes("DEP = depots  # ours\r\n\r\ncoach ~ wagon\r\nup / down\r\n".encode(encoding))
    glossary = read_glossary([tmp_path / "own.txt"])
    assert glossary.abbreviations["dep",] == ("depot",)
    assert (glossary.kin[-1], glossary.opposites[-1]) == (("coach", "wagon"), ("up", "down"))


def test_a_bad_line_of_a_glossary_is_named(tmp_path):
    (tmp_path / "own.txt").write_text("pax = passenger\nstn: station\n")
    with pytest.raises(InputError, match=r"own.txt:2: cannot read `stn: station`"):
        read_glossary([tmp_path / "own.txt"])
