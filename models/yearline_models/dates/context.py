"""The second pass: what the article has said so far supplies the years and eras that a sentence leaves out."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from yearline_models.dates.completion import complete, written_period
from yearline_models.dates.eras import Eras
from yearline_models.dates.mentions import Mention
from yearline_models.dates.period import Period, make_date
from yearline_models.dates.point import Point
from yearline_models.timeline import Date

Basis = Literal["written", "inferred", "guessed"]
_LONG = ("decade", "hundreds", "century", "millennium", "ago")


class Reading(NamedTuple):
    """What a mention means in its article."""

    date: Date
    basis: Basis  # of the year: in the text, from firm context, or from weak context
    first: Period
    last: Period | None = None


class Context:
    """Reads one article's mentions in order, keeping the date that its story has reached."""

    def __init__(self) -> None:
        self._eras = Eras()
        self._subject: Reading | None = None  # the date of the title or infobox
        self._running: Period | None = None
        self._firm = False  # whether the running date is one that this part of the article has set
        self._headings: list[tuple[int, Reading | None]] = []  # by level, outermost first
        self._items: list[tuple[int, Reading]] = []  # by depth

    def seed(self, mentions: Sequence[Mention]) -> tuple[Reading | None, ...]:
        """Read the title or an infobox field. The first date given, or a finer one within it, is the subject's."""
        readings = self._read(mentions, self._running)
        for reading in filter(None, readings):
            subject = self._subject
            if subject is None or (subject.first.year == reading.first.year and not subject.first.day):
                self._subject, self._running, self._firm = reading, reading.first, True
        return readings

    def heading(self, mentions: Sequence[Mention], level: int) -> tuple[Reading | None, ...]:
        if not self._headings and self._subject:
            self._running = self._subject.first
        while self._headings and self._headings[-1][0] >= level:
            self._headings.pop()
        self._items.clear()
        outer = self._section()
        readings = self._read(mentions, outer.first if outer else self._running)
        own = next(filter(None, readings), None)
        self._headings.append((level, own))
        if own and own.first.unit not in _LONG:
            self._running, self._firm = own.first, True
        return readings

    def sentence(self, mentions: Sequence[Mention], depth: int = 0) -> tuple[Reading | None, ...]:
        """Read a sentence of prose (depth 0) or of a list item."""
        if not mentions:
            return ()
        while self._items and self._items[-1][0] >= depth:
            self._items.pop()
        readings = self._read(mentions, self._running, narrate=True)
        if depth and readings[0]:
            self._items.append((depth, readings[0]))
        return readings

    def inherited(self, depth: int) -> Reading | None:
        """The date of the parent of a list item at `depth`, or else of its heading."""
        parent = next((reading for level, reading in reversed(self._items) if level < depth), None)
        return parent or self._section()

    def _section(self) -> Reading | None:
        return next((reading for _, reading in reversed(self._headings) if reading), None)

    def _read(
        self, mentions: Sequence[Mention], anchor: Period | None, *, narrate: bool = False
    ) -> tuple[Reading | None, ...]:
        readings: list[Reading | None] = []
        for mention in mentions:
            reading = self._reading(mention, anchor)
            readings.append(reading)
            if reading is None or reading.first.unit in _LONG:
                continue
            if narrate and not mention.bracketed and mention.use == "plain" and not mention.tense:
                anchor = self._running = reading.first
                self._firm = True
            elif anchor is None:
                anchor = self._running = reading.first
        return tuple(readings)

    def _reading(self, mention: Mention, anchor: Period | None) -> Reading | None:
        first = self._period(mention.first, anchor)
        if first is None:
            return None
        last = mention.last and self._period(mention.last, first)
        basis: Basis = "written" if mention.first.number else "inferred" if self._firm else "guessed"
        return _make_reading(first, last, basis)

    def _period(self, point: Point, anchor: Period | None) -> Period | None:
        if point.number is None:
            return anchor and complete(point, anchor)
        era = self._eras.of(point)
        return None if era is None else written_period(point, era == "BC")


@lru_cache(maxsize=16384)
def _make_reading(first: Period, last: Period | None, basis: Basis) -> Reading:
    if last and last.last_year < first.year:
        first, last = last, first
    return Reading(make_date(first, last), basis, first, last)
