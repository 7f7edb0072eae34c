def test_layouts_are_offered_and_one_is_kept_by_its_changes(client, room_id):
    path = f"/api/v1/rooms/{room_id}"
    before = client.get(path).json
    found = client.post(f"{path}/layouts", json={"for": "child", "wishes": "desk by the window"}).json
    assert len(found["layouts"]) == len(found["advice"]) == len(found["plans"]) > 0
    assert client.get(path).json == before
    kept = client.patch(path, json={"changes": found["advice"][0]["changes"]}).json
    assert [item["center"] for item in kept["objects"]] == [item["center"] for item in found["layouts"][0]["objects"]]


def test_a_bad_request_for_layouts_is_refused(client, room_id):
    assert client.post(f"/api/v1/rooms/{room_id}/layouts", json={"items": ["xyzzy"]}).status_code in (400, 422)
    assert client.post("/api/v1/rooms/nowhere/layouts").status_code == 404
