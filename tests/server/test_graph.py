import json
import subprocess
import sys

API = "/api/v1"
NAMES = "SELECT ?name { ?room a bot:Space ; rw:name ?name }"


def test_a_query_gives_sparql_results_or_csv(client, room_id, bedroom):
    reply = client.post(f"{API}/query", json={"sparql": NAMES})
    assert reply.json["results"]["bindings"] == [{"name": {"type": "literal", "value": bedroom.name}}]
    cut = {"sparql": "SELECT * { VALUES ?n { 1 2 } }", "rows": 1}
    reply = client.post(f"{API}/query", json=cut, headers={"Accept": "text/csv"})
    assert (reply.text, reply.mimetype, reply.headers["Roomwise-Truncated"]) == ("n\r\n1\r\n", "text/csv", "true")


def test_a_query_that_cannot_run_is_422(client):
    for body in ({}, {"cypher": "RETURN 1"}, {"sparql": " "}, {"sparql": "DROP ALL"}, {"sparql": NAMES, "cypher": ""}):
        assert client.post(f"{API}/query", json=body).status_code == 422


def test_the_command_reads_a_pipe_and_prints_what_the_api_does(client, room_id):
    command = [sys.executable, "-c", "from roomwise.cli import main; main()", "query", "--json"]
    printed = subprocess.run(command, input=NAMES, capture_output=True, text=True, check=True).stdout
    assert json.loads(printed) == client.post(f"{API}/query", json={"sparql": NAMES}).json
