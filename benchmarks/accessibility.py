"""axe-core on each view of the web page, at two widths, in light and dark. With a folder, it saves screenshots there.

python -m benchmarks.accessibility [FOLDER]
"""

import shutil
import sys
from collections import Counter
from itertools import chain, product
from pathlib import Path
from tempfile import TemporaryDirectory

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

from benchmarks import DATA
from benchmarks.serving import served

SIZES = {"desktop": {"width": 1360, "height": 860}, "phone": {"width": 390, "height": 800}}
SERIOUS = ("serious", "critical")


def chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


def ask(page, message):
    """Sends a message, and gives its answer."""
    turns = page.locator(".turn").count()
    page.get_by_label("Message", exact=True).fill(message)
    page.keyboard.press("Enter")
    answer = page.locator(".turn").nth(turns).locator(".answer")
    answer.wait_for()
    return answer


def visit(page, view):
    page.get_by_role("navigation").get_by_role("link", name=view).click()
    page.locator("main:not([aria-busy])").wait_for()
    page.wait_for_function("view => document.title.startsWith(view)", arg="Roomwise" if view == "Start" else view)


def open_example(page, name="Bedroom"):
    page.get_by_role("button", name=name).click()
    page.locator(".board [data-id]").first.wait_for()


def tour(page):
    """From the front page, brings each view to a state with plenty in it, and yields the state's name."""
    page.locator(".room-card").first.wait_for()
    yield "start"
    visit(page, "Chat")
    yield "no-room"
    visit(page, "Start")
    open_example(page)
    ask(page, "Is the room well arranged?").locator(".finding summary").first.click()
    yield "findings"
    ask(page, "How can I improve this room?").get_by_role("button", name="Before and after").first.click()
    page.locator(".comparison svg").first.wait_for()
    yield "advice"
    ask(page, "Do the colours go together?").get_by_text("How I know").click()
    yield "palette"
    ask(page, "How should I arrange it?").locator(".layout svg.rw-plan").first.wait_for()
    yield "layouts-in-chat"
    visit(page, "Layouts")
    page.get_by_role("button", name="Apply layout 1").wait_for()
    yield "layouts"
    visit(page, "Report")
    page.get_by_role("button", name="Print").wait_for()
    yield "report"
    visit(page, "Graph")
    page.get_by_role("region", name="Details").get_by_role("button", name="bed contains").first.click()
    page.get_by_role("button", name="Wider than").click()
    page.get_by_role("table").wait_for()
    yield "graph"
    visit(page, "Labels")
    page.get_by_role("button", name="Fill in").click()
    page.get_by_role("button", name="Take back").wait_for()
    yield "labels"
    visit(page, "Opinions")
    reviews = b"room,comment\nBedroom,The bed was wonderful but the room felt dark.\n"
    page.locator("input[type=file]").set_input_files({"name": "reviews.csv", "mimeType": "text/csv", "buffer": reviews})
    page.get_by_label("A remark or a review").fill("I love the sofa but the room feels dark.")
    page.get_by_role("button", name="Read it").click()
    page.locator(".sides .finding").first.wait_for()
    page.locator("[role=status] .finding").first.wait_for()
    yield "opinions"
    visit(page, "Library")
    yield "library"
    page.get_by_role("button", name="Delete").first.click()
    yield "dialog"


def picture_tour(page, photo, video):
    """As `tour`, for the views that need the vision extra."""
    page.set_default_timeout(300_000)  # the networks load at first use
    for state, file in {"look": photo, "look-video": video}.items():
        visit(page, "Start")
        visit(page, "Look")
        page.locator("input[type=file]").set_input_files(file)
        page.locator(".scores, .problem").wait_for()
        yield state
    visit(page, "Start")
    page.locator("input[type=file]").set_input_files(photo)
    page.locator(".photo, .problem").wait_for()
    yield "photo"
    page.get_by_role("button", name="Gaze").click()
    page.locator(".photo-layers img, .notice").wait_for()
    yield "photo-gaze"
    page.goto(page.url.partition("#")[0])


def pictures(data=DATA):
    """A photo of a room, and a short video that pans across it."""
    from PIL import Image

    from roomwise.media import encoding

    with Image.open(photo := min((data / "vision" / "photos-style" / "images").iterdir())) as picture:
        frames = [picture.convert("RGB").resize((400, 240)).crop((left, 0, left + 320, 240)) for left in (0, 40, 80)]
    return photo, {"name": "walk.mp4", "mimeType": "video/mp4", "buffer": encoding.mp4(frames, 1)}


def violations(page):
    return Axe().run(page).response["violations"]


def main(folder=None):
    found, states = Counter(), 0
    with TemporaryDirectory() as store, served(store) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium())
        for size, scheme in product(SIZES, ("light", "dark")):
            page = browser.new_page(viewport=SIZES[size], color_scheme=scheme, reduced_motion="reduce")
            page.goto(f"http://127.0.0.1:{server.port}")
            for state in chain(picture_tour(page, *pictures()), tour(page)):
                states += 1
                if folder:
                    page.screenshot(path=Path(folder, f"{state}-{size}-{scheme}.png"), full_page=True)
                for violation in violations(page):
                    found[violation["impact"]] += 1
                    print(state, size, scheme, violation["impact"], violation["id"], violation["nodes"][0]["target"])
    print(f"{states} states: {sum(found[impact] for impact in SERIOUS)} serious findings, {found.total()} in all")


if __name__ == "__main__":
    main(*sys.argv[1:])
