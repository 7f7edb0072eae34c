"""The docs' examples run, their links lead somewhere, and they leave out no command, call or setting."""

import re
import shlex
import shutil
import subprocess
from contextlib import nullcontext
from itertools import pairwise

import pytest
from markdown_it import MarkdownIt
from typer.main import get_command
from typer.testing import CliRunner

from benchmarks.serving import served
from roomwise.cli import app
from roomwise.settings import Settings
from tests.conftest import ROOT, absent

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), ROOT / "examples" / "README.md"])
UNENDING = ("serve", "chat")


def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def run_command(line):
    """What follows `roomwise`. Installing is left to benchmarks/install.py."""
    if (found := re.search(r"(?:^|/)roomwise (.*)", line)) and (words := shlex.split(found[1], comments=True)):
        if words[0] in UNENDING:
            return ""
        result = CliRunner().invoke(app, words, catch_exceptions=False)
        assert result.exit_code == 0, line
        if words[0] == "ask":
            assert not re.match("I didn't follow|I can only help|I don't know|Tell me about", result.stdout), line
        return result.stdout
    return ""


@pytest.mark.parametrize(
    "name", ["README.md", "docs/python.md", *(f"docs/guides/{who}.md" for who in ("home", "designer", "integrator"))]
)
def test_the_examples_run_and_print_what_is_shown(name, tmp_path, monkeypatch, request):
    blocks = [token for token in tokens(ROOT / name) if token.type == "fence"]
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    if any("lounge.jpg" in block.content for block in blocks):
        shutil.copy(request.getfixturevalue("data") / "vision/complexity-savoias/images/19.jpg", "lounge.jpg")
    calls = "".join(block.content for block in blocks if "curl " in block.content)
    if calls and not shutil.which("curl"):
        absent("there is no curl on the PATH")
    with served(tmp_path / "served") if calls else nullcontext() as server:
        if server:
            subprocess.run(["bash", "-ec", calls.replace(":8000", f":{server.port}")], check=True, capture_output=True)
    printed = ""
    for block in blocks:
        if block.info == "python":
            exec(block.content, {})
        elif block.info == "text":
            assert printed == block.content
        else:
            printed = "".join(map(run_command, block.content.splitlines()))


def anchors(page):
    parsed = tokens(page)
    titles = (text.content for start, text in pairwise(parsed) if start.type == "heading_open")
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def links(page):
    inline = (child for token in tokens(page) for child in token.children or ())
    targets = (child.attrs.get("href") or child.attrs.get("src") for child in inline)
    for target in (target for target in targets if target and "://" not in target):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def test_every_link_leads_somewhere_and_every_page_is_in_the_readme():
    found = [(page.name, target, anchor) for page in PAGES for target, anchor in links(page)]
    assert [link for link in found if not link[1].exists() or (link[2] and link[2] not in anchors(link[1]))] == []
    assert set(ROOT.glob("docs/**/*.md")) - {target for target, _ in links(ROOT / "README.md")} == set()


def test_every_command_and_setting_is_documented():
    commands, settings = ((ROOT / "docs" / page).read_text(encoding="utf-8") for page in ("commands.md", "settings.md"))
    assert [name for name in get_command(app).commands if f"| `{name}" not in commands] == []
    assert [name for name in Settings.model_fields if f"`ROOMWISE_{name.upper()}`" not in settings] == []
