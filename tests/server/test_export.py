import json
from contextlib import closing

from benchmarks.serving import Client, served


def test_the_store_downloads_as_rdf(tmp_path, bedroom):
    with served(tmp_path / "store") as server, closing((client := Client(server.port)).connection):
        id = client.call("POST", "/rooms", bedroom.to_file())["rooms"][0]["id"]
        assert f"urn:roomwise:room:{id}" in json.dumps(client.call("GET", "/export?format=jsonld"))
