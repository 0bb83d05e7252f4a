"""From a point to a period: by its own year, or by the date that the story has reached."""

from functools import lru_cache

from yearline_models.dates.period import (
    RADIOCARBON_PRESENT,
    ROUND_PRESENT,
    WINTER,
    Period,
    add_days,
    add_months,
    days_in,
)
from yearline_models.dates.point import Point
from yearline_models.timeline import MINUTES_A_DAY

# A month this far behind the running one, or more, is taken to be in the next year.
_MONTHS_BACK_TO_TURN = 7


@lru_cache(maxsize=16384)
def written_period(point: Point, before_christ: bool) -> Period:
    number = point.number or 0
    if point.unit == "ago":
        present = RADIOCARBON_PRESENT if point.era == "BP" else ROUND_PRESENT
        return Period("ago", present - number, approximate=True, present=present)
    if point.unit in ("century", "millennium"):
        length = 100 if point.unit == "century" else 1000
        return _in_year(point, 1 - number * length if before_christ else (number - 1) * length + 1)
    length = {"decade": 10, "hundreds": 100}.get(point.unit, 1)
    return _in_year(point, 2 - number - length if before_christ else number)


@lru_cache(maxsize=16384)
def complete(point: Point, anchor: Period) -> Period | None:
    """The period of a point that has no year, or None if `anchor` is too coarse to give one."""
    if anchor.unit == "ago" or anchor.last_year != anchor.year:
        return None
    if point.month or point.division:
        return _in_year(point, _year_of(point, anchor))
    if point.step:
        return _stepped(point, anchor)
    if anchor.month is None:
        return None
    if point.day:
        turned = anchor.day is not None and anchor.day - point.day > 15
        year, month = add_months(anchor.year, anchor.month, turned)
        return _in_year(point, year, month)
    if anchor.day is None or point.minute is None:
        return None
    past_midnight = anchor.minute is not None and anchor.minute - point.minute > MINUTES_A_DAY // 2
    return _in_year(point, *add_days(anchor.year, anchor.month, anchor.day, past_midnight))


def _in_year(point: Point, year: int, month: int | None = None, day: int | None = None) -> Period:
    month, day = month or point.month, day or point.day
    if month and day and day > days_in(year, month):
        return Period("month", year, month)  # "31 February": the month is all that can be trusted
    part = None if day else point.part
    return Period(point.unit, year, month, day, point.division, point.minute, point.approximate, part)


def _year_of(point: Point, anchor: Period) -> int:
    if point.step == "year":
        return anchor.year + point.steps
    month = point.month or 3 * (point.division or 0) + 1
    months = anchor.months
    if months is None:
        now = {"early": 2, "mid": 6, "late": 11, None: 0}[anchor.part]
    else:
        now = (months[0] + months[1]) // 2
    if point.step == "occurrence" and point.steps:
        if not now:
            return anchor.year + (0 if point.division == WINTER and point.steps > 0 else point.steps)
        return anchor.year + (point.steps if (month - now) * point.steps <= 0 else 0)
    if anchor.unit == "season" and anchor.division == WINTER:
        return anchor.year + (month <= 6)
    return anchor.year + (now - month >= _MONTHS_BACK_TO_TURN)


def _stepped(point: Point, anchor: Period) -> Period | None:
    steps = point.steps
    if point.step == "year":
        return _in_year(point, anchor.year + steps)._replace(
            approximate=point.approximate or anchor.approximate
        )
    if point.step in ("decade", "century"):
        length, offset = (10, 0) if point.step == "decade" else (100, 1)
        if anchor.year <= 0:
            offset = 2 if point.step == "decade" else 1
        return _in_year(point, anchor.year - (anchor.year - offset) % length + steps * length)
    if anchor.month is None:
        return None
    if point.step == "month":
        return _in_year(point, *add_months(anchor.year, anchor.month, steps))
    if anchor.day is None:
        return None
    if point.step != "minute":
        days = steps * (7 if point.step == "week" else 1)
        return _in_year(point, *add_days(anchor.year, anchor.month, anchor.day, days))
    if anchor.minute is None:
        return None
    days, minute = divmod(anchor.minute + steps, MINUTES_A_DAY)
    return _in_year(point, *add_days(anchor.year, anchor.month, anchor.day, days))._replace(minute=minute)
