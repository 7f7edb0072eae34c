from playwright.sync_api import expect

from tests import scans


def test_a_scans_guesses_are_shown_and_one_is_corrected(page):
    file = {
        "name": "den.ply",
        "mimeType": "application/octet-stream",
        "buffer": scans.ply(scans.room(density=500) * 11),
    }
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_role("dialog")).to_contain_text("every size is a guess", timeout=90_000)
    page.get_by_label("real height").fill("2.6")
    page.get_by_role("button", name="Continue").click()
    expect(page.get_by_role("dialog")).to_contain_text("Objects are named", timeout=90_000)
    expect(page.get_by_role("dialog")).not_to_contain_text("every size is a guess")
    page.get_by_role("button", name="Continue").click()
    (room,) = page.evaluate("fetch('/api/v1/rooms').then((reply) => reply.json())")["rooms"]
    assert (room["name"], room["height"], room["basis"]["outline"]) == ("den", 2.6, "measured")
