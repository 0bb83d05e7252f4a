"""The replay report, on a history small enough to work out by hand."""

from tests.publishing.driver import (
    ARTICLE,
    BASE,
    FIRE,
    FLOOD,
    HOAX,
    HOUR,
    MINUTE,
    RAILWAY,
    STRANGER,
    Pipeline,
    event,
)
from yearline.report import Delay, Report, Vandalism
from yearline_streams.codec import encode

SECOND_HOAX = event(1876, "Venusians bought the pier.", 9000)


def report_of(pipeline):
    report = Report()
    for timeline in pipeline.versions * 2:
        report.add_version(timeline)
    for record in pipeline.updates * 2:
        report.add_update(ARTICLE.key, record)
    (article,) = report.articles()
    return article


def test_the_report_counts_vandalism_delay_and_versions():
    pipeline = Pipeline(live=False, length=5)
    pipeline.edit(*BASE)
    pipeline.edit(*BASE, HOAX, by=STRANGER)
    pipeline.wait(MINUTE)
    pipeline.edit(*BASE)
    pipeline.edit(*BASE, SECOND_HOAX, by=STRANGER)
    wait = pipeline.held("added").due_at - pipeline.now
    pipeline.wait(wait + HOUR)
    pipeline.edit(*BASE)
    pipeline.edit(*BASE, FLOOD)
    pipeline.edit(*BASE, content="the flood is gone, by no exact revert")
    pipeline.end()

    report = report_of(pipeline)
    assert (report.edits, report.reverted_edits, report.versions, report.versions_without_hold) == (
        7,
        2,
        3,
        7,
    )
    assert report.vandalism == Vandalism(2, 1, 0.5, 3600, 60 + wait.total_seconds() + 3600)
    assert report.delay == Delay(
        entries=4, never_shown=1, within_10_minutes=3, median_s=0, upper_quartile_s=None
    )
    assert "1 of 2 entries (50% kept back)" in report.text()
    assert "median 0 s, upper quartile for ever" in report.text()
    assert "Venusians" not in report.text() + encode(report).decode()


def test_an_entry_that_vandalism_only_brought_into_the_timeline_counts():
    pipeline = Pipeline(live=False, hold=False)
    pipeline.edit(*BASE, FLOOD)
    pipeline.edit(FIRE, RAILWAY, FLOOD)
    pipeline.edit(*BASE, FLOOD)
    assert report_of(pipeline).vandalism == Vandalism(1, 1, 0.0, 0, 0)


def test_a_history_with_no_dates_has_a_report():
    pipeline = Pipeline(live=False)
    pipeline.edit()
    assert "0 of 0 entries\n" in report_of(pipeline).text()
