"""Turns candidates, settings and editors' wishes into a program."""

from collections import defaultdict
from collections.abc import Sequence
from zlib import crc32

from yearline_models.selection.candidate import SCORE_UNIT, Candidate
from yearline_models.selection.config import SelectionConfig
from yearline_models.selection.periods import YEAR_DEPTH, Span, eras_and_periods, span_of
from yearline_models.selection.program import Item, Program

# A value is a score with three more digits, taken from the key, so that content breaks ties.
TIE_UNIT = 1000

# In score units. The paper sums its penalty of 1 over ordered pairs.
PAPER_CROWDING = 2 * SCORE_UNIT
CROWDING = 500
ERA_REWARD = 300
SECTION_REWARD = 100


def formulate(
    candidates: Sequence[Candidate], config: SelectionConfig, pinned: frozenset[str], hidden: frozenset[str]
) -> Program:
    """The program, with its items in the article's order."""
    events = _eligible_events(candidates, config, pinned, hidden)
    required = {c.key for tellings in events.values() for c in tellings if c.key in pinned}
    required |= _newest(events, required, config)
    places = min(max(config.places, len(required)), len(events))

    # An event happened once, so all its tellings share the time of the most exact.
    spans = [max((span_of(c.date) for c in tellings), key=len) for tellings in events.values()]
    if config.method == "default":
        eras, periods = eras_and_periods(spans)
    else:
        eras = [()] * len(spans)
        periods = [_year(tellings[0].date.start_year) for tellings in events.values()]
    items = {
        c.key: Item(c.key, value_of(c), event, period, era, section_of(c), c.key in required)
        for (event, tellings), era, period in zip(events.items(), eras, periods, strict=True)
        for c in tellings
    }
    ordered = tuple(items[c.key] for c in candidates if c.key in items)
    if config.method != "default":
        return Program(ordered, places, PAPER_CROWDING * TIE_UNIT)
    rewards = (ERA_REWARD * TIE_UNIT, SECTION_REWARD * TIE_UNIT)
    return Program(ordered, places, CROWDING * TIE_UNIT, *rewards, filled=config.length is not None)


def value_of(candidate: Candidate) -> int:
    return candidate.score * TIE_UNIT + crc32(candidate.key.encode()) % TIE_UNIT


def section_of(candidate: Candidate) -> str:
    return candidate.headings[0] if candidate.headings else ""


def _year(year: int) -> Span:
    return (year,) * YEAR_DEPTH


def _eligible_events(
    candidates: Sequence[Candidate], config: SelectionConfig, pinned: frozenset[str], hidden: frozenset[str]
) -> dict[str, list[Candidate]]:
    """The tellings of each event that may be chosen.

    Hiding a candidate hides its event, or another telling would take its place at once. A pin outranks
    that and the range of years. Two pinned tellings of one event both stay: the editor has seen them.
    """
    hidden_events = {c.repeats or c.key for c in candidates if c.key in hidden}
    pinned_events = {c.repeats or c.key for c in candidates if c.key in pinned and c.key not in hidden}
    events: dict[str, list[Candidate]] = defaultdict(list)
    for candidate in candidates:
        event, date = candidate.repeats or candidate.key, candidate.date
        if candidate.key in pinned and candidate.key not in hidden:
            events[candidate.key].append(candidate)
        elif not (
            event in hidden_events
            or event in pinned_events
            or (config.from_year is not None and date.end_year < config.from_year)
            or (config.to_year is not None and date.start_year > config.to_year)
        ):
            events[event].append(candidate)
    return events


def _newest(events: dict[str, list[Candidate]], pins: set[str], config: SelectionConfig) -> set[str]:
    """The best telling of each of the newest events that have happened, as far as pins leave room."""
    if not config.latest:
        return set()
    best = [max(tellings, key=value_of) for tellings in events.values()]
    past = sorted((c for c in best if not c.planned), key=lambda c: (c.date.start_minute, value_of(c)))
    newest = [c.key for c in reversed(past[-config.latest :]) if c.key not in pins]
    return set(newest[: max(0, config.places - len(pins))])
