"""A score's signals in plain words."""

from collections import defaultdict
from collections.abc import Mapping

from yearline_models.events.traits import TRAITS

_MOST_REASONS = 5
_LEAST_EFFECT = 0.15

# A pair is for a value above zero and one below it.
_PHRASES: dict[str, str | tuple[str, str]] = {
    "year_recurs": "the article returns to its year",
    "year_in_lead": "the lead names its year",
    "year_in_heading": "a heading names its year",
    "year_in_category": "the title or a category names its year",
    "in_sequence": "it is told in the order of time",
    "outside_own_time": "it falls outside the subject's own time",
    "during_brief_subject": "it falls within the subject's own days",
    "vague": "its date is vaguer than those around it",
    "told_more_exactly": "another telling has a more exact date",
    "story_section": "its section tells the subject's history",
    "retold": "the article tells it more than once",
    "summarised": "the lead or infobox tells it too",
    "key_date": "the infobox gives its date",
    "opens_article": "the article opens with it",
    "lead_words": "it shares words with the lead",
    "theme_words": "it shares words with other events",
    "heading_words": "it shares words with its heading",
    "detail": ("it gives detail", "it says little"),
    "names": ("it names people or places", "it names few people or places"),
    "duration": "it spans years",
    "approximate": "its date is approximate",
    "planned": "it is still ahead",
    "in_lead": "it stands in the lead",
    "links_event": "it links to an article about an event",
    "side_section": "its section is about the subject's afterlife or setting",
}
_KINDS = {
    "verb": 'its event word is "{}"',
    "word": "its wording",
    "precision": "it is dated to the {}",
    "origin": "it comes from an article's {}",
}


def describe(signals: Mapping[str, float], weights: Mapping[str, float]) -> tuple[str, ...]:
    """The signals that moved the score most, each with its effect."""
    effects: dict[str, float] = defaultdict(float)
    for name, value in signals.items():
        if name != "bias":
            effects[_phrase(name, value)] += value * weights.get(name, 0.0)
    largest = sorted(effects.items(), key=lambda item: -abs(item[1]))[:_MOST_REASONS]
    return tuple(f"{phrase} ({effect:+.1f})" for phrase, effect in largest if abs(effect) >= _LEAST_EFFECT)


def _phrase(name: str, value: float) -> str:
    kind, _, detail = name.partition(":")
    if kind == "trait":
        return TRAITS.get(detail, detail).partition(":")[0]
    if detail:
        return _KINDS[kind].format(detail)
    phrase = _PHRASES[name]
    return phrase if isinstance(phrase, str) else phrase[value < 0]
