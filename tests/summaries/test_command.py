import json

import pytest
from click.testing import CliRunner

from yearline.cli.summarise import command

ROWS = [
    {
        "title": "Mill",
        "events": [
            {"year": 1950, "text": "The mill closed."},
            {"year": "1900", "text": "Smith built a dam."},
        ],
    },
    {"title": "Broken", "events": [{"text": "No year."}]},
    {"title": "Empty", "events": []},
]


def test_each_good_row_gets_a_line_and_a_bad_one_an_error(tmp_path):
    pytest.importorskip("torch")
    file = tmp_path / "rows.jsonl"
    file.write_text("\n".join(map(json.dumps, ROWS)))
    result = CliRunner().invoke(command, [str(file), "--format", "json"], catch_exceptions=False)
    text = "In 1900, Smith built a dam. In 1950, the mill closed."
    assert [json.loads(line) for line in result.stdout.splitlines()] == [
        {"title": "Mill", "summary": {"text": text, "method": "mts", "entry_ids": ["1", "0"]}},
        {"title": "Empty", "summary": None},
    ]
    assert result.exit_code == 1
    assert "rows.jsonl, line 2: Object missing required field `year`" in result.stderr
