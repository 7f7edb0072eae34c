"""The tool registry, for callers that know which measurement they want."""

from typing import Any

from flask import Response
from pydantic import BaseModel, Field

from roomwise.server import spec, streaming
from roomwise.server.spec import workspace
from roomwise.tools import TOOLS
from roomwise.tools.findings import Finding
from roomwise.workspace import Id

api = spec.blueprint("tools", "What the planner calls to answer a question. Tools change nothing.")


class Tool(BaseModel):
    name: str
    description: str
    arguments: dict[str, Any] = Field(description="A JSON Schema.")


class Tools(BaseModel):
    tools: list[Tool]


class ByName(BaseModel):
    name: str = Field(json_schema_extra={"enum": [*TOOLS]})


class Call(spec.Body):
    room: str | None = Field(None, description="A stored room's id or name.")
    arguments: dict[str, Any] = Field({}, description="As `GET /tools` gives them.")


class Findings(BaseModel):
    findings: list[Finding]


MODELS = (Findings,)


@api.get("/tools", responses={200: Tools})
def list_tools() -> Response:
    """List the tools and their arguments"""
    tools = [
        Tool(name=t.name, description=t.description, arguments=t.arguments.model_json_schema()) for t in TOOLS.values()
    ]
    return spec.reply(Tools(tools=tools))


@api.post("/tools/<name>", responses={200: streaming.described(Findings)})
def run_tool(path: ByName, body: Call) -> Response:
    """Call one tool"""
    roomwise, room = workspace(), Id.of(body.room)
    return streaming.respond(lambda _: Findings(findings=roomwise.run(path.name, body.arguments, room)))
