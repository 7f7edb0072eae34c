import io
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
    assert json.loads(run("list", "--json")[1]) == {"rooms": [], "sources": []}


def test_asking_stores_nothing_and_imports_nothing_slow(tmp_path):
    code = "import atexit, sys; from roomwise.cli import main; atexit.register(lambda: print(*sys.modules)); main()"
    command = [sys.executable, "-c", code, "ask", "Does this room feel cosy?", "--room", BEDROOM]
    words = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert "cosy" in " ".join(words[:12])
    assert {"torch", "sklearn", "scipy", "rdflib", "flask", "langchain_core"}.isdisjoint(words)
    assert not (tmp_path / "store").exists()


def test_chat_reads_standard_input_and_can_be_carried_on(run, monkeypatch):
    lines = ["How wide is the bed?", "", "x" * 5000, "and the desk?", "quit", "How tall is the dresser?"]
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines)))
    code, out, error = run("chat", "--room", BEDROOM)
    bed, desk = out.splitlines()
    assert (code, "1.6 m" in bed, "1.2 m" in desk) == (0, True, True)
    assert "4,000" in error
    assert json.loads(run("ask", "and how deep is it?", "--chat", error.split()[-1], "--json")[1])["value"] == 0.6
    assert json.loads(run("list", "--json")[1]) == {"rooms": [], "sources": []}


def test_a_room_described_in_chat_is_stored(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("My study is 3 by 4 metres.\nThere is a desk.\n"))
    assert run("chat")[0] == 0
    (room,) = json.loads(run("list", "--json")[1])["rooms"]
    assert [item["label"] for item in room["objects"]] == ["desk"]


def test_chat_refuses_an_unknown_room_before_reading_anything(run):
    code, out, error = run("chat", "--room", "attic")
    assert (code, out, error.count("\n")) == (2, "", 1)


def test_sentiment_prints_the_contract_and_refuses_a_missing_aspect(run):
    (found,) = json.loads(run("sentiment", "I hate the rug.", "--json")[1])
    assert (found["aspect"], found["polarity"], len(found["distribution"])) == ("rug", "negative", 3)
    code, _, error = run("sentiment", "I hate the rug.", "--aspect", "sofa")
    assert code == 2 and "isn't in the text" in error


def test_layout_prints_draws_and_stores_nothing(run, tmp_path):
    status, out, _ = run("layout", BEDROOM, "--items", "bed,140 cm desk", "--json", "-o", tmp_path / "out")
    layouts = json.loads(out)["layouts"]
    assert status == 0
    assert {"bed", "desk"} <= {item["label"] for item in layouts[0]["objects"]}
    assert len(list((tmp_path / "out").glob("*.svg"))) == len(layouts)
    assert "Nothing is stored" in run("list")[1]
    for option, cause in (("--items", "'giraffe' as furniture"), ("--for", "no profile"), ("--wish", "read the wish")):
        status, _, error = run("layout", BEDROOM, option, "giraffe")
        assert (status, cause in error) == (2, True)
