"""The first pass: the dates that one sentence mentions, and all that the second pass needs to know of them."""

import re
from bisect import bisect_left
from itertools import pairwise
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from yearline_models.dates import words
from yearline_models.dates.chains import Link, chains
from yearline_models.dates.forms import may_hold_a_date, scan
from yearline_models.dates.point import Point
from yearline_models.dates.senses import dates_among
from yearline_models.dates.surroundings import Surroundings, surroundings

Use = Literal["plain", "name", "reference", "as_of"]
Tense = Literal["", "earlier", "future", "habit"]

# One character for one, so that offsets hold.
_PLAIN = str.maketrans(
    dict.fromkeys("\t\n\r\xa0\u2002\u2003\u2007\u2009\u200a\u202f", " ")
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("‘’", "'")
)
_BRACKET = re.compile(r"[()\[\]]")
_LABEL_END = re.compile(r"(?: ?\([^()]{0,40}\))?(?: ?(?::|-+)(?: |$)|[:-](?=[A-Z])|[.,]? *$)")
_CLAUSE_BREAK = re.compile(r"[;:]|, (?:but|and|while|although)\b")
_TENSE = re.compile(
    r"\b(?:(?P<earlier>had (?:\w+ly |already |not |first )?(?:been|\w+ed|\w+[nw]n|\w+en|begun|made|won|lost|left|held|built|fought|sent|led|met|set|come|become|taken|put|fled))"
    r"|(?P<future>will|would|(?:was|were|is|are) to|scheduled|planned|expected|due (?:to be|in|on|for))"
    r")\b"
)
_HABIT = re.compile(
    r"\b(?:[Ee](?:ach|very) (?:year|summer|winter|spring|autumn)|[Uu]sually|[Tt]ypically|annually)\b"
)
_PRESENT = re.compile(r"\b(?:is|are|can|may|tends?|occurs?|ranges?|averages?)\b")
_PRESENT_PASSIVE = re.compile(
    r"\b(?:is|are|be) (?:\w+ly |also |not |often |now |then )?(?:\w+ed|held|made|found|sold|built|led|left|kept|brought|caught|laid)\b"
)
_PAST_WITH_SUBJECT = re.compile(r"\b(?:[A-Z]\w*|he|she|it|they|who|which|that) (?:\w+ly )?[a-z]+ed\b")
_LOWER_WORD = re.compile(r"\b[a-z]+")
_BESIDE_A_TIME = re.compile(r",? ?(?:\([^()]{0,30}\),? ?)?(?:(?:at|on|of|by) )?")
_APPOSED = re.compile(r",? (?:in|on) |, | \((?:in |on )?")
_CALENDAR = re.compile(r"\b(?:[ON]\. ?S\.|(?:Old|New) Style|Julian|Gregorian)")
_REFERENCE = frozenset({"since", "until", "till", "before", "after", "pre", "post", "than"})
_CLAUSE_REACH = 120


class Mention(Struct, frozen=True, omit_defaults=True, gc=False):
    """A date or a range, as one sentence gives it."""

    start: int
    end: int
    first: Point
    last: Point | None = None  # the end of a range
    use: Use = "plain"
    preposition: str = ""
    bracketed: bool = False
    label_end: int = 0  # where the rest begins, if the text opens with this date as a label
    tense: Tense = ""  # of the clause: "had signed", "would sign"
    opens: bool = False  # the sentence begins with it: "In May, ..."

    @property
    def relative(self) -> bool:
        """Whether the words mean nothing outside the article: "two years later"."""
        return bool(self.first.step)


def find_mentions(sentence: str, *, standalone: bool = False) -> tuple[Mention, ...]:
    """The mentions in `sentence`, in order.

    `standalone` is for headings, list items and cells, which may open with a bare "476" or "March".
    """
    if not may_hold_a_date(sentence):
        return ()
    text = sentence.translate(_PLAIN)
    spans: list[tuple[Point, Point | None]] = []
    for chain in chains(text, scan(text)):
        spans += _ranges(text, dates_among(text, chain, standalone=standalone))
    if not spans:
        return ()
    brackets = _brackets(text)
    mentions = [_describe(text, first, last, brackets) for first, last in spans]
    mentions = _without_second_calendar(text, mentions, brackets)
    mentions = _spell_out(text, _fold_times(text, mentions))
    if any(not mention.first.number for mention in mentions) and _is_timeless(text):
        mentions = [
            mention
            if mention.first.number or (standalone and mention.opens)
            else replace(mention, tense="habit")
            for mention in mentions
        ]
    if mentions and mentions[0].start == 0 and (label := _LABEL_END.match(text, mentions[0].end)):
        mentions[0] = replace(mentions[0], label_end=label.end(), use="plain", tense="")
    return tuple(mentions)


def _ranges(text: str, chain: list[Link | None]) -> list[tuple[Point, Point | None]]:
    spans: list[tuple[Point, Point | None]] = []
    open_: Point | None = None
    for link in chain:
        if link and open_ and _is_range(text, open_, link):
            spans[-1], open_ = _range(text, open_, link.point), None
        else:
            open_ = link.point if link else None
            spans += [(open_, None)] if open_ else []
    return spans


def _range(text: str, first: Point, last: Point) -> tuple[Point, Point | None]:
    """ "30 January 1648/49" is one day, from when the year began in March; it is in the later year."""
    dual = text[first.end : last.start] == "/" and last.unit == "year" and (first.month or 12) <= 3
    if dual and first.number and last.number == first.number + 1:
        return replace(first, end=last.end, number=last.number), None
    return first, last


def _is_range(text: str, first: Point, link: Link) -> bool:
    last = link.point
    if (first.unit == "minute") != (last.unit == "minute") or (first.step and first.step != "year"):
        return False
    around = surroundings(text, first.start, first.end)
    if link.joint == "and":
        consecutive = first.unit == last.unit == "day" and (last.day or 0) - (first.day or 0) == 1
        consecutive |= (
            first.unit == last.unit == "century" and abs((last.number or 0) - (first.number or 0)) == 1
        )
        return around.previous == "between" or consecutive
    if link.joint == "to":
        return around.before[1].lower() not in ("moved", "postponed", "changed", "delayed", "rescheduled")
    return link.joint == "dash"


def _brackets(text: str) -> list[int]:
    """Where outermost brackets open and close, in turn."""
    edges, depth = [], 0
    for bracket in _BRACKET.finditer(text):
        opening = bracket[0] in "(["
        if depth == (0 if opening else 1):
            edges.append(bracket.start())
        depth = depth + 1 if opening else max(0, depth - 1)
    return edges


def _describe(text: str, first: Point, last: Point | None, brackets: list[int]) -> Mention:
    end = (last or first).end
    around = surroundings(text, first.start, end)
    previous = around.before[1].lower() if around.before[0] == "-" else around.previous
    governs = previous in words.PREPOSITIONS
    return Mention(
        first.start,
        end,
        first,
        last,
        use=_use(first, around, previous),
        preposition=previous if governs else "",
        bracketed=bisect_left(brackets, first.start) % 2 == 1,
        tense=_tense(text, first.start),
        opens=first.start == 0 or (governs and around.before[1] in ("", ",") and first.start < 24),
    )


def _use(first: Point, around: Surroundings, previous: str) -> Use:
    if previous in ("of", "at") and around.governor == "as":
        return "as_of"
    if previous in _REFERENCE or (previous == "to" and around.governor in ("prior", "compared", "back")):
        return "reference"
    if first.step:
        return "plain"
    written = around.written
    modifies = around.has_the and " of " not in written and "year" not in written
    # "In the 1960s tourism grew" is no name, but "the 1960s boom" is.
    modifies &= (
        first.unit in ("year", "day", "month")
        or around.after[0].lower() in words.HAPPENINGS
        or previous not in words.PREPOSITIONS
    )
    if around.runs_on and (modifies or around.follows_a_determiner or "-centur" in written):
        return "name"
    if previous == "of" and first.unit in ("year", "day", "month"):
        return "name"
    return "name" if first.unit == "year" and around.follows_a_name and around.before[1] else "plain"


def _tense(text: str, start: int) -> Tense:
    clause = _CLAUSE_BREAK.split(text[max(0, start - _CLAUSE_REACH) : start])[-1]
    verbs = list(_TENSE.finditer(clause))
    if not verbs:
        return ""
    return "earlier" if verbs[-1]["earlier"] else "future"


def _is_timeless(text: str) -> bool:
    """Whether the sentence tells what always happens: "The fair is held in June"."""
    if _HABIT.search(text):
        return True
    prose = _PRESENT_PASSIVE.sub("is", text)
    tokens = set(_LOWER_WORD.findall(prose))
    if not tokens.isdisjoint(words.IRREGULAR_PASTS):
        return False
    if _PRESENT.search(prose):
        return not _PAST_WITH_SUBJECT.search(prose)
    return text.endswith(".") and not any(token.endswith("ed") for token in tokens)


def _without_second_calendar(text: str, mentions: list[Mention], brackets: list[int]) -> list[Mention]:
    """ "22 February 1732 [O.S. 11 February 1731]" is one date."""
    kept = mentions[:1]
    for before, mention in pairwise(mentions):
        beside = before.first.day and mention.first.day and mention.start - before.end <= 25
        opened = bisect_left(brackets, mention.start) > bisect_left(brackets, before.start)
        if not (
            beside and mention.bracketed and opened and _CALENDAR.search(text, before.end, mention.end + 14)
        ):
            kept.append(mention)
    return kept


def _spell_out(text: str, mentions: list[Mention]) -> list[Mention]:
    """In "Two years later, in May 1883", the first mention takes its year from the second."""
    for index, (mention, following) in enumerate(pairwise(mentions)):
        point, written = mention.first, following.first
        if point.step and written.number and _APPOSED.fullmatch(text, mention.end, following.start):
            if point.unit == "year" and written.unit in ("day", "month", "season", "minute"):
                written = Point(0, 0, "year", written.number, written.era, doubt=written.doubt)
            elif point.unit == "month" and written.day:
                written = Point(0, 0, "month", written.number, written.era, written.month)
            point = replace(written, start=point.start, end=point.end, step=point.step, steps=point.steps)
            mentions[index] = replace(mention, first=point)
    return mentions


def _fold_times(text: str, mentions: list[Mention]) -> list[Mention]:
    """Give a clock time to the day beside it. A time in brackets only repeats one in another zone."""
    folded: dict[int, Mention | None] = dict(enumerate(mentions))
    for index, time in enumerate(mentions):
        if time.first.unit != "minute" or time.first.step or time.first.day:
            continue
        if time.bracketed and index and mentions[index - 1].first.unit == "minute":
            folded[index] = None
            continue
        days = [
            (max(day.start - time.end, time.start - day.end), other)
            for other in range(max(0, index - 1), min(len(mentions), index + 3))
            if (day := folded[other])
            and day.first.unit == "day"
            and not day.last
            and day.bracketed == time.bracketed
        ]
        if not days:
            continue
        other = min(days)[1]
        day = mentions[other]
        left, right = sorted((day, time), key=lambda mention: mention.start)
        point = replace(
            day.first, unit="minute", minute=time.first.minute, approximate=time.first.approximate
        )
        if _BESIDE_A_TIME.fullmatch(text, left.end, right.start):
            folded[other] = replace(left, end=right.end, first=point, last=None)
            folded.update(dict.fromkeys(range(index, other) if index < other else [index]))
        else:
            folded[other], folded[index] = replace(day, first=point), None
    return [mention for mention in folded.values() if mention]
