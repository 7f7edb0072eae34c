"""Starts `roomwise serve` on loopback, and talks to it."""

import http.client
import io
import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.test import encode_multipart


@contextmanager
def served(store, *options, stderr=None, python=sys.executable, **environment):
    """Yields the process, with its `port`, once it is listening."""
    command = [Path(python).with_name("roomwise"), "serve", "--port", "0", *options]
    env = os.environ | {"ROOMWISE_STORE": str(store)} | environment
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=stderr) as process:
        try:
            process.port = int(process.stdout.readline().rpartition(b":")[2])
            yield process
        finally:
            process.terminate()


class Client:
    def __init__(self, port, token=None):
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=600)

    def call(self, method, path, body=None):
        return self._send(method, path, None if body is None else json.dumps(body), "application/json")

    def upload(self, path, *files, **fields):
        uploads = [("file", FileStorage(io.BytesIO(file.read_bytes()), file.name)) for file in files]
        boundary, body = encode_multipart(MultiDict([*uploads, *fields.items()]))
        return self._send("POST", path, body, f'multipart/form-data; boundary="{boundary}"')

    def ask(self, question, room):
        return self.call("POST", "/ask", {"question": question, "room": room})

    def _send(self, method, path, body, type):
        self.connection.request(method, f"/api/v1{path}", body, self.headers | {"Content-Type": type})
        reply = self.connection.getresponse()
        data = reply.read()
        if reply.status >= 400:
            raise RuntimeError(f"{method} {path}: {reply.status} {data[:200]}")
        return json.loads(data) if data and "json" in reply.headers.get_content_type() else data or None
