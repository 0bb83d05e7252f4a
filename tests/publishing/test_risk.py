"""The signs of risk, and the waits that they earn."""

from datetime import timedelta

import pytest
from msgspec.structs import replace

from tests.publishing.driver import BASE, DAY, FIRE, HOUR, MINUTE, START, Pipeline, event
from yearline_models.errors import InputError
from yearline_models.publishing import risk
from yearline_models.publishing.config import PublishConfig
from yearline_models.publishing.edit import Edit
from yearline_models.publishing.history import History
from yearline_models.publishing.signs import change_signs, edit_signs
from yearline_models.timeline import Citation

CITED = (Citation("A history of the port"),)


def edit(editor="ada", content="new", **fields):
    usual = {"editor_kind": "registered", "comment": "The quay was longer", "size_bytes": 10_000}
    return Edit(editor=editor, content=content, **usual | fields)


def signs_after(earlier, last, gap=MINUTE):
    history = History()
    for number, one in enumerate(earlier):
        history = history.after(number, START + number * gap, one, ())
    signs = edit_signs(last, START + len(earlier) * gap, history)
    assert set(signs) <= risk.POINTS.keys()
    return signs


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, ("new to the article",)),
        ({"editor_kind": "anonymous", "comment": "/* History */"}, ("anonymous editor", "no edit summary")),
        ({"editor_kind": "bot"}, ("bot",)),
        (
            {"editor_edit_count": 3, "comment": "Fixed typo"},
            ("new to the article", "new account", "stock edit summary"),
        ),
        (
            {"editor_edit_count": 500, "comment": "per [[WP:V]]"},
            ("established account", "fluent edit summary"),
        ),
        ({"editor_groups": ("sysop",), "size_bytes": 9000}, ("established account", "large removal")),
        ({"size_bytes": 0}, ("new to the article", "blanking")),
    ],
)
def test_signs_of_one_edit(fields, expected):
    assert signs_after([edit("grace", "old")], edit(**fields)) == expected


def test_trust_takes_time_as_well_as_edits():
    earlier = [edit(content=str(number)) for number in range(5)]
    assert signs_after(earlier, edit()) == ("new to the article", "steady run of edits")
    assert signs_after(earlier, edit(), gap=DAY) == ("regular editor",)


def test_putting_a_reverted_edit_back_is_an_edit_war():
    earlier = [edit("grace", "good"), edit("ada", "bad"), edit("grace", "good")]
    assert signs_after(earlier, edit("ada", "bad")) == (
        "new to the article",
        "often reverted",
        "just reverted",
        "edit war",
    )


def test_an_article_is_calm_without_reverts_and_under_attack_after_two_in_three_days():
    calm = [edit(str(number), str(number)) for number in range(10)]
    assert signs_after(calm, edit())[-1] == "calm article"
    attacked = [edit("grace", content) for content in ("good", "bad", "good", "worse", "good")]
    assert signs_after(attacked, edit())[-1] == "article under attack"
    assert signs_after(attacked, edit(), gap=2 * DAY) == ("new to the article",)


def test_undoing_ones_own_edit_leaves_no_lasting_mark():
    earlier = [edit("grace", "good"), edit("ada", "slip"), edit("ada", "good")]
    assert "often reverted" not in signs_after(earlier, edit())


def entry(text, year=1850, **fields):
    return event(year, text, **{"citations": CITED} | fields).entry("id", 1)


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (None, entry("She opened a school."), ()),
        (None, entry("She opened a school.", citations=()), ("uncited new claim",)),
        (entry("She spoke."), entry("She spoke.", citations=()), ("no citation",)),
        (entry("She opened a school."), entry("She opened a school.", 1851), ("changed date",)),
        (entry("She spoke.", citations=()), entry("She sang.", citations=()), ()),
        (None, entry("She was arrested."), ("death or allegation",)),
        (entry("She was arrested."), entry("She was arrested in Paris."), ()),
        (entry("She spoke."), entry("She spoke.", headings=("lol",)), ("abusive language",)),
        (None, entry("Louis XVIII assembled 10000 men in Scunthorpe."), ()),
    ],
)
def test_signs_in_an_entry_about_a_living_person(before, after, expected):
    assert change_signs(before, after, living_person=True) == expected
    assert set(expected) <= risk.POINTS.keys()


def test_a_fluent_summary_on_a_calm_article_does_not_help_an_anonymous_editor():
    assert risk.wait(["anonymous editor", "calm article", "fluent edit summary"]) == 12 * HOUR


def test_every_point_lengthens_the_wait_from_two_minutes_to_three_days():
    assert list(risk.WAITS) == sorted(set(risk.WAITS))
    assert (risk.wait(["bot", "fluent edit summary"]), risk.wait(risk.POINTS)) == (2 * MINUTE, 3 * DAY)
    assert risk.wait(["a sign that a later release added"]) == timedelta(minutes=4)


@pytest.mark.parametrize(("was_living", "long"), [(True, True), (False, False)])
def test_a_death_waits_although_the_same_edit_removes_the_living_people_category(was_living, long):
    pipeline = Pipeline(length=4)
    pipeline.edit(*BASE, living_person=was_living)
    pipeline.wait(300 * DAY)
    pipeline.edit(*BASE, replace(FIRE, key="death", text="She died at home.", citations=CITED))
    assert (pipeline.held("added").due_at - pipeline.now >= HOUR) == long


@pytest.mark.parametrize("scale", [0, -1, float("nan"), 1e9])
def test_a_scale_that_makes_no_sense_is_refused(scale):
    with pytest.raises(InputError, match="scale must be above 0"):
        PublishConfig(hold_scale=scale)
