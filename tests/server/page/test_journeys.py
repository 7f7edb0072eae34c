"""What a visitor does, from the front page on."""

import json

from playwright.sync_api import expect

from benchmarks.accessibility import ask, open_example, visit

OUTLINE = [[0, 0], [4, 0], [4, 3], [0, 3]]


def stored(page, kind="rooms"):
    return page.request.get(f"/api/v1/{kind}").json()[kind]


def places(rooms):
    return {thing["id"]: thing["center"] for thing in rooms[0]["objects"]}


def upload(page, content):
    file = {"name": "home.json", "mimeType": "application/json", "buffer": content.encode()}
    page.locator("input[type=file]").set_input_files(file)


def test_an_example_is_stored_once_and_back_and_reload_keep_the_place(page):
    open_example(page)
    page.go_back()
    open_example(page)
    assert len(stored(page)) == 1
    ask(page, "How far is the bed from the door?")
    expect(page.locator(".board .plan-measure")).to_contain_text("1.4 m")
    page.reload()
    expect(page.locator(".answer .lead")).to_have_text("There is 1.4 m between the bed and the door.")
    page.get_by_role("button", name="Imperial").click()
    expect(page.locator(".stage-head")).to_contain_text("sq ft")
    page.locator(".pointer").hover()
    expect(page.locator(".board .plan-measure")).to_contain_text("4 ft 7 in")


def test_an_answer_says_each_sentence_once_and_opens_into_its_sources(page):
    open_example(page)
    answer = ask(page, "Do the colours go together?")
    expect(answer.locator(".verdict")).to_contain_text("good")
    expect(answer.get_by_role("img", name="Hue wheel")).to_be_visible()
    finding = answer.locator(".finding", has_text="The biggest pieces (")
    finding.locator("summary").click()
    expect(finding).to_contain_text("How far apart are the hues")
    assert finding.get_by_role("link").get_attribute("href").startswith("https://")
    ask(page, "How can I improve this room?")
    turns = page.request.get(f"/api/v1/chats/{stored(page, 'chats')[0]['id']}").json()["turns"]
    for turn, shown in zip(turns, page.locator(".answer").all_text_contents(), strict=True):
        assert {shown.count(finding["text"]) for finding in turn["answer"]["findings"]} == {1}


def test_advice_is_previewed_applied_undone_and_redone(page):
    open_example(page)
    before = stored(page)
    card = ask(page, "How can I improve this room?").locator(".advice").first
    card.get_by_role("button", name="Before and after").click()
    expect(card.locator("figure > svg")).to_have_count(2)
    assert stored(page) == before
    card.get_by_role("button", name="Apply").click()
    expect(card).to_contain_text("Applied")
    after = stored(page)
    assert places(after) != places(before)
    card.get_by_role("button", name="Undo").click()
    expect(card).not_to_contain_text("Applied")
    assert places(stored(page)) == places(before)
    page.keyboard.press("Control+Shift+Z")
    expect(card).to_contain_text("Applied")
    assert stored(page) == after


def test_an_edit_on_the_plan_joins_the_same_history(page):
    open_example(page)
    before = places(stored(page))
    card = ask(page, "How can I improve this room?").locator(".advice").first
    card.get_by_role("button", name="Apply").click()
    expect(card).to_contain_text("Applied")
    page.locator(".board .rw-object[data-id=chair-1]").click(force=True)
    page.keyboard.press("ArrowLeft")
    expect(card.get_by_role("button", name="Undo")).to_be_disabled()
    page.keyboard.press("Control+Z")
    card.get_by_role("button", name="Undo").click()
    expect(card).not_to_contain_text("Applied")
    assert places(stored(page)) == before


def test_another_editors_work_is_not_overwritten(page):
    open_example(page)
    card = ask(page, "How can I improve this room?").locator(".advice").first
    rename = {"changes": [{"op": "set", "target": "room", "fields": {"name": "theirs"}}]}
    theirs = page.request.patch(f"/api/v1/rooms/{stored(page)[0]['id']}", data=rename).json()
    card.get_by_role("button", name="Apply").click()
    expect(page.locator(".notice")).to_contain_text("changed somewhere else")
    expect(page.get_by_role("heading", name="Theirs")).to_be_visible()
    assert stored(page) == [theirs]


def test_a_described_room_appears_and_a_correction_can_be_undone(page):
    assert "navy" in ask(page, "What goes with navy?").inner_text()
    ask(page, "My bedroom is 3 by 4 m, with a double bed and a red rug.")
    heading = page.locator(".stage-head")
    expect(heading).to_contain_text("12 m² · 2 pieces")
    ask(page, "There is also a desk.")
    expect(heading).to_contain_text("3 pieces")
    page.get_by_role("button", name="Undo the last change").click()
    expect(heading).to_contain_text("2 pieces")


def test_an_ambiguous_question_offers_its_options(page):
    tables = [
        {"label": "coffee table", "center": [1, 1, 0.2], "size": [1.1, 0.6, 0.4]},
        {"label": "dining table", "center": [3, 2, 0.4], "size": [1.6, 0.9, 0.8]},
    ]
    upload(page, json.dumps({"outline": OUTLINE, "objects": tables}))
    page.locator(".board").wait_for()
    ask(page, "How far is the table from the wall?").get_by_role("button", name="Dining table").click()
    expect(page.locator(".answer").nth(1)).to_contain_text("dining table")


def test_a_bad_file_is_explained_and_several_rooms_are_offered_as_text(page):
    upload(page, "{")
    expect(page.locator(".problem")).to_contain_text("home.json")
    name = "<b>Den</b> & co"
    rooms = [{"name": one, "outline": OUTLINE, "objects": [{"label": "<i>sofa</i>"}]} for one in ("Hall", name)]
    upload(page, json.dumps(rooms))
    page.get_by_role("dialog").get_by_role("button", name=name).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    expect(ask(page, "What is in the <i>room</i>?").locator("i")).to_have_count(0)


def test_the_library_pages_opens_and_deletes(page):
    open_example(page)
    ask(page, "How big is the room?")
    for number in range(24):
        assert page.request.post("/api/v1/rooms", data={"name": f"room {number}", "outline": OUTLINE}).ok
    visit(page, "Library")
    page.get_by_role("button", name="More rooms").click()
    expect(page.locator(".room-card")).to_have_count(25)
    page.get_by_role("link", name="How big is the room?").click()
    expect(page.get_by_role("heading", name="Example bedroom")).to_be_visible()
    visit(page, "Library")
    for choice in ("Cancel", "Delete"):
        assert len(stored(page)) == 25
        page.get_by_role("button", name="Delete example bedroom").click()
        page.get_by_role("dialog").get_by_role("button", name=choice).click()
    expect(page.get_by_role("link", name="Example bedroom")).to_have_count(0)
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("That isn't here any more")


def test_the_report_prints_without_controls_and_leaves_no_chat(page):
    open_example(page)
    visit(page, "Report")
    page.get_by_role("button", name="Print").wait_for()
    page.emulate_media(media="print")
    expect(page.get_by_role("button")).to_have_count(0)
    expect(page.locator("tbody tr")).to_have_count(6)
    for part in (".overview figure svg", ".palette", ".verdict", ".advice"):
        expect(page.locator(part).first).to_be_visible()
    assert not stored(page, "chats")
