"""The written forms of a single date. `scan` finds them; whether each is meant as one is judged later."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from yearline_models.dates.point import Era, Point, Step
from yearline_models.dates.words import CARDINALS, DECADES, FEASTS, MONTH_NAMES, MONTHS, ORDINALS, SEASONS
from yearline_models.timeline import Part

Fields = dict[str, Any]  # of a Point
_Reader = Callable[[re.Match[str]], Fields | None]


def _any_of(words: Any) -> str:
    return "(?:" + "|".join(sorted(words, key=lambda word: (-len(word), word))) + ")"


_FULL_MONTH = _any_of([*MONTH_NAMES, *(name.upper() for name in MONTH_NAMES)])
_SHORT_MONTH = r"(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)"
_MONTH = rf"(?P<month>(?-i:{_FULL_MONTH}\b|{_SHORT_MONTH}\b\.?))"
_SEASON = rf"(?P<season>{_any_of(SEASONS)})\b"
_DIGITS_END = r"(?![\d%°]|[.,:]\d)"
_DAY = rf"(?P<day>3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?\b(?:{_DIGITS_END}|(?=,\d{{4}}\b))"
_BC = r"B\. ?C\.(?: ?E\b\.?)?|B\.C\b|BCE?\b|bce?\b|b\.c\b\.?(?:e\b\.?)?"
_AD = r"A\. ?D\b\.?|AD\b|C\. ?E\b\.?|CE\b|a\.d\b\.?|c\.e\b\.?"
_ERA = rf"(?: ?(?:cal\.? )?(?P<era>(?-i:{_BC}|{_AD})))"
_ERA_FIRST = r"(?P<era_first>(?-i:A\. ?D\.?|a\.d\.|AD|C\.E\.|CE|B\.C\.|BCE?)) ?"
_YEAR = rf"(?:{_ERA_FIRST})?(?P<year>[1-9]\d{{0,3}}){_DIGITS_END}(?:{_ERA}|\b)"
# The same day by another calendar or clock, between a day and its year: "7 November [O.S. 25 October] 1917".
_OTHER_RECKONING = (
    r"(?:(?: ?[\[(][^\[\]()]{2,40}[\])]|,? (?-i:[ON]\.S\.|(?:Old|New) Style))(?=,? \d{3,4}\b))?"
)
_OF_YEAR = (
    r",? (?:(?:of|in) )?(?:(?:the|that) )?"
    r"(?P<which>same|that|this|following|next|previous|preceding|subsequent) year\b"
)
_IN_YEAR = rf"(?:(?:,? (?:of (?:the year )?)?|,){_YEAR}|{_OF_YEAR})?"
_CARDINAL = rf"{_any_of(CARDINALS)}(?:[- ]{_any_of(list(CARDINALS)[:9])})?"
_ORDINAL = rf"(?P<ordinal>\d\d?(?:st|nd|rd|th)|twenty[- ](?:first|second)|{_any_of(ORDINALS)})\b"
_AMOUNT = r"\d{1,3}(?:,\d{3}){1,3}|\d{1,10}(?:\.\d{1,4})?"
_DIRECTION = r"(?P<which>following|next|previous|preceding|subsequent|same|that|this)"
_DAYTIME = r"(?:morning|afternoon|evening|night)"
_ZONE = r"(?-i:UTC?|GMT|Z|[A-Z]{1,2}[SD]T|[CEW]ET|[ECP]T)\b"
_LOCAL_TIME = r"(?:local|(?-i:[A-Z][a-z]+(?: [A-Z][a-z]+){0,2})) time\b"
_MERIDIEM = r"(?P<meridiem>[ap])(?:\. ?m\b\.?|m\b)"

# What may stand before any form: "about", "late", "the end of", "the night of".
_PREFIX = (
    r"(?:(?P<circa>(?:circa|ca?\.|c(?= \d)|approx\.|approximately|around|about|roughly)) ?)?"
    r"(?:the )?(?:"
    r"(?:very )?(?P<part>early|mid|late)(?:(?:[- ]to[- ]|-|/| and | or )(?:mid|late))?(?: in(?: the)? |[- ])"
    r"|(?P<edge>beginning|start|turn|middle|end|close|(?:first|second|latter|last) (?:half|quarter|decades?)(?= of the )|(?:early|earlier|latter|later|last) (?:part|years|months|days)) of (?:the )?"
    rf"|(?:early |late )?(?:{_DAYTIME}(?: hours)?|hours) of (?:the )?"
    r"|(?-i:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day),? (?:the )?"
    r")?"
)
_PARTS: dict[str, Part] = {
    "early": "early", "earlier": "early", "beginning": "early", "start": "early", "first": "early", "turn": "early", "mid": "mid", "middle": "mid",
}  # fmt: skip
_DIRECTIONS = {"following": 1, "next": 1, "subsequent": 1, "previous": -1, "preceding": -1}
_STEPS: dict[str, Step] = {
    "hour": "minute", "minute": "minute", "day": "day", "week": "week", "fortnight": "week", "month": "month",
    "year": "year", "decade": "decade", "century": "century", "centurie": "century",
}  # fmt: skip
_SCALES = {
    "thousand": 10**3,
    "million": 10**6,
    "billion": 10**9,
    "k": 10**3,
    "m": 10**6,
    "g": 10**9,
    "b": 10**9,
}
# Anything nearer is counted from the time of writing, which the text does not give.
MIN_YEARS_AGO = 1000
MAX_YEARS_AGO = 20 * 10**9

_forms: list[tuple[re.Pattern[str], _Reader]] = []


def _form(pattern: str) -> Callable[[_Reader], _Reader]:
    """Where several forms match at one place, the first one registered wins."""

    def register(reader: _Reader) -> _Reader:
        _forms.append((re.compile(pattern, re.IGNORECASE | re.ASCII), reader))
        return reader

    return register


def _era(match: re.Match[str]) -> Era:
    written = match["era"] or match.groupdict().get("era_first")
    return "" if not written else "BC" if written[0] in "Bb" else "AD"


def _count(words: str) -> float:
    if words[0].isdigit():
        return float(words.replace(",", ""))
    total = 0.0
    for word in re.split("[- ]", words.lower()):
        total = (total or 1) * 100 if word == "hundred" else total + CARDINALS.get(word, 0)
    return 0.5 if words.lower().startswith("half") else total or 1


def _place(ordinal: str) -> int:
    if ordinal[0].isdigit():
        return int(ordinal[:-2])
    *tens, last = re.split("[- ]", ordinal.lower())
    return 20 * len(tens) + ORDINALS[last]


def _year_fields(match: re.Match[str]) -> Fields:
    if match["year"]:
        return {"number": int(match["year"]), "era": _era(match)}
    if match["which"]:
        return {"step": "year", "steps": _DIRECTIONS.get(match["which"].lower(), 0)}
    return {}


def _month(match: re.Match[str]) -> int:
    return MONTHS[match["month"][:3].lower()]


@_form(
    rf"(?P<amount>{_AMOUNT}|{_CARDINAL}|half a|a)(?: ?± ?[\d.,]{{1,8}})? ?(?:(?P<scale>thousand|million|billion) )?"
    r"(?:(?:(?:radiocarbon|calendar|calibrated|14C) )?(?:years?|yrs?) (?:ago|(?P<spelt>before (?:the )?present))\b"
    r"|(?:(?:radiocarbon|calendar|calibrated|cal\.?|14C|years|yrs?) ){0,3}(?P<bp>(?-i:Y?BP\b|B\.P\.))"
    r"|(?P<short>(?-i:[MG]a|ka|[kmbgMKG]ya|[MG]YA|[Mk]yr ago))\b(?: (?:ago|(?-i:BP))\b)?)"
)
def _years_ago(match: re.Match[str]) -> Fields | None:
    scale = match["scale"] or (match["short"] or " ")[0]
    years = round(_count(match["amount"]) * _SCALES.get(scale.lower(), 1))
    if not (100 if match["bp"] else MIN_YEARS_AGO) <= years <= MAX_YEARS_AGO:
        return None
    return {"unit": "ago", "number": years, "era": "BP" if match["bp"] or match["spelt"] else ""}


@_form(r"(?P<year>[12]\d{3})-(?P<month>0[1-9]|1[0-2])-(?P<day>0[1-9]|[12]\d|3[01])(?![\d-])")
def _iso_day(match: re.Match[str]) -> Fields:
    return {
        "unit": "day",
        "number": int(match["year"]),
        "month": int(match["month"]),
        "day": int(match["day"]),
    }


@_form(r"(?P<one>[0-3]?\d)(?P<mark>[./])(?P<two>[0-3]?\d)[./](?P<year>1\d{3}|20\d\d)\b(?![./]\d)")
def _numeric_day(match: re.Match[str]) -> Fields | None:
    one, two, year = int(match["one"]), int(match["two"]), int(match["year"])
    if min(one, two) not in range(1, 13) or max(one, two) > 31:
        return None
    if two > 12:
        return {"unit": "day", "number": year, "month": one, "day": two}
    if one > 12 or one == two or match["mark"] == ".":
        return {"unit": "day", "number": year, "month": two, "day": one}
    return {"unit": "year", "number": year}  # 3/4/1990 is March or April, depending on the writer


@_form(
    rf"(?P<hour>[01]?\d|2[0-3])(?:[:.](?P<minute>[0-5]\d)(?::[0-5]\d)?)? ?{_MERIDIEM}(?: {_ZONE}| {_LOCAL_TIME})?"
)
def _twelve_hour_clock(match: re.Match[str]) -> Fields | None:
    if (
        match["meridiem"] == "p"
        and match[0].endswith("pm")
        and int(match["hour"]) > 12
        and not match["minute"]
    ):
        return None  # picometres
    hour = int(match["hour"]) % 12 + (12 if match["meridiem"].lower() == "p" else 0)
    return {"unit": "minute", "minute": hour * 60 + int(match["minute"] or 0)}


@_form(
    r"(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)(?::[0-5]\d(?:\.\d{1,3})?)?(?![\d:]|\.\d)"
    rf"(?: ?(?P<zone>{_ZONE}|{_LOCAL_TIME})| (?:hours|hrs)\b)?"
)
@_form(rf"(?P<hour>[01]\d|2[0-3])(?P<minute>[0-5]\d) ?(?:(?P<zone>{_ZONE}|{_LOCAL_TIME})|hours\b|hrs\b)")
def _clock(match: re.Match[str]) -> Fields:
    minute = int(match["hour"]) * 60 + int(match["minute"])
    return {"unit": "minute", "minute": minute, "doubt": "" if match["zone"] else "strong"}


@_form(r"(?:12 )?(?:noon|midday)\b")
def _noon(_match: re.Match[str]) -> Fields:
    return {"unit": "minute", "minute": 12 * 60, "doubt": "strong"}


@_form(rf"{_MONTH} (?:the )?{_DAY}(?!{_ERA.replace('?P<era>', '')}){_OTHER_RECKONING}{_IN_YEAR}")
@_form(rf"{_DAY}(?: of)? {_MONTH}{_OTHER_RECKONING}{_IN_YEAR}")
def _day(match: re.Match[str]) -> Fields:
    return {"unit": "day", "month": _month(match), "day": int(match["day"]), **_year_fields(match)}


@_form(rf"(?P<ordinal>{_any_of(ORDINALS)}) (?:day )?of {_MONTH}{_IN_YEAR}")
def _spelt_day(match: re.Match[str]) -> Fields:
    return {"unit": "day", "month": _month(match), "day": _place(match["ordinal"]), **_year_fields(match)}


@_form(rf"(?P<feast>(?-i:{_any_of(FEASTS)}))(?:(?= \d{{4}})|(?<=Day)|(?<=Eve))\b{_IN_YEAR}")
def _feast(match: re.Match[str]) -> Fields:
    month, day = FEASTS[match["feast"]]
    return {"unit": "day", "month": month, "day": day, **_year_fields(match)}


@_form(rf"(?:month of )?{_MONTH}{_IN_YEAR}")
def _whole_month(match: re.Match[str]) -> Fields:
    return {"unit": "month", "month": _month(match), **_year_fields(match)}


@_form(rf"{_SEASON}(?: months)?{_IN_YEAR}")
def _season(match: re.Match[str]) -> Fields:
    return {"unit": "season", "division": SEASONS[match["season"].lower()], **_year_fields(match)}


@_form(
    r"(?P<ordinal>first|second|third|fourth|last|latter|final|later)[- ](?P<unit>half|quarter) of "
    r"(?P<year>1\d{3}|20\d\d)\b(?!s)"
)
def _half_or_quarter(match: re.Match[str]) -> Fields:
    unit = match["unit"].lower()
    count = 2 if unit == "half" else 4
    division = min(ORDINALS.get(match["ordinal"].lower(), count), count)
    return {"unit": unit, "division": division, "number": int(match["year"])}


@_form(rf"{_ORDINAL}[- ](?P<unit>century|centuries|millennium|millennia|cent\.)(?![a-z]){_ERA}?")
def _century(match: re.Match[str]) -> Fields | None:
    unit, number = "century" if match["unit"][0] in "cC" else "millennium", _place(match["ordinal"])
    if not 0 < number <= (99 if unit == "century" else 20):
        return None
    return {"unit": unit, "number": number, "era": _era(match)}


@_form(rf"(?:{_ERA_FIRST})?(?P<year>[1-9]\d{{0,2}}0)'?s\b{_ERA}?")
def _decade(match: re.Match[str]) -> Fields:
    year = int(match["year"])
    hundreds = year % 100 == 0 and (year < 1900 or _era(match) == "BC")
    return {"unit": "hundreds" if hundreds else "decade", "number": year, "era": _era(match)}


@_form(rf"'(?P<digit>[2-9])0s\b|(?P<spelt>{_any_of(DECADES)})\b")
def _short_decade(match: re.Match[str]) -> Fields:
    """By custom, these are the twentieth century's."""
    tens = int(match["digit"]) * 10 if match["digit"] else DECADES[match["spelt"].lower()]
    return {"unit": "decade", "number": 1900 + tens, "doubt": "strong"}


@_form(
    rf"(?P<hedge>(?:less than|more than|just over|just under|over|nearly|almost|some) )?"
    rf"(?P<amount>\d{{1,3}}|(?:a|{_CARDINAL}) hundred(?: and {_CARDINAL})?|{_CARDINAL}|half an?|an?) "
    rf"(?P<step>{_any_of(_STEPS)})s? (?:(?P<later>later|afterwards?|thereafter|after (?:that|this)(?=[,.]| (?:he|she|it|they|the)\b)|on(?=,))"
    r"|earlier|previously|(?:before|prior)(?= ?[,.;)]|$))\b(?! than\b)"
)
def _offset(match: re.Match[str]) -> Fields | None:
    word, amount = match["step"].lower(), _count(match["amount"])
    step, amount = _STEPS[word], amount * {"hour": 60, "fortnight": 2}.get(word, 1)
    approximate = bool(match["hedge"]) or step in ("week", "decade", "century")
    if step in ("decade", "century"):
        step, amount = "year", amount * (10 if step == "decade" else 100)
    if amount != int(amount):
        return None
    unit, steps = "day" if step == "week" else step, int(amount) * (1 if match["later"] else -1)
    return {"unit": unit, "step": step, "steps": steps, "approximate": approximate}


@_form(
    rf"(?:(?:later|earlier) (?:in )?(?:the )?)?(?:that )?{_DIRECTION} (?:{_MONTH}|{_SEASON})(?!,? (?:of )?\d)"
)
def _occurrence(match: re.Match[str]) -> Fields:
    steps = _DIRECTIONS.get(match["which"].lower(), 0)
    if match["month"]:
        return {"unit": "month", "month": _month(match), "step": "occurrence", "steps": steps}
    return {
        "unit": "season",
        "division": SEASONS[match["season"].lower()],
        "step": "occurrence",
        "steps": steps,
    }


@_form(
    rf"(?:(?:later|earlier) (?:in |on )?(?:the )?)?(?:that (?=same))?(?:very )?{_DIRECTION} "
    rf"(?P<step>day|month|year|decade|century|{_DAYTIME})\b"
)
@_form(r"(?P<step>day|year) (?P<which>after|before|following)(?= ?[,.;)]|$| (?:he|she|they|it|saw) )")
@_form(r"(?P<which>later|earlier) in the (?P<step>day|month|year|decade|century)\b")
@_form(r"(?P<step>month|year|decade|century)\b(?P<which>)(?! of\b| \d|-)")
def _neighbour(match: re.Match[str]) -> Fields:
    step, which = _STEPS.get(match["step"].lower(), "day"), match["which"].lower()
    steps = {"after": 1, "before": -1}.get(which) or _DIRECTIONS.get(which, 0)
    # "The year" alone is a date only in "the end of the year" and the like.
    return {"unit": step, "step": step, "steps": steps, "doubt": "" if which else "strong"}


@_form(_ORDINAL)
def _bare_ordinal(match: re.Match[str]) -> Fields:
    return {"unit": "ordinal", "number": _place(match["ordinal"])}


@_form(rf"(?:(?P<named>years?) )?(?:{_ERA_FIRST})?(?P<amount>{_AMOUNT})(?:{_ERA}|\b){_DIGITS_END}")
def _bare_number(match: re.Match[str]) -> Fields | None:
    digits, era = match["amount"].replace(",", ""), _era(match)
    if not era:
        return {"unit": "number", "number": int(digits) if digits.isdigit() else None}
    if not digits.isdigit() or not 0 < int(digits) <= (10**7 if era == "BC" else 9999):
        return None
    return {"unit": "year", "number": int(digits), "era": era}


def _unnamed(pattern: re.Pattern[str]) -> str:
    return re.sub(r"\(\?P<\w+>", "(?:", pattern.pattern)


_ANY_FORM = re.compile(
    rf"\b(?<![\d][.,:]){_PREFIX}(?:"
    + "|".join(f"(?P<f{index}>{_unnamed(pattern)})" for index, (pattern, _) in enumerate(_forms))
    + ")",
    re.IGNORECASE | re.ASCII,
)
_CLUE = re.compile(
    r"\d|\b(?:jan|feb|ma[ry]\b|march|apr|ju[nl]|aug|sep|oct|nov|dec|spring|summer|autumn|fall\b|winter|year|month"
    r"|week|fortnight|day|hour|minute|centur|millenni|morning|afternoon|evening|night|noon|midday|new year|(?:twen|thir|for|fif|six|seven|eigh|nine)ties)"
)


def may_hold_a_date(text: str) -> bool:
    return _CLUE.search(text.lower()) is not None


def scan(text: str) -> Iterator[Point]:
    """Everything in `text` that has the form of a date, bare numbers included."""
    for found in _ANY_FORM.finditer(text):
        name = found.lastgroup or ""
        pattern, read = _forms[int(name[1:])]
        match = pattern.match(text, found.start(name))
        if match is None or (fields := read(match)) is None:
            continue
        if word := found["part"] or found["edge"]:
            fields["part"] = _PARTS.get(word.split()[0].lower(), "late")
        if found["circa"] or fields["unit"] == "ago":
            fields["approximate"] = True
        yield Point(found.start(), found.end(), **fields)
