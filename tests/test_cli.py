import json
import subprocess
import sys

import pytest

from roomwise import cli
from tests.conftest import ROOT

BEDROOM = str(ROOT / "examples" / "bedroom.json")


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["roomwise", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit:
            cli.main()
        return (exit.value.code or 0, *capsys.readouterr())

    return run


def test_add_list_show_plan_remove(run, tmp_path):
    assert "Added 'bedroom'" in run("add", BEDROOM)[1]
    assert "Added 'bedroom 2'" in run("add", BEDROOM)[1]
    assert "14.3 m²" in run("list")[1]
    assert "wardrobe-1" in run("show", "bedroom")[1]
    (room,) = json.loads(run("show", "bedroom 2", "--json")[1])
    assert room["objects"][0]["size"] == [1.6, 2.0, 0.6]
    run("plan", "bedroom", "-o", tmp_path / "plan.svg")
    assert "<svg" in (tmp_path / "plan.svg").read_text()
    assert run("remove", "bedroom")[0] == 0
    assert run("show", "bedroom")[0] == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ('{"objects": [', "JSON"),
        ('{"outline": [[0,0],[4,3],[4,0],[0,3]]}', "crosses itself"),
        ('{"objects": [{"label": "bed", "size": [-1, 2, 1]}]}', "negative"),
        ('{"objects": [{"label": "bed", "size": [160, 200, 50]}]}', "absurd"),
    ],
)
def test_bad_input_exits_2_with_one_line(run, tmp_path, content, cause):
    (tmp_path / "room.json").write_text(content)
    code, out, error = run("add", tmp_path / "room.json")
    assert (code, out, error.count("\n")) == (2, "", 1)
    assert cause in error
    assert json.loads(run("list", "--json")[1]) == {"rooms": []}


def test_asking_stores_nothing_and_imports_nothing_slow(tmp_path):
    code = "import atexit, sys; from roomwise.cli import main; atexit.register(lambda: print(*sys.modules)); main()"
    command = [sys.executable, "-c", code, "ask", "Does this room feel cosy?", "--room", BEDROOM]
    words = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert "cosy" in " ".join(words[:12])
    assert {"torch", "sklearn", "scipy", "rdflib", "flask", "langchain_core"}.isdisjoint(words)
    assert not (tmp_path / "store").exists()
