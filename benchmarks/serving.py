"""Starts `roomwise serve` on loopback, and talks to it."""

import http.client
import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def served(store, *options, stderr=None, **environment):
    """Yields the process, with its `port`, once it is listening."""
    command = [Path(sys.executable).with_name("roomwise"), "serve", "--port", "0", *options]
    env = os.environ | {"ROOMWISE_STORE": str(store)} | environment
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=stderr) as process:
        try:
            process.port = int(process.stdout.readline().rpartition(b":")[2])
            yield process
        finally:
            process.terminate()


class Client:
    def __init__(self, port, token=None):
        self.headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)

    def call(self, method, path, body=None):
        self.connection.request(method, f"/api/v1{path}", body and json.dumps(body), self.headers)
        reply = self.connection.getresponse()
        data = reply.read()
        if reply.status >= 400:
            raise RuntimeError(f"{method} {path}: {reply.status} {data[:200]}")
        return json.loads(data or "null")

    def ask(self, question, room):
        return self.call("POST", "/ask", {"question": question, "room": room})
