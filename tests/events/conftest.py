from datetime import UTC, datetime

import pytest

from yearline_models.events.analyser import Analyser

NOW = datetime(2023, 1, 1, tzinfo=UTC)
TOWN = "Norvale is a town in England.\n\n== History ==\n"


@pytest.fixture(scope="session")
def analyser():
    return Analyser()


@pytest.fixture
def analyse(analyser):
    def analyse(text, title="Norvale", at=NOW, **more):
        return analyser.analyse(title, text, "wikitext", at=at, **more)

    return analyse


@pytest.fixture
def events(analyse):
    """The events of some wikitext in the history section of a town's article."""
    return lambda text, **more: analyse(TOWN + text, **more).events


@pytest.fixture
def event(events):
    def event(text, **more):
        (only,) = events(text, **more)
        return only

    return event


def told(events):
    return [(event.date.label, event.text) for event in events]
