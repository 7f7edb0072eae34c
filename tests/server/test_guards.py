import pytest

ROOMS, ROOM = "/api/v1/rooms", {"area": 9}
STUDIO = "https://studio.example.com"


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:8000", 200), ("127.0.0.1", 200), ("[::1]:8000", 200), ("localhost.example.com", 400)],
)
def test_without_a_token_only_loopback_names_are_served(client, host, status):
    assert client.get(ROOMS, headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 201),
        ({"Origin": "http://localhost"}, 201),
        ({"Sec-Fetch-Site": "same-origin"}, 201),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site", "Origin": "http://localhost:3000"}, 403),
        ({"Origin": STUDIO}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_other_sites_cannot_write(client, headers, status):
    reply = client.post(ROOMS, json=ROOM, headers=headers)
    assert reply.status_code == status
    assert "Access-Control-Allow-Origin" not in reply.headers
    assert len(client.get(ROOMS).json["rooms"]) == (status == 201)


@pytest.mark.parametrize("token", ["plain", "a=b+c/d=="])
def test_a_token_guards_all_but_health_and_the_documentation(connect, token):
    client = connect(token=token)
    for wrong in ("", "Bearer", "Bearer é", f"Bearer {token}x", f"Basic {token}"):
        reply = client.get(ROOMS, headers={"Authorization": wrong})
        assert (reply.json["status"], reply.headers["WWW-Authenticate"].strip()) == (401, "Bearer")
    assert client.get(ROOMS, headers={"Authorization": f"Bearer {token}", "Host": "rooms.lan"}).status_code == 200
    assert [client.get(f"/api/v1/{name}").status_code for name in ("health", "openapi.json")] == [200, 200]


def test_a_named_origin_may_call_with_the_token(connect):
    client = connect(token="secret", origins=STUDIO)
    site = {"Origin": STUDIO, "Sec-Fetch-Site": "cross-site"}
    asking = {"Access-Control-Request-Method": "PATCH", "Access-Control-Request-Headers": "authorization,if-match"}
    preflight = client.options(f"{ROOMS}/a", headers=site | asking)
    assert preflight.status_code == 200
    assert preflight.headers["Access-Control-Allow-Headers"] == "authorization, if-match"
    for headers, status in ((site, 401), (site | {"Authorization": "Bearer secret"}, 201)):
        reply = client.post(ROOMS, json=ROOM, headers=headers)
        assert (reply.status_code, reply.headers["Access-Control-Allow-Origin"]) == (status, STUDIO)
        assert "ETag" in reply.headers["Access-Control-Expose-Headers"]
    for other in (STUDIO + ".example.org", "https://studioxexample.com"):
        assert "Access-Control-Allow-Origin" not in client.options(ROOMS, headers=asking | {"Origin": other}).headers
