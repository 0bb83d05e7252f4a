"""Whom a "he" or "she" stands for, judged from the sentences before it without parsing them."""

import re
from collections.abc import Sequence

from yearline_models.events.lexicon import CONNECTIVES, RELATIONS, words

_LOOK_BACK = 8  # sentences
_NAME_WORD = r"[A-ZÀ-Þ][\w'’.-]*"
_NAME = re.compile(rf"{_NAME_WORD}(?: (?:(?:de|van|von|da|of|the) )?{_NAME_WORD})*")
_WORD = re.compile(r"[^\W\d_]+")
_PRONOUN = re.compile(r"\b(?:he|she|his|her|him)\b", re.IGNORECASE)
_POSSESSIVE = re.compile(r"['’]s?$")
_FRONTED_DATE = re.compile(
    r"(?:In|On|By|From|Around|During) (?:[\w–-]+,? ){0,4}?\d{3,4}(?: BCE?| AD| CE)?,? "
)
_OPENERS = CONNECTIVES | words("""
    after although around as at because before between by despite during following for from in on once
    since though through throughout to under until upon when while with
""")
_THINGS = words("a an it its many most several some that the their there these they this")


def antecedent(before: Sequence[str], sentence: str) -> str | None:
    """The name that was last a subject in the paragraph; "" if none was; None if it is unclear."""
    if not _PRONOUN.search(sentence) or _brings_in_another(sentence[: _pronoun_start(sentence)]):
        return None
    for earlier in reversed(before[-_LOOK_BACK:]):
        if _brings_in_another(earlier):
            return None
        clause = _main_clause(earlier)
        first = clause.split(" ", 1)[0].lower()
        if first in ("he", "she", "his", "her"):
            continue
        if first in _THINGS or not (name := _NAME.match(clause)):
            if not _PRONOUN.search(earlier):
                return None
            continue
        return _POSSESSIVE.sub("", name.group())
    return "" if len(before) <= _LOOK_BACK else None


def _pronoun_start(sentence: str) -> int:
    pronoun = _PRONOUN.search(sentence)
    return pronoun.start() if pronoun else 0


def _brings_in_another(text: str) -> bool:
    return not RELATIONS.isdisjoint(_WORD.findall(text.lower()))


def _main_clause(sentence: str) -> str:
    """The sentence without "In 1920," or "After the war,"."""
    if date := _FRONTED_DATE.match(sentence):
        sentence = sentence[date.end() :]
    first = sentence.split(" ", 1)[0].rstrip(",").lower()
    if (first in _OPENERS or first.endswith("ing")) and ", " in sentence:
        return sentence.split(", ", 1)[1]
    return sentence
