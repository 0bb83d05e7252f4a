"""What an article is about, as far as telling its events needs to know."""

import re
from dataclasses import dataclass
from functools import lru_cache

from yearline_models.events.lexicon import words
from yearline_models.text.sentences import sentence_spans

_FRAME = re.compile(r"^(?:\w+ )?(?:history|timeline|chronology) of (?:the )?", re.IGNORECASE)
_QUALIFIER = re.compile(r" \([^()]*\)$")
_WORD = re.compile(r"[^\W\d_]+")
_LIFE_CATEGORY = re.compile(r".*\d.* (births|deaths)|(Possibly l|L)iving people|Year of (birth|death) .*")
_FICTION_CATEGORY = re.compile(r"Fictional .*|.*\b[Cc]haracters (introduced )?in .*|.* characters")
_FICTION = re.compile(r"\b(?:is|are|was) (?:an?|the) (?:[\w-]+ ){0,2}?(?:fictional|fictitious)\b")
_COPULA = re.compile(r"\b(?:is|was|are|were) (?:an?|the|one) ([^.;]{0,90})")
_DEFINITION_END = re.compile(r" (?:that|which|who|in|of|by|from|for|on|with|between|located|based) ")
_LIFESPAN = re.compile(r"[^()]{3,120}\((?:[^()]|\([^()]*\))*?(?:\bborn\b|\d[^()]*[–—-][^()]*\d)")
_MALE = re.compile(r"\b(?:[Hh]e|[Hh]is|him)\b")
_FEMALE = re.compile(r"\b(?:[Ss]he|[Hh]er)\b")
_HONORIFICS = words(
    "sir dame lord lady king queen prince princess emperor empress president dr general saint pope"
)
# Nouns by which an article goes on calling its subject, whatever its first sentence calls it.
_KINDRED_NOUNS = (
    words("band group duo"),
    words("company firm corporation conglomerate business manufacturer retailer airline bank"),
    words("storm hurricane cyclone typhoon system depression tornado"),
    words("city town village capital municipality settlement"),
    words("country nation state republic kingdom government"),
    words("film movie"),
    words("novel book"),
    words("club team"),
    words("war conflict"),
    words("school college university"),
    words("ship vessel battleship cruiser destroyer submarine"),
    words("series show sitcom programme program"),
    words("song single"),
)


@dataclass(frozen=True, slots=True)
class Topic:
    name: str  # as it would open a sentence: "The American Civil War"
    name_words: frozenset[str]
    nouns: frozenset[str]  # "the company" is clear enough in a company's timeline
    is_person: bool
    is_fictional: bool
    pronouns: frozenset[str]  # those that can stand for it

    def is_named(self, name: str) -> bool:
        """Whether a name, such as "President Lincoln", is wholly part of the subject's."""
        parts = set(_WORD.findall(name.lower())) - _HONORIFICS
        return bool(parts - {"the", "of"}) and parts <= self.name_words


@lru_cache(maxsize=256)
def find_topic(title: str, lead: str, categories: tuple[str, ...], infobox: str, has_birth: bool) -> Topic:
    spans = sentence_spans(lead[:1200])
    opening = lead[: spans[0][1]] if spans else ""
    name = _QUALIFIER.sub("", _FRAME.sub("", title))
    is_fictional = (
        "character" in infobox
        or _FICTION.search(opening) is not None
        or any(_FICTION_CATEGORY.fullmatch(category) for category in categories)
    )
    male, female = len(_MALE.findall(lead)), len(_FEMALE.findall(lead))
    name_words = frozenset(_WORD.findall(name.lower()))
    is_person = not is_fictional and (
        has_birth
        or any(_LIFE_CATEGORY.fullmatch(category) for category in categories)
        or _opens_as_biography(opening, name, male + female > 0)
    )
    pronouns = ""
    if is_person and male != female:
        pronouns = "he his him" if male > 2 * female else "she her" if female > 2 * male else ""
    if not is_person and not name.startswith("The ") and re.search(rf"\b[Tt]he {re.escape(name)}\b", opening):
        name = f"The {name}"
    return Topic(
        name, name_words | {"the"}, _nouns(opening, name_words), is_person, is_fictional, words(pronouns)
    )


def _opens_as_biography(opening: str, name: str, has_pronoun: bool) -> bool:
    lifespan = _LIFESPAN.match(opening)
    if lifespan is None or opening.startswith(("The ", "A ", "An ", "In ")):
        return False
    is_subject = any(word in opening[: opening.index("(")] for word in _WORD.findall(name))
    return is_subject and (has_pronoun or lifespan.group().endswith("born"))


def _nouns(opening: str, name_words: frozenset[str]) -> frozenset[str]:
    definition = _COPULA.search(opening)
    kind = _DEFINITION_END.split(definition.group(1))[0] if definition else ""
    nouns = name_words.union(_WORD.findall(kind.lower()))
    return nouns.union(*(kindred for kindred in _KINDRED_NOUNS if not kindred.isdisjoint(nouns)))
