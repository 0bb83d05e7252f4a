"""The signals that an event has by itself, whatever else the article says."""

import re
from collections.abc import Iterator
from math import log

from msgspec import Struct

from yearline_models.events.event import Event
from yearline_models.scoring.stems import EMPTY_WORDS, STEM_LETTERS, stems_of

FOUNDING = "founding"
_TYPICAL_STEMS, _MOST_STEMS = 10, 16  # the cap keeps a rambling sentence from winning by bulk
_NAME = re.compile(r"(?<= )[A-Z][a-z]+(?: [A-Z][a-z]+)*")
_COMMON_WORD = re.compile(r"\b[a-z]{3,}")
_LIKE_VERBS = {
    **dict.fromkeys(("appoint", "assume", "elect", "inaugurate", "serve", "swear", "take"), "become"),
    **dict.fromkeys(("create", "establish", "form", "incorporate", "originate"), "found"),
}
_OCCASION = re.compile(r"(?:Battle|Siege|Treaty|Peace) of (?:the )?[A-Z]\w+")
_EVENT_TITLE = re.compile(
    r"\b(?:\d{4}|battle|siege|treaty|war|act|revolution|revolt|rebellion|uprising|coup|crisis|massacre|election"
    r"|referendum|invasion|conquest|agreement|accords?|declaration|constitution|assassination|earthquake)\b",
    re.IGNORECASE,
)
_STORY_HEADING = re.compile(r"\b(?:history|biography|life|career|timeline|chronology)\b", re.IGNORECASE)
_ASIDE_HEADING = re.compile(
    r"\b(?:legacy|popular culture|cultural (?:depictions|references)|in (?:fiction|film|art|media)"
    r"|portrayals?|memorials?|commemorations?|anniversar\w+|eponyms|tributes?|historiography|etymology|trivia"
    r"|depictions?|reputation|climate|demographics|statistics|rankings?|editions|translations)\b",
    re.IGNORECASE,
)


class Profile(Struct, frozen=True):
    event: Event
    stems: frozenset[str]
    heading_stems: frozenset[str]  # those of `stems` that its headings have too
    verbs: frozenset[str]  # the stems of its dated event words
    moment: tuple[int | str, ...]  # its month, day and time, as far as they are sure
    occasion: str  # the battle or treaty that it names, or the subject's own founding
    is_summary: bool  # from the lead or the infobox, which repeat the body


def profile_of(event: Event) -> Profile:
    is_summary = event.origin == "infobox" or not event.headings
    stems = stems_of(event.text)
    dated = (event.lemmas[trigger.index] for trigger in event.triggers if trigger.attached)
    verbs = frozenset(_LIKE_VERBS.get(lemma, lemma)[:STEM_LETTERS] for lemma in dated)
    heading_stems = stems & stems_of(" ".join(event.headings))
    occasion = match[0] if (match := _OCCASION.search(event.text)) else ""
    if "found" in verbs and _befalls_subject(event):
        occasion = FOUNDING
    return Profile(event, stems, heading_stems, verbs, _moment(event), occasion, is_summary)


def _befalls_subject(event: Event) -> bool:
    """ "Acme was founded", and not "Acme founded a school"."""
    is_undergone = event.origin == "infobox" or "passive" in event.traits or "originate" in event.lemmas
    return is_undergone and "subject_is_topic" in event.traits and "main_clause" in event.traits


def _moment(event: Event) -> tuple[int | str, ...]:
    date = event.date
    if date.precision == "season":
        return ()
    # An infobox may keep another clock than the prose, so its time is left out.
    parts = (date.start_month, date.start_day, None if event.origin == "infobox" else date.time)
    return tuple(part for part in parts if part is not None)


def own_signals(profile: Profile) -> dict[str, float]:
    event, date = profile.event, profile.event.date
    signals = dict.fromkeys(_facts(profile), 1.0)
    signals["detail"] = log(min(1 + len(profile.stems), _MOST_STEMS) / _TYPICAL_STEMS)
    signals["names"] = log(1 + len(_NAME.findall(event.text))) - 1
    if date.end_year > date.start_year:
        signals["duration"] = log(min(1 + date.end_year - date.start_year, 100))
    # Common words only: a weight for a name would say nothing about the next article.
    words = {word[:6] for word in _COMMON_WORD.findall(event.text) if word not in EMPTY_WORDS}
    signals.update((f"word:{word}", 1.0) for word in sorted(words))
    return {name: value for name, value in signals.items() if value}


def _facts(profile: Profile) -> Iterator[str]:
    event = profile.event
    yield "bias"
    yield from (f"trait:{trait}" for trait in event.traits)
    if event.origin != "sentence":
        yield f"origin:{event.origin}"
    yield f"precision:{'day' if event.date.precision == 'minute' else event.date.precision}"
    if event.date.approximate:
        yield "approximate"
    if event.planned:
        yield "planned"
    if not event.headings and event.origin != "infobox":
        yield "in_lead"
    if any(_EVENT_TITLE.search(link.title) for link in event.links):
        yield "links_event"
    yield from (f"verb:{event.lemmas[trigger.index]}" for trigger in event.triggers if trigger.attached)
    if _ASIDE_HEADING.search(" ".join(event.headings)):
        yield "side_section"
    elif event.headings and _STORY_HEADING.search(event.headings[0]):
        yield "story_section"
