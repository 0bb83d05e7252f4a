"""Order, ids and sources. The hold is off, so that each selection shows at once."""

import pytest
from msgspec import Raw
from msgspec.structs import replace

from tests.publishing.driver import (
    BASE,
    DAY,
    FIRE,
    FLOOD,
    FOUNDED,
    HOAX,
    HOUR,
    MINUTE,
    RAILWAY,
    START,
    Pipeline,
    event,
    scored,
    texts,
)
from yearline_models.errors import InputError
from yearline_models.selection.config import SelectionConfig
from yearline_streams.records import Tick
from yearline_streams.topics import Topic


@pytest.fixture
def pipeline():
    pipeline = Pipeline(hold=False)
    pipeline.edit(*BASE, FLOOD)
    return pipeline


def test_the_first_version_has_the_best_events_in_date_order():
    pipeline = Pipeline()
    pipeline.edit(FLOOD, RAILWAY, FOUNDED, FIRE)
    assert pipeline.texts == texts(FOUNDED, FIRE, RAILWAY)
    assert (pipeline.timeline.version, pipeline.timeline.published_at) == (1, START)
    assert pipeline.changes == [("added", "new")] * 3


def test_an_empty_timeline_is_a_timeline_and_says_why():
    pipeline = Pipeline()
    pipeline.edit()
    assert (pipeline.texts, pipeline.timeline.empty_reason) == ([], "the article has no dated events")


def test_revisions_are_ordered_by_time_and_then_by_id():
    pipeline = Pipeline(hold=False)
    pipeline.feed(scored(50, START, [FOUNDED]))
    pipeline.feed(scored(40, START + HOUR, [FIRE]))
    pipeline.feed(scored(60, START + MINUTE, [RAILWAY]))
    pipeline.feed(scored(39, START + HOUR, [FLOOD]))
    pipeline.feed(scored(40, START + HOUR, [FIRE]))
    assert [timeline.revision.id for timeline in pipeline.versions] == [50, 40]
    assert pipeline.counts["dropped_records", "stale_revision"] == 2
    assert pipeline.counts["dropped_records", "duplicate_revision"] == 1


def test_an_edit_with_the_same_digest_is_neither_decoded_nor_published(pipeline):
    sent = len(pipeline.sent)
    pipeline.feed(replace(scored(2, START, [*BASE, FLOOD]), scoring=Raw(b'"not a scoring"')))
    assert pipeline.counts["solves", "unchanged"] == 1
    assert len(pipeline.sent) == sent


def test_a_broken_scoring_is_an_input_error(pipeline):
    with pytest.raises(InputError):
        pipeline.feed(replace(scored(2, START, BASE), scoring=Raw(b'"not a scoring"')))


def test_a_changed_setting_takes_effect_with_the_next_edit(pipeline):
    pipeline.selection_config = SelectionConfig(length=2)
    pipeline.edit(*BASE, FLOOD)
    assert pipeline.texts == texts(FOUNDED, FIRE)


def test_a_new_score_alone_makes_no_version_but_any_other_field_does(pipeline):
    pipeline.edit(replace(FOUNDED, score=6000), FIRE, RAILWAY)
    assert len(pipeline.versions) == 1
    pipeline.edit(replace(FOUNDED, score=6000), replace(FIRE, headings=("Disasters",)), RAILWAY)
    assert pipeline.changes == [("changed", "edited")]
    assert (pipeline.entry(FOUNDED).score, pipeline.entry(FIRE).section) == (6.0, "Disasters")


def test_entries_of_one_date_follow_the_articles_order():
    pipeline, other = Pipeline(hold=False), event(1800, "A chapel was built on the hill.", 4000)
    pipeline.edit(FOUNDED, other)
    pipeline.edit(other, FOUNDED)
    assert pipeline.texts == texts(other, FOUNDED)


@pytest.mark.parametrize(
    "edited",
    [
        event(1850, "A fire destroyed most wooden warehouses on the quay.", 4000),
        event(1851, FIRE.text, 4000),
    ],
)
def test_an_id_survives_a_rewording_or_a_corrected_date(pipeline, edited):
    old = pipeline.entry(FIRE)
    pipeline.edit(FOUNDED, edited, RAILWAY)
    assert pipeline.changes == [("changed", "edited")]
    assert (pipeline.entry(edited).id, pipeline.entry(edited).source_revision) == (old.id, 2)
    assert pipeline.on(Topic.CHANGES)[-1].changes[0].before == old


def test_another_event_of_the_same_year_gets_another_id(pipeline):
    pipeline.edit(FOUNDED, event(1850, "Cholera killed a tenth of the town.", 4000), RAILWAY)
    assert pipeline.changes == [("removed", "deleted"), ("added", "new")]


def test_an_id_survives_being_displaced_reworded_and_chosen_again(pipeline):
    old = pipeline.entry(RAILWAY)
    pipeline.edit(*BASE, HOAX)
    assert pipeline.changes == [("removed", "displaced"), ("added", "new")]
    edited = event(1900, "The railway reached the docks, and trade soon doubled.", 3000)
    pipeline.edit(FOUNDED, FIRE, edited, HOAX)
    pipeline.edit(FOUNDED, FIRE, edited)
    assert pipeline.changes == [("removed", "deleted"), ("added", "chosen")]
    assert (pipeline.entry(edited).id, pipeline.entry(edited).source_revision) == (old.id, 3)


def test_an_id_follows_its_event_to_another_telling(pipeline):
    old = pipeline.entry(FIRE)
    lead = event(1850, "The port burned.", 4500)
    pipeline.edit(lead, FOUNDED, replace(FIRE, repeats=lead.key, score=10), RAILWAY)
    assert pipeline.changes == [("changed", "edited")]
    assert pipeline.entry(lead).id == old.id


def test_a_blanking_and_its_revert_restore_ids_and_sources():
    pipeline = Pipeline(hold=False, length=150)
    many = [event(1000 + n, f"Event number {n}.", 1000 + n) for n in range(400)]
    pipeline.edit(*many)
    pipeline.edit()
    pipeline.edit(*many)
    assert pipeline.timeline.entries == pipeline.versions[0].entries


def test_a_sentence_that_returns_beside_its_rewording_gets_its_own_id(pipeline):
    edited = event(1851, FIRE.text, 4500)
    pipeline.edit(FOUNDED, edited)
    pipeline.edit(FOUNDED, edited, FIRE)
    assert len({entry.id for entry in pipeline.timeline.entries}) == 3


def test_the_source_is_the_revision_that_wrote_the_text_not_the_one_that_chose_it(pipeline):
    pipeline.edit(FOUNDED, FIRE, FLOOD)
    assert pipeline.entry(FLOOD).source_revision == 1


def test_state_stops_growing():
    pipeline, sizes = Pipeline(), []
    for n in range(1000, 1900):
        word = "".join(chr(ord("a") + int(digit)) for digit in str(n))
        pipeline.edit(*BASE, event(n, f"{word} happened.", 9000), editor=f"editor{n}")
        pipeline.now += DAY
        pipeline.update(Tick(at=pipeline.now))
        sizes.append(len(pipeline.stored()))
    assert max(sizes[750:]) < 1.02 * max(sizes[600:750]) < 50_000


def test_the_newest_revision_is_solved_again_when_a_new_model_scores_it_differently(pipeline):
    pipeline.feed(scored(1, START, [*BASE, replace(FLOOD, score=9000)]))
    assert (pipeline.texts, pipeline.entry(FLOOD).source_revision) == (texts(FOUNDED, FIRE, FLOOD), 1)
