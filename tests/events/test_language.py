"""Finding, fetching and loading spaCy's model."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from yearline_models.errors import SetupError
from yearline_models.events import language
from yearline_models.events.lemmas import lemma_of
from yearline_models.events.tree import parse

FOLDER = f"{language.MODEL}-{language.MODEL_VERSION}"
FAILS = "raise SystemExit(1)"
FETCHES = f"""
import pathlib, sys, time
model = pathlib.Path(sys.argv[1], "package", "{FOLDER}")
model.mkdir(parents=True)
time.sleep(0.2)
(model / "config.cfg").write_text("whole")
with open(sys.argv[2], "a") as log:
    log.write("fetched ")
"""


@pytest.fixture
def fetch_by(monkeypatch, tmp_path):
    """Stands local scripts in for spaCy's download and micromamba."""

    def fetch_by(*scripts):
        def commands(scratch):
            for number, script in enumerate(scripts):
                prefix = scratch / str(number)
                yield prefix, [sys.executable, "-c", script, str(prefix), str(tmp_path / "log")]

        monkeypatch.setattr(language, "_fetch_commands", commands)

    return fetch_by


def test_workers_that_start_together_fetch_the_model_once_by_the_first_way_that_works(fetch_by, tmp_path):
    fetch_by(FAILS, FETCHES)
    with ThreadPoolExecutor(3) as pool:
        folders = list(pool.map(language.cached_model, [tmp_path / "cache"] * 3))
    assert [(folder / "config.cfg").read_text() for folder in folders] == ["whole"] * 3
    assert (tmp_path / "log").read_text() == "fetched "


def test_a_fetch_that_fails_or_hangs_says_what_to_run_and_leaves_nothing(fetch_by, monkeypatch, tmp_path):
    monkeypatch.setattr(language, "_FETCH_SECONDS", 0.5)
    fetch_by(FAILS, "import time; time.sleep(60)")
    with pytest.raises(SetupError, match="python -m spacy download en_core_web_sm"):
        language.cached_model(tmp_path)
    assert not [path for path in tmp_path.iterdir() if path.is_dir()]


def test_a_cache_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SetupError, match="cannot keep en_core_web_sm here"):
        language.cached_model(tmp_path / "file" / "cache")


def test_spacy_is_imported_only_to_parse_and_brings_no_torch():
    script = """
import sys
from datetime import datetime
from importlib.util import find_spec
from yearline_models.events.analyser import Analyser

has_torch = find_spec("torch") is not None
Analyser().analyse("A", "No dates.", "text", at=datetime(2023, 1, 1))
assert "spacy" not in sys.modules
assert Analyser().analyse("A", "A mill opened in 1900.", "text", at=datetime(2023, 1, 1)).events
assert "torch" not in sys.modules
assert (find_spec("torch") is not None) == has_torch
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_vocabulary_stops_growing(monkeypatch):
    monkeypatch.setattr(language, "_LASTING_STRINGS", 0)
    vocabulary = language.load_language().vocab
    list(parse(["A mill opened in 1900."]))
    before = len(list(vocabulary)), len(vocabulary.strings)
    trees = list(parse([f"A mill{number}x opened in 1900." for number in range(60)]))
    assert (len(list(vocabulary)), len(vocabulary.strings)) == before
    assert trees[-1][1].text == "mill59x"


def test_lemmas_agree_with_spacys_own():
    text = "The armies fought larger battles, built cities and were stopping the women who had died."
    with language.borrowed_language() as nlp:
        tokens = [(token.lower_, token.tag_, token.lemma_.lower()) for token in nlp(text)]
    assert [lemma_of(lower, tag) for lower, tag, _ in tokens] == [lemma for *_, lemma in tokens]
