API = "/api/v1"


def test_the_documents_examples_work_as_they_stand(client):
    document = client.get(f"{API}/openapi.json").json
    rooms = document["paths"][f"{API}/rooms"]["post"]["requestBody"]["content"]["application/json"]["examples"]
    assert [client.post(f"{API}/rooms", json=one["value"]).status_code for one in rooms.values()] == [201, 201]
    for method, path, body in (
        ("PATCH", "rooms/study", "Changes"),
        ("POST", "ask", "Question"),
        ("POST", "query", "Query"),
        ("POST", "sentiment", "Remark"),
    ):
        example = document["components"]["schemas"][body]["example"]
        assert client.open(f"{API}/{path}", method=method, json=example).status_code == 200
