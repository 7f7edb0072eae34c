"""Schemathesis over the whole OpenAPI document, against a real server whose store holds rooms and chats."""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.load import BEDROOM
from benchmarks.serving import Client, served

TOKEN = "conformance"
# All the other checks run. These two hold the server to the schema's exact edge, and it differs on purpose: a schema
# can't say that an outline mustn't cross itself, and the room reader forgives nulls, letter case and extra keys.
# They also count a 412 or 413 as a failure.
LEFT_OUT = ("positive_data_acceptance", "negative_data_rejection")
CONFIG = """
[dictionaries.rooms]
values = {rooms}
[dictionaries.chats]
values = {chats}

[parameters]
"body.room" = {{ dictionary = "rooms", probability = 0.8 }}

[[operations]]
include-path-regex = "/rooms/"
exclude-method = "DELETE"
parameters = {{ "path.id" = {{ dictionary = "rooms", probability = 0.8 }} }}

[[operations]]
include-path-regex = "/chats/"
exclude-method = "DELETE"
parameters = {{ "path.id" = {{ dictionary = "chats", probability = 0.8 }} }}
"""


def document(client, room):
    """The server's own, plus a path for each tool with its arguments spelt out, so that calls get past validation."""
    spec = client.call("GET", "/openapi.json")
    general = spec["paths"]["/api/v1/tools/{name}"]["post"]
    for tool in client.call("GET", "/tools")["tools"]:
        name = tool["name"]
        arguments = json.loads(json.dumps(tool["arguments"]).replace("#/$defs/", f"#/components/schemas/{name}."))
        spec["components"]["schemas"] |= {f"{name}.{key}": part for key, part in arguments.pop("$defs", {}).items()}
        properties = {"room": {"type": "string", "enum": [room]}, "arguments": arguments}
        body = {"type": "object", "properties": properties, "required": [*properties], "additionalProperties": False}
        own = {
            "operationId": name,
            "parameters": [],
            "requestBody": {"content": {"application/json": {"schema": body}}},
        }
        spec["paths"][f"/api/v1/tools/{name}"] = {"post": general | own}
    return spec


def run(examples, seed, phases="examples,coverage,fuzzing,stateful", **popen):
    """Returns the finished process, and the server's log."""
    with (
        tempfile.TemporaryDirectory() as folder,
        (log := Path(folder, "log")).open("w") as file,
        served(Path(folder, "store"), "--log", stderr=file, ROOMWISE_TOKEN=TOKEN) as server,
    ):
        client = Client(server.port, TOKEN)
        rooms = [client.call("POST", "/rooms", BEDROOM)["rooms"][0]["id"] for _ in range(8)]
        chats = [client.ask("Is it cosy?", room)["chat"] for room in rooms]
        Path(folder, "openapi.json").write_text(json.dumps(document(client, rooms[0])))
        client.connection.close()
        Path(folder, "schemathesis.toml").write_text(CONFIG.format(rooms=json.dumps(rooms), chats=json.dumps(chats)))
        options = {
            "url": f"http://127.0.0.1:{server.port}",
            "header": f"Authorization: Bearer {TOKEN}",
            "checks": "all",
            "exclude-checks": ",".join(LEFT_OUT),
            "phases": phases,
            "max-examples": examples,
            "seed": seed,
            "request-timeout": 120,  # the first picture loads torch
            "suppress-health-check": "all",
        }
        command = [
            Path(sys.executable).with_name("schemathesis"),
            "run",
            "openapi.json",
            "--no-shrink",
            "--continue-on-failure",
        ]
        command += [f"--{name}={value}" for name, value in options.items()]
        return subprocess.run(command, cwd=folder, check=False, **popen), log.read_text()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--examples", type=int, default=100, help="for each operation")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    done, log = run(options.examples, options.seed)
    print("Replies by status:", dict(sorted(Counter(re.findall(r" (\d{3}) \d+ ms$", log, re.MULTILINE)).items())))
    print(*(line for line in log.splitlines() if " INFO " not in line), sep="\n", file=sys.stderr)
    sys.exit(done.returncode)


if __name__ == "__main__":
    main()
