"""A date's fields, its EDTF and its TIMEX3 value."""

from functools import cache

import pytest
from edtf import parse_edtf
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.dates.reading import dates
from yearline_models.dates.timexes import tag_text
from yearline_models.timeline import Date

FORMS = [
    ("15 March 44 BC", "-0043-03-15", "BC0044-03-15", "day"),
    ("1 BC", "0000", "BC0001", "year"),
    ("AD 79", "0079", "0079", "year"),
    ("c. 500 BC", "-0499~", "BC0500", "year"),
    ("late 1941", "1941", "1941", "year"),
    ("May 1453", "1453-05", "1453-05", "month"),
    ("the autumn of 1917", "1917-23", "1917-FA", "season"),
    ("the first quarter of 2008", "2008-01/2008-03", "2008-Q1", "season"),
    ("the 1960s", "196X", "196", "decade"),
    ("the 440s BC", "-0448/-0439", "BC044", "decade"),
    ("the 1800s", "18XX", "18", "century"),
    ("the 13th century", "1201/1300", "12", "century"),
    ("the late 19th century", "1867~/1900~", "18", "century"),
    ("the 5th century BC", "-0499/-0400", "BC04", "century"),
    ("the 1st century BC", "-0099/0000", "BC00", "century"),
    ("the 4th millennium BC", "-3999/-3000", None, "millennium"),
    ("1914–18", "1914/1918", "1914", "year"),
    ("c. 12,500 BC", "Y-12499", "BC12500", "year"),
    ("14,000–12,000 BC", "Y-13999", "BC14000", "year"),
    ("66 million years ago", "Y-65998000", None, "millennium"),
    ("11 November 1918 at 11 a.m.", "1918-11-11T11:00:00", "1918-11-11T11:00", "minute"),
    ("31 April 1900", "1900-04", "1900-04", "month"),
    ("29 February 1500", "1500-02", "1500-02-29", "day"),
]
parses = cache(parse_edtf)


@pytest.mark.parametrize(("words", "edtf", "value", "precision"), FORMS)
def test_a_date_keeps_its_precision_in_every_notation(words, edtf, value, precision):
    text = f"It happened in {words}."
    (date,) = dates(text)

    assert (date.edtf, tag_text(text)[0].value, date.precision) == (edtf, value, precision)
    assert str(parses(edtf)) == edtf


def test_a_range_has_both_ends_in_its_fields():
    assert dates("They fought from 28 June to 4 July 1916.") == [
        Date("28 June – 4 July 1916", "1916-06-28/1916-07-04", 1916, 1916, "day", False, 6, 28, 7, 4)
    ]


def test_dates_sort_as_a_reader_expects():
    ordered = [
        "44 BC",
        "AD 14",
        "1850",
        "the late 19th century",
        "March 1941",
        "late March 1941",
        "late 1941",
    ]

    minutes = [dates(f"It happened in {words}.")[0].start_minute for words in ordered]

    assert minutes == sorted(set(minutes))


years = st.one_of(st.integers(0, 2100), st.sampled_from([1, 2, 100, 1500, 1900, 9999, 10000, 10001, 12500]))
months = st.sampled_from(["January", "February", "Feb.", "April", "December"])
points = st.tuples(
    st.sampled_from(["", "", "c. ", "early ", "the late ", "mid-"]),
    st.one_of(
        years.map(str),
        st.builds("{} {} {}".format, st.integers(28, 31), months, years),
        st.builds("{} {}".format, months, years),
        st.builds("{} of {}".format, st.sampled_from(["winter", "spring", "the second half"]), years),
        st.builds("{}0s".format, st.integers(1, 210)),
        st.builds("{}th {}".format, st.integers(1, 30), st.sampled_from(["century", "millennium"])),
        st.builds("{} {}".format, years, st.sampled_from(["BP", "years ago", "million years ago"])),
        st.builds("{} {} later".format, st.integers(1, 999), st.sampled_from(["days", "years", "centuries"])),
        st.sampled_from(["29 February", "the next day", "the following decade", "the 31st", "0300 UTC"]),
    ),
    st.sampled_from(["", "", " BC", " AD", " at 11:30 p.m."]),
).map("".join)
joints = st.sampled_from(["–", " to ", " and ", ", ", "/", ". It fell in "])


@settings(max_examples=150, phases=[Phase.generate], deadline=None, derandomize=True)
@given(points, joints, points, joints, points)
def test_whatever_is_written_gives_valid_edtf_and_years_in_order(one, first_joint, two, second_joint, three):
    text = f"It stood between {one}{first_joint}{two}{second_joint}{three}."

    for date in [*dates(text), *tag_text(text)]:
        parses(date.edtf)
        assert date.start_year <= date.end_year


pieces = [
    "1",
    "19",
    "1999",
    "0",
    "May",
    "BC",
    "AD",
    "th",
    "s",
    "the",
    "century",
    "years",
    "ago",
    "later",
    "pm",
]


@settings(max_examples=600, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*pieces, *" -–/,.:()\n=*'İ²٣", " ", " ", " to ", " in "]), max_size=25))
def test_offsets_are_in_order_and_index_the_text(parts):
    text, end = "On 5 May 1900 it was " + "".join(parts), 0

    for timex in tag_text(text):
        assert end <= timex.start < timex.end
        assert text[timex.start : timex.end] == timex.text
        end = timex.end
