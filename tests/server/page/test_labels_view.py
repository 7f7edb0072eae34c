from playwright.sync_api import expect

FILE = {"name": "shop.csv", "mimeType": "text/csv", "buffer": b"name,price\nVelvet sofa,9\n"}


def test_labels_are_filled_in_corrected_and_taken_back(page):
    page.locator("input[type=file]").set_input_files(FILE)
    expect(page.get_by_text("1 product")).to_be_visible()
    page.get_by_role("link", name="Labels").click()
    page.get_by_role("button", name="Fill in").click()
    expect(page.get_by_role("button", name="Take back")).to_be_visible(timeout=60_000)
    page.get_by_label("Only the doubtful").uncheck()
    expect(page.get_by_label("category of Velvet sofa")).to_have_value("sofa")
    page.get_by_label("style of Velvet sofa").fill("my own")
    page.get_by_role("button", name="Correct").click()
    expect(page.get_by_text("Yours")).to_be_visible()
    page.get_by_role("button", name="Take back").click()
    expect(page.get_by_label("category of Velvet sofa")).to_have_count(0)
    expect(page.get_by_label("style of Velvet sofa")).to_have_value("my own")
