"""From an outline to its analysis. The result depends on the outline and the clock alone."""

from collections import Counter
from itertools import groupby

import msgspec

from yearline_models.dates.context import Context
from yearline_models.dates.mentions import find_mentions
from yearline_models.events import facts, limits, sections
from yearline_models.events.clock import Clock
from yearline_models.events.dating import Dated, Walk, walk
from yearline_models.events.event import Analysis, Event
from yearline_models.events.facts import KeyEvent
from yearline_models.events.narration import Narrator
from yearline_models.events.outline import Outline
from yearline_models.events.teller import Teller
from yearline_models.events.topic import Topic, find_topic

_EARLIEST_LIVING_BIRTH = 1910
_OPENING_CHARACTERS = 400


def analyse_outline(outline: Outline, teller: Teller, clock: Clock) -> tuple[Analysis, bytes]:
    """The analysis, and its JSON."""
    boxed = [passage for passage in outline.passages if passage.kind == "fact" and passage.statements]
    infobox = boxed[0].infobox if boxed else ""
    has_birth = any(passage.infobox == infobox and facts.is_birth(passage.name) for passage in boxed)
    topic = find_topic(
        outline.title, outline.lead, outline.categories, infobox, has_birth, _usual_pronoun(outline)
    )
    walked = walk(outline, topic, infobox)
    key_events = [] if topic.is_fictional else [*facts.key_events(topic, infobox, walked.facts)]
    if topic.is_person:
        key_events += _lifespan(topic, outline.lead[:_OPENING_CHARACTERS])

    narrator = Narrator(topic, key_events, outline.references, clock)
    dated = [] if topic.is_disambiguation else limits.thinned(walked.dated, limits.MAX_STATEMENTS, _promise)
    tellings = teller.tell([each.statement for each in dated])
    told = [narrator.event(each, telling) for each in dated for telling in tellings[each.statement.key]]
    events = _with_key_events([*filter(None, map(narrator.key_event, key_events))], [*filter(None, told)])
    if not sections.is_chronology(outline.title):
        events = _with_few_records(events)
    while True:
        analysis = Analysis(
            title=outline.title,
            events=tuple(events),
            lead=outline.lead,
            categories=outline.categories,
            living_person=_is_living(topic, outline.categories, key_events),
            empty_reason=None if events else _empty_reason(outline, topic, walked),
        )
        encoded = msgspec.json.encode(analysis)
        if len(encoded) <= limits.MAX_EVENT_BYTES or not events:
            return analysis, encoded
        events = limits.thinned(
            events, len(events) * limits.MAX_EVENT_BYTES // len(encoded) * 19 // 20, _merit
        )


def _usual_pronoun(outline: Outline) -> str:
    statements = (statement for passage in outline.passages for statement in passage.statements)
    pronouns = Counter(statement.antecedent.pronoun for statement in statements if statement.antecedent)
    male, female = pronouns["he"] + pronouns["his"], pronouns["she"] + pronouns["her"]
    return "he" if male > 4 * female else "she" if female > 4 * male else ""


def _lifespan(topic: Topic, opening: str) -> list[KeyEvent]:
    mentions = find_mentions(opening)
    if not mentions or not mentions[0].bracketed:
        return []
    close = opening.find(")", mentions[0].end)
    inside = tuple(mention for mention in mentions if mention.bracketed and mention.start < close)
    readings = zip(inside, Context().seed(inside), strict=True)
    written = [
        (mention.start, reading) for mention, reading in readings if reading and reading.basis != "guessed"
    ]
    return list(facts.life_events(topic, opening, written))


def _with_key_events(key_events: list[Event], told: list[Event]) -> list[Event]:
    """All events, each once, with one birth and one death: the editors' sentence if it is as exact."""
    unique: dict[str, Event] = {}
    for event in key_events + told:
        unique.setdefault(event.key, event)
    for event in key_events:
        if (sentence := _sentence_for(event, told)) is not None and unique.pop(event.key, None):
            traits = {*sentence.traits, *({"start", "end"} & set(event.traits))}
            unique[sentence.key] = msgspec.structs.replace(sentence, traits=tuple(sorted(traits)))
    events = list(unique.values())
    for trait in ("birth", "death"):
        rivals = [event for event in events if trait in event.traits]
        if len(rivals) > 1:
            best = max(rivals, key=_fitness_for_life_event)
            events = [event for event in events if event is best or trait not in event.traits]
    return events


def _sentence_for(key_event: Event, told: list[Event]) -> Event | None:
    """The editors' own sentence on what an infobox field says, which always tells more."""
    if {"start", "end"}.isdisjoint(key_event.traits):
        return None
    for event in told:
        if event.date.edtf == key_event.date.edtf and "subject_is_topic" in event.traits:
            is_same = event.date.start_day is not None or key_event.lemmas[-1] in (*event.lemmas, "take")
            if is_same and "main_clause" in event.traits and "dependent" not in event.traits:
                return event
    return None


def _fitness_for_life_event(event: Event) -> tuple[bool, bool, bool, bool]:
    is_plain = {"dependent", "long", "several_dates"}.isdisjoint(event.traits)
    return event.date.start_day is not None, is_plain, bool(event.headings), event.origin == "infobox"


def _with_few_records(events: list[Event]) -> list[Event]:
    """A table of office holders or products must not crowd out the article's history."""
    records = [event for event in events if "record" in event.traits]
    if len(records) <= limits.MAX_RECORDS:
        return events
    kept: set[str] = set()
    for headings, group in groupby(records, key=lambda event: event.headings):
        count = len(records) if any(map(sections.is_chronology, headings)) else limits.MAX_RECORDS
        kept.update(event.key for event in limits.thinned(list(group), count, _merit))
    return [event for event in events if event.key in kept or "record" not in event.traits]


def _promise(dated: Dated) -> int:
    """How likely a statement is to be an entry, before it is parsed."""
    statement = dated.statement
    is_plain = any(mention.use == "plain" and not mention.bracketed for mention in statement.mentions)
    return 2 * is_plain + bool(statement.source.links) + 2 * (not dated.headings) - 2 * statement.is_record


def _merit(event: Event) -> int:
    traits = event.traits
    is_key = not {"birth", "death", "start", "end"}.isdisjoint(traits)
    return 8 * is_key + 2 * ("main_clause" in traits) + ("written" in traits) - 3 * ("dependent" in traits)


def _is_living(topic: Topic, categories: tuple[str, ...], key_events: list[KeyEvent]) -> bool:
    """In doubt a person is alive, as that only makes the hold stricter."""
    if "Living people" in categories or "Possibly living people" in categories:
        return True
    if not topic.is_person or any(category.endswith(" deaths") for category in categories):
        return False
    years = {event.trait: event.date.end_year for event in key_events}
    return "death" not in years and years.get("birth", 0) >= _EARLIEST_LIVING_BIRTH


def _empty_reason(outline: Outline, topic: Topic, walked: Walk) -> str:
    if topic.is_disambiguation:
        return "the page only lists other articles of the same name"
    if not outline.has_text:
        return "the page has no text"
    if not any(statement.mentions for passage in outline.passages for statement in passage.statements):
        return "the article gives no dates"
    if walked.fictional and not walked.dated:
        return "the article's dates belong to a story"
    return "no date in the article is that of an event"
