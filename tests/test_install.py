"""What is shipped, what a missing extra says, and how pretrained models arrive. benchmarks/install.py installs it."""

import hashlib
import subprocess
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hatchling.builders.wheel import WheelBuilder
from huggingface_hub import constants
from typer.testing import CliRunner

from roomwise import extras, progress
from roomwise.cli import app
from roomwise.errors import Unavailable
from roomwise.models import hub
from tests.conftest import ROOT

WEIGHTS = bytes(3_000_000)


def test_the_wheel_holds_every_file_of_the_package_and_the_examples(tmp_path):
    if not (ROOT / ".git").exists():
        pytest.skip("this isn't a git checkout")
    tracked = subprocess.check_output(["git", "ls-files", "roomwise"], cwd=ROOT, text=True).splitlines()
    with zipfile.ZipFile(next(WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"]))) as wheel:
        held = {*wheel.namelist()}
    assert not {name for name in tracked if (ROOT / name).is_file()} - held
    assert "roomwise/server/examples/bedroom.json" in held


def test_a_missing_extra_is_named_with_a_command_that_needs_no_checkout():
    with pytest.raises(Unavailable, match="the vision extra") as refusal, extras.needed("vision"):
        import no_such_library  # noqa: F401
    packages = str(refusal.value).partition("pip install ")[2]
    assert [f'"{name}' in packages for name in ("torch>=", "pillow>=", "roomwise", "spacy")] == [
        True,
        True,
        False,
        False,
    ]


@pytest.fixture
def model_hub(tmp_path, monkeypatch):
    """A hub on loopback, and an empty cache. `asked` lists its requests, and `status` is its reply."""

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            server.asked.append(self.path)
            self.send_response(server.status)
            self.send_header("ETag", hashlib.sha256(self.path.encode()).hexdigest())
            self.send_header("X-Repo-Commit", "a" * 40)
            self.send_header("Content-Length", str(len(WEIGHTS)))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(WEIGHTS)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.status, address = [], 200, f"http://127.0.0.1:{server.server_port}"
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        for name in ("ROOMWISE_PRETRAINED", "ROOMWISE_ENCODER"):
            monkeypatch.delenv(name, raising=False)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_a_download_tells_its_progress_and_is_the_last_request(model_hub, monkeypatch):
    monkeypatch.setattr(progress, "_QUIET_S", -1)
    with progress.listening((told := []).append):
        folder = hub.fetch(hub.SENTENCES)
    done = [now.done for now in told]
    assert (done == sorted(done), done[0], done[-1], 3 in done) == (True, 0, told[0].total, True)
    assert (folder / "onnx" / "model_quantized.onnx").read_bytes() == WEIGHTS
    model_hub.asked.clear()
    assert (hub.fetch(hub.SENTENCES), model_hub.asked) == (folder, [])


def test_a_failed_download_says_how_to_use_a_folder(model_hub):
    model_hub.status = 403
    with pytest.raises(Unavailable, match=r"ROOMWISE_PRETRAINED.*tokenizer\.json"):
        hub.fetch(hub.SENTENCES)


def test_only_the_command_fills_a_folder(model_hub, tmp_path, monkeypatch):
    monkeypatch.setenv("ROOMWISE_PRETRAINED", str(folder := tmp_path / "models"))
    with pytest.raises(Unavailable, match="roomwise models --fetch"):
        hub.fetch(hub.DINO)
    assert (CliRunner().invoke(app, ["models"]).stdout.count("not downloaded"), model_hub.asked) == (
        len(hub.MODELS),
        [],
    )
    assert "not downloaded" not in CliRunner().invoke(app, ["models", "--fetch-all"], catch_exceptions=False).stdout
    assert [hub.fetch(name) for name in hub.MODELS] == [folder / name for name in hub.MODELS]
