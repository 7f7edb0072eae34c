"""Starts `roomwise serve` on loopback, and talks to it."""

import http.client
import json
import os
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def served(store, **environment):
    """Yields the process, with its `port`, once it is listening."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [Path(sys.executable).with_name("roomwise"), "serve", "--port", str(port)]
    env = os.environ | {"ROOMWISE_STORE": str(store)} | environment
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            process.port = port
            yield process
        finally:
            process.terminate()


class Client:
    def __init__(self, port):
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)

    def call(self, method, path, body=None):
        self.connection.request(
            method, f"/api/v1{path}", body and json.dumps(body), {"Content-Type": "application/json"}
        )
        reply = self.connection.getresponse()
        data = reply.read()
        if reply.status >= 400:
            raise RuntimeError(f"{method} {path}: {reply.status} {data[:200]}")
        return json.loads(data or "null")

    def ask(self, question, room):
        return self.call("POST", "/ask", {"question": question, "room": room})
