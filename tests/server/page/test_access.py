"""The page for everyone: axe-core, a phone, the keyboard, and a server with a token."""

import pytest
from playwright.sync_api import expect

from benchmarks.accessibility import SERIOUS, SIZES, ask, open_example, tour, violations
from benchmarks.serving import served
from tests.server.page.conftest import watched


@pytest.mark.parametrize(("size", "scheme"), [("desktop", "light"), ("phone", "dark")])
def test_no_view_has_a_serious_finding_or_scrolls_sideways(page, size, scheme):
    page.set_viewport_size(SIZES[size])
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    for state in tour(page):
        assert not [(v["id"], v["nodes"][0]["html"]) for v in violations(page) if v["impact"] in SERIOUS], state
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), state


def test_on_a_phone_a_tapped_finding_stays_lit_on_a_plan_that_is_in_sight(page):
    page.set_viewport_size(SIZES["phone"])
    open_example(page)
    ask(page, "Is the room well arranged?").locator(".finding summary").first.click()
    page.get_by_label("Message", exact=True).click()
    expect(page.locator(".board .is-lit").first).to_be_in_viewport()


def test_the_keyboard_alone_reaches_a_finding(page):
    def tab_to(selector):
        page.locator(selector).first.wait_for()
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
        pytest.fail(f"Tab never reached {selector}")

    for selector in (".room-card", ".suggestions button", ".finding summary"):
        tab_to(selector)
        page.keyboard.press("Enter")
    expect(page.locator(".finding[open]")).to_contain_text("Source")
    expect(page.locator(".board .is-lit").first).to_be_visible()


def test_the_token_is_asked_for_until_it_is_right_and_then_kept(browser, tmp_path):
    token = "a-long-enough-token-for-a-test"
    with served(tmp_path, ROOMWISE_TOKEN=token) as server, watched(browser, f"http://127.0.0.1:{server.port}") as page:
        for given, prompt in (("wrong", "Whoever runs"), (token, "wasn't accepted")):
            expect(page.get_by_role("dialog")).to_contain_text(prompt)
            page.get_by_label("Token", exact=True).fill(given)
            page.keyboard.press("Enter")
        open_example(page)
        page.reload()
        expect(page.get_by_role("heading", name="Example bedroom")).to_be_visible()
        assert token not in page.url
