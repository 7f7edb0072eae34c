"""The `roomwise` command: parses arguments, calls Roomwise, prints."""

import contextlib
import json
import secrets
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from roomwise.errors import BadInput, RoomwiseError, Unavailable
from roomwise.units import System, Units

if TYPE_CHECKING:
    from roomwise.rooms.model import Room
    from roomwise.workspace import Roomwise

app = typer.Typer(
    help="Answers questions about a room and shows its evidence.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

_ROOM_HELP = "A stored room's name, or a file."
RoomName = Annotated[str, typer.Argument(metavar="ROOM", help=_ROOM_HELP)]
ChatName = Annotated[str | None, typer.Option(help="A chat to carry on, or a name for a new one.")]
Json = Annotated[bool, typer.Option("--json", help="Print the same JSON as the API.")]


def _workspace(context: typer.Context) -> "Roomwise":
    from roomwise.workspace import Roomwise

    return context.with_resource(Roomwise())


def _print_json(data: Any) -> None:
    print(json.dumps(data, indent=2, ensure_ascii=False))


@app.command()
def ask(
    context: typer.Context,
    question: str,
    room: Annotated[str | None, typer.Option(help=f"{_ROOM_HELP} A file is not stored.")] = None,
    chat: ChatName = None,
    as_json: Json = False,
) -> None:
    """Ask a question about a room."""
    answer = _workspace(context).ask(question, room, chat)
    if as_json:
        return _print_json(answer.model_dump(mode="json"))
    print(answer.text)
    if answer.chat and not chat and (answer.advice or answer.changes or answer.status == "needs_input"):
        print(f"To follow this up, add: --chat {answer.chat}", file=sys.stderr)
    return None


@app.command("chat")
def converse(
    context: typer.Context, room: Annotated[str | None, typer.Option(help=_ROOM_HELP)] = None, chat: ChatName = None
) -> None:
    """Talk about a room, or describe one as you go. End with Ctrl-D or "quit"."""
    workspace, name = _workspace(context), chat or secrets.token_hex(6)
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
def add(
    context: typer.Context,
    files: Annotated[
        list[Path], typer.Argument(help="Room files, scans, plans, descriptions or Turtle.", readable=False)
    ],
    name: Annotated[str | None, typer.Option(help="The room's name; for several rooms, their project's.")] = None,
    as_json: Json = False,
) -> None:
    """Store rooms, or your own rules. A name that is taken gets a number."""
    workspace = _workspace(context)
    known = workspace.knowledge()
    rooms = workspace.add(*files, name=name)
    if as_json:
        return _print_json({"rooms": [room.to_file() for room in rooms]})
    for room in rooms:
        print(f"Added '{room.name}': {_summary(room)}")
    for added in sorted(set(workspace.knowledge()) - set(known)):
        print(f"Added '{added}' to the ontology")
    return None


@app.command("list")
def list_rooms(context: typer.Context, as_json: Json = False) -> None:
    """List what is stored."""
    workspace = _workspace(context)
    rooms = workspace.rooms()
    if as_json:
        return _print_json({"rooms": [room.to_file() for room in rooms]})
    rows = [[room.name, room.project or "", _summary(room)] for room in rooms]
    rows += [[name, "", "added to the ontology"] for name in workspace.knowledge()]
    return (
        _print_table(["name", "project", ""], rows) if rows else print("Nothing is stored yet. Try: roomwise add FILE")
    )


@app.command()
def show(context: typer.Context, room: RoomName, as_json: Json = False) -> None:
    """Show what is known about a room."""
    rooms = _workspace(context).read(room)
    if as_json:
        return _print_json([one.to_file() for one in rooms])
    for one in rooms:
        units = Units(one.units or "metric")
        print(f"{one.name}: {_summary(one)}" + (f", from {one.source}" if one.source else ""))
        rows = [
            [
                i.id,
                i.label,
                i.size and units.size(*i.size),
                i.color,
                i.material,
                ", ".join(sorted(set(i.basis.values()))),
            ]
            for i in one.objects
        ]
        rows += [[o.id, o.kind, units.length(o.span) if o.span else "", "", "", ""] for o in one.openings]
        if rows:
            _print_table(["id", "label", "width × depth × height", "colour", "material", "basis"], rows)
    return None


@app.command()
def remove(
    context: typer.Context, name: Annotated[str, typer.Argument(help="A room, project or Turtle file.")]
) -> None:
    """Remove something from the store."""
    for removed in _workspace(context).remove(name):
        print(f"Removed '{removed}'")


@app.command()
def plan(
    context: typer.Context,
    room: RoomName,
    output: Annotated[Path | None, typer.Option("-o", "--output", help="An .svg file; else standard output.")] = None,
    units: System | None = None,
) -> None:
    """Draw a room's floor plan."""
    if output and output.suffix.lower() != ".svg":
        raise BadInput(f"{output.name}: a plan is an SVG drawing, so give it a name that ends in .svg")
    drawing = _workspace(context).plan(room, units)
    if not output:
        return print(drawing)
    try:
        output.write_text(drawing, encoding="utf-8")
    except OSError as error:
        raise BadInput(f"{output}: {error.strerror}") from None
    return print(f"Drew {output}")


@app.command()
def serve(context: typer.Context, port: Annotated[int, typer.Option(min=0, max=65535)] = 8000) -> None:
    """Serve the HTTP API."""
    from roomwise import server

    server.serve(_workspace(context), port)


@app.command()
def train(context: typer.Context, model: Literal["intents"]) -> None:
    """Rebuild shipped weights."""
    print(f"Wrote {_workspace(context).train(model)}")


def _summary(room: "Room") -> str:
    from roomwise import wording

    area = Units(room.units or "metric").say(room.floor_area, "m2") if room.floor_area else None
    objects = f"{len(room.objects)} {'object' if len(room.objects) == 1 else wording.plural('object')}"
    return ", ".join(filter(None, (room.type, area, objects)))


def _print_table(header: list[str], rows: list[list[Any]]) -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table(*header, box=None, header_style="dim")
    for row in rows:
        table.add_row(*(cell or "" for cell in row))
    Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 500).print(table)


def main() -> None:
    try:
        app()
    except RoomwiseError as error:
        print(" ".join(str(error).split()), file=sys.stderr)
        sys.exit(1 if isinstance(error, Unavailable) else 2)
