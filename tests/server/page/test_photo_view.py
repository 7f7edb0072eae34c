from playwright.sync_api import expect

from benchmarks.accessibility import ask
from tests.photos import photographed


def test_a_photo_stands_in_for_the_plan_and_lights_up_what_an_answer_is_about(page):
    room = photographed("a.jpg", ("bed", "#e8e7e4"), ("table lamp", "#b79366"), type="bedroom")
    (stored,) = page.request.post("/api/v1/rooms", data=room.to_file()).json()["rooms"]
    page.goto(f"/#view=chat&room={stored['id']}")
    expect(page.get_by_role("list", name="Seen in the photo").get_by_role("listitem")).to_have_count(2)
    expect(page.locator(".board")).to_be_hidden()
    ask(page, "What colour is the bed?")
    expect(page.locator(".regions .lit")).to_have_text("bed")
    ask(page, "The room is 4 by 3 m")
    expect(page.locator(".board")).to_be_visible()
    page.get_by_role("button", name="Remove this photo").click()
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(page.get_by_role("group", name="Photos")).to_be_hidden()
