"""Roomwise's tools for your own LangChain agent: `tools(Roomwise(), "bedroom")`."""

from typing import Any

from langchain_core.tools import StructuredTool, ToolException

from roomwise.agents.llm import prompt, schemas
from roomwise.errors import RoomwiseError
from roomwise.tools import TOOLS
from roomwise.tools.findings import Finding
from roomwise.tools.registry import Tool
from roomwise.workspace import Roomwise, Source


def tools(roomwise: Roomwise, room: Source | None = None) -> list[StructuredTool]:
    """Each reads the room afresh and changes nothing. A result is text, with the findings as its artifact."""

    def bound(tool: Tool) -> StructuredTool:
        def run(**arguments: Any) -> tuple[str, list[Finding]]:
            try:
                findings = roomwise.run(tool.name, arguments, room)
            except RoomwiseError as error:
                raise ToolException(str(error)) from None
            return prompt.results(findings, roomwise.settings.model_result_chars), findings

        return StructuredTool(
            name=tool.name,
            description=tool.description,
            args_schema=schemas.parameters(tool, roomwise.ontology),
            func=run,
            response_format="content_and_artifact",
            handle_tool_error=True,
        )

    return [bound(tool) for tool in TOOLS.values()]
