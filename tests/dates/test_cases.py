"""Nineteen kinds of fault that users of other date taggers report. The cases are model-written."""

import json
from pathlib import Path

import pytest

from tests.dates.reading import readings

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=[f"{case['kind']}-{n}" for n, case in enumerate(CASES)])
def test_a_known_fault_of_other_taggers_does_not_occur(case):
    found = readings(case["input"])

    assert len(found) == len(case["expect"])
    for (words, _, reading), expected in zip(found, case["expect"], strict=True):
        years = (expected["start_year"], expected["end_year"])
        tolerance = expected.get("tolerance", 0)
        assert (reading.date.start_year, reading.date.end_year) == pytest.approx(years, abs=tolerance)
        if case["format"] == "text":
            assert expected["text"] in words
