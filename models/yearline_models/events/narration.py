"""The second pass, second half: joins what sentences tell with their dates and their article."""

import re
from collections.abc import Iterable
from typing import Literal

from yearline_models.cache import digest
from yearline_models.events import limits
from yearline_models.events.antecedents import Antecedent
from yearline_models.events.clock import Clock, end_minute
from yearline_models.events.dating import Dated
from yearline_models.events.event import Event, Trigger
from yearline_models.events.facts import KeyEvent
from yearline_models.events.lexicon import EVENT_NOUNS, PUBLISHING_VERBS
from yearline_models.events.telling import Telling
from yearline_models.events.topic import Topic
from yearline_models.events.traits import OBSCURING
from yearline_models.text.document import Sentence
from yearline_models.timeline import MINUTES_A_DAY, Citation, Date, Link

_ORIGINS: dict[str, Literal["sentence", "item", "row"]] = {
    "paragraph": "sentence",
    "item": "item",
    "row": "row",
}
_WORD = re.compile(r"\w+")
_EXACT = ("minute", "day", "month", "season", "year")
_MAX_CITATION_CHARACTERS = 2500


class Narrator:
    """Makes the events of one revision."""

    def __init__(
        self, topic: Topic, key_events: list[KeyEvent], references: dict[str, Citation | None], clock: Clock
    ) -> None:
        self._topic = topic
        self._references = references
        self._clock = clock
        self._life = {
            each.trait: each.date for each in reversed(key_events) if each.trait in ("birth", "death")
        }

    def event(self, dated: Dated, telling: Telling) -> Event | None:
        statement = dated.statement
        reading = dated.label if telling.mention is None else dated.readings[telling.mention]
        if reading is None or reading.basis == "guessed":
            return None
        date, traits = reading.date, set(telling.traits)
        planned = self._is_planned(date, traits, is_prose=dated.kind == "paragraph")
        is_story = self._topic.is_fictional or (
            self._topic.is_work and "present_tense" in traits and not planned
        )
        if planned is None or (is_story and dated.kind == "paragraph" and not _is_about_publishing(telling)):
            return None
        traits.add("inherited" if statement.dating == "inherited" else reading.basis)
        if dated.kind != "paragraph" and "fragment" in traits:
            traits.symmetric_difference_update(("fragment", "no_verb"))
        if statement.is_record or ("no_verb" in traits and _is_only_names(telling, date)):
            traits.add("record")
        if "future" in traits and not planned:
            traits.add("overdue")
        if statement.source.citation_needed:
            traits.add("citation_needed")
        text, headline = self._with_subject(telling, statement.antecedent, date, traits)
        return Event(
            key=_key(date, text),
            text=text,
            headline=headline,
            date=date,
            headings=dated.headings,
            origin=_ORIGINS[dated.kind],
            lemmas=telling.lemmas,
            triggers=telling.triggers,
            traits=tuple(sorted(traits)),
            links=_links(statement.source.links, text),
            citations=self._citations(statement.source),
            planned=planned,
        )

    def key_event(self, key_event: KeyEvent) -> Event | None:
        text, date = key_event.text, key_event.date
        if self._is_ahead(date):
            return None  # its wording is in the past tense
        named = _WORD.findall(self._topic.name.lower())
        lemmas = (*named, key_event.verb) if key_event.verb else tuple(_WORD.findall(text.lower()))
        return Event(
            key=_key(date, text),
            text=text,
            headline=text.removesuffix("."),
            date=date,
            origin="infobox" if key_event.sources else "sentence",
            lemmas=lemmas,
            triggers=(Trigger(len(lemmas) - 1, attached=True),) if lemmas else (),
            traits=tuple(sorted({key_event.trait, "main_clause", "subject_is_topic", "written"})),
            links=_links((link for source in key_event.sources for link in source.links), text),
            citations=self._citations(key_event.sources[0]) if key_event.sources else (),
        )

    def _is_ahead(self, date: Date) -> bool:
        # Somewhere on Earth a day begins fourteen hours before it does in UTC.
        return self._clock.is_before(date.start_minute - MINUTES_A_DAY * 14 // 24)

    def _is_planned(self, date: Date, traits: set[str], *, is_prose: bool) -> bool | None:
        """None for what cannot be printed either way."""
        if "future" in traits:
            return self._clock.is_before(end_minute(date)) if self._clock.is_known else is_prose
        if not self._is_ahead(date):
            return False
        # "It opens in May" is a plan. A past tense with a date still ahead is a story or a misread number.
        is_fixture = "present_tense" in traits and traits.isdisjoint(("stative", "date_limit", "passive"))
        return True if not is_prose or (is_fixture and date.precision in _EXACT) else None

    def _with_subject(
        self, telling: Telling, antecedent: Antecedent | None, date: Date, traits: set[str]
    ) -> tuple[str, str]:
        """The text and the headline, naming the article's subject for a pronoun that is surely theirs."""
        topic, text, headline = self._topic, telling.text, telling.headline
        is_topic = topic.is_named(telling.subject)
        if telling.pronoun and (name := self._owner(telling, antecedent, date)):
            text, headline = (_with_name(each, telling, name) for each in (text, headline))
            is_topic = is_topic or (name == topic.name and telling.subject.lower() == telling.pronoun)
            traits.add("pronoun_resolved")
        elif telling.pronoun:
            traits.add("pronoun_subject")
        if telling.plain_subject in topic.nouns:
            is_topic = not topic.is_person
        elif telling.plain_subject:
            traits.add("vague_subject")
        if is_topic:
            traits.add("subject_is_topic")
            if telling.life_event and topic.is_person and self._fits_life(telling, date):
                traits.add(telling.life_event)
        if not OBSCURING.isdisjoint(traits):
            traits.add("dependent")
        return text, headline

    def _owner(self, telling: Telling, antecedent: Antecedent | None, date: Date) -> str | None:
        """The name that the telling's pronoun stands for, where that is certain."""
        topic = self._topic
        may_be_topic = telling.pronoun in topic.pronouns and self._fits_life(telling, date)
        # Beside the subject's own name, a pronoun is as likely to be somebody else's.
        if may_be_topic and topic.is_person and topic.surname in telling.text:
            may_be_topic = False
        if may_be_topic and telling.life_event in self._life and telling.subject.lower() == telling.pronoun:
            return topic.name
        if antecedent is None or antecedent.pronoun != telling.pronoun:
            return None
        if topic.is_named(antecedent.name) or (topic.is_person and not antecedent.name):
            return topic.name if may_be_topic else None
        is_subject = telling.subject.lower() == telling.pronoun
        is_new = antecedent.name.split()[-1:] != [] and antecedent.name.split()[-1] not in telling.text
        return (
            antecedent.name if antecedent.is_sole and is_subject and is_new and not topic.is_person else None
        )

    def _fits_life(self, telling: Telling, date: Date) -> bool:
        if (own := self._life.get(telling.life_event)) is not None:
            return own.start_year <= date.end_year and date.start_year <= own.end_year
        birth = self._life.get("birth")
        is_alive = telling.life_event == "death" and birth is not None
        return not is_alive and (birth is None or date.end_year >= birth.start_year)

    def _citations(self, source: Sentence) -> tuple[Citation, ...]:
        if not source.reference_names and not source.citations:
            return ()
        named = (self._references[name] for name in source.reference_names)
        cited = (each for each in dict.fromkeys((*source.citations, *named)) if each is not None)
        fitting = (
            each for each in cited if len(each.title or "") + len(each.url or "") <= _MAX_CITATION_CHARACTERS
        )
        return tuple(fitting)[: limits.MAX_CITATIONS]


def _with_name(text: str, telling: Telling, name: str) -> str:
    pronoun = re.search(rf"\b{telling.pronoun}\b", text, re.IGNORECASE)
    if pronoun is None:
        return text
    if pronoun.start() and name.startswith("The "):
        name = "t" + name[1:]
    rest = text[pronoun.end() :]
    ending = "'s" if telling.possessive else "," if ", " in name and rest.startswith(" ") else ""
    return text[: pronoun.start()] + name + ending + rest


def _is_about_publishing(telling: Telling) -> bool:
    dated = (telling.lemmas[trigger.index] for trigger in telling.triggers if trigger.attached)
    return "date_modifier" in telling.traits or not PUBLISHING_VERBS.isdisjoint(dated)


def _key(date: Date, text: str) -> str:
    return digest(f"{date.edtf} {date.time} {text}")


def _links(links: Iterable[Link], text: str) -> tuple[Link, ...]:
    return tuple([link for link in links if link.text in text][: limits.MAX_LINKS])


def _is_only_names(telling: Telling, date: Date) -> bool:
    """An office holder or a product in a list, as against "Battle of Hastings"."""
    is_unlabelled_or_span = telling.mention is not None or date.start_year != date.end_year
    return is_unlabelled_or_span and EVENT_NOUNS.isdisjoint(telling.lemmas)
