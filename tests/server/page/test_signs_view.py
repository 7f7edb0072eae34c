from playwright.sync_api import expect


def test_a_refusal_is_shown_as_text_and_the_form_can_be_sent_again(page):
    page.get_by_role("link", name="Signs").click()
    learning = page.get_by_role("region", name="Learn a design")
    learning.get_by_label("Name").fill("house")
    learning.get_by_label("Artwork").set_input_files(
        {"name": "<b>.svg", "mimeType": "image/svg+xml", "buffer": b"<svg"}
    )
    learning.get_by_role("button", name="Learn").click()
    expect(learning.locator(".problem")).to_contain_text("<b>.svg: not valid XML", timeout=90_000)
    expect(learning.get_by_role("button", name="Learn")).to_be_enabled()
