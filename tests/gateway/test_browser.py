"""The pages in real Chromium, over versions that the tests write."""

import json
import re
import shutil
from html import unescape

import pytest
from playwright.sync_api import expect

from tests.gateway.browsing import news_site, npm_file, paste_embed
from tests.gateway.harness import ROUTE, TOKEN, await_version, publish
from tests.gateway.samples import (
    FIRE,
    IDES,
    NOON,
    ROME,
    SACK,
    SUMMARY,
    added,
    changes,
    edited,
    entry,
    removed,
    timeline,
)  # fmt: skip
from tests.support.processes import wait_until
from yearline.exports import render
from yearline_models.timeline import Article
from yearline_streams.desk import Desk, HeldChange

LONG = [
    entry(f"y{year}", year, f"The city was rebuilt once again in {year}.") for year in range(500, 1500, 25)
]


def top(locator):
    return locator.bounding_box()["y"]


def fitted(page):
    """Wait until the iframe is as high as what it holds."""
    content = page.frames[1].locator("body")
    frame = page.locator("iframe[src]")
    wait_until(
        lambda: 0 <= frame.bounding_box()["height"] - content.bounding_box()["height"] < 1, "it fits", 60
    )


def test_an_embed_sizes_and_dresses_itself_and_asks_no_third_party(log, gateway, page, tmp_path):
    publish(log, timeline(entries=[IDES, entry("long", 64, "Long" * 40), *LONG], summary=SUMMARY))
    hosts, complaints = set(), []
    page.context.on("request", lambda request: hosts.add(request.url.split("/")[2]))
    page.on("console", lambda message: complaints.append(message.text))
    page.set_viewport_size({"width": 320, "height": 600})
    style = "iframe { --yearline-accent: rgb(0, 0, 200) } .night iframe { --yearline-theme: dark }"
    with gateway() as client, paste_embed(client, tmp_path, style=style) as site:
        page.goto(site)
        embed = page.frame_locator("iframe[src]")
        expect(embed.get_by_role("status")).to_have_text("Live")
        fitted(page)
        assert page.frames[1].evaluate("document.documentElement.scrollWidth <= innerWidth")
        expect(embed.locator(".kicker")).to_have_css("color", "rgb(0, 0, 200)")
        expect(embed.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
        page.evaluate("document.body.className = 'night'")
        expect(embed.locator("body")).to_have_css("background-color", "rgb(21, 22, 26)")

        embed.locator("circle").last.click()
        expect(embed.get_by_text("in 1475.").last).to_be_in_viewport()
        assert hosts == {site.split("/")[2], client.base_url.netloc.decode()}
        assert complaints == []


def test_an_embed_is_an_ordered_list_without_scripts(log, gateway, browser, tmp_path):
    publish(log, timeline())
    with (
        gateway() as client,
        paste_embed(client, tmp_path) as site,
        browser.new_context(java_script_enabled=False) as context,
    ):
        page = context.new_page()
        page.goto(site)
        expect(page.frame_locator("iframe[src]").locator("ol > li .text")).to_have_text(
            [IDES.text, FIRE.text, SACK.text]
        )


@pytest.mark.parametrize("embedded", [False, True], ids=["page", "embed"])
def test_an_update_keeps_the_readers_place_and_focus(log, gateway, page, tmp_path, embedded):
    publish(log, timeline(1, LONG))
    with gateway() as client, paste_embed(client, tmp_path) as site:
        page.goto(site if embedded else f"{client.base_url}/timelines/enwiki/7")
        within = page.frame_locator("iframe[src]") if embedded else page
        expect(within.get_by_role("status")).to_have_text("Live")
        if embedded:
            fitted(page)
        link = within.locator("#entry-y1000 a")
        link.focus()
        link.scroll_into_view_if_needed()
        place = top(link)

        publish(log, timeline(2, [IDES, FIRE, SACK, *LONG[1:]], summary=SUMMARY))
        expect(within.locator(".text").first).to_have_text(IDES.text)
        if embedded:
            fitted(page)
        expect(link).to_be_focused()
        assert top(link) == pytest.approx(place, abs=1.5)
        assert within.locator(".text").all_inner_texts() == [
            each.text for each in (IDES, FIRE, SACK, *LONG[1:])
        ]


def test_the_page_shows_a_change_as_before_and_after_until_wikipedia_hides_it(log, gateway, page):
    rumour = entry("fire", 64, "A dragon destroyed much of the city in 64.", source_revision=101)
    with gateway() as client:
        page.goto(f"{client.base_url}/timelines/enwiki/7")
        expect(page.get_by_text("There is no timeline of this article yet.")).to_be_visible()
        publish(log, timeline(3), changes(3, edited(rumour, FIRE)))
        expect(page.locator("del")).to_have_text("dragon")
        expect(page.locator("ins")).to_have_text("fire")
        publish(log, timeline(4), changes(4, suppressed_revisions=(101,)))
        expect(page.get_by_text("The earlier text is no longer shown.")).to_be_visible()
        assert "dragon" not in page.content()


def test_an_embed_keeps_its_last_good_version_while_the_gateway_is_away(log, gateway, page, tmp_path):
    publish(log, timeline(1))
    embed, copy = page.frame_locator("iframe[src]"), page.frame_locator("iframe[sandbox]")

    def stored():
        return page.evaluate("localStorage.yearline ?? ''")

    with gateway() as client:
        port, pasted = client.base_url.port, paste_embed(client, tmp_path)
    with pasted as site:
        with gateway(port=port):
            page.goto(site)
            wait_until(lambda: IDES.text in stored(), "a copy is kept", 60)
            publish(log, timeline(2, [FIRE]), changes(2, suppressed_revisions=(100,)))
            wait_until(lambda: IDES.text not in stored(), "the copy is replaced", 60)
        expect(embed.get_by_role("status")).to_have_text("Reconnecting")
        expect(embed.locator(".text")).to_have_text([FIRE.text])

        page.reload()
        expect(copy.get_by_role("status")).to_have_text("Reconnecting")
        expect(copy.locator(".text")).to_have_text([FIRE.text])
        expect(copy.get_by_text("As of 1 March 2026, 12:02 UTC")).to_be_visible()
        expect(copy.locator(".kicker")).to_have_css("color", "rgb(176, 40, 26)")

        publish(log, timeline(3, (), withdrawn="deleted"))
        with gateway(port=port):
            expect(embed.get_by_text("withdrawn: the article was deleted")).to_be_visible()
            expect(page.locator("iframe")).to_have_count(1)
            wait_until(lambda: FIRE.text not in stored(), "the copy is dropped", 60)


@pytest.mark.parametrize(
    ("scheme", "width", "paths"),
    [("light", 1280, ["/", "/embed/enwiki/8", f"{ROUTE}?format=html"]), ("dark", 320, ["/embed/enwiki/7"])],
    ids=["desktop", "phone"],
)
def test_axe_finds_nothing_and_nothing_overflows(log, gateway, browser, scheme, width, paths):
    axe = npm_file("axe-core/axe.min.js").read_text()
    held = HeldChange(
        id="h", change=edited(FIRE, SACK), revision_id=9, since=NOON, due_at=NOON, risks=("anonymous",)
    )
    publish(
        log,
        timeline(2, [IDES, FIRE, SACK, *LONG[:2]], summary=SUMMARY),
        timeline(entries=(), article=Article("enwiki", 8, "Addition")),
        changes(2, added(IDES), edited(FIRE, SACK), removed(FIRE), added(SACK)),
        Desk(article=ROME, sequence=1, held=(held,), pinned=("ides",), hidden=(FIRE,), frozen=True),
    )
    findings = []
    with (
        gateway() as client,
        browser.new_context(color_scheme=scheme, viewport={"width": width, "height": 800}) as context,
    ):
        page = context.new_page()

        def check():
            page.evaluate(axe)
            for violation in page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")[
                "violations"
            ]:
                findings.append((page.url, violation["id"], violation["nodes"][0]["html"]))
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url

        for path in (*paths, "/timelines/enwiki/7"):
            page.goto(f"{client.base_url}{path}")
            expect(page.locator("h1")).to_have_css(
                "text-wrap-style", "balance"
            )  # the policy let the style in
            check()
        page.goto(f"{client.base_url}/desk/enwiki/7")
        page.get_by_label("Token").fill(TOKEN)
        page.keyboard.press("Enter")
        page.get_by_text("Reword").first.click()
        check()
    assert findings == []


def test_the_desk_refuses_a_wrong_token_and_keeps_what_is_being_typed(log, gateway, page):
    publish(log, timeline(1))
    with gateway() as client:
        page.goto(f"{client.base_url}/desk/enwiki/7")
        for token, words in (
            ("not-the-token", "the token is not valid"),
            (f"Ada Lovelace:{TOKEN}", "Signed in as Ada Lovelace"),
        ):
            page.get_by_label("Token").fill(token)
            page.keyboard.press("Enter")
            expect(page.get_by_text(words)).to_be_visible()
        page.locator("#entry-sack").get_by_text("Reword").click()
        wording = page.get_by_label("Wording of the entry for 410")
        wording.fill("Half a sent")
        publish(log, timeline(2, [FIRE, SACK]))
        await_version(client, 2)
        expect(page.get_by_text("Version 2 is published")).to_be_visible()
        expect(wording).to_have_value("Half a sent")
        expect(wording).to_be_focused()
        page.get_by_role("button", name="Sign out").click()
        assert SACK.text not in page.content()


def test_the_real_timelinejs_shows_the_export_44_bc_included(page, tmp_path):
    shutil.copytree(npm_file("@knight-lab/timelinejs/dist"), tmp_path / "dist")
    (tmp_path / "index.html").write_text(
        '<!doctype html><link rel="stylesheet" href="dist/css/timeline.css">'
        '<script src="dist/js/timeline.js"></script><div id="here" style="height: 600px"></div>'
    )
    dinosaurs = entry("old", -66_000_000, "An asteroid <b>struck</b>.")
    load = """(data) => new Promise((resolve) => {
      const options = { script_path: `${location.origin}/dist/js/`, font: null };
      const timeline = new TL.Timeline("here", data, options);
      timeline.on("loaded", () => resolve({
        errors: timeline.config.getErrors(),
        dates: timeline.config.events.map((event) => event.start_date.getDisplayDate()),
      }));
    })"""
    with news_site(tmp_path) as site:
        shown = []
        for entries in ([IDES, SACK], [dinosaurs, IDES], []):
            page.goto(site)
            shown.append(page.evaluate(load, json.loads(render(timeline(entries=entries), "timelinejs"))))
            for each in entries:
                expect(page.locator(f"#{each.id}")).to_contain_text(each.text)
                expect(page.locator(f"#{each.id} .tl-headline-date")).to_have_text(each.date.label)
    assert [result["errors"] for result in shown] == [[], [], []]
    # The library's own reading of the numbers, apart from the labels that the export gives it.
    dates = [unescape(re.sub("<.*?>", "", date)) for date in shown[0]["dates"]]
    assert dates == ["March 15, 44 BCE", "410"]
