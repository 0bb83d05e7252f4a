"""Cuts time into eras and periods, finely where the article's events are dense.

The cuts lie on the calendar's own grid and not on quantiles, so a new event rarely moves one.
"""

from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache
from math import inf

from yearline_models.timeline import Date

# A place on the grid, coarse to fine: millennium, century, fifty years, decade, five years,
# year, month, day and hour. It ends where the date says no more.
Span = tuple[int, ...]

YEAR_DEPTH = 6
_DEPTHS = {"millennium": 1, "century": 2, "decade": 4}
_UNITS = ("millennium", "century", "half-century", "decade", "five years", "year", "month", "day", "hour")

# A span is cut again while it holds more than this share of the events, and more than a few.
ERA_SHARE = 0.2
PERIOD_SHARE = 0.1
FEW_EVENTS = 3


@lru_cache(maxsize=4096)
def span_of(date: Date) -> Span:
    year = date.start_year
    span: Span = (year // 1000, year // 100, year // 50, year // 10, year // 5, year)
    if date.start_month is None:
        return span[: _DEPTHS.get(date.precision, YEAR_DEPTH)]
    if date.start_day is None:
        return (*span, date.start_month)
    if date.time is None:
        return (*span, date.start_month, date.start_day)
    return (*span, date.start_month, date.start_day, int(date.time.partition(":")[0]))


def unit_of(span: Span) -> str:
    return _UNITS[len(span) - 1]


def eras_and_periods(spans: Iterable[Span]) -> tuple[dict[Span, Span], dict[Span, Span]]:
    """The era and the period of each of the events' spans. Every period lies within one era."""
    ordered = sorted(spans)
    return _cut(ordered, 1, ERA_SHARE), _cut(ordered, YEAR_DEPTH, PERIOD_SHARE)


def _cut(ordered: list[Span], first_depth: int, share: float) -> dict[Span, Span]:
    most = max(FEW_EVENTS, share * len(ordered))
    parts: dict[Span, Span] = {}

    def cut(start: int, end: int, depth: int) -> None:
        while start < end:
            part = ordered[start][:depth]
            # A date too coarse for this depth keeps the company of its equals alone.
            can_cut = len(part) == depth
            stop = bisect_right(ordered, (*part, inf) if can_cut else part, start, end)
            if can_cut and stop - start > most:
                cut(start, stop, depth + 1)
            else:
                for span in ordered[start:stop]:
                    parts[span] = part
            start = stop

    cut(0, len(ordered), first_depth)
    return parts
