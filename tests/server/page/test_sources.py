from playwright.sync_api import expect

FILE = {"name": "shop.csv", "mimeType": "text/csv", "buffer": b"name,price\nShoe rack,9\n,5\n"}


def test_a_catalogue_is_added_on_start_and_managed_in_the_library(page):
    page.locator("input[type=file]").set_input_files(FILE)
    expect(page.get_by_text("line 3: it has no name")).to_be_visible()
    page.get_by_role("link", name="Library").click()
    sources = page.get_by_role("region", name="Sources")
    expect(sources).to_contain_text("catalogue: 1 product")
    page.locator("input[type=file]").set_input_files(FILE | {"name": "more.csv"})
    expect(sources).to_contain_text("more.csv")
    page.get_by_role("button", name="Delete shop.csv").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(sources).not_to_contain_text("shop.csv")
