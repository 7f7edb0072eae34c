import io

API = "/api/v1"


def upload(client, path, **fields):
    return client.post(API + path, data={"file": (io.BytesIO(b"name,price\nShoe rack,9\n,5\n"), "shop.csv"), **fields})


def test_a_source_is_added_listed_searched_and_removed(client):
    reply = upload(client, "/sources", name="Shop", **{"as": "catalogue"})
    (source,) = reply.json["sources"]
    assert (reply.status_code, source["name"], source["notes"]) == (201, "Shop", ["line 3: it has no name; left out"])
    assert [one["id"] for one in client.get(f"{API}/sources").json["sources"]] == [source["id"]]
    assert client.get(f"{API}/search?q=shoes").json["results"][0]["source"] == "Shop, line 2"
    assert [client.delete(f"{API}/sources/{source[key]}").status_code for key in ("name", "id")] == [204, 404]


def test_a_catalogue_is_no_room(client):
    assert upload(client, "/rooms").status_code == 422
    assert client.get(f"{API}/sources").json["sources"] == []
