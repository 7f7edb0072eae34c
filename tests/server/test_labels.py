import io

SHOP = b"name\nVelvet three-seat sofa\n"


def test_a_run_is_streamed_corrected_and_taken_back(client):
    client.post("/api/v1/sources", data={"file": (io.BytesIO(SHOP), "shop.csv")})
    assert "event: result" in client.post("/api/v1/classify", json={}, headers={"Accept": "text/event-stream"}).text
    (label,) = client.get("/api/v1/labels?property=style").json["labels"]
    client.post("/api/v1/labels", json={"node": label["node"], "property": "style", "value": "rustic"})
    assert client.delete(f"/api/v1/classify/runs/{label['run']}").status_code == 204
    assert [(one["value"], one["basis"]) for one in client.get("/api/v1/labels").json["labels"]] == [
        ("rustic", "stated")
    ]
    assert client.post("/api/v1/classify", json={"learn": "flavour"}).status_code == 422
