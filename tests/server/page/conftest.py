"""Chromium, on a real server. A test fails if the page logs an error or reaches for another host."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

from benchmarks.accessibility import chromium
from benchmarks.serving import served
from tests.conftest import absent


@pytest.fixture(scope="module")
def browser():
    if not (program := chromium()):
        absent("there is no Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with served(tmp_path_factory.mktemp("store")) as server:
        yield f"http://127.0.0.1:{server.port}"


@contextmanager
def watched(browser, address):
    faults = []

    def logged(message):
        # Chromium logs each refusal of the API, which the page is meant to handle.
        refusal = "status of 4" in message.text and "/api/" in message.location["url"]
        if message.type == "error" and not refusal:
            faults.append(f"{message.text} {message.location['url']}")

    def requested(request):
        if not request.url.startswith((f"{address}/", "data:", "blob:")):
            faults.append(f"asked for {request.url}")

    with browser.new_context(base_url=address, viewport={"width": 1360, "height": 860}) as context:
        context.set_default_timeout(15_000)
        page = context.new_page()
        page.on("console", logged)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", requested)
        page.goto("/")
        yield page
    assert not faults


@pytest.fixture
def page(browser, address):
    """The front page, with an empty store. `page.request` calls the API by path."""
    with watched(browser, address) as page:
        yield page
        page.goto("about:blank")
        for kind in ("chats", "rooms", "sources"):
            while items := page.request.get(f"/api/v1/{kind}").json()[kind]:
                for item in items:
                    assert page.request.delete(f"/api/v1/{kind}/{item['id']}").ok
