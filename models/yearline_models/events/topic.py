"""What an article is about, as far as telling its events needs to know."""

import re
from dataclasses import dataclass
from functools import lru_cache

from yearline_models.events.lexicon import words
from yearline_models.text.sentences import sentence_spans

_FRAME = re.compile(r"^(?:\w+ )?(?:history|timeline|chronology) of (?:the )?", re.IGNORECASE)
_QUALIFIER = re.compile(r" \([^()]*\)$")
_REALM = re.compile(r"(?:,| of | the | [IVX]+\b| [JS]r\.).*")
_WORD = re.compile(r"[^\W\d_]+")
_LIFE_CATEGORY = re.compile(r".*\d.* (births|deaths)|(Possibly l|L)iving people|Year of (birth|death) .*")
_FICTION_CATEGORY = re.compile(r"Fictional .*|.*\b[Cc]haracters (introduced )?in .*|.* characters")
_FICTION = re.compile(r"\b(?:is|are|was) (?:an?|the) (?:[\w-]+ ){0,2}?(?:fictional|fictitious)\b")
_DISAMBIGUATION = re.compile(r"\b(?:may|can|might) (?:also )?(?:refer to|mean|stand for):$")
_COPULA = re.compile(r"\b(?:is|was|are|were) (?:an?|the|one) ([^.;]{0,90})")
_DEFINITION_END = re.compile(r" (?:that|which|who|in|of|by|from|for|on|with|between|located|based) ")
_LIFESPAN = re.compile(r"[^()]{3,120}\((?:[^()]|\([^()]*\))*?(?:\bborn\b|\d[^()]*[–—-][^()]*\d)")
_MALE = re.compile(r"\b(?:[Hh]e|[Hh]is|him)\b")
_FEMALE = re.compile(r"\b(?:[Ss]he|[Hh]er)\b")
_HONORIFICS = words(
    "sir dame lord lady king queen prince princess emperor empress president dr general saint pope"
)
_STORIES = words(
    "anime comic episode film game manga miniseries musical novel novella opera play sitcom story"
)
_INSTITUTIONS = words(
    "army constitution economy government legislature military monarchy parliament police population"
)
_PLACES = words("area capital city colony country island kingdom nation region state territory town")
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
    words("spaceflight mission flight crew spacecraft astronaut"),
)


@dataclass(frozen=True, slots=True)
class Topic:
    name: str  # as it would open a sentence: "The American Civil War"
    surname: str  # the name's last word, unless that is a numeral or a realm
    name_words: frozenset[str]
    nouns: frozenset[str]  # "the company" is clear enough in a company's timeline
    is_person: bool
    is_fictional: bool
    is_disambiguation: bool
    is_work: bool  # a novel, film or game, whose story is told in the present tense
    pronouns: frozenset[str]  # those that can stand for it

    def is_named(self, name: str) -> bool:
        """Whether a name, such as "President Lincoln", is wholly part of the subject's."""
        parts = set(_WORD.findall(name.lower())) - _HONORIFICS
        return bool(parts - {"the", "of"}) and parts <= self.name_words


@lru_cache(maxsize=256)
def find_topic(
    title: str, lead: str, categories: tuple[str, ...], infobox: str, has_birth: bool, usual_pronoun: str
) -> Topic:
    """`usual_pronoun` is "he" or "she" if the dated sentences leave no doubt, for a lead that has neither."""
    spans = sentence_spans(lead[:1200])
    opening = lead[: spans[0][1]] if spans else ""
    name = _QUALIFIER.sub("", _FRAME.sub("", title))
    is_fictional = (
        "character" in infobox
        or _FICTION.search(opening) is not None
        or any(_FICTION_CATEGORY.fullmatch(category) for category in categories)
    )
    male, female = len(_MALE.findall(lead)), len(_FEMALE.findall(lead))
    if not male and not female:
        male, female = usual_pronoun == "he", usual_pronoun == "she"
    name_words = frozenset(_WORD.findall(name.lower()))
    is_person = not is_fictional and (
        has_birth
        or any(_LIFE_CATEGORY.fullmatch(category) for category in categories)
        or _opens_as_biography(opening, name, male + female > 0)
    )
    pronouns = "" if is_person or _FRAME.match(title) else "it its"
    if is_person and male != female:
        pronouns = "he his him" if male > 2 * female else "she her" if female > 2 * male else ""
    if not is_person and not name.startswith("The ") and re.search(rf"\b[Tt]he {re.escape(name)}\b", opening):
        name = f"The {name}"
    nouns = _nouns(opening, name_words | words(infobox))
    return Topic(
        name=name,
        surname=_REALM.sub("", name).rpartition(" ")[2],
        name_words=name_words | {"the"},
        nouns=nouns | {"family"}
        if is_person
        else nouns | _INSTITUTIONS | (_PLACES if _FRAME.match(title) else frozenset()),
        is_person=is_person,
        is_fictional=is_fictional,
        is_disambiguation=title.endswith("(disambiguation)") or _DISAMBIGUATION.search(lead) is not None,
        is_work=not is_person and not nouns.isdisjoint(_STORIES),
        pronouns=words(pronouns),
    )


def is_history(title: str) -> bool:
    """Whether the article is "History of" or "Timeline of" something, and so not the thing's own."""
    return _FRAME.match(title) is not None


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
