"""Commands that ask."""

import contextlib
import secrets
import shlex
import sys
from typing import Annotated

import typer

from roomwise.cli.common import (
    ROOM_HELP,
    ChatName,
    Json,
    ScanHeight,
    ScanUnits,
    Up,
    app,
    opened,
    print_json,
    print_table,
)
from roomwise.errors import BadInput


@app.command()
def ask(
    context: typer.Context,
    question: str,
    room: Annotated[str | None, typer.Option(help=f"{ROOM_HELP} A file is not stored.")] = None,
    chat: ChatName = None,
    up: Up = None,
    scan_units: ScanUnits = None,
    scan_height: ScanHeight = None,
    as_json: Json = False,
) -> None:
    """Ask a question about a room."""
    from roomwise.workspace import hinted

    given = room and hinted(room, up=up, scan_units=scan_units, scan_height=scan_height)
    answer = opened(context).ask(question, given, chat)
    if as_json:
        return print_json(answer.model_dump(mode="json"))
    print(answer.text)
    if answer.chat and not chat and (answer.advice or answer.changes or answer.status == "needs_input"):
        print(f"To follow this up, add: --chat {answer.chat}", file=sys.stderr)
    return None


@app.command("chat")
def converse(
    context: typer.Context, room: Annotated[str | None, typer.Option(help=ROOM_HELP)] = None, chat: ChatName = None
) -> None:
    """Talk about a room, or describe one as you go. End with Ctrl-D or "quit"."""
    workspace, name = opened(context), chat or secrets.token_hex(6)
    if room:
        workspace.read(room)
    interactive = sys.stdin.isatty()
    if interactive:
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401 (importing it gives input() its editing keys)
        print(f"{'Ask about the room.' if room or chat else 'Describe your room, or ask a question.'} Ctrl-D ends.")
    with contextlib.suppress(EOFError, KeyboardInterrupt):
        while (message := input("\n> " if interactive else "").strip()).lower() not in ("quit", "exit"):
            try:
                if message:
                    print(workspace.ask(message, room, name).text, flush=True)
                    chat, room = name, None  # the chat now remembers its room
            except BadInput as error:
                print(error, file=sys.stderr)
    if chat:
        print(f"\nTo carry on later: roomwise chat --chat {shlex.quote(name)}", file=sys.stderr)


@app.command()
def chats(
    context: typer.Context,
    remove: Annotated[list[str] | None, typer.Option(metavar="CHAT", help="Remove this chat. May repeat.")] = None,
    as_json: Json = False,
) -> None:
    """List the chats, latest first."""
    workspace = opened(context)
    for name in remove or ():
        workspace.remove_chat(name)
        print(f"Removed '{name}'")
    if as_json:
        print_json({"chats": [chat.model_dump() for chat in workspace.chats()]})
    elif not remove:
        print_table(["chat", "updated (UTC)", ""], [[c.id, c.updated[:16], c.title] for c in workspace.chats()])
