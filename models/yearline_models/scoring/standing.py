"""The signals that an event gets from the rest of its article.

Most depend on the event's own year alone, so an edit elsewhere leaves its score as it was.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from math import inf, log

from yearline_models.events.event import Analysis, Event
from yearline_models.scoring.profile import Profile
from yearline_models.scoring.stems import stems_of

_YEAR = re.compile(r"\b\d{3,4}\b")
_THEME_EVENTS = 4  # a word that this many events share is one of the article's themes


@lru_cache(maxsize=256)
def _stems_and_years(text: str) -> tuple[frozenset[str], frozenset[int]]:
    return stems_of(text), frozenset(map(int, _YEAR.findall(text)))


def standing_signals(
    analysis: Analysis, profiles: Sequence[Profile], leaders: Sequence[int]
) -> dict[str, Sequence[float]]:
    """Each signal's value for every event. `leaders` says which telling stands for each."""
    return _of_years(analysis) | _of_tellings(profiles, leaders) | _of_words(analysis, profiles)


def _of_years(analysis: Analysis) -> dict[str, Sequence[float]]:
    events = analysis.events
    years = [event.date.start_year for event in events]
    as_written = [year if year > 0 else 1 - year for year in years]
    uses = Counter(years)
    neighbours = zip([inf, *years], years, [*years[1:], -inf], strict=False)

    def named_in(text: str) -> list[bool]:
        named = _stems_and_years(text)[1]
        return [year in named for year in as_written]

    headings = chain.from_iterable(dict.fromkeys(event.headings for event in events))
    first, last = _own_years(events)
    return {
        "year_recurs": [log(min(uses[year], 8)) for year in years],
        "year_in_lead": named_in(analysis.lead),
        "year_in_heading": named_in(" ".join(headings)),
        "year_in_category": named_in(" ".join((analysis.title, *analysis.categories))),
        "in_sequence": [before <= year <= after for before, year, after in neighbours],
        "outside_own_time": [not first <= year <= last for year in years],
    }


def _own_years(events: Sequence[Event]) -> tuple[float, float]:
    """The years of the subject's life or course, as far as the infobox and the lead give them."""
    years: dict[str, list[int]] = {"birth": [], "death": [], "start": [], "end": []}
    for event in events:
        if not event.headings:
            for trait in event.traits:
                if trait in years:
                    years[trait].append(event.date.start_year)
    # A founding alone bounds nothing: a country's history starts long before it.
    starts = years["birth"] or (years["start"] if years["end"] else [])
    return min(starts, default=-inf), max(years["death"] or years["end"], default=inf)


def _of_tellings(profiles: Sequence[Profile], leaders: Sequence[int]) -> dict[str, Sequence[float]]:
    tellings = Counter(leaders)
    summaries = [(leader, p.event) for leader, p in zip(leaders, profiles, strict=True) if p.is_summary]
    summarised = {leader for leader, _ in summaries if tellings[leader] > 1}
    key_dates = {leader for leader, event in summaries if "start" in event.traits or "end" in event.traits}
    return {
        "retold": [log(min(tellings[leader], 4)) for leader in leaders],
        "summarised": [leader in summarised for leader in leaders],
        "key_date": [leader in key_dates for leader in leaders],
    }


def _of_words(analysis: Analysis, profiles: Sequence[Profile]) -> dict[str, Sequence[float]]:
    title, lead = _stems_and_years(analysis.title)[0], _stems_and_years(analysis.lead)[0]
    uses = Counter(chain.from_iterable(profile.stems for profile in profiles))
    themes = {stem for stem, count in uses.items() if count >= _THEME_EVENTS} - title
    return {
        "lead_words": [len(p.stems & lead) / (2 + len(p.stems)) for p in profiles],
        "theme_words": [len(p.stems & themes) / (2 + len(p.stems)) for p in profiles],
        "heading_words": [not p.heading_stems <= title for p in profiles],
    }
