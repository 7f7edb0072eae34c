from playwright.sync_api import expect

REVIEWS = b"room,comment\nBedroom,I hate the <b>rug</b> <img src=x onerror=alert(1)>\n"


def test_a_text_is_read_and_feedback_is_ranked_as_text(page):
    page.get_by_role("link", name="Opinions").click()
    page.get_by_label("A remark or a review").fill("I love the sofa but the room feels dark.")
    page.get_by_role("button", name="Read it").click()
    expect(page.get_by_text("Room's light: negative")).to_be_visible()
    page.locator("input[type=file]").set_input_files({"name": "reviews.csv", "mimeType": "text/csv", "buffer": REVIEWS})
    expect(page.locator(".sides")).to_contain_text("<b>rug</b>")
    expect(page.locator(".sides img")).to_have_count(0)
