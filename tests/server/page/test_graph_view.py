"""The Graph view, as a visitor uses it."""

from playwright.sync_api import expect

from benchmarks.accessibility import visit


def arrive(page, bedroom, name):
    assert page.request.post("/api/v1/rooms", data=bedroom.to_file() | {"name": name}).ok
    visit(page, "Graph")


def test_search_expand_by_mouse_and_keyboard_and_open_a_room(page, bedroom):
    arrive(page, bedroom, "<b>Loft</b>")
    details, drawing = page.get_by_role("region", name="Details"), page.locator(".graph-canvas")
    expect(details.get_by_role("heading", level=2)).to_have_text("<b>Loft</b>")
    drawing.get_by_role("button", name="bed, element", exact=True).locator(".dot").click()
    expect(drawing.get_by_role("button", name="bed, kind", exact=True)).to_be_visible()
    page.keyboard.press("ArrowLeft" if drawing.locator(":focus").bounding_box()["x"] > 500 else "ArrowRight")
    page.keyboard.press("Enter")
    expect(details.get_by_role("heading", level=2)).not_to_have_text("bed")
    for text, kind in (("walnut", "walnut"), ("loft</", "<b>Loft</b>")):
        page.get_by_role("searchbox").fill(text)
        page.get_by_role("searchbox").press("Enter")
        expect(details.get_by_role("heading", level=2)).to_have_text(kind)
    page.reload()
    details.get_by_role("link", name="Open this room").click()
    expect(page.locator(".board [data-id]").first).to_be_visible()


def test_an_example_runs_and_downloads_and_a_fault_is_shown(page, bedroom):
    arrive(page, bedroom, "=Loft")
    page.get_by_role("button", name="Rooms by floor area").click()
    expect(page.get_by_role("cell").first).to_have_text("=Loft")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    assert download.value.path().read_text("utf-8-sig").startswith("room,area\n'=Loft,14.28")
    page.get_by_label("SPARQL query").fill("DROP ALL")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".problem")).to_contain_text("only read")
