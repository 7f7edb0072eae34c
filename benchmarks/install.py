"""Installs Roomwise outside the checkout, from a wheel and from the last commit, and uses it. Prints the sizes.

Each extra is added by the command that its absence prints. The base install starts with no model; the extras use
the models in your own cache. It uses uv if there is one; pip is slower, and its sizes include compiled bytecode.

python -m benchmarks.install [--pip] [--base]
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from benchmarks import DATA
from benchmarks.serving import served

ROOT = Path(__file__).parent.parent
MOST_MB = 800

# As sitecustomize.py, this notes any attempt at a connection and makes it fail.
OFFLINE = """
import os, sys
def refuse(event, arguments):
    if event == "socket.connect" or (event == "socket.getaddrinfo" and arguments[0] != "127.0.0.1"):
        with open(os.path.join(os.path.dirname(__file__), "attempts"), "a") as file:
            print(event, arguments, file=file)
        raise OSError("offline")
sys.addaudithook(refuse)
"""
EVERY_HELP = """
from typer.main import get_command
from roomwise.cli import app
def paths(command):
    return [[], *([name, *path] for name, one in getattr(command, "commands", {}).items() for path in paths(one))]
every = paths(get_command(app))
assert not any(app([*path, "--help"], standalone_mode=False) for path in every)
print(len(every))
"""


class Install:
    def __init__(self, folder, uv):
        self.folder, self.uv, self.venv = folder, uv, folder / "venv"
        self.python, self.attempts = self.venv / "bin" / "python", folder / "offline" / "attempts"
        self.attempts.parent.mkdir(parents=True)
        self.attempts.with_name("sitecustomize.py").write_text(OFFLINE)
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(("ROOMWISE_", "PYTHON"))}
        self.env |= {"ROOMWISE_STORE": str(folder.parent / "store"), "VIRTUAL_ENV": str(self.venv)}
        self.env["PATH"] = f"{self.python.parent}{os.pathsep}{self.env['PATH']}"
        self.offline = {"PYTHONPATH": str(self.attempts.parent)}
        self.run(*(["uv", "venv", "--python", sys.executable] if uv else [sys.executable, "-m", "venv"]), self.venv)

    def run(self, *command, status=0, **env):
        done = subprocess.run(command, cwd=self.folder, env=self.env | env, capture_output=True, text=True)
        assert done.returncode == status, f"{command}: {done.returncode}\n{done.stdout}{done.stderr}"
        return done

    def pip(self, *arguments):
        return self.run(*["uv"] * self.uv, "pip", *arguments)

    def roomwise(self, *arguments, **options):
        """With no network, and no attempt at it."""
        done = self.run(self.python.with_name("roomwise"), *arguments, **self.offline, **options)
        assert not self.attempts.exists(), self.attempts.read_text()
        return done

    def answers(self, question, room, **env):
        answer = json.loads(self.roomwise("ask", question, "--room", room, "--json", **env).stdout)
        assert answer["status"] == "answered", answer["text"]

    def add(self, extra, *arguments):
        """Does what Roomwise says to do, when these arguments need the extra."""
        (line,) = self.roomwise(*arguments, status=1).stderr.splitlines()
        assert f"the {extra} extra" in line, line
        self.run(*shlex.split(line.partition("run: ")[2]))

    @property
    def megabytes(self):
        return sum(path.lstat().st_size for path in self.venv.rglob("*")) // 10**6


def base(install, name, source):
    install.pip("install", source)
    size, fresh = install.megabytes, {"HF_HOME": str(install.folder / "hub")}
    assert size <= MOST_MB, size
    room = next(install.venv.rglob("examples/bedroom.json"))
    asking = "roomwise", "ask", "How wide is the bed?", "--room", room
    (refusal,) = install.run(*asking, status=1, **fresh, **install.offline).stderr.splitlines()
    assert "ROOMWISE_PRETRAINED" in refusal, refusal
    install.attempts.unlink()
    assert "Downloading" in install.run(*asking, **fresh).stderr
    install.answers("Does it feel cosy?", room, **fresh)
    install.run("roomwise", "models", "--fetch", ROOMWISE_PRETRAINED="models", **fresh)
    install.answers("How can I improve this room?", room, ROOMWISE_PRETRAINED="models", HF_HOME="nothing")
    helps = install.run(install.python, "-c", EVERY_HELP).stdout.split()[-1]
    with served(install.env["ROOMWISE_STORE"], python=install.python, **fresh, **install.offline) as server:
        for path in ("", "static/js/main.js", "docs", "docs/js/swagger-ui-bundle.js", "api/v1/openapi.json"):
            assert get(server, path)
        assert json.loads(get(server, "api/v1/examples"))["rooms"]
    assert not install.attempts.exists()
    print(f"base, from {name}: {size:,} MB. It answers and serves offline, and {helps} commands give help.", flush=True)


def get(server, path):
    with urlopen(f"http://127.0.0.1:{server.port}/{path}") as reply:
        return reply.read()


def extras(one, other):
    photo = min((DATA / "vision" / "photos-style" / "images").iterdir())
    one.add("vision", "add", photo)
    one.run("roomwise", "models", "--fetch")
    one.roomwise("add", photo, "--name", "photo")
    one.roomwise("gaze", photo, "-o", "gaze")
    corners = [f"v {x} {y} {z}" for y in (0, 2.5) for x, z in ((0, 0), (4, 0), (4, 3), (0, 3))]
    faces = [f"f {' '.join(face)}" for face in ("1234", "8765", "1562", "2673", "3784", "4851")]
    (one.folder / "box.obj").write_text("\n".join(corners + faces))
    one.roomwise("show", "box.obj")
    print(f"with vision: {one.megabytes:,} MB. It reads a photo and a mesh, and draws gaze.", flush=True)

    for question in ("What is in the room?", "Do the colours go together?", "What draws the eye?", "Is it cosy?"):
        other.answers(question, "photo")
    print("The base install answers on the room that was photographed.", flush=True)

    building = DATA / "rooms" / "ifc" / "AC20-FZK-Haus.ifc.gz"
    other.add("formats", "show", building)
    other.roomwise("show", building)
    other.roomwise("show", DATA / "rooms" / "roomplan" / "apple-Bedroom1.usdz")
    assert "the vision extra" in other.roomwise("show", DATA / "rooms" / "scans" / "office1.pcd", status=1).stderr
    print(f"with formats: {other.megabytes:,} MB. It reads IFC and RoomPlan's USDZ.", flush=True)

    one.add("train", "train", "intents")
    one.roomwise("train", "intents")
    for model in ("gaze", "labels", "layout", "relations", "sentiment", "signs"):
        assert "--data" in one.roomwise("train", model, status=2).stderr
    print(f"with train, which includes vision: {one.megabytes:,} MB. It rebuilds the intent model.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pip", action="store_true", help="Use pip, even if there is uv.")
    parser.add_argument("--base", action="store_true", help="Leave the extras out.")
    options = parser.parse_args()
    uv = bool(shutil.which("uv")) and not options.pip
    with TemporaryDirectory() as folder:
        one, other = Install(Path(folder, "wheel"), uv), Install(Path(folder, "git"), uv)
        one.run(*(["uv", "build", "--wheel", "-o"] if uv else ["pip", "wheel", "--no-deps", "-w"]), "dist", ROOT)
        (wheel,) = (one.folder / "dist").glob("*.whl")
        print(f"wheel: {wheel.stat().st_size // 10**6} MB", flush=True)
        base(one, "the wheel", wheel)
        base(other, "git", f"git+{ROOT.resolve().as_uri()}")
        if not options.base:
            extras(one, other)


if __name__ == "__main__":
    main()
