import os
import sys
from pathlib import Path

import anyio
import pytest
from mcp import Client, StdioServerParameters

from roomwise.tools import TOOLS
from tests.conftest import ROOT


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_official_client_adds_a_room_measures_it_and_is_told_of_mistakes(mode):
    command = str(Path(sys.executable).with_name("roomwise"))

    async def talk():
        async with Client(StdioServerParameters(command=command, args=["mcp"], env=dict(os.environ)), mode=mode) as mcp:

            async def call(tool, **arguments):
                result = await mcp.call_tool(tool, arguments)
                return result.content[0].text if result.is_error else result.structured_content

            tools = {tool.name: tool for tool in (await mcp.list_tools()).tools}
            assert len(tools) == len(TOOLS) + 3
            assert {name for name, tool in tools.items() if not tool.annotations.read_only_hint} == {"ask", "add_room"}
            assert all("room" in tools[name].input_schema["properties"] for name in TOOLS)
            assert not [name for name, tool in TOOLS.items() if "room" in tool.arguments.model_fields]

            room = await call("add_room", description="A 4 x 3 m bedroom with two lamps.", name="attic")
            assert [(r["id"], r["floor_area"]) for r in (await call("list_rooms"))["rooms"]] == [(room["id"], 12)]
            assert (await call("ask", question="How many lamps?", room="attic"))["value"] == 2
            assert (await call("find", things="lamp", answer="count", room=room["id"]))["findings"][0]["value"] == 2

            assert "There is no room" in await call("find", room=str(ROOT / "examples/bedroom.json"))
            assert "not a known field" in await call("find", things="lamp", nonsense=1)
            assert "question" in await call("ask")
            assert "There is no tool" in await call("nothing")

    anyio.run(talk)
