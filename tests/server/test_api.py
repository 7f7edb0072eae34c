import io
import json
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest

from roomwise import Roomwise, limits, progress
from roomwise.server import admission
from tests.conftest import ROOT

API = "/api/v1"
STREAM = {"Accept": "text/event-stream"}


def refused(reply):
    assert (reply.mimetype, reply.json["status"]) == ("application/problem+json", reply.status_code)
    assert reply.json["title"] and reply.json["detail"]
    return reply.status_code


def events(reply):
    blocks = [block.split("\n") for block in reply.text.strip().split("\n\n")]
    return [(name.removeprefix("event: "), json.loads(data.removeprefix("data: "))) for name, data in blocks]


def setting(**fields):
    return {"changes": [{"op": "set", "target": "room", "fields": fields}]}


def test_a_described_room_is_stored_asked_about_and_removed(client):
    reply = client.post(f"{API}/rooms", json={"description": "A 4 x 3 m bedroom with two lamps."})
    id = reply.json["rooms"][0]["id"]
    assert reply.status_code == 201
    assert client.post(f"{API}/ask", json={"question": "How many lamps?", "room": id}).json["value"] == 2
    assert client.delete(f"{API}/rooms/{id}").status_code == 204
    assert refused(client.get(f"{API}/rooms/{id}")) == 404


def test_the_examples_can_be_stored(client):
    rooms = client.get(f"{API}/examples").json["rooms"]
    assert {client.post(f"{API}/rooms", json=room).status_code for room in rooms} == {201}


@pytest.mark.parametrize(("path", "body"), [("ask", {"question": "How big is it?"}), ("tools/palette", {})])
def test_a_room_is_never_a_path(client, path, body):
    reply = client.post(f"{API}/{path}", json=body | {"room": str(ROOT / "examples/bedroom.json")})
    assert refused(reply) == 404
    assert reply.json["detail"].startswith("There is no room")


def test_a_stream_gives_the_findings_and_then_the_same_answer(client, room_id):
    question = {"question": "Is it cosy?", "room": room_id, "remember": False}
    *steps, last = events(client.post(f"{API}/ask", json=question, headers=STREAM))
    assert "finding" in {name for name, _ in steps}
    assert last == ("result", client.post(f"{API}/ask", json=question).json)


def test_a_stream_that_is_refused_at_once_has_the_status(client):
    assert refused(client.post(f"{API}/ask", json={"question": "Cosy?", "room": "none"}, headers=STREAM)) == 404


def test_a_failure_shows_no_trace_or_path_even_in_a_stream(client, monkeypatch):
    def fail(*_, **__):
        list(progress.track([1], "Thinking"))
        raise OSError("/home/ann/store")

    monkeypatch.setattr(progress, "_QUIET_S", -1)
    monkeypatch.setattr(Roomwise, "ask", fail)
    plain, streamed = (client.post(f"{API}/ask", json={"question": "?"}, headers=h) for h in ({}, STREAM))
    assert refused(plain) == 500
    assert "ann" not in plain.text and "Traceback" not in plain.text
    assert events(streamed) == [("progress", {"task": "Thinking", "done": 1, "total": 1}), ("error", plain.json)]


def test_pages_cover_the_list_once(client):
    for name in "edcba":
        client.post(f"{API}/rooms", json={"name": name, "area": 9})
    pages, path = [], f"{API}/rooms?limit=2"
    while path:
        page = client.get(path).json
        pages.append("".join(room["name"] for room in page["rooms"]))
        path = page["next"]
    assert pages == ["ab", "cd", "e"]


def test_a_chat_is_followed_up_listed_read_and_removed(client, room_id):
    chat = client.post(f"{API}/ask", json={"question": "How wide is the bed?", "room": room_id}).json["chat"]
    assert client.post(f"{API}/ask", json={"question": "And how tall?", "chat": chat}).json["room"] == room_id
    assert [one["id"] for one in client.get(f"{API}/chats").json["chats"]] == [chat]
    assert len(client.get(f"{API}/chats/{chat}").json["turns"]) == 2
    assert client.delete(f"{API}/chats/{chat}").status_code == 204
    assert refused(client.post(f"{API}/ask", json={"question": "Why?", "chat": chat})) == 404


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("GET", "/nothing", None, 404),
        ("PUT", "/ask", None, 405),
        ("GET", "/rooms?limit=0", None, 422),
        ("POST", "/ask", "{", 422),
        ("POST", "/ask", "[]", 422),
        ("POST", "/ask", '{"question": "?", "rom": "a"}', 422),
        ("POST", "/rooms", r'{"objects": [{"label": "\ud800"}]}', 422),
        ("POST", "/rooms", '{"objects": [{"label": "bed", "size": [1, 1, 1, 1]}]}', 422),
        ("POST", "/rooms", '{"area": NaN}', 422),
        ("POST", "/tools/nothing", "{}", 404),
    ],
)
def test_every_refusal_is_a_problem_document(client, method, path, body, status):
    assert refused(client.open(API + path, method=method, data=body, content_type="application/json")) == status


def test_an_etag_guards_every_write(client, room_id):
    path = f"{API}/rooms/{room_id}"
    first = client.get(path)
    old = {"If-Match": first.headers["ETag"]}
    assert client.get(path, headers={"If-None-Match": first.headers["ETag"]}).status_code == 304
    new = client.put(path, json=first.json | {"height": 3}, headers=old).headers["ETag"]
    assert new == client.get(path).headers["ETag"]
    assert refused(client.put(path, json=first.json, headers=old)) == 412
    assert refused(client.patch(path, json=setting(height=2), headers=old)) == 412
    assert refused(client.delete(path, headers=old)) == 412
    assert client.delete(path, headers={"If-Match": f'"other", W/{new}'}).status_code == 204


def test_of_editors_who_write_at_once_one_wins(client, room_id):
    path, together = f"{API}/rooms/{room_id}", threading.Barrier(6)

    def edit(height, tag):
        own = client.application.test_client()
        together.wait()
        return own.patch(path, json=setting(height=height), headers={"If-Match": tag}).status_code

    for round in range(5):
        heights, tag = [3 + round + n / 10 for n in range(6)], client.get(path).headers["ETag"]
        with ThreadPoolExecutor(6) as pool:
            statuses = list(pool.map(edit, heights, [tag] * 6))
        assert sorted(statuses) == [200, *[412] * 5]
        assert client.get(path).json["height"] == heights[statuses.index(200)]


def test_input_past_a_limit_is_413_and_nothing_is_stored(client):
    crowded = {"objects": [{"label": "chair"}] * (limits.OBJECTS_PER_ROOM + 1)}
    with zipfile.ZipFile(bomb := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("Home.xml", b" " * (limits.UNPACKED_BYTES + 1))
    bomb.seek(0)
    replies = [
        client.post(f"{API}/ask", json={"question": "a" * (limits.QUESTION_CHARS + 1)}),
        client.post(f"{API}/ask", json={"question": "a" * limits.JSON_BYTES}),
        client.post(f"{API}/rooms", json={"description": "a" * (limits.DESCRIPTION_CHARS + 1)}),
        client.post(f"{API}/rooms", json=crowded),
        client.post(f"{API}/rooms", data={"file": (io.BytesIO(json.dumps([crowded]).encode()), "rooms.json")}),
        client.post(f"{API}/rooms", data={"file": (bomb, "home.sh3d")}),
    ]
    assert [*map(refused, replies)] == [413] * 6
    assert client.get(f"{API}/rooms").json["rooms"] == []


def test_labels_stay_text_in_a_plan(client, bedroom):
    text, room = '"><script>x()</script>&', bedroom.to_file()
    room["objects"][0] |= {"label": text, "id": text, "color": text}
    id = client.post(f"{API}/rooms", json=room | {"name": text}).json["rooms"][0]["id"]
    plan = ElementTree.fromstring(client.get(f"{API}/rooms/{id}/plan").text)
    assert not [node for node in plan.iter() if node.tag.endswith("script")]
    assert text in "".join(plan.itertext())


@pytest.mark.parametrize("headers", [{}, STREAM])
def test_a_slot_comes_back_after_a_refusal_or_a_client_that_left(client, room_id, monkeypatch, headers):
    monkeypatch.setattr(admission, "_slots", slots := admission.Budget(1))
    for room in ("none", room_id):
        client.post(f"{API}/ask", json={"question": "Is it cosy?", "room": room}, headers=headers).close()
        with slots.taken(patience=60):
            assert slots.left == 0


def test_long_work_holds_up_no_one_and_too_much_of_it_is_turned_away(client, room_id, monkeypatch):
    finish = threading.Event()

    def slow(*_, **__):
        list(progress.track([1], "Reading"))
        finish.wait(60)
        return []

    def start():
        return client.post(f"{API}/rooms", json={"area": 9}, headers=STREAM)

    monkeypatch.setattr(progress, "_QUIET_S", -1)
    monkeypatch.setattr(admission, "_slots", admission.Budget(2))
    monkeypatch.setattr(Roomwise, "add", slow)
    under_way = [start()]
    assert client.post(f"{API}/ask", json={"question": "How big is it?", "room": room_id}).status_code == 200
    under_way.append(start())
    assert (refused(busy := start()), busy.headers["Retry-After"]) == (429, "2")
    assert client.get(f"{API}/rooms/{room_id}").status_code == 200
    finish.set()
    assert [events(reply)[-1][0] for reply in under_way] == ["result"] * 2


def test_uploads_queue_and_too_many_bytes_are_turned_away(client, room_id, monkeypatch):
    finish, reading = threading.Event(), []

    def slow(_, upload, **__):
        reading.append(upload.name)
        progress.reporter("Reading", 1, at_once=True)
        finish.wait(60)
        return []

    def upload(name, size=1000):
        return client.post(f"{API}/rooms", data={"file": (io.BytesIO(b"x" * size), name)}, headers=STREAM)

    monkeypatch.setattr(admission, "_turns", admission.Budget(1))
    monkeypatch.setattr(admission, "_bytes", held := admission.Budget(5000))
    monkeypatch.setattr(Roomwise, "add", slow)
    first, second = upload("a"), upload("b")
    assert (refused(upload("c", 4000)), reading) == (429, ["a"])
    assert client.post(f"{API}/ask", json={"question": "How big is it?", "room": room_id}).status_code == 200
    finish.set()
    assert events(first)[-1][0] == "result"
    assert [data.get("task", name) for name, data in events(second)] == [
        "Waiting for other uploads",
        "Reading",
        "result",
    ]
    assert (refused(client.post(f"{API}/gaze", data={"name": (io.BytesIO(b"x"), "d")})), held.left) == (422, 5000)


def test_restoring_an_earlier_version_leaves_no_trace_of_the_edit(client, room_id):
    before = client.get(path := f"{API}/rooms/{room_id}")
    first, second = (item["id"] for item in before.json["objects"][:2])
    changes = [{"op": "set", "target": first, "fields": {"color": "teal"}}, {"op": "remove", "target": second}]
    assert client.patch(path, json={"changes": changes}).json["objects"][0]["sources"] == {"color": "edit"}
    client.put(f"{path}?restore=true", json=before.json)
    after = client.get(path)
    assert (after.json, after.headers["ETag"]) == (before.json, before.headers["ETag"])
