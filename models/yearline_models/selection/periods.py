"""Cuts time into eras and periods, finely where the article's events are dense.

The cuts lie on the calendar's own grid and not on quantiles, so a new event rarely moves one.
"""

from collections import defaultdict
from collections.abc import Sequence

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


def eras_and_periods(spans: Sequence[Span]) -> tuple[list[Span], list[Span]]:
    """The era and the period of each event. Every period lies within one era."""
    return _cut(spans, 1, ERA_SHARE), _cut(spans, YEAR_DEPTH, PERIOD_SHARE)


def _cut(spans: Sequence[Span], first_depth: int, share: float) -> list[Span]:
    most = max(FEW_EVENTS, share * len(spans))
    result = list(spans)
    crowded: Sequence[int] = range(len(spans))
    for depth in range(first_depth, len(_UNITS) + 1):
        members: dict[Span, list[int]] = defaultdict(list)
        for index in crowded:
            result[index] = spans[index][:depth]
            members[result[index]].append(index)
        crowded = [index for group in members.values() if len(group) > most for index in group]
    return result
