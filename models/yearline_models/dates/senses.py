"""Whether something with the form of a date is meant as one: "1500 soldiers", "August Macke", "the fall"."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from yearline_models.dates import words
from yearline_models.dates.chains import Link
from yearline_models.dates.point import Doubt, Point

LATEST_BARE_YEAR = 2100
_TOKEN = re.compile(r"[^\W\d_]+(?:'s)?|\d+|\S")
_REACH = 48  # characters of context on either side
_PREPOSITIONS = words.TIME_PREPOSITIONS | words.OTHER_PREPOSITIONS
_CIRCA = re.compile(r"(?:circa|ca?\b)", re.IGNORECASE)
_NAMED_YEAR = re.compile(r"\byears? \d", re.IGNORECASE)
_HABIT = frozenset({"every", "each", "annually", "usually", "typically", "normally", "generally", "annual"})


class Surroundings(NamedTuple):
    """The three tokens on either side of a span, nearest first, padded with empty strings."""

    before: tuple[str, ...]
    after: tuple[str, ...]
    touches_before: bool  # no space in between
    touches_after: bool

    @property
    def previous(self) -> str:
        """The word before, in lower case; the full stop of "No." or "d." is skipped."""
        abbreviated = self.before[0] == "." and len(self.before[1]) <= 3
        return self.before[abbreviated].lower()

    @property
    def runs_on(self) -> bool:
        """Whether a word follows that the span could be counting or describing."""
        return self.after[0][:1].isalpha() and self.after[0].lower() not in words.FUNCTION_WORDS


def surroundings(text: str, start: int, end: int) -> Surroundings:
    before = _TOKEN.findall(text, max(0, start - _REACH), start)[:-4:-1]
    after = _TOKEN.findall(text, end, end + _REACH)[:3]
    return Surroundings(
        (*before, "", "", "")[:3],
        (*after, "", "", "")[:3],
        start > 0 and text[start - 1] != " ",
        text[end : end + 1].strip() != "",
    )


def dates_among(text: str, chain: list[Link], *, standalone: bool) -> list[Link | None]:
    """The chain, with None for whatever is no date. Bare numbers that stand together are judged together."""
    judged: list[Link | None] = []
    index = 0
    while index < len(chain):
        link = chain[index]
        if link.point.unit != "number":
            dated = any(
                _is_sure(other.point) for other in chain[max(0, index - 1) : index + 2] if other != link
            )
            point = _judge(text, link.point, joined=dated, standalone=standalone)
            judged.append(point and link._replace(point=point))
            index += 1
            continue
        run = _run_of_numbers(text, chain, index)
        earlier = judged[-1] if judged else None
        later = chain[index + len(run)] if index + len(run) < len(chain) else None
        doubt = _judge_numbers(text, run, earlier, later, standalone=standalone)
        judged += [
            None if doubt is None else each._replace(point=replace(each.point, unit="year", doubt=doubt))
            for each in run
        ]
        index += len(run)
    return judged


def _is_sure(point: Point) -> bool:
    return point.unit not in ("number", "ordinal") and (point.number is not None or point.unit == "day")


def _run_of_numbers(text: str, chain: list[Link], start: int) -> list[Link]:
    """Bare numbers that are all years or all not. "In 1850, 1900 people left" is two runs."""
    run = [chain[start]]
    for index in range(start + 1, len(chain)):
        link = chain[index]
        if link.point.unit != "number":
            break
        one, other = run[-1].point.number or 0, link.point.number or 0
        unlike = (one >= 1000) != (other >= 1000) and abs(one - other) > 300
        unlike |= "," in text[link.point.start : link.point.end] and one <= LATEST_BARE_YEAR
        ends_list = index + 1 == len(chain) and link.joint == "comma"
        if (unlike and link.joint != "dash") or ends_list:
            break
        run.append(link)
    return run


def _judge_numbers(
    text: str, run: list[Link], earlier: Link | None, later: Link | None, *, standalone: bool
) -> Doubt | None:
    """How doubtful it is that these numbers are years; None if they are not."""
    first, last = run[0].point, run[-1].point
    written = text[first.start : last.end]
    numbers = [link.point.number or 0 for link in run]
    if min(numbers) < 1 or max(numbers) > 9999 or re.search(r"\d,\d{3}|(?<![\d/-])0\d", written):
        return None
    around = surroundings(text, first.start, last.end)
    if _is_measure_or_code(around):
        return None
    if first.era:
        return ""
    if earlier and earlier.point.number and earlier.point.unit != "minute":
        near = abs(numbers[0] - earlier.point.number) <= (150 if run[0].joint != "comma" else 50)
        if near and not _counts(around, numbers) and (run[0].joint != "comma" or not around.runs_on):
            return earlier.point.doubt
    if later and later.joint in ("dash", "to") and later.point.number and later.point.month:
        return "" if abs(numbers[-1] - later.point.number) <= 150 else None
    if standalone and first.start == 0 and _is_label(around, last):
        return "" if 100 <= numbers[0] <= LATEST_BARE_YEAR and around.after[0] else _label_doubt(numbers[0])
    announced = bool(first.part or _NAMED_YEAR.search(written) or _CIRCA.match(written))
    if not announced and (written[:4].lower() == "the " and not around.runs_on and numbers[0] < 1000):
        return None
    if min(numbers) >= 1000 and max(numbers) <= LATEST_BARE_YEAR:
        return _judge_long_years(around, run, written, announced=announced)
    return _judge_short_years(around, run, written, announced=announced)


def _label_doubt(number: int) -> Doubt:
    return "" if 1000 <= number <= LATEST_BARE_YEAR else "slight" if 100 <= number < 1000 else "strong"


def _is_label(around: Surroundings, last: Point) -> bool:
    return around.after[0] in ("", ":", "(") or (around.after[0] == "-" and not around.after[1].isdigit())


def _is_measure_or_code(around: Surroundings) -> bool:
    before, after = around.before[0], around.after[0]
    if before in ("$", "£", "€", "¥", "₹", "#", "№", "§", "±", "×", "=", "+", "^") or after in (
        "%",
        "°",
        "×",
        "+",
        "€",
        "=",
    ):
        return True
    if around.touches_before and before in ("-", "/", ":", "."):
        joined = around.before[1]
        if not (joined.islower() and len(joined) > 2 and before != "/") and joined not in (
            "Pre",
            "Post",
            ")",
        ):
            return True
    if after == "-" and around.touches_after:
        after = around.after[1]
        if after in ("man", "seat", "page", "member", "bed", "room", "pound", "day", "hour", "strong"):
            return True
    if after in ("K", "C", "F", "AH", "MW", "GW", "MHz", "Hz", "kHz", "AM", "FM", "USD", "kW"):
        return True
    return (after.islower() and after in words.MEASURES) or around.previous in words.LABELS


def _counts(around: Surroundings, numbers: list[int]) -> bool:
    """Whether a noun follows that the number seems to count."""
    if not around.runs_on:
        return False
    word, second = around.after[0], around.after[1]
    if word in words.COUNTED or (second in words.COUNTED and numbers[-1] % 50 == 0):
        return True
    plural = word.islower() and word.endswith("s") and not word.endswith(("ss", "us", "is"))
    return plural and numbers[-1] % 50 == 0 and numbers[-1] != 1950 and numbers[-1] != 1850


def _is_amount(around: Surroundings) -> bool:
    previous, governor = around.previous, around.before[1].lower()
    if previous in words.AMOUNT_NOUNS or previous in words.AMOUNTS:
        return True
    if previous in ("of", "was", "is", "at"):
        return governor in words.AMOUNT_NOUNS
    return previous in ("to", "from", "by", "between") and governor in words.CHANGE_VERBS


def _judge_long_years(
    around: Surroundings, run: list[Link], written: str, *, announced: bool
) -> Doubt | None:
    numbers = [link.point.number or 0 for link in run]
    previous, round_ = around.previous, all(number % 50 == 0 for number in numbers)
    determined = previous in words.DETERMINERS or previous.endswith("'s") or written[:4].lower() == "the "
    opens = around.before[1] in ("", ",", ";", ".") and previous in _PREPOSITIONS and previous != "of"
    if opens and not (
        round_ and previous in ("over", "about", "around", "between", "from") and _counts(around, numbers)
    ):
        return ""
    if _counts(around, numbers) and (round_ or previous not in words.TIME_PREPOSITIONS):
        # "In the 1990 police raid" describes; "the 1500 police" counts.
        return (
            ""
            if determined and not round_ and numbers[0] > 1700 and not around.after[0].endswith("s")
            else None
        )
    if announced or previous in words.TIME_PREPOSITIONS or determined:
        return ""
    if _is_amount(around):
        return (
            ""
            if len(run) > 1 and not round_
            else "strong"
            if previous in ("from", "to", "by", "between", "than") and not round_
            else None
        )
    if previous in _PREPOSITIONS:
        if previous == "at" and not run[0].point.approximate:
            return None
        loose = previous in ("of", "to", "for", "on", "into") and around.runs_on and round_
        return "strong" if loose else ""
    if around.before[0][:1].isupper() and previous not in words.CALENDAR_WORDS and len(run) == 1:
        return "" if previous in ("act", "acts") else "strong"
    if around.runs_on and around.after[0].islower() and around.after[0].endswith("s") and len(run) == 1:
        return None if numbers[0] < 1900 or round_ else "strong"
    if around.runs_on and (round_ or numbers[0] < 1500) and len(run) == 1:
        return "strong"
    return "" if numbers[0] >= 1500 or len(run) > 1 or run[0].point.approximate else "strong"


def _judge_short_years(
    around: Surroundings, run: list[Link], written: str, *, announced: bool
) -> Doubt | None:
    """Numbers that are seldom years: below 1000, or so large that they could only be BC."""
    numbers = [link.point.number or 0 for link in run]
    previous, small = around.previous, numbers[0] < 100 or max(numbers) > LATEST_BARE_YEAR
    opens = around.before[1] in ("", ",", ";", ".") and previous in ("in", "by", "from", "after", "since")
    if _counts(around, numbers) and not (opens and previous == "in" and numbers[0] % 10):
        return None
    if around.after[0] in ("of", "out") or _is_amount(around) or around.before[1].isdigit():
        return None
    if around.runs_on and around.after[0].islower():
        verb = around.after[0].endswith("ed")
        if not ((opens and previous == "in" and not around.after[0].endswith("s")) or verb):
            return (
                "strong"
                if written[:4].lower() == "the " and not around.after[0].endswith("s") and not small
                else None
            )
    if announced or previous in words.DATING_WORDS:
        return "strong" if small and numbers[0] < 10 else "slight" if small else ""
    if previous in ("in", "since", "until", "till") or opens:
        if numbers[0] < 10 or max(numbers) > LATEST_BARE_YEAR or (around.runs_on and not opens):
            return "strong"
        return "slight" if small or previous == "from" else ""
    if previous in ("from", "between") and len(run) > 1 and not small and any(n % 10 for n in numbers):
        return "slight"
    if (
        previous in ("from", "between", "by", "after", "before", "of", "to", "during")
        or run[0].point.approximate
    ):
        return (
            "strong"
            if numbers[0] >= 10
            and not (around.runs_on and not around.before[1] == "" and numbers[0] % 10 == 0)
            else None
        )
    bracketed = around.before[0] == "(" and around.after[0] == ")"
    return "strong" if bracketed and not small else None


def _judge(text: str, point: Point, *, joined: bool, standalone: bool) -> Point | None:
    around = surroundings(text, point.start, point.end)
    alone = (
        standalone and point.start == 0 and (_is_label(around, point) or around.after[0].isalpha() is False)
    )
    if point.unit == "ordinal":
        return _day_alone(text, point, around, alone=alone)
    if point.unit == "minute" and not point.step:
        told = around.previous in ("at", "by", "until", "from", "between", "before", "after", "to", "and")
        if point.doubt and not (told or alone or joined or point.approximate or around.after[0] == "on"):
            return None
        if (
            text[point.start : point.end].endswith("hours")
            and around.previous != "at"
            and around.after[0] != "on"
        ):
            return None
        return replace(point, doubt="")
    if point.step:
        return point if _is_relative_date(text, point, around) else None
    if point.unit in ("day", "month", "season"):
        point = _without_false_year(text, point, around)
        if point.number is None and not (joined or alone or _is_meant(text, point)):
            return None
        return point
    if point.unit in ("decade", "hundreds") and not point.era:
        return _judge_decade(text, point, around)
    if point.unit in ("century", "millennium") and not point.era:
        named = around.after[0] in ("Fox", "Studios", "Pictures") or around.previous in (
            "his",
            "her",
            "their",
            "its",
        )
        late = (point.number or 0) > (22 if point.unit == "century" else 3)
        return None if (named and not around.runs_on) or around.after[0] in ("Fox", "of") or late else point
    return point


def _judge_decade(text: str, point: Point, around: Surroundings) -> Point | None:
    number, written = point.number or 0, text[point.start : point.end].lower()
    if (
        around.previous in ("his", "her", "their", "my", "low", "high", "upper")
        or around.after[0] in ("°", "of")
        and number % 1000 == 0
    ):
        return None
    if around.touches_before and around.before[0] == "-" and around.before[1].isupper():
        return None
    if 1000 <= number <= LATEST_BARE_YEAR:
        return point
    if not (written.startswith("the ") or point.part or around.before[0] == "'"):
        return None
    return replace(point, doubt="strong" if number < 100 or number > LATEST_BARE_YEAR else "")


def _day_alone(text: str, point: Point, around: Surroundings, *, alone: bool) -> Point | None:
    """The day in "on the 20th"."""
    written = text[point.start : point.end]
    if (
        not written[-3].isdigit()
        or not 0 < (point.number or 0) <= 31
        or around.runs_on
        or around.after[0] in ("of", "-", "and", "or")
    ):
        return None
    told = around.previous in ("on", "by", "until") and written.lower().startswith("the ")
    return replace(point, unit="day", number=None, day=point.number) if told or " of " in written else None


def _is_relative_date(text: str, point: Point, around: Surroundings) -> bool:
    written = text[point.start : point.end].lower()
    if point.doubt:
        return point.part is not None and "the " in written
    if around.after[0] == "-" or around.previous in ("every", "each", "per"):
        return False
    if written.startswith("this ") and point.unit != "year":
        return False  # "to this day"
    if point.step != "occurrence" and written.endswith(("day", "year", "month")):
        return around.after[0] not in ("of",) and not around.after[0].isdigit()
    return True


def _without_false_year(text: str, point: Point, around: Surroundings) -> Point:
    """In "On 3 July, 1900 prisoners were taken" and "in May 300 men left", the number is no year."""
    if point.number is None or point.era:
        return point
    year = re.search(r"(?:,? (?:of )?|,)(\d+)$", text[point.start : point.end])
    if year is None or int(year[1]) != point.number:
        return point  # the year is a neighbour's
    comma = year[0].startswith(",") and not text[point.start + year.start() - 1].isdigit()
    word = around.after[0]
    counted = word in words.MEASURES or _counts(around, [point.number])
    if point.number > LATEST_BARE_YEAR:
        false = True
    elif point.number >= 1000:
        false = (word.islower() and word in words.MEASURES) or (
            counted and (comma or point.number % 100 == 0 and point.number != 2000)
        )
    else:
        false = (
            counted
            or (around.runs_on and (word.islower() or point.number < 100 or comma))
            or word in ("of", "-", "%")
            and point.number < 100
        )
        false |= point.number < 100 and (comma or point.unit == "season" and "of" not in year[0])
    if false:
        return replace(point, end=point.start + year.start(), number=None)
    return replace(point, doubt="slight") if point.number < 100 else point


def _is_meant(text: str, point: Point) -> bool:
    """Whether a day, month or season without a year is a date, and not a name, a verb or a habit."""
    around = surroundings(text, point.start, point.end)
    written, previous, following = text[point.start : point.end], around.previous, around.after[0]
    if previous in _HABIT or around.before[1].lower() in _HABIT or following in _HABIT:
        return False
    if point.unit == "day":
        return not (following.islower() and following in words.MEASURES)
    named = following[:1].isupper() and following not in ("I",)
    if point.unit == "season":
        word = written.split()[-1]
        if (
            word.lower() == "fall"
            and (following in ("of", "from", "in", "to") or previous not in ("in", "during", "by", "until"))
            and not point.part
        ):
            return False
        if named and word[0].isupper() or following in ("of", "-"):
            return False
        return point.part is not None or (
            previous in _PREPOSITIONS
            and previous not in ("of", "at", "to", "on", "from", "for")
            and not (around.runs_on and following.endswith("s"))
        )
    if (
        written.endswith((".", "Jan", "Mar"))
        or len(written.split()[-1].split("-")[-1]) == 3
        and not written.endswith("May")
    ):
        return False
    if point.part:
        return True
    if following == "'s" or (around.before[0][:1].isupper() and previous not in words.FUNCTION_WORDS):
        return False
    ambiguous = point.month in (3, 4, 5, 6, 8)
    if previous in words.TIME_PREPOSITIONS or previous in ("last", "late", "early"):
        return True
    if written.lower().startswith("the "):
        return not named and (around.runs_on or "month" in written)
    if previous in _PREPOSITIONS:
        return not named or (around.before[1] == "" and previous != "on")
    return not named and (not ambiguous or previous in ("and", "or", "-", "its", "their", "a"))
