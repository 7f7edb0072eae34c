"""The tool registry over the Model Context Protocol, on standard input and output."""

from collections.abc import Callable, Iterator
from importlib.metadata import version
from typing import Any, NamedTuple

import anyio
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from pydantic import BaseModel, Field, ValidationError

from roomwise import errors
from roomwise.agents.llm import schemas
from roomwise.server import problems
from roomwise.server.routes.chats import Question
from roomwise.server.routes.rooms import Description
from roomwise.server.routes.tools import Call, Findings
from roomwise.server.spec import Paging
from roomwise.tools import TOOLS
from roomwise.tools.registry import Tool
from roomwise.workspace import Id, Roomwise

_INSTRUCTIONS = (
    "Roomwise measures and judges rooms. Find a room with list_rooms, or store one with add_room. Then use ask for a "
    "question in plain words, or another tool for one measurement. Values are in SI units."
)
_ROOM = {"type": "string", "description": "A stored room's id or name. Leave it out for a question about no room."}
_READS = types.ToolAnnotations(read_only_hint=True, open_world_hint=False)
_ADDS = types.ToolAnnotations(read_only_hint=False, destructive_hint=False, open_world_hint=False)
_EDITS = types.ToolAnnotations(read_only_hint=False, destructive_hint=True, open_world_hint=False)


class Summary(BaseModel):
    id: str | None
    name: str
    type: str | None
    project: str | None
    floor_area: float | None


class Summaries(BaseModel):
    rooms: list[Summary] = Field(description="By name.")
    more: bool


class Offer(NamedTuple):
    tool: types.Tool
    call: Callable[[dict[str, Any]], BaseModel]


def serve(roomwise: Roomwise) -> None:
    async def run() -> None:
        server = create_server(roomwise)
        async with stdio_server() as (read, write):
            await server.run(read, write, server.create_initialization_options())

    anyio.run(run)


def create_server(roomwise: Roomwise) -> Server[Any]:
    offers = {offer.tool.name: offer for offer in (*_own(roomwise), *(_bound(roomwise, t) for t in TOOLS.values()))}

    async def list_tools(*_: Any) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[offer.tool for offer in offers.values()])

    async def call_tool(_: Any, request: types.CallToolRequestParams) -> types.CallToolResult:
        try:
            if request.name not in offers:
                raise errors.NotFound(f"There is no tool '{request.name[:64]}'.")
            result = await anyio.to_thread.run_sync(offers[request.name].call, request.arguments or {})
        except Exception as error:  # as a tool error, so that the model can read it and mend its call
            cause = errors.refusal(error) if isinstance(error, ValidationError) else error
            return types.CallToolResult(content=[types.TextContent(text=problems.of(cause).detail)], is_error=True)
        return types.CallToolResult(
            content=[types.TextContent(text=result.model_dump_json(exclude_defaults=True))],
            structured_content=result.model_dump(mode="json"),
        )

    return Server(
        "roomwise",
        version=version("roomwise"),
        instructions=_INSTRUCTIONS,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )


def _own(roomwise: Roomwise) -> Iterator[Offer]:
    def ask(body: Question) -> BaseModel:
        """Answers a question about a stored room, with its evidence. A statement such as "the rug is blue", or "do it"
        after advice, changes the room, unless `remember` is false."""
        return roomwise.ask(body.question, Id.of(body.room), Id.of(body.chat), remember=body.remember)

    def list_rooms(page: Paging) -> BaseModel:
        """Lists the stored rooms."""
        rooms = roomwise.rooms(page.offset, page.offset + page.limit + 1)
        shown = [Summary.model_validate(room, from_attributes=True) for room in rooms[: page.limit]]
        return Summaries(rooms=shown, more=len(rooms) > page.limit)

    def add_room(body: Description) -> BaseModel:
        """Stores a room from a description in plain words, and returns what was understood."""
        return roomwise.add(roomwise.describe(body.description), name=body.name)[0]

    def offer(function: Callable[[Any], BaseModel], body: type[BaseModel], hints: types.ToolAnnotations) -> Offer:
        text, schema = " ".join((function.__doc__ or "").split()), body.model_json_schema()
        tool = types.Tool(name=function.__name__, description=text, input_schema=schema, annotations=hints)
        return Offer(tool, lambda arguments: function(body.model_validate(arguments)))

    yield offer(ask, Question, _EDITS.model_copy(update={"open_world_hint": bool(roomwise.settings.model)}))
    yield offer(list_rooms, Paging, _READS)
    yield offer(add_room, Description, _ADDS)


def _bound(roomwise: Roomwise, tool: Tool) -> Offer:
    def call(arguments: dict[str, Any]) -> BaseModel:
        body = Call(room=arguments.pop("room", None), arguments=arguments)
        return Findings(findings=roomwise.run(tool.name, body.arguments, Id.of(body.room)))

    schema = schemas.parameters(tool, roomwise.ontology)
    schema = schema | {"properties": {"room": _ROOM, **schema.get("properties", {})}}
    return Offer(
        types.Tool(name=tool.name, description=tool.description, input_schema=schema, annotations=_READS), call
    )
