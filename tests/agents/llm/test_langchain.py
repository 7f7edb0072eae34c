from roomwise import Roomwise
from roomwise.langchain import tools
from roomwise.tools import TOOLS


def test_tools_read_the_room_afresh(bedroom):
    with Roomwise() as roomwise:
        roomwise.add(bedroom, name="mine")
        named = {tool.name: tool for tool in tools(roomwise, "mine")}
        assert named.keys() == TOOLS.keys()
        arguments = {"things": "room", "attribute": "height"}
        assert "2.5 m" in named["size"].invoke(arguments)
        roomwise.change("mine", [{"op": "set", "fields": {"height": 3}}])
        message = named["size"].invoke({"type": "tool_call", "id": "1", "name": "size", "args": arguments})
        assert message.artifact[0].value == 3
        assert "attribute" in named["size"].invoke({"things": "room", "attribute": "up"})
