"""The signals that an event gets from the rest of its article.

Most depend on the event's own year alone, so an edit elsewhere leaves its score as it was.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from math import inf, log
from operator import attrgetter

from yearline_models.events.event import Analysis, Event
from yearline_models.scoring.profile import Profile
from yearline_models.scoring.stems import stems_of
from yearline_models.timeline import MINUTES_A_DAY, Date

_YEAR = re.compile(r"(?<![\d][,.])\b(?:\d{3,4}\b(?![,.]\d{3}\b)|\d\d?(?= (?:BC|AD|CE))|(?<=AD )\d\d?\b)")
_EXACT_NEIGHBOURS = 5  # among this many finer dates, a bare year or month is vague
_THEME_EVENTS = 4  # a word that this many events share is one of the article's themes


@lru_cache(maxsize=256)
def _stems_and_years(text: str) -> tuple[frozenset[str], frozenset[int]]:
    return stems_of(text), frozenset(map(int, _YEAR.findall(text)))


def standing_signals(
    analysis: Analysis, profiles: Sequence[Profile], leaders: Sequence[int]
) -> dict[str, Sequence[float]]:
    """Each signal's value for every event. `leaders` says which telling stands for each."""
    of_time = _of_years(analysis) | _of_dates(analysis.events)
    return of_time | _of_tellings(profiles, leaders) | _of_words(analysis, profiles)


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
    return {
        "year_recurs": [log(min(uses[year], 8)) for year in years],
        "year_in_lead": named_in(analysis.lead),
        "year_in_heading": named_in(" ".join(headings)),
        "year_in_category": named_in(" ".join((analysis.title, *analysis.categories))),
        "in_sequence": [before <= year <= after for before, year, after in neighbours],
    }


def _of_dates(events: Sequence[Event]) -> dict[str, Sequence[float]]:
    dates = [event.date for event in events]
    first, last = _own_time(events)
    first_year, last_year = first.start_year if first else -inf, last.start_year if last else inf
    signals: dict[str, Sequence[float]] = {
        "outside_own_time": [not first_year <= date.start_year <= last_year for date in dates]
    }
    if first and last and last_year - first_year <= 1:
        start, end = first.start_minute - MINUTES_A_DAY, last.start_minute + MINUTES_A_DAY
        signals["during_brief_subject"] = [start < date.start_minute < end for date in dates]
    months = Counter(date.start_year for date in dates if date.start_month)
    days = Counter((date.start_year, date.start_month) for date in dates if date.start_day)
    signals["vague"] = [
        not date.start_day
        and (days[date.start_year, date.start_month] if date.start_month else months[date.start_year])
        >= _EXACT_NEIGHBOURS
        for date in dates
    ]
    return signals


def _own_time(events: Sequence[Event]) -> tuple[Date | None, Date | None]:
    """When the subject's life or course began and ended, as far as the article says."""
    dates: dict[str, list[Date]] = {"birth": [], "death": [], "start": [], "end": []}
    for event in events:
        for trait in dates.keys() & event.traits:
            dates[trait].append(event.date)
    # A founding alone bounds nothing: a country's history starts long before it.
    starts = dates["birth"] or (dates["start"] if dates["end"] else [])
    ends = dates["death"] or dates["end"]
    minute = attrgetter("start_minute")
    return min(starts, key=minute, default=None), max(ends, key=minute, default=None)


def _of_tellings(profiles: Sequence[Profile], leaders: Sequence[int]) -> dict[str, Sequence[float]]:
    tellings = Counter(leaders)
    summaries = [(leader, p.event) for leader, p in zip(leaders, profiles, strict=True) if p.is_summary]
    summarised = {leader for leader, _ in summaries if tellings[leader] > 1}
    key_dates = {leader for leader, event in summaries if "start" in event.traits or "end" in event.traits}
    exactness = [len(profile.moment) for profile in profiles]
    return {
        "told_more_exactly": [
            own < exactness[leader] for own, leader in zip(exactness, leaders, strict=True)
        ],
        "retold": [log(min(tellings[leader], 4)) for leader in leaders],
        "summarised": [leader in summarised for leader in leaders],
        "key_date": [leader in key_dates for leader in leaders],
    }


def _of_words(analysis: Analysis, profiles: Sequence[Profile]) -> dict[str, Sequence[float]]:
    title, lead = _stems_and_years(analysis.title)[0], _stems_and_years(analysis.lead)[0]
    uses = Counter(chain.from_iterable(profile.stems for profile in profiles))
    themes = {stem for stem, count in uses.items() if count >= _THEME_EVENTS} - title
    return {
        "opens_article": [
            p.is_summary and len(p.moment) >= 2 and analysis.lead.startswith(p.event.text) for p in profiles
        ],
        "lead_words": [len(p.stems & lead) / (2 + len(p.stems)) for p in profiles],
        "theme_words": [len(p.stems & themes) / (2 + len(p.stems)) for p in profiles],
        "heading_words": [not p.heading_stems <= title for p in profiles],
    }
