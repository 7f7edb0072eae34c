"""The Look view, and a photo's Gaze button, on the real networks."""

from playwright.sync_api import expect

from benchmarks.accessibility import SERIOUS, SIZES, picture_tour, pictures, violations


def test_gaze_and_ratings_are_shown_for_a_photo_a_video_and_a_stored_photo(page, data):
    page.set_viewport_size(SIZES["phone"])
    shown = {"look": ".marked .spot", "look-video": "video", "photo": ".regions li", "photo-gaze": ".photo-layers img"}
    for state in picture_tour(page, *pictures(data)):
        expect(page.locator(shown.pop(state)).first).to_be_visible()
        assert not [(v["id"], v["nodes"][0]["html"]) for v in violations(page) if v["impact"] in SERIOUS], state
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), state
        if state.startswith("look"):
            expect(page.locator(".scores td > :is(meter, svg)")).to_have_count(15)
        if state == "photo-gaze":
            page.get_by_role("button", name="Gaze", pressed=True).click()
            expect(page.locator(".photo-layers img")).to_be_hidden()
    assert not shown


def test_a_file_that_is_no_picture_is_refused_in_words(page):
    page.goto("/#view=look")
    page.locator(".look input").set_input_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": b"A bed."})
    expect(page.locator(".problem")).to_contain_text("a.jpg: this is no picture or video")
