"""Commands that run a server."""

from typing import Annotated

import typer

from roomwise.cli.common import app, opened


@app.command()
def serve(
    context: typer.Context,
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
    host: Annotated[str, typer.Option(help="Any address but a loopback one needs ROOMWISE_TOKEN.")] = "127.0.0.1",
    log: Annotated[bool, typer.Option("--log", help="Write a line for each request to standard error.")] = False,
) -> None:
    """Serve the web page and the HTTP API."""
    from roomwise import server

    server.serve(opened(context), host, port, log)


@app.command()
def mcp(context: typer.Context) -> None:
    """Offer the tools to an MCP client, on standard input and output."""
    from roomwise.server import mcp

    mcp.serve(opened(context))
