"""Layouts on the page."""

import pytest
from playwright.sync_api import expect

from benchmarks.accessibility import ask, open_example, visit


@pytest.mark.parametrize("where", ["view", "chat"])
def test_one_layout_replaces_another_and_is_undone(page, where):
    open_example(page)
    if where == "view":
        visit(page, "Layouts")
    else:
        ask(page, "How should I arrange it?")
    page.get_by_role("button", name="Apply layout 1").click()
    expect(page.get_by_role("button", name="Undo layout 1")).to_be_visible()
    page.get_by_role("button", name="Apply layout 2").click()
    page.get_by_role("button", name="Undo layout 2").click()
    expect(page.locator(".layout svg.rw-plan").first).to_be_visible()
    expect(page.locator(".layout .applied", has_text="Applied")).to_have_count(0)
    expect(page.get_by_role("button", name="Apply layout 1")).to_be_enabled()
