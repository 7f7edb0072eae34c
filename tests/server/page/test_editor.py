"""The plan's editor on its own, against the real API."""

import json

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.conftest import ROOT

ROOMS = "/api/v1/rooms"
BEDROOM = json.loads((ROOT / "examples" / "bedroom.json").read_text())
HOST = """<!doctype html><html lang="en"><title>Plan</title><meta name="viewport" content="width=device-width">
<link rel="stylesheet" href="/static/css/base.css"><main style="height: 100vh"></main></html>"""
MOUNT = """async (id) => {
  const { createPlan } = await import("/static/plan/index.js");
  const path = `/api/v1/rooms/${id}`;
  const show = async () => plan.show(await (await fetch(path)).json(), await (await fetch(`${path}/plan`)).text());
  async function onChange(changes) {
    const headers = { "Content-Type": "application/json" };
    const reply = await fetch(path, { method: "PATCH", headers, body: JSON.stringify({ changes }) });
    if (!reply.ok) throw new Error((await reply.json()).detail);
    await show();
  }
  const vocabulary = await (await fetch("/api/v1/vocabulary")).json();
  window.plan = createPlan(document.querySelector("main"), { vocabulary, onChange });
  await show();
}"""
TO_SCREEN = """([x, y]) => {
  const point = new DOMPoint(x, y).matrixTransform(document.querySelector(".rw-room").getScreenCTM());
  return [point.x, point.y];
}"""


class Editor:
    def __init__(self, page, **body):
        self.page = page
        self.id = page.request.post(ROOMS, **body).json()["rooms"][0]["id"]
        page.route("**/host", lambda route: route.fulfill(body=HOST, content_type="text/html"))
        page.goto("/host")
        page.evaluate(MOUNT, self.id)

    def settle(self):
        self.page.wait_for_selector(".plan:not([aria-busy=true])")

    @property
    def room(self):
        self.settle()
        return self.page.request.get(f"{ROOMS}/{self.id}").json()

    def __getitem__(self, id):
        room = self.room
        return next((part for part in room["objects"] + room["openings"] if part["id"] == id), None)

    def point(self, where):
        """On the screen, for a point of the room or a selector."""
        self.settle()
        if not isinstance(where, str):
            return self.page.evaluate(TO_SCREEN, list(where[:2]))
        box = self.page.locator(where).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, start, end, drop=True):
        start, end, mouse = self.point(start), self.point(end), self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=3)
        if drop:
            mouse.up()

    def select(self, key):
        self.settle()
        self.page.get_by_label("What to edit").select_option(key)

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def type(self, label, text):
        self.field(label).fill(text)
        self.field(label).press("Enter")

    def add(self, words):
        self.page.get_by_role("button", name="Add furniture").click()
        self.type("Search furniture", words)
        self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)


def near(expected):
    return pytest.approx(expected, abs=0.002)


def test_furniture_is_dragged_turned_and_resized_with_what_stands_on_it(page):
    lamp = {"label": "lamp", "center": [3.2, 0.225, 1.0], "size": [0.2, 0.2, 0.4]}
    editor = Editor(page, data=BEDROOM | {"objects": [*BEDROOM["objects"], lamp]})
    editor.drag((2.6, 0.2), (0.24, 0.7), drop=False)
    assert "3.2 m" in page.locator(".plan-measure").all_text_contents()
    page.mouse.up()
    assert editor["dresser-1"]["center"] == near([0.5, 0.725, 0.4])  # against the wall, and on the grid
    assert editor["lamp-1"]["center"] == near([0.8, 0.725, 1.0])

    editor.drag("[data-handle=turn]", (1.5, 0.8))
    assert (editor["dresser-1"]["yaw"], editor["lamp-1"]["center"]) == (270, near([0.5, 0.425, 1.0]))
    editor.drag("[data-handle='size 0,1']", (0.88, 0.7))
    assert editor["dresser-1"]["size"] == [1.0, 0.6, 0.8]

    editor.drag("[data-id=lamp-1]", (2.0, 0.7))
    assert editor["lamp-1"]["center"][2] == near(0.2)
    before = editor.room
    editor.drag((1.8, 2.0), (2.5, 1.2), drop=False)
    editor.press("Escape")
    page.mouse.up()
    assert editor.room == before


def test_keys_queue_up_and_an_edit_states_only_its_own_fact(page):
    guesses = {"size": "predicted", "center": "predicted", "color": "predicted"}
    editor = Editor(page, data=BEDROOM | {"objects": [BEDROOM["objects"][0] | {"basis": guesses}]})
    page.get_by_role("application").focus()
    editor.press("n", "Enter", "Tab", "Tab", "Tab")
    page.keyboard.type("0,7 m")
    editor.press("Tab")
    assert editor["bed-1"]["center"] == near([1.78, 2.4, 0.35])
    assert editor["bed-1"]["basis"] == dict.fromkeys(("width", "depth", "center", "color"), "predicted")
    assert editor.field("Off the floor").evaluate("input => input === document.activeElement")

    editor.press("Escape", "ArrowUp", "ArrowLeft", "ArrowLeft", "Shift+ArrowDown", "r")
    assert (editor["bed-1"]["center"], editor["bed-1"]["yaw"]) == (near([1.68, 2.39, 0.35]), 90)
    for text, reason in (("wide", "like 85 cm"), ("900 m", "absurdly large")):
        editor.type("Width", text)
        page.get_by_role("alert").get_by_text(reason).wait_for()
    assert editor["bed-1"]["size"] == [1.6, 2.0, 0.7] and editor.field("Width").input_value() == "160 cm"

    editor.type("Name", "<img src=x> bed")
    editor.type("Colour", "teal")
    page.get_by_label("Pin it").check()
    assert {"label": "<img src=x> bed", "color": "teal", "pinned": True}.items() <= editor["bed-1"].items()
    assert not page.locator("img").count()
    editor.press("Escape", "Delete")
    assert not editor.room["objects"]


def test_a_typed_room_becomes_an_exact_one(page):
    editor = Editor(page, data={"description": "A bedroom 8 ft high with a double bed against the wall and a door."})
    editor.type("Width × depth", "12 x 10'6")
    assert editor.room["outline"][2] == near([3.6576, 3.2004])

    editor.drag("[data-id=double-bed-1]", (3.2, 1.6))
    bed = editor["double-bed-1"]
    assert bed["yaw"] == 90 and not {"placed", "size"} & bed.keys()
    editor.type("Width", "54")
    assert editor["double-bed-1"]["size"][0] == near(1.3716)
    assert editor["double-bed-1"]["basis"] == {"depth": "assumed", "height": "assumed"}

    editor.drag("[data-id=door-1]", (1.0, 0.1))
    assert editor["door-1"]["basis"] == {"width": "assumed"}
    editor.type("Width", "30")
    editor.type("To corner", "1 ft")
    editor.field("Hinge, from inside").select_option("Right")
    editor.field("Opens").select_option("Inwards")
    door = editor["door-1"]
    assert (door["start"], door["end"]) == (near([0.3048, 0]), near([1.0668, 0]))
    assert (door["hinge"], door["swing"], door["basis"]["width"]) == ("start", "in", "stated")

    editor.add("pendant")
    editor.add("mirror")
    lamp, mirror = editor["pendant-lamp-1"], editor["mirror-1"]
    assert lamp["basis"]["height"] == "assumed" and lamp["center"][2] + lamp["size"][2] / 2 == near(2.4384)
    assert mirror["center"][2] - mirror["size"][2] / 2 == near(1.1)
    page.get_by_role("button", name="Add a window").click()
    assert editor["window-1"]["start"]


def test_walls_carry_their_windows_and_split_into_an_l(page):
    editor = Editor(page, data=BEDROOM)
    editor.drag((4.28, 0.5), (4.58, 0.5))
    assert editor.room["outline"] == [[0, 0], [4.5, 0], [4.5, 3.4], [0, 3.4]]
    assert (editor["window-1"]["start"], editor["door-1"]["start"]) == ([4.5, 1.0], [0.8, 0])

    editor.select("wall  0")
    page.get_by_role("button", name="Split in two").click()
    editor.drag((3.8, -0.08), (3.8, -0.38))
    assert sorted(editor.room["outline"]) == [[0, 0], [0, 3.4], [2.25, -0.3], [2.25, 0], [4.5, -0.3], [4.5, 3.4]]
    editor.drag((-0.05, 3.45), (-0.25, 3.47))
    assert [-0.2, 3.4] in editor.room["outline"]

    editor.drag((4.56, 1.7), (3.7, 3.4))
    editor.drag("[data-handle='size -1']", (4.5, 3.4))
    window = editor["window-1"]
    assert (window["start"], window["end"]) == (near([4.5, 3.4]), near([2.95, 3.4]))


@pytest.mark.parametrize("file", ["roomplan/apple-Bedroom1.json", "sh3d/2BedroomApartment.xml"])
def test_real_rooms_move_with_the_page_however_they_lie(page, data, file):
    path = data / "rooms" / file
    upload = {"name": path.name, "mimeType": "application/octet-stream", "buffer": path.read_bytes()}
    editor = Editor(page, multipart={"file": upload})
    keys = page.locator(".plan-inspector > select option").evaluate_all("options => options.map((o) => o.value)")
    for key in keys[:: len(keys) // 6]:
        editor.select(key)
    editor.add("stool")
    id = editor.room["objects"][-1]["id"]
    x, y = editor.point(editor[id]["center"])
    editor.press("ArrowRight")
    moved = editor.point(editor[id]["center"])
    assert moved[0] > x + 2 and moved[1] == pytest.approx(y, abs=0.5)


def test_a_finger_drags_on_a_phone_in_the_dark(page):
    page.set_viewport_size({"width": 380, "height": 760})
    page.emulate_media(color_scheme="dark")
    editor = Editor(page, data=BEDROOM)
    touch = page.context.new_cdp_session(page)
    for kind, *points in (("Start", (3.33, 1.7)), ("Move", (3.0, 1.2)), ("Move", (2.5, 0.9)), ("End",)):
        fingers = [dict(zip("xy", editor.point(point), strict=True)) for point in points]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    assert editor["chair-1"]["center"] == near([2.5, 0.9, 0.45])
    assert page.evaluate("document.documentElement.scrollWidth") == 380
    assert page.locator("[data-id=chair-1] path").first.evaluate("p => getComputedStyle(p).fill") == "rgb(142, 29, 31)"

    page.evaluate("plan.highlight({objects: ['bed-1'], line: [[0.6, 2.4], [0.98, 2.4]], label: '38 cm'})")
    assert page.locator(".plan-measure").text_content() == "38 cm"
    assert page.locator("[data-id].is-lit").get_attribute("data-id") == "bed-1"
    page.evaluate("plan.highlight(null)")
    page.get_by_role("button", name="Add furniture").click()
    assert not [v["id"] for v in Axe().run(page).response["violations"] if v["impact"] in ("serious", "critical")]
