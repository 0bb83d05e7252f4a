import pytest
from msgspec.structs import replace

from tests.summaries.making import draft
from yearline_models.summaries.checks import find_fault


def fault(text, without="", others=()):
    made = draft(text)
    kept = [i for i, word in enumerate(made.words) if word.text not in without.split()]
    return find_fault("Skelby", made, kept, others)


@pytest.mark.parametrize(
    ("text", "without", "expected"),
    [
        ("A storm destroyed the pier in 1990, killing twelve men.", ", killing twelve men", None),
        ("The mill did not close in 1990.", "not", "unhedged"),
        ("The mill didn't close in 1990.", "n't", "unhedged"),
        ("The mill probably closed in 1990.", "probably", "unhedged"),
        ("According to Smith, the mill closed in 1990.", "According to Smith ,", "unhedged"),
        ("The mill closed in 1990.", "in 1990", "undated"),
        ("In 1990 the police started an inquiry.", "an inquiry", "clipped"),
        ("In 1990 the mill moved to Leeds.", "Leeds", "clipped"),
        ("In 1990 Smith closed the mill.", "Smith", "clipped"),
        ("In 1990 the mill (a ruin) closed.", ")", "clipped"),
    ],
)
def test_a_shortened_sentence_must_keep_its_claim(text, without, expected):
    assert fault(text, without) == expected


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [("Smith", "Jones", "invented"), ("200", "300", "invented"), ("Smith", "Skelby", None)],
)
def test_names_and_numbers_come_from_the_entry_or_the_title(old, new, expected):
    made = draft("Smith hired 200 men in 1990.")
    words = tuple(replace(word, text=new) if word.text == old else word for word in made.words)
    assert find_fault("Skelby", replace(made, words=words), range(len(words)), []) == expected


def test_a_sentence_may_not_repeat_another():
    assert fault("The mill closed in 1990.", others=["In 1990 the old mill closed."]) == "repeated"
    assert fault("The mill closed in 1990.", others=["The mill closed in 1950."]) is None
