"""The real command, on waitress."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks import conformance, load
from benchmarks.serving import Client, served
from roomwise import limits
from tests.conftest import absent


def roomwise(*arguments, **environment):
    command = [Path(sys.executable).with_name("roomwise"), *arguments]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, timeout=120)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with served(store := tmp_path_factory.mktemp("served")) as process:
        process.store = str(store)
        yield process


@pytest.fixture
def caller(server):
    with closing((client := Client(server.port)).connection):
        yield client


def test_an_answer_is_streamed_and_the_connection_can_be_used_again(caller):
    room = caller.call("POST", "/rooms", load.BEDROOM)["rooms"][0]["id"]
    body = json.dumps({"question": "Is it cosy?", "room": room})
    headers = {"Content-Type": "application/json", "Accept": "text/event-stream"}
    caller.connection.request("POST", "/api/v1/ask", body, headers)
    reply = caller.connection.getresponse()
    assert reply.headers["Transfer-Encoding"] == "chunked"
    assert [line for line in reply if line.startswith(b"event:")][-2:] == [b"event: finding\n", b"event: result\n"]
    assert caller.call("GET", "/health") == {"status": "ok"}


def test_an_oversized_body_is_refused_before_it_is_sent(caller):
    caller.connection.request("POST", "/api/v1/rooms", headers={"Content-Length": str(limits.UPLOAD_BYTES + 1)})
    reply = caller.connection.getresponse()
    assert (reply.headers["Content-Type"], json.load(reply)["status"]) == ("application/problem+json", 413)


def test_the_command_runs_beside_the_server(server, caller):
    caller.call("POST", "/rooms", {"name": "cellar", "area": 7})
    assert roomwise("remove", "cellar", ROOMWISE_STORE=server.store).returncode == 0
    with pytest.raises(RuntimeError, match="404"):
        caller.call("GET", "/rooms/cellar")


def test_an_open_address_needs_a_token_and_a_taken_port_is_named(server):
    for option, cause in (("--host=0.0.0.0", "ROOMWISE_TOKEN"), (f"--port={server.port}", "--port")):
        done = roomwise("serve", option, ROOMWISE_TOKEN="")
        assert (done.returncode, done.stderr.count("\n")) == (2, 1)
        assert cause in done.stderr


def test_the_log_holds_no_token(tmp_path):
    with (
        (log := tmp_path / "log").open("w") as file,
        served(tmp_path / "store", "--log", stderr=file, ROOMWISE_TOKEN="hush") as process,
        closing((client := Client(process.port, "hush")).connection),
    ):
        client.call("GET", "/rooms?token=hush")
    assert "GET /api/v1/rooms 200" in log.read_text()
    assert "hush" not in log.read_text()


def test_clients_at_once_get_their_own_answers(server):
    figures = load.run(server, clients=8, seconds=2)
    assert (figures["first errors"], figures["crossed answers"]) == ([], 0)


def test_the_docs_page_needs_no_other_host(server):
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium")):
        absent("Chromium isn't installed")
    home, asked, faults = f"http://127.0.0.1:{server.port}/", [], []
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
        page = browser.new_page()
        page.on("request", lambda request: asked.append(request.url))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.goto(home + "docs")
        page.get_by_text("Ask a question, or say something").click()
        page.get_by_role("button", name="Try it out").click()
        page.get_by_role("button", name="Execute").click()
        assert page.locator(".live-responses-table tbody .response-col_status").inner_text() == "200"
    assert ([url for url in asked if not url.startswith((home, "data:"))], faults) == ([], [])


def test_the_server_keeps_to_its_document():
    done, log = conformance.run(examples=4, seed=0, phases="examples,fuzzing", capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    assert "PATCH /api/v1/rooms/<id> 200" in log
